"""Readings in a release's check, and releases that are known by their content. It only adds a table and columns."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _add_texts(table: str, *names: str) -> None:
    for name in names:
        op.add_column(table, sa.Column(name, sa.String, nullable=False, server_default=""))


def _add_flags(table: str, *names: str) -> None:
    for name in names:
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))


def upgrade() -> None:
    texts = ("item_id", "reviewer", "criterion", "rubric_version", "comment", "batch")
    op.create_table(
        "readings",
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("row_id", "study_id")),
        *(sa.Column(name, sa.String, nullable=False) for name in texts),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("undone", "no_answer")),
        *(sa.Column(name, sa.Text) for name in ("extra", "marks", "reasons")),
        sa.Column("value", sa.Float, nullable=False),
        sa.Column("change", sa.Integer),
        sa.Column("rated_at", sa.DateTime),
        sa.Column("seconds", sa.Float),
        sa.PrimaryKeyConstraint("row_id", name="pk_readings"),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_readings_study_id"),
        sa.ForeignKeyConstraint(
            ["study_id", "item_id"], ["items.study_id", "items.id"], name="fk_readings_study_id_item_id"
        ),
    )
    op.create_index("ix_readings_study_id_item_id", "readings", ["study_id", "item_id"])
    op.create_index("ix_items_study_id_version", "items", ["study_id", "version"])
    _add_texts("tasks", "drawn_for")
    _add_texts("batches", "check_id")
    _add_flags("batches", "open_ended")
    _add_texts("releases", "run_digest", "baseline_digest", "check_id", "reference_version", "earlier_thresholds")
    for name in ("causes", "chances", "stays_red"):
        op.add_column("releases", sa.Column(name, sa.Text))
    _add_texts("release_decisions", "release_digest")
    _add_flags("release_decisions", "override", "is_reference")
