"""The `import` command, and the options that say how a file is to be read."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from annotator.cli.common import Db, StudyName, open_database, say, say_table, warn

if TYPE_CHECKING:
    from annotator.review.importing import Imported
    from calibration.importers.options import ImportOptions

JudgeModel = Annotated[str | None, typer.Option(metavar="M", help="The model behind the scores.")]
JudgeOptions = Annotated[
    list[str] | None, typer.Option("--judge-option", metavar="K=V", help="An option of the judge. Repeatable.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="ROLE=COLUMN", help="The column or dotted path of the question, answer... Repeatable."
    ),
]
IdColumn = Annotated[str | None, typer.Option(metavar="COLUMN", help="Know questions by this id, not by their text.")]
Directions = Annotated[
    list[str] | None,
    typer.Option("--direction", metavar="METRIC=higher|lower", help="Which way is better. Repeatable."),
]
FileFormat = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="Read the files as this, where they aren't recognised: otlp, phoenix, mlflow, langfuse, inspect, "
        "label-studio, ragas, deepeval, promptfoo, golden, study or table.",
    ),
]


def import_options(
    version: str | None,
    judge_model: str | None,
    judge_options: Sequence[str] | None,
    columns: Sequence[str] | None,
    id_column: str | None,
    directions: Sequence[str] | None,
    *,
    file_format: str | None = None,
) -> "ImportOptions":
    from calibration.importers.options import ImportOptions, parse_pairs

    return ImportOptions(
        version=(version or "").strip() or None,
        judge_model=judge_model,
        judge_options=parse_pairs("--judge-option", judge_options or ()),
        columns=parse_pairs("--column", columns or ()) | ({"question_id": id_column} if id_column else {}),
        directions=parse_pairs("--direction", directions or (), at_last=True),
        format=file_format,
    )


def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...", help="Study folders, tables, or files of evaluation, tracing and labelling tools."
        ),
    ],
    version: Annotated[str | None, typer.Option(metavar="NAME", help="The version that gave these answers.")] = None,
    sample: Annotated[
        Literal["random", "targeted"] | None, typer.Option(help="How the rated answers were picked.")
    ] = None,
    judge_model: JudgeModel = None,
    judge_options: JudgeOptions = None,
    metrics: Annotated[
        list[str] | None,
        typer.Option("--metric", metavar="METRIC=CRITERION", help="What a metric or column measures. Repeatable."),
    ] = None,
    directions: Directions = None,
    columns: Columns = None,
    id_column: IdColumn = None,
    ratings: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN[=CRITERION]", help="One reviewer's ratings. Repeatable.")
    ] = None,
    reviewer: Annotated[str | None, typer.Option(metavar="NAME", help="Who gave all the file's ratings.")] = None,
    criterion: Annotated[str | None, typer.Option(metavar="C", help="For ratings that name none.")] = None,
    tool: Annotated[str | None, typer.Option(metavar="NAME", help="The tool behind a plain table's scores.")] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Read only this sheet of a workbook.")] = None,
    file_format: FileFormat = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be read, and change nothing.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Add files to a study: all or nothing, and nothing twice."""
    from dataclasses import replace

    from annotator.review.importing import import_paths, try_import
    from calibration.errors import InputError
    from calibration.importers.options import parse_pairs

    options = replace(
        import_options(version, judge_model, judge_options, columns, id_column, directions, file_format=file_format),
        sample=sample,
        metrics=parse_pairs("--metric", metrics or (), at_last=True),
        ratings=parse_pairs("--ratings", [text if "=" in text else f"{text}=" for text in ratings or ()], at_last=True),
        reviewer=reviewer,
        criterion=criterion,
        tool=tool,
        sheet=sheet,
    )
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
            if dry_run:
                imported = try_import(database, study, paths, options)
            else:
                with database.writing() as transaction:
                    imported = import_paths(transaction, study, paths, options)
    _say_imported(imported, location, dry_run=dry_run)


def _try_without_database(
    paths: Sequence[Path], options: "ImportOptions", study: str | None, *, has_rubric: bool
) -> "Imported":
    from tempfile import TemporaryDirectory

    from annotator.review.importing import try_import
    from annotator.store.studies import create_study
    from calibration.study.model import Study
    from calibration.study.rubric import load_rubric

    with TemporaryDirectory() as scratch, closing(open_database(f"{scratch}/trial.db", create=True)) as database:
        if not has_rubric:
            warn("There is no study yet, so this is read as after `judgeproof init NAME --rubric rag`.")
            with database.writing() as transaction:
                create_study(transaction, Study(name=study or "rag", rubric=load_rubric("rag")))
        return try_import(database, study, paths, options)


def _say_imported(imported: "Imported", location: str, *, dry_run: bool) -> None:
    from annotator.hints import HINTS, for_command
    from calibration.analysis.judges.disagreement import judge_disagreements
    from calibration.importers.remedies import ImportRemedy
    from calibration.report.imports import (
        disagreement_table,
        field_sentences,
        first_answers_table,
        first_golden_table,
        judges_table,
        kept_sentences,
        source_sentences,
        why_judges_disagree,
    )

    for warning in imported.warnings:
        warn(for_command(warning))
    if imported.created:
        say(f"{'Would create' if dry_run else 'Created'} the study {imported.study} in {location}.")
    import_plan = imported.import_plan
    if import_plan and (import_plan.sources or (dry_run and import_plan.merged.changed)):
        for each in import_plan.sources:
            say("\n  ".join([*source_sentences(each, import_plan.merged.study), *field_sentences(each.parsed)]))
        say_table(judges_table(import_plan, unused=HINTS[ImportRemedy.GIVE_METRIC_A_CRITERION].command))
        if dry_run:
            say_table(first_answers_table(import_plan))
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
