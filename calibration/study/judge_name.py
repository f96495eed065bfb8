"""The parts of a judge's name."""

from dataclasses import dataclass, replace
from typing import Self

BASELINE_PREFIX = "baseline/"


@dataclass(frozen=True, slots=True)
class JudgeName:
    """`tool/metric@label`. A label tells one metric's fingerprints apart; it and the tool may be absent.

    >>> name = JudgeName.parse("ragas/faithfulness@openai/gpt-4o")
    >>> name.tool, name.metric, name.label
    ('ragas', 'faithfulness', 'openai/gpt-4o')
    """

    base: str
    label: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        base, at, label = text.partition("@")
        return cls(base, label if at else None)

    def __str__(self) -> str:
        return self.base if self.label is None else f"{self.base}@{self.label}"

    @property
    def tool(self) -> str | None:
        tool, slash, _ = self.base.partition("/")
        return tool if slash else None

    @property
    def metric(self) -> str:
        return self.base.rpartition("/")[2]

    @property
    def is_baseline(self) -> bool:
        """Whether the name is one of those kept for the built-in baselines."""
        return self.base.casefold().startswith(BASELINE_PREFIX)

    def with_label(self, label: str | None) -> Self:
        return replace(self, label=label)
