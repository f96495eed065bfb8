"""Commands on a whole study or database."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from annotator.cli.common import Db, StudyName, open_database, reading, say, warn, way_back, writing


def init(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The study's name.")],
    rubric: Annotated[
        str,
        typer.Option(metavar="FILE_OR_BUILT_IN", help="A YAML file, `rag`, `pass-fail`, `conversation` or `agent`."),
    ] = "rag",
    db: Db = None,
) -> None:
    """Create a study, and the database if it is missing."""
    from annotator.store.studies import create_study
    from calibration.study.model import Study
    from calibration.study.rubric import load_rubric
    from calibration.wording import listed

    empty = Study(name=name, rubric=load_rubric(rubric))
    with closing(open_database(db, create=True)) as database, database.writing() as transaction:
        stored = create_study(transaction, empty)
    say(f"Created {stored.name} in {database.name}, with {listed(c.name for c in empty.rubric.criteria)}.")


def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder, or an earlier export.")],
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Write the study as a folder of plain files."""
    from annotator.store.copies import CopyKind, note_copy
    from annotator.store.studies import choose_study, open_study
    from calibration.study.export import write_study
    from calibration.wording import counted

    with closing(open_database(db)) as database:
        with database.reading() as transaction:
            history = open_study(transaction, choose_study(transaction, study)).history()
        loaded = history.study
        for kept in write_study(loaded, folder, history):
            warn(str(kept))
        note_copy(database, CopyKind.EXPORT, folder)
    say(
        f"Wrote {counted(len(loaded.items), 'answer')} and {counted(len(loaded.current_ratings), 'rating')} "
        f"to {folder}."
    )


def rubric(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="The new rubric.")] = None,
    same_meaning: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CRITERION", help="A reworded criterion whose earlier ratings go on counting. Repeatable."
        ),
    ] = None,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Print the study's rubric, or give it a new version."""
    from annotator.review.rubrics import change_rubric
    from calibration.io.yaml_files import yaml_text
    from calibration.study.revision import changes_between
    from calibration.study.rubric import load_rubric

    with (writing if file else reading)(db, study) as stored:
        old = stored.rubric()
        new = change_rubric(stored, load_rubric(file), same_meaning or ()) if file else old
    if file is None:
        typer.echo(yaml_text(old.to_tree()), nl=False)
    else:
        say(f"Version {new.version}: {'; '.join(changes_between(old, new)) or 'nothing has changed'}.")
        if stored.journal.number:
            warn(way_back(stored.journal.number))


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy: a new SQLite file.")], db: Db = None
) -> None:
    """Copy the whole database as of one moment, also while the app runs."""
    from annotator.store.backup import back_up

    with closing(open_database(db)) as database:
        back_up(database, file)
    say(f"Copied {database.name} to {file}. Open it with --db {file}.")
