"""The `report` command."""

from typing import Annotated

import typer

from annotator.cli.common import Db, StudyFolder, StudyName, load_study, say, say_table


def report(
    folder: StudyFolder = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Say how far reviewers and judges agree, and what to do next."""
    from calibration.report.build import build_report
    from calibration.report.tables import all_tables
    from calibration.wording import counted

    found = build_report(load_study(folder, db, study))
    if as_json:
        typer.echo(found.to_json())
        return
    say(f"{found.study}: {counted(found.answers, 'answer')} to {counted(found.questions, 'question')}.", bold=True)
    for note in filter(None, (found.notice, *found.notes)):
        say(note)
    for each in all_tables(found):
        say_table(each)
    for finding in found.findings:
        say()
        say(f"{finding.criterion}: {finding.headline}", bold=True)
        say(" ".join(finding.sentences))
    say()
    say("Next", bold=True)
    for position, step in enumerate(found.next_steps, start=1):
        say(f"{position}. {step}")
