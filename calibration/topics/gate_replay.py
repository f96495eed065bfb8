"""Whether a gate on a judge would have agreed with people on the study's own versions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.pairs import same_question_pairs
from calibration.analysis.ranking import best_judge
from calibration.analysis.scores import Scores
from calibration.content.section import Section
from calibration.findings import Finding
from calibration.gate_kernel.case import LEVEL, Comparison, fewest_groups, settled
from calibration.gate_kernel.change import Difference
from calibration.gate_kernel.model import DEFAULT_MAX_DROP
from calibration.stats.estimate import Floats, Ints, count_groups
from calibration.topics.gate_power import acceptance_chances
from calibration.topics.thresholds import threshold_row
from calibration.topics.topic import Heading, Topic
from calibration.wording import counted

if TYPE_CHECKING:
    from calibration.report.build import Report


_MOST_REPLAYED = 500


@dataclass(frozen=True, kw_only=True)
class GateReplay:
    """Counts over the study's ordered pairs of versions. They are no sample of future runs, so have no interval."""

    criterion: str
    judge: str
    both_failed: int
    both_passed: int
    only_gate_failed: int
    only_people_failed: int


def _version_pairs(evidence: Evidence, scores: Scores) -> Iterator[tuple[Ints, Ints]]:
    """For each two versions, their rated and scored answers to the same questions."""
    labels, codes = evidence.labels[scores.criterion], evidence.version_codes
    first, second = same_question_pairs(np.flatnonzero(labels.counting & scores.given), evidence.questions)
    first, second = np.where(codes[first] < codes[second], [first, second], [second, first])
    keys = np.where(codes[first] != codes[second], codes[first] * len(evidence.study.versions) + codes[second], -1)
    for key in np.unique(keys[keys >= 0])[:_MOST_REPLAYED]:
        yield first[keys == key], second[keys == key]


def _changes(evidence: Evidence, values: Floats, first: Ints, second: Ints) -> tuple[Difference, Difference]:
    """From each of two versions to the other."""
    _, one_each, questions = np.unique(evidence.questions[first], return_index=True, return_inverse=True)
    groups = evidence.groups[first[one_each]].tolist()
    a, b = ((np.bincount(questions, values[own]) / np.bincount(questions)).tolist() for own in (first, second))
    return Difference(list(zip(groups, a, b, strict=True))), Difference(list(zip(groups, b, a, strict=True)))


def _fails(*comparisons: Comparison) -> bool:
    return any(each.fired for each in settled(comparisons, DEFAULT_MAX_DROP / 100))


def gate_replay(evidence: Evidence, scores: Scores) -> GateReplay | None:
    """Gate each version against each other, once on the judge's scores and once on people's verdicts.

    None where no two versions share enough rated questions, or the labels support no gate on this judge.
    """
    chances, threshold = acceptance_chances(evidence, scores), threshold_row(evidence, scores, "balanced").threshold
    if chances is None:
        return None
    answered = ~evidence.unanswered
    chances = np.where(answered, chances, 0.0)
    passes = answered & (scores.values >= (-np.inf if threshold is None else scores.sign * threshold))
    verdicts = np.where(answered, evidence.labels[scores.criterion].acceptance, 0.0)
    outcomes = []
    for first, second in _version_pairs(evidence, scores):
        if count_groups(evidence.groups[first]) < fewest_groups(LEVEL):
            continue
        both_ways = (_changes(evidence, values, first, second) for values in (chances, passes.astype(float), verdicts))
        for by_chances, by_passes, by_people in zip(*both_ways, strict=True):
            gate_fails = _fails(Comparison("baseline", by_chances), Comparison("pass_rate", by_passes))
            outcomes.append((gate_fails, _fails(Comparison("baseline", by_people))))
    if not outcomes:
        return None
    return GateReplay(
        criterion=scores.criterion,
        judge=scores.judge,
        both_failed=outcomes.count((True, True)),
        both_passed=outcomes.count((False, False)),
        only_gate_failed=outcomes.count((True, False)),
        only_people_failed=outcomes.count((False, True)),
    )


def _compute(evidence: Evidence, report: Report) -> Report:
    judges = (best_judge(evidence, name) for name in evidence.rated_criteria)
    return replace(report, gate_replays=tuple(filter(None, (gate_replay(evidence, each) for each in judges if each))))


def _finding(row: GateReplay) -> Finding:
    matched, drops = row.both_failed + row.both_passed, row.both_failed + row.only_people_failed
    total = matched + row.only_gate_failed + row.only_people_failed
    claim = f"A gate on {row.judge} matches people's verdict in {matched:,} of {total:,} comparisons."
    how = "Each version was replayed as the baseline of each other."
    if not drops and not row.only_gate_failed:
        return Finding(claim, f"{how} Neither finds a drop on the rated questions, so this shows little.")
    found = [f"catches {row.both_failed:,} of the {counted(drops, 'drop')} that people's labels show"] if drops else []
    if row.only_gate_failed:
        found.append(f"fails {counted(row.only_gate_failed, 'run')} where their labels show no drop")
    return Finding(claim, f"{how} It {' and '.join(found)}.")


TOPIC = Topic(
    "the gate on past versions",
    _compute,
    lambda focus: Section.of(Heading.VERSIONS, map(_finding, focus.rows(focus.report.gate_replays))),
)
