"""What the figures rest on: the labels and scores that count, those left out, and what is wrong with them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import UNEXPLAINED, Evidence
from calibration.analysis.labels import Skew
from calibration.content.section import Section, TextTable, table
from calibration.study.current_ratings import latest
from calibration.study.steps import open_steps
from calibration.topics.careless import careless_reviewers, careless_sentence
from calibration.topics.retrieval.rows import Retrieval
from calibration.topics.topic import Topic
from calibration.wording import counted, listed

if TYPE_CHECKING:
    from calibration.report.build import Report


# The gate and the retrieval figures use our own judges' scores of these without any rating.
_USED_WITHOUT_RATINGS = ("declines", "context_relevance", "context_precision", "context_recall")


@dataclass(frozen=True, kw_only=True)
class LabelCounts:
    """`accepted`, `rejected` and `undecided` are the labels that count; the rest are kept out."""

    criterion: str
    accepted: int
    rejected: int
    undecided: int
    waiting: int
    targeted: int
    skipped: int
    unrated: int


@dataclass(frozen=True, kw_only=True)
class Unused:
    """Scores filed under a criterion that the rubric lacks."""

    criterion: str
    judge: str
    scores: int


def label_counts(evidence: Evidence) -> list[LabelCounts]:
    """Each answer that a criterion can be asked of is counted once, under the first heading that applies."""
    skipped = _skipped(evidence)
    rows = []
    for name, labels in evidence.labels.items():
        verdicts = labels.verdicts[labels.counting]
        waiting = labels.waiting & ~labels.counting
        left_out = labels.rated & ~labels.counting & ~waiting
        unrated = evidence.asked(name) & ~labels.rated & ~waiting
        skips = int(unrated[sorted(skipped[name])].sum())
        rows.append(
            LabelCounts(
                criterion=name,
                accepted=int(np.sum(verdicts == 1)),
                rejected=int(np.sum(verdicts == 0)),
                undecided=int(np.isnan(verdicts).sum()),
                waiting=int(waiting.sum()),
                targeted=int(left_out.sum()),
                skipped=skips,
                unrated=int(unrated.sum()) - skips,
            )
        )
    return rows


def _skipped(evidence: Evidence) -> dict[str, set[int]]:
    """For each criterion, the answers on which a reviewer skipped it."""
    skipped = defaultdict(set)
    for task, steps in open_steps(evidence.study):
        if task.skipped:
            for step in steps:
                skipped[step.criterion.name].add(evidence.index[step.item_ids[0]])
    return skipped


def unused_scores(evidence: Evidence, retrieval: Retrieval) -> list[Unused]:
    """The scores under a criterion that the rubric lacks, which nothing else uses either."""
    study, on_passages = evidence.study, {row.judge for row in retrieval.passage_judges}
    return [
        Unused(criterion=s.criterion, judge=s.judge, scores=int(s.given.sum()) + s.failed + s.not_applicable)
        for s in evidence.judge_scores
        if study.rubric.find(s.criterion) is None
        and study.rubric.mode(s.criterion) is None
        and s.judge not in on_passages
        and not (study.judge(s.judge).tool == "judgeproof" and s.criterion in _USED_WITHOUT_RATINGS)
    ]


def skew_sentence(row: Skew) -> str:
    opening = (
        f"The answers rated on {row.criterion} were picked by score, not at random: {row.judge} gives them "
        f"{row.rated_mean:.2g} on average, and the others {row.unrated_mean:.2g}."
    )
    if row.corrected:
        return f"{opening} The figures correct for that, and promise nothing."
    return f"{opening} They would mislead, so they support no rate and no promise."


def _cautions(report: Report, evidence: Evidence) -> list[str]:
    found = [*map(careless_sentence, report.careless), *map(skew_sentence, report.skews)]
    if unexplained := [name for name, labels in evidence.labels.items() if labels.unexplained and not labels.skew]:
        found.append(f"On {listed(unexplained)}, the figures take the rated answers for a fair sample. {UNEXPLAINED}")
    for name, labels in evidence.labels.items():
        if labels.on_first_ratings:
            found.append(
                f"On {name}, {counted(labels.on_first_ratings, 'doubtful answer')} still lack a second opinion. "
                "Until it comes, the figures lean towards one reviewer's view."
            )
    return found


def _notes(report: Report, evidence: Evidence) -> list[str]:
    study = evidence.study
    notes = [
        f"Unused: {counted(row.scores, 'score')} of {row.judge} under {row.criterion!r}, which the rubric lacks."
        for row in report.unused_scores
    ]
    notes += [
        f"Left out of every figure on {judge}: the {counted(len(ids), 'answer')} to the questions that it learned from."
        for judge, ids in sorted(evidence.learned_from.items())
        if ids
    ]
    if study.exclusions:
        notes.append(f"Excluded: {listed(f'the {each.subject} {each.name}' for each in study.exclusions)}.")
    if unblind := sum(not decision.blind for decision in latest(study.decisions)):
        notes.append(f"Left out: {counted(unblind, 'decision')} not made blind to judges and versions.")
    return notes


def _compute(evidence: Evidence, report: Report) -> Report:
    report = replace(
        report,
        labels=tuple(label_counts(evidence)),
        unused_scores=tuple(unused_scores(evidence, report.retrieval)),
        careless=tuple(careless_reviewers(evidence)),
        skews=tuple(labels.skew for labels in evidence.labels.values() if labels.skew),
    )
    return replace(report, notes=tuple(_notes(report, evidence)), cautions=tuple(_cautions(report, evidence)))


def labels_table(report: Report) -> TextTable:
    return table(
        "Labels",
        ["Criterion", "Accepted", "Rejected", "Even split", "Waiting", "Targeted", "Skipped", "Not rated"],
        (
            [r.criterion, r.accepted, r.rejected, r.undecided, r.waiting, r.targeted, r.skipped, r.unrated]
            for r in report.labels
        ),
    )


TOPIC = Topic(
    "which labels count", _compute, on_study=lambda report: [Section.of("The labels", tables=[labels_table(report)])]
)
