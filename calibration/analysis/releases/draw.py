"""A run beside its baseline, question by question, and the draw of those that people check."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from calibration.identity import match_questions
from calibration.study.model import Study
from calibration.study.records import Item

T = TypeVar("T")

CHECKED_QUESTIONS = 20


@dataclass(frozen=True)
class Pair:
    old: Item
    new: Item

    @property
    def changed(self) -> bool:
        """Whether a reviewer would see a difference. Answers whose texts were not kept may differ."""
        old, new = self.old, self.new
        if not (old.answer or new.answer or old.question):
            return True
        first, second = (item.seen._replace(question="", reference="").digest() for item in (old, new))
        return first != second


@dataclass(frozen=True)
class Pairing:
    pairs: tuple[Pair, ...]
    # The baseline's answers to the questions that the run lacks.
    missing: tuple[Item, ...]

    @property
    def changed(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.changed]


def pair_versions(study: Study, baseline: str, version: str) -> Pairing:
    """Match questions by their text, whatever its case and spacing, or else by id. A question's first answer stands."""
    old, new = _first_answers(study, baseline), _first_answers(study, version)
    names = match_questions((item.question_key for item in old.values()), [item.question_key for item in new.values()])
    matched = dict(zip(names, new.values(), strict=True))
    pairs = [Pair(item, matched[name]) for name, item in old.items() if name in matched]
    missing = [item for name, item in old.items() if name not in matched]
    return Pairing(tuple(pairs), tuple(missing))


def _first_answers(study: Study, version: str) -> dict[str, Item]:
    first: dict[str, Item] = {}
    for item in sorted((item for item in study.items if item.version == version), key=lambda item: item.id):
        first.setdefault(item.question_id, item)
    return first


def spread_draw(pool: Sequence[T], moves: Sequence[float], size: int, rng: random.Random) -> list[T]:
    """Draw `size` with equal chances, evenly spaced from the score that fell most to the one that rose most."""
    order = sorted(range(len(pool)), key=lambda at: (moves[at], rng.random()))
    start = rng.randrange(len(pool))
    return [pool[order[(start + at * len(pool)) // size]] for at in range(size)]
