"""Each row that takes an entry carries a key, so that sorting, filtering or deleting rows misplaces nothing."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

ENTRY_COLUMN, KEY_COLUMN = "Your entry", "judgeproof key"
_KEY = re.compile(r"t(\w+)/([ab]?)/(\d{1,9})/(\d{1,9})/(.*)")


@dataclass(frozen=True)
class Key:
    """Which step of which task a row asks about. The criterion is empty for a comment."""

    task: str
    side: str | None
    passage: int
    rubric_version: int
    criterion: str

    def __str__(self) -> str:
        return f"t{self.task}/{self.side or ''}/{self.passage}/{self.rubric_version}/{quote(self.criterion, safe='')}"


def parse_key(text: str) -> Key:
    if not (parts := _KEY.fullmatch(text.strip())):
        raise ValueError(f"the cell under `{KEY_COLUMN}` has been changed.")
    task, side, passage, version, criterion = parts.groups()
    return Key(task, side or None, int(passage), int(version), unquote(criterion))
