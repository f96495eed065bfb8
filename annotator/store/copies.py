"""The backups and exports that judgeproof wrote, and which of them still hold something."""

import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from sqlalchemy import delete, insert, select

from annotator.store.database import Database, DatabaseError, Transaction
from annotator.store.schema import sql
from calibration.errors import InputError
from calibration.study.folder import ROWS_FILE, Folder
from calibration.study.plain import json_text
from calibration.study.tables import ITEMS

_COPIES = sql("copies")


class CopyKind(StrEnum):
    BACKUP = "backup"
    EXPORT = "export"


@dataclass(frozen=True)
class Copy:
    kind: CopyKind
    path: Path

    def holds(self, study_name: str, study_uid: str, answer_ids: Collection[str] | None) -> bool:
        """Whether it holds any of these answers or, without them, the study. One that can't be read may."""
        if not self.path.exists():
            return False
        try:
            if self.kind is CopyKind.BACKUP:
                return _backup_holds(self.path, study_uid, answer_ids)
            return _export_holds(self.path, study_name, answer_ids)
        except (OSError, sqlite3.Error, InputError):
            return True


def note_copy(database: Database, kind: CopyKind, path: Path) -> None:
    """A database that can only be read keeps no note."""
    place = str(path.resolve())
    with suppress(DatabaseError), database.writing() as transaction:
        transaction.connection.execute(delete(_COPIES).where(_COPIES.c.path == place))
        transaction.connection.execute(insert(_COPIES).values(kind=kind.value, path=place))


def known_copies(transaction: Transaction) -> list[Copy]:
    """Those that were noted, and those that an upgrade took."""
    noted = transaction.connection.execute(select(_COPIES.c.kind, _COPIES.c.path).order_by(_COPIES.c.row_id))
    copies = [Copy(CopyKind(kind), Path(path)) for kind, path in noted]
    if file := transaction.database.file:
        beside = sorted(file.resolve().parent.iterdir())
        copies += [Copy(CopyKind.BACKUP, path) for path in beside if _is_from_upgrade(path, file)]
    return [copy for copy in dict.fromkeys(copies) if file is None or copy.path != file.resolve()]


def _is_from_upgrade(path: Path, database: Path) -> bool:
    return path.name.startswith(f"{database.stem}-before-") and path.suffix == database.suffix


def _backup_holds(path: Path, study_uid: str, answer_ids: Collection[str] | None) -> bool:
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as backup:
        study = backup.execute("SELECT row_id FROM studies WHERE uid = ?", [study_uid]).fetchone()
        if study is None or answer_ids is None:
            return study is not None
        return any(name in answer_ids for (name,) in backup.execute("SELECT id FROM items WHERE study_id = ?", study))


def _export_holds(folder: Path, study_name: str, answer_ids: Collection[str] | None) -> bool:
    if Folder(folder).study_file().name != study_name:
        return False
    if answer_ids is None:
        return True
    texts = [path.read_bytes() for path in (folder / ITEMS.file, folder / ROWS_FILE) if path.exists()]
    return any(json_text(name).encode() in text for name in answer_ids for text in texts)
