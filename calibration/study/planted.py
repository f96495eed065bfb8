"""Planted answers: their kinds and ids, the file that other tools score, and the way back for those scores."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from calibration.errors import InputError
from calibration.identity import canonical, digest
from calibration.study.current_ratings import latest
from calibration.study.model import Study
from calibration.study.plain import json_text
from calibration.study.records import Item, PlantedAnswer, PlantedKind, Score
from calibration.wording import counted

ORIGINAL, INSTRUCTION = "original", "instruction"
FAULTS = ("negation", "number", "invented", "wrong_passages", "refusal", "empty")
HARMLESS = ("padding", "reformatted")
EDITS = (*FAULTS, INSTRUCTION, *HARMLESS)
# The study's setting that holds, by criterion and judge, the thresholds that were in use before there were labels.
THRESHOLDS_IN_USE = "thresholds in use"
# A real run can give these very answers, so they don't show that a file is of planted ones.
_COULD_BE_REAL = (ORIGINAL, "refusal", "empty")
_LEAST_SHARE_PLANTED = 0.1


def planted_answer(original: Item, kind: str, answer: str, contexts: tuple[str, ...] = ()) -> PlantedAnswer:
    """An edited copy. The same edit always gets the same id, which says nothing of its kind."""
    mark = digest([original.id, kind, answer, contexts or original.contexts]).partition(":")[2][:12]
    planted = cast(PlantedKind, kind)
    return PlantedAnswer(id=f"planted-{mark}", item_id=original.id, planted=planted, answer=answer, contexts=contexts)


def current_planted(study: Study) -> list[PlantedAnswer]:
    """The study's planted answers, dismissed ones too."""
    return [each for each in latest(study.planted) if each.item_id in study.item_by_id]


def unstored(known: Iterable[PlantedAnswer], drawn: Iterable[PlantedAnswer]) -> list[PlantedAnswer]:
    """Those of a draw that are new. A dismissed one that is drawn again stays dismissed."""
    ids = {each.id for each in known}
    return [each for each in drawn if each.id not in ids]


def dismissal(study: Study, ids: Sequence[str], *, dismissed: bool) -> list[PlantedAnswer]:
    """The rows that take these edits out of every figure, or put them back."""
    edits = {each.id: each for each in current_planted(study) if each.planted != ORIGINAL}
    if unknown := [each for each in ids if each not in edits]:
        raise InputError(f"There is no planted edit with the id {unknown[0]!r}.")
    return [replace(edits[each], dismissed=dismissed) for each in ids if edits[each].dismissed != dismissed]


def as_item(study: Study, planted: PlantedAnswer) -> Item:
    """The planted answer as a judge is to read it."""
    original = study.item_by_id[planted.item_id]
    contexts = planted.contexts or original.contexts
    return replace(original, id=planted.id, answer=planted.answer, contexts=contexts, declined=None, extra={})


def only_planted(study: Study) -> Study:
    """A study of the planted answers and their scores, for a judge to run on. It is never stored or reported."""
    items = tuple(as_item(study, each) for each in current_planted(study) if not each.dismissed)
    return Study(name=study.name, rubric=study.rubric, judges=study.judges, items=items, scores=study.planted_scores)


def thresholds_in_use(study: Study) -> dict[str, dict[str, float]]:
    return next((each.value for each in latest(study.settings) if each.name == THRESHOLDS_IN_USE), {})


def planted_lines(study: Study, planted: Iterable[PlantedAnswer]) -> str:
    """JSON Lines with each planted answer's id and kind, and all that a judge reads."""
    lines = []
    for each in planted:
        item = as_item(study, each)
        cells: dict[str, Any] = {"item_id": each.id, "planted": each.planted}
        cells |= {"question": item.question, "answer": item.answer, "contexts": item.contexts}
        cells |= {name: getattr(item, name) for name in ("reference", "history", "steps") if getattr(item, name)}
        lines.append(json_text(cells) + "\n")
    return "".join(lines)


@dataclass(frozen=True)
class PlantedResults:
    scores: list[Score]
    warnings: list[str]


def planted_results(study: Study, items: Sequence[Item], scores: Sequence[Score]) -> PlantedResults | None:
    """A file's scores under the ids of the planted answers that they are of. None if it is an ordinary file.

    Other tools drop ids, so a row is also known by its texts.
    """
    planted = {each.id: each for each in current_planted(study)}
    if not planted:
        return None
    matches = _matches(study, planted, items)
    real = {_texts(item, with_passages) for item in study.items for with_passages in (True, False)}
    telling = sum(
        _texts(item, bool(item.contexts)) not in real
        and any(planted[found].planted not in _COULD_BE_REAL for found in matches[item.id])
        for item in items
    )
    by_id = any(item.id in planted for item in items)
    if not by_id and (not telling or telling < _LEAST_SHARE_PLANTED * len(items)):
        return None
    found = [replace(score, item_id=each) for score in scores for each in matches.get(score.item_id, ())]
    strays = sum(not matches[item.id] for item in items)
    warnings = [f"Left out: {counted(strays, 'row')} that can't be matched to one planted answer."] if strays else []
    return PlantedResults(found, warnings)


def _matches(study: Study, planted: Mapping[str, PlantedAnswer], items: Sequence[Item]) -> dict[str, list[str]]:
    """For each row, the planted answers that read the same as it does."""
    by_texts = defaultdict(list)
    for each in planted.values():
        item = as_item(study, each)
        for texts in {_texts(item, with_passages=True), _texts(item, with_passages=False)}:
            by_texts[texts].append(item)
    matches = {}
    for item in items:
        alike = by_texts.get(_texts(item, bool(item.contexts)), [])
        if item.history or len({each.history for each in alike}) > 1:
            alike = [each for each in alike if each.question_digest == item.question_digest]
        # Without its passages, an original can't be told from its copy with the wrong ones.
        clear = len({each.contexts for each in alike}) == 1
        matches[item.id] = [each.id for each in alike if clear]
    return matches | {item.id: [item.id] for item in items if item.id in planted}


def _texts(item: Item, with_passages: bool) -> tuple[str, ...]:
    passages = " ".join(" ".join(item.contexts).split()) if with_passages else ""
    return canonical(item.question), canonical(item.answer), canonical(passages)
