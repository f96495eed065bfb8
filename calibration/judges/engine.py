"""What planning and running need of a judge, whether it is a hosted model, a local one or a Python function."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from calibration.judges.cost import Price, Size, Usage
from calibration.judges.failures import Delay
from calibration.study.failure import Failure
from calibration.study.records import Item, Judge, Score
from calibration.study.rubric import Criterion
from calibration.wording import counted

# The fields of a score, or of a preference, that one judging settles.
ScoreFields = Mapping[str, Any]


class Scorer:
    """One judge's work on one criterion."""

    # Each names one of the scores that a single judging gives.
    suffixes: ClassVar[tuple[str, ...]] = ("",)
    on_pairs: ClassVar[bool] = False
    # If not, the versions that retrieved the same passages share one verdict.
    reads_answer: ClassVar[bool] = True

    def __init__(self, criterion: Criterion) -> None:
        self.criterion = criterion

    @property
    def needs(self) -> Collection[str]:
        return self.criterion.needs

    def lacks(self, item: Item) -> str | None:
        """The first of its `needs` that the answer doesn't have."""
        present = {"passages": any(text.strip() for text in item.contexts), "reference": item.reference.strip()}
        return next((need for need in self.needs if not present[need]), None)


@dataclass(frozen=True)
class Input:
    """What a judge would read of one answer or pair. A stored score stands for as long as the `material` does."""

    material: Sequence[Any] = ()
    size: Size = Size()  # noqa: RUF009 (frozen)


S = TypeVar("S", bound=Scorer)


class Engine(ABC, Generic[S]):
    """What carries out one judge's scorers. `items` is one answer, or the two of a pair."""

    # A remote engine is called from many threads, and each result is stored at once, since it was paid for.
    # Any other works in the caller's thread.
    remote: ClassVar[bool] = False

    def __init__(self, model: str, scorers: Sequence[S], price: Price | None = None) -> None:
        self.model, self.scorers, self.price = model, scorers, price
        self.warnings: list[str] = []

    @abstractmethod
    def fingerprint(self, scorer: S, suffix: str) -> Judge:
        """The judge that gives one of the scorer's scores, under the name that it would like."""

    @abstractmethod
    def input_of(self, scorer: S, items: Sequence[Item]) -> Input:
        """What it would read, without doing any of the work."""

    @abstractmethod
    def judge(self, scorer: S, items: Sequence[Item], usage: Usage, stop: threading.Event) -> list[ScoreFields]:
        """One finding for each suffix, or for each order of a pair. What it takes is added to `usage`."""

    def prepare(self) -> None:
        """Get ready to judge, or raise `InputError`."""

    def as_run(self, judge: Judge) -> Judge:
        """A judge of this run, corrected by what the run has shown."""
        return judge

    def could_now_succeed(self, failed: Score) -> bool:
        """Whether a stored failure is worth asking again, without the user saying so."""
        return failed.failure is Failure.NO_REPLY

    @property
    def setback(self) -> Delay | None:
        """Why the latest attempt failed, while it is being tried again."""
        return None

    def most_cost(self, size: Size) -> float:
        """The most that one judging could cost."""
        return 0.0

    def describe(self, size: Size, *, exact: bool) -> str:
        """A sentence on the work that is left."""
        return f"To do: {counted(size.calls, 'answer')}, with {self.model} on this machine."
