"""What the app remembers of a study outside its history, such as a judge run's address. No export holds it."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import delete, insert, select, update

from annotator.store.schema import sql
from annotator.store.stored_study import StoredStudy

_NOTES, _STUDIES = sql("notes"), sql("studies")


def read_note(stored: StoredStudy, name: str) -> dict[str, Any]:
    """Empty if there is none."""
    query = select(_NOTES.c.value).where(_NOTES.c.study_id == stored.id, _NOTES.c.name == name)
    return stored.transaction.connection.scalar(query) or {}


def write_note(stored: StoredStudy, name: str, value: Mapping[str, Any]) -> None:
    connection = stored.transaction.connection
    # Holds the study's lock, which a writer that changes no figure has not taken.
    connection.execute(update(_STUDIES).where(_STUDIES.c.row_id == stored.id).values(saves=_STUDIES.c.saves))
    connection.execute(delete(_NOTES).where(_NOTES.c.study_id == stored.id, _NOTES.c.name == name))
    connection.execute(insert(_NOTES).values(study_id=stored.id, name=name, value=dict(value)))
