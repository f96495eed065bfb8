"""The `release` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli.common import Db, StudyName, say, warn, writing
from annotator.cli.gating import MaxUnscored, Results, Thresholds, say_verdict
from annotator.cli.importing import Columns, Directions, FileFormat, IdColumn, JudgeModel, JudgeOptions, import_options

if TYPE_CHECKING:
    from annotator.store.studies import StoredStudy
    from calibration.analysis.releases.rows import ReleaseCheck


def release(
    results: Results,
    version: Annotated[str, typer.Option("--version", metavar="V", help="The run's name in the study.")],
    thresholds: Thresholds,
    baseline: Annotated[
        Path | None, typer.Option(metavar="RESULTS", help="The baseline's results, if the study lacks them.")
    ] = None,
    questions: Annotated[int, typer.Option(metavar="N", min=0, help="How many changed questions people check.")] = 20,
    more: Annotated[bool, typer.Option("--more", help="Add that many to a check that has begun.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="S", min=0, max=2**31 - 1, help="Repeats a draw.")] = None,
    accept: Annotated[
        str | None, typer.Option(metavar="REASON", help="Accept it, and move the file's baseline and anchor.")
    ] = None,
    reject: Annotated[str | None, typer.Option(metavar="REASON", help="Reject it.")] = None,
    max_unscored: MaxUnscored = 0.1,
    judge_model: JudgeModel = None,
    judge_options: JudgeOptions = None,
    columns: Columns = None,
    id_column: IdColumn = None,
    directions: Directions = None,
    file_format: FileFormat = None,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Import and gate a run, and have people check what changed. Run it again to see what they found.

    It exits as `gate` does, and with 0 once it has recorded a decision.
    """
    from annotator.hints import for_command
    from annotator.review.releases import current_check, decide_release, file_of_accepted, open_release
    from annotator.store.changes import command_user
    from calibration.errors import InputError
    from calibration.gate.file import read_thresholds
    from calibration.io.files import write_whole

    if accept is not None and reject is not None:
        raise InputError("Give --accept or --reject, not both.")
    if not version.strip():
        raise InputError("--version needs a name.")
    reason = reject if accept is None else accept
    file = read_thresholds(thresholds)
    options = import_options(
        version, judge_model, judge_options, columns, id_column, directions, file_format=file_format
    )
    with writing(db, study) as stored:
        opened = open_release(stored, file, results, options, baseline=baseline, max_unscored=max_unscored)
        name, outcome = opened.release.version, opened.outcome
        stored.journal.close()
        lines = []
        if reason is not None:
            decide_release(stored, name, "rejected" if accept is None else "accepted", reason, command_user())
        elif questions and (more or not current_check(stored.load(), name).drawn):
            lines = _ask(stored, name, questions, seed)
        after = stored.load()
        if accept is not None and (moved := file_of_accepted(after, name)):
            write_whole(thresholds, moved.to_text())
            lines = [f"Wrote {thresholds}, with {name} as its baseline and anchor. Commit it."]
    for warning in opened.warnings:
        warn(for_command(warning))
    if isinstance(outcome, InputError):
        warn(for_command(outcome.problem))
    elif reason is None:
        for doubt in outcome.warnings:
            warn(doubt)
        say_verdict(outcome)
        say()
    _say_check(current_check(after, name), lines)
    if reason is None:
        raise typer.Exit({"passed": 0, "failed": 1, "cannot_tell": 2}[opened.release.gate])


def _ask(stored: "StoredStudy", version: str, questions: int, seed: int | None) -> list[str]:
    """Draw the check. A study without reviewers keeps the release all the same."""
    from annotator.hints import for_command
    from annotator.review.releases import ask_people
    from calibration.errors import InputError

    try:
        plan = ask_people(stored, version, questions, seed)
    except InputError as error:
        warn(for_command(error.problem))
        return []
    for warning in plan.warnings if plan else ():
        warn(warning)
    return list(plan.describe()) if plan else ["No changed question is left that has what reviewers need to rate it."]


def _say_check(check: "ReleaseCheck", closing: list[str]) -> None:
    from calibration.report.releases import latest as words

    say(words.release_headline(check), bold=True)
    lines = words.people_sentences(check)
    if check.decided:
        lines = [*words.judge_sentences(check), *lines, *words.anchor_sentences(check)]
    elif check.people == "unclear" and check.undrawn:
        lines.append(f"To narrow that, add --more: {check.undrawn:,} changed questions are left.")
    for line in (*lines, *closing):
        say(f"  {line}")
    if check.advice != "wait" and not check.decided:
        say("  Decide on the Releases page, or add --accept REASON or --reject REASON.")
