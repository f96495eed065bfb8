"""Deleting for good. Every table has a rule here, and a test fails for one that hasn't."""

import sqlite3
from collections.abc import Callable
from contextlib import closing

from sqlalchemy import delete, func, select, update
from sqlmodel import SQLModel

from annotator.store.database import Database
from annotator.store.links import remove_links
from annotator.store.schema import sql
from annotator.store.stored_study import StoredStudy
from annotator.store.texts import Texts
from calibration.study.history.erase import Erasure, after_erasure
from calibration.study.history.model import History
from calibration.study.tables import TABLES

_NOTES, _UPLOADS, _TASKS, _EVENTS = sql("notes"), sql("uploads"), sql("tasks"), sql("events")
_LINKS, _STUDIES = sql("links"), sql("studies")


def _with_the_history(stored: StoredStudy, erasure: Erasure) -> None:
    """`after_erasure` covers the table, since the history holds all its rows."""


def _holds_no_answers(stored: StoredStudy, erasure: Erasure) -> None:
    """The table holds nothing of any answer."""


def _scrub_notes(stored: StoredStudy, erasure: Erasure) -> None:
    connection = stored.transaction.connection
    for note in connection.execute(select(_NOTES).where(_NOTES.c.study_id == stored.id)).all():
        value = erasure.quotes.scrubbed(note.value)
        connection.execute(update(_NOTES).where(_NOTES.c.row_id == note.row_id).values(value=value))


def _delete_uploads(stored: StoredStudy, erasure: Erasure) -> None:
    """No search can show that a compressed or escaped file lacks a text, so all go."""
    stored.transaction.connection.execute(delete(_UPLOADS).where(_UPLOADS.c.study_id == stored.id))


def _delete_unused_texts(stored: StoredStudy, erasure: Erasure) -> None:
    Texts(stored.transaction.connection, stored.id).delete_unused()


# What erasing an answer does to each table.
ERASE_RULES: dict[str, Callable[[StoredStudy, Erasure], None]] = {
    **dict.fromkeys((table.name for table in TABLES), _with_the_history),
    **dict.fromkeys(("studies", "changes", "edits", "events"), _with_the_history),
    **dict.fromkeys(("links", "sessions", "copies"), _holds_no_answers),
    "texts": _delete_unused_texts,
    "notes": _scrub_notes,
    "uploads": _delete_uploads,
}
# The tables without a `study_id`. Erasing a study deletes its rows in all others.
NOT_BY_STUDY = frozenset({"studies", "events", "sessions", "copies"})


def count_uploads(stored: StoredStudy) -> int:
    """With those that are undone or removed."""
    return stored.transaction.connection.scalar(select(func.count()).where(_UPLOADS.c.study_id == stored.id)) or 0


def erase_answers(stored: StoredStudy, history: History, erasure: Erasure) -> None:
    stored.save_history(history, after_erasure(history, erasure))
    for name in SQLModel.metadata.tables:
        ERASE_RULES[name](stored, erasure)


def erase_study(stored: StoredStudy) -> None:
    connection = stored.transaction.connection
    # One by one, since that also ends their sign-in sessions.
    for name in connection.scalars(select(_LINKS.c.name).where(_LINKS.c.study_id == stored.id)).all():
        remove_links(stored.transaction, stored.id, name)
    uids = select(_TASKS.c.uid).where(_TASKS.c.study_id == stored.id)
    connection.execute(delete(_EVENTS).where(_EVENTS.c.task_uid.in_(uids)))
    for table in reversed(SQLModel.metadata.sorted_tables):
        if table.name not in NOT_BY_STUDY:
            connection.execute(delete(table).where(table.c.study_id == stored.id))
    connection.execute(delete(_STUDIES).where(_STUDIES.c.row_id == stored.id))


def purge(database: Database) -> bool:
    """Rewrite a SQLite file without its free pages, and empty its log. False if another process kept that from it."""
    database.cache.clear()
    if database.file is None:
        return True
    try:
        with closing(sqlite3.connect(database.file, timeout=30, isolation_level=None)) as raw:
            raw.execute("VACUUM")
            busy, _, _ = raw.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError:
        return False
    return not busy
