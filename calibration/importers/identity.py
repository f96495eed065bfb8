"""Which of a study's answers each row of a file speaks of, or which new one it brings."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from calibration.errors import InputError
from calibration.importers.parsed import ParsedFile, ParsedRow
from calibration.io.files import digest
from calibration.study.golden import GoldenSet
from calibration.study.records import Item, canonical
from calibration.study.tables import ITEMS
from calibration.wording import counted, excerpt, listed

ROW_NAME = "row_name"
_UNNAMED = "?"
_MADE_ID = re.compile(r"q-[0-9a-f]{12}")
_VERSION_IN_NAME = re.compile(r"(?<![a-z0-9])v\d+(?:\.\d+)*(?![a-z0-9])", re.IGNORECASE)
# Tools join a list of passages in different ways.
_JOINERS = re.compile(r"[\s|,]+")


class Answers:
    """A study's answers, by everything that a row may know them by."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.by_id: dict[str, Item] = {}
        self.by_question: dict[str, list[Item]] = defaultdict(list)
        self.by_row_name: dict[str, list[Item]] = defaultdict(list)
        self.by_text: dict[str, list[Item]] = defaultdict(list)
        self.questions_by_digest: dict[str, dict[str, None]] = defaultdict(dict)
        for item in items:
            self.add(item)

    def add(self, item: Item) -> None:
        self.by_id[item.id] = item
        self.by_question[item.question_id].append(item)
        self.by_text[canonical(item.answer)].append(item)
        if name := item.extra.get(ROW_NAME):
            self.by_row_name[str(name)].append(item)
        if key := item.question_digest:
            self.questions_by_digest[key][item.question_id] = None

    def called(self, name: str) -> list[Item]:
        if name in self.by_id:
            return [self.by_id[name]]
        return self.by_question.get(name) or self.by_row_name.get(name, [])


class Matcher:
    """Joins one file's rows to the answers. `items` gathers those that are new or have gained details."""

    def __init__(
        self, known: Sequence[Item], reading: ParsedFile, golden: GoldenSet, *, textless_are_new: bool
    ) -> None:
        self.golden = golden
        self.answers, self.reading, self.textless_are_new = Answers(known), reading, textless_are_new
        self.known = dict(self.answers.by_id)
        self.items: dict[str, tuple[int, Item]] = {}
        self._tags = {_folded(tag): tag for item in reversed(known) for tag in item.tags}
        self.drafts = [(entry, self._draft(entry)) for entry in reading.entries]
        self._digests = {id(draft): draft.question_digest for _, draft in self.drafts}
        self._ids_by_digest: dict[str, set[str]] = defaultdict(set)
        for entry, draft in self.drafts:
            self._ids_by_digest[self._digests[id(draft)]].add(entry.question_id)
        self._turns: Counter[Hashable] = Counter()
        self._lines: dict[str, list[int]] = defaultdict(list)

    def _draft(self, entry: ParsedRow) -> Item:
        ids = {"id": entry.item_id, "question_id": entry.question_id, "version": entry.version}
        extra = {"extra": {ROW_NAME: entry.row_name}} if entry.row_name not in ("", *ids.values()) else {}
        with self.reading.at(entry.line):
            cells = {name: given or _UNNAMED for name, given in ids.items()} | {"answer": entry.answer or ""}
            item: Item = ITEMS.adapter.validate_python(cells | entry.details | extra)
        # A tag keeps the spelling that it first had, or `Refunds` and `refunds` would be counted apart.
        tags = tuple(dict.fromkeys(self._tags.setdefault(_folded(tag), tag) for tag in item.tags))
        return item if tags == item.tags else replace(item, tags=tags)

    def question_id(self, entry: ParsedRow, draft: Item) -> str:
        """A named id, else the id that the study has for this text, else one made from the text."""
        key = self._digests[id(draft)]
        same_text = list(self.answers.questions_by_digest.get(key, ()))
        if entry.question_id:
            # An earlier file without ids made one up for the same question.
            joins = len(same_text) == len(self._ids_by_digest[key]) == 1 and _MADE_ID.fullmatch(same_text[0])
            return same_text[0] if joins and entry.question_id not in self.answers.by_question else entry.question_id
        if len(same_text) > 1:
            same_text = self._told_apart(entry, same_text)
        if key:
            return same_text[0] if same_text else self.golden.id_for(draft)
        named = {item.question_id for item in self.answers.called(entry.row_name)}
        if len(named) > 1:
            raise ValueError(f"the id {entry.row_name!r} stands for several questions. Add the question's text.")
        return named.pop() if named else entry.row_name

    def _told_apart(self, entry: ParsedRow, questions: list[str]) -> list[str]:
        text = canonical(entry.answer or "")
        fitting = [name for name in questions if name == entry.row_name] or [
            name for name in questions if any(canonical(i.answer) == text for i in self.answers.by_question[name])
        ]
        if len(fitting) != 1:
            raise ValueError(
                f"the study has several questions with this text ({listed(questions, 3)}). Name the column of their "
                "ids with --id-column."
            )
        return fitting

    def candidates(self, entry: ParsedRow, draft: Item) -> list[Item]:
        """The known answers that fit all that the row says."""
        if entry.item_id in self.answers.by_id:
            return [self.answers.by_id[entry.item_id]]
        if entry.item_id:
            found = self.answers.by_row_name.get(entry.item_id, [])
        elif question := self.question_id(entry, draft):
            found = self.answers.by_question.get(question) or self.answers.by_row_name.get(question, [])
        else:
            found = self.answers.by_text.get(canonical(entry.answer), []) if entry.answer else []
        if entry.version:
            found = [item for item in found if item.version.casefold() == entry.version.casefold()]
        if entry.answer is not None:
            text = canonical(entry.answer)
            return [item for item in found if canonical(item.answer) == text]
        named = {item.id for item in self.answers.called(entry.row_name)}
        return [item for item in found if item.id in named] or found if entry.measures or entry.ratings else found

    def settle_version(self) -> None:
        """Give a version to the rows that name none, unless they are a mix of the study's answers."""
        rows = [(e, draft) for e, draft in self.drafts if not e.version and not e.unanswered and self._brings_answer(e)]
        if not rows:
            self._warn_of_twin()
            return
        holding = self._versions_holding(rows)
        label = _VERSION_IN_NAME.search(self.reading.sheet or self.reading.path.stem)
        own_name = label[0].lower() if label else self.reading.sheet or self.reading.path.stem.strip() or "run"
        twins = sorted(set.intersection(*holding))
        rated = any(entry.ratings for entry, _ in rows)
        if not twins and (all(holding) or (rated and any(holding))):
            return
        version = twins[0] if twins and own_name not in twins else own_name
        self.reading.warn(
            f"it names no version, so it was read as {version!r}"
            f"{', whose answers it repeats' if twins else ''}. Give --version for another name."
        )
        for entry, _ in rows:
            entry.version = version

    def _brings_answer(self, entry: ParsedRow) -> bool:
        return entry.item_id not in self.known and (entry.answer is not None or self._is_bare_result(entry))

    def _is_bare_result(self, entry: ParsedRow) -> bool:
        return self.textless_are_new and (bool(entry.measures) or self.reading.has_passage_ids)

    def _versions_holding(self, rows: Sequence[tuple[ParsedRow, Item]]) -> list[set[str]]:
        holding = []
        for entry, draft in rows:
            with self.reading.at(entry.line):
                holding.append({item.version for item in self.candidates(replace(entry, version=""), draft)})
        return holding

    def _warn_of_twin(self) -> None:
        rows = [(entry, draft) for entry, draft in self.drafts if entry.answer]
        versions = {entry.version for entry, _ in rows}
        if len(versions) == 1 and self.known:
            twins = set.intersection(*self._versions_holding(rows))
            if twins and not versions & {"", *twins}:
                self.reading.warn(
                    f"the answers of {versions.pop()!r} are word for word those of {min(twins)!r}. If they are one "
                    f"run, give --version {min(twins)}."
                )

    def match(self, entry: ParsedRow, draft: Item) -> list[Item]:
        """The row's answer, or for a row about a question, all its answers."""
        found = self.candidates(entry, draft)
        if entry.answer is None and not (entry.measures or entry.ratings or self._is_bare_result(entry)):
            if not found:
                self._lines["unknown"].append(entry.line)
            return [self._updated(item, draft, entry.line) for item in found]
        if not found:
            return [self._new(entry, draft)]
        if len(found) > 1 and entry.answer is None:
            raise ValueError(
                f"the row fits {len(found)} answers (versions {listed(item.version for item in found)}). Add a column "
                "for the version or the answer's text, or give --version."
            )
        if entry.answer and canonical(entry.answer) != canonical(found[0].answer) and found[0].answer:
            raise ValueError(
                f"the answer {entry.item_id!r} is {excerpt(entry.answer)!r} here, but {excerpt(found[0].answer)!r} "
                "before. A changed answer needs a new id."
            )
        # Versions may say the same. Rows that repeat that text then go to each in turn.
        turn = (found[0].id, *((each["reviewer"], each["criterion"]) for each in entry.ratings))
        self._turns[turn] += 1
        if len(found) > 1:
            self._lines["shared"].append(entry.line)
        return [self._updated(found[(self._turns[turn] - 1) % len(found)], draft, entry.line)]

    def _new(self, entry: ParsedRow, draft: Item) -> Item:
        question = self.question_id(entry, draft) or (entry.item_id if self._is_bare_result(entry) else "")
        if not (question and entry.version and self._brings_answer(entry)):
            raise ValueError(self._why_unknown(entry, question))
        siblings = self.answers.by_question.get(question, [])
        version = next((i.version for i in siblings if i.version.casefold() == entry.version.casefold()), entry.version)
        if any(item.version == version and item.id in self.known for item in siblings):
            self._lines["second"].append(entry.line)
        if entry.answer is not None and not entry.answer.strip():
            self._lines["empty"].append(entry.line)
        made_id = f"{question[:200]}:{version[:200]}:{digest([question, version, canonical(draft.answer)])[7:15]}"
        inherited = [tag for item in siblings for tag in item.tags]
        extra = {ROW_NAME: entry.question_id} if entry.question_id not in ("", question) else draft.extra
        item = replace(
            draft,
            id=entry.item_id or made_id,
            question_id=question,
            version=version,
            tags=tuple(dict.fromkeys([*inherited, *draft.tags])),
            conversation_id=draft.conversation_id or next((i.conversation_id for i in siblings), ""),
            extra=extra,
        )
        self.answers.add(item)
        self.items[item.id] = (entry.line, item)
        return item

    def _why_unknown(self, entry: ParsedRow, question: str) -> str:
        if entry.answer is not None and not question:
            return "the row has no question. Fill it in, also where a spreadsheet merges cells."
        if entry.answer is not None:
            return (
                f"the study has no answer {excerpt(entry.answer, 60)!r} to this question, though it has the file's "
                "others. Restore the text, or give --version to add the file's answers as a version."
            )
        name = entry.item_id or entry.question_id or entry.row_name or excerpt(entry.details.get("question", ""), 60)
        of_version = f" of version {entry.version!r}" if entry.version else ""
        return (
            f"the study has no answer{of_version} for {name!r}. Import the answers first, or name this file's column "
            "of answers with --column answer=NAME."
        )

    def _updated(self, item: Item, draft: Item, line: int) -> Item:
        """The answer with its gaps filled. What it already has stays, since reviewers may have read it."""
        before = item = self.items.get(item.id, (line, item))[1]
        for name in ("answer", "contexts", "reference", "conversation_id", "context_ids", "relevant_ids", "model"):
            ours, theirs = getattr(item, name), getattr(draft, name)
            if theirs and not ours:
                item = replace(item, **{name: theirs})
            elif theirs and name in ("contexts", "reference") and _bare(ours) != _bare(theirs):
                self._lines[name].append(line)
        folded = {tag.casefold() for tag in item.tags}
        item = replace(
            item,
            tags=item.tags + tuple(tag for tag in dict.fromkeys(draft.tags) if tag.casefold() not in folded),
            declined=draft.declined if item.declined is None else item.declined,
            extra={**draft.extra, **item.extra},
        )
        if item != before:
            self.items[item.id] = (line, item)
        return item

    def finish(self) -> None:
        if len(self._lines["unknown"]) == len(self.drafts):
            raise InputError(
                f"{self.reading.path}: it holds no answers, and none of its questions is in the study. Import the "
                "answers first, or name their column with --column answer=NAME. The file has: "
                f"{listed(self.reading.columns, 30)}. If it is a golden set, use `judgeproof golden --add FILE`."
            )
        for cause, text in _WARNINGS.items():
            if lines := list(dict.fromkeys(self._lines[cause])):
                place = f"{counted(len(lines), 'row')} ({self.reading.unit} {listed(lines, 5)})"
                self.reading.warn(text.format(place))


_WARNINGS = {
    "contexts": "in {} the same answer comes with different passages than before, so the judges did not see the same "
    "thing. Reviewers are shown the earlier passages.",
    "reference": "in {} the same answer comes with another reference than before. The earlier one stays.",
    "second": "in {} the version already has another answer to the question, and now has both. If this is another "
    "run, give it its own --version; if it is the same, its text was changed on the way.",
    "shared": "in {} several versions gave this very answer, and the row went to one of them. Add a version column "
    "to say which.",
    "empty": "in {} the answer is empty, although it has a score or a rating. Reviewers will have nothing to read.",
    "unknown": "the question of {} is not in the study, so nothing was taken from there.",
}


def _folded(tag: str) -> str:
    return unicodedata.normalize("NFKC", tag).casefold()


def _bare(texts: str | Sequence[str]) -> str:
    return _JOINERS.sub("", canonical("".join(texts)))
