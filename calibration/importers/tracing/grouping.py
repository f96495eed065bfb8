"""Bringing together the records of one key, for more records than memory holds."""

import io
import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Generic, TypeVar

from calibration.io.files import MEGABYTE

T = TypeVar("T")

_PARTITIONS = 512
_MOST_BYTES_HELD = 32 * MEGABYTE


class Groups(Generic[T]):
    """Each key's records, in the order they were added. They wait in `folder`, which must be this program's own.

    Keys are spread over many files, and only one of those is in memory at a time.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[int, bytearray] = defaultdict(bytearray)
        self._bytes_held = 0
        self._written: set[int] = set()

    def add(self, key: str, record: T) -> None:
        packed = pickle.dumps((key, record))
        self._held[zlib.crc32(key.encode(errors="replace")) % _PARTITIONS] += packed
        self._bytes_held += len(packed)
        if self._bytes_held > _MOST_BYTES_HELD:
            self._write_out()

    def _write_out(self) -> None:
        self._folder.mkdir(exist_ok=True)
        for partition, packed in self._held.items():
            with (self._folder / str(partition)).open("ab") as file:
                file.write(packed)
        self._written.update(self._held)
        self._held.clear()
        self._bytes_held = 0

    def __bool__(self) -> bool:
        return bool(self._held or self._written)

    def __iter__(self) -> Iterator[list[T]]:
        for partition in sorted(self._written | self._held.keys()):
            packed = (self._folder / str(partition)).read_bytes() if partition in self._written else b""
            packed += self._held.get(partition, b"")
            stream, groups = io.BytesIO(packed), defaultdict(list)
            while stream.tell() < len(packed):
                key, record = pickle.load(stream)
                groups[key].append(record)
            yield from groups.values()
