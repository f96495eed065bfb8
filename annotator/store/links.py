"""Personal links. Only the hash of a token is ever stored."""

from dataclasses import dataclass

from sqlalchemy import and_, bindparam, delete, insert, select, update

from annotator.store.database import Transaction
from annotator.store.rows import add_records
from annotator.store.schema import sql
from calibration.study.records import Member
from calibration.study.tables import MEMBERS

_LINKS, _MEMBERS, _STUDIES = sql("links"), sql("members"), sql("studies")
_ALL = (
    select(_LINKS.c.name, _MEMBERS.c.role, _LINKS.c.study_id, _STUDIES.c.name, _STUDIES.c.uid)
    .outerjoin(_STUDIES, _STUDIES.c.row_id == _LINKS.c.study_id)
    .outerjoin(_MEMBERS, and_(_MEMBERS.c.study_id == _LINKS.c.study_id, _MEMBERS.c.name == _LINKS.c.name))
    .order_by(_LINKS.c.row_id)
)
_BY_TOKEN = _ALL.where(_LINKS.c.token_hash == bindparam("hash"))


@dataclass(frozen=True)
class Link:
    """A person's access to one study. All but the name are None for a link that waits for the first study."""

    name: str
    role: str | None
    study_id: int | None
    study_name: str | None
    study_uid: str | None


def links_of_token(transaction: Transaction, token_hash: str) -> list[Link]:
    return [Link(*row) for row in transaction.connection.execute(_BY_TOKEN, {"hash": token_hash})]


def links_of_study(transaction: Transaction, study_id: int) -> list[Link]:
    return [Link(*row) for row in transaction.connection.execute(_ALL.where(_LINKS.c.study_id == study_id))]


def add_link(transaction: Transaction, study_id: int | None, name: str, token_hash: str) -> None:
    transaction.connection.execute(insert(_LINKS).values(study_id=study_id, name=name, token_hash=token_hash))


def remove_links(transaction: Transaction, study_id: int | None, name: str) -> int:
    where = (_LINKS.c.study_id == study_id, _LINKS.c.name == name)
    return transaction.connection.execute(delete(_LINKS).where(*where)).rowcount


def adopt_waiting_leads(transaction: Transaction, study_id: int) -> None:
    """Makes the holders of links that were issued before there was any study the leads of this one."""
    adopt = update(_LINKS).where(_LINKS.c.study_id.is_(None)).values(study_id=study_id).returning(_LINKS.c.name)
    names = set(transaction.connection.scalars(adopt))
    add_records(transaction.connection, MEMBERS, study_id, [Member(name=name, role="lead") for name in names])
