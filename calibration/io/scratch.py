"""A DuckDB file that lasts as long as one reading, for more rows than memory holds."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from calibration.io.files import MEGABYTE, storable

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_JSON = json.JSONEncoder(ensure_ascii=False)
_OFFLINE = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


@contextmanager
def scratch_database(memory: str, *, threads: int) -> Iterator["DuckDBPyConnection"]:
    import duckdb

    settings: dict[str, Any] = _OFFLINE | {"memory_limit": memory, "threads": threads}
    with (
        TemporaryDirectory(prefix="judgeproof-") as folder,
        closing(duckdb.connect(Path(folder) / "scratch.duckdb", config=settings)) as database,
    ):
        database.execute("SET enable_progress_bar = false")
        yield database


def insert_json(database: "DuckDBPyConnection", table: str, values: Iterable[Any]) -> None:
    """Make a table that has each value, in order, in its column `json`."""
    database.execute(f"CREATE TABLE {table} (json VARCHAR)")
    lines: list[str] = []
    size = 0

    def flush() -> None:
        database.execute(f"INSERT INTO {table} SELECT unnest(string_split(?, chr(10)))", [storable("\n".join(lines))])
        lines.clear()

    for value in values:
        lines.append(_JSON.encode(value))
        if (size := size + len(lines[-1])) > MEGABYTE // 2:
            flush()
            size = 0
    if lines:
        flush()
