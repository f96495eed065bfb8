"""How each reviewer works, and how agreement moves from round to round."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.pace import timed_tasks
from calibration.content.phrases import share
from calibration.content.section import Cell, TextTable, shown, signed, table
from calibration.stats.agreement import MISSING, NO_OVERLAP, alpha, raw_agreement
from calibration.stats.estimate import Estimate, is_clear
from calibration.stats.rates import rate
from calibration.stats.weights import subset
from calibration.study.model import Study
from calibration.study.records import Rating, version_number
from calibration.topics.agreement import offset_rows

IMPORTED = "imported"
_SIDE_MATTERS_FROM = 0.1


@dataclass(frozen=True, kw_only=True)
class Habits:
    reviewer: str
    timed_tasks: int
    # The quartiles of the seconds that a task took.
    seconds: tuple[float, float, float] | None
    picks_left: Estimate
    one_sided: bool


@dataclass(frozen=True, kw_only=True)
class Round:
    criterion: str
    batch: str
    rubric_version: int
    counts_now: bool
    alpha: Estimate
    raw_agreement: Estimate


def habits(evidence: Evidence) -> list[Habits]:
    """Each reviewer's pace, and how often they pick the answer on the left."""
    study, seconds, picks = evidence.study, defaultdict(list), defaultdict(list)
    for timed in timed_tasks(study):
        seconds[timed.task.reviewer].append(timed.seconds)
    for row in study.current_preferences:
        if row.order_known and row.choice != "tie":
            picks[row.reviewer].append(row)
    found = []
    for name in sorted({row.reviewer for rows in (study.ratings, study.preferences) for row in rows}):
        # Sides are shuffled for each task, so two questions' picks are independent even in one conversation.
        questions = evidence.questions[[evidence.index[row.item_a] for row in picks[name]]]
        left = rate(np.array([row.choice == "a" for row in picks[name]]), questions, empty="No side was picked.")
        side_bias = left
        if left.value is not None and left.low is not None and left.high is not None:
            side_bias = replace(left, value=left.value - 0.5, low=left.low - 0.5, high=left.high - 0.5)
        quartiles = tuple(np.quantile(seconds[name], [0.25, 0.5, 0.75]).tolist()) if seconds[name] else None
        found.append(
            Habits(
                reviewer=name,
                timed_tasks=len(seconds[name]),
                seconds=quartiles,
                picks_left=left,
                one_sided=is_clear(side_bias, _SIDE_MATTERS_FROM),
            )
        )
    return found


def agreement_with_others(evidence: Evidence, criterion: str) -> dict[str, Estimate]:
    """For each reviewer, how often another reviewer of the same answer is on the same side of `accept`."""
    labels = evidence.labels[criterion]
    ratings = labels.ratings.with_at_least(2)
    given = ratings.positions != MISSING
    accepts = ratings.positions >= labels.criterion.scale.levels.index(labels.criterion.accept or 0)
    others, accepting = given.sum(axis=0) - 1, accepts.sum(axis=0)
    found = {}
    for name, rated, own in zip(labels.reviewers, given, accepts, strict=True):
        same = (np.where(own, accepting - 1, others - accepting) / others)[rated]
        share = rate(same, ratings.groups[rated], empty=NO_OVERLAP, weights=subset(ratings.weights, rated))
        found[name] = ratings.counted(share, rated)
    return found


def _with_design(study: Study, batch: str, part: Study) -> Study:
    """A part of a study, with what is needed to weigh the ratings of one of its batches."""
    ids = part.item_by_id
    return replace(
        part,
        batches=tuple(each for each in study.batches if each.name == batch),
        samples=tuple(s for s in study.samples if s.batch == batch and s.kind == "random" and s.item_id in ids),
        tasks=tuple(task for task in study.tasks if task.batch == batch and all(i in ids for i in task.item_ids)),
    )


def rounds(study: Study) -> list[Round]:
    """Agreement in each round.

    A round is one batch under one version of the rubric. A rating belongs to the batch that asked for it.
    """
    asked = defaultdict(list)
    for task in study.tasks:
        for item_id in task.item_ids:
            asked[item_id, task.reviewer].append(task)
    order = {batch.name: position for position, batch in enumerate(study.batches)}
    grouped: dict[tuple[int, int, str], list[Rating]] = defaultdict(list)
    for rating in study.ratings:
        version = version_number(rating.rubric_version)
        tasks = [
            task
            for task in asked.get((rating.item_id, rating.reviewer), ())
            if rating.criterion in task.criteria and version_number(task.rubric_version) <= version
        ]
        batch = max(tasks, key=lambda task: version_number(task.rubric_version)).batch if tasks else IMPORTED
        grouped[version, order.get(batch, -1), batch].append(rating)
    found = []
    for (version, _, batch), ratings in sorted(grouped.items()):
        rubric = study.rubric.as_of(str(version))
        items = tuple(study.item_by_id[item_id] for item_id in {rating.item_id for rating in ratings})
        then = Evidence(
            _with_design(study, batch, Study(name=study.name, rubric=rubric, items=items, ratings=tuple(ratings)))
        )
        found += [
            Round(
                criterion=name,
                batch=batch,
                rubric_version=version,
                counts_now=study.rubric.counts(name, str(version)),
                alpha=alpha(labels.ratings),
                raw_agreement=raw_agreement(labels.ratings),
            )
            for name, labels in then.labels.items()
            if labels.reviewers
        ]
    return found


def rounds_table(found: list[Round], criterion: str) -> TextTable:
    return table(
        f"Agreement on {criterion}, round by round",
        ["Batch", "Rubric version", "Rated twice", "Alpha", "Same level", "Counts now"],
        (
            [
                each.batch,
                each.rubric_version,
                each.alpha.n,
                shown(each.alpha),
                shown(each.raw_agreement, share),
                "yes" if each.counts_now else "no, the meaning changed",
            ]
            for each in found
            if each.criterion == criterion
        ),
    )


def habits_table(found: list[Habits]) -> TextTable:
    def pace(each: Habits) -> Cell:
        if each.seconds is None:
            return Cell("")
        quick, usual, slow = (f"{seconds:,.0f}" for seconds in each.seconds)
        return Cell(f"{usual} ({quick} to {slow})")

    def cells(each: Habits) -> list[Cell | str | int]:
        sides = shown(each.picks_left, share) if each.picks_left.n else ""
        return [each.reviewer, each.timed_tasks or "", pace(each), sides, "favours one side" if each.one_sided else ""]

    # Imported ratings have neither times nor sides.
    known = [each for each in found if each.timed_tasks or each.picks_left.n]
    header = ["Reviewer", "Timed tasks", "Seconds a task (middle half)", "Picks the left", "Habit"]
    return table("Pace and sides", header, map(cells, known)).without_empty_columns()


def reviewers_table(evidence: Evidence, criterion: str) -> TextTable:
    agrees = agreement_with_others(evidence, criterion)
    return table(
        f"Each reviewer against the others on {criterion}",
        ["Reviewer", "Answers", "Levels above the others", "Same verdict as the others"],
        (
            [row.reviewer, row.offset.n, signed(row.offset), shown(agrees[row.reviewer], share)]
            for row in offset_rows(evidence.labels[criterion])
        ),
    )
