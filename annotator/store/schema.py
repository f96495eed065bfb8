"""The tables. Most mirror a record of `calibration.study.records`, column for column."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, ForeignKeyConstraint, Index, Table, Text, TypeDecorator, UniqueConstraint
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}


class Json(TypeDecorator[Any]):
    """JSON kept as text, since PostgreSQL's own types refuse the NaN that users' extra columns may hold."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        def plain(inner: Any) -> Any:
            return asdict(inner) if hasattr(inner, "__dataclass_fields__") else str(inner)

        return json.dumps(value, ensure_ascii=False, default=plain) if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return json.loads(value) if value else None


class Utc(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _json() -> Any:
    return Field(default=None, sa_type=Json, nullable=True)


def _about(*columns: str) -> tuple[Any, ...]:
    """These columns name answers of the same study, and rows are looked up by the first."""
    keys = (ForeignKeyConstraint(["study_id", column], ["items.study_id", "items.id"]) for column in columns)
    return (*keys, Index(None, "study_id", columns[0]))


class Row(SQLModel):
    row_id: int | None = Field(default=None, primary_key=True)


class StudyRow(Row, table=True):
    __tablename__ = "studies"
    name: str = Field(unique=True)
    uid: str
    notice: str
    highlight: bool
    # The rubric's versions, oldest first.
    rubrics: Any = _json()
    # `saves` counts the desk's writes and `revision` all others. `bulk` changes with answers and scores.
    revision: int
    saves: int
    bulk: str


class LinkRow(Row, table=True):
    """A personal link. One without a study was made before there was any, and becomes the first study's lead."""

    __tablename__ = "links"
    study_id: int | None = Field(default=None, foreign_key="studies.row_id")
    name: str
    token_hash: str = Field(index=True)


class EventRow(SQLModel, table=True):
    """The id of each desk event that has been applied, so that a resend changes nothing."""

    __tablename__ = "events"
    task_uid: str = Field(primary_key=True, foreign_key="tasks.uid")
    id: str = Field(primary_key=True)


class OfStudy(Row):
    study_id: int = Field(foreign_key="studies.row_id")
    extra: Any = _json()


class ItemRow(OfStudy, table=True):
    __tablename__ = "items"
    __table_args__ = (UniqueConstraint("study_id", "id"),)
    id: str
    question_id: str
    version: str
    question: str
    answer: str
    contexts: Any = _json()
    reference: str
    tags: Any = _json()
    history: Any = _json()
    conversation_id: str
    context_ids: Any = _json()
    relevant_ids: Any = _json()
    model: str
    declined: bool | None


class GoldenRow(OfStudy, table=True):
    __tablename__ = "golden"
    __table_args__ = (UniqueConstraint("study_id", "question_id"),)
    question_id: str
    question: str
    history: Any = _json()
    reference: str
    relevant_ids: Any = _json()
    tags: Any = _json()
    source: str


class JudgeRow(OfStudy, table=True):
    __tablename__ = "judges"
    __table_args__ = (UniqueConstraint("study_id", "name"),)
    name: str
    higher_is_better: bool | None
    tool: str
    model: str
    options: Any = _json()
    prompt_digest: str
    definition: Any = _json()
    learned_from: Any = _json()


class MemberRow(OfStudy, table=True):
    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("study_id", "name"),)
    name: str
    role: str


class BatchRow(OfStudy, table=True):
    __tablename__ = "batches"
    __table_args__ = (UniqueConstraint("study_id", "name"),)
    name: str
    kind: str
    unit: str
    size: int
    overlap: int
    seed: int
    method: str


class SampleRow(OfStudy, table=True):
    __tablename__ = "samples"
    __table_args__ = _about("item_id")
    item_id: str
    batch: str
    kind: str
    probability: float | None


class TaskRow(OfStudy, table=True):
    __tablename__ = "tasks"
    __table_args__ = (*_about("item_a", "item_b"), Index(None, "study_id", "reviewer", "done"))
    # The only name of a task that a reviewer's browser sees.
    uid: str = Field(unique=True)
    done: bool
    # When the reviewer last worked on it, and last changed each answer's note, in milliseconds since 1970.
    touched: float
    noted_a: float
    noted_b: float
    batch: str
    reviewer: str
    item_a: str
    item_b: str | None
    criteria: Any = _json()
    passages: bool
    rubric_version: str
    skipped: bool
    withdrawn: bool
    comment_a: str
    comment_b: str
    marks_a: Any = _json()
    marks_b: Any = _json()
    reasons_a: Any = _json()
    reasons_b: Any = _json()


class ByReviewer(OfStudy):
    reviewer: str
    criterion: str
    rubric_version: str
    rated_at: datetime | None = Field(default=None, sa_type=Utc)
    seconds: float | None


class RatingRow(ByReviewer, table=True):
    __tablename__ = "ratings"
    __table_args__ = _about("item_id")
    item_id: str
    value: float
    comment: str
    marks: Any = _json()
    reasons: Any = _json()


class PreferenceRow(ByReviewer, table=True):
    __tablename__ = "preferences"
    __table_args__ = _about("item_a", "item_b")
    item_a: str
    item_b: str
    choice: str
    order_known: bool


class PassageMarkRow(OfStudy, table=True):
    __tablename__ = "passage_marks"
    __table_args__ = _about("item_id")
    item_id: str
    reviewer: str
    passage: int
    relevant: bool
    rated_at: datetime | None = Field(default=None, sa_type=Utc)


class DecisionRow(OfStudy, table=True):
    __tablename__ = "decisions"
    __table_args__ = _about("item_id")
    item_id: str
    criterion: str
    value: float
    blind: bool
    reason: str
    decided_by: str
    rubric_version: str


class SightingRow(OfStudy, table=True):
    __tablename__ = "sightings"
    __table_args__ = _about("item_id")
    item_id: str
    lead: str


class ScoreRow(OfStudy, table=True):
    __tablename__ = "scores"
    __table_args__ = _about("item_id")
    item_id: str
    judge: str
    criterion: str
    score: float | None
    status: str
    reason: str
    claims: Any = _json()
    relevant_passages: Any = _json()
    cost: float | None
    seconds: float | None
    was_nan: bool


class JudgePreferenceRow(OfStudy, table=True):
    __tablename__ = "judge_preferences"
    __table_args__ = _about("item_a", "item_b")
    item_a: str
    item_b: str
    judge: str
    criterion: str
    choice: str


def sql(name: str) -> Table:
    return SQLModel.metadata.tables[name]
