"""One rule's marks in a run, its baseline and its anchor, and whether there are enough of them to compare."""

from dataclasses import dataclass, replace

from calibration.errors import InputError
from calibration.gate.file import ThresholdsFile
from calibration.gate.remedies import GateRemedy
from calibration.gate.rule import Rule
from calibration.gate.run import Column, Marked, Run, answers_of, stored_column
from calibration.study.records import UNANSWERABLE
from calibration.wording import counted, listed, percent

# Marks that say that the rule is not about this answer.
LEFT_OUT = ("not_applicable", "declined")
DEFAULT_MAX_UNSCORED = 0.1
# The limit on failed scores is for the run under test. A baseline only has to leave enough to compare with.
_MOST_UNSCORED_IN_BASELINE = 0.5
# Past this share of what the baseline scored, answers with nothing to score may be declines that we can't read.
MOST_NEWLY_UNSCORABLE = 0.5
# In a file of version 1, declines up to this share may be the baseline's own. See `_declines_alike`.
_MOST_OLD_DECLINES = 0.2


class TooLittleError(InputError):
    """The run is sound, but holds too little for the gate to tell."""


@dataclass(frozen=True)
class Sides:
    """One rule's marks. There is no `anchor` while that is the baseline."""

    rule: Rule
    new: Column
    old: Column
    anchor: Column | None = None

    def newly_unscorable(self) -> list[str]:
        """The questions that the baseline has a score for, and on which the judge now finds nothing to score."""
        return [
            name
            for name, answers in self.new.items()
            if all(answer.mark == "not_applicable" for answer in answers) and _has_score(self.old.get(name, []))
        ]


def _has_score(answers: list[Marked]) -> bool:
    return any(not isinstance(answer.mark, str) for answer in answers)


def against_itself(file: ThresholdsFile) -> list[Sides]:
    """The file's baseline as a run."""
    return [
        Sides(rule, stored_column(rule.baseline), stored_column(rule.baseline), _anchor(file, rule))
        for rule in file.rules
    ]


def _anchor(file: ThresholdsFile, rule: Rule) -> Column | None:
    marks = file.anchor_marks(rule)
    return None if marks is None else stored_column(marks)


def sides_of(
    file: ThresholdsFile, rule: Rule, run: Run, baseline: Run | None, *, paired: bool, max_unscored: float
) -> Sides:
    """Line a run up with the file's baseline and anchor, or with another `baseline` alone."""
    old = baseline.column(rule) if baseline else stored_column(rule.baseline)
    new = run.column(rule)
    if paired:
        absent, reason = list(old), "The run has no answer to this question."
    else:
        absent = [name for name in run.unanswered if rule.calibrated or name in old]
        reason = "The system gave no answer."
    new |= {name: [Marked("failed", reason=reason, absent=True)] for name in absent if name not in new}
    require_scores(rule, new, run.source, max_unscored, paired=paired)
    if baseline:
        _require_baseline_scores(rule, old, baseline.source, max_unscored)
        sides = Sides(rule, new, old)
    elif file.format_version == 1:
        sides = Sides(rule, new, _declines_alike(new, old))
    else:
        sides = Sides(rule, new, old, _anchor(file, rule))
    unscorable = len(sides.newly_unscorable())
    if unscorable > MOST_NEWLY_UNSCORABLE * sum(map(_has_score, old.values())):
        raise TooLittleError(
            f"{rule.judge} found nothing to score on {counted(unscorable, 'question')} of {run.source} that the "
            "baseline answered. If those answers decline, mark them `declined`."
        )
    return sides


def _declines_alike(new: Column, old: Column) -> Column:
    """The baseline of a version 1 file, with its likely declines marked as a run's are.

    That format stored a decline as `not_applicable`, or under whatever score it got. To count only the run's declines
    would fail runs that haven't changed.
    """
    declines = {name: answers[0] for name, answers in new.items() if answers[0].mark == "unanswered"}
    if not declines:
        return old
    as_before = [name for name, answer in declines.items() if name in old and old[name][0].mark == answer.score]
    likely = {name for name, answers in old.items() if answers[0].mark == "not_applicable"}
    if len(as_before) <= _MOST_OLD_DECLINES * len(old):
        likely.update(as_before)
    return old | {name: [replace(answer, mark="unanswered") for answer in old[name]] for name in likely}


def require_scores(rule: Rule, column: Column, source: str, max_unscored: float, *, paired: bool = True) -> None:
    """Raises `InputError` unless enough of a run's answers have a score."""
    marks = [answer.mark for answer in answers_of(column) if answer.mark not in LEFT_OUT]
    failed = marks.count("failed")
    if not marks and not rule.calibrated:
        needs = "has `relevant_ids`" if rule.figure else f"is tagged `{UNANSWERABLE}`"
        raise InputError(f"{rule.criterion} can't be checked: no question of {source} {needs}.")
    if not marks:
        raise TooLittleError(f"{rule.judge} found nothing to score in any answer of {source}.")
    if failed <= max_unscored * len(marks) + 1e-9 and failed < len(marks):
        return
    too_few = (
        f"{rule.name} in {source}: {len(marks) - failed} of {len(marks)} scored, and only {percent(max_unscored)} may "
        "be missing."
    )
    absent = [name for name, answers in column.items() if answers[0].absent]
    if absent and paired:
        lacking = f"The run lacks {counted(len(absent), 'question')} of the baseline ({listed(absent, 3)})."
        raise InputError(f"{too_few} {lacking}", remedy=GateRemedy.RUN_UNPAIRED)
    if rule.figure:
        raise InputError(f"{too_few} Give every answer its `context_ids`.")
    raise TooLittleError(too_few, remedy=GateRemedy.SCORE_THE_REST)


def _require_baseline_scores(rule: Rule, column: Column, source: str, max_unscored: float) -> None:
    marks = [answer.mark for answer in answers_of(column) if answer.mark not in LEFT_OUT]
    scored = len(marks) - marks.count("failed")
    if not scored or marks.count("failed") > max(max_unscored, _MOST_UNSCORED_IN_BASELINE) * len(marks):
        raise InputError(
            f"{rule.name} in {source}: {scored} of {len(marks)} scored, which is too few for a baseline. Run the judge "
            "again on the rest."
        )
