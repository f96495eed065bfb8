"""Telling whether a run asked the golden set that its thresholds were exported with."""

from collections.abc import Iterable

from calibration.gate.file import Golden, ThresholdsFile
from calibration.gate.run import Run
from calibration.io.files import digest
from calibration.study.golden import golden_digest
from calibration.study.records import GoldenQuestion, Item, canonical
from calibration.wording import counted, listed

_SHORT = len("sha256:") + 16
_CHANGES = {
    "missing": "not asked",
    "added": "from outside the set",
    "question": "reworded",
    "reference": "with another reference",
    "relevant_ids": "with other right passages",
}


def _digests(asked: GoldenQuestion | Item) -> Golden:
    return Golden(
        question=asked.question_digest[:_SHORT],
        reference=digest(canonical(asked.reference))[:_SHORT] if asked.reference.strip() else "",
        relevant_ids=digest(sorted(set(asked.relevant_ids)))[:_SHORT] if asked.relevant_ids else "",
    )


def with_golden(file: ThresholdsFile, questions: Iterable[GoldenQuestion]) -> ThresholdsFile:
    """The file with a record of this set; unchanged if the set is empty."""
    if not (ordered := sorted(questions, key=lambda question: question.question_id)):
        return file
    golden = {question.question_id: _digests(question) for question in ordered}
    return file.model_copy(update={"golden_digest": golden_digest(ordered), "golden": golden})


def another_set(file: ThresholdsFile, run: Run) -> list[str]:
    """A sentence if the run is known to have used another set. What its results don't hold is no difference."""
    if not file.golden or not file.golden_digest:
        return []
    by_text = {entry.question: name for name, entry in file.golden.items()}
    changes: dict[str, dict[str, None]] = {kind: {} for kind in _CHANGES}
    asked = set(run.unanswered)
    for item in run.items:
        own = _digests(item)
        same_id = file.golden.get(item.question_id)
        name = item.question_id if same_id and same_id.question == own.question else by_text.get(own.question)
        name = name or item.question_id
        asked.add(name)
        if name not in file.golden:
            changes["added"][name] = None
            continue
        for kind in Golden.model_fields:
            ours, theirs = getattr(file.golden[name], kind), getattr(own, kind)
            if ours and theirs and ours != theirs:
                changes[kind][name] = None
    changes["missing"] = {name: None for name in file.golden if name not in asked}
    found = [
        f"{counted(len(names), 'question')} {_CHANGES[kind]} ({listed(names, 3)})"
        for kind, names in changes.items()
        if names
    ]
    if run.results.golden and (own_set := golden_digest(run.results.golden)) != file.golden_digest:
        found.append(f"its own set is {own_set[:_SHORT]}")
    if not found:
        return []
    return [f"{run.source} used another golden set than {file.golden_digest[:_SHORT]}: {'; '.join(found)}."]
