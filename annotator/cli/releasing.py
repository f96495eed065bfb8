"""The `release` command."""

from typing import TYPE_CHECKING

import typer

from annotator.cli.common import Db, StudyName, say, warn, writing
from annotator.cli.gating import EXIT_CODES
from annotator.cli.requests import takes
from calibration.gate.requests import ReleaseRequest

if TYPE_CHECKING:
    from annotator.store.studies import StoredStudy
    from calibration.analysis.releases.rows import ReleaseCheck


@takes(ReleaseRequest)
def release(request: ReleaseRequest, db: Db = None, study: StudyName = None) -> None:
    """Import and gate a run, and have people check what changed. Run it again to see what they found.

    It exits as `gate` does, and with 0 once it has recorded a decision.
    """
    from annotator.hints import for_command
    from annotator.review.releases import current_check, decide_release, file_of_accepted, open_release
    from annotator.store.changes import command_user
    from calibration.errors import InputError
    from calibration.gate.file import read_thresholds
    from calibration.io.files import write_whole

    if request.accept is not None and request.reject is not None:
        raise InputError("Give --accept or --reject, not both.")
    reason = request.reject if request.accept is None else request.accept
    file = read_thresholds(request.thresholds)
    with writing(db, study) as stored:
        opened = open_release(stored, file, request)
        name, verdict = opened.release.version, opened.verdict
        stored.journal.close()
        lines = []
        if reason is not None:
            decide_release(stored, name, "rejected" if request.accept is None else "accepted", reason, command_user())
        elif request.questions and (request.more or not current_check(stored.load(), name).drawn):
            lines = _ask(stored, name, request.questions, request.seed)
        after = stored.load()
        if request.accept is not None and (moved := file_of_accepted(after, name)):
            write_whole(request.thresholds, moved.to_text())
            lines = [f"Wrote {request.thresholds}, with {name} as its baseline and anchor. Commit it."]
    _say_check(current_check(after, name), [*opened.release.reasons[:3], *lines] if reason is None else lines)
    for warning in (*map(for_command, opened.warnings), *verdict.warnings()):
        warn(warning)
    if reason is None:
        raise typer.Exit(EXIT_CODES[verdict.outcome])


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
