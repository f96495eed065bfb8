"""The `import` command."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli.common import Db, StudyName, open_database, say, say_table, warn
from annotator.cli.requests import takes
from calibration.importers.options import ImportOptions

if TYPE_CHECKING:
    from annotator.review.importing import Imported


@takes(ImportOptions)
def import_(
    options: ImportOptions,
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...", help="Study folders, tables, or files of evaluation, tracing and labelling tools."
        ),
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be read, and change nothing.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Add files to a study: all or nothing, and nothing twice."""
    from annotator.review.importing import import_paths
    from calibration.errors import InputError

    # A database's URL may hold a password.
    named_db = ("--db", "URL" if "://" in db else db) if db and db != os.environ.get("JUDGEPROOF_DB") else ()
    options = options.but(place=(*named_db, *(("--study", study) if study else ())))
    location = db or os.environ.get("JUDGEPROOF_DB") or "judgeproof.db"
    is_new = "://" not in location and not Path(location).expanduser().exists()
    has_rubric = any(path.is_dir() or path.name.casefold() == "rubric.yaml" for path in paths)
    if is_new and dry_run:
        imported = _try_without_database(paths, options, study, has_rubric=has_rubric)
    elif is_new and not has_rubric and all(path.exists() for path in paths):
        raise InputError(f"There is no database at {location}. Start with `judgeproof init NAME --rubric rag`.")
    elif missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: there is no such file or folder.")
    else:
        with closing(open_database(db, create=has_rubric)) as database:
            location = database.name
            imported = import_paths(database, study, paths, options, dry_run=dry_run)
    _say_imported(imported, location, dry_run=dry_run)


def _try_without_database(
    paths: Sequence[Path], options: ImportOptions, study: str | None, *, has_rubric: bool
) -> "Imported":
    from tempfile import TemporaryDirectory

    from annotator.review.importing import import_paths
    from annotator.store.studies import create_study
    from calibration.study.model import Study
    from calibration.study.rubric import load_rubric

    with TemporaryDirectory() as scratch, closing(open_database(f"{scratch}/trial.db", create=True)) as database:
        if not has_rubric:
            warn("There is no study yet, so this is read as after `judgeproof init NAME --rubric rag`.")
            with database.writing() as transaction:
                create_study(transaction, Study(name=study or "rag", rubric=load_rubric("rag")))
        return import_paths(database, study, paths, options)


def _say_imported(imported: "Imported", location: str, *, dry_run: bool) -> None:
    from calibration.importers.disagreement import judge_disagreements
    from calibration.importers.preview import (
        UNUSED_METRIC,
        disagreement_table,
        field_sentences,
        first_answers_table,
        first_golden_table,
        first_ratings_table,
        judges_table,
        kept_sentences,
        source_sentences,
        why_judges_disagree,
    )

    for warning in imported.warnings:
        warn(str(warning))
    if imported.created:
        say(f"{'Would create' if dry_run else 'Created'} the study {imported.study} in {location}.")
    import_plan = imported.import_plan
    if import_plan and (import_plan.sources or (dry_run and import_plan.merged.changed)):
        for each in import_plan.sources:
            say("\n  ".join([*source_sentences(each, import_plan.merged.study), *field_sentences(each.parsed)]))
        say_table(judges_table(import_plan, unused=str(UNUSED_METRIC)))
        if dry_run:
            say_table(first_answers_table(import_plan))
            say_table(first_ratings_table(import_plan))
            say_table(first_golden_table(import_plan))
        for disagreement in judge_disagreements(import_plan.merged.study, import_plan.scored_ids):
            say_table(disagreement_table(disagreement, 5))
            for sentence in why_judges_disagree(disagreement):
                say(sentence)
        say()
    for sentence in kept_sentences(import_plan) if import_plan else ():
        say(sentence)
    for source, added in imported.added:
        say(f"{source}: would add {added}." if dry_run else f"{source}: {added}.")
    if dry_run:
        say("This was a dry run, so nothing was stored.")
    elif imported.is_doubtful and imported.change:
        warn(f"If this was the wrong file or the wrong version, take it back: judgeproof undo {imported.change}")
