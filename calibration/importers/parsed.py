"""What a reader finds in a file, before it is joined to a study."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from calibration.errors import InputError, Problem, Remedy
from calibration.importers.values import is_blank
from calibration.io.cells import explain
from calibration.study.records import Claim, Judge

# What became of a field that has no role. Only the first is warned of, since only it may hold something of use.
NOT_READ = ""
BOOKKEEPING = "bookkeeping"
KEPT = "kept"
EMPTY = "empty"

# The key in an answer's `extra` for the object that its text was taken from.
ANSWER_IN_FULL = "answer_in_full"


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
    # The question and history as the file has them, if `details` holds a clearer reading. A made id comes from these.
    as_written: dict[str, Any] | None = None
    # Rows of preferences.csv that lack only the ids: this answer is `item_b`, and `compared_with` is `item_a`.
    preferences: list[dict[str, Any]] = field(default_factory=list)
    compared_with: "ParsedRow | None" = None

    @property
    def is_judged(self) -> bool:
        """Whether a judge or a person has said something of the answer."""
        return bool(self.scores or self.ratings or self.preferences)

    def keep(self, **fields: Any) -> None:
        """Store fields that judgeproof has no use for with the answer."""
        if given := {name: value for name, value in fields.items() if value not in (None, "", [], {})}:
            self.details["extra"] = self.details.get("extra", {}) | given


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
    # Every column or field, with its role or else what became of it.
    columns: dict[str, str] = field(default_factory=dict)
    # Those of them that are a labelling tool's annotations by people.
    annotations: list[str] = field(default_factory=list)
    # Those that were read as scores, though a person could have given them.
    could_be_ratings: list[str] = field(default_factory=list)
    # Those that were read as ratings, each with its reviewer and criterion; "" where each row names its own.
    rating_columns: dict[str, tuple[str, str]] = field(default_factory=dict)
    # What the format has lost, and what was assumed.
    warnings: list[Problem] = field(default_factory=list)
    # Those of them that bear on the scores.
    gate_warnings: list[Problem] = field(default_factory=list)
    # Whether one of them suggests the wrong file or the wrong version.
    is_doubtful: bool = False
    # What to call the version, where the file names none and its own name won't do.
    default_version: str = ""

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

    def doubt(self, text: str, remedy: Remedy, **details: str) -> None:
        """Warn that the import looks like a mistake."""
        self.warn(text, remedy, also_in_a_gate=False, **details)
        self.is_doubtful = True

    def note(self, fields: Mapping[str, Any], roles: Mapping[str, str], otherwise: str = NOT_READ) -> None:
        """Account for the filled fields of one record, each with its role if `roles` has one."""
        for name, value in fields.items():
            if not is_blank(value) and not self.columns.get(name):
                self.columns[name] = roles.get(name, otherwise)

    def fields_with(self, role: str) -> list[str]:
        return [name for name, own in self.columns.items() if own == role]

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
