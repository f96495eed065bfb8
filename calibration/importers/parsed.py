"""What a reader finds in a file, before it is joined to a study."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from calibration.errors import InputError, Problem
from calibration.io.cells import explain
from calibration.io.columns import column_name
from calibration.io.source import Source
from calibration.io.structured import is_blank
from calibration.study.records import Claim, Judge
from calibration.study.tables import ITEMS

# What became of a field that has no role. A table's are all kept; a tool's own may be neither known nor read.
KEPT, EMPTY, BOOKKEEPING, NOT_READ = "kept", "empty", "bookkeeping", ""

# The key in an answer's `extra` for the object that its text was taken from.
ANSWER_IN_FULL = "answer_in_full"


@dataclass(frozen=True, kw_only=True)
class ParsedScore:
    """One judge's score for one row: a number, a word that a scale may know, or None where the judge failed."""

    judge: Judge
    # The names by which a rubric or an option may know the metric, its own first.
    names: tuple[str, ...]
    score: float | str | None
    was_nan: bool = False
    reason: str = ""
    claims: tuple[Claim, ...] = ()
    cost: float | None = None
    criterion: str = ""
    # It is a choice between this row's answer and the one that it is `compared_with`.
    of_pair: bool = False


@dataclass(frozen=True, kw_only=True)
class ParsedRating:
    """What a person gave, as the file has it."""

    column: str
    reviewer: str
    criterion: str
    value: Any
    of_pair: bool = False
    # Nothing in the file names the reviewer, so a second rating of one answer is somebody else's.
    is_anonymous: bool = False
    # Further fields, under their names in ratings.csv or preferences.csv.
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(kw_only=True)
class ParsedRow:
    """One row: an answer, or something said of an answer or a question."""

    line: int
    item_id: str = ""
    question_id: str = ""
    # What the file calls the row. It may be positional, so it only finds answers and never identifies them.
    row_name: str = ""
    version: str = ""
    # In a side-by-side sheet, the version if the answer is new. A known one may have changed sides.
    side: str = ""
    # None where the row has no text of an answer.
    answer: str | None = None
    # Further fields of the answer, under their names in items.jsonl.
    details: dict[str, Any] = field(default_factory=dict)
    scores: list[ParsedScore] = field(default_factory=list)
    ratings: list[ParsedRating] = field(default_factory=list)
    # The system under test gave no answer.
    unanswered: bool = False
    # The question and history as the file has them, if `details` holds a clearer reading. A made id comes from these.
    as_written: dict[str, Any] | None = None
    # The first answer of a pair, of which this is the second.
    compared_with: "ParsedRow | None" = None

    @property
    def is_judged(self) -> bool:
        """Whether a judge or a person has said something of the answer."""
        return bool(self.scores or self.ratings)

    def keep(self, fields: Mapping[str, Any]) -> None:
        """Store further fields with the answer, under names that are not those of its own."""
        for name, value in fields.items():
            if not is_blank(value):
                own = f"{name}_column" if column_name(name) in (*ITEMS.columns, "extra") else name
                self.details.setdefault("extra", {})[own] = value


@dataclass(kw_only=True)
class ParsedFile:
    """The rows of one file or sheet, with an account of how it was read."""

    source: Source
    # Such as `Ragas results`.
    kind: str
    tool: str = ""
    unit: str = "line"
    sheet: str = ""
    rows: list[ParsedRow] = field(default_factory=list)
    # Every column or field, with its role or else what became of it.
    columns: dict[str, str] = field(default_factory=dict)
    # Whether the user may say of each column what it holds.
    is_table: bool = False
    # The fields that may hold texts, ratings or scores, and wait for the user to say so.
    unclaimed: list[str] = field(default_factory=list)
    # Why it can't be imported as it is read. Its columns are known all the same.
    fault: InputError | None = None
    # What the format has lost, and what was assumed.
    warnings: list[Problem] = field(default_factory=list)
    # Those of them that bear on the scores.
    gate_warnings: list[Problem] = field(default_factory=list)
    # Whether one of them suggests the wrong file or the wrong version.
    is_doubtful: bool = False
    # What to call the version, where the file names none and its own name won't do.
    default_version: str = ""
    # Whether a new answer without a question is a slip.
    needs_questions: bool = True
    # How to name its columns of questions and answers, should those turn out to be missing.
    advice: str = ""

    @property
    def label(self) -> str:
        """What it may be named for, such as a version or a reviewer."""
        return self.sheet or self.source.stem

    @property
    def has_passage_ids(self) -> bool:
        """Whether it says which passages were retrieved, which makes its rows a version's results."""
        return "context_ids" in self.columns.values()

    def warn(self, text: str, hint: str = "", *, also_in_a_gate: bool = False, is_doubt: bool = False) -> None:
        """Note a warning on this file, once. A doubt is one that the import may be a mistake."""
        warning = Problem(text, hint).at(self.source)
        self.is_doubtful |= is_doubt
        if warning not in self.warnings:
            self.warnings.append(warning)
            if also_in_a_gate:
                self.gate_warnings.append(warning)

    def note(self, fields: Mapping[str, Any], roles: Mapping[str, str], otherwise: str = NOT_READ) -> None:
        """Account for the filled fields of one record, each with its role if `roles` has one."""
        for name, value in fields.items():
            if not self.columns.get(name) and not is_blank(value):
                self.columns[name] = roles.get(name, otherwise)

    def fields_with(self, role: str) -> list[str]:
        return [name for name, own in self.columns.items() if own == role]

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Turn a fault in one row into an error that names its place."""
        try:
            yield
        except ValueError as error:
            cause = explain(error) if isinstance(error, ValidationError) else str(error)
            found = error if isinstance(error, InputError) else InputError(cause)
            raise found.at(f"{self.source}, {self.unit} {line}") from None
