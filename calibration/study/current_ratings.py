"""Which rating counts: a reviewer's latest, among those given while the criterion meant what it means now.

Preferences and decisions follow the same rule. Of scores and passage marks, the latest counts.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import TypeVar

from calibration.study.records import Decision, Preference, Rating, Record
from calibration.study.rubric import Rubric

R = TypeVar("R", bound=Record)
Label = TypeVar("Label", Rating, Preference, Decision)


def labels_that_count(labels: Sequence[Label], rubric: Rubric) -> tuple[Label, ...]:
    if rubric.version == 1:
        return latest(labels)
    counts = cache(rubric.counts)
    return latest(label for label in labels if counts(label.criterion, label.rubric_version))


def latest(rows: Iterable[R]) -> tuple[R, ...]:
    """The row that counts for each key: the last one, unless its time shows it to be older."""
    counting: dict[Hashable, R] = {}
    for row in rows:
        before = counting.setdefault(row.key, row)
        if before is not row and not _is_older(row, before):
            counting[row.key] = row
    return tuple(counting.values())


def replaced_and_latest(rows: Sequence[R]) -> tuple[list[R], tuple[R, ...]]:
    counting = latest(rows)
    kept = {id(row) for row in counting}
    return [row for row in rows if id(row) not in kept], counting


def _is_older(row: Record, other: Record) -> bool:
    time, other_time = getattr(row, "rated_at", None), getattr(other, "rated_at", None)
    return time is not None and other_time is not None and time < other_time
