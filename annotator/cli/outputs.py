"""Writing a file that the user named, and the check that every command makes first."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from annotator.cli.common import warn

_SQLITE_OPENING = b"SQLite format 3\x00"
_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


def check_output(path: Path | None, *inputs: object) -> None:
    """Refuse a path that is a database, or any of the command's inputs. An input may be a folder."""
    if path is None:
        return
    from calibration.errors import InputError

    if path.is_dir():
        raise InputError(f"{path}: this is a folder. Name a file to write.")
    beside = (path.with_name(path.name.removesuffix(end)) for end in _SQLITE_SIDE_FILES if path.name.endswith(end))
    if any(map(_is_database, (path, *beside))):
        raise InputError(f"{path}: this is a database, so it is not overwritten. Name another file.")
    if path.exists() and any(
        path.samefile(file) for file in _files_read(each for each in inputs if isinstance(each, Path))
    ):
        raise InputError(f"{path}: this is one of the command's inputs, so it is not overwritten. Name another file.")


def write_file(path: Path, content: str | bytes) -> None:
    from calibration.io.keeping import write_output

    for kept in write_output(path, content):
        warn(str(kept))


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_OPENING)) == _SQLITE_OPENING


def _files_read(inputs: Iterable[Path]) -> Iterator[Path]:
    """Of a study folder, its own files, so that an earlier report in it can be replaced. Of another folder, all."""
    from calibration.study.folder import Folder
    from calibration.study.tables import ITEMS

    for each in inputs:
        if Folder(each).find(ITEMS.file):
            yield from Folder(each).own_files()
        elif each.is_dir():
            yield from (file for file in each.rglob("*") if file.is_file())
        elif each.exists():
            yield each
