"""The rows of a Parquet file, as the values that JSON has."""

from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from calibration.errors import InputError

_ROWS_AT_ONCE = 500


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        # Every row of a column of objects has all the keys that any has.
        return {key: _plain(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_plain(inner) for inner in value]
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return str(value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return float(value) if isinstance(value, Decimal) else value


def parquet_rows(path: Path, name: str | None = None) -> Iterator[dict[str, Any]]:
    """Each row by its columns' names, a few at a time. `name` is what messages call the file."""
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path) as file:
            for batch in file.iter_batches(_ROWS_AT_ONCE):
                for row in batch.to_pylist(maps_as_pydicts="strict"):
                    yield {column: _plain(cell) for column, cell in row.items()}
    except (pyarrow.ArrowException, OSError, ValueError, KeyError, OverflowError):
        raise InputError(f"{name or path}: this is not a Parquet file, or it is cut off or damaged.") from None
