"""What a reader finds in a file, before it is joined to a study."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from calibration.errors import InputError, Problem, Remedy
from calibration.io.cells import explain
from calibration.study.records import Claim, Judge


@dataclass(frozen=True, kw_only=True)
class ParsedScore:
    """One judge's score for one row. Without `score`, the judge failed."""

    judge: Judge
    # The names by which a rubric or an option may know the metric, its own first.
    names: tuple[str, ...]
    score: float | None
    was_nan: bool = False
    reason: str = ""
    claims: tuple[Claim, ...] = ()
    cost: float | None = None
    criterion: str = ""


@dataclass(kw_only=True)
class ParsedRow:
    """One row: an answer, or something said of an answer or a question."""

    line: int
    item_id: str = ""
    question_id: str = ""
    # What the file calls the row. It may be positional, so it only finds answers and never identifies them.
    row_name: str = ""
    version: str = ""
    # None where the row has no text of an answer.
    answer: str | None = None
    # Further fields of the answer, under their names in items.jsonl.
    details: dict[str, Any] = field(default_factory=dict)
    scores: list[ParsedScore] = field(default_factory=list)
    # Rows of ratings.csv that lack only `item_id`.
    ratings: list[dict[str, Any]] = field(default_factory=list)
    # The system under test gave no answer.
    unanswered: bool = False

    @property
    def measures(self) -> list[ParsedScore]:  # OLD
        return self.scores


@dataclass(kw_only=True)
class ParsedFile:
    """The rows of one file or sheet, with an account of how it was read."""

    path: Path
    # Such as `Ragas results`.
    kind: str
    tool: str = ""
    unit: str = "line"
    sheet: str = ""
    rows: list[ParsedRow] = field(default_factory=list)
    # Every column, with what it was read as; "" if it wasn't.
    columns: dict[str, str] = field(default_factory=dict)
    # What the format has lost, and what was assumed.
    warnings: list[Problem] = field(default_factory=list)
    # Those of them that bear on the scores.
    gate_warnings: list[Problem] = field(default_factory=list)

    @property
    def has_passage_ids(self) -> bool:
        """Whether it says which passages were retrieved, which makes its rows a version's results."""
        return "context_ids" in self.columns.values()

    def where(self, line: int) -> str:
        return f"{self.path}, {self.unit} {line}"

    def warn(self, text: str, remedy: Remedy | None = None, *, also_in_a_gate: bool = False, **details: str) -> None:
        """Note a warning on this file, once."""
        warning = Problem(text, remedy, details).at(self.path)
        if warning not in self.warnings:
            self.warnings.append(warning)
            if also_in_a_gate:
                self.gate_warnings.append(warning)

    @property
    def entries(self) -> list[ParsedRow]:  # OLD
        return self.rows

    @property
    def warnings_for_a_gate(self) -> list[str]:  # OLD
        return list(map(str, self.gate_warnings))

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Turn a fault in one row into an error that names its place."""
        try:
            yield
        except ValidationError as error:
            raise InputError(f"{self.where(line)}: {explain(error)}") from None
        except InputError as error:
            raise error.at(self.where(line)) from None
        except ValueError as error:
            raise InputError(f"{self.where(line)}: {error}") from None
