"""Erasing answers from a history: their rows, and every copy of their words in other rows."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from typing import Any

from calibration.errors import InputError
from calibration.identity import canonical, digest
from calibration.study.golden import gist
from calibration.study.history.model import Action, Change, Entry, History
from calibration.study.records import GoldenQuestion, Item
from calibration.study.rubric import Rubric
from calibration.study.tables import GOLDEN, ITEMS, PLANTED, TASKS, Table

ERASED = "[erased]"
# A shorter text, such as "Yes", is only taken for a copy where it stands alone.
_SHORTEST_QUOTE = 12
# The fields that hold names, ids and keywords, which rows are found by.
_NOT_PROSE = frozenset({
    "id", "item_id", "item_a", "item_b", "question_id", "conversation_id", "context_ids", "relevant_ids", "version",
    "name", "reviewer", "lead", "decided_by", "judge", "criterion", "criteria", "batch", "kind", "choice", "status",
    "role", "verdict", "planted", "tags", "reasons", "reasons_a", "reasons_b", "rubric_version", "second_opinion",
    "subject", "baseline_version", "anchor_version", "reference_version", "release", "check_id", "check",
    "drawn_for", "questions", "modes", "follows", "suggested_by",
})  # fmt: skip


@dataclass(frozen=True)
class Erasure:
    """What erasing some answers takes with it."""

    # The answers named, and word-for-word copies of them under other versions.
    items: tuple[Item, ...]
    # The other answers to their questions or in their conversations. They stay, less the erased words.
    related_ids: frozenset[str]
    golden_ids: frozenset[str]
    texts: frozenset[str]

    @property
    def ids(self) -> set[str]:
        return {item.id for item in self.items}

    @property
    def digests(self) -> list[str]:
        """These let a later export tell an erased row from a lost one."""
        return sorted(erased_digest(name) for name in self.ids | self.golden_ids)

    def scrubbed(self, value: Any) -> Any:
        """Any value, with the erased words taken out of the texts in it."""
        if isinstance(value, str):
            return self._scrubbed_text(value)
        if isinstance(value, list | tuple):
            return type(value)(map(self.scrubbed, value))
        if isinstance(value, Mapping):
            return {name: self.scrubbed(inner) for name, inner in value.items()}
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **self.scrubbed_fields(_fields(value)))
        return value

    def scrubbed_fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value if name in _NOT_PROSE else self.scrubbed(value) for name, value in values.items()}

    @cached_property
    def quotes(self) -> "Erasure":
        """The same for unrelated rows, in which a short text is no copy."""
        return replace(self, texts=frozenset(text for text in self.texts if len(text) >= _SHORTEST_QUOTE))

    def _scrubbed_text(self, text: str) -> str:
        plain = canonical(text)
        if plain in self.texts:
            return ERASED
        quoted = [each for each in self.texts if len(each) >= _SHORTEST_QUOTE and each in plain]
        for each in sorted(quoted, key=len, reverse=True):
            plain = plain.replace(each, ERASED)
        return plain if quoted else text


def erased_digest(name: str) -> str:
    return digest(name)[:23]


def _fields(record: Any) -> dict[str, Any]:
    return {each.name: getattr(record, each.name) for each in fields(record)}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield canonical(value)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _texts(inner)
    elif isinstance(value, Mapping):
        yield from _texts(list(value.values()))
    elif is_dataclass(value):
        yield from _texts([inner for name, inner in _fields(value).items() if name not in _NOT_PROSE])


def plan_erasure(history: History, ids: Collection[str]) -> Erasure:
    """Undone and excluded answers can be erased too."""
    items: dict[str, Item] = {entry.record.id: entry.record for entry in history.entries[ITEMS]}
    if missing := [name for name in ids if name not in items]:
        raise InputError(f"The study has no answer with the id {missing[0]!r}. Nothing was erased.")
    named = [items[name] for name in ids]
    questions = {item.question_id for item in named}
    gists = {gist(item) for item in named if item.question.strip()}
    conversations = {item.conversation_id for item in named} - {""}
    exchanges = {gist(item) + gist(replace(item, history=(), question=item.answer)) for item in named}

    def asks_the_same(asked: Item | GoldenQuestion) -> bool:
        return asked.question_id in questions or gist(asked) in gists

    def continues(item: Item) -> bool:
        turns = gist(item) if item.history else ()
        return item.conversation_id in conversations or any(turns[: len(each)] == each for each in exchanges)

    answers = {canonical(item.answer) for item in named} - {""}
    erased = [i for i in items.values() if i.id in ids or (canonical(i.answer) in answers and asks_the_same(i))]
    related = {item.id for item in items.values() if asks_the_same(item) or continues(item)}
    words = [(i.question, i.answer, i.history, i.contexts, i.reference, i.steps) for i in erased]
    return Erasure(
        items=tuple(erased),
        related_ids=frozenset(related - {item.id for item in erased}),
        golden_ids=frozenset(e.record.question_id for e in history.entries[GOLDEN] if asks_the_same(e.record)),
        texts=frozenset(_texts(words)) - {"", ERASED},
    )


def after_erasure(history: History, erasure: Erasure) -> History:
    """Rows about an erased answer go. Rows about a related answer, or about no answer, lose the erased words."""
    gone, related = erasure.ids, set(erasure.related_ids)
    for planted in (entry.record for entry in history.entries[PLANTED]):
        for ids in (gone, related):
            if planted.item_id in ids:
                ids.add(planted.id)
    entries = {
        table: [
            _scrubbed(table, entry, erasure, related)
            for entry in own
            if not _goes(table, entry, gone, erasure.golden_ids)
        ]
        for table, own in history.entries.items()
    }
    head = replace(history.head, rubric=_without_examples(history.head.rubric, erasure))
    return History(head, [_scrubbed_change(change, erasure) for change in history.changes], entries)


def _about(table: Table, entry: Entry) -> set[str]:
    if table is ITEMS:
        return {entry.record.id}
    homes = (edit.before.get(column) for edit in entry.edits for column in table.answer_columns)
    return {*entry.record.item_ids, *filter(None, homes)}


def _goes(table: Table, entry: Entry, gone: set[str], golden_ids: Collection[str]) -> bool:
    if table is GOLDEN:
        return entry.record.question_id in golden_ids
    return not gone.isdisjoint(_about(table, entry))


def _scrubbed(table: Table, entry: Entry, erasure: Erasure, related: set[str]) -> Entry:
    about = _about(table, entry)
    if related.isdisjoint(about):
        # A planted answer may have been given any other's passages.
        if about and table is not PLANTED:
            return entry
        erasure = erasure.quotes
    record, scrub = erasure.scrubbed(entry.record), erasure.scrubbed_fields
    edits = tuple(replace(edit, before=scrub(edit.before), after=scrub(edit.after)) for edit in entry.edits)
    if table is ITEMS and record.question == ERASED:
        # Or all erased questions would be taken for one.
        record = replace(record, question="")
    if table is TASKS:
        # Nobody can rate an answer without its question.
        record = replace(record, withdrawn=True)
        edits = tuple(edit for edit in edits if edit.action is not Action.CHANGED)
    return replace(entry, record=record, edits=edits)


def _tree_without_examples(tree: dict[str, Any], erasure: Erasure) -> dict[str, Any]:
    def is_copy(example: dict[str, Any]) -> bool:
        return example.get("question_id") in questions or erasure.quotes.scrubbed(example) != example

    questions = {item.question_id for item in erasure.items}
    criteria = [
        criterion
        | {"examples": [example for example in criterion.get("examples", ()) if not is_copy(example)]}
        | {"guidance": erasure.quotes.scrubbed(criterion.get("guidance", ""))}
        for criterion in tree["criteria"]
    ]
    return tree | {"criteria": criteria}


def _without_examples(rubric: Rubric, erasure: Erasure) -> Rubric:
    *earlier, now = (
        Rubric.model_validate(_tree_without_examples(each.to_tree(), erasure)) for each in (*rubric.earlier, rubric)
    )
    return now.model_copy(update={"earlier": tuple(earlier)})


def _scrubbed_change(change: Change, erasure: Erasure) -> Change:
    before, after = (
        side | {"rubric": _tree_without_examples(side["rubric"], erasure)} if "rubric" in side else side
        for side in (change.before, change.after)
    )
    return replace(change, summary=erasure.quotes.scrubbed(change.summary), before=before, after=after)
