"""What a batch can draw, and in which order it takes it."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from annotator.review.requests import BatchRequest, Strata, Unit
from calibration.analysis.evidence import Evidence
from calibration.errors import InputError
from calibration.planning import targets
from calibration.study.model import Study
from calibration.study.production import without_traces
from calibration.study.records import Item
from calibration.study.steps import steps_for
from calibration.wording import listed


@dataclass(frozen=True)
class Candidate:
    """The answers of one task. `share` is each one's chance of being in it, once its question is drawn."""

    items: tuple[Item, ...]
    share: float = 1.0


def usual_unit(study: Study) -> Unit:
    """The usual kind of task: questions where most have two versions' answers, whose passages are then read once."""
    versions = defaultdict(set)
    for item in without_traces(study).items:
        versions[item.question_id].add(item.version)
    return "questions" if 2 * sum(len(each) > 1 for each in versions.values()) > len(versions) else "answers"


def eligible(study: Study, draw: BatchRequest) -> list[Item]:
    """The answers that the draw's filters leave, in the order of their ids."""
    study = study if draw.item_ids else without_traces(study)
    if unknown := [version for version in draw.versions if version not in study.versions]:
        raise InputError(f"The study has no version {unknown[0]!r}. It has: {listed(study.versions)}.")
    tags, picked = {tag.casefold() for tag in draw.tags}, set(draw.item_ids)
    if tags:
        known = sorted({tag for item in study.items for tag in item.tags})
        if unknown := sorted(tags - {tag.casefold() for tag in known}):
            raise InputError(f"No answer has the tag {unknown[0]!r}. The study has: {listed(known)}.")
    return [
        item
        for item in sorted(study.items, key=lambda item: item.id)
        if item.question_id not in study.example_questions
        and (not draw.versions or item.version in draw.versions)
        and (not tags or any(tag.casefold() in tags for tag in item.tags))
        and (not picked or item.id in picked)
    ]


def candidates(
    study: Study, draw: BatchRequest, unit: Unit, criteria: Sequence[str], rng: random.Random
) -> list[Candidate]:
    """Everything that could be drawn, rated or not, in the order that the batch takes it."""
    items = eligible(study, draw)
    interest = _interest(study, draw, criteria)
    if interest is not None:
        questions = {item.question_id for item in items if item.id in interest}
        items = [i for i in items if i.id in interest or (unit == "questions" and i.question_id in questions)]

    def priority(answers: Sequence[Item]) -> float:
        return max((interest or {}).get(item.id, float("-inf")) for item in answers)

    found = [Candidate((item,)) for item in items] if unit == "answers" else _pairs(items, rng, priority)
    found = [each for each in found if steps_for(study.rubric, criteria, each.items)]
    rng.shuffle(found)
    return found if interest is None else sorted(found, key=lambda each: -priority(each.items))


def _interest(study: Study, draw: BatchRequest, criteria: Sequence[str]) -> dict[str, float] | None:
    if draw.aim is None:
        return None
    measure = targets.judges_apart if draw.aim == "disagreement" else targets.nearness_to_threshold
    return measure(Evidence(study), criteria)


def _pairs(items: Sequence[Item], rng: random.Random, priority: Callable[[Sequence[Item]], float]) -> list[Candidate]:
    by_question = defaultdict(list)
    for item in items:
        by_question[item.question_id].append(item)
    found = []
    for answers in by_question.values():
        rng.shuffle(answers)
        first, *rest = sorted(answers, key=lambda item: -priority([item]))
        if second := next((item for item in rest if item.version != first.version), None):
            found.append(Candidate((first, second), 2 / len(answers)))
    return found


def strata_key(study: Study, strata: Strata, criteria: Sequence[str]) -> Callable[[Candidate], Any]:
    """A sort key that puts the candidates of one stratum together."""
    standing = targets.score_standing(Evidence(study), criteria) if strata == "score" else {}

    def stratum(each: Candidate) -> Any:
        if strata == "score":
            return min(standing.get(item.id, 2.0) for item in each.items)
        if strata == "version":
            return sorted(item.version for item in each.items)
        return sorted({tag.casefold() for item in each.items for tag in item.tags})

    return stratum
