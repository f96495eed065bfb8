"""Finding, creating and opening studies."""

import secrets

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import bindparam, insert, select, update

from annotator.store import links
from annotator.store.changes import Journal, command_user
from annotator.store.database import Transaction
from annotator.store.schema import sql
from annotator.store.stored_study import StoredStudy as StoredStudy
from annotator.store.stored_study import rubric_trees
from calibration.errors import InputError
from calibration.io.cells import Name
from calibration.study.model import Study
from calibration.wording import listed

_STUDIES = sql("studies")
_HEAD = [_STUDIES.c[name] for name in ("row_id", "name", "uid", "notice", "highlight", "revision", "saves", "bulk")]
_OPEN = select(*_HEAD).where(_STUDIES.c.row_id == bindparam("study"))
_LOCK = {
    counter: update(_STUDIES)
    .where(_STUDIES.c.row_id == bindparam("study"))
    .values({counter: _STUDIES.c[counter] + 1})
    .returning(*_HEAD)
    for counter in ("revision", "saves")
}


def study_ids(transaction: Transaction) -> dict[str, int]:
    query = select(_STUDIES.c.name, _STUDIES.c.row_id).order_by(_STUDIES.c.row_id)
    return {name: study_id for name, study_id in transaction.connection.execute(query)}  # noqa: C416


def find_study(transaction: Transaction, name: str) -> int | None:
    return next((i for known, i in study_ids(transaction).items() if known.casefold() == name.strip().casefold()), None)


def choose_study(transaction: Transaction, name: str | None) -> int:
    """The named study, or the only one."""
    ids, where = study_ids(transaction), transaction.database.name
    if name is not None:
        if (found := find_study(transaction, name)) is None:
            raise InputError(f"{where} has no study {name!r}. It has: {listed(ids)}.")
        return found
    if not ids:
        raise InputError(f"{where} has no study yet.", "Start with `judgeproof init`, or import a study folder.")
    if len(ids) > 1:
        raise InputError(f"{where} holds several studies ({listed(ids)}).", "Choose one with `--study`.")
    return next(iter(ids.values()))


def checked_name(name: str, what: str) -> str:
    try:
        return TypeAdapter[str](Name).validate_python(" ".join(name.replace("\x00", "").split()))
    except ValidationError:
        raise InputError(f"{what} needs a name of 1 to 500 characters.") from None


def create_study(transaction: Transaction, empty: Study, *, by: str | None = None) -> StoredStudy:
    name = checked_name(empty.name, "A study")
    if find_study(transaction, name) is not None:
        raise InputError(f"There is already a study called {name!r}.")
    values = {"name": name, "notice": empty.notice, "highlight": empty.highlight, "rubrics": rubric_trees(empty.rubric)}
    values |= {"uid": secrets.token_hex(16), "revision": 0, "saves": 0, "bulk": secrets.token_hex(8)}
    study_id = transaction.connection.execute(insert(_STUDIES).values(values).returning(_STUDIES.c.row_id)).scalar_one()
    links.adopt_waiting_leads(transaction, study_id)
    return lock_study(transaction, study_id, by=by)


def open_study(transaction: Transaction, study_id: int) -> StoredStudy:
    row = transaction.connection.execute(_OPEN, {"study": study_id}).one()
    return StoredStudy(transaction, Journal(transaction.connection, study_id, by=None), *row)


def lock_study(
    transaction: Transaction, study_id: int, *, by: str | None = None, for_desk: bool = False
) -> StoredStudy:
    """Open a study for writing. Counting the write keeps the study's other writers waiting until it ends.

    What is written becomes a change in the history, `by` a lead or else by whoever runs the command. Work on the desk
    is no change.
    """
    row = transaction.connection.execute(_LOCK["saves" if for_desk else "revision"], {"study": study_id}).one_or_none()
    if row is None:
        raise InputError("The study has been erased.")
    author = None if for_desk else by or command_user()
    return StoredStudy(transaction, Journal(transaction.connection, study_id, by=author), *row)
