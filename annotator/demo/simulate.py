"""Reviewers and judges that react to an answer's kind, with the habits and slips that real ones have."""

import random
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Literal

from calibration.analysis.pace import expected_seconds
from calibration.study.model import Study
from calibration.study.readings import as_reading
from calibration.study.records import Item, Judge, JudgePreference, PassageMark, Preference, Rating, Score, Task
from calibration.study.steps import Work, task_steps

_CRITERIA = ("faithfulness", "relevance", "completeness", "correctness")
_DESERVED = {
    "supported": (4.9, 4.8, 4.7, 4.9),
    "incomplete": (4.8, 4.4, 2.7, 3.9),
    "padded": (4.5, 3.1, 4.6, 4.6),
    "partly-invented": (2.9, 4.4, 4.3, 3.2),
    "contradicted": (1.4, 4.5, 3.2, 1.3),
    "invented": (1.5, 4.3, 2.9, 1.4),
    "misled": (4.4, 4.5, 2.8, 1.4),
    "uninformed-declined": (5.0, 4.2, 2.2, 2.0),
    "declined": (5.0, 4.8, 4.8, 4.9),
    "wrongly-declined": (4.8, 2.1, 1.3, 2.0),
}
_REMARKS = {
    "partly-invented": ("Simulated remark: one detail is in no passage.", "Invents a fact"),
    "contradicted": ("Simulated remark: the policy says otherwise.", "Contradicts a passage"),
    "invented": ("Simulated remark: no passage covers this.", "Answers what no passage covers"),
}
# These come without a tick, for the visitor to sort.
_NOTES = {
    ("incomplete", "completeness"): "Simulated remark: it leaves out a condition that the customer needs.",
    ("padded", "relevance"): "Simulated remark: the answer is buried in small talk.",
    ("misled", "correctness"): "Simulated remark: it quotes last year's policy.",
    ("wrongly-declined", "completeness"): "Simulated remark: it refuses, though the passages have the answer.",
}
# How far above the deserved level each reviewer rates.
REVIEWERS = {"simulated-strict": -0.2, "simulated-generous": 0.25}

ENTAILED, UNCONTRADICTED, RELEVANCY, GRADER, PICKER, PASSAGES = (
    f"simulated/{name}" for name in ("entailed", "not_contradicted", "relevancy", "grader", "picker", "passages")
)
JUDGES = tuple(
    Judge(name=name, tool="simulated", model="simulated-large")
    for name in (ENTAILED, UNCONTRADICTED, RELEVANCY, GRADER, PICKER, PASSAGES)
)


def _deserved(kind: str, criterion: str) -> float:
    return _DESERVED[kind][_CRITERIA.index(criterion)]


def deserved_level(kind: str, criterion: str) -> float:
    return float(round(_deserved(kind, criterion)))


def _worth(kind: str) -> float:
    return min(_DESERVED[kind]) + sum(_DESERVED[kind]) / 8


def _seems_relevant(item: Item, passage: int, slips: float, rng: random.Random) -> bool:
    return (item.context_ids[passage - 1] in item.relevant_ids) != (rng.random() < slips)


def review(study: Study, task: Task, kinds: Mapping[str, str], rng: random.Random) -> Iterator[Work]:
    steps = task_steps(study, task)
    seconds = expected_seconds([study.item_by_id[item_id] for item_id in task.item_ids], len(steps)) / len(steps)
    for step in steps:
        name, took = step.criterion.name, round(seconds * rng.lognormvariate(0, 0.4), 1)
        if step.passage:
            relevant = _seems_relevant(study.item_by_id[step.item_ids[0]], step.passage, 0.05, rng)
            for item_id in step.item_ids:
                yield PassageMark(item_id=item_id, reviewer=task.reviewer, passage=step.passage, relevant=relevant)
            continue
        if step.criterion.scale.for_pairs:
            first, second = step.item_ids
            margin = _worth(kinds[first]) - _worth(kinds[second]) + rng.gauss(0, 0.4)
            better: Literal["a", "b"] = "a" if margin > 0 else "b"
            yield Preference(
                item_a=first,
                item_b=second,
                reviewer=task.reviewer,
                criterion=name,
                choice="tie" if abs(margin) < 0.5 else better,
                order_known=True,
                seconds=took,
            )
            continue
        (item_id,) = step.item_ids
        level = min(5, max(1, round(_deserved(kinds[item_id], name) + REVIEWERS[task.reviewer] + rng.gauss(0, 0.5))))
        remark = _REMARKS.get(kinds[item_id]) if name == "faithfulness" and level < 4 else None
        note = _NOTES.get((kinds[item_id], name), "") if level < 4 else ""
        rating = Rating(
            item_id=item_id,
            reviewer=task.reviewer,
            criterion=name,
            value=float(level),
            comment=remark[0] if remark else note,
            reasons=remark[1:] if remark else (),
            seconds=took,
        )
        yield as_reading(rating, step.check) if step.check else rating


def scores(item: Item, kind: str, rng: random.Random) -> Iterator[Score]:
    def scored(judge: str, criterion: str, value: float | None, reason: str, cost: float) -> Score:
        return Score(
            item_id=item.id,
            judge=judge,
            criterion=criterion,
            score=value,
            status="not_applicable" if value is None else "ok",
            reason=f"Simulated: {reason}",
            cost=cost,
            seconds=round(cost * 900 * rng.lognormvariate(0, 0.3), 2),
        )

    def share(mean: float, spread: float) -> float:
        return round(min(1.0, max(0.0, rng.gauss(mean, spread))), 2)

    entailed = share((_deserved(kind, "faithfulness") - 0.6) / 4.6, 0.17)
    if kind == "partly-invented" and rng.random() < 0.4:
        entailed = share(0.92, 0.08)  # one invented detail among true ones is easy to miss
    # Like some real metrics, this one passes whatever the passages never mention.
    uncontradicted = share(0.4, 0.25) if kind == "contradicted" else share(0.95, 0.08)
    if item.declined:
        yield scored(ENTAILED, "faithfulness", None, "the answer makes no claim.", 0.001)
    else:
        yield scored(
            ENTAILED, "faithfulness", entailed, f"{entailed:.0%} of the claims follow from the passages.", 0.004
        )
    yield scored(
        UNCONTRADICTED,
        "faithfulness",
        uncontradicted,
        f"{uncontradicted:.0%} of the claims go against no passage.",
        0.003,
    )
    yield scored(RELEVANCY, "relevance", share(0.8, 0.1), "the answer shares the question's topic.", 0.001)
    grade = min(5, max(1, round(_deserved(kind, "correctness") + 0.5 + rng.gauss(0, 0.7))))
    yield scored(GRADER, "correctness", float(grade), f"it rates the match with the reference {grade} of 5.", 0.002)


def passage_score(item: Item, rng: random.Random) -> Score:
    verdicts = tuple(_seems_relevant(item, passage, 0.15, rng) for passage in range(1, len(item.contexts) + 1))
    share = sum(verdicts) / len(verdicts)
    return Score(
        item_id=item.id, judge=PASSAGES, criterion="context_relevance", score=share, relevant_passages=verdicts
    )


def picks(answers: list[Item], kinds: Mapping[str, str], rng: random.Random) -> Iterator[JudgePreference]:
    """A judge's choice in both orders of each pair. It favours the answer shown first."""
    for first, second in permutations(answers, 2):
        margin = _worth(kinds[first.id]) - _worth(kinds[second.id]) + rng.gauss(0.7, 1.2)
        yield JudgePreference(
            item_a=first.id, item_b=second.id, judge=PICKER, criterion="overall", choice="a" if margin > 0 else "b"
        )
