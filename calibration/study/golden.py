"""The golden set: which questions are the same, the set's digest, and what answers take from it."""

import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from calibration.identity import canonical, digest
from calibration.study.model import Study
from calibration.study.records import GoldenQuestion, Item, Turn, question_digest

_CLOSING_MARKS = " ?!.。？！"


def golden_digest(questions: Iterable[GoldenQuestion]) -> str:
    """A digest of the questions' texts, histories, references, right ids and tags; not of their ids or order."""
    return digest(
        sorted(
            [each.question_digest, canonical(each.reference), sorted(set(each.relevant_ids)), sorted(folded(each.tags))]
            for each in questions
        )
    )


def folded(tags: Iterable[str]) -> set[str]:
    return {tag.casefold() for tag in tags}


def with_tags(tags: Sequence[str], more: Iterable[str]) -> tuple[str, ...]:
    """Both lists of tags as one. Those that differ only in letter case keep their first spelling."""
    spellings: dict[str, str] = {}
    for tag in (*tags, *more):
        spellings.setdefault(tag.casefold(), tag)
    return tuple(spellings.values())


def made_id(history: tuple[Turn, ...], question: str) -> str:
    """The id of a question that was given none. Other tools' files get the same one."""
    return "q-" + question_digest(history, question)[7:19]


def gist(asked: GoldenQuestion | Item) -> tuple[str, ...]:
    """A key that is equal for two questions that differ only in letter case, spacing or the closing punctuation."""
    texts = (*(turn.content for turn in asked.history), asked.question)
    return tuple(
        " ".join(unicodedata.normalize("NFC", text).casefold().split()).rstrip(_CLOSING_MARKS) for text in texts
    )


class GoldenSet:
    """Golden questions, by everything that an answer or a newcomer may know them by."""

    def __init__(self, questions: Iterable[GoldenQuestion]) -> None:
        self.by_id: dict[str, GoldenQuestion] = {}
        self._ids_by_gist: dict[Hashable, dict[str, None]] = defaultdict(dict)
        self._ids_by_earlier_gist: dict[Hashable, str] = {}
        for question in questions:
            self.put(question)

    def put(self, question: GoldenQuestion) -> None:
        self.by_id[question.question_id] = question
        self._ids_by_gist[gist(question)][question.question_id] = None
        for text in question.reworded_from:
            self._ids_by_earlier_gist[gist(replace(question, question=text))] = question.question_id

    def like(self, asked: GoldenQuestion | Item) -> list[GoldenQuestion]:
        """The set's questions that ask the same."""
        return [self.by_id[name] for name in self._ids_by_gist.get(gist(asked), ())] if self.by_id else []

    def by_text(self, asked: GoldenQuestion | Item) -> GoldenQuestion | None:
        """The one question that asks the same. Of several, that with the same id, or else the very same text."""
        found = self.like(asked)
        if len(found) > 1:
            named = [each for each in found if each.question_id == asked.question_id]
            found = named or [each for each in found if each.question_digest == asked.question_digest]
        return found[0] if len(found) == 1 else None

    def answered_by(self, item: Item) -> GoldenQuestion | None:
        """The golden question that an answer belongs to. One from production belongs to none, whatever it was asked."""
        if item.from_production:
            return None
        reworded = self._ids_by_earlier_gist.get(gist(item), "") if self._ids_by_earlier_gist else ""
        return self.by_text(item) or self.by_id.get(item.question_id) or self.by_id.get(reworded)

    def id_for(self, item: Item) -> str:
        """The question id for an answer from a file that knows questions by their text."""
        found = self.by_text(item)
        return found.question_id if found else made_id(item.history, item.question)


def without_duplicates(golden: Iterable[GoldenQuestion], wanted: Iterable[GoldenQuestion]) -> list[GoldenQuestion]:
    """Those of `wanted` that the set doesn't ask yet, each once, and each under an id that is free."""
    known, new = GoldenSet(golden), []
    for question in wanted:
        if not known.like(question):
            name = question.question_id
            if name in known.by_id:
                name = made_id(question.history, question.question)
            while name in known.by_id:  # a question that was reworded keeps the id made from its old text
                name += "+"
            new.append(replace(question, question_id=name))
            known.put(new[-1])
    return new


def with_earlier_wordings(golden: Iterable[GoldenQuestion], before: Iterable[GoldenQuestion]) -> list[GoldenQuestion]:
    """A question that has another text under its id was reworded."""
    known, found = {question.question_id: question for question in before}, []
    for question in golden:
        was = known.get(question.question_id, question)
        earlier = (*was.reworded_from, *([was.question] if gist(was) != gist(question) else []))
        found.append(replace(question, reworded_from=tuple(dict.fromkeys(earlier))))
    return found


def joined_answers(study: Study, before: Sequence[GoldenQuestion]) -> list[Item]:
    """The answers that change when they take what the set says now, where it said `before`.

    Right ids and tags are facts about the question, and follow the set. A reference is what an answer was held
    against, so one that has been rated, scored or given to a reviewer keeps the reference that it has.
    """
    if not study.golden:
        return []
    now, earlier = GoldenSet(study.golden), {question.question_id: question for question in before}
    rows = (
        *study.tasks,
        *study.ratings,
        *study.readings,
        *study.preferences,
        *study.decisions,
        *study.scores,
        *study.judge_preferences,
    )
    judged = {item_id for row in rows for item_id in row.item_ids}
    changed = []
    for item in study.items:
        if (question := now.answered_by(item)) is None:
            continue
        was = earlier.get(question.question_id, question)
        relevant_ids = question.relevant_ids
        if not relevant_ids and not was.relevant_ids:
            relevant_ids = item.relevant_ids
        dropped = folded(was.tags) - folded(question.tags)
        corrected = item.reference == was.reference and item.id not in judged
        joined = replace(
            item,
            question=item.question or question.question,
            history=item.history or (() if item.question else question.history),
            reference=question.reference if corrected or not item.reference else item.reference,
            relevant_ids=relevant_ids,
            tags=with_tags([tag for tag in item.tags if tag.casefold() not in dropped], question.tags),
        )
        if joined != item:
            changed.append(joined)
    return changed


def questions_of(items: Iterable[Item]) -> list[GoldenQuestion]:
    """The questions behind some answers, each with all that its answers say of it."""
    answers: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        if item.question.strip() and not item.from_production:
            answers[item.question_id].append(item)
    return [
        GoldenQuestion(
            question_id=name,
            question=found[0].question,
            history=found[0].history,
            reference=next((item.reference for item in found if item.reference), ""),
            relevant_ids=next((item.relevant_ids for item in found if item.relevant_ids), ()),
            tags=with_tags((), (tag for item in found for tag in item.tags)),
        )
        for name, found in answers.items()
    ]
