"""Adding files' rows to a golden set, and what to tell the user of how answers joined it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from calibration.errors import InputError, Problem
from calibration.identity import canonical
from calibration.study.golden import GoldenSet, gist, made_id, with_tags
from calibration.study.records import GoldenQuestion, Item
from calibration.study.tables import Rows
from calibration.wording import counted, excerpt, listed


def _has_own_id(question: GoldenQuestion) -> bool:
    return question.question_id != made_id(question.history, question.question)


def _once_each(rows: Rows, warnings: list[Problem]) -> list[tuple[int, GoldenQuestion]]:
    """Each question once, with its first row's index. It may take several rows, such as one for each right passage."""
    seen, first_index, repeats = GoldenSet(()), dict[str, int](), []
    for index, row in enumerate(rows.records):
        if not row.question.strip():
            raise InputError(f"{rows.where(index)}: the row has no question.")
        unnamed = (each for each in seen.like(row) if not (_has_own_id(row) and _has_own_id(each)))
        if (first := seen.by_id.get(row.question_id) or next(unnamed, None)) is None:
            seen.put(row)
            first_index[row.question_id] = index
            continue
        there = f"{rows.unit} {rows.lines[first_index[first.question_id]]}"
        if gist(first) != gist(row):
            raise InputError(f"{rows.where(index)}: {there} has the id {row.question_id!r} too, for another question.")
        if len({canonical(first.reference), canonical(row.reference)} - {""}) > 1:
            raise InputError(
                f"{rows.where(index)}: {there} has the same question with another expected answer. Keep one, or give "
                "each an id of its own."
            )
        repeats.append(rows.lines[index])
        right_ids = tuple(dict.fromkeys(first.relevant_ids + row.relevant_ids))
        seen.put(_updated(first, replace(row, relevant_ids=right_ids, tags=with_tags(first.tags, row.tags))))
    if repeats:
        warnings.append(
            Problem(
                f"{rows.path}: a question comes again ({rows.unit} {listed(repeats, 5)}). It is kept once, with the "
                "passage ids and tags of all its rows."
            )
        )
    return [(first_index[name], question) for name, question in seen.by_id.items()]


def _updated(known: GoldenQuestion, row: GoldenQuestion) -> GoldenQuestion:
    return replace(
        known,
        reference=known.reference if canonical(row.reference) in ("", canonical(known.reference)) else row.reference,
        relevant_ids=row.relevant_ids or known.relevant_ids,
        tags=row.tags or known.tags,
        source=known.source or row.source,
        extra={**known.extra, **row.extra},
    )


def _overrules(new: GoldenQuestion, known: GoldenQuestion) -> bool:
    return any(
        getattr(known, name) not in ("", (), getattr(new, name)) for name in ("reference", "relevant_ids", "tags")
    )


def merged_golden(
    golden: Sequence[GoldenQuestion], files: Sequence[Rows], warnings: list[Problem]
) -> tuple[GoldenQuestion, ...]:
    """The set with the files' questions. For one that it has, a filled cell replaces what was there."""
    whole = GoldenSet(golden)
    for rows in files:
        before, overruled = GoldenSet(whole.by_id.values()), []
        for index, row in _once_each(rows, warnings):
            if (known := before.by_text(row)) is not None:
                whole.put(updated := _updated(known, row))
                if _overrules(updated, known):
                    overruled.append(rows.lines[index])
            elif other := before.by_id.get(row.question_id):
                raise InputError(
                    f"{rows.where(index)}: the id {row.question_id!r} is {excerpt(row.question, 60)!r} here, but "
                    f"{excerpt(other.question, 60)!r} in the golden set. Give a new question a new id.",
                    "Reword one, or replace the whole set, with `judgeproof golden --replace FILE`.",
                )
            elif before.like(row) and not _has_own_id(row):
                names = listed(each.question_id for each in before.like(row))
                raise InputError(
                    f"{rows.where(index)}: the golden set asks this under several ids ({names}). Name one."
                )
            else:
                whole.put(row)
        if overruled:
            warnings.append(
                Problem(
                    f"{rows.path}: it replaces the expected answer, right ids or tags of "
                    f"{counted(len(overruled), 'golden question')} ({rows.unit} {listed(overruled, 5)})."
                )
            )
    return tuple(whole.by_id.values())


def without_what_the_set_settles(golden: GoldenSet, known: Item, again: Item) -> Item:
    """An answer that comes `again`, less what the set says of it: its file may be older than a correction there."""
    if (question := golden.answered_by(known)) is None:
        return again
    return replace(
        again,
        relevant_ids=() if question.relevant_ids else again.relevant_ids,
        reference="" if known.reference and known.reference == question.reference else again.reference,
    )


def disagreements(golden: GoldenSet, items: Iterable[Item]) -> list[Problem]:
    """Warnings on the answers that say something else of their question than the set does."""
    found: dict[str, dict[str, None]] = {name: {} for name in _DISAGREEMENTS}
    for item in items:
        if question := golden.answered_by(item):
            differs = {
                "text": bool(item.question.strip()) and gist(item) != gist(question),
                "ids": len({frozenset(item.relevant_ids), frozenset(question.relevant_ids)} - {frozenset()}) > 1,
                "reference": len({canonical(item.reference), canonical(question.reference)} - {""}) > 1,
            }
            for name in filter(differs.__getitem__, differs):
                found[name][question.question_id] = None
    return [
        Problem(_DISAGREEMENTS[name].format(f"{counted(len(ids), 'golden question')} ({listed(ids, 5)})"))
        for name, ids in found.items()
        if ids
    ]


_DISAGREEMENTS = {
    "text": "Answers have the id of {}, but another wording. They were joined by the id: check that the question is "
    "the same.",
    "ids": "Answers to {} came with other right passage ids than the set has. The set's count.",
    "reference": "Answers to {} have another reference than the set has. They keep their own.",
}
