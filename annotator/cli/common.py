"""Options that commands share, the way to their study, and the terminal."""

import gc
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from annotator.store.database import Database
    from annotator.store.studies import StoredStudy
    from calibration.report.tables import TextTable
    from calibration.study.model import Study

Db = Annotated[
    str | None,
    typer.Option("--db", metavar="PATH_OR_URL", help="The database; else $JUDGEPROOF_DB, else judgeproof.db."),
]
StudyName = Annotated[
    str | None, typer.Option("--study", metavar="NAME", help="The study, where the database holds several.")
]
StudyFolder = Annotated[
    Path | None, typer.Argument(metavar="[FOLDER]", help="A study folder to read in place of the database.")
]

_PIPED_WIDTH = 140


def open_database(db: str | None, *, create: bool = False) -> "Database":
    from annotator.store.database import Database

    database = Database(db or os.environ.get("JUDGEPROOF_DB") or "judgeproof.db", create=create)
    if database.copy_before_upgrade:
        warn(f"{database.name} was upgraded. A copy from before is at {database.copy_before_upgrade}.")
    return database


@contextmanager
def writing(db: str | None, study: str | None) -> "Iterator[StoredStudy]":
    from annotator.store.studies import choose_study, lock_study

    with closing(open_database(db)) as database, database.writing() as transaction:
        yield lock_study(transaction, choose_study(transaction, study))


@contextmanager
def reading(db: str | None, study: str | None) -> "Iterator[StoredStudy]":
    from annotator.store.studies import choose_study, open_study

    with closing(open_database(db)) as database, database.reading() as transaction:
        yield open_study(transaction, choose_study(transaction, study))


def load_study(folder: Path | None, db: str | None, study: str | None) -> "Study":
    if folder is not None:
        from calibration.study.folder import read_study

        return read_study(folder)
    with reading(db, study) as stored:
        return stored.load()


@contextmanager
def without_collecting() -> Iterator[None]:
    """A report or a gate keeps nearly all that it makes, so looking for cycles, now or at exit, only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _laid_out(text: str, *, wrapped: bool) -> str:
    from calibration.wording import printable

    lines = printable(text).split("\n")
    if wrapped:
        width = min(shutil.get_terminal_size().columns, 120)
        indents = (re.sub(r"\S", " ", re.match(r" *(\d+\. )?", line).group()) for line in lines)  # type: ignore[union-attr]
        lines = [
            textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
            for line, indent in zip(list(lines), indents, strict=True)
        ]
    return "\n".join(lines)


def say(text: str = "", *, bold: bool = False) -> None:
    """A result, on stdout."""
    typer.secho(_laid_out(text, wrapped=sys.stdout.isatty()), bold=bold or None)


def warn(text: str) -> None:
    """Progress, a warning or an error, on stderr."""
    typer.echo(_laid_out(text, wrapped=sys.stderr.isatty()), err=True)


def say_table(content: "TextTable") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from calibration.wording import printable

    if not content.rows:
        return
    columns = (Column(Text(printable(name)), overflow="fold") for name in content.header)
    grid = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in content.rows:
        grid.add_row(*(Text(printable(content.marked(cell))) for cell in row))
    say()
    say(content.title, bold=True)
    Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH).print(grid)
    for position, note in enumerate(content.notes, start=1):
        say(f"[{position}] {note}")
