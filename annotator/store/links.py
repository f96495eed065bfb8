"""Who has access: personal links, invitations to sign in, and sessions. Only the hash of a token is ever stored.

An invitation is a link without a token. It is for an address until someone signs in with that, then for their account.
"""

import time
from dataclasses import asdict, dataclass

from sqlalchemy import and_, bindparam, delete, exists, func, insert, or_, select, update

from annotator.store.database import Transaction
from annotator.store.rows import add_records
from annotator.store.schema import sql
from calibration.study.records import Member
from calibration.study.tables import MEMBERS

_LINKS, _MEMBERS, _STUDIES = sql("links"), sql("members"), sql("studies")
_SESSIONS = sql("sessions")
_DESK_NAME = func.coalesce(_MEMBERS.c.desk_name, _LINKS.c.name)
_ALL = (
    select(_LINKS.c.name, _MEMBERS.c.role, _LINKS.c.study_id, _STUDIES.c.name, _STUDIES.c.uid, _DESK_NAME)
    .outerjoin(_STUDIES, _STUDIES.c.row_id == _LINKS.c.study_id)
    .outerjoin(_MEMBERS, and_(_MEMBERS.c.study_id == _LINKS.c.study_id, _MEMBERS.c.name == _LINKS.c.name))
    # The link of someone who was removed is kept, for when that is undone.
    .where(_MEMBERS.c.undone.is_not(True))
    .order_by(_LINKS.c.row_id)
)
_OPENS_LINK = or_(
    and_(_SESSIONS.c.issuer == _LINKS.c.issuer, _SESSIONS.c.subject == _LINKS.c.subject),
    # An invitation that was made after the session began.
    and_(_LINKS.c.subject == "", _LINKS.c.email != "", _SESSIONS.c.email == _LINKS.c.email),
)
_BY_SESSION = exists().where(
    _SESSIONS.c.token_hash == bindparam("hash"), _SESSIONS.c.expires_at > bindparam("now"), _OPENS_LINK
)
_BY_TOKEN = _ALL.where(or_(_LINKS.c.token_hash == bindparam("hash"), _BY_SESSION))


@dataclass(frozen=True)
class Link:
    """A person's access to one study. All but the name are None for a link that waits for the first study."""

    name: str
    role: str | None
    study_id: int | None
    study_name: str | None
    study_uid: str | None
    # Their name before any renaming, under which their browser keeps unsent ratings.
    desk_name: str = ""


@dataclass(frozen=True)
class Account:
    """A person as their company's sign-in knows them. The address is empty unless it is verified."""

    issuer: str
    subject: str
    email: str


def links_of_token(transaction: Transaction, token_hash: str) -> list[Link]:
    """What the token of a personal link, or of a session that has not expired, gives access to."""
    return [Link(*row) for row in transaction.connection.execute(_BY_TOKEN, {"hash": token_hash, "now": time.time()})]


def links_of_study(transaction: Transaction, study_id: int) -> list[Link]:
    return [Link(*row) for row in transaction.connection.execute(_ALL.where(_LINKS.c.study_id == study_id))]


def add_link(transaction: Transaction, study_id: int | None, name: str, token_hash: str) -> None:
    """Gives the token's holder access. For a session's token that is their account, as the token is to expire."""
    account = select(_SESSIONS.c.issuer, _SESSIONS.c.subject, _SESSIONS.c.email)
    session = transaction.connection.execute(account.where(_SESSIONS.c.token_hash == token_hash)).first()
    if session:
        _insert(transaction, study_id, name, **session._asdict())
    else:
        _insert(transaction, study_id, name, token_hash=token_hash)


def swap_token(transaction: Transaction, old_hash: str, new_hash: str) -> None:
    transaction.connection.execute(update(_LINKS).where(_LINKS.c.token_hash == old_hash).values(token_hash=new_hash))


def add_invitation(transaction: Transaction, study_id: int | None, name: str, email: str) -> None:
    _insert(transaction, study_id, name, email=email)


def _insert(transaction: Transaction, study_id: int | None, name: str, **holder: str) -> None:
    nobody = {"token_hash": "", "email": "", "issuer": "", "subject": ""}
    transaction.connection.execute(insert(_LINKS).values(study_id=study_id, name=name, **nobody | holder))


def invited_addresses(transaction: Transaction, study_id: int) -> dict[str, str]:
    """The address of each person who is invited to sign in, by name."""
    query = _ALL.with_only_columns(_LINKS.c.name, _LINKS.c.email).where(_LINKS.c.study_id == study_id)
    return {row.name: row.email for row in transaction.connection.execute(query) if row.email}


def remove_links(transaction: Transaction, study_id: int | None, name: str) -> int:
    """Ends a person's access to a study. Their sessions end too, so that inviting them again revives none."""
    theirs = (_LINKS.c.study_id == study_id, _LINKS.c.name == name)
    if study_id is not None:
        transaction.connection.execute(delete(_SESSIONS).where(exists().where(*theirs, _OPENS_LINK)))
    return transaction.connection.execute(delete(_LINKS).where(*theirs)).rowcount


def claim_invitations(transaction: Transaction, account: Account) -> bool:
    """Ties the invitations for the account's address to it, and says whether it has any.

    One that another account of the same issuer has claimed stays theirs: an address can pass to a new person.
    """
    if account.email:
        unclaimed = (_LINKS.c.email == account.email, _LINKS.c.issuer != account.issuer)
        claim = update(_LINKS).where(*unclaimed).values(issuer=account.issuer, subject=account.subject)
        transaction.connection.execute(claim)
    own = _ALL.where(_LINKS.c.issuer == account.issuer, _LINKS.c.subject == account.subject)
    return transaction.connection.execute(own).first() is not None


def add_session(transaction: Transaction, account: Account, token_hash: str, expires_at: float) -> None:
    transaction.connection.execute(delete(_SESSIONS).where(_SESSIONS.c.expires_at < time.time()))
    session = asdict(account) | {"token_hash": token_hash, "expires_at": expires_at}
    transaction.connection.execute(insert(_SESSIONS).values(session))


def remove_session(transaction: Transaction, token_hash: str) -> None:
    transaction.connection.execute(delete(_SESSIONS).where(_SESSIONS.c.token_hash == token_hash))


def adopt_waiting_leads(transaction: Transaction, study_id: int) -> None:
    """Makes the holders of links that were issued before there was any study the leads of this one."""
    adopt = update(_LINKS).where(_LINKS.c.study_id.is_(None)).values(study_id=study_id).returning(_LINKS.c.name)
    names = set(transaction.connection.scalars(adopt))
    add_records(transaction.connection, MEMBERS, study_id, [Member(name=name, role="lead") for name in names])
