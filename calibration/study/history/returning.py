"""Ratings on the answers of an undone import count again when those answers come back under other ids."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from calibration.identity import canonical
from calibration.study.history.model import Entries, Entry
from calibration.study.records import Item
from calibration.study.tables import ITEMS

# One version's answers from one change, by question and then by text.
Run = dict[str, dict[str, Item]]


def same_answer(first: Item, second: Item) -> bool:
    """Whether a reviewer would have seen the same. A score sheet's bare row shows nothing, and so differs from none."""
    return first.seen.digest() == second.seen.digest() or not (first.question or first.answer)


def have_returned(undone: list[Entry], added: Sequence[Any]) -> bool:
    """Whether any of the added answers has an undone one's id, or is its twin."""
    ids = {entry.record.id for entry in undone}
    return any(item.id in ids for item in added) or bool(_twins([*undone, *(Entry(item, None) for item in added)]))


def follow_returned_answers(entries: Entries) -> None:
    """Point the standing rows about an undone answer at its twin."""
    twins = _twins(entries[ITEMS])
    if not twins:
        return
    items: dict[str, Item] = {entry.record.id: entry.record for entry in entries[ITEMS]}
    for table, own in entries.items():
        for index, entry in enumerate(own):
            if entry.undone or twins.keys().isdisjoint(entry.record.item_ids):
                continue
            after = [items[twins.get(item_id, item_id)] for item_id in entry.record.item_ids]
            if len(after) == 2 and (after[0] is after[1] or after[0].question_id != after[1].question_id):
                continue
            ids = {column: getattr(entry.record, column) for column in table.answer_columns}
            own[index] = entry.deriving(**{column: twins[old] for column, old in ids.items() if old in twins})


def _runs(entries: list[Entry]) -> list[Run]:
    runs: dict[tuple[int | None, str], Run] = defaultdict(lambda: defaultdict(dict))
    for entry in entries:
        item: Item = entry.record
        runs[entry.change, item.version][item.question_digest or item.question_id][canonical(item.answer)] = item
    return list(runs.values())


def _twins(entries: list[Entry]) -> dict[str, str]:
    """Each undone answer's twin, in a run that is the same run. Another version may share some answers, but not all."""
    gone = _runs([entry for entry in entries if entry.undone])
    standing = _runs([entry for entry in entries if not entry.undone]) if gone else []
    twins: dict[str, str] = {}
    for old in gone:
        for new in standing:
            shared = old.keys() & new.keys()
            if all(old[question].keys() == new[question].keys() for question in shared):
                pairs = ((item, new[question][text]) for question in shared for text, item in old[question].items())
                twins |= {item.id: twin.id for item, twin in pairs if item.answer.strip() and same_answer(item, twin)}
    return twins
