"""A study's history as a table, and as JSON."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from calibration.content.section import TextTable, table
from calibration.study.history.model import Change, undone_numbers
from calibration.wording import counted


def change_rows(changes: Sequence[Change]) -> list[dict[str, Any]]:
    undone = undone_numbers(changes)
    return [
        {
            "number": change.number,
            "kind": change.kind,
            "summary": change.summary,
            "by": change.by,
            "at": change.at.isoformat(),
            "undone": change.number in undone,
        }
        for change in changes
    ]


def history_table(changes: Sequence[Change]) -> TextTable:
    undone = undone_numbers(changes)
    rows = (
        [
            str(change.number),
            f"{change.at:%Y-%m-%d %H:%M}",
            change.by,
            change.summary,
            f"undone by {undone[change.number]}" if change.number in undone else "",
        ]
        for change in changes
    )
    return table("History", ["Change", "When (UTC)", "Who", "What", "State"], rows)


def when(moment: datetime, now: datetime) -> str:
    """How long ago, or else the date. Neither needs the reader's time zone."""
    minutes = int((now - moment).total_seconds() // 60)
    if minutes < 1:
        return "just now"
    if minutes < 120:
        return f"{counted(minutes, 'minute')} ago"
    if minutes < 48 * 60:
        return f"{minutes // 60} hours ago"
    return f"{moment.day} {moment:%B %Y}"
