"""Commands on reviewers and their tasks."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from annotator.cli.common import Db, StudyName, access_to, open_database, reading, say, warn, writing
from annotator.cli.outputs import write_file
from annotator.cli.requests import is_given, takes
from annotator.review.requests import BatchRequest

Person = Annotated[str, typer.Argument(metavar="NAME", help="The person.")]


def invite(
    context: typer.Context,
    name: Person,
    lead: Annotated[bool, typer.Option("--lead", help="Let them see all results, and run the study.")] = False,
    email: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            show_default=False,
            help="Let them sign in with this company address, in place of a link.",
        ),
    ] = "",
    url: Annotated[
        str, typer.Option(metavar="BASE", envvar="JUDGEPROOF_URL", help="Where they reach the server.")
    ] = "http://127.0.0.1:8501",
    # Without a URL, the link leads to where `serve` listens in the same environment.
    host: Annotated[str, typer.Option(envvar="JUDGEPROOF_LISTEN_HOST", hidden=True)] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="JUDGEPROOF_LISTEN_PORT", hidden=True, min=0, max=65535)] = 8501,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Make a personal link, or invite by e-mail address. Inviting again replaces the old one."""
    from annotator.review import team
    from annotator.review.sign_in import AccessSettings
    from calibration.errors import InputError

    base = team.checked_base(url if is_given(context, "url") or not port else team.address_of(host, port))
    if not email and not AccessSettings.from_environment().personal_links:
        raise InputError("Personal links are switched off here. Give their address with --email.")
    invitation = None
    if lead and study is None:
        # A new server has no study yet, and needs someone who can make one.
        with closing(open_database(db, create=bool(email))) as database:
            invitation = team.invite_first_lead(database, name, email)
    if invitation is None:
        with writing(db, study) as stored:
            invitation = team.invite(stored, name, lead=lead, email=email)
    if invitation.replaces_link:
        warn(f"The earlier link of {invitation.member.name} no longer works.")
    if team.is_local(base):
        warn(f"{team.LOCAL_ONLY} See --url.")
    who = f"{invitation.member.name} ({invitation.member.role})"
    say(f"{who} can sign in as {invitation.email} at:" if email else f"The link of {who}, shown only now:")
    typer.echo(invitation.link(base))


def revoke(name: Person, db: Db = None, study: StudyName = None) -> None:
    """End a personal link. The person's ratings are kept."""
    from annotator.review import team

    with writing(db, study) as stored:
        member = team.revoke(stored, name)
    say(f"The link of {member.name} no longer works.")


def hand_over(
    name: Person,
    to: Annotated[str | None, typer.Option(metavar="NAME", help="Who takes them.")] = None,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Give them to nobody.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Give a reviewer's unfinished tasks to another."""
    from annotator.review import team
    from calibration.errors import InputError

    if withdraw == (to is not None):
        raise InputError("Give either --to NAME or --withdraw.")
    with writing(db, study) as stored:
        moved, stayed = team.hand_over(stored, name, to)
    say(team.handed_over(name, to, moved, stayed))


def workbook(
    name: Person,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The .xlsx file to write.")],
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Write a reviewer's tasks as a blinded Excel workbook."""
    from annotator.review.workbook.write import workbook_for
    from calibration.errors import InputError
    from calibration.wording import counted

    if output.suffix.casefold() != ".xlsx":
        raise InputError(f"{output}: the name of a workbook ends in .xlsx.")
    if output.exists():
        raise InputError(f"{output}: it exists, and may hold a reviewer's work. Choose another name.")
    with reading(db, study) as stored:
        content, tasks = workbook_for(stored, name)
    write_file(output, content)
    say(f"Wrote {counted(tasks, 'task')} to {output}. When it comes back filled in: judgeproof import {output}")


@takes(BatchRequest)
def batch(
    request: BatchRequest,
    questions: Annotated[int | None, typer.Option(metavar="N", min=1, help="Tasks of two versions' answers.")] = None,
    answers: Annotated[int | None, typer.Option(metavar="N", min=1, help="Tasks of one answer.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show its cost, and what it can establish.")] = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Draw answers for review, and share the tasks out evenly."""
    from annotator.review.batches.assign import draw_batch, preview_batch
    from calibration.analysis.evidence import Evidence
    from calibration.errors import InputError
    from calibration.report.next_steps import PILOT, pilot_warning
    from calibration.topics.reviewers import rounds

    if sum(size is not None for size in (questions, answers, request.minutes)) != 1:
        raise InputError("Give one of --questions, --answers and --minutes.")
    draw = request.but(unit="questions" if questions else "answers" if answers else None, size=questions or answers)
    with access_to(db, study) as access:
        with access.reading() as stored:
            before, preview = stored.load(), dry_run and preview_batch(stored, draw)
        plan = preview or draw_batch(access, draw)
    main = not draw.targeted and not plan.batch.name.casefold().startswith(PILOT)
    for warning in filter(None, [main and pilot_warning(before, rounds(before)), *plan.warnings]):
        warn(str(warning))
    for line in (*plan.describe(), *plan.outlook(Evidence(before))):
        say(line)
    if dry_run:
        say(f"Nothing was drawn. To draw exactly this, leave out --dry-run and add --seed {plan.batch.seed}.")
