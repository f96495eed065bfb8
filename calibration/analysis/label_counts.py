"""Counts of the labels and scores that enter the figures, and of those that stay out."""

from collections import defaultdict

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.retrieval.rows import Retrieval
from calibration.analysis.rows import LabelCounts, Unused
from calibration.study.model import Study
from calibration.study.steps import open_steps

# Proportional strata round to whole answers, so their chances differ a little.
_UNEQUAL_CHANCES = 1.5
# The gate and the retrieval figures use our own judges' scores of these without any rating.
_USED_WITHOUT_RATINGS = ("declines", "context_relevance", "context_precision", "context_recall")


def label_counts(evidence: Evidence) -> list[LabelCounts]:
    skipped = _skipped(evidence.study)
    rows = []
    for name, labels in evidence.labels.items():
        verdicts = labels.verdicts[labels.counting]
        rows.append(
            LabelCounts(
                criterion=name,
                accepted=int(np.sum(verdicts == 1)),
                rejected=int(np.sum(verdicts == 0)),
                undecided=int(np.isnan(verdicts).sum()),
                waiting=int(labels.waiting.sum()),
                targeted=int(np.sum(labels.settled & labels.targeted)),
                skipped=len(skipped[name]),
                unrated=int(np.sum(evidence.asked(name) & ~labels.rated & ~labels.waiting)),
            )
        )
    return rows


def _skipped(study: Study) -> dict[str, set[tuple[str, ...]]]:
    skipped = defaultdict(set)
    for task, steps in open_steps(study):
        if task.skipped:
            for step in steps:
                skipped[step.criterion.name].add(step.item_ids)
    return skipped


def unused_scores(evidence: Evidence, retrieval: Retrieval) -> list[Unused]:
    """The scores under a criterion that the rubric lacks, which nothing else uses either."""
    study, on_passages = evidence.study, {row.judge for row in retrieval.passage_judges}
    return [
        Unused(criterion=s.criterion, judge=s.judge, scores=int(s.given.sum()) + s.failed + s.not_applicable)
        for s in evidence.judge_scores
        if study.rubric.find(s.criterion) is None
        and s.judge not in on_passages
        and not (study.judge(s.judge).tool == "judgeproof" and s.criterion in _USED_WITHOUT_RATINGS)
    ]


def batches_with_unequal_chances(study: Study) -> list[str]:
    chances = defaultdict(list)
    for sample in study.samples:
        if sample.kind == "random" and sample.probability:
            chances[sample.batch].append(sample.probability)
    return sorted(batch for batch, each in chances.items() if max(each) > _UNEQUAL_CHANCES * min(each))
