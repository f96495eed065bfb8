"""Opening the database, and its transactions."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from annotator.store.migrate import NEEDS_UTF8, OWNER_ONLY, bring_up_to_date
from calibration.errors import InputError

_BUSY_SECONDS = 30
_NEEDS_RIGHTS = (
    "Its user must own judgeproof's tables, and be allowed to create them. As the database's owner, run: "
    "GRANT USAGE, CREATE ON SCHEMA public TO that user."
)
# By PostgreSQL's error codes: insufficient_privilege, invalid_schema_name and untranslatable_character.
_CURES = {"42501": _NEEDS_RIGHTS, "3F000": _NEEDS_RIGHTS, "22P05": NEEDS_UTF8}


class DatabaseError(InputError):
    """The database can't be reached or written. Nothing of the transaction was stored."""


@dataclass(frozen=True)
class Transaction:
    database: "Database"
    connection: Connection
    # Ends after the commit, or with the error that prevented it: files that move with the study, and messages.
    ending: ExitStack = field(default_factory=ExitStack)

    def after_commit(self, step: Callable[[], None]) -> None:
        self.ending.push(lambda error, *_: None if error else step())


class Database:
    def __init__(self, location: str, *, create: bool = False) -> None:
        """`location` is a file's path or a database URL."""
        self.location, url = location, _url(location)
        self.file = Path(str(url.database)) if url.get_backend_name() == "sqlite" else None
        self.name = str(self.file or url.render_as_string(hide_password=True))
        if self.file and not self.file.exists():
            if not create:
                raise InputError(
                    f"There is no database at {self.name}.",
                    "Name yours with --db, or start one with `judgeproof init` or `import`.",
                )
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.touch(OWNER_ONLY)
        self._scratch: TemporaryDirectory[str] | None = None
        if self.file and self.file.exists() and not _is_writable(self.file):
            # SQLite writes beside a file even to read it, and an older one must be upgraded first.
            self._scratch = TemporaryDirectory()
            self.file = _copied(self.file, Path(self._scratch.name))
            url = url.set(database=str(self.file))
        self.engine = _sqlite(url) if self.file else _postgres(url)
        self._writer = self.engine.execution_options(writing=True)
        self._reader = self.engine if self.file else self.engine.execution_options(isolation_level="REPEATABLE READ")
        # Parts of each study that seldom change, each with the stamp that it was read under.
        self.cache: dict[tuple[str, int], tuple[Any, Any]] = {}
        with self._explained():
            copy = bring_up_to_date(self.engine, self.name)
        self.copy_before_upgrade = None if self._scratch else copy

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            cure = _CURES.get(getattr(error.orig, "sqlstate", None) or "", "")
            if isinstance(error, IntegrityError | ProgrammingError) and not cure:
                raise
            raise DatabaseError(f"{self.name}: {str(error.orig).splitlines()[0]}. {cure}".rstrip()) from None
        except PoolTimeoutError:
            raise DatabaseError(f"{self.name}: the database is too busy.") from None

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """A transaction in which everything read is of one moment."""
        with self._explained(), self._reader.begin() as connection:
            yield Transaction(self, connection)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        if self._scratch:
            raise DatabaseError(f"{self.name} can only be read where it is. To change it, copy it to another folder.")
        with ExitStack() as ending, self._explained(), self._writer.begin() as connection:
            yield Transaction(self, connection, ending)

    def close(self) -> None:
        self.engine.dispose()
        if self._scratch:
            self._scratch.cleanup()


def _is_writable(file: Path) -> bool:
    return os.access(file, os.W_OK) and os.access(file.resolve().parent, os.W_OK)


def _copied(file: Path, folder: Path) -> Path:
    """A copy in the folder, with the write-ahead log if there is one."""
    for part in (file, file.with_name(f"{file.name}-wal")):
        if part.exists():
            shutil.copyfile(part, folder / part.name)
    return folder / file.name


def _url(location: str) -> URL:
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise InputError("The database URL can't be read. It looks like postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise InputError("The database must be a SQLite file or a postgresql:// URL.")
    return url


def _sqlite(url: URL) -> Engine:
    engine = create_engine(url, connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None}, max_overflow=40)

    @event.listens_for(engine, "connect")
    def configure(raw: Any, _: Any) -> None:
        raw.execute("PRAGMA foreign_keys=ON")
        raw.execute("PRAGMA synchronous=FULL")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A reader that turns writer fails at once if another has written; one that starts as a writer waits its turn.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN")

    return engine


def _postgres(url: URL) -> Engine:
    try:
        options = {"connect_timeout": 10, "client_encoding": "utf8"}
        return create_engine(url, pool_size=10, pool_pre_ping=True, connect_args=options)
    except ImportError:
        raise InputError("PostgreSQL needs the `postgres` extra.", "Run `uv sync --extra postgres`.") from None
