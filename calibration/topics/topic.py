"""What a topic is. `report/build.py` lists them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, TypeVar

from calibration.analysis.evidence import Evidence, Scores
from calibration.content.section import Section

if TYPE_CHECKING:
    from calibration.report.build import Report

R = TypeVar("R")


class Heading(StrEnum):
    """What a lead asks of a criterion, in order. The sections of all topics under one heading are drawn as one."""

    AGREEMENT = "Do the reviewers agree?"
    CLOSENESS = "How close does it come to people?"
    THRESHOLD = "Which threshold?"
    FAILURES = "Where does it fail?"
    CHOICE = "Would another judge, or a blend of several, do better?"
    VERSIONS = "Which version is better?"


def about(rows: Iterable[R], criterion: str, judge: str | None = None) -> list[R]:
    """The rows of one criterion and, if one is named, of one judge."""
    wanted = {"criterion": criterion} | ({} if judge is None else {"judge": judge})
    return [row for row in rows if all(getattr(row, name) == value for name, value in wanted.items())]


@dataclass(frozen=True)
class Focus:
    """The criterion and the judge that a section is about."""

    report: Report
    evidence: Evidence
    criterion: str
    judge: str | None

    def rows(self, rows: Iterable[R]) -> list[R]:
        return about(rows, self.criterion)

    def own(self, rows: Iterable[R]) -> list[R]:
        """The rows of this judge."""
        return about(rows, self.criterion, self.judge) if self.judge else []

    @property
    def scores(self) -> Scores | None:
        """None where people only compared pairs."""
        is_rated = self.criterion in self.evidence.rated_criteria
        return self.evidence.scores_of(self.criterion, self.judge) if self.judge and is_rated else None


@dataclass(frozen=True)
class Topic:
    """`compute` adds its rows to a report that has those of the topics before it."""

    name: str
    compute: Callable[[Evidence, Report], Report]
    on_criterion: Callable[[Focus], Section | None] = lambda focus: None
    on_study: Callable[[Report], Sequence[Section]] = lambda report: ()
