"""The rules of a thresholds file, as they apply to the scores that traces carry."""

from collections.abc import Sequence

from calibration.errors import InputError, Problem
from calibration.gate.file import ThresholdsFile, read_thresholds
from calibration.gate.rule import Rule
from calibration.gate_kernel.checks.scores import require_scale
from calibration.monitoring.requests import TracesRequest
from calibration.monitoring.traces import Traces
from calibration.wording import listed


def thresholds_named(request: TracesRequest) -> ThresholdsFile | None:
    return read_thresholds(request.thresholds) if request.thresholds else None


def calibrated_rules(file: ThresholdsFile | None) -> list[Rule]:
    """The rules that rest on labels. The others need the right passages or tags, which production lacks."""
    return [rule for rule in file.rules if rule.calibrated] if file else []


def judges_of(rules: Sequence[Rule]) -> list[str]:
    return [each.judge for rule in rules for each in rule.judges]


def passing(rule: Rule, traces: Traces) -> str | None:
    """SQL for whether a trace passes; None if the traces lack a judge. A judge that broke passes nothing."""
    columns = [traces.score_column(judge) for judge in judges_of([rule])]
    if None in columns:
        return None
    score = columns[0]
    if rule.members:
        intercept = 0.0 if rule.intercept is None else rule.intercept
        terms = (f"'{member.weight!r}'::DOUBLE * {c}" for member, c in zip(rule.members, columns, strict=True))
        score = f"round(1 / (1 + exp(-('{intercept!r}'::DOUBLE + {' + '.join(terms)}))), 10)"
    # NaN on an answer that declines means that there was nothing to score.
    return f"""CASE WHEN NOT isnan({score}) THEN {score} {">=" if rule.sign > 0 else "<="} '{rule.threshold!r}'::DOUBLE
        WHEN isnan({score}) AND NOT coalesce(declined, false) THEN false END"""


def _check_scales(rule: Rule, traces: Traces) -> None:
    """Refuse scores on another scale than the one that the threshold was fitted to."""
    own = rule.for_kernel()
    for judge in own.members or [own]:
        require_scale(judge, traces.extremes(judge.judge) or (), "the traces")


def usable_rules(
    file: ThresholdsFile | None, traces: Traces, *, required: bool
) -> tuple[list[tuple[Rule, str]], list[Problem]]:
    """Each rule whose judges scored some trace, with its SQL; and a warning for each of the others."""
    found = [(rule, passing(rule, traces)) for rule in calibrated_rules(file)]
    usable = [(rule, passes) for rule, passes in found if passes]
    for rule, _ in usable:
        _check_scales(rule, traces)
    lacking = [
        f"{rule.criterion} can't be watched: no trace has a score of "
        f"{listed(judge for judge in judges_of([rule]) if not traces.score_column(judge))}. "
        f"The judges in `scores` are: {listed(traces.judges_seen)}."
        for rule, passes in found
        if not passes
    ]
    if file and required and not usable:
        raise InputError("\n".join(lacking) or "The thresholds file has no rule that rests on a judge's scores.")
    if fixed := [rule.criterion for rule in file.rules if not rule.calibrated] if file else []:
        lacking.append(f"Left to the gate, since they need the golden set: {listed(fixed)}.")
    return usable, [Problem(text) for text in lacking]
