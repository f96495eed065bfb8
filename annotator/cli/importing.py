"""The `import` command."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from annotator.cli.common import Db, StudyName, open_database, say, warn

JudgeModel = Annotated[str | None, typer.Option(metavar="M", help="The model behind the scores.")]
JudgeOptions = Annotated[
    list[str] | None, typer.Option("--judge-option", metavar="K=V", help="An option of the judge. Repeatable.")
]


def import_(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Study folders, or files of one.")],
    version: Annotated[str | None, typer.Option(metavar="NAME", help="The version that gave these answers.")] = None,
    sample: Annotated[
        Literal["random", "targeted"] | None, typer.Option(help="How the rated answers were picked.")
    ] = None,
    judge_model: JudgeModel = None,
    judge_options: JudgeOptions = None,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Add files to a study: all or nothing, and nothing twice."""
    from annotator.review.importing import import_paths
    from calibration.study.declared import Declared, parse_pairs

    options = parse_pairs("--judge-option", judge_options or ())
    declared = Declared(version=version, sample=sample, judge_model=judge_model, judge_options=options)
    creating = any(path.is_dir() or path.suffix == ".yaml" for path in paths)
    with closing(open_database(db, create=creating)) as database, database.writing() as transaction:
        imported = import_paths(transaction, study, paths, declared)
    for warning in imported.warnings:
        warn(warning)
    if imported.created:
        say(f"Created the study {imported.study} in {database.name}.")
    for source, added in imported.added:
        say(f"{source}: {added}.")
