"""The way to one study, over several transactions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Self, TypeVar

from annotator.store.database import Database
from annotator.store.stored_study import StoredStudy
from annotator.store.studies import choose_study, lock_study, open_study

Plan = TypeVar("Plan")


class Access(ABC):
    @abstractmethod
    def reading(self) -> AbstractContextManager[StoredStudy]: ...

    @abstractmethod
    def writing(self) -> AbstractContextManager[StoredStudy]: ...

    @contextmanager
    def planning(
        self, work_out: Callable[[StoredStudy], Plan], *, on_every_rating: bool = False
    ) -> Iterator[tuple[StoredStudy, Plan]]:
        """Work something slow out while reviewers go on saving, and only then lock the study to store it.

        It is worked out again if a lead has changed the study meanwhile, or, `on_every_rating`, if anybody has.
        """
        with self.reading() as seen:
            plan = work_out(seen)
        with self.writing() as stored:
            still_holds = stored.revision == seen.revision + 1 and not (on_every_rating and stored.saves != seen.saves)
            yield stored, plan if still_holds else work_out(stored)


@dataclass(frozen=True)
class DirectAccess(Access):
    """For commands, notebooks and the server's own threads, which need no link."""

    database: Database
    study_id: int
    by: str | None = None

    @classmethod
    def to(cls, database: Database, name: str | None) -> Self:
        with database.reading() as transaction:
            return cls(database, choose_study(transaction, name))

    @contextmanager
    def reading(self) -> Iterator[StoredStudy]:
        with self.database.reading() as transaction:
            yield open_study(transaction, self.study_id)

    @contextmanager
    def writing(self) -> Iterator[StoredStudy]:
        with self.database.writing() as transaction:
            yield lock_study(transaction, self.study_id, by=self.by)
