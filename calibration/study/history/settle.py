"""Working out which rows stand, and how they read, given the changes that are undone."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import replace
from typing import Any

from calibration.study.golden import joined_answers
from calibration.study.history.model import Action, ChangeKind, Entries, Entry, History
from calibration.study.history.returning import follow_returned_answers
from calibration.study.tables import BATCHES, DESIGN, GOLDEN, ITEMS, JUDGED, JUDGES, MEMBERS, SCORES, TASKS, WORK, Table

# A workbook's import sets these, and so does the desk, outside the history. What the desk set stays.
_NOTES = frozenset(("comment_a", "comment_b"))
_SEEN = ("question", "answer", "history", "contexts", "reference", "steps")


def settled(history: History) -> History:
    """The history with each entry as it would be had the undone changes never been made. Entries keep their places."""
    entries = {table: [_replayed(each, history.undone) for each in own] for table, own in history.entries.items()}
    _keep_what_was_read(entries, history)
    _cancel_batches(entries, history)
    follow_returned_answers(entries)
    _drop_tasks_of_absent_members(entries)
    _keep_judges_with_scores(entries)
    for table, own in entries.items():
        entries[table] = _without_repeats(table, own)
    _follow_golden_set(entries, history)
    return replace(history, entries=entries)


def _replayed(entry: Entry, undone: Collection[int]) -> Entry:
    """Each field takes the value that the last standing edit gave it, or else its first."""
    stands = entry.change not in undone
    if not entry.edits:
        return entry if entry.undone != stands else replace(entry, undone=not stands)
    made = tuple(edit for edit in entry.edits if edit.action is not Action.DERIVED)
    values: dict[str, Any] = {}
    for edit in reversed(entry.edits):
        values |= edit.before
    for edit in made:
        if edit.change not in undone:
            values |= edit.after
            if edit.action is not Action.CHANGED:
                stands = edit.action is Action.BROUGHT
    for name in values.keys() & _NOTES:
        listed = (side[name] for edit in entry.edits for side in (edit.before, edit.after) if name in side)
        if getattr(entry.record, name) not in listed:
            del values[name]
    return replace(entry, record=replace(entry.record, **values), undone=not stands, edits=made)


def _work(entries: Entries) -> list[Any]:
    return [entry.record for table in WORK for entry in entries[table] if not entry.undone]


def _keep_what_was_read(entries: Entries, history: History) -> None:
    """Texts that a later change gave an answer stay once a reviewer has rated it with them."""
    made_at = {change.number: change.at for change in history.changes}
    rated_at = defaultdict(list)
    for row in (row for row in _work(entries) if row.rated_at):
        for item_id in row.item_ids:
            rated_at[item_id].append(row.rated_at)
    for index, (old, new) in enumerate(zip(history.entries[ITEMS], entries[ITEMS], strict=True)):
        if old.edits and (times := rated_at.get(old.record.id)):
            read = (edit for edit in old.edits if edit.change in made_at and made_at[edit.change] <= max(times))
            names = {name for edit in read for name in edit.after if name in _SEEN and getattr(old.record, name)}
            if kept := {n: getattr(old.record, n) for n in names if getattr(old.record, n) != getattr(new.record, n)}:
                entries[ITEMS][index] = new.deriving(**kept)


def _cancel_batches(entries: Entries, history: History) -> None:
    """A draw that is undone stays, as cancelled, so that the ratings which it got keep their design."""
    kinds = {change.number: change.kind for change in history.changes}
    draws = {e.change for e in entries[BATCHES] if e.change and e.undone and kinds[e.change] != ChangeKind.IMPORT}
    if not draws:
        return
    for table in DESIGN:
        entries[table] = [replace(e, undone=False) if e.change in draws else e for e in entries[table]]
    entries[BATCHES] = [e.deriving(cancelled=True) if e.change in draws else e for e in entries[BATCHES]]
    # A batch of traces brings its own answers. Those that someone has rated stay.
    rated = {item_id for row in _work(entries) for item_id in row.item_ids}
    batches = {number for number in draws if kinds[number] == ChangeKind.BATCH}
    for table, column in ((ITEMS, "id"), (SCORES, "item_id")):
        entries[table] = [
            replace(e, undone=False) if e.change in batches and getattr(e.record, column) in rated else e
            for e in entries[table]
        ]


def _drop_tasks_of_absent_members(entries: Entries) -> None:
    absent = {entry.record.name for entry in entries[MEMBERS] if entry.undone}
    if not absent:
        return
    begun = {(row.reviewer, item_id) for row in _work(entries) for item_id in row.item_ids}
    for index, entry in enumerate(entries[TASKS]):
        task = entry.record
        if task.reviewer in absent and begun.isdisjoint((task.reviewer, item_id) for item_id in task.item_ids):
            entries[TASKS][index] = replace(entry, undone=True)


def _keep_judges_with_scores(entries: Entries) -> None:
    """A judge's fingerprint stands as long as any of its scores does."""
    if any(entry.undone for entry in entries[JUDGES]):
        scoring = {entry.record.judge for table in JUDGED for entry in entries[table] if not entry.undone}
        entries[JUDGES] = [replace(e, undone=False) if e.record.name in scoring else e for e in entries[JUDGES]]


def _without_repeats(table: Table, entries: list[Entry]) -> list[Entry]:
    """Of two rows that say the same thing, the first stands. The second takes over if that one is undone."""
    held: dict[Hashable, list[Entry]] = defaultdict(list)
    result = []
    for entry in entries:
        earlier = [] if entry.undone else held[entry.record.key]
        if earlier and (table.on_repeat != "log" or _repeats(entry, earlier)):
            result.append(replace(entry, undone=True))
        else:
            earlier.append(entry)
            result.append(entry)
    return result


def _repeats(entry: Entry, earlier: list[Entry]) -> bool:
    """Whether another change gave the same row, and giving it again leaves what counts as it is."""
    if entry.change is None:
        return False
    is_timed = getattr(entry.record, "rated_at", None) is not None
    candidates = earlier if is_timed else earlier[-1:]
    return any(other.change != entry.change and other.record == entry.record for other in candidates)


def _follow_golden_set(entries: Entries, history: History) -> None:
    """Answers that took their right ids or tags from a golden edit give them back when it is undone."""
    taken_back = [
        replace(entry.record, **edit.after)
        for entry in entries[GOLDEN]
        for edit in entry.edits
        if edit.change in history.undone and edit.after
    ]
    if not taken_back:
        return
    joined = {item.id: item for item in joined_answers(replace(history, entries=entries).study, taken_back)}
    for index, entry in enumerate(entries[ITEMS]):
        if item := joined.get(entry.record.id):
            entries[ITEMS][index] = entry.deriving(**ITEMS.differences(entry.record, item))
