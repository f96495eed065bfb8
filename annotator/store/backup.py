"""A copy of the whole database as of one moment. It is a SQLite file, whichever the original is."""

import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import insert, select
from sqlmodel import SQLModel

from annotator.store import schema  # noqa: F401  (it fills the metadata)
from annotator.store.copies import CopyKind, note_copy
from annotator.store.database import Database
from annotator.store.migrate import copy_sqlite
from calibration.errors import InputError


def back_up(database: Database, target: Path) -> None:
    if target.exists():
        raise InputError(f"{target} is already there. Name a new file, so that no earlier copy is lost.")
    if database.file:
        copy_sqlite(database.file, target)
    else:
        _copy_postgres(database, target)
    note_copy(database, CopyKind.BACKUP, target)


def _copy_postgres(database: Database, target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "copy.db"
        with closing(Database(str(draft), create=True)) as copy, database.reading() as source, copy.writing() as sink:
            for table in SQLModel.metadata.sorted_tables:
                rows = source.connection.execute(select(table).execution_options(yield_per=2000)).mappings()
                for part in rows.partitions():
                    sink.connection.execute(insert(table), [dict(row) for row in part])
        copy_sqlite(draft, target)
