"""The one rule for writing over a file: unless it is just as judgeproof wrote it, a copy is kept."""

import os
import zlib
from itertools import count
from pathlib import Path

from calibration.errors import Problem
from calibration.io.files import write_whole

_MICROSECONDS = 1_000_000


def _seal(content: bytes) -> int:
    return zlib.crc32(content) % _MICROSECONDS


def keep_copy(path: Path) -> Problem:
    """Copy a file to a free name beside it, and say so."""
    names = (path.with_name(f"{path.stem}.kept-{number}{path.suffix}") for number in count(1))
    copy = next(name for name in names if not name.exists())
    write_whole(copy, path.read_bytes())
    copy.chmod(path.stat().st_mode)
    return Problem(f"{path} was not as judgeproof wrote it, so it is kept as {copy.name}.")


def write_output(path: Path, content: str | bytes) -> list[Problem]:
    """Write a file that the user named, and return the warning if another had to be kept.

    A CSV file or a workbook has no room for a mark of ours, so its checksum is put in the microseconds of its time of
    change. Where that gets lost, as in a git checkout, one copy too many is kept.
    """
    content = content.encode() if isinstance(content, str) else content
    before = path.read_bytes() if path.is_file() else b""
    is_free = before in (b"", content) or path.stat().st_mtime_ns // 1000 % _MICROSECONDS == _seal(before)
    kept = [] if is_free else [keep_copy(path)]
    write_whole(path, content)
    written = (int(path.stat().st_mtime) * _MICROSECONDS + _seal(content)) * 1000
    os.utime(path, ns=(written, written))
    return kept
