"""The commands that take a threshold to CI."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from annotator.cli.common import Db, StudyFolder, StudyName, load_study, say, say_table, warn
from annotator.cli.importing import JudgeModel, JudgeOptions


def thresholds(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")],
    folder: StudyFolder = None,
    criterion: Annotated[list[str] | None, typer.Option(metavar="C", help="Gate on this. Repeatable.")] = None,
    judge: Annotated[
        list[str] | None, typer.Option(metavar="[CRITERION=]J", help="Use this judge. Repeatable.")
    ] = None,
    baseline_version: Annotated[str | None, typer.Option(metavar="V", help="Else the most often accepted.")] = None,
    policy: Annotated[Literal["balanced", "cautious", "lenient"], typer.Option()] = "balanced",
    max_error: Annotated[float, typer.Option(metavar="R", help="The promise of `cautious` or `lenient`.")] = 0.1,
    min_pass_rate: Annotated[
        float | None, typer.Option(metavar="R", min=0, max=1, help="Also fail a run below this.")
    ] = None,
    must_pass: Annotated[
        list[str] | None, typer.Option(metavar="TAG", help="One bad answer here fails a run. Repeatable.")
    ] = None,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Write thresholds whose error rates are known, for `gate`."""
    from calibration.gate.choose import Request
    from calibration.gate.make import make_thresholds
    from calibration.report.evidence import Evidence
    from calibration.study.files import write_whole

    request = Request(
        criteria=criterion or (),
        judges=judge or (),
        baseline_version=baseline_version,
        policy=policy,
        max_error=max_error,
        min_pass_rate=min_pass_rate,
        must_pass=must_pass or (),
    )
    export = make_thresholds(Evidence(load_study(folder, db, study)), request)
    write_whole(output, export.file.to_text())
    for line in (*export.summary, f"Wrote {output}."):
        say(line)
    for warning in export.warnings:
        warn(warning)


def gate(
    results: Annotated[Path, typer.Argument(metavar="RESULTS", help="A folder with items.jsonl and scores.csv.")],
    thresholds: Annotated[Path, typer.Option(metavar="FILE", help="What `thresholds` wrote.")],
    version: Annotated[str | None, typer.Option(metavar="V", help="The version, where there are several.")] = None,
    baseline: Annotated[Path | None, typer.Option(metavar="RESULTS", help="Compare with these instead.")] = None,
    unpaired: Annotated[bool, typer.Option("--unpaired", help="The run is on other questions.")] = False,
    max_unscored: Annotated[
        float, typer.Option(metavar="R", min=0, max=1, help="The share of scores that may have failed.")
    ] = 0.1,
    judge_model: JudgeModel = None,
    judge_options: JudgeOptions = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
) -> None:
    """Check a run against its baseline. Exits 0 if it passes, 1 if it fails, and 2 if that can't be told."""
    from dataclasses import replace

    from calibration.gate import output
    from calibration.gate.check import check
    from calibration.gate.file import read_thresholds
    from calibration.gate.results import read_run
    from calibration.study.declared import Declared, parse_pairs

    file = read_thresholds(thresholds)
    options = parse_pairs("--judge-option", judge_options or ())
    declared = Declared(version=version, judge_model=judge_model, judge_options=options)
    run, old = read_run(results, file.questions, declared), None
    if baseline:
        old = read_run(baseline, file.questions, replace(declared, version=None), if_several=file.baseline_version)
    verdict = check(file, run, baseline=old, paired=not unpaired, max_unscored=max_unscored)
    for warning in verdict.warnings:
        warn(warning)
    if as_json:
        typer.echo(verdict.to_json())
    else:
        for rule in verdict.rules:
            say(output.title_of(rule), bold=True)
            say(" ".join(output.rule_sentences(rule)))
            say_table(output.tags_table(rule))
            say_table(output.worst_table(rule, verdict.paired))
            say()
        say(output.headline(verdict), bold=True)
    raise typer.Exit(0 if verdict.passed else 1)
