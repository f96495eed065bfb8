"""Each answer's chance of being drawn, in one batch and in several."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from calibration.stats.estimate import Flags, Floats, Ints, count_groups
from calibration.stats.weights import unless_equal
from calibration.study.model import Study
from calibration.study.records import Chance, Sample, Task

# The sum of one over the chances estimates the size of a batch's pool. It is taken to be good to within this.
_SLACK = 0.05


@dataclass(frozen=True)
class Draw:
    """A random batch, as arrays over the study's answers."""

    drawn: Flags
    # The chance of every answer, drawn or not. It is 0 outside the batch's pool.
    chances: Floats
    tasks: tuple[Task, ...] = ()
    adaptive: bool = False
    # Whether a question's answers were drawn together.
    by_question: bool = False
    # It asks failure modes of answers that were read before, and takes in every earlier draw of that kind.
    is_follow_up: bool = False
    # The earlier names of each criterion, which its tasks may go by.
    renamed: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def asks(self, criterion: str) -> bool:
        names = {criterion, *self.renamed.get(criterion, ())}
        return not self.tasks or any(not names.isdisjoint(task.criteria) for task in self.tasks)


@dataclass(frozen=True)
class DrawSoFar:
    """A draw, with each answer's chance of having been drawn in it and read by now."""

    draw: Draw
    chances: Floats


def inverse(chances: Floats, where: Flags) -> Floats:
    """One over the chances `where` asked, and 0 elsewhere."""
    return np.asarray(np.divide(1, chances, out=np.zeros(len(chances)), where=where & (chances > 0)))


def chance_in_any(chances: Iterable[Floats], length: int) -> Floats:
    """The chance of coming up in at least one of several independent draws."""
    missed = np.ones(length)
    for each in chances:
        missed *= 1 - each
    return 1 - missed


def random_draws(study: Study, index: Mapping[str, int], versions: Ints, questions: Ints) -> list[Draw]:
    """The batches that were drawn with known chances, the earliest first."""
    samples: dict[str, list[Sample]] = defaultdict(list)
    for sample in study.samples:
        if sample.kind == "random" and sample.probability:
            samples[sample.batch].append(sample)
    pools: dict[str, list[Chance]] = defaultdict(list)
    for chance in study.chances:
        pools[chance.batch].append(chance)
    batches = {batch.name: batch for batch in study.batches}
    draws, strata = [], []
    renamed = {each.name: each.formerly for each in study.rubric.criteria}
    for name in [*sorted(samples.keys() - batches.keys()), *(name for name in batches if name in samples)]:
        own, batch = _as_array(samples[name], index), batches.get(name)
        if batch is None and name not in pools and not _is_even_draw(own, versions):
            strata.append(own)
            continue
        chances = np.where(own > 0, own, _as_array(pools[name], index)) if name in pools else _with_pool(own, versions)
        draw = Draw(own > 0, chances, tuple(task for task in study.tasks if task.batch == name), renamed=renamed)
        by_question = batch.unit == "questions" if batch else _seems_by_question(own, questions)
        draw = replace(draw, is_follow_up=bool(batch and batch.follows))
        draws.append(replace(draw, adaptive=bool(batch and batch.adaptive), by_question=by_question))
    if strata:
        # Imported batches that cover a part of the answers each are taken for the strata of one draw.
        own = chance_in_any(strata, len(index))
        draws.insert(0, Draw(own > 0, _with_pool(own, versions), by_question=_seems_by_question(own, questions)))
    return draws


def _as_array(rows: Sequence[Sample] | Sequence[Chance], index: Mapping[str, int]) -> Floats:
    chances = np.zeros(len(index))
    known = [row for row in rows if row.item_id in index]
    chances[[index[row.item_id] for row in known]] = [row.probability for row in known]
    return chances


def _pool_size(own: Floats) -> float:
    return float(np.sum(1 / own[own > 0]))


def _is_even_draw(own: Floats, versions: Ints) -> bool:
    """Whether a batch gave one chance to all the answers of the versions that it holds."""
    of_its_versions = np.isin(versions, versions[own > 0]).sum()
    return unless_equal(own[own > 0]) is None and _pool_size(own) >= (1 - _SLACK) * of_its_versions


def _with_pool(own: Floats, versions: Ints) -> Floats:
    """Give the usual chance to the answers that weren't drawn, for a batch that didn't record its pool.

    The pool is the versions that the batch holds, or all of them if its chances show that it was larger.
    """
    drawn = own > 0
    if not drawn.any():
        return own
    pool = np.isin(versions, versions[drawn])
    if _pool_size(own) > (1 + _SLACK) * pool.sum():
        pool[:] = True
    return np.where(pool & ~drawn, drawn.sum() / _pool_size(own), own)


def _seems_by_question(own: Floats, questions: Ints) -> bool:
    """Whether the answers of an imported batch come two or more to a question, with one chance between them."""
    drawn = own > 0
    if not drawn.any():
        return False
    distinct = len(np.unique(np.stack([questions[drawn], own[drawn]]), axis=1).T)
    return bool(distinct == count_groups(questions[drawn]) and 2 * distinct <= drawn.sum())
