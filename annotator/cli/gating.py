"""The commands that take a threshold to CI."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from annotator.cli.common import Db, StudyFolder, StudyName, load_study, say, say_table, warn, without_collecting
from annotator.cli.importing import Columns, Directions, IdColumn, JudgeModel, JudgeOptions, import_options

if TYPE_CHECKING:
    from calibration.gate.checking.verdict import Verdict
    from calibration.gate.making.make import Export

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
    baseline_version: Annotated[str | None, typer.Option(metavar="V", help="Else the most often accepted.")] = None,
    policy: Annotated[Literal["balanced", "cautious", "lenient"], typer.Option()] = "balanced",
    max_error: Annotated[float, typer.Option(metavar="R", help="The promise of `cautious` or `lenient`.")] = 0.1,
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

    request = Request(
        criteria=criterion or (),
        judges=judge or (),
        baseline_version=baseline_version,
        policy=policy,
        max_error=max_error,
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
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write it as JUnit XML.")] = None,
    markdown: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write it for a pull request.")] = None,
) -> None:
    """Check a run against its baseline. Exits 0 if it passes, 1 if it fails, and 2 if that can't be told."""
    from calibration.errors import InputError
    from calibration.gate.output.junit import junit_refusal, junit_text
    from calibration.gate.output.markdown import markdown_refusal, markdown_text
    from calibration.gate.results import check_results
    from calibration.io.files import write_whole

    def write_reports(as_junit: str, as_markdown: str) -> None:
        for path, text in ((junit, as_junit), (markdown, as_markdown)):
            if path:
                write_whole(path, text)

    inputs = {path.resolve() for path in (results, thresholds, baseline, tags) if path}
    if clash := next((path for path in (junit, markdown) if path and path.resolve() in inputs), None):
        raise InputError(f"{clash}: the gate reads this file, so it won't write its verdict there.")
    try:
        declared = import_options(version, judge_model, judge_options, columns, id_column, directions)
        verdict = check_results(
            results, thresholds, declared, baseline=baseline, tags=tags, paired=not unpaired, max_unscored=max_unscored
        )
    except InputError as error:
        from annotator.hints import for_command

        # Or CI would show the files of an earlier run.
        message = for_command(error.problem)
        write_reports(junit_refusal(message), markdown_refusal(message))
        raise
    if junit or markdown:
        write_reports(junit_text(verdict), markdown_text(verdict))
    for warning in verdict.warnings:
        warn(warning)
    if as_json:
        typer.echo(verdict.to_json())
    else:
        _say_verdict(verdict)
    raise typer.Exit(0 if verdict.passed else 1)


def _say_verdict(verdict: "Verdict") -> None:
    from calibration.gate.output import text as output

    for rule in verdict.rules:
        say(output.title_of(rule), bold=True)
        for sentence in output.rule_sentences(rule):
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
    """Make an accepted run the baseline. The thresholds stay, so no new labels are needed."""
    from calibration.errors import InputError
    from calibration.gate.file import read_thresholds
    from calibration.gate.making.make import move_baseline
    from calibration.gate.results import read_run

    if kind != "json" and (output is None or output.resolve() == thresholds.resolve()):
        raise InputError(f"--format {kind} needs a file of its own. Name it with -o.")
    file = read_thresholds(thresholds)
    declared = import_options(version, judge_model, judge_options, columns, id_column, directions)
    run = read_run(results, file.questions, declared, tags=tags)
    _write(move_baseline(file, run, max_unscored), output or thresholds, kind)
