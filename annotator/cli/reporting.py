"""The `report` command."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli.common import Db, StudyFolder, StudyName, load_study, say, say_table, warn, without_collecting
from annotator.cli.outputs import check_output, write_file
from annotator.cli.retrieving import say_sections

if TYPE_CHECKING:
    from calibration.report.model import CriterionSummary, Report


def report(
    folder: StudyFolder = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the report, with its charts, as one file.")
    ] = None,
    summary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one printed page on the latest release, for a manager.")
    ] = None,
    details: Annotated[bool, typer.Option("--details", help="Print every finding and table.")] = False,
    swap: Annotated[
        tuple[str, str] | None, typer.Option(metavar="OLD NEW", help="Hold a judge against its replacement.")
    ] = None,
    promise: Annotated[
        float | None, typer.Option(metavar="RATE", help="Count the labels for this false pass promise, such as 0.05.")
    ] = None,
    width: Annotated[
        float | None,
        typer.Option(metavar="W", help="Count the labels for a false pass interval this wide, such as 0.2."),
    ] = None,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Say how far reviewers and judges agree, and what to do next."""
    for output in (html, summary):
        check_output(output, folder)
    if html and summary and html.resolve() == summary.resolve():
        from calibration.errors import InputError

        raise InputError("--html and --summary name the same file.")
    with without_collecting():
        from calibration.analysis.evidence import Evidence
        from calibration.analysis.judges.swaps import named_swaps
        from calibration.report.build import report_from
        from calibration.report.judges.comparisons import swap_sentences
        from calibration.report.plans import asked_plans
        from calibration.stats.estimate import check_share

        evidence = Evidence(load_study(folder, db, study))
        for flag, share in (("--promise", promise), ("--width", width)):
            if share is not None:
                check_share(flag, share)
        plans = asked_plans(evidence, promise, width)
        swaps = named_swaps(evidence, *swap) if swap else []
        found = report_from(evidence)
    found = replace(found, swaps=tuple(swaps) or found.swaps, plans=tuple(plans) or found.plans)
    if summary:
        from calibration.render.release_summary import release_summary

        today = datetime.now(UTC).date()
        write_file(summary, release_summary(found.release_checks, today, found.notice))
        warn(f"Wrote {summary}.")
    if html:
        from calibration.render.html import render_html

        write_file(html, render_html(found, evidence))
        warn(f"Wrote {html}.")
    if as_json:
        typer.echo(found.to_json())
        return
    asked = [f"{row.criterion}: {' '.join(swap_sentences(row))}" for row in swaps] + [plan.sentence for plan in plans]
    if details or not (asked or html or summary):
        _say_report(found, details=details)
    for line in asked:
        say(line)


def _say_report(found: "Report", *, details: bool) -> None:
    from calibration.report import tables
    from calibration.report.releases.latest import latest_release_lines
    from calibration.report.retrieval import report_sections
    from calibration.report.sections import planted_faults
    from calibration.wording import counted

    say(f"{found.study}: {counted(found.answers, 'answer')} to {counted(found.questions, 'question')}.", bold=True)
    if found.findings and not details:
        say("Brackets hold 95% intervals. --details prints the tables, and --html FILE draws the charts.")
    for note in filter(None, (found.notice, *found.notes)):
        say(note)
    for caution in found.cautions:
        say(f"Warning: {caution}")
    for each in (tables.labels_table, tables.agreement_table, tables.overall_table) if details else ():
        say_table(each(found))
    for finding in found.findings:
        say()
        say(f"On {finding.criterion}, {finding.headline}", bold=True)
        (_say_in_full if details else _say_briefly)(found, finding)
    say_sections([*planted_faults(found), *report_sections(found.retrieval)], with_tables=details)
    if found.release_checks:
        say()
        say(" ".join(latest_release_lines(found.release_checks)), bold=True)
    say()
    say("Next", bold=True)
    for position, step in enumerate(found.next_steps, start=1):
        say(f"{position}. {step}")


def _say_briefly(found: "Report", finding: "CriterionSummary") -> None:
    from calibration.analysis.rows import about
    from calibration.report.judges.comparisons import swap_sentences
    from calibration.report.sections import verdicts_of

    others = verdicts_of(found, finding)[1:]
    lines = [*finding.sentences, *(f"Warning: {line}" for line in finding.warnings), finding.which_judge]
    lines += [line for other in others for line in (other.sentence, *(f"Warning: {w}" for w in other.warnings))]
    lines += [" ".join(swap_sentences(row)) for row in about(found.swaps, finding.criterion)]
    for line in filter(None, [*lines, finding.which_version if finding.judge or finding.best_version else None]):
        say(f"  {line}")


def _say_in_full(found: "Report", finding: "CriterionSummary") -> None:
    from calibration.report.sections import all_sections
    from calibration.report.tables import false_passes_table

    for name, section in all_sections(found, finding).items():
        say_sections([section], with_tables=True)
        if name == "failures":
            say_table(false_passes_table(found, finding.criterion, finding.judge))
