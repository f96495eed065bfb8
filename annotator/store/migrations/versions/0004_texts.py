"""Each passage is stored once, and rows hold digests in its place. Golden questions keep earlier wordings."""

import hashlib
import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_AT_ONCE = 500


def upgrade() -> None:
    texts = op.create_table(
        "texts",
        sa.Column("study_id", sa.Integer, nullable=False),
        *(sa.Column(name, sa.String, nullable=False) for name in ("digest", "text")),
        sa.PrimaryKeyConstraint("study_id", "digest", name="pk_texts"),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_texts_study_id"),
    )
    op.add_column("golden", sa.Column("reworded_from", sa.Text))
    held: set[tuple[int, str]] = set()
    for name in ("items", "planted"):
        _move_passages(sa.table(name, *map(sa.column, ("row_id", "study_id", "contexts"))), texts, held)


def _move_passages(table: sa.TableClause, texts: sa.Table, held: set[tuple[int, str]]) -> None:
    connection, last = op.get_bind(), -1
    waiting = sa.select(table).where(table.c.contexts.is_not(None)).order_by(table.c.row_id).limit(_AT_ONCE)
    while rows := connection.execute(waiting.where(table.c.row_id > last)).all():
        new, changed = [], []
        for row_id, study_id, contexts in rows:
            digests = []
            for text in json.loads(contexts):
                digests.append(digest := hashlib.sha256(text.encode()).hexdigest()[:32])
                if (study_id, digest) not in held:
                    held.add((study_id, digest))
                    new.append({"study_id": study_id, "digest": digest, "text": text})
            changed.append({"this_row": row_id, "contexts": json.dumps(digests)})
        if new:
            connection.execute(sa.insert(texts), new)
        connection.execute(sa.update(table).where(table.c.row_id == sa.bindparam("this_row")), changed)
        last = rows[-1].row_id
