"""The tables. Most mirror a record of `calibration.study.records`, column for column."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, ForeignKeyConstraint, Index, Table, Text, TypeDecorator, UniqueConstraint
from sqlmodel import Field, SQLModel

from calibration.study.plain import json_text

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
        return json_text(value) if value else None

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
    # For an invitation to the company sign-in, which has no token: the address, and who it was first signed in as.
    email: str = ""
    issuer: str = ""
    subject: str = ""


class SessionRow(SQLModel, table=True):
    """A company sign-in. Only the hash of its token is stored."""

    __tablename__ = "sessions"
    token_hash: str = Field(primary_key=True)
    issuer: str
    subject: str
    # Empty unless it was verified.
    email: str
    # In seconds since 1970.
    expires_at: float


class EventRow(SQLModel, table=True):
    """The id of each desk event that has been applied, so that a resend changes nothing."""

    __tablename__ = "events"
    task_uid: str = Field(primary_key=True, foreign_key="tasks.uid")
    id: str = Field(primary_key=True)


class TextRow(SQLModel, table=True):
    """A passage. The `contexts` of other tables list these digests."""

    __tablename__ = "texts"
    study_id: int = Field(primary_key=True, foreign_key="studies.row_id")
    digest: str = Field(primary_key=True)
    text: str


class CopyRow(Row, table=True):
    """A backup or an export that judgeproof wrote, so that `erase` can name it."""

    __tablename__ = "copies"
    kind: str
    path: str


class InStudy(Row):
    study_id: int = Field(foreign_key="studies.row_id")


class ChangeRow(InStudy, table=True):
    __tablename__ = "changes"
    __table_args__ = (UniqueConstraint("study_id", "number"),)
    number: int
    kind: str
    summary: str
    by: str
    at: datetime = Field(sa_type=Utc)
    undoes: int | None
    before: Any = _json()
    after: Any = _json()
    subject: str
    name: str


class EditRow(InStudy, table=True):
    """What a later change did to the row `target` of another table."""

    __tablename__ = "edits"
    __table_args__ = (Index(None, "study_id"),)
    table_name: str
    target: int
    change: int | None
    action: str
    before: Any = _json()
    after: Any = _json()


class NoteRow(InStudy, table=True):
    """What the app remembers of a study outside its history. No export holds it."""

    __tablename__ = "notes"
    __table_args__ = (UniqueConstraint("study_id", "name"),)
    name: str
    value: Any = _json()


class UploadRow(InStudy, table=True):
    """A file that a lead keeps with the study. No export holds it."""

    __tablename__ = "uploads"
    change: int | None
    removed_by: int | None
    kind: str
    name: str
    size: int
    digest: str
    content: bytes


class OfStudy(InStudy):
    # The number of the change that added the row. None for work on the desk, and for rows older than the history.
    change: int | None = None
    # It doesn't stand: that change is undone, or a later one removed the row.
    undone: bool = False
    extra: Any = _json()


class ItemRow(OfStudy, table=True):
    __tablename__ = "items"
    __table_args__ = (UniqueConstraint("study_id", "id"), Index(None, "study_id", "version"))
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
    steps: Any = _json()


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
    reworded_from: Any = _json()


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
    # Their name before any renaming, under which their browser keeps unsent ratings.
    desk_name: str | None = None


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
    second_opinions_on: Any = _json()
    release: str
    check_id: str
    follows: str
    open_ended: bool
    cancelled: bool


class SampleRow(OfStudy, table=True):
    __tablename__ = "samples"
    __table_args__ = _about("item_id")
    item_id: str
    batch: str
    kind: str
    probability: float | None


class ChanceRow(OfStudy, table=True):
    __tablename__ = "chances"
    __table_args__ = _about("item_id")
    item_id: str
    batch: str
    probability: float


class TaskRow(OfStudy, table=True):
    __tablename__ = "tasks"
    __table_args__ = (*_about("item_a", "item_b"), Index(None, "study_id", "reviewer", "done"))
    # The only name of a task that a reviewer's browser sees.
    uid: str = Field(unique=True)
    done: bool
    # It is undone, cancelled or excluded, or one of its answers is. Ratings on their way are kept all the same.
    off_desk: bool = False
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
    call_a: int | None
    call_b: int | None
    right_answer_a: str
    right_answer_b: str
    second_opinion: str
    position: float | None
    drawn_for: str


class ByReviewer(OfStudy):
    reviewer: str
    criterion: str
    rubric_version: str
    rated_at: datetime | None = Field(default=None, sa_type=Utc)
    seconds: float | None


class Rated(ByReviewer):
    item_id: str
    value: float
    comment: str
    marks: Any = _json()
    reasons: Any = _json()
    call: int | None
    right_answer: str


class RatingRow(Rated, table=True):
    __tablename__ = "ratings"
    __table_args__ = _about("item_id")


class ReadingRow(Rated, table=True):
    __tablename__ = "readings"
    __table_args__ = _about("item_id")
    batch: str
    no_answer: bool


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


class Scored(OfStudy):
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


class ScoreRow(Scored, table=True):
    __tablename__ = "scores"
    __table_args__ = _about("item_id")


class JudgePreferenceRow(OfStudy, table=True):
    __tablename__ = "judge_preferences"
    __table_args__ = _about("item_a", "item_b")
    item_a: str
    item_b: str
    judge: str
    criterion: str
    choice: str


class PlantedRow(OfStudy, table=True):
    __tablename__ = "planted"
    __table_args__ = _about("item_id")
    item_id: str
    id: str
    planted: str
    answer: str
    contexts: Any = _json()
    dismissed: bool


class PlantedScoreRow(Scored, table=True):
    __tablename__ = "planted_scores"


class SortingRow(OfStudy, table=True):
    __tablename__ = "sortings"
    __table_args__ = _about("item_id")
    item_id: str
    modes: Any = _json()
    decided_by: str
    suggested_by: str


class FailureChoiceRow(OfStudy, table=True):
    __tablename__ = "failure_choices"
    __table_args__ = _about("item_id")
    item_id: str
    choice: str


class ReleaseRow(OfStudy, table=True):
    __tablename__ = "releases"
    version: str
    baseline_version: str
    anchor_version: str
    reference_version: str
    run_digest: str
    baseline_digest: str
    check_id: str
    opened_at: datetime = Field(sa_type=Utc)
    gate: str
    reasons: Any = _json()
    changes: Any = _json()
    causes: Any = _json()
    chances: Any = _json()
    failed_otherwise: bool
    max_drop: float
    earlier_thresholds: str
    next_thresholds: str
    stays_red: Any = _json()


class ReleaseDecisionRow(OfStudy, table=True):
    __tablename__ = "release_decisions"
    version: str
    choice: str
    reason: str
    decided_by: str
    decided_at: datetime = Field(sa_type=Utc)
    evidence: str
    release_digest: str
    override: bool
    is_reference: bool


class ExclusionRow(OfStudy, table=True):
    __tablename__ = "exclusions"
    subject: str
    name: str


class SettingRow(OfStudy, table=True):
    __tablename__ = "settings"
    name: str
    value: Any = _json()


def sql(name: str) -> Table:
    return SQLModel.metadata.tables[name]
