"""What a verdict leaves out or couldn't check, as warnings."""

from collections.abc import Iterator, Mapping, Sequence

from calibration.gate.checking.sides import Sides
from calibration.gate.file import Question
from calibration.gate.run import Run
from calibration.wording import counted, excerpt, listed

_NAMED = 10


def _named(names: Sequence[str], run: Run) -> str:
    """Questions by id and text, since the id of another tool's row is only a digest."""
    texts = {item.question_id: f" ({excerpt(item.question, 50)})" for item in run.items if item.question.strip()}
    return listed((name + texts.get(name, "") for name in names), _NAMED)


def question_doubts(rules: Sequence[Sides], run: Run, old: Mapping[str, Question]) -> Iterator[str]:
    """Where the questions of a paired run are not the baseline's."""
    added = [name for name in run.questions if name not in old]
    missing = list(dict.fromkeys(name for sides in rules for name, own in sides.new.items() if own[0].absent))
    if added:
        yield f"Not compared, since the baseline lacks them: {counted(len(added), 'question')}, {_named(added, run)}."
    if missing:
        guess = " If those that were not compared are the same ones, their text has changed." if added else ""
        yield (
            f"Counted against the run, which has no answer to them: {counted(len(missing), 'question')} of the "
            f"baseline ({listed(missing, _NAMED)}).{guess}"
        )
    known = {name: now for name, now in run.questions.items() if name in old}
    reworded = [
        name
        for name, now in known.items()
        if now.digest and old[name].digest not in ("", now.digest) and old[name].folded != run.folded(name)
    ]
    if reworded:
        yield (
            f"Compared by id, although their text has changed: {counted(len(reworded), 'question')} "
            f"({listed(reworded, 3)})."
        )
    rekeyed = [
        name
        for name, now in known.items()
        if old[name].relevant_ids and {*old[name].relevant_ids} != {*now.relevant_ids}
    ]
    if rekeyed and any(sides.rule.figure for sides in rules):
        yield (
            f"Each run is held against its own right passages, which differ on {counted(len(rekeyed), 'question')} "
            f"({listed(rekeyed, 3)})."
        )


def rule_doubts(sides: Sides, run: Run) -> Iterator[str]:
    rule = sides.rule
    failed = [name for name, own in sides.new.items() if any(a.mark == "failed" and not a.absent for a in own)]
    if failed:
        yield f"Left out, since {rule.judge} failed on them: {counted(len(failed), 'question')}, {_named(failed, run)}."
    if unseen := [name for name, own in sides.old.items() if all(answer.mark == "failed" for answer in own)]:
        yield (
            f"{rule.judge} failed on the baseline's answer to {counted(len(unseen), 'question')} "
            f"({listed(unseen, 3)}), so they were not compared."
        )
    if unscorable := sides.newly_unscorable():
        yield (
            f"{rule.judge} found nothing to score on {counted(len(unscorable), 'question')} that the baseline answered "
            f"({listed(unscorable, 3)}). They are left out; check that declining was right."
        )
    for judge in run.unchecked_judges(rule):
        yield (
            f"The judge couldn't be checked: {judge.name} was calibrated with {judge.model}, and {run.source} names no "
            "model. The verdict holds only if it is the same."
        )
    if rule.provisional:
        yield f"The threshold for {rule.criterion} is provisional: it was exported with even splits undecided."
