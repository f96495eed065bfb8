"""The history with undo, sampling designs, tool calls, planted answers, releases and the company sign-in.

It only adds tables and columns. Rows from before belong to no change.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_FIRST_TABLES = (
    "golden", "items", "judges", "members", "batches", "samples", "tasks", "ratings", "preferences", "passage_marks",
    "decisions", "sightings", "scores", "judge_preferences",
)  # fmt: skip


def _required(kind: Any, *names: str, default: Any = None) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, server_default=default) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=True) for name in names]


def _in_history() -> list[sa.Column[Any]]:
    return [*_optional(sa.Integer, "change"), *_required(sa.Boolean, "undone", default=sa.false())]


def _create(name: str, *parts: Any) -> None:
    op.create_table(
        name, *_required(sa.Integer, "row_id"), *parts, sa.PrimaryKeyConstraint("row_id", name=f"pk_{name}")
    )


def _create_in_study(name: str, *parts: Any) -> None:
    study = sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name=f"fk_{name}_study_id")
    _create(name, *_required(sa.Integer, "study_id"), *parts, study)


def _create_records(name: str, *parts: Any) -> None:
    _create_in_study(name, *_in_history(), *_optional(sa.Text, "extra"), *parts)


def _create_about_answers(name: str, *parts: Any) -> None:
    columns = ["study_id", "item_id"]
    answer = sa.ForeignKeyConstraint(columns, ["items.study_id", "items.id"], name=f"fk_{name}_study_id_item_id")
    _create_records(name, *_required(sa.String, "item_id"), *parts, answer)
    op.create_index(f"ix_{name}_study_id_item_id", name, columns)


def _add_columns(table: str, *columns: sa.Column[Any]) -> None:
    for column in columns:
        op.add_column(table, column)


def upgrade() -> None:
    _history()
    _reviewing()
    _releases()
    _planted_answers()
    _sign_in()


def _history() -> None:
    for table in _FIRST_TABLES:
        _add_columns(table, *_in_history())
    _create_in_study(
        "changes",
        *_required(sa.Integer, "number"),
        *_required(sa.String, "kind", "summary", "by", "subject", "name"),
        *_required(sa.DateTime, "at"),
        *_optional(sa.Integer, "undoes"),
        *_optional(sa.Text, "before", "after"),
        sa.UniqueConstraint("study_id", "number", name="uq_changes_study_id_number"),
    )
    _create_in_study(
        "edits",
        *_required(sa.String, "table_name", "action"),
        *_required(sa.Integer, "target"),
        *_optional(sa.Integer, "change"),
        *_optional(sa.Text, "before", "after"),
    )
    op.create_index("ix_edits_study_id", "edits", ["study_id"])
    _create_records("exclusions", *_required(sa.String, "subject", "name"))
    _create_records("settings", *_required(sa.String, "name"), *_optional(sa.Text, "value"))
    _create_in_study(
        "notes",
        *_required(sa.String, "name"),
        *_optional(sa.Text, "value"),
        sa.UniqueConstraint("study_id", "name", name="uq_notes_study_id_name"),
    )
    _create_in_study(
        "uploads",
        *_optional(sa.Integer, "change", "removed_by"),
        *_required(sa.String, "kind", "name", "digest"),
        *_required(sa.Integer, "size"),
        *_required(sa.LargeBinary, "content"),
    )
    _create("copies", *_required(sa.String, "kind", "path"))


def _reviewing() -> None:
    _add_columns("items", *_optional(sa.Text, "steps"))
    _add_columns("members", *_optional(sa.String, "desk_name"))
    _add_columns(
        "batches",
        *_optional(sa.Text, "second_opinions_on"),
        *_required(sa.String, "release", default=""),
        *_required(sa.Boolean, "cancelled", default=sa.false()),
    )
    _add_columns(
        "tasks",
        *_required(sa.Boolean, "off_desk", default=sa.false()),
        *_required(sa.String, "second_opinion", default=""),
        *_optional(sa.Float, "position"),
    )
    _create_about_answers("chances", *_required(sa.String, "batch"), *_required(sa.Float, "probability"))
    _create_about_answers("failure_choices", *_required(sa.String, "choice"))


def _releases() -> None:
    _create_records(
        "releases",
        *_required(sa.String, "version", "baseline_version", "anchor_version", "gate", "next_thresholds"),
        *_required(sa.DateTime, "opened_at"),
        *_optional(sa.Text, "reasons", "changes"),
        *_required(sa.Boolean, "failed_otherwise"),
        *_required(sa.Float, "max_drop"),
    )
    _create_records(
        "release_decisions",
        *_required(sa.String, "version", "choice", "reason", "decided_by", "evidence"),
        *_required(sa.DateTime, "decided_at"),
    )


def _planted_answers() -> None:
    _create_about_answers(
        "planted",
        *_required(sa.String, "id", "planted", "answer"),
        *_optional(sa.Text, "contexts"),
        *_required(sa.Boolean, "dismissed"),
    )
    _create_records(
        "planted_scores",
        *_required(sa.String, "item_id", "judge", "criterion", "status", "reason"),
        *_optional(sa.Float, "score", "cost", "seconds"),
        *_optional(sa.Text, "claims", "relevant_passages"),
        *_required(sa.Boolean, "was_nan"),
    )


def _sign_in() -> None:
    _add_columns("links", *_required(sa.String, "email", "issuer", "subject", default=""))
    op.create_table(
        "sessions",
        *_required(sa.String, "token_hash", "issuer", "subject", "email"),
        *_required(sa.Float, "expires_at"),
        sa.PrimaryKeyConstraint("token_hash", name="pk_sessions"),
    )
