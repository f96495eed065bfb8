"""Counts of the labels and scores that enter the figures, and of those that stay out."""

from collections import defaultdict

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.retrieval.rows import Retrieval
from calibration.analysis.rows import LabelCounts, Unused
from calibration.study.steps import open_steps

# The gate and the retrieval figures use our own judges' scores of these without any rating.
_USED_WITHOUT_RATINGS = ("declines", "context_relevance", "context_precision", "context_recall")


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
        and s.judge not in on_passages
        and not (study.judge(s.judge).tool == "judgeproof" and s.criterion in _USED_WITHOUT_RATINGS)
    ]
