"""Commands that put mistakes right: the history, undo, exclude, rename, and erase."""

from collections.abc import Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from annotator.cli.common import (
    Db,
    StudyName,
    access_to,
    open_database,
    reading,
    say,
    say_table,
    warn,
    way_back,
    writing,
)

if TYPE_CHECKING:
    from calibration.study.records import Subject

T = TypeVar("T")
HISTORY_FORMAT_VERSION = 1


def history(
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """List every change to the study, with who made it and when."""
    from calibration.content.as_json import json_text
    from calibration.study.history.listing import change_rows, history_table

    with reading(db, study) as stored:
        changes = stored.changes()
    if as_json:
        typer.echo(json_text({"format_version": HISTORY_FORMAT_VERSION, "changes": change_rows(changes)}))
    elif changes:
        say_table(history_table(changes))
    else:
        say("The history has no change yet.")


def undo(
    number: Annotated[int, typer.Argument(metavar="N", help="The change's number in the history.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it would do.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Take back one change. Nothing is deleted, and the undo can be undone."""
    from annotator.review import history as mistakes

    with access_to(db, study) as access:
        if dry_run:
            with access.reading() as stored:
                plan, undo_number = mistakes.plan_undo(stored, number), None
        else:
            plan, undo_number = mistakes.undo(access, number)
    say(f"Change {number}: {plan.change.summary}.")
    for sentence in plan.consequences:
        say(sentence)
    say("This was a dry run, so nothing was undone." if dry_run else f"Undone. {way_back(undo_number)}")


def _only_one(given: Mapping[str, T | None]) -> "tuple[Subject, T]":
    from calibration.errors import InputError
    from calibration.study.records import Subject

    chosen = [(Subject(name), value) for name, value in given.items() if value is not None and value is not False]
    if len(chosen) != 1:
        raise InputError("Give one of --reviewer, --version, --judge and --batch.")
    return chosen[0]


def exclude(
    reviewer: Annotated[str | None, typer.Option(metavar="NAME", help="Their ratings and tasks.")] = None,
    version: Annotated[str | None, typer.Option(metavar="V", help="Its answers, with their ratings.")] = None,
    judge: Annotated[str | None, typer.Option(metavar="J", help="Its scores.")] = None,
    batch: Annotated[str | None, typer.Option(metavar="NAME", help="Its tasks, and the ratings given in them.")] = None,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Stop counting a reviewer, version, judge or batch. Its rows are kept."""
    from annotator.review import history as mistakes

    subject, name = _only_one({"reviewer": reviewer, "version": version, "judge": judge, "batch": batch})
    with writing(db, study) as stored:
        sentences = mistakes.exclude(stored, subject, name)
    say("\n".join([*sentences, way_back(stored.journal.number)]))


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The name today.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The right name.")],
    reviewer: Annotated[bool, typer.Option("--reviewer", help="A person. Their link goes on working.")] = False,
    version: Annotated[bool, typer.Option("--version", help="A version.")] = False,
    judge: Annotated[bool, typer.Option("--judge", help="A judge.")] = False,
    batch: Annotated[bool, typer.Option("--batch", help="A batch.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Change the name of a reviewer, version, judge or batch."""
    from annotator.review import history as mistakes

    subject, _ = _only_one({"reviewer": reviewer, "version": version, "judge": judge, "batch": batch})
    with writing(db, study) as stored:
        sentence = mistakes.rename(stored, subject, old, new)
    say(f"{sentence} {way_back(stored.journal.number)}")


def cancel(
    batch: Annotated[str, typer.Argument(metavar="BATCH", help="The batch's name.")],
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Withdraw one batch's open tasks. Its ratings go on counting."""
    from annotator.review.history import cancel_batch

    with writing(db, study) as stored:
        sentences = cancel_batch(stored, batch)
    say("\n".join([*sentences, way_back(stored.journal.number)]))


def role(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The person.")],
    new_role: Annotated[Literal["reviewer", "lead"], typer.Argument(metavar="ROLE", help="`reviewer` or `lead`.")],
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Make someone a reviewer or a lead. Their link goes on working."""
    from annotator.review.team import set_role

    with writing(db, study) as stored:
        member = set_role(stored, name, new_role)
    say(f"{member.name} is a {member.role}.")


def erase(
    more_answers: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="More ids after --answer.")
    ] = None,
    answers: Annotated[list[str] | None, typer.Option("--answer", metavar="ID", help="An answer. Repeatable.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="The whole study.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Really do it. Without this, it only says what would go.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Delete answers, or the whole study, for good."""
    from annotator.review import erasing
    from annotator.store.studies import choose_study, lock_study
    from calibration.errors import InputError

    if everything == bool(answers) or (everything and more_answers):
        raise InputError("Give either --answer ID... or --all.")
    with closing(open_database(db)) as database:
        with database.writing() as transaction:
            stored = lock_study(transaction, choose_study(transaction, study))
            plan = erasing.plan_erase(stored, [*answers, *(more_answers or ())] if answers else None)
            takes = "".join(f"\n  {sentence}" for sentence in plan.takes)
            if not yes:
                raise InputError(
                    f"This would erase:{takes}\nNothing was erased. It can't be undone; to do it, add --yes."
                )
            erasing.erase(stored, plan)
        left = erasing.clear_remains(database, plan)
    say("\n".join([f"Erased:{takes}", *left]))
    warn("Files that you imported, workbooks, reports and copies made in other ways are yours to delete.")
