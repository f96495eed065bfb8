"""The commands that watch production, and feed its failures back."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli.common import (
    Db,
    StudyFolder,
    StudyName,
    access_to,
    load_study,
    reading,
    say,
    say_table,
    warn,
    writing,
)
from annotator.cli.requests import takes
from annotator.review.requests import TraceReviewRequest
from calibration.monitoring.requests import MonitorRequest

if TYPE_CHECKING:
    from calibration.monitoring.servers.client import Server

TracePaths = Annotated[
    list[Path],
    typer.Argument(metavar="TRACES...", help="A log of traces, or a tracing tool's export. Or folders of them."),
]
ServerKind = Annotated[str, typer.Argument(metavar="phoenix|langfuse", help="The kind of server.")]
Url = Annotated[
    str | None,
    typer.Option("--url", metavar="URL", help="Its address; else $JUDGEPROOF_PHOENIX_URL or $JUDGEPROOF_LANGFUSE_URL."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


@takes(MonitorRequest)
def monitor(request: MonitorRequest, traces: TracePaths, as_json: AsJson = False) -> None:
    """Watch production traces. Exits 1 if an alarm fires, and 2 if that can't be told."""
    from calibration.monitoring import alarms, output
    from calibration.monitoring.trace_tables import trace_files

    found = alarms.monitor(trace_files(traces), request)
    for problem in found.warnings:
        warn(str(problem))
    if as_json:
        typer.echo(output.to_json(found))
    else:
        if found.series:
            say_table(output.sparks_table(found))
            say_table(output.latest_table(found))
            say()
        for line in (*output.gaps(found), *output.alarm_sentences(found)):
            say(line)
        say(output.headline(found), bold=True)
    if unchecked := output.unchecked(found):
        warn("\n".join(map(str, unchecked)))
        raise typer.Exit(2)
    raise typer.Exit(1 if found.alarms else 0)


@takes(TraceReviewRequest)
def review_traces(request: TraceReviewRequest, traces: TracePaths, db: Db = None, study: StudyName = None) -> None:
    """Draw production traces for review."""
    from annotator.review.feedback import draw_traces
    from calibration.monitoring.trace_tables import trace_files

    way_on = "promote" if request.kind == "targeted" else "recheck --thresholds FILE"
    with access_to(db, study) as access:
        plan, warnings = draw_traces(access, trace_files(traces), request)
    for line in plan.describe():
        say(line)
    say(f"Once they are rated: judgeproof {way_on}")
    for warning in warnings:
        warn(str(warning))


def promote(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would be added.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Add the questions of the traces that reviewers rejected to the golden set."""
    from annotator.review.feedback import promote_failures
    from calibration.monitoring.failures import reviewed_traces
    from calibration.study.golden import without_duplicates
    from calibration.wording import counted, excerpt

    with (reading if dry_run else writing)(db, study) as stored:
        before = stored.load()
        reviewed = reviewed_traces(before)
        wanted = (failure.as_question() for failure in reviewed.new)
        added = without_duplicates(before.golden, wanted) if dry_run else promote_failures(stored)
    say(reviewed.describe())
    for question in added:
        say(f"  {question.question_id}  {excerpt(question.question)}")
    if added:
        say(f"{'Would add' if dry_run else 'Added'} {counted(len(added), 'question')} to the golden set.")
    else:
        say("There is no new question for the golden set.")
    if not dry_run and (bare := sum(not question.reference for question in added)):
        warn(f"Without an expected answer yet: {bare}. Write those under Setup, Study.")


def recheck(
    thresholds: Annotated[Path, typer.Option(metavar="FILE", help="The thresholds in use.")],
    folder: StudyFolder = None,
    batch: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Else the last 30 days of random traces. Repeatable.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="If one is broken, refit it and write here.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Hold thresholds against the labels on random traces. Exits 1 if it is time to recalibrate."""
    from annotator.cli.outputs import check_output, write_file
    from calibration.gate.file import read_thresholds
    from calibration.monitoring.recheck import Recheck

    check_output(output, thresholds, folder)
    found = Recheck(load_study(folder, db, study), read_thresholds(thresholds), batch or ())
    for warning in found.warnings:
        warn(warning)
    if as_json:
        typer.echo(found.to_json())
    else:
        for title, lines in found.by_rule():
            say(title, bold=True)
            for line in lines:
                say(f"  {line}")
        say(found.headline, bold=True)
    if output and found.status == "broken":
        file, lines = found.recalibrated()
        write_file(output, file.to_text())
        for line in (*lines, f"Wrote {output}."):
            (warn if as_json else say)(line)
    elif output:
        warn(f"No threshold is shown to be broken, so {output} was not written.")
    raise typer.Exit(1 if found.status == "broken" else 0)


def _server(kind: str, url: str | None) -> "Server":
    from calibration.errors import InputError
    from calibration.monitoring.servers import server_named

    server = server_named(kind)
    if not (address := url or server.configured_address()):
        raise InputError(f"Nothing says where {server.title} is.", f"Give --url, or set {server.address_variable()}.")
    return server(address, warn)


def pull(
    kind: ServerKind,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .jsonl file, new or from an earlier pull.")
    ],
    url: Url = None,
    project: Annotated[str, typer.Option(metavar="NAME", help="Phoenix's project, where it has several.")] = "",
    since: Annotated[
        str | None, typer.Option(metavar="WHEN", help="A date, or a time ago. Else since the last pull, or 7d.")
    ] = None,
) -> None:
    """Fetch traces and their scores from Phoenix or Langfuse. Keys are read from the environment."""
    import shlex

    from annotator.cli.outputs import check_output
    from calibration.errors import InputError
    from calibration.io.dates import moment_of, zone_called
    from calibration.monitoring.servers import pull as pulling
    from calibration.wording import counted

    def say_progress(pulled: pulling.Pulled) -> None:
        if not pulled.finished:
            warn(f"Page {pulled.pages}: {counted(len(pulled.traces), 'new trace')} so far.")

    check_output(output)
    if output.suffix != ".jsonl":
        raise InputError(f"{output}: a pull writes JSON Lines, so name a file that ends in .jsonl.")
    start = moment_of(since, zone_called("UTC")) if since else None
    with closing(_server(kind, url)) as server:
        if project and not server.has_projects:
            raise InputError(f"{server.title}'s keys say which project it is, so leave out --project.")
        pulled = pulling.pull(server, output, project=project, since=start, on_page=say_progress)
    say(pulled.describe())
    if pulled.added:
        say(f"`monitor`, `review-traces`, `import` and `gate` read it: judgeproof monitor {shlex.quote(str(output))}")


def push(
    kind: ServerKind,
    folder: StudyFolder = None,
    url: Url = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would be sent.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Write people's verdicts back to the traces in Phoenix or Langfuse. Each replaces the one sent before."""
    from calibration.monitoring.servers import server_named
    from calibration.monitoring.verdicts import pushed_sentence, verdicts_for
    from calibration.wording import counted

    tool = server_named(kind)
    verdicts = verdicts_for(load_study(folder, db, study), tool.name)
    if not verdicts:
        say(f"There is nothing to send: no trace from {tool.title} has all of its ratings yet.")
    elif dry_run:
        for each in verdicts:
            say(f"  {each.trace_id}  {each.name}  {each.label}  {each.value:.3g}")
        say(f"Would send {counted(len(verdicts), 'verdict')} to {tool.title}.")
    else:
        with closing(_server(kind, url)) as server:
            refused = server.push(verdicts)
        say(pushed_sentence(verdicts, refused, tool.title))
        raise typer.Exit(2 if refused else 0)
