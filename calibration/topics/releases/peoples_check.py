"""People's check of a release: what they found, whether that settles it, and what they are to read next."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from statistics import fmean

import numpy as np

from calibration.gate_kernel.change import binomial_tail
from calibration.stats.estimate import Floats
from calibration.stats.paired_change import Belief, aim, paired_change
from calibration.stats.sampling import spread_sample
from calibration.study.current_ratings import latest
from calibration.study.model import Study
from calibration.study.records import Cause, Item, Rating, Reading, Release, Task
from calibration.study.rubric import Criterion
from calibration.study.scale import NOT_APPLICABLE
from calibration.study.steps import answered_under, still_open, task_steps
from calibration.topics.releases.rows import Advice
from calibration.topics.releases.scopes import Pair, Scope, checked_criteria, scopes_of

# benchmarks/releases.py measures these.
FIRST_READINGS, FURTHER_READINGS, MOST_READINGS = 20, 5, 60
_RISK = 0.05
# "Ship" rules out a drop this large, or this much larger than the drop that matters.
_BAD_DROP, _BAD_MARGIN = 0.1, 0.07
# Where all that changed was read, "don't ship" takes this many more answers worse than better.
_LEAST_NET_WORSE = 3
_GRAVEST_FIRST: tuple[Advice, ...] = ("dont_ship", "wait", "open", "ship")


def gravest(advice: Iterable[Advice]) -> Advice:
    return min(advice, key=_GRAVEST_FIRST.index, default="ship")


def _standing(causes: Iterable[Cause]) -> Advice:
    return gravest("dont_ship" if cause.fails else "open" for cause in causes)


@dataclass(frozen=True)
class EstimatedChange:
    """What is known of one comparison on one criterion. `found` is people's change on each pair that they read."""

    criterion: str
    belief: Belief
    found: dict[Pair, float]
    # How many of those speak for the rest, and whether there is no rest.
    fitting: int
    is_all_read: bool
    lost: int

    @property
    def is_known(self) -> bool:
        """Whether people have read some of it in its own right."""
        return bool(self.found) and (self.is_all_read or self.fitting > 0)

    @property
    def worse(self) -> int:
        return sum(change < 0 for change in self.found.values())

    @property
    def better(self) -> int:
        return sum(change > 0 for change in self.found.values())


@dataclass(frozen=True)
class Standing:
    """Where one comparison stands. Unless it is `settled`, its `advice` is what holds if nobody reads on."""

    scope: Scope
    changes: Sequence[EstimatedChange]
    advice: Advice
    settled: bool
    # People have read enough for their verdict to replace the gate's.
    by_people: bool = False
    # The pairs that a second reviewer is to confirm.
    to_confirm: Sequence[Pair] = ()


class ReleaseCheck:
    """A release's check as it stands. `unanswered` are the ids of the answers that are never accepted."""

    def __init__(self, study: Study, release: Release, unanswered: Collection[str]) -> None:
        self.study, self.release, self.unanswered = study, release, unanswered
        self.criteria = checked_criteria(study, release)
        self.scopes, self.standing_causes = scopes_of(study, release)
        self.max_drop = release.max_drop / 100
        self.bad_drop = max(_BAD_DROP, self.max_drop + _BAD_MARGIN)
        self.batches = [b for b in study.batches if (b.release, b.check_id) == (release.version, release.check_id)]
        self.tasks: dict[frozenset[str], list[Task]] = defaultdict(list)
        names = {batch.name for batch in self.batches}
        for task in (task for task in study.tasks if task.batch in names):
            self.tasks[frozenset(task.item_ids)].append(task)
        self.tasks = dict(self.tasks)
        # judgeproof 0.2 checked with ordinary ratings.
        self._work = [row for row in study.readings if row.batch in names] + [
            *(() if release.check_id else study.ratings)
        ]

    # What people found

    @cached_property
    def open_tasks(self) -> list[Task]:
        """Skipped ones too."""
        answered, rubric = answered_under(self._work), self.study.rubric
        standing = (task for own in self.tasks.values() for task in own if not task.withdrawn)
        return [task for task in standing if still_open(rubric, task, task_steps(self.study, task), answered)]

    @property
    def in_hand(self) -> list[Task]:
        return [task for task in self.open_tasks if not task.skipped]

    def _accepts(self, row: Rating) -> bool:
        if isinstance(row, Reading) and row.no_answer:
            # Reviewers don't see tags, so they can't know where declining is right.
            return self.study.item_by_id[row.item_id].unanswerable
        then = self.study.rubric.as_of(row.rubric_version).find(row.criterion)
        return then is not None and then.scale.accepts(row.value) and row.item_id not in self.unanswered

    @cached_property
    def verdicts(self) -> dict[tuple[frozenset[str], str], dict[str, dict[str, bool]]]:
        """For each pair and criterion, by reviewer, whether they accept each answer. Half a pair counts for nothing."""
        rows = {row.key: row for row in latest(self._work) if row.value != NOT_APPLICABLE}
        found: dict[tuple[frozenset[str], str], dict[str, dict[str, bool]]] = defaultdict(dict)
        for ids, tasks in self.tasks.items():
            for task, name in ((each, name) for each in tasks for name in each.criteria):
                batch = (task.batch,) if task.drawn_for else ()
                given = [row for item_id in ids if (row := rows.get((item_id, task.reviewer, name, *batch)))]
                if len(given) == len(ids):
                    found[ids, name][task.reviewer] = {row.item_id: self._accepts(row) for row in given}
        return dict(found)

    def readers(self, pair: Pair) -> set[str]:
        return {name for criterion in self.criteria for name in self.verdicts.get((pair.ids, criterion.name), ())}

    def can_be_read(self, pair: Pair) -> bool:
        return any(map(pair.can_be_read, self.criteria))

    def unread(self, scope: Scope) -> list[Pair]:
        """The pairs that were drawn, and that nobody has read whole."""

        def is_read(pair: Pair) -> bool:
            return all((pair.ids, each.name) in self.verdicts for each in self.criteria if pair.can_be_read(each))

        return [pair for pair in scope.changed if pair.ids in self.tasks and not is_read(pair)]

    def undrawn(self, scope: Scope) -> list[Pair]:
        return [pair for pair in scope.changed if pair.ids not in self.tasks and self.can_be_read(pair)]

    def _chances(self, pairs: Sequence[Pair], criterion: Criterion) -> tuple[Floats, Floats]:
        """A new question is held against the baseline's usual answer."""
        known = self.release.chances.get(criterion.name, {})
        baseline = self.study.items_by_version[self.release.baseline_version]
        usual = fmean([known[item.id] for item in baseline if item.id in known] or [1.0])

        def chance(item: Item | None) -> float:
            return usual if item is None else 0.0 if item.id in self.unanswered else known.get(item.id, np.nan)

        return np.array([chance(pair.old) for pair in pairs]), np.array([chance(pair.new) for pair in pairs])

    def _change(self, scope: Scope, criterion: Criterion) -> EstimatedChange | None:
        pairs, alike = (
            [p for p in own if any(map(criterion.applies_to, p.items))] for own in (scope.changed, scope.unchanged)
        )
        missing = [item for item in scope.missing if criterion.applies_to(item)]
        if not (questions := len(pairs) + len(alike) + len(missing)):
            return None
        (old, new), speaking = self._chances(pairs, criterion), self.drawn(scope)
        found, fitting = np.full(len(pairs), np.nan), np.zeros(len(pairs), dtype=bool)
        for at, pair in enumerate(pairs):
            if readers := self.verdicts.get((pair.ids, criterion.name), {}).values():
                found[at] = fmean(each[pair.new.id] - (each[pair.old.id] if pair.old else old[at]) for each in readers)
                fitting[at] = pair.ids in speaking
        lost = sum(item.id not in self.unanswered for item in missing)
        belief = paired_change(old, new, found, fitting, questions=questions, lost=lost)
        read = {pair: float(change) for pair, change in zip(pairs, found, strict=True) if not np.isnan(change)}
        return EstimatedChange(criterion.name, belief, read, int(fitting.sum()), len(read) == len(pairs), lost)

    # What follows from it

    def _by_count(self, change: EstimatedChange) -> tuple[Advice, list[Pair]]:
        """With all that changed read, only the reviewers can be wrong. So a second one confirms a narrow count."""
        drop, net_worse = -change.belief.mean + 1e-9, change.lost - sum(change.found.values())
        if net_worse < _LEAST_NET_WORSE - 1e-9:
            return "open" if drop >= self.bad_drop else "ship", []
        if drop < self.max_drop:
            return "open", []
        worse = change.worse + change.lost
        is_narrow = binomial_tail(worse, worse + change.better, 0.5) > _RISK
        once = [pair for pair, moved in change.found.items() if is_narrow and moved and len(self.readers(pair)) < 2]
        return "open" if once else "dont_ship", once

    def _by_belief(self, belief: Belief) -> Advice | None:
        """None while it is unclear."""
        is_worse = 1 - belief.chance_below(0) < _RISK / len(self.criteria)
        if is_worse and -belief.mean >= self.max_drop:
            return "dont_ship"
        return "ship" if belief.chance_below(-self.bad_drop) < _RISK else None

    def _outcome(self, scope: Scope) -> Standing:
        changes = [change for criterion in self.criteria if (change := self._change(scope, criterion))]
        counted = [self._by_count(each) for each in changes if each.is_all_read]
        believed = [self._by_belief(each.belief) for each in changes if not each.is_all_read]
        advice = gravest([*(each for each, _ in counted), *(each or "open" for each in believed)])
        is_read, is_whole = any(each.found for each in changes), not self.unread(scope)
        is_enough = any(each.fitting >= FIRST_READINGS for each in changes) or not believed
        if is_read and is_whole and is_enough:
            to_confirm = list(dict.fromkeys(pair for _, pairs in counted for pair in pairs))
            is_clear = advice == "dont_ship" or not (to_confirm or None in believed)
            is_over = not to_confirm and (not self.undrawn(scope) or len(self.drawn(scope)) >= MOST_READINGS)
            return Standing(scope, changes, advice, is_clear or is_over, True, () if is_clear else to_confirm)
        # An unfinished check never overturns the gate, though it may speak against a run that passed.
        looks_bad = any(-each.belief.mean >= self.bad_drop for each in changes)
        doubt: Advice = "dont_ship" if advice == "dont_ship" else "open" if looks_bad else "ship"
        is_over = is_whole and not self.undrawn(scope)
        return Standing(scope, changes, gravest([doubt, _standing(scope.causes)]), is_over)

    def drawn(self, scope: Scope) -> set[frozenset[str]]:
        """The pairs whose draw could have taken any of its own. What was drawn for a tag says little of the rest."""
        own = {pair.ids for pair in scope.changed}
        wide_enough = {"", *(each.name for each in self.scopes if own <= {pair.ids for pair in each.changed})}
        return {ids for ids in own & self.tasks.keys() if self.tasks[ids][0].drawn_for in wide_enough}

    @cached_property
    def outcomes(self) -> list[Standing]:
        return list(map(self._outcome, self.scopes))

    @cached_property
    def advice_so_far(self) -> Advice:
        """The advice if nobody read on."""
        return gravest([_standing(self.standing_causes), *(each.advice for each in self.outcomes)])

    @cached_property
    def unsettled(self) -> Standing | None:
        """The comparison to read on in. There is none once the release is sure not to ship."""
        final = [_standing(self.standing_causes), *(each.advice for each in self.outcomes if each.settled)]
        return None if "dont_ship" in final else next((each for each in self.outcomes if not each.settled), None)

    @property
    def may_grow(self) -> bool:
        """A task that stays skipped or withdrawn stops it, as does a decision."""
        live = [batch for batch in self.batches if not batch.cancelled]
        is_decided = self.release.version in self.study.decision_on_release
        return bool(live) and live[-1].open_ended and not is_decided and not any(map(self.unread, self.scopes))

    @property
    def advice(self) -> Advice:
        return "wait" if self.in_hand or (self.may_grow and self.unsettled) else self.advice_so_far

    @property
    def needs_override(self) -> bool:
        return self.advice != "ship" and not (self.release.gate == "passed" and self.advice_so_far == "ship")

    @property
    def is_shown_no_worse(self) -> bool:
        """Whether it can be the next reference. Drops under `max_drop` would add up too, so it may show none."""
        own = [
            each
            for each in self.outcomes
            if each.scope.name == "reference" and (each.by_people or not each.scope.changed)
        ]
        return bool(own) and all(
            change.belief.mean >= 0 and (change.is_all_read or change.belief.chance_below(-self.max_drop) < _RISK)
            for change in own[0].changes
        )

    # What to read next

    def next_size(self, scope: Scope) -> int:
        return max(FIRST_READINGS - len(self.drawn(scope)), FURTHER_READINGS)

    def draw(self, pool: Sequence[Pair], size: int, rng: Random) -> list[Pair]:
        """Some of the pairs, likelier where the outcome is least known, and spread from the fallen to the risen."""
        # An answer that comes a second time, beside another, gives itself away as the new one.
        shown = {item_id for ids in self.tasks for item_id in ids}
        fresh = [pair for pair in pool if pair.new.id not in shown]
        pairs = rng.sample(fresh, len(fresh)) if len(fresh) >= size else rng.sample(pool, len(pool))
        if not pairs:
            return []
        weights, predicted = np.sum([aim(*self._chances(pairs, each)) for each in self.criteria], axis=0)
        order = np.argsort(predicted, kind="stable")
        return [pairs[order[at]] for at in spread_sample(weights[order].tolist(), size, rng)]
