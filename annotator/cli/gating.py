"""The commands that take a threshold to CI."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from annotator.cli.common import Db, StudyFolder, StudyName, load_study, say, say_table, warn, without_collecting
from annotator.cli.importing import Columns, Directions, FileFormat, IdColumn, JudgeModel, JudgeOptions, import_options
from annotator.cli.outputs import check_output

if TYPE_CHECKING:
    from calibration.gate.checking.verdict import Verdict
    from calibration.gate.making.make import Export
    from calibration.importers.options import ImportOptions

Formats = Literal["json", "deepeval", "ragas", "promptfoo"]
Format = Annotated[Formats, typer.Option("--format", help="For `gate`, or for that tool without judgeproof.")]
Results = Annotated[
    Path,
    typer.Argument(metavar="RESULTS", help="A tool's results, a table, or a folder with items.jsonl and scores.csv."),
]
Thresholds = Annotated[Path, typer.Option("--thresholds", metavar="FILE", help="What `thresholds` wrote.")]
Version = Annotated[
    str | None, typer.Option("--version", metavar="V", help="Chooses among versions, or names the one.")
]
MaxUnscored = Annotated[
    float, typer.Option(metavar="R", min=0, max=1, help="The share of scores that may have failed.")
]
Tags = Annotated[Path | None, typer.Option("--tags", metavar="FILE", help="A table with the tags of new questions.")]


def thresholds(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")],
    folder: StudyFolder = None,
    criterion: Annotated[
        list[str] | None,
        typer.Option(metavar="C", help="Gate on this, or on `declines` or a figure like `recall@5`. Repeatable."),
    ] = None,
    judge: Annotated[
        list[str] | None,
        typer.Option(metavar="[CRITERION=]J", help="Use this judge, `panel` or `panel:A+B`. Repeatable."),
    ] = None,
    baseline_version: Annotated[
        str | None, typer.Option(metavar="V", help="Else the last accepted release, or the best rated.")
    ] = None,
    policy: Annotated[Literal["balanced", "cautious", "lenient"], typer.Option()] = "balanced",
    max_error: Annotated[float, typer.Option(metavar="R", help="The promise of `cautious` or `lenient`.")] = 0.1,
    max_drop: Annotated[
        float, typer.Option(metavar="POINTS", help="The smallest drop in accepted answers that fails a run.")
    ] = 3,
    min_pass_rate: Annotated[
        float | None, typer.Option(metavar="R", min=0, max=1, help="Also fail a run below this.")
    ] = None,
    must_pass: Annotated[
        list[str] | None, typer.Option(metavar="TAG", help="One bad answer here fails a run. Repeatable.")
    ] = None,
    kind: Format = "json",
    per_answer: Annotated[
        bool, typer.Option("--per-answer", help="In a tool's format, assert on each answer and not on the run.")
    ] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Write thresholds whose error rates are known, for `gate` or for another tool."""
    from calibration.analysis.evidence import Evidence
    from calibration.gate.making.choose import Request
    from calibration.gate.making.make import make_thresholds

    check_output(output, folder)
    request = Request(
        criteria=criterion or (),
        judges=judge or (),
        baseline_version=baseline_version,
        policy=policy,
        max_error=max_error,
        max_drop=max_drop,
        min_pass_rate=min_pass_rate,
        must_pass=must_pass or (),
        tool=None if kind == "json" else kind,
    )
    _write(make_thresholds(Evidence(load_study(folder, db, study)), request), output, kind, per_answer=per_answer)


def _write(export: "Export", output: Path, kind: Formats, *, per_answer: bool = False) -> None:
    from annotator.hints import for_command
    from calibration.gate.exports.write import in_format
    from calibration.io.files import write_whole

    written = in_format(export, kind, per_answer=per_answer)
    write_whole(output, written.text)
    for line in (*written.summary, f"Wrote {output}."):
        say(line)
    for warning in written.warnings:
        warn(for_command(warning))


@without_collecting()
def gate(
    results: Results,
    thresholds: Thresholds,
    version: Version = None,
    baseline: Annotated[Path | None, typer.Option(metavar="RESULTS", help="Compare with these instead.")] = None,
    unpaired: Annotated[bool, typer.Option("--unpaired", help="The run is on other questions.")] = False,
    max_unscored: MaxUnscored = 0.1,
    judge_model: JudgeModel = None,
    judge_options: JudgeOptions = None,
    tags: Tags = None,
    columns: Columns = None,
    id_column: IdColumn = None,
    directions: Directions = None,
    file_format: FileFormat = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write it as JUnit XML.")] = None,
    markdown: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write it for a pull request.")] = None,
) -> None:
    """Check a run against its baseline. Exits 0 if it passes, 1 if it fails, and 2 if that can't be told."""
    from calibration.errors import InputError
    from calibration.gate.checking.check import check
    from calibration.gate.file import read_thresholds
    from calibration.gate.output.junit import junit_refusal, junit_text
    from calibration.gate.output.markdown import markdown_refusal, markdown_text
    from calibration.gate.output.offer import check_offer
    from calibration.gate.results import read_runs
    from calibration.io.files import write_whole

    def write_reports(as_junit: str, as_markdown: str) -> None:
        for path, text in ((junit, as_junit), (markdown, as_markdown)):
            if path:
                write_whole(path, text)

    for path in (junit, markdown):
        check_output(path, results, thresholds, baseline, tags)
    try:
        declared = import_options(
            version, judge_model, judge_options, columns, id_column, directions, file_format=file_format
        )
        file = read_thresholds(thresholds)
        run, old = read_runs(file, results, declared, baseline=baseline, tags=tags)
        verdict = check(file, run, baseline=old, paired=not unpaired, max_unscored=max_unscored)
    except InputError as error:
        from annotator.hints import for_command

        # Or CI would show the files of an earlier run.
        message = for_command(error.problem)
        write_reports(junit_refusal(message), markdown_refusal(message))
        raise
    # A file that is named `results` every week must not enter the study under its baseline's name.
    name = f"{run.version}-new" if run.version == verdict.baseline_version and not version else run.version
    offer = check_offer(verdict, run, _release_command(results, name, thresholds, baseline, declared, max_unscored))
    if junit or markdown:
        write_reports(junit_text(verdict), markdown_text(verdict, offer))
    for warning in verdict.warnings:
        warn(warning)
    if as_json:
        typer.echo(verdict.to_json())
    else:
        say_verdict(verdict)
        if offer:
            say(f"\n{offer.sentence}")
            typer.echo(f"  {offer.command}")
    raise typer.Exit(0 if verdict.passed else 1)


def _release_command(
    results: Path, version: str, thresholds: Path, baseline: Path | None, declared: "ImportOptions", max_unscored: float
) -> str:
    """The `release` command that reads the run as this `gate` did."""
    from calibration.wording import printable

    words = ["judgeproof", "release", str(results), "--version", version, "--thresholds", str(thresholds)]
    if baseline:
        words += ["--baseline", str(baseline)]
    if declared.format:
        words += ["--format", declared.format]
    if declared.judge_model:
        words += ["--judge-model", declared.judge_model]
    pairs = {"--judge-option": declared.judge_options, "--column": declared.columns, "--direction": declared.directions}
    for flag, given in pairs.items():
        for name, value in given.items():
            words += [flag, f"{name}={value}"]
    if max_unscored != 0.1:
        words += ["--max-unscored", str(max_unscored)]
    return printable(shlex.join(words))


def say_verdict(verdict: "Verdict") -> None:
    from calibration.gate.output import text as output

    for rule in verdict.rules:
        say(output.title_of(rule), bold=True)
        for sentence in output.rule_sentences(rule, verdict):
            say(f"  {sentence}")
        for table in output.rule_tables(rule, verdict.paired):
            say_table(table)
        say()
    say(output.headline(verdict), bold=True)


def baseline(
    results: Results,
    thresholds: Thresholds,
    version: Version = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not over the thresholds.")
    ] = None,
    kind: Format = "json",
    max_unscored: MaxUnscored = 0.1,
    judge_model: JudgeModel = None,
    judge_options: JudgeOptions = None,
    tags: Tags = None,
    columns: Columns = None,
    id_column: IdColumn = None,
    directions: Directions = None,
) -> None:
    """Make a run the baseline. The thresholds stay, and so does the anchor, which only people move."""
    from calibration.errors import InputError
    from calibration.gate.file import read_thresholds
    from calibration.gate.making.make import move_baseline
    from calibration.gate.results import read_run

    if kind != "json" and (output is None or output.resolve() == thresholds.resolve()):
        raise InputError(f"--format {kind} needs a file of its own. Name it with -o.")
    if output and output.resolve() != thresholds.resolve():
        check_output(output, results, tags)
    file = read_thresholds(thresholds)
    declared = import_options(version, judge_model, judge_options, columns, id_column, directions)
    run = read_run(results, file.questions, declared, tags=tags)
    _write(move_baseline(file, run, max_unscored), output or thresholds, kind)
