"""Reading text and JSON within the stated limits, and writing a file whole or not at all."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from calibration.errors import InputError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 1024 * MEGABYTE
MAX_NESTING = 64

# No database stores these, and JSON can spell both as escapes.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def check_size(path: Path, limit: int = MAX_FILE_BYTES) -> None:
    if not path.is_file():
        raise InputError(f"{path}: there is no such file.")
    if path.stat().st_size > limit:
        raise InputError(f"{path}: the file is over the limit of {limit // MEGABYTE:,} MB. Split it.")


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    check_size(path, limit)
    return decode_text(path.read_bytes(), path)


def decode_text(content: bytes, path: Path, first_line: int = 1) -> str:
    """Decode UTF-8, with or without a byte order mark. `path` is what messages call the file."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + first_line
        raise InputError(
            f'{path}, line {line}: the text is not UTF-8. Save it as UTF-8 ("CSV UTF-8" in Excel).'
        ) from None
    if "\x00" in text:
        line = text.count("\n", 0, text.index("\x00")) + first_line
        raise InputError(f"{path}, line {line}: the file holds a zero byte, so it is not UTF-8 text. Save it as UTF-8.")
    return text


def too_deep(where: str) -> InputError:
    return InputError(f"{where}: values are nested more than {MAX_NESTING} deep, which is the limit.")


def check_tree(tree: Any, where: str, *, most_values: int | None = None, check_text: bool = True) -> None:
    """Refuse a JSON value that is nested too deeply, is too large, or holds text that no database stores."""
    level, seen = [tree], 0
    for _ in range(MAX_NESTING + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                below += [*value, *value.values()]
            elif isinstance(value, list):
                below += value
            elif check_text and isinstance(value, str) and (found := _UNSTORABLE.search(value)):
                raise InputError(f"{where}: the text holds {found.group()!a}, which is not a character. Remove it.")
            if most_values and seen + len(below) > most_values:
                raise InputError(f"{where}: the file expands to more than {most_values:,} values, which is the limit.")
        if not below:
            return
        level, seen = below, seen + len(below)
    raise too_deep(where)


def load_json(text: str, path: Path, first_line: int = 1) -> Any:
    """Parse JSON of which only a part is kept. That part has yet to go through `check_tree`."""
    where = f"{path}, line {first_line}"
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {first_line + error.lineno - 1}: this is not valid JSON ({error.msg})."
        ) from None
    except RecursionError:
        raise too_deep(where) from None
    except ValueError:
        raise InputError(f"{where}: a number has too many digits.") from None


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    tree = load_json(text, path, first_line)
    check_tree(tree, f"{path}, line {first_line}", check_text="\\u" in text)
    return tree


def json_lines(text: str, path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    # Not splitlines(): JSON strings may hold U+2028 and its kin unescaped.
    for line_number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            row = parse_json(line, path, line_number)
            if not isinstance(row, dict):
                raise InputError(f"{path}, line {line_number}: each line must be one JSON object.")
            yield line_number, row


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
