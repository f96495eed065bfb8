"""What a criterion's judge is good for. It goes by the cautious end of every interval."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from calibration.analysis.evidence import Evidence
from calibration.analysis.ranking import ranking_of, recommended_judge
from calibration.content.phrases import share
from calibration.findings import Finding
from calibration.study.planted import HARMLESS
from calibration.topics.accuracy import closeness_findings
from calibration.topics.agreement import Agreement, PairAgreement, agree_by_chance, agree_too_little, agreement_finding
from calibration.topics.best_judge import best_judge_finding
from calibration.topics.errors import errors_of
from calibration.topics.gate_power import USUAL_RUN, gate_power, power_finding
from calibration.topics.planted.sections import blind_spot_warning
from calibration.topics.thresholds import ThresholdRow, threshold_findings
from calibration.topics.topic import Focus, Topic
from calibration.topics.trust import grade_finding, grades_of
from calibration.topics.versions import best_version, best_version_finding

if TYPE_CHECKING:
    from calibration.report.build import Report


Fitness = Literal[
    "single_answers",
    "releases",
    "larger_releases",
    "picks",
    "too_early",
    "noisy_labels",
    "too_weak",
    "misses_most",
    "no_signal",
    "useless",
    "no_judge",
]
FIT_TO_GATE: tuple[Fitness, ...] = ("single_answers", "releases", "larger_releases")
_HEADLINES: dict[Fitness, str] = {
    "single_answers": (
        "{judge} is good enough to compare releases and, held to a stricter score, to approve single answers."
    ),
    "releases": "{judge} is good enough to compare releases, but not to approve single answers.",
    "larger_releases": f"{{judge}} is good enough to compare releases, once they have {USUAL_RUN} questions or more.",
    "picks": "{judge} picks the answer that people prefer more often than a coin.",
    "too_early": "it is too early to tell whether {judge} can be trusted.",
    "noisy_labels": "your reviewers agree too little to tell whether {judge} can be trusted.",
    "too_weak": "{judge} is too weak to gate releases on: it would miss most real drops.",
    "misses_most": "{judge} misses {most} of the bad answers, so mend it before you rely on it.",
    "no_signal": "don't rely on {judge}: it is not shown to agree with your reviewers.",
    "useless": "don't rely on {judge}: it can't tell good answers from bad.",
}
_MOST, _NEARLY_ALL = 0.5, 0.75
TOO_LITTLE = "Reviewers agree too little: what looks like the judge's errors may be theirs."


@dataclass(frozen=True, kw_only=True)
class CriterionSummary:
    """One criterion and its recommended judge, in sentences. The headline follows the criterion's name."""

    criterion: str
    judge: str | None
    fitness: Fitness
    headline: str
    sentences: tuple[str, ...]
    warnings: tuple[str, ...]
    which_judge: str | None
    which_version: str | None
    # Only where it is shown to be ahead of every other.
    best_version: str | None


def agreement_of(focus: Focus) -> Agreement | PairAgreement | None:
    rows: list[Agreement | PairAgreement] = [*focus.rows(focus.report.agreement)]
    return next(iter(rows or focus.rows(focus.report.pair_agreement)), None)


def _lets_through(focus: Focus, most: float) -> bool:
    errors = errors_of(focus.evidence, focus.scores) if focus.scores else None
    return errors is not None and errors.rates.false_pass.is_above(most)


def _approves_unread(focus: Focus, cautious: ThresholdRow) -> bool:
    """A promise that is kept by failing most good answers is of little use, as is one with a blind spot."""
    has_blind_spot = any(row.weak_spot and row.planted not in HARMLESS for row in focus.own(focus.report.stress))
    return cautious.false_block.is_below(_MOST) and not has_blind_spot


def fitness_of(focus: Focus) -> Fitness:
    if not (grades := focus.own(focus.report.verdicts)):
        return "no_judge"
    trust, agreement = grades[0].trust, agreement_of(focus)
    is_noisy = agreement is not None and agree_too_little(agreement)
    if focus.scores is None:
        return "noisy_labels" if is_noisy else "picks" if trust in ("useful", "weak") else "no_signal"
    rows = {row.policy: row for row in focus.own(focus.report.thresholds)}
    if agreement and agree_by_chance(agreement):
        return "noisy_labels"
    if _lets_through(focus, _MOST):
        return "misses_most"
    if trust == "useless":
        return "useless"
    if rows["balanced"].threshold is None:
        return "no_signal" if rows["balanced"].status == "no_signal" else "too_early"
    if is_noisy:
        return "noisy_labels"
    power = gate_power(focus.evidence, focus.scores)
    if power.lacks_questions:
        return "larger_releases"
    if not power.recommended:
        return "too_weak" if power.is_too_weak else "too_early"
    return "single_answers" if _approves_unread(focus, rows["cautious"]) else "releases"


def headline_of(focus: Focus) -> str:
    if (fitness := fitness_of(focus)) != "no_judge":
        is_mode, agreement = focus.evidence.study.rubric.require(focus.criterion).scale.is_failure, agreement_of(focus)
        if is_mode and agreement and agree_by_chance(agreement):
            return "your reviewers don't agree, so sharpen this mode before you hold a judge to it."
        most = "nearly all" if _lets_through(focus, _NEARLY_ALL) else "most"
        return _HEADLINES[fitness].format(judge=focus.judge, most=most)
    if focus.criterion not in focus.evidence.rated_criteria:
        return "no judge compares these pairs."
    if ranking_of(focus.evidence, focus.criterion).judges:
        return "no answer drawn at random has both a score and all its ratings."
    return "no judge has scored the rated answers yet."


def warnings_on(focus: Focus) -> list[str]:
    """What speaks against the judge, the gravest first."""
    agreement = agreement_of(focus)
    found = [TOO_LITTLE if focus.judge and agreement and agree_too_little(agreement) else None]
    found.append(blind_spot_warning(focus.evidence, focus.scores) if focus.scores else None)
    return [*filter(None, found), *(line for row in focus.own(focus.report.verdicts) for line in row.warnings)]


def blind_rivals(focus: Focus) -> Iterator[Finding]:
    """The criterion's other judges that miss nearly all bad answers, unless people can't agree which those are."""
    agreement = agreement_of(focus)
    for row in () if agreement and agree_by_chance(agreement) else grades_of(focus)[1:]:
        rival = replace(focus, judge=row.judge)
        if rival.scores and _lets_through(rival, _NEARLY_ALL) and (errors := errors_of(focus.evidence, rival.scores)):
            missed = errors.rates.false_pass
            yield Finding(f"{row.judge} misses nearly all of the bad answers: {share(missed)}.")


def reasons_for(focus: Focus) -> Iterator[Finding]:
    """What the headline rests on."""
    if agreement := agreement_of(focus):
        yield agreement_finding(agreement)
    yield from (grade_finding(focus.evidence, row) for row in focus.own(focus.report.verdicts))
    if focus.scores and fitness_of(focus) != "useless":
        yield from closeness_findings(focus)
        rows = {row.policy: row for row in focus.own(focus.report.thresholds)}
        if rows["balanced"].threshold is not None:
            yield power_finding(gate_power(focus.evidence, focus.scores))
        yield from threshold_findings(rows["balanced"], rows["cautious"])


def _summary(focus: Focus) -> CriterionSummary:
    which_judge, which_version = best_judge_finding(focus), best_version_finding(focus)
    return CriterionSummary(
        criterion=focus.criterion,
        judge=focus.judge,
        fitness=fitness_of(focus),
        headline=headline_of(focus),
        sentences=tuple(map(str, reasons_for(focus))),
        warnings=tuple(warnings_on(focus)),
        which_judge=str(which_judge) if which_judge else None,
        which_version=str(which_version) if which_version else None,
        best_version=best_version(focus.rows(focus.report.version_comparisons)),
    )


def _compute(evidence: Evidence, report: Report) -> Report:
    def usable_first(row: CriterionSummary) -> tuple[bool, ...]:
        return row.fitness not in FIT_TO_GATE, row.judge is None, row.criterion not in evidence.rated_criteria

    each = (Focus(report, evidence, name, recommended_judge(evidence, name)) for name in evidence.assessed_criteria)
    return replace(report, findings=tuple(sorted(map(_summary, each), key=usable_first)))


TOPIC = Topic("what each judge is good for", _compute)
