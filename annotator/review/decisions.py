"""The queue of disagreements, and the lead's blind decisions on them."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass

from annotator.review.rubrics import add_example
from annotator.store.stored_study import StoredStudy
from calibration.errors import InputError
from calibration.study.model import Study
from calibration.study.records import Decision, Rating
from calibration.study.rubric import Criterion
from calibration.study.steps import open_steps
from calibration.study.tables import DECISIONS
from calibration.wording import number


@dataclass(frozen=True)
class Disagreement:
    """The ratings of one answer on one criterion. `item_id` stays on the server; a page names it by `key`."""

    item_id: str
    criterion: Criterion
    ratings: tuple[Rating, ...]
    decision: Decision | None = None

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.criterion.name}\n{self.item_id}".encode()).hexdigest()[:16]

    @property
    def accepting(self) -> int:
        return sum(self.criterion.scale.accepts(rating.value) for rating in self.ratings)

    @property
    def even_split(self) -> bool:
        return 2 * self.accepting == len(self.ratings)

    @property
    def changes_verdict(self) -> bool:
        return 0 < self.accepting < len(self.ratings)

    @property
    def spread(self) -> float:
        values = [rating.value for rating in self.ratings]
        return self.criterion.scale.distance(max(values), min(values))

    def is_example(self, study: Study) -> bool:
        item = study.item_by_id[self.item_id]
        examples = study.rubric.require(self.criterion.name).examples
        return any((each.question_id, each.answer) == (item.question_id, item.answer) for each in examples)


def _ratings_by_answer(study: Study) -> dict[tuple[str, str], tuple[Rating, ...]]:
    ratings = defaultdict(list)
    for rating in sorted(study.current_ratings, key=lambda rating: rating.reviewer):
        ratings[rating.item_id, rating.criterion].append(rating)
    return {key: tuple(given) for key, given in ratings.items()}


def decided(study: Study) -> list[Disagreement]:
    """The decided ones, latest first. Imported decisions come last, in an order that gives no version away."""
    ratings = _ratings_by_answer(study)
    place = {(d.item_id, d.criterion): index for index, d in enumerate(study.decisions) if d.decided_by}
    found = []
    for decision in study.current_decisions:
        given = ratings.get((decision.item_id, decision.criterion), ())
        found.append(Disagreement(decision.item_id, study.rubric.require(decision.criterion), given, decision))
    return sorted(found, key=lambda each: (-place.get((each.item_id, each.criterion.name), -1), each.key))


def disagreements(study: Study) -> list[Disagreement]:
    """The undecided ones: even splits first, then those that straddle `accept`, then the widest."""
    closed = {(decision.item_id, decision.criterion) for decision in study.current_decisions}
    closed |= {
        (step.item_ids[0], step.criterion.name)
        for task, steps in open_steps(study)
        if not task.skipped
        for step in steps
    }
    found = [
        Disagreement(item_id, study.rubric.require(criterion), given)
        for (item_id, criterion), given in _ratings_by_answer(study).items()
        if len({rating.value for rating in given}) > 1 and (item_id, criterion) not in closed
    ]
    # The key settles ties, since the order of the ids would give versions away.
    return sorted(found, key=lambda d: (not d.even_split, not d.changes_verdict, -d.spread, d.key))


def sighted_by(study: Study, lead: str) -> set[str]:
    return {sighting.item_id for sighting in study.sightings if sighting.lead == lead}


def decide(
    stored: StoredStudy, lead: str, about: Disagreement, level: float, reason: str = "", *, as_example: bool = False
) -> None:
    """Store the lead's blind decision. The reviewers' ratings stay as they are."""
    study = stored.load()
    earlier = [
        each
        for each in study.current_decisions
        if (each.item_id, each.criterion) == (about.item_id, about.criterion.name)
    ]
    for other in (each for each in earlier if each != about.decision and each.decided_by != lead):
        raise InputError(
            f"{other.decided_by or 'Another lead'} has decided this meanwhile: {number(other.value)}, where you chose "
            f"{number(level)}. To change it, show what has been decided."
        )
    criterion = study.rubric.require(about.criterion.name)
    if criterion.since != about.criterion.since or level not in criterion.levels:
        raise InputError(f"{criterion.name} has been changed meanwhile. Look at the answer again.")
    if about.item_id not in study.item_by_id:
        raise InputError("The answer has been taken out of the study meanwhile.")
    if about.item_id in sighted_by(study, lead):
        raise InputError("You have seen this answer's version and scores, so another lead must decide it.")
    decision = Decision(
        item_id=about.item_id,
        criterion=criterion.name,
        value=level,
        reason=reason.replace("\x00", "").strip(),
        decided_by=lead,
        rubric_version=str(study.rubric.version),
    )
    stored.add(DECISIONS, [decision])
    # An example follows its decision, or reviewers would go on being shown the old level.
    if as_example or about.is_example(study):
        add_example(stored, decision)
    if earlier:
        summary = f"Changed a decision on {criterion.name} from {number(earlier[0].value)} to {number(level)}"
    else:
        summary = f"Decided an answer's {criterion.name}: {number(level)}"
    stored.describe("decision", f"{summary}, as an example" if as_example else summary)
