"""Giving a release's check to reviewers, and keeping it going until its verdict is clear."""

import secrets
import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from random import Random

from annotator.review.access import desk_key
from annotator.review.batches.assign import shuffled_tasks
from annotator.review.batches.sampling import Candidate
from annotator.review.notify import tell
from annotator.store import links
from annotator.store.notes import read_note, write_note
from annotator.store.queue import Queue
from annotator.store.stored_study import StoredStudy
from calibration.analysis.pace import team_pace
from calibration.analysis.refusals import unanswered_ids
from calibration.errors import InputError
from calibration.study.records import Batch, Item, Subject, Task
from calibration.study.steps import task_steps
from calibration.study.tables import BATCHES, TASKS
from calibration.topics.releases.history import check_row
from calibration.topics.releases.peoples_check import FIRST_READINGS, FURTHER_READINGS, ReleaseCheck
from calibration.topics.releases.scopes import Pair, Scope
from calibration.topics.releases.sentences import verdict_paragraph, waiting_message
from calibration.wording import counted

# For each check, the advice that the team was last told.
_TOLD = "advice told"
# Someone at the desk takes over the tasks of a reviewer who has not worked for this long.
_AWAY_SECONDS = 15 * 60
# When each reviewer was last given tasks at their desk.
_DEALT = "dealt at the desk"


def check_of(stored: StoredStudy, version: str) -> ReleaseCheck:
    """It loads only the versions that the release compares."""
    if head := stored.release_heads().current_releases.get(version):
        study = stored.load_part(head.versions)
        if version in study.versions:
            return ReleaseCheck(study, study.current_releases[version], unanswered_ids(study))
    raise InputError(f"The study has no release {version!r}, or no longer has its answers.")


def settled_check(stored: StoredStudy, version: str) -> ReleaseCheck:
    """With its verdict worked out, which is the slow part."""
    check = check_of(stored, version)
    check_row(check)
    return check


def _cards_note(link: links.Link) -> str:
    return f"cards seen at {desk_key(link)}"


def note_cards_seen(stored: StoredStudy, link: links.Link, items: Iterable[Item]) -> None:
    """A lead has seen these answers beside their versions and scores, so no check asks them of that lead."""
    seen = {*read_note(stored, _cards_note(link)).get("answers", ()), *(item.wording for item in items)}
    write_note(stored, _cards_note(link), {"answers": sorted(seen)})


class _Readers:
    """Who can be asked: the reviewers, and a lead only where there is none, or who was given part of the check."""

    def __init__(self, stored: StoredStudy, check: ReleaseCheck, named: Collection[str] = ()) -> None:
        self.check, study = check, check.study
        linked = {link.name: link for link in links.links_of_study(stored.transaction, stored.id)}
        self.team = [member.name for member in study.members if member.name in linked]
        holders = {task.reviewer for own in check.tasks.values() for task in own if not task.second_opinion}
        reviewers = {member.name for member in study.members if member.role == "reviewer"}
        chosen = set(named) or reviewers | holders
        self.usual = [name for name in self.team if name in chosen] or self.team
        self.seen = {name: set(read_note(stored, _cards_note(linked[name])).get("answers", ())) for name in self.team}
        for sighting in (each for each in study.sightings if each.lead in self.seen):
            self.seen[sighting.lead].add(study.item_by_id[sighting.item_id].wording)
        self.load = Counter(task.reviewer for task in check.in_hand)

    def able(self, pair: Pair, among: Sequence[str] = ()) -> list[str]:
        tasks = self.check.tasks.get(pair.ids, ())
        had = {task.reviewer for task in tasks if task.skipped or not task.withdrawn} | self.check.readers(pair)
        blind = (name for name in among or self.usual if not any(i.wording in self.seen[name] for i in pair.items))
        return [name for name in blind if name not in had]

    def choose(self, pair: Pair, able: Sequence[str], at_desk: str | None) -> str:
        """Whoever is at the desk, unless they have read the new answer beside another, and would know it."""
        knowing = {task.reviewer for ids, own in self.check.tasks.items() if pair.new.id in ids for task in own}
        name = min(able, key=lambda name: (name in knowing, name != at_desk, self.load[name]))
        self.load[name] += 1
        return name


@dataclass
class Deal:
    """What is to change in a check's tasks."""

    check: ReleaseCheck
    readers: _Readers
    batch: Batch
    at_desk: str | None = None
    given: list[Task] = field(default_factory=list)
    taken_back: list[Task] = field(default_factory=list)
    # It should go on, but nobody can be asked.
    is_stuck: bool = False

    def __post_init__(self) -> None:
        self.rng = Random(f"{self.batch.seed}/{sum(map(len, self.check.tasks.values()))}")

    def give(
        self, pairs: Iterable[Pair], drawn_for: str, among: Sequence[str] = (), *, to_confirm: bool = False
    ) -> int:
        """Returns how many found a reader."""
        shares: dict[str, list[Candidate]] = {}
        for pair in pairs:
            if able := self.readers.able(pair, among):
                shares.setdefault(self.readers.choose(pair, able, self.at_desk), []).append(Candidate(pair.items))
        criteria, version = tuple(each.name for each in self.check.criteria), self.check.study.rubric.version
        for name, own in shares.items():
            tasks = shuffled_tasks(self.batch.name, name, own, criteria, version, self.rng)
            self.given += [replace(t, drawn_for=drawn_for, second_opinion="doubt" if to_confirm else "") for t in tasks]
        return sum(map(len, shares.values()))

    def draw(self, scope: Scope, size: int) -> None:
        dealt = {frozenset(task.item_ids) for task in self.given}
        pool = [p for p in self.check.undrawn(scope) if p.ids not in dealt and self.readers.able(p)]
        self.give(self.check.draw(pool, size, self.rng), scope.name)

    def hand_on(self, task: Task, among: Sequence[str] = ()) -> bool:
        pair = next((p for scope in self.check.scopes for p in scope.changed if p.ids == set(task.item_ids)), None)
        if pair and task.drawn_for and self.give([pair], task.drawn_for, among, to_confirm=bool(task.second_opinion)):
            self.taken_back.append(task)
        return task in self.taken_back

    def go_on(self, at_work: Collection[str]) -> None:
        check, at_desk = self.check, self.at_desk
        for task in check.open_tasks:
            if task.skipped or task.reviewer not in self.readers.team:
                self.hand_on(task)
        if at_desk and at_desk in self.readers.usual and not self.readers.load[at_desk]:
            # From the far end, since the other's desk may be open on the first.
            for task in (task for task in reversed(check.in_hand) if task.reviewer not in at_work):
                if len(self.given) < FURTHER_READINGS and task not in self.taken_back:
                    self.hand_on(task, [at_desk])
        if self.given or check.in_hand or not (outcome := check.unsettled):
            return
        if outcome.to_confirm:
            if not self.give(outcome.to_confirm, outcome.scope.name, to_confirm=True):
                self.give(outcome.to_confirm, outcome.scope.name, self.readers.team, to_confirm=True)
        elif check.may_grow:
            self.draw(outcome.scope, check.next_size(outcome.scope))
        self.is_stuck = check.may_grow and not self.given


def plan_check(
    stored: StoredStudy,
    version: str,
    questions: int | None = None,
    seed: int | None = None,
    *,
    more: bool = False,
    readers: Sequence[str] = (),
) -> Deal | None:
    """The tasks that begin a check, or add to one. Without `questions`, it grows until it is clear."""
    check = check_of(stored, version)
    if version in check.study.decision_on_release:
        raise InputError(f"{version} is decided. To have people read on, undo the decision first.")
    scopes = [check.unsettled.scope] if check.unsettled else []
    if questions and not check.tasks:
        scopes = check.scopes
    elif more and not any(map(check.undrawn, scopes)):
        scopes = [scope for scope in check.scopes if check.undrawn(scope)][:1]
    if not any(map(check.undrawn, scopes)) and not any(map(check.unread, check.scopes)):
        return None
    taken = {batch.name for batch in stored.read(BATCHES)}
    batch = Batch(
        name=next(name for number in count(1) if (name := f"check-{version[:100]}-{number}") not in taken),
        kind="targeted",
        unit="questions",
        size=0,
        overlap=1,
        seed=secrets.randbelow(10**6) if seed is None else seed,
        method="likelier where the outcome is least known",
        release=version,
        check_id=check.release.check_id,
        open_ended=questions is None,
    )
    deal = Deal(check, _Readers(stored, check, readers), batch)
    waiting = {frozenset(task.item_ids) for task in check.open_tasks}
    for scope in check.scopes:
        withdrawn = [pair for pair in check.unread(scope) if pair.ids not in waiting]
        waiting |= {pair.ids for pair in withdrawn}
        deal.give(withdrawn, scope.name)
    for scope in scopes:
        deal.draw(scope, questions or FIRST_READINGS)
    if not deal.given:
        seen = " who haven't seen these answers' scores" if deal.readers.team else ""
        raise InputError(
            f"The study has no reviewers{seen} to check the release.",
            "Invite them with `judgeproof invite NAME`, and ask again.",
        )
    return deal


def store_check(stored: StoredStudy, deal: Deal | None) -> str | None:
    """Give people the tasks, and say what they take."""
    if deal is None:
        return None
    check, batch, version = deal.check, deal.batch, deal.batch.release
    stored.describe(
        "batch", f"Drew {batch.name}: {counted(len(deal.given), 'question')} to check the release {version}"
    )
    stored.add(BATCHES, [replace(batch, size=len(deal.given))])
    stored.add(TASKS, deal.given)
    message = waiting_message(version, _minutes(check, deal.given), len(deal.given), may_grow=batch.open_ended)
    _tell(stored, check, "wait", message)
    return message


def _minutes(check: ReleaseCheck, tasks: Sequence[Task]) -> dict[str, float]:
    study, pace, minutes = check.study, team_pace(check.study), dict.fromkeys((task.reviewer for task in tasks), 0.0)
    for task in tasks:
        items = [study.item_by_id[item_id] for item_id in task.item_ids]
        minutes[task.reviewer] += pace.seconds(items, len(task_steps(study, task))) / 60
    return minutes


def _told(stored: StoredStudy, version: str, check_id: str) -> str | None:
    return read_note(stored, _TOLD).get(check_id or version)


def _tell(stored: StoredStudy, check: ReleaseCheck, advice: str, message: str) -> None:
    write_note(stored, _TOLD, read_note(stored, _TOLD) | {check.release.check_id or check.release.version: advice})
    stored.transaction.after_commit(partial(tell, f"{stored.name}: {message}"))


def _at_work(stored: StoredStudy) -> set[str]:
    since = time.time() - _AWAY_SECONDS
    dealt = {name for name, at in read_note(stored, _DEALT).items() if at > since}
    return dealt | Queue(stored, "").who_has_worked(1000 * since)


def _deals(stored: StoredStudy, at_desk: str | None, news_in: Collection[str] | None) -> Iterator[Deal]:
    """For each check that has to change, or whose verdict is new. `news_in` are batches with new ratings, or all."""
    heads = stored.release_heads()
    for version, head in heads.current_releases.items():
        own = (each for each in heads.batches if (each.release, each.check_id) == (version, head.check_id))
        live = [each for each in own if not each.cancelled and each.name not in heads.excluded(Subject.BATCH)]
        if not live or version in heads.decision_on_release or version in heads.excluded(Subject.VERSION):
            continue
        told = _told(stored, version, head.check_id)
        if told in (None, "wait") or news_in is None or any(each.name in news_in for each in live):
            with suppress(InputError):  # its answers are undone
                check = check_of(stored, version)
                deal = Deal(check, _Readers(stored, check), live[-1], at_desk)
                deal.go_on(_at_work(stored))
                if deal.given or deal.is_stuck or check.advice not in ("wait", told):
                    yield deal


def needs_going_on(queue: Queue, news_in: Collection[str], *, has_just_opened: bool) -> bool:
    """Whether a desk's exchange has to write to a check. It is quick where none is under way."""
    checking = queue.who_is_checking()
    away = checking and checking - _at_work(queue.study)
    if queue.reviewer in checking or not (news_in or away or has_just_opened):
        return False
    return any(_deals(queue.study, queue.reviewer, news_in))


def go_on_with_checks(stored: StoredStudy, at_desk: str | None = None, news_in: Collection[str] | None = None) -> None:
    """Hand on what is stalled, draw further questions where the verdict is not clear, and tell the team once it is."""
    for deal in list(_deals(stored, at_desk, news_in)):
        # As on the desk, this is no change of a lead's, to be undone.
        unlisted = replace(stored, journal=replace(stored.journal, by=None, number=None))
        had = {task.key: task for own in deal.check.tasks.values() for task in own}
        again = (
            replace(had[t.key], withdrawn=False, second_opinion=t.second_opinion) for t in deal.given if t.key in had
        )
        unlisted.replace(TASKS, [*again, *(replace(task, withdrawn=True) for task in deal.taken_back)])
        unlisted.add(TASKS, [task for task in deal.given if task.key not in had])
        if at_desk and deal.given:
            write_note(stored, _DEALT, read_note(stored, _DEALT) | {at_desk: time.time()})
        if deal.is_stuck:
            unlisted.replace(BATCHES, [replace(deal.batch, open_ended=False)])
        if not deal.given:
            ended = check_of(stored, deal.check.release.version)
            _tell(stored, ended, ended.advice, verdict_paragraph(check_row(ended)))
