"""Notes that are sorted into failure modes, point at a tool call or give the right answer. It only adds."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _add_text(table: str, name: str) -> None:
    op.add_column(table, sa.Column(name, sa.String, nullable=False, server_default=""))


def upgrade() -> None:
    op.create_table(
        "sortings",
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("row_id", "study_id")),
        *(sa.Column(name, sa.String, nullable=False) for name in ("item_id", "decided_by", "suggested_by")),
        *(sa.Column(name, sa.Text) for name in ("extra", "modes")),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("change", sa.Integer),
        sa.PrimaryKeyConstraint("row_id", name="pk_sortings"),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_sortings_study_id"),
        sa.ForeignKeyConstraint(
            ["study_id", "item_id"], ["items.study_id", "items.id"], name="fk_sortings_study_id_item_id"
        ),
    )
    op.create_index("ix_sortings_study_id_item_id", "sortings", ["study_id", "item_id"])
    for table, side in (("ratings", ""), ("readings", ""), ("tasks", "_a"), ("tasks", "_b")):
        op.add_column(table, sa.Column(f"call{side}", sa.Integer))
        _add_text(table, f"right_answer{side}")
    _add_text("batches", "follows")
