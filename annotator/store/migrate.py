"""Bringing a database up to this program's schema, or refusing one that is beyond it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from calibration.errors import InputError

MIGRATIONS = Path(__file__).with_name("migrations")
NEEDS_UTF8 = "Give judgeproof a database made with CREATE DATABASE ... ENCODING 'UTF8' TEMPLATE template0."
OWNER_ONLY = 0o600
# Any number will do, as long as every process takes the same lock.
_POSTGRES_LOCK = 0x6A756467


def _revision(connection: Connection, name: str, known: list[str]) -> str | None:
    tables = inspect(connection).get_table_names()
    if "alembic_version" not in tables:
        if tables:
            raise InputError(f"{name} holds another program's tables. Give judgeproof a database of its own.")
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision not in (None, *known):
        raise InputError(
            f"{name} was written by a newer judgeproof (schema {revision}; this one knows up to {known[-1]}), "
            "and is left untouched. Upgrade judgeproof."
        )
    return revision


def bring_up_to_date(engine: Engine, name: str, migrations: Path = MIGRATIONS) -> Path | None:
    """Run the missing migrations in one transaction. Returns the copy taken first of an older SQLite database."""
    known = sorted(step.name.partition("_")[0] for step in migrations.glob("versions/[0-9]*.py"))
    with engine.connect() as connection:
        found = _revision(connection, name, known)
    if found == known[-1]:
        return None
    if found is None and engine.dialect.name == "postgresql":
        _require_utf8(engine, name)
    from alembic import command
    from alembic.config import Config

    copy, file = None, Path(str(engine.url.database)) if engine.dialect.name == "sqlite" else None
    if file:
        _run_if_free(file, "PRAGMA journal_mode=WAL")
    with engine.execution_options(writing=True).begin() as connection:
        if not file:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _POSTGRES_LOCK})
        # Another command may have done it while this one waited.
        if (found := _revision(connection, name, known)) == known[-1]:
            return None
        if file and found:
            copy = file.with_name(f"{file.stem}-before-{known[-1]}{file.suffix}")
            copy_sqlite(file, copy)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(migrations).replace("%", "%%"))
        command.upgrade(config, "head")
    if file:
        _run_if_free(file, "VACUUM" if found else "PRAGMA journal_mode=WAL")
    return copy


def _run_if_free(file: Path, statement: str) -> None:
    """For what can't be done in a transaction, and what the study does without if another command is in the way."""
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file, timeout=30, isolation_level=None)) as raw:
        raw.execute(statement)


def _require_utf8(engine: Engine, name: str) -> None:
    with engine.connect() as connection:
        encoding = connection.scalar(text("SHOW server_encoding"))
    if encoding != "UTF8":
        raise InputError(f"{name}: its encoding is {encoding}, which can't hold every text. {NEEDS_UTF8}")


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy, whatever is being written meanwhile. It takes the target's name only when it is whole."""
    draft = target.with_name(f".{target.name}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(OWNER_ONLY)
        with closing(sqlite3.connect(source, timeout=30)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        if draft.exists():
            draft.unlink()
        if type(error) is sqlite3.DatabaseError:
            raise InputError(
                f"{source} is damaged ({error}), so no copy was made. Go back to an earlier backup or export."
            ) from None
        raise InputError(f"{target}: the copy can't be written ({error}).") from None
