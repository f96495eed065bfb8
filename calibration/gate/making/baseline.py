"""Putting a run into a thresholds file as its baseline, and moving the anchor."""

from calibration.errors import InputError
from calibration.gate.checking.compare import has_tag
from calibration.gate.checking.sides import DEFAULT_MAX_UNSCORED, require_scores
from calibration.gate.file import Acceptance, Anchor, Question, ThresholdsFile
from calibration.gate.golden import with_golden
from calibration.gate.rule import Mark, Rule, StoredMarks
from calibration.gate.run import Column, Run
from calibration.study.records import ReleaseDecision


def with_baseline(file: ThresholdsFile, run: Run, max_unscored: float = DEFAULT_MAX_UNSCORED) -> ThresholdsFile:
    """The same rules in the same format, held against another run. The anchor stays where it is."""
    rules = []
    for rule in file.rules:
        column = run.column(rule)
        require_scores(rule, column, run.source, max_unscored)
        rules.append(rule.model_copy(update={"baseline": _stored(column, rule, file.format_version)}))
    questions = _questions(file, run)
    for tag in file.must_pass:
        if not any(has_tag(question, tag) for question in questions.values()):
            raise InputError(f"The must-pass tag {tag!r} matches no question of {run.version} in {run.source}.")
    changes = {"baseline_version": run.version, "rules": tuple(rules), "questions": questions}
    moved = file.model_copy(update=changes | {"anchor": _kept_anchor(file, rules)})
    return with_golden(moved, run.results.golden)


def anchored_at_baseline(file: ThresholdsFile, decision: ReleaseDecision | None = None) -> ThresholdsFile:
    """The file with its baseline as the run that people stand behind, and with the decision, if that accepted it."""
    accepted = None
    if decision and decision.choice == "accepted":
        at = decision.decided_at.isoformat(timespec="seconds")
        accepted = Acceptance(by=decision.decided_by, at=at, reason=decision.reason, evidence=decision.evidence)
    if file.format_version == 1:  # it has no anchor
        return file.model_copy(update={"accepted": accepted})
    return file.model_copy(update={"anchor": Anchor(version=file.baseline_version), "accepted": accepted})


def _stored(column: Column, rule: Rule, format_version: int) -> StoredMarks:
    def stored(mark: Mark) -> Mark:
        return rule.behaviour.worst if mark == "unanswered" and format_version == 1 else mark

    marks = {name: [stored(answer.mark) for answer in answers] for name, answers in sorted(column.items())}
    return {name: own[0] if len(own) == 1 else own for name, own in marks.items()}


def _questions(file: ThresholdsFile, run: Run) -> dict[str, Question]:
    keeps_right_ids = any(rule.figure for rule in file.rules)
    return {
        name: each.model_copy(
            update={
                "group": each.group or file.questions.get(name, each).group,
                "folded": run.folded(name) if file.format_version > 1 else "",
                "relevant_ids": each.relevant_ids if keeps_right_ids else (),
            }
        )
        for name, each in run.questions.items()
    }


def _kept_anchor(file: ThresholdsFile, moved: list[Rule]) -> Anchor | None:
    """The anchor's marks on the new baseline's questions. A new question is anchored where it starts."""
    if file.anchor is None:
        return None
    marks = {}
    for before, after in zip(file.rules, moved, strict=True):
        anchored = file.anchor_marks(before) or before.baseline
        marks[after.name] = {name: anchored.get(name, first) for name, first in after.baseline.items()}
    has_moved = any(marks[rule.name] != rule.baseline for rule in moved)
    return file.anchor.model_copy(update={"marks": marks if has_moved else None})
