"""Which of a study's answers each row of a file speaks of, or which new one it brings."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from calibration.errors import InputError
from calibration.identity import canonical, digest
from calibration.importers.parsed import ANSWER_IN_FULL, ParsedFile, ParsedRow
from calibration.study.golden import GoldenSet
from calibration.study.records import ROW_NAME, Item, Turn
from calibration.study.tables import ITEMS
from calibration.wording import counted, excerpt, listed

_FILLED_IN = ("answer", "contexts", "steps", "reference", "conversation_id", "context_ids", "relevant_ids", "model")
_UNNAMED = "?"
_MADE_ID = re.compile(r"q-[0-9a-f]{12}")
_VERSION_IN_NAME = re.compile(r"(?<![a-z0-9])v\d+(?:\.\d+)*(?![a-z0-9])", re.IGNORECASE)
# Tools join a list of passages in different ways.
_JOINERS = re.compile(r"[\s|,]+")


def version_in_name(name: str) -> str:
    """The version that a file's or sheet's name suggests: `v2` for `results_v2`, else the name itself."""
    label = _VERSION_IN_NAME.search(name)
    return label[0].lower() if label else name or "run"


class Answers:
    """A study's answers, by everything that a row may know them by."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.by_id: dict[str, Item] = {}
        self.by_question: dict[str, list[Item]] = defaultdict(list)
        self.by_row_name: dict[str, list[Item]] = defaultdict(list)
        self.by_text: dict[str, list[Item]] = defaultdict(list)
        # Answers in a conversation, by the text of their question alone.
        self.by_last_question: dict[str, list[Item]] = defaultdict(list)
        self.questions_by_digest: dict[str, dict[str, None]] = defaultdict(dict)
        for item in items:
            self.add(item)

    def add(self, item: Item) -> None:
        self.by_id[item.id] = item
        self.by_question[item.question_id].append(item)
        self.by_text[canonical(item.answer)].append(item)
        if name := item.extra.get(ROW_NAME):
            self.by_row_name[str(name)].append(item)
        if item.history:
            self.by_last_question[canonical(item.question)].append(item)
        if key := item.question_digest:
            self.questions_by_digest[key][item.question_id] = None

    def called(self, name: str) -> list[Item]:
        if name in self.by_id:
            return [self.by_id[name]]
        return self.by_question.get(name) or self.by_row_name.get(name, [])


class Matcher:
    """Joins one file's rows to the answers. `items` gathers those that the file brings or adds details to."""

    def __init__(self, known: Sequence[Item], parsed: ParsedFile, golden: GoldenSet, *, textless_are_new: bool) -> None:
        self.golden = golden
        self.answers, self.parsed, self.textless_are_new = Answers(known), parsed, textless_are_new
        self.known = dict(self.answers.by_id)
        self.items: dict[str, tuple[int, Item]] = {}
        self._tags = {_folded(tag): tag for item in reversed(known) for tag in item.tags}
        self.drafts = [(row, self._draft(row)) for row in parsed.rows]
        self._digests = {id(draft): draft.question_digest for _, draft in self.drafts}
        self._digests_as_written = self._digests | {
            id(draft): other.question_digest
            for row, draft in self.drafts
            if (other := _as_written(row, draft)) is not draft
        }
        self._new_ids: dict[int, str] = {}
        self._ids_by_digest: dict[str, set[str]] = defaultdict(set)
        for row, draft in self.drafts:
            self._ids_by_digest[self._digests[id(draft)]].add(row.question_id)
        self._on_line: dict[int, set[str]] = defaultdict(set)
        self._turns: Counter[Hashable] = Counter()
        self._lines: dict[str, list[int]] = defaultdict(list)

    def _draft(self, row: ParsedRow) -> Item:
        ids = {"id": row.item_id, "question_id": row.question_id, "version": row.version}
        extra = dict(row.details.get("extra", {}))
        if row.row_name not in ("", *ids.values()):
            extra[ROW_NAME] = row.row_name
        with self.parsed.at(row.line):
            cells = {name: given or _UNNAMED for name, given in ids.items()} | {"answer": row.answer or ""}
            item: Item = ITEMS.adapter.validate_python(cells | row.details | ({"extra": extra} if extra else {}))
        # A tag keeps the spelling that it first had, or `Refunds` and `refunds` would be counted apart.
        tags = tuple(dict.fromkeys(self._tags.setdefault(_folded(tag), tag) for tag in item.tags))
        return item if tags == item.tags else replace(item, tags=tags)

    def question_id(self, row: ParsedRow, draft: Item) -> str:
        """A named id, else the id that the study has for this text, else one made from the text."""
        key = self._digests[id(draft)]
        by_digest = self.answers.questions_by_digest
        same_text = list(by_digest.get(key) or by_digest.get(self._digests_as_written[id(draft)], {}))
        if row.question_id:
            # An earlier file without ids made one up for the same question.
            joins = len(same_text) == len(self._ids_by_digest[key]) == 1 and _MADE_ID.fullmatch(same_text[0])
            return same_text[0] if joins and row.question_id not in self.answers.by_question else row.question_id
        same_text = same_text or self._in_conversations(row, draft)
        if len(same_text) > 1:
            same_text = self._told_apart(row, same_text)
        if same_text:
            return same_text[0]
        if key:
            if id(draft) not in self._new_ids:
                as_written = _as_written(row, draft)
                golden = None if as_written is draft else self.golden.by_text(draft)
                self._new_ids[id(draft)] = golden.question_id if golden else self.golden.id_for(as_written)
            return self._new_ids[id(draft)]
        named = {item.question_id for item in self.answers.called(row.row_name)}
        if len(named) > 1:
            raise ValueError(f"the id {row.row_name!r} stands for several questions. Add the question's text.")
        return named.pop() if named else row.row_name

    def _in_conversations(self, row: ParsedRow, draft: Item) -> list[str]:
        """The study's questions that a verdict is on, where another tool has left out the turns before them."""
        if draft.history or not row.is_judged or not self.answers.by_last_question:
            return []
        found = [
            item for item in self.answers.by_last_question.get(canonical(draft.question), []) if item.id in self.known
        ]
        if row.answer is not None:
            found = [item for item in found if canonical(item.answer) == canonical(row.answer)]
        return list(dict.fromkeys(item.question_id for item in found))

    def _told_apart(self, row: ParsedRow, questions: list[str]) -> list[str]:
        text = canonical(row.answer or "")
        fitting = [name for name in questions if name == row.row_name] or [
            name for name in questions if any(canonical(i.answer) == text for i in self.answers.by_question[name])
        ]
        if len(fitting) != 1:
            raise InputError(
                f"the study has several questions with this text ({listed(questions, 3)}).",
                "Name the column of their ids with `--id-column`.",
            )
        return fitting

    def candidates(self, row: ParsedRow, draft: Item) -> list[Item]:
        """The known answers that fit all that the row says."""
        if row.item_id in self.answers.by_id:
            return [self.answers.by_id[row.item_id]]
        if row.item_id:
            found = self.answers.by_row_name.get(row.item_id, [])
        elif question := self.question_id(row, draft):
            found = self.answers.by_question.get(question) or self.answers.by_row_name.get(question, [])
        else:
            found = self.answers.by_text.get(canonical(row.answer), []) if row.answer else []
        if row.version:
            found = [item for item in found if item.version.casefold() == row.version.casefold()]
        if row.answer is not None:
            text = canonical(row.answer)
            return [item for item in found if canonical(item.answer) == text and not _is_other(item, draft, row)]
        if not row.is_judged:
            return found
        named = {item.id for item in self.answers.called(row.row_name)}
        return [item for item in found if item.id in named] or found

    def settle_version(self) -> None:
        """Give a version to the rows that name none, unless they are a mix of the study's answers."""
        rows = [(e, d) for e, d in self.drafts if not (e.version or e.side or e.unanswered) and self._is_new_answer(e)]
        if not rows:
            self._warn_if_same_as_another_version()
            return
        holding = self._versions_holding(rows)
        own_name = self.parsed.default_version or version_in_name(self.parsed.label)
        identical = sorted(set.intersection(*holding))
        rated = any(row.ratings for row, _ in rows)
        if not identical and (all(holding) or (rated and any(holding))):
            return
        version = identical[0] if identical and own_name not in identical else own_name
        repeats = ", whose answers it repeats" if identical else ""
        self.parsed.warn(
            f"it names no version, so it was read as {version!r}{repeats}.", "Give another name with `--version`."
        )
        for row, _ in rows:
            row.version = version

    def _is_new_answer(self, row: ParsedRow) -> bool:
        return row.item_id not in self.known and (row.answer is not None or self._is_bare_result(row))

    def _is_bare_result(self, row: ParsedRow) -> bool:
        return self.textless_are_new and (bool(row.scores) or self.parsed.has_passage_ids)

    def _versions_holding(self, rows: Sequence[tuple[ParsedRow, Item]]) -> list[set[str]]:
        holding = []
        for row, draft in rows:
            with self.parsed.at(row.line):
                holding.append({item.version for item in self.candidates(replace(row, version=""), draft)})
        return holding

    def _warn_if_same_as_another_version(self) -> None:
        by_version = defaultdict(list)
        for row, draft in self.drafts:
            if row.answer and row.version and self.known:
                by_version[row.version].append((row, draft))
        for version, rows in by_version.items():
            identical = set.intersection(*self._versions_holding(rows))
            if identical and version not in identical:
                self.parsed.warn(
                    f"the answers of {version!r} are word for word those of {min(identical)!r}.",
                    f"If they are one run, call it {min(identical)} there, or with `--version {min(identical)}`.",
                    is_doubt=True,
                )

    def match(self, row: ParsedRow, draft: Item) -> list[Item]:
        """The row's answer, or for a row about a question, all its answers."""
        found = self.candidates(row, draft)
        if row.side and not row.version:
            # Where both sides say the same, each is still an answer of its own.
            others = [item for item in found if item.id not in self._on_line[row.line]]
            found = [item for item in others if item.version == row.side][:1] or others[:1]
            found = found or [self._new(replace(row, version=row.side), draft)]
            self._on_line[row.line].add(found[0].id)
        if row.answer is None and not (row.is_judged or self._is_bare_result(row)):
            if not found:
                self._lines["unknown"].append(row.line)
            return [self._updated(item, draft, row.line) for item in found]
        if not found:
            return [self._new(row, draft)]
        if len(found) > 1 and row.answer is None:
            raise InputError(
                f"the row fits {len(found)} answers (versions {listed(item.version for item in found)}).",
                "Add a column for the version or the answer's text, or name the version with `--version`.",
            )
        if row.ratings and _is_other(found[0], draft, row):
            raise ValueError(f"{found[0].id!r} has other passages, tool calls or reference here. It needs a new id.")
        if row.answer and canonical(row.answer) != canonical(found[0].answer) and found[0].answer:
            raise ValueError(
                f"the answer {row.item_id!r} is {excerpt(row.answer)!r} here, but {excerpt(found[0].answer)!r} "
                "before. A changed answer needs a new id."
            )
        # Versions may say the same. Rows that repeat that text then go to each in turn.
        turn = (found[0].id, *((each.reviewer, each.criterion) for each in row.ratings))
        self._turns[turn] += 1
        if len(found) > 1:
            self._lines["shared"].append(row.line)
        item = self._updated(found[(self._turns[turn] - 1) % len(found)], draft, row.line)
        # A row that would have brought the answer itself keeps it, should the first import be undone. A sheet of
        # ratings that names no version only quotes it.
        if row.answer is not None and (not row.ratings or draft.version != _UNNAMED):
            self.items.setdefault(item.id, (row.line, item))
        return [item]

    def _new(self, row: ParsedRow, draft: Item) -> Item:
        question = self.question_id(row, draft) or (row.item_id if self._is_bare_result(row) else "")
        if not (question or self.parsed.needs_questions) and row.answer is not None:
            question = row.item_id or f"q-{digest(canonical(row.answer))[7:19]}"
            self.parsed.warn("no column holds a question, so reviewers will read the answers alone.")
        if not (question and row.version and self._is_new_answer(row)):
            raise self._unknown_answer(row, question)
        siblings = self.answers.by_question.get(question, [])
        version = next((i.version for i in siblings if i.version.casefold() == row.version.casefold()), row.version)
        if not row.side and any(item.version == version and item.id in self.known for item in siblings):
            self._lines["second"].append(row.line)
        if row.answer is not None and not row.answer.strip() and not draft.steps:
            self._lines["empty"].append(row.line)
        made_id = f"{question[:200]}:{version[:200]}:{digest([question, version, canonical(draft.answer)])[7:15]}"
        while made_id in self.answers.by_id:  # a version that was renamed has kept its ids
            made_id += "+"
        inherited = [tag for item in siblings for tag in item.tags]
        if ANSWER_IN_FULL in draft.extra:
            self._lines["object"].append(row.line)
        extra = {**draft.extra, ROW_NAME: row.question_id} if row.question_id not in ("", question) else draft.extra
        item = replace(
            draft,
            id=row.item_id or made_id,
            question_id=question,
            version=version,
            tags=tuple(dict.fromkeys([*inherited, *draft.tags])),
            conversation_id=draft.conversation_id or next((i.conversation_id for i in siblings), ""),
            extra=extra,
        )
        self.answers.add(item)
        self.items[item.id] = (row.line, item)
        return item

    def _updated(self, item: Item, draft: Item, line: int) -> Item:
        """The answer with its gaps filled. What it already has stays, since reviewers may have read it."""
        before = item = self.items.get(item.id, (line, item))[1]
        for name in _FILLED_IN:
            ours, theirs = getattr(item, name), getattr(draft, name)
            if theirs and not ours:
                item = replace(item, **{name: theirs})
            elif theirs and _would_read_otherwise(name, ours, theirs):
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
        parsed = self.parsed
        if len(self._lines["unknown"]) == len(self.drafts):
            raise InputError(
                f"{parsed.source}: no column is known to hold answers, and none of its questions is in the study.",
                f"If it is a golden set, add it with `judgeproof golden --add FILE`. {parsed.advice}",
            )
        for cause, (text, hint) in _WARNINGS.items():
            if lines := list(dict.fromkeys(self._lines[cause])):
                place = f"{counted(len(lines), 'row')} ({parsed.unit} {listed(lines, 5)})"
                parsed.warn(text.format(place), hint, is_doubt=cause == "second")

    def _unknown_answer(self, row: ParsedRow, question: str) -> InputError:
        if not question and (row.answer is not None or not row.item_id):
            if "question" in self.parsed.columns.values():
                return InputError(
                    "the row has no question. Fill it in, also where a spreadsheet merges cells.", self.parsed.advice
                )
            return InputError(
                "no column is known to hold the question. For answers that have none, give `--column question=`.",
                self.parsed.advice,
            )
        if row.answer is not None:
            alike = " with these passages, reference and tool calls" * (canonical(row.answer) in self.answers.by_text)
            return InputError(
                f"the study has no answer {excerpt(row.answer, 60)!r}{alike} to this question, but has the file's "
                "others.",
                "Restore the text, or add the file's answers as a version of their own with `--version`.",
            )
        name = row.item_id or row.question_id or row.row_name or excerpt(row.details.get("question", ""), 60)
        of_version = f" of version {row.version!r}" if row.version else ""
        return InputError(
            f"the study has no answer{of_version} for {name!r}.",
            f"Import the answers first, if they are in another file. {self.parsed.advice}",
        )


_WARNINGS = {
    "contexts": (
        "in {} the same answer comes with different passages than before, so the judges did not see the same thing.",
        "Reviewers are shown the earlier passages.",
    ),
    "steps": ("in {} the same answer comes with other tool calls than before.", "The earlier ones stay."),
    "object": (
        "in {} the answer is an object. Reviewers read the text in it, and the rest is kept.",
        "To choose another part, give its path with `--column answer=output.summary`.",
    ),
    "reference": ("in {} the same answer comes with another reference than before.", "The earlier one stays."),
    "second": (
        "in {} the version already has another answer to the question, and now has both.",
        "If this is another run, name it with `--version`. If it is the same, its text was changed on the way.",
    ),
    "shared": (
        "in {} several versions gave this very answer, and the row went to one of them.",
        "Add a version column to say which.",
    ),
    "empty": (
        "in {} the answer is empty, although it has a score or a rating.",
        "Reviewers will have nothing to read.",
    ),
    "unknown": ("the question of {} is not in the study, so nothing was taken from there.", ""),
}


def _as_written(row: ParsedRow, draft: Item) -> Item:
    """The draft with its question and history as the file has them, so that its made id never changes."""
    if row.as_written is None or not row.as_written["question"].strip():
        return draft
    history = tuple(Turn(turn["role"], turn["content"]) for turn in row.as_written["history"])
    is_same = (row.as_written["question"], history) == (draft.question, draft.history)
    return draft if is_same else replace(draft, question=row.as_written["question"], history=history)


def _is_other(item: Item, draft: Item, row: ParsedRow) -> bool:
    """Whether the same words are another answer: one that got there by other tool calls, or was rated on other texts.

    Tools and sheets cut passages short, and that makes no other answer.
    """
    if item.steps and draft.steps and item.steps != draft.steps:
        return True
    both = (
        sorted(map(_without_joiners, (getattr(item, n), getattr(draft, n))), key=len) for n in ("contexts", "reference")
    )
    return bool(row.ratings) and any(not longer.startswith(shorter.rstrip(".…")) for shorter, longer in both)


def _would_read_otherwise(field: str, ours: Any, theirs: Any) -> bool:
    """Whether a judge that saw one of these values saw something else than a judge that saw the other."""
    if field in ("contexts", "reference"):
        return _without_joiners(ours) != _without_joiners(theirs)
    return field == "steps" and ours != theirs


def _folded(tag: str) -> str:
    return unicodedata.normalize("NFKC", tag).casefold()


def _without_joiners(texts: str | Sequence[str]) -> str:
    return _JOINERS.sub("", canonical("".join(texts)))
