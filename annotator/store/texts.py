"""Passages, each stored once. Every week's run brings the same ones again, so rows hold only their digests."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, bindparam, delete, insert, select

from annotator.store.schema import sql

T = TypeVar("T")
COLUMN = "contexts"
_HOLDERS = (sql("items"), sql("planted"))
_TEXTS = sql("texts")
_WANTED = (_TEXTS.c.study_id == bindparam("study"), _TEXTS.c.digest.in_(bindparam("digests")))
_HELD, _READ = select(_TEXTS.c.digest).where(*_WANTED), select(_TEXTS.c.digest, _TEXTS.c.text).where(*_WANTED)
# Well within every database's limit on a query's parameters.
AT_ONCE = 5000


def in_parts(values: Collection[T]) -> Iterator[list[T]]:
    whole = list(values)
    return (whole[start : start + AT_ONCE] for start in range(0, len(whole), AT_ONCE))


@dataclass(frozen=True)
class Texts:
    connection: Connection
    study_id: int

    def _found(self, query: Any, digests: Collection[str]) -> Iterator[Any]:
        for part in in_parts(digests):
            yield from self.connection.execute(query, {"study": self.study_id, "digests": part})

    def take_from(self, rows: Sequence[dict[str, Any]]) -> None:
        """Store the rows' passages, and leave their digests in their place."""
        texts = dict.fromkeys(text for row in rows for text in row.get(COLUMN, ()))
        digests = {text: hashlib.sha256(text.encode()).hexdigest()[:32] for text in texts}
        held = {digest for (digest,) in self._found(_HELD, digests.values())}
        new = [{"study_id": self.study_id, "digest": d, "text": text} for text, d in digests.items() if d not in held]
        if new:
            self.connection.execute(insert(_TEXTS), new)
        for row in (row for row in rows if COLUMN in row):
            row[COLUMN] = [digests[text] for text in row[COLUMN]]

    def put_into(self, rows: Sequence[dict[str, Any]]) -> None:
        texts = dict(self._found(_READ, {digest for row in rows for digest in row.get(COLUMN, ())}))
        for row in (row for row in rows if COLUMN in row):
            row[COLUMN] = tuple(texts[digest] for digest in row[COLUMN])

    def delete_unused(self) -> None:
        unused = set(self.connection.scalars(select(_TEXTS.c.digest).where(_TEXTS.c.study_id == self.study_id)))
        for table in _HOLDERS:
            for digests in self.connection.scalars(select(table.c[COLUMN]).where(table.c.study_id == self.study_id)):
                unused.difference_update(digests or ())
        for part in in_parts(unused):
            self.connection.execute(delete(_TEXTS).where(*_WANTED), {"study": self.study_id, "digests": part})
