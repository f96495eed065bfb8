"""Reading text and JSON within the stated limits, and writing a file whole or not at all."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from calibration.errors import InputError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 1024 * MEGABYTE
# A line, a protobuf file, a part of an archive, or a whole workbook.
MAX_PIECE_BYTES = 256 * MEGABYTE
MAX_VALUES = 50_000_000
MAX_NESTING = 64

# No database stores these, and JSON can spell both as escapes.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass
class Allowance:
    """How much one file may unpack to."""

    name: str
    most_bytes: int = MAX_FILE_BYTES
    is_unlimited: bool = False
    _size: int = 0
    _values: int = 0

    def spend(self, *, size: int = 0, values: int = 0) -> None:
        self._size += size
        self._values += values
        if (self._size > self.most_bytes or self._values > MAX_VALUES) and not self.is_unlimited:
            limit = f"{self.most_bytes // MEGABYTE:,} MB" if self._size > self.most_bytes else f"{MAX_VALUES:,} values"
            raise InputError(f"{self.name}: what it holds is over the limit of {limit}. Split it.")

    def spend_on_json(self, text: str) -> None:
        """Before it is parsed. An object or a list takes the memory of several numbers."""
        if not self.is_unlimited:
            self.spend(values=text.count(",") + 3 * (text.count("{") + text.count("[")))


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    if not path.is_file():
        raise InputError(f"{path}: there is no such file.")
    Allowance(str(path), limit).spend(size=path.stat().st_size)
    return decode_text(path.read_bytes(), path)


def decode_text(content: bytes, file: object) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_utf8(file, error.object.count(b"\n", 0, error.start) + 1) from None
    if "\x00" in text:
        raise not_utf8(file, text.count("\n", 0, text.index("\x00")) + 1)
    return text


def not_utf8(file: object, line: int) -> InputError:
    return InputError(f'{file}, line {line}: the text is not UTF-8. Save it as UTF-8 ("CSV UTF-8" in Excel).')


def too_deep(where: str) -> InputError:
    return InputError(f"{where}: values are nested more than {MAX_NESTING} deep, which is the limit.")


def _unstorable(text: str) -> re.Match[str] | None:
    return None if text.isascii() and "\x00" not in text else UNSTORABLE.search(text)


def storable(tree: Any) -> Any:
    """A JSON value with U+FFFD in place of what no database stores."""
    if isinstance(tree, dict):
        return {storable(key): storable(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return list(map(storable, tree))
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", tree) if isinstance(tree, str) and _unstorable(tree) else tree


def check_tree(tree: Any, where: str, *, most_values: int | None = None) -> None:
    """Refuse a JSON value that is nested too deeply, is too large, or holds text that no database stores."""
    level, seen = [tree], 0
    for _ in range(MAX_NESTING + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                below += [*value, *value.values()]
            elif isinstance(value, list):
                below += value
            elif isinstance(value, str) and (found := _unstorable(value)):
                raise InputError(f"{where}: the text holds {found.group()!a}, which is not a character. Remove it.")
            if most_values and seen + len(below) > most_values:
                raise InputError(f"{where}: the file expands to more than {most_values:,} values, which is the limit.")
        if not below:
            return
        level, seen = below, seen + len(below)
    raise too_deep(where)


def load_json(text: str, file: object, first_line: int = 1) -> Any:
    """Parse JSON of which only a part is kept. That part has yet to go through `check_tree`."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file}, line {first_line + error.lineno - 1}: this is not valid JSON ({error.msg})."
        ) from None
    except RecursionError:
        raise too_deep(f"{file}, line {first_line}") from None
    except ValueError:
        raise InputError(f"{file}, line {first_line}: a number has too many digits.") from None


def parse_json(text: str, file: object, first_line: int = 1) -> Any:
    tree = load_json(text, file, first_line)
    check_tree(tree, f"{file}, line {first_line}")
    return tree


@contextmanager
def drafted(path: Path, content: str | bytes) -> Iterator[None]:
    """Write a file beside its place at once, and put it there only if the block ends well."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with _writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
        yield
        with _writing(path):
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: the file can't be written ({error.strerror}).") from None


def write_whole(path: Path, content: str | bytes) -> None:
    with drafted(path, content):
        pass
