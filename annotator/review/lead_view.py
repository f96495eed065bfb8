"""The study as one lead may see it, worked out once and kept while nothing changes."""

import threading
import time
from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from annotator.review.access import Lead
from annotator.review.checks import note_cards_seen
from annotator.review.decisions import Disagreement, disagreements, sighted_by
from annotator.store.database import DatabaseError
from annotator.store.stored_study import StoredStudy
from calibration.analysis.evidence import Evidence
from calibration.report.build import Report, report_from
from calibration.study.history.model import ChangeKind
from calibration.study.model import Study
from calibration.study.records import Item, Sighting
from calibration.study.steps import open_steps
from calibration.study.tables import SIGHTINGS

T = TypeVar("T")

# While reviewers keep saving, a view that took over this long is kept for `_KEPT_FOR` times what it took.
_SLOW_SECONDS = 2.0
_KEPT_FOR = 10
_NO_FIGURES: dict[str, Any] = {"members": (), "sightings": (), "failure_choices": (), "highlight": True}


@dataclass
class LeadView:
    """What one lead may see. `whole` is only to count.

    `study` lacks all work on `hidden_ids`: the answers in their own queue, and those that read the same.
    """

    study: Study
    whole: Study
    hidden_ids: frozenset[str]
    sighted_ids: set[str]
    # All releases' versions, oldest first.
    releases: list[str]
    revision: int
    saves: int
    seconds_spent: float
    made_at: float = field(default_factory=time.monotonic)
    # Whether reviewers have saved since.
    behind: bool = False
    _kept: dict[Hashable, Any] = field(default_factory=dict)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def has(self, name: Hashable) -> bool:
        return name in self._kept

    def keep(self, name: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            if name not in self._kept:
                started, spent = time.monotonic(), self.seconds_spent
                self._kept[name] = compute()
                self.made_at = time.monotonic()
                self.seconds_spent = spent + self.made_at - started
            kept: T = self._kept[name]
            return kept

    def take_figures_from(self, earlier: "LeadView") -> None:
        """Keep its report, if nothing has changed that a figure rests on."""
        if earlier.has("report") and replace(earlier.study, **_NO_FIGURES) == replace(self.study, **_NO_FIGURES):
            self._kept["report"] = earlier.report

    @property
    def evidence(self) -> Evidence:
        return self.keep("evidence", lambda: Evidence(self.study))

    @property
    def report(self) -> Report:
        return self.make_report()

    def make_report(self, progress: Callable[[float, str], object] = lambda done, doing: None) -> Report:
        def made() -> Report:
            report = report_from(self.evidence, progress)
            return replace(report, failure_modes=()) if self.lacks_rated_answers else report

        return self.keep("report", made)

    @property
    def lacks_rated_answers(self) -> bool:
        """Whether the lead is being asked the modes. Those answers are mostly the failed ones, so the rest mislead."""
        asking = {batch.name for batch in self.whole.batches if batch.follows}
        return any(each.batch in asking and each.item_id in self.hidden_ids for each in self.whole.samples)

    @property
    def disagreements(self) -> Sequence[Disagreement]:
        return self.keep("disagreements", lambda: disagreements(self.study))

    @property
    def split_ids(self) -> frozenset[str]:
        """The answers on which reviewers are evenly split, which wait for a lead's decision."""
        return self.keep("split", lambda: frozenset(each.item_id for each in self.disagreements if each.even_split))

    @property
    def sealed_ids(self) -> frozenset[str]:
        """The answers that the lead may yet decide, which seeing their version or score would rule out."""
        return self.split_ids - self.sighted_ids


def without_own_queue(study: Study, lead: str) -> tuple[Study, frozenset[str]]:
    if not any(task.reviewer == lead for task in study.tasks):
        return study, frozenset()
    queued = {i for task, steps in open_steps(study) if steps and task.reviewer == lead for i in task.item_ids}
    wordings = {item.wording for item in study.items if item.id in queued}
    questions = {study.item_by_id[item_id].question_id for item_id in queued}
    hidden = frozenset(item.id for item in study.items if item.question_id in questions and item.wording in wordings)
    shown: dict[str, Any] = {
        name: tuple(row for row in getattr(study, name) if hidden.isdisjoint(row.item_ids))
        for name in ("ratings", "readings", "preferences", "passage_marks", "decisions", "sortings")
    }
    unnoted: dict[str, Any] = {"comment_a": "", "comment_b": "", "reasons_a": (), "reasons_b": ()}
    tasks = tuple(task if hidden.isdisjoint(task.item_ids) else replace(task, **unnoted) for task in study.tasks)
    return replace(study, tasks=tasks, **shown), hidden


def _cache_key(lead: Lead, stored: StoredStudy, *, current: bool) -> tuple[str, int]:
    return (f"{'current' if current else 'whole'} view of {lead.name} in {stored.uid}", stored.id)


def kept_view(lead: Lead, *, fresh: bool = False, current: bool = False) -> LeadView | None:
    """The view that was made before, if it still serves. Access is checked on every call."""
    with lead.reading() as stored:
        view: LeadView | None = lead.database.cache.get(_cache_key(lead, stored, current=current), (None, None))[1]
        if view is None or view.revision != stored.revision:
            return None
        view.behind = view.saves != stored.saves
    slow = view.seconds_spent > _SLOW_SECONDS and time.monotonic() - view.made_at < _KEPT_FOR * view.seconds_spent
    return view if not view.behind or (slow and not fresh) else None


def lead_view(lead: Lead, *, fresh: bool = False, current: bool = False) -> LeadView:
    """The lead's view of their study, kept or made anew. The `current` one leaves out past releases."""
    if view := kept_view(lead, fresh=fresh, current=current):
        return view
    started, cache = time.monotonic(), lead.database.cache
    with lead.reading() as stored:
        past = stored.past_releases()
        whole = _without_releases(stored, past) if past and current else stored.load()
        keys = [_cache_key(lead, stored, current=each) for each in ((current,) if past else (True, False))]
        known = stored.release_heads().current_releases
    study, hidden = without_own_queue(whole, lead.name)
    releases = [version for version in known if version in past or version in whole.items_by_version]
    seconds = time.monotonic() - started
    view = LeadView(
        study, whole, hidden, sighted_by(whole, lead.name), releases, stored.revision, stored.saves, seconds
    )
    if keys[0] in cache:
        view.take_figures_from(cache[keys[0]][1])
    cache.update(dict.fromkeys(keys, (stored.revision, view)))
    return view


def _without_releases(stored: StoredStudy, past: Collection[str]) -> Study:
    """One of them may still be there as a version, to be compared with."""
    part = stored.load_part(stored.versions_in_use(past))
    checks = {batch.name for batch in part.batches if batch.release in past}
    return replace(
        part,
        releases=tuple(each for each in part.releases if each.version not in past),
        batches=tuple(each for each in part.batches if each.name not in checks),
        tasks=tuple(each for each in part.tasks if each.batch not in checks),
        readings=tuple(each for each in part.readings if each.batch not in checks),
    )


def record_cards_seen(lead: Lead, view: LeadView, items: Sequence[Item]) -> None:
    """Note that the lead has seen these in a list, with their versions and scores. It is no change to the study."""
    noted: set[str] = view.keep("cards seen", set)
    if new := [item for item in items if item.id not in noted]:
        # A database that can only be read gets no check either.
        with suppress(DatabaseError), lead.noting() as stored:
            note_cards_seen(stored, lead.link, new)
            noted.update(item.id for item in new)


def record_unblinding(lead: Lead, view: LeadView, item_id: str) -> None:
    """Note that the lead has seen an answer's version and scores. That changes no figure, so the view is kept."""
    if item_id not in view.sighted_ids:
        with lead.writing() as stored:
            # Reading one answer after another is one line of the history.
            for last in stored.changes()[-1:]:
                if (last.kind, last.by) == (ChangeKind.SIGHTING, lead.name):
                    stored.journal.resume(last.number)
            stored.describe(ChangeKind.SIGHTING, "Saw answers with their versions and scores")
            stored.add(SIGHTINGS, [Sighting(item_id=item_id, lead=lead.name)])
        view.sighted_ids.add(item_id)
        if stored.revision == view.revision + 1:
            view.revision = stored.revision
