"""Files that a lead keeps with a study, such as traces. Adding or removing one is a change. No export holds them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import insert, select, update

from annotator.store.schema import sql
from annotator.store.stored_study import StoredStudy
from calibration.errors import InputError
from calibration.study.history.model import undone_numbers

_UPLOADS = sql("uploads")


@dataclass(frozen=True)
class Upload:
    id: int
    name: str
    # Of the content as it is stored.
    size: int
    digest: str


def uploads(stored: StoredStudy, kind: str) -> list[Upload]:
    """The files of one kind that stand, oldest first. Their content is not read."""
    columns = (_UPLOADS.c[name] for name in ("change", "removed_by", "row_id", "name", "size", "digest"))
    query = select(*columns).where(_UPLOADS.c.study_id == stored.id, _UPLOADS.c.kind == kind)
    undone = undone_numbers(stored.changes())
    return [
        Upload(*about)
        for added_by, removed_by, *about in stored.transaction.connection.execute(query.order_by(_UPLOADS.c.row_id))
        if added_by not in undone and (removed_by is None or removed_by in undone)
    ]


def read_upload(stored: StoredStudy, upload: Upload) -> bytes:
    this = (_UPLOADS.c.study_id == stored.id, _UPLOADS.c.row_id == upload.id, _UPLOADS.c.digest == upload.digest)
    content: bytes | None = stored.transaction.connection.scalar(select(_UPLOADS.c.content).where(*this))
    if content is None:
        raise InputError(f"{upload.name} has been erased.")
    return content


def add_upload(stored: StoredStudy, kind: str, name: str, content: bytes) -> bool:
    """False if the study has a file of this kind with the same content already."""
    digest = "sha256:" + hashlib.sha256(content).hexdigest()
    if any(each.digest == digest for each in uploads(stored, kind)):
        return False
    values = {
        "kind": kind,
        "name": name.replace("\x00", ""),
        "size": len(content),
        "digest": digest,
        "content": content,
    }
    change = stored.journal.note_rows("added", 1, "file")
    stored.transaction.connection.execute(insert(_UPLOADS).values(study_id=stored.id, change=change, **values))
    return True


def remove_uploads(stored: StoredStudy, files: Iterable[Upload]) -> None:
    if ids := [each.id for each in files]:
        change = stored.journal.note_rows("removed", len(ids), "file")
        these = (_UPLOADS.c.study_id == stored.id, _UPLOADS.c.row_id.in_(ids))
        stored.transaction.connection.execute(update(_UPLOADS).where(*these).values(removed_by=change))
