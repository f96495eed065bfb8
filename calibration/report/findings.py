"""Each criterion in sentences, in the order that a lead asks."""

from collections.abc import Iterator, Mapping

import numpy as np

from calibration.report.biases import established
from calibration.report.evidence import Evidence, Scores
from calibration.report.model import Agreement, Finding, JudgeRow, PairAgreement, Pairwise, Report, ThresholdRow
from calibration.report.phrases import caveats, errors_sentence, figure, share, why_none
from calibration.wording import counted, number, percent

# Below this alpha, people's verdicts are too noisy to hold a judge to.
POOR_ALPHA = 0.4
GOOD_ALPHA = 0.667
_CROWDED_RAW_AGREEMENT = 0.75
_OFFSET_MATTERS_FROM = 0.25
# A promise that is kept by failing nearly every good answer is of no use.
_BLOCKS_TOO_MUCH = 0.8


def findings(report: Report, evidence: Evidence, best: Mapping[str, Scores | None]) -> tuple[Finding, ...]:
    found = []
    for criterion in evidence.study.rubric.criteria:
        if criterion.name in best:
            found.append(_on_ratings(report, evidence, criterion.name, best[criterion.name]))
        elif agreement := next((row for row in report.pair_agreement if row.criterion == criterion.name), None):
            found.append(_on_pairs(report, agreement, overall=criterion is evidence.study.rubric.overall))
    return tuple(sorted(found, key=lambda finding: finding.judge is None))


def agreement_sentence(row: Agreement | PairAgreement) -> str:
    alpha, raw = row.alpha, row.raw_agreement
    if raw.value is None:
        return f"Agreement can't be measured. {alpha.reason}"
    size = counted(alpha.n, "answer" if isinstance(row, Agreement) else "pair")
    same = f"made the same choice {share(raw)} of the time"
    if alpha.value is None:
        return f"Reviewers {same} on {size}, but alpha is undefined. {alpha.reason}"
    if raw.value >= _CROWDED_RAW_AGREEMENT and alpha.value < POOR_ALPHA:
        return (
            f"Reviewers {same} on {size}, yet alpha is only {figure(alpha)}. Nearly all ratings are on one level, so "
            "chance alone would agree about as often; alpha says that they don't agree on the few exceptions."
        )
    if alpha.low is None or alpha.high is None or (alpha.low < POOR_ALPHA and alpha.high > GOOD_ALPHA):
        verdict = "It is too early to say how well reviewers agree"
    elif alpha.value < POOR_ALPHA:
        verdict = "Reviewers agree poorly"
    else:
        verdict = "Reviewers agree well" if alpha.low >= GOOD_ALPHA else "Reviewers agree moderately"
    return f"{verdict}: alpha is {figure(alpha)} on {size}, and they {same}."


def _on_ratings(report: Report, evidence: Evidence, criterion: str, judge: Scores | None) -> Finding:
    sentences = [agreement_sentence(row) for row in report.agreement if row.criterion == criterion]
    if judge is None:
        scored = any(not scores.baseline for scores in evidence.scores_for(criterion))
        headline = (
            "no answer drawn at random has both a score and all its ratings." if scored else "no judge scores it."
        )
        return Finding(criterion=criterion, judge=None, headline=headline, sentences=tuple(sentences))
    rows = {row.policy: row for row in report.thresholds if (row.criterion, row.judge) == (criterion, judge.judge)}
    sentences += _on_judge(report, criterion, judge.judge)
    sentences += _on_threshold(evidence, judge, rows["balanced"], rows["cautious"])
    headline = _headline(rows["balanced"], rows["cautious"])
    return Finding(criterion=criterion, judge=judge.judge, headline=headline, sentences=tuple(sentences))


def _headline(balanced: ThresholdRow, cautious: ThresholdRow) -> str:
    if balanced.threshold is None:
        if balanced.status == "no_signal":
            return f"don't gate on {balanced.judge}; it is not shown to agree with your reviewers."
        return f"too few labels yet for a threshold on {balanced.judge}."
    opening = f"gate whole runs on {balanced.judge} at {number(balanced.threshold)}"
    opening += " (provisional)" if balanced.provisional else ""
    if cautious.threshold is None or (cautious.false_block.value or 0) > _BLOCKS_TOO_MUCH:
        return f"{opening}; don't let it pass answers unread."
    return f"{opening}; to pass answers unread, use {number(cautious.threshold)}."


def _on_judge(report: Report, criterion: str, judge: str) -> Iterator[str]:
    rows = [row for row in report.judges if row.criterion == criterion]
    own = next(row for row in rows if row.judge == judge)
    if own.auc.value is not None:
        free = [row for row in rows if row.judge.startswith("baseline/") and row.auc.value is not None]
        rival = max(free, key=lambda row: row.auc.value or 0, default=None)
        yield (
            f"{judge} scores an accepted answer better than a rejected one with an AUC of {figure(own.auc)}, "
            "where a coin has 0.5" + (f" and the free {rival.judge} has {figure(rival.auc)}." if rival else ".")
        )
    yield from _offset_sentence(own)
    for row in report.pairwise:
        if (row.criterion, row.judge) == (criterion, judge) and row.pairs:
            yield f"Of two answers to one question it picks people's choice in {_accuracy(row)}."


def _offset_sentence(row: JudgeRow) -> Iterator[str]:
    if row.offset and established(row.offset, _OFFSET_MATTERS_FROM):
        side = "above" if (row.offset.value or 0) > 0 else "below"
        yield (
            f"It scores {side} people by a steady offset of {figure(row.offset, signed=True)} levels, "
            "which the threshold allows for."
        )


def _accuracy(row: Pairwise) -> str:
    return f"{share(row.accuracy)} of {counted(row.pairs, 'pair')}"


def _on_threshold(evidence: Evidence, judge: Scores, balanced: ThresholdRow, cautious: ThresholdRow) -> Iterator[str]:
    if balanced.threshold is None:
        yield why_none(balanced)
        return
    yield f"At {number(balanced.threshold)} {errors_sentence(balanced)}."
    yield from caveats(balanced)
    labelled = evidence.labelled(judge)
    top = labelled.scores.max()
    if perfect := int(np.sum(labelled.rejected & (labelled.scores == top))):
        yield (
            f"Its best score, {number(judge.sign * top)}, goes to "
            f"{counted(perfect, 'rejected answer')}: read those first."
        )
    if cautious.threshold is not None:
        yield (
            f"At {number(cautious.threshold)} it promises to let through at most {percent(cautious.max_error or 0)} of "
            f"bad answers, and fails {share(cautious.false_block)} of good ones."
        )


def _on_pairs(report: Report, agreement: PairAgreement, *, overall: bool) -> Finding:
    criterion = agreement.criterion
    rows = report.overall_preference if overall else [row for row in report.pairwise if row.criterion == criterion]
    judged = [row for row in rows if row.pairs and not row.judge.startswith("baseline/")]
    sentences = [agreement_sentence(agreement)]
    if not judged:
        return Finding(
            criterion=criterion, judge=None, headline="no judge compares these pairs.", sentences=tuple(sentences)
        )
    best = max(judged, key=lambda row: (row.accuracy.low or 0, row.accuracy.value or 0))
    filed = f" (filed under {best.criterion})" if best.criterion != criterion else ""
    lead = f"The best of {len(judged)} judges, {best.judge}{filed}," if len(judged) > 1 else f"{best.judge}{filed}"
    sentences.append(f"{lead} picks people's choice in {_accuracy(best)}. A coin gets 50%.")
    sentences += [
        f"{row.judge} is swayed by order: it picks the first answer "
        f"{figure(row.effect, signed=True)} over an even share."
        for row in report.biases
        if row.criterion == criterion and row.kind == "position" and row.flagged
    ]
    if (best.accuracy.low or 0) > 0.5:
        headline = f"{best.judge} picks the answer that people prefer more often than a coin."
    else:
        headline = "no judge is shown to pick the answer that people prefer more often than a coin."
    return Finding(criterion=criterion, judge=best.judge, headline=headline, sentences=tuple(sentences))
