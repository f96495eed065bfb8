"""The `release` command."""

from typing import Literal

import typer

from annotator.cli.common import Db, StudyName, access_to, say, warn
from annotator.cli.gating import EXIT_CODES
from annotator.cli.requests import takes
from calibration.gate.requests import ReleaseRequest


@takes(ReleaseRequest)
def release(request: ReleaseRequest, db: Db = None, study: StudyName = None) -> None:
    """Import and gate a run, and have people read what changed until it is clear. Run it again to see their verdict.

    It exits with 1 if the advice is not to ship or the release stands rejected, and with 0 if it stands accepted or a
    decision was just recorded. Otherwise it exits as `gate` does.
    """
    from annotator.review import releases
    from annotator.review.checks import check_of, settled_check
    from annotator.store.changes import command_user
    from calibration.errors import InputError
    from calibration.gate.file import read_thresholds
    from calibration.releases.decided_file import stands_on
    from calibration.topics.releases import verdict as words
    from calibration.topics.releases.history import check_row

    if request.accept is not None and request.reject is not None:
        raise InputError("Give --accept or --reject, not both.")
    reason = request.reject if request.accept is None else request.accept
    file = read_thresholds(request.thresholds)
    with access_to(db, study) as access:
        opened = releases.open_release(access, file, request)
        name, warnings = opened.release.version, list(opened.warnings)
        if reason is None:
            done, more_warnings = releases.begin_check(access, name, request)
            warnings += more_warnings
        else:
            with access.planning(lambda stored: settled_check(stored, name)) as (stored, judged):
                choice: Literal["accepted", "rejected"] = "rejected" if request.accept is None else "accepted"
                decision = releases.decide_release(
                    stored, judged, choice, reason, command_user(), override=request.override
                )
                done = releases.move_file(stored, request.thresholds, opened.release, decision)
        with access.reading() as stored:
            check = check_row(check_of(stored, name))
    is_accepted = check.decided is not None and check.decided.choice == "accepted"
    say(words.release_headline(check), bold=True)
    say(" ".join(words.verdict_sentences(check)))
    for line in filter(None, [done, *(words.before_accepting(check) if is_accepted or not check.decided else ())]):
        say(line)
    if check.advice != "wait" and not check.decided:
        more = ", or have people read on with --more" if check.advice == "open" and check.undrawn else ""
        say(f"Decide on the Releases page, or add --accept REASON or --reject REASON{more}.")
    for warning in warnings:
        warn(str(warning))
    if reason is not None:
        return
    if is_accepted != stands_on(file, opened.release):
        flag = "--accept" if is_accepted else "--reject"
        warn(f"{request.thresholds} doesn't follow the decision on {name}. Add {flag} REASON to move it.")
    if check.decided or check.advice == "dont_ship":
        raise typer.Exit(0 if is_accepted else 1)
    raise typer.Exit(EXIT_CODES[check.gate])
