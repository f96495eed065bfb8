"""What every kind of judge has in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from calibration.judges.definition import Definition
from calibration.judges.prompts import Ask, Prompt, by_number
from calibration.study.records import Item
from calibration.study.rubric import Criterion

# The fields of a score, or of a preference, that a judge's replies settle.
Finding = Mapping[str, Any]


class Scorer(ABC):
    """One judge's work on one criterion. `items` is one answer, or the two of a pair."""

    # Each names one of the scores that a single judging gives.
    suffixes: ClassVar[tuple[str, ...]] = ("",)
    on_pairs: ClassVar[bool] = False
    # If not, the versions that retrieved the same passages share one verdict.
    reads_answer: ClassVar[bool] = True

    def __init__(self, definition: Definition, criterion: Criterion) -> None:
        self.definition, self.criterion = definition, criterion

    @property
    @abstractmethod
    def metric(self) -> str:
        """The judge's name where the user gives none."""

    @abstractmethod
    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        """The most that it would ask, with a stand-in for whatever depends on a reply."""

    @abstractmethod
    def judge(self, ask: Ask, *items: Item) -> list[Finding]:
        """One finding for each suffix, or for each order of a pair."""

    @property
    def needs(self) -> Collection[str]:
        return self.criterion.needs

    def lacks(self, item: Item) -> str | None:
        present = {"passages": any(text.strip() for text in item.contexts), "reference": item.reference.strip()}
        return next((need for need in self.needs if not present[need]), None)

    @property
    def sees(self) -> Collection[str]:
        """What reviewers see, except that a criterion which goes by the passages alone isn't tempted by a reference."""
        if self.definition.sees is not None:
            return self.definition.sees
        return ("passages",) if self.criterion.needs == ("passages",) else ("passages", "reference")

    def task(self, *paragraphs: str) -> str:
        guidance = self.definition.guidance.strip()
        return "\n\n".join(filter(None, [*paragraphs, guidance and f"Further guidance:\n{guidance}"]))


def setting(item: Item, sees: Collection[str] = ()) -> dict[str, Any]:
    """All that a judge may know of an answer but its text. Ids, tags, the version and the model are never sent."""
    known = {
        "earlier_turns": [{"role": turn.role, "content": turn.content} for turn in item.history],
        "passages": by_number("passage", item.contexts) if "passages" in sees else None,
        "reference_answer": item.reference if "reference" in sees else None,
        "question": item.question,
    }
    return {name: value for name, value in known.items() if value}


def wording(criterion: Criterion) -> str:
    return "\n".join(filter(None, [f"Criterion: {criterion.question}", criterion.guidance]))
