"""Who may read and write. A token is looked up inside each transaction, so a revoked link stops at once."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from annotator.store import links
from annotator.store.access import Access, DirectAccess
from annotator.store.database import Database, Transaction
from annotator.store.links import Link
from annotator.store.stored_study import StoredStudy
from annotator.store.studies import checked_name, create_study, lock_study, open_study
from calibration.study.model import Study
from calibration.study.records import Member
from calibration.study.tables import MEMBERS


class NoAccessError(Exception):
    """The link is unknown or revoked, or doesn't allow this."""


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> str:
    return "sha256:" + hashlib.sha256(token.encode(errors="replace")).hexdigest()


def desk_key(link: Link) -> str:
    """Names a reviewer's outbox in the browser. It outlasts a re-issued link and a new name, and grants nothing."""
    return hashlib.sha256(f"{link.study_uid}:{link.desk_name}".encode()).hexdigest()[:20]


def links_of(database: Database, token: str) -> list[Link]:
    with database.reading() as transaction:
        return links.links_of_token(transaction, token_hash(token))


def notice_for(database: Database, link: Link) -> str:
    with database.reading() as transaction:
        return open_study(transaction, link.study_id).notice if link.study_id else ""


def is_lead(link: Link) -> bool:
    return link.role == "lead" or link.study_id is None


def require_desk(transaction: Transaction, token: str, key: str) -> Link:
    for link in links.links_of_token(transaction, token_hash(token)):
        if link.study_id is not None and desk_key(link) == key:
            return link
    raise NoAccessError


@dataclass(frozen=True)
class Lead(Access):
    """The only way from a page to a study."""

    database: Database
    token: str
    link: Link

    @property
    def name(self) -> str:
        return self.link.name

    def _check(self, transaction: Transaction) -> None:
        if not is_lead(self.link) or self.link not in links.links_of_token(transaction, token_hash(self.token)):
            raise NoAccessError

    @property
    def _study_id(self) -> int:
        if self.link.study_id is None:
            raise NoAccessError
        return self.link.study_id

    @contextmanager
    def reading(self) -> Iterator[StoredStudy]:
        with self.database.reading() as transaction:
            self._check(transaction)
            yield open_study(transaction, self._study_id)

    @contextmanager
    def writing(self) -> Iterator[StoredStudy]:
        with self.database.writing() as transaction:
            stored = lock_study(transaction, self._study_id, by=self.name)
            self._check(transaction)
            yield stored

    @property
    def lasting(self) -> Access:
        """For work that the lead starts, and that goes on when their sign-in ends."""
        return DirectAccess(self.database, self._study_id, self.name)

    @contextmanager
    def noting(self) -> Iterator[StoredStudy]:
        """For writing only notes, after which every lead's view still serves."""
        with self.database.writing() as transaction:
            self._check(transaction)
            yield open_study(transaction, self._study_id)

    def create_study(self, empty: Study, own_name: str) -> str:
        """Create a study that this same link leads, and return its name as stored."""
        with self.database.writing() as transaction:
            self._check(transaction)
            own_name = checked_name(own_name, "A lead")
            links.remove_links(transaction, None, self.name)
            stored = create_study(transaction, empty, by=own_name)
            stored.describe("invite", f"Created the study, with {own_name} as its lead")
            stored.add(MEMBERS, [Member(name=own_name, role="lead")])
            links.add_link(transaction, stored.id, own_name, token_hash(self.token))
            return stored.name
