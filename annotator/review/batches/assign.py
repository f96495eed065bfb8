"""Drawing a batch, and sharing its tasks out evenly."""

import math
import random
import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from statistics import fmean

from annotator.review.batches.aimed_draw import Pool
from annotator.review.batches.sampling import Candidate, candidates, eligible, strata_key, usual_unit
from annotator.review.batches.second_opinions import CHECKED
from annotator.review.requests import BatchRequest, Unit
from annotator.review.team import require_member, with_links
from annotator.store.access import Access
from annotator.store.stored_study import StoredStudy
from annotator.store.studies import checked_name
from calibration.analysis.evidence import Evidence
from calibration.analysis.pace import Pace, pace_text, team_pace
from calibration.errors import InputError
from calibration.planning import aim
from calibration.planning.outlook import outlook, outlook_sentence
from calibration.report.next_steps import PILOT
from calibration.stats.sampling import spread_sample
from calibration.study.model import Study
from calibration.study.records import Batch, Chance, Sample, Task
from calibration.study.steps import open_steps, steps_for
from calibration.study.tables import BATCHES, CHANCES, SAMPLES, TASKS
from calibration.wording import counted, listed


@dataclass(frozen=True)
class BatchPlan:
    batch: Batch
    criteria: tuple[str, ...]
    samples: tuple[Sample, ...]
    tasks: tuple[Task, ...]
    seconds: dict[str, float]
    pace: Pace
    warnings: tuple[str, ...]
    # The chance of every answer that could have been drawn, where the samples alone don't tell it.
    chances: tuple[Chance, ...] = ()
    # How many of the tasks are expected to get a second opinion. `seconds` allows for them.
    second_opinions: int = 0
    only_new: bool = False

    def describe(self) -> Iterator[str]:
        batch, shares = self.batch, Counter(task.reviewer for task in self.tasks)
        how = ", ".join(filter(None, ["at random" if batch.kind == "random" else "targeted", batch.method]))
        asked = list(self.criteria)
        if any(task.passages for task in self.tasks):
            asked.append("each passage's relevance")
        yield (f"{batch.name}: {counted(batch.size, batch.unit[:-1])}, {how}, on {listed(asked)} (seed {batch.seed}).")
        for reviewer, tasks in sorted(shares.items()):
            minutes = counted(max(1, round(self.seconds[reviewer] / 60)), "minute")
            later = " and their second opinions" if batch.adaptive else ""
            yield f"{reviewer}: {counted(tasks, 'task')}{later}, about {minutes} {pace_text(self.pace)}."
        if self.only_new and batch.unit == "questions":
            yield f"That is {counted(len(self.samples), 'new answer')}."
        if batch.adaptive:
            yield f"About {counted(self.second_opinions, 'second opinion')} will be added as the ratings come in."
        if reused := batch.size - len({frozenset(task.item_ids) for task in self.tasks}):
            yield f"Already rated or assigned, and reused: {counted(reused, batch.unit[:-1])}."

    def outlook(self, evidence: Evidence) -> Iterator[str]:
        if self.batch.kind == "targeted":
            yield "A targeted batch finds faults. Its answers enter no error rate and support no threshold."
            return
        rated = [name for name in self.criteria if name in evidence.labels]
        judged = [name for name in rated if any(scores.criterion == name for scores in evidence.judge_scores)]
        for criterion in judged or rated[:1]:
            yield outlook_sentence(outlook(evidence, criterion, [sample.item_id for sample in self.samples]))


class _Sharing:
    """Gives each candidate to enough reviewers, counting what the team has already rated or been given."""

    def __init__(
        self, study: Study, pool: Sequence[str], criteria: Sequence[str], draw: BatchRequest, pace: Pace
    ) -> None:
        self.study, self.pool, self.criteria, self.draw, self.pace = study, pool, criteria, draw, pace
        self.overlap = 1 if draw.adaptive else draw.overlap
        given = (*study.current_ratings, *study.current_preferences, *study.passage_marks)
        self.covered: set[Hashable] = {row.key for row in given}
        self.covered |= {s.key(task.reviewer) for task, steps in open_steps(study) if not task.skipped for s in steps}
        self.sighted = {(sighting.lead, sighting.item_id) for sighting in study.sightings}
        self._seconds: dict[tuple[str, ...], float] = {}

    def unanswered(self, candidate: Candidate) -> tuple[dict[str, int], int]:
        """For each reviewer who could take it, the steps that they lack; and how many more must take it."""
        steps = steps_for(self.study.rubric, self.criteria, candidate.items, passages=self.draw.passages)
        lacking = {m.name: sum(step.key(m.name) not in self.covered for step in steps) for m in self.study.members}
        able = {name: lacking[name] for name in self.pool if lacking[name]}
        return able, min(len(able), max(0, self.overlap - list(lacking.values()).count(0)))

    def has_seen(self, reviewer: str, candidate: Candidate) -> bool:
        return any((reviewer, item.id) in self.sighted for item in candidate.items)

    def seconds(self, candidate: Candidate) -> float:
        key = tuple(item.id for item in candidate.items)
        if key not in self._seconds:
            able, needed = self.unanswered(candidate)
            cheapest = sorted(able.values())[:needed]
            self._seconds[key] = sum(self.pace.seconds(candidate.items, steps) for steps in cheapest)
        return self._seconds[key]

    def share_out(self, drawn: Sequence[Candidate], rng: random.Random) -> dict[str, list[tuple[Candidate, int]]]:
        given: dict[str, list[tuple[Candidate, int]]] = {name: [] for name in self.pool}
        met: Counter[tuple[str, str]] = Counter()
        # With one reviewer to a task, equal numbers of tasks can be very unequal times. Longest first evens them out.
        by_time = self.draw.adaptive and bool(self.draw.minutes)
        load: dict[str, float] = dict.fromkeys(self.pool, 0)
        for candidate in sorted(drawn, key=self.seconds, reverse=True) if by_time else drawn:
            able, needed = self.unanswered(candidate)
            takers: list[str] = []
            for _ in range(needed):
                # The last but one term has every two reviewers share some tasks, so that each two can be compared.
                ranks = {
                    name: (
                        self.has_seen(name, candidate),
                        steps,
                        load[name],
                        sum(met[name, other] for other in takers),
                        rng.random(),
                    )
                    for name, steps in able.items()
                    if name not in takers
                }
                takers.append(min(ranks, key=ranks.__getitem__))
                given[takers[-1]].append((candidate, able[takers[-1]]))
                load[takers[-1]] += self.seconds(candidate) if by_time else 1
            met.update((first, second) for first in takers for second in takers)
        return given


def _pool(study: Study, draw: BatchRequest, linked: Collection[str]) -> list[str]:
    if draw.reviewers:
        pool = list(dict.fromkeys(require_member(study.members, name).name for name in draw.reviewers))
    else:
        active = [member for member in study.members if member.name in linked]
        pool = [member.name for member in active if member.role == "reviewer"]
        if len(pool) < draw.overlap:
            pool = [member.name for member in active]
    if len(pool) < draw.overlap:
        if draw.adaptive:
            raise InputError(f"A second opinion takes two reviewers, but there are only {len(pool)}. Invite more.")
        raise InputError(
            f"Each task is to go to {counted(draw.overlap, 'reviewer')}, but there are only {len(pool)} "
            f"({listed(pool)}). Invite more, or lower the overlap."
        )
    return pool


def _name(study: Study, wanted: str | None) -> str:
    taken = {batch.name for batch in study.batches} | {sample.batch for sample in study.samples}
    if wanted is None:
        return next(name for n in count(len(study.batches) + 1) if (name := f"batch-{n}") not in taken)
    if (name := checked_name(wanted, "A batch")) in taken:
        raise InputError(f"There is already a batch called {name!r}.")
    return name


def _size(draw: BatchRequest, ordered: Sequence[Candidate], sharing: _Sharing) -> int:
    if draw.size is not None and not draw.count_new:
        return min(draw.size, len(ordered))
    left: float = draw.size if draw.size is not None else (draw.minutes or 0) * 60 * len(sharing.pool)
    for size, candidate in enumerate(ordered):
        cost = sharing.seconds(candidate) if draw.size is None else sharing.unanswered(candidate)[1] > 0
        if round(cost - left, 6) > 0 or left <= 0:
            return max(1, size)
        left -= cost
    return len(ordered)


def _nothing_to_draw(study: Study, unit: Unit, criteria: Sequence[str]) -> InputError:
    if not study.items:
        return InputError("The study has no answers yet. Import some first.")
    if unit == "answers" and not any(study.rubric.require(name).scale.levels for name in criteria):
        asked = listed(criteria or [each.name for each in study.rubric.criteria])
        return InputError(
            f"Single answers can't be rated on {asked}, where reviewers only choose between two.",
            "Draw questions instead, or add a criterion with levels with `judgeproof rubric`.",
        )
    if unit == "questions":
        return InputError(
            f"No question has two versions' answers to ask {listed(criteria)} of. Draw single answers instead."
        )
    return InputError(
        f"No answer can be rated on {listed(criteria)}: a criterion is not asked where the passages or the reference "
        "that it needs are missing."
    )


def shuffled_tasks(
    batch: str, reviewer: str, given: list[Candidate], criteria: tuple[str, ...], version: int, rng: random.Random
) -> list[Task]:
    """One reviewer's tasks, shuffled. Each version is on the left as often as on the right, so habit favours none."""
    rng.shuffle(given)
    turn: dict[tuple[str, ...], int] = defaultdict(lambda: rng.randrange(2))
    tasks = []
    for candidate in given:
        items = sorted(candidate.items, key=lambda item: item.version)
        versions = tuple(item.version for item in items)
        turn[versions] += 1
        left, *right = items[:: 1 if turn[versions] % 2 else -1]
        tasks.append(
            Task(
                batch=batch,
                reviewer=reviewer,
                item_a=left.id,
                item_b=right[0].id if right else None,
                criteria=criteria,
                rubric_version=str(version),
            )
        )
    rng.shuffle(tasks)
    return tasks


@dataclass(frozen=True)
class _Selection:
    drawn: list[Candidate]
    # By answer: of the `whole_frame` that could have been drawn, or else of those that were. Empty if targeted.
    chances: Mapping[str, float]
    whole_frame: bool = False
    # Whether less could be drawn than was asked for.
    ran_out: bool = False
    second_opinion_share: float = 0.0


def _select_from_all(sharing: _Sharing, unit: Unit, rng: random.Random) -> _Selection:
    """Draw evenly among all answers, or by the batch's target. Those that are rated already keep their ratings."""
    study, draw, criteria = sharing.study, sharing.draw, sharing.criteria
    if not (ordered := candidates(study, draw, unit, criteria, rng)):
        raise _nothing_to_draw(study, unit, criteria)
    if draw.targeted:
        ordered.sort(key=lambda candidate: sharing.unanswered(candidate)[1] == 0)
    size = _size(draw, ordered, sharing)
    drawn = ordered[:size]
    if draw.strata:
        lined_up = sorted(ordered, key=strata_key(study, draw.strata, criteria))
        drawn = [lined_up[at] for at in spread_sample([1.0] * len(ordered), size, rng)]
    chances = {item.id: size / len(ordered) * each.share for each in drawn for item in each.items}
    return _Selection(drawn, {} if draw.targeted else chances, ran_out=size < (draw.size or 0))


def _select_new(sharing: _Sharing, evidence: Evidence, unit: Unit, rng: random.Random) -> _Selection:
    study, draw, criteria = sharing.study, sharing.draw, sharing.criteria
    frame = [item for item in eligible(study, draw) if steps_for(study.rubric, criteria, [item])]
    if not frame:
        raise _nothing_to_draw(study, "answers", criteria)
    aimed, taken = aim.aim_for(evidence, criteria), aim.already_drawn(evidence, criteria)
    weights = {item.id: aimed.weights[item.id] if draw.aimed else 1.0 for item in frame}
    pool = Pool(frame, taken, weights, unit, rng)
    if pool.answers < (draw.new_answers or 0) or len(pool.candidates) < (draw.size or 0):
        pool = Pool(frame, taken, weights, unit, rng, keep_odd=True)
    if not pool.candidates:
        raise InputError(f"Every answer is rated on {listed(criteria)}, or is in a reviewer's hands. Import more.")
    share = _second_opinion_share(pool, aim.share_below_top(evidence, criteria)) if draw.adaptive else 0.0
    if draw.strata:
        pool.line_up(strata_key(study, draw.strata, criteria))
    else:
        pool.line_up(lambda each: min(aimed.places[item.id] for item in each.items))
    if draw.minutes:
        drawn = pool.draw_within(draw.minutes * 60 * len(sharing.pool) / (1 + share), sharing.seconds)
    else:
        drawn = pool.draw_answers(draw.new_answers) if draw.new_answers else pool.draw(draw.size or 0)
    ran_out = len(drawn) < (draw.size or 0) or pool.answers < (draw.new_answers or 0)
    ran_out |= bool(draw.minutes) and len(drawn) == len(pool.candidates)
    return _Selection(drawn, pool.chances(len(drawn)), whole_frame=True, ran_out=ran_out, second_opinion_share=share)


def _second_opinion_share(pool: Pool, below_top: float) -> float:
    """A forecast, which takes an answer to be doubtful in proportion to its weight."""
    usual = fmean(pool.weights.values())

    def chance(candidate: Candidate) -> float:
        all_top = math.prod(max(0.0, 1 - below_top * pool.weights[item.id] / usual) for item in candidate.items)
        return 1 - all_top * (1 - CHECKED)

    return pool.mean_of_drawn(chance)


def _check(draw: BatchRequest) -> None:
    if draw.aim and draw.strata:
        raise InputError("A batch aimed at the most telling answers can't also be spread evenly. Choose one.")
    if draw.adaptive and draw.targeted:
        raise InputError("An adaptive batch is drawn at random, so that it supports rates. It can't also be targeted.")
    if draw.adaptive and draw.overlap != 2:
        raise InputError("An adaptive batch asks one reviewer, and a second where it matters. It takes no overlap.")
    if draw.adaptive and (draw.name or "").casefold().startswith(PILOT):
        raise InputError("In a pilot every task goes to two reviewers, to show how they differ. It can't be adaptive.")


def _with_positions(study: Study, tasks: Sequence[Task]) -> list[Task]:
    """Number the tasks after those of earlier batches, so that a second opinion can be put between any two."""
    last = max((task.position for task in study.tasks if task.position is not None), default=0.0)
    turns: dict[str, Iterator[int]] = defaultdict(lambda: count(math.floor(last) + 1))
    return [replace(task, position=float(next(turns[task.reviewer]))) for task in tasks]


def plan_batch(
    study: Study, draw: BatchRequest, linked: Collection[str], evidence: Evidence | None = None
) -> BatchPlan:
    """Draw a batch and share its tasks out, without storing it.

    `linked` names the members whose link works. `evidence` is the study's, where the caller has it at hand.
    """
    _check(draw)
    seed = secrets.randbelow(10**6) if draw.seed is None else draw.seed
    rng, unit = random.Random(seed), draw.unit or usual_unit(study)
    asked = {study.rubric.require(name).name for name in draw.criteria}
    criteria = tuple(
        c.name
        for c in study.rubric.criteria
        if c.name in asked or (not asked and (unit == "questions" or c.scale.levels))
    )
    if not study.items:
        raise _nothing_to_draw(study, unit, criteria)
    sharing = _Sharing(study, _pool(study, draw, linked), criteria, draw, team_pace(study))
    if draw.only_new:
        selection = _select_new(sharing, evidence or Evidence(study), unit, rng)
    else:
        selection = _select_from_all(sharing, unit, rng)
    if draw.passages and not any(item.contexts for item in eligible(study, draw)):
        raise InputError("None of these answers has passages to mark.")
    return _shared_out(sharing, selection, unit, seed, rng)


def _shared_out(sharing: _Sharing, selection: _Selection, unit: Unit, seed: int, rng: random.Random) -> BatchPlan:
    study, draw, criteria, drawn = sharing.study, sharing.draw, tuple(sharing.criteria), selection.drawn
    batch = Batch(
        name=_name(study, draw.name),
        kind="targeted" if draw.targeted else "random",
        unit=unit,
        size=len(drawn),
        overlap=sharing.overlap,
        seed=seed,
        method=draw.method,
        second_opinions_on=tuple(c.name for c in study.rubric.rated if draw.adaptive and c.name in criteria),
    )
    given = sharing.share_out(drawn, rng)
    tasks = [
        replace(task, passages=draw.passages)
        for name, own in given.items()
        for task in shuffled_tasks(batch.name, name, [each for each, _ in own], criteria, study.rubric.version, rng)
    ]
    warnings = [f"There are only {counted(len(drawn), unit[:-1])} to draw, so all are in."] if selection.ran_out else []
    warnings += [
        f"{name} has already seen scores for {counted(seen, 'of these task', 'of these tasks')}, and won't be "
        "blind there."
        for name, own in given.items()
        if (seen := sum(sharing.has_seen(name, candidate) for candidate, _ in own))
    ]
    frame = selection.chances.items() if selection.whole_frame else ()
    return BatchPlan(
        batch=batch,
        criteria=criteria,
        samples=tuple(
            Sample(item_id=item.id, batch=batch.name, kind=batch.kind, probability=selection.chances.get(item.id))
            for each in drawn
            for item in each.items
        ),
        tasks=tuple(_with_positions(study, tasks) if draw.adaptive else tasks),
        seconds={
            name: (1 + selection.second_opinion_share) * sum(sharing.pace.seconds(c.items, steps) for c, steps in own)
            for name, own in given.items()
        },
        pace=sharing.pace,
        warnings=tuple(warnings),
        chances=tuple(Chance(item_id=item_id, batch=batch.name, probability=chance) for item_id, chance in frame),
        only_new=draw.only_new,
        second_opinions=round(selection.second_opinion_share * len(tasks)),
    )


def preview_batch(stored: StoredStudy, draw: BatchRequest) -> BatchPlan:
    return plan_batch(stored.load(), draw, with_links(stored))


def draw_batch(access: Access, draw: BatchRequest) -> BatchPlan:
    with access.planning(lambda stored: preview_batch(stored, draw)) as (stored, plan):
        return store_batch(stored, plan)


def store_batch(stored: StoredStudy, plan: BatchPlan) -> BatchPlan:
    stored.describe("batch", f"Drew the batch {plan.batch.name}: {counted(plan.batch.size, plan.batch.unit[:-1])}")
    store_plan(stored, plan)
    return plan


def store_plan(stored: StoredStudy, plan: BatchPlan) -> None:
    """Add the batch to the change that is being made."""
    stored.add(BATCHES, [plan.batch])
    stored.add(SAMPLES, plan.samples)
    stored.add(CHANCES, plan.chances)
    stored.add(TASKS, plan.tasks)
