"""The people of a study: their links, their progress, and moving tasks between them."""

import ipaddress
import socket
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from annotator.review.access import new_token, token_hash
from annotator.review.sign_in import ONCE_PREFIX, checked_email
from annotator.store import links
from annotator.store.database import Database, Transaction
from annotator.store.stored_study import StoredStudy
from annotator.store.studies import checked_name, lock_study, study_ids
from calibration.errors import InputError
from calibration.study.history.model import ChangeKind
from calibration.study.model import Study
from calibration.study.records import Member, Role, Task
from calibration.study.steps import all_work, answered_under, open_steps, still_open, task_steps
from calibration.study.tables import MEMBERS, PREFERENCES, RATINGS, TASKS
from calibration.wording import counted, listed

FIRST_LEAD = "lead"
LOCAL_ONLY = (
    "This link will only work on this computer. For others, serve on an address that they can reach, "
    "and put that address in the link."
)


@dataclass(frozen=True)
class Invitation:
    member: Member
    # Empty for an invitation to the company sign-in, which has an address instead.
    token: str
    replaces_link: bool
    email: str = ""

    def link(self, base: str) -> str:
        """What the person is to open."""
        return f"{checked_base(base)}/sign-in" if self.email else link_to(base, self.token)


def address_of(host: str, port: int) -> str:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def link_to(base: str, token: str) -> str:
    return f"{checked_base(base)}/join/{token}"


def checked_base(base: str) -> str:
    try:
        parts = urlsplit(base.strip() if "://" in base else f"http://{base.strip()}")
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.path.strip("/") or parts.query or parts.fragment:
        raise InputError(f"{base!r} should be a server's address without a path, such as https://review.example.org.")
    return f"{parts.scheme}://{parts.netloc}"


def is_local(base: str) -> bool:
    host = urlsplit(checked_base(base)).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def find_member(members: Sequence[Member], name: str) -> Member | None:
    return next((member for member in members if member.name.casefold() == name.strip().casefold()), None)


def require_member(members: Sequence[Member], name: str) -> Member:
    if member := find_member(members, name):
        return member
    raise InputError(f"Nobody called {name!r} has been invited. The study has: {listed(m.name for m in members)}.")


def invite(stored: StoredStudy, name: str, *, lead: bool = False, email: str = "") -> Invitation:
    """Give a person a link, or let them sign in with this address. Inviting them again ends their earlier access."""
    name, email = checked_name(name, "A reviewer"), email and checked_email(email)
    for other, address in addresses(stored).items():
        if address == email and other.casefold() != name.casefold():
            raise InputError(f"{email} is the address of {other} already.")
    return _give_access(stored.transaction, stored.id, _joined(stored, name, lead=lead), email)


def invite_first_lead(database: Database, name: str, email: str = "") -> Invitation | None:
    """Name the lead of the first study to come. None if there is a study already."""
    member, email = Member(name=checked_name(name, "A lead"), role="lead"), email and checked_email(email)
    with database.writing() as transaction:
        return None if study_ids(transaction) else _give_access(transaction, None, member, email)


def _give_access(transaction: Transaction, study_id: int | None, member: Member, email: str) -> Invitation:
    replaces_link = links.remove_links(transaction, study_id, member.name) > 0
    if email:
        links.add_invitation(transaction, study_id, member.name, email)
        return Invitation(member, "", replaces_link, email)
    token = new_token()
    links.add_link(transaction, study_id, member.name, token_hash(token))
    return Invitation(member, token, replaces_link)


def addresses(stored: StoredStudy) -> dict[str, str]:
    """The e-mail address of each person who is invited to sign in."""
    return links.invited_addresses(stored.transaction, stored.id)


def _joined(stored: StoredStudy, name: str, *, lead: bool) -> Member:
    """The member with this name, who is about to get a link. The history says so."""
    member = find_member(stored.read(MEMBERS), name)
    if member is None:
        # Ratings imported under this name are the same person's.
        known = {row.reviewer.casefold(): row.reviewer for kind in (RATINGS, PREFERENCES) for row in stored.read(kind)}
        member = Member(name=known.get(name.casefold(), name), role="lead" if lead else "reviewer")
        stored.describe("invite", f"Invited {member.name} as a {member.role}")
        stored.add(MEMBERS, [member])
    else:
        stored.describe(ChangeKind.LINK, f"Gave {member.name} a new link")
        stored.repeat(MEMBERS, [member])
    stored.journal.close()
    return set_role(stored, member.name, "lead") if lead else member


def set_role(stored: StoredStudy, name: str, role: Role) -> Member:
    member = replace(require_member(stored.read(MEMBERS), name), role=role)
    stored.describe("role", f"Made {member.name} a {role}")
    stored.replace(MEMBERS, [member])
    stored.journal.close()
    return member


def remove_member(stored: StoredStudy, name: str) -> Member:
    """Take someone out of the team, and withdraw their open tasks. Their ratings go on counting."""
    member = require_member(stored.read(MEMBERS), name)
    unfinished = _unfinished(stored.load(), member.name)
    stored.describe("remove", f"Removed {member.name} from the team")
    stored.replace(TASKS, [replace(task, withdrawn=True) for task in unfinished])
    stored.remove(MEMBERS, [member])
    return member


def revoke(stored: StoredStudy, name: str) -> Member:
    member = require_member(stored.read(MEMBERS), name)
    if links.remove_links(stored.transaction, stored.id, member.name):
        stored.describe(ChangeKind.LINK, f"Ended the link of {member.name}")
        stored.journal.open()
    return member


def with_links(stored: StoredStudy) -> set[str]:
    return {link.name for link in links.links_of_study(stored.transaction, stored.id)}


def first_lead_token(database: Database, *, once: bool = False) -> str | None:
    """A new token that leads every study without a lead's link, or the first study to come. None if all have one."""
    token = (ONCE_PREFIX if once else "") + new_token()
    with database.writing() as transaction:
        ids = study_ids(transaction).values()
        if not ids:
            links.add_link(transaction, None, FIRST_LEAD, token_hash(token))
            return token
        leaderless = [i for i in ids if all(link.role != "lead" for link in links.links_of_study(transaction, i))]
        for study_id in leaderless:
            stored = lock_study(transaction, study_id)
            members = stored.read(MEMBERS)
            names = (FIRST_LEAD, *(f"{FIRST_LEAD} {number}" for number in range(2, len(members) + 2)))
            name = next(n for n in names if (found := find_member(members, n)) is None or found.role == "lead")
            member = _joined(stored, name, lead=True)
            links.add_link(transaction, study_id, member.name, token_hash(token))
    return token if leaderless else None


@dataclass(frozen=True)
class Tally:
    done: int = 0
    skipped: int = 0
    left: int = 0

    @property
    def total(self) -> int:
        return self.done + self.skipped + self.left


def tallies(study: Study, by: str) -> dict[str, Tally]:
    """The state of the tasks of each `reviewer`, or of each `batch`."""
    states: dict[str, Counter[str]] = defaultdict(Counter)
    for task, steps in open_steps(study):
        unfinished = "skipped" if task.skipped else "left"
        states[getattr(task, by)][unfinished if steps else "done"] += 1
    return {name: Tally(**counts) for name, counts in states.items()}


def stalls(study: Study, linked: Collection[str]) -> Iterator[str]:
    """Each thing that keeps tasks from being finished, with its cure."""
    for name, tally in sorted(tallies(study, "reviewer").items()):
        if name not in linked and (held := tally.left + tally.skipped):
            yield f"{name} holds {counted(held, 'task')}, but has no link. Give them a new one, or hand the tasks over."
        elif tally.skipped and not tally.left:
            yield (
                f"{name} has only skipped tasks left ({tally.skipped:,}). Ask them to go through those on their desk, "
                "or hand the tasks over."
            )


def _unfinished(study: Study, reviewer: str) -> list[Task]:
    return [task for task, steps in open_steps(study) if steps and task.reviewer == reviewer]


def hand_over(stored: StoredStudy, absent: str, taker: str | None) -> tuple[int, int]:
    """Give a reviewer's unfinished tasks to another or, without one, to nobody. What they rated stays theirs.

    Returns how many moved, and how many stay because the taker has the same task and would only agree with themselves.
    """
    study = stored.load()
    absent = require_member(study.members, absent).name
    unfinished = _unfinished(study, absent)
    if taker is None:
        stored.describe("hand_over", f"Withdrew {counted(len(unfinished), 'task')} from {absent}")
        stored.replace(TASKS, [replace(task, withdrawn=True) for task in unfinished])
        return len(unfinished), 0
    taker = require_member(study.members, taker).name
    held = {task.key: task for task in study.tasks if task.reviewer == taker}
    answered = answered_under(all_work(study))
    moved = 0
    for task in unfinished:
        fresh = Task(
            batch=task.batch,
            reviewer=taker,
            item_a=task.item_a,
            item_b=task.item_b,
            criteria=task.criteria,
            passages=task.passages,
            second_opinion=task.second_opinion,
            position=task.position,
            drawn_for=task.drawn_for,
            rubric_version=str(study.rubric.version),
        )
        earlier = held.get(fresh.key)
        has_it = earlier is not None and not earlier.withdrawn
        if has_it or not still_open(study.rubric, fresh, task_steps(study, fresh), answered):
            continue
        stored.replace(TASKS, [replace(task, withdrawn=True)])
        if earlier:
            stored.replace(TASKS, [replace(earlier, withdrawn=False, skipped=False)])
        else:
            stored.add(TASKS, [fresh])
        moved += 1
    stored.describe("hand_over", f"Handed {counted(moved, 'task')} from {absent} to {taker}")
    return moved, len(unfinished) - moved


def handed_over(absent: str, taker: str | None, moved: int, stayed: int) -> str:
    if not moved and not stayed:
        return f"{absent} has no unfinished task."
    if taker is None:
        return f"Withdrew {counted(moved, 'task')} from {absent}."
    if not moved:
        return f"No task was handed over: {taker} has them all too. Hand them to a third person, or withdraw them."
    kept = f" {absent} keeps {stayed} that {taker} has too; hand those to a third person, or withdraw them."
    return f"Handed {counted(moved, 'task')} from {absent} to {taker}.{kept if stayed else ''}"
