"""Each row that takes an entry carries a key, so that sorting, filtering or deleting rows misplaces nothing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote, unquote

from calibration.identity import short_digest
from calibration.study.records import Item

ENTRY_COLUMN, KEY_COLUMN = "Your entry", "judgeproof key"
_KEY = re.compile(r"t(\w+)/([ab]?)/(\d{1,9})/(\d{1,9})/([^/]*)(?:/(\w+))?")


@dataclass(frozen=True)
class Key:
    """Which step of which task a row asks about. The criterion is empty for a comment."""

    task: str
    side: str | None
    passage: int
    rubric_version: int
    criterion: str
    # `texts_digest` of what the workbook shows. Those of judgeproof 0.2 have none.
    seen: str = ""

    def __str__(self) -> str:
        place = f"t{self.task}/{self.side or ''}/{self.passage}/{self.rubric_version}"
        return f"{place}/{quote(self.criterion, safe='')}/{self.seen}"


def texts_digest(items: Iterable[Item]) -> str:
    return short_digest([item.seen.digest() for item in items])[-8:]


def parse_key(text: str) -> Key:
    if not (parts := _KEY.fullmatch(text.strip())):
        raise ValueError(f"the cell under `{KEY_COLUMN}` has been changed.")
    task, side, passage, version, criterion, seen = parts.groups()
    return Key(task, side or None, int(passage), int(version), unquote(criterion), seen or "")
