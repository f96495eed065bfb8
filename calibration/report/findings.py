"""Each criterion in sentences, in the order that a lead asks."""

from collections.abc import Iterator
from dataclasses import replace

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.judges.biases import established
from calibration.analysis.judges.ranking import JudgeRanking
from calibration.analysis.judges.trust import rejected_at_best_score
from calibration.analysis.rows import Agreement, JudgeRow, PairAgreement, Pairwise, ThresholdRow, about
from calibration.analysis.versions import best_version
from calibration.report.model import Finding, Report
from calibration.report.phrases import caveats, errors_sentence, figure, is_positive, share, why_none
from calibration.report.verdicts import choice_sentence
from calibration.report.versions import version_sentence
from calibration.wording import counted, number, percent

# Below this alpha, people's verdicts are too noisy to hold a judge to.
POOR_ALPHA = 0.4
GOOD_ALPHA = 0.667
_CROWDED_RAW_AGREEMENT = 0.75
_OFFSET_MATTERS_FROM = 0.25
# A promise that is kept by failing nearly every good answer is of no use.
_BLOCKS_TOO_MUCH = 0.8
TOO_LITTLE = "Reviewers agree too little to judge any judge: what looks like its errors may be theirs."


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
            f"Reviewers don't agree on the exceptions: they {same} on {size}, yet alpha is only {figure(alpha)}. "
            "Nearly all ratings are on one level, so chance alone would agree about as often."
        )
    if alpha.low is None or alpha.high is None or (alpha.low < POOR_ALPHA and alpha.high > GOOD_ALPHA):
        verdict = "It is too early to say how well reviewers agree"
    elif alpha.value < POOR_ALPHA:
        verdict = "Reviewers agree poorly"
    else:
        verdict = "Reviewers agree well" if alpha.low >= GOOD_ALPHA else "Reviewers agree moderately"
    return f"{verdict}: alpha is {figure(alpha)} on {size}, and they {same}."


def agree_too_little(row: Agreement | PairAgreement) -> bool:
    """Whether agreement is poor, and can't be good."""
    return row.alpha.value is not None and row.alpha.value < POOR_ALPHA and row.alpha.is_below(GOOD_ALPHA)


def _with_answers(
    finding: Finding, report: Report, ranking: JudgeRanking, agreement: Agreement | PairAgreement | None
) -> Finding:
    """Add the warnings, and which judge and which version is better."""
    criterion, best = finding.criterion, finding.judge
    warnings = [TOO_LITTLE] if best and agreement and agree_too_little(agreement) else []
    warnings += [line for v in about(report.verdicts, criterion) if v.judge == best for line in v.warnings]
    versions = about(report.version_comparisons, criterion)
    return replace(
        finding,
        sentences=(*([agreement_sentence(agreement)] if agreement else []), *finding.sentences),
        warnings=tuple(warnings),
        which_judge=choice_sentence(ranking, best, report.judges) if best else None,
        which_version=version_sentence(versions),
        best_version=best_version(versions),
    )


def finding_on_ratings(report: Report, evidence: Evidence, ranking: JudgeRanking, judge: Scores | None) -> Finding:
    if judge is None:
        waiting = "no answer drawn at random has both a score and all its ratings."
        headline = waiting if ranking.judges else "no judge's scores yet."
        finding = Finding(criterion=ranking.criterion, judge=None, headline=headline, sentences=())
    else:
        finding = _on_judge(report, evidence, judge)
    return _with_answers(finding, report, ranking, next(iter(about(report.agreement, ranking.criterion)), None))


def _on_judge(report: Report, evidence: Evidence, judge: Scores) -> Finding:
    key = (judge.criterion, judge.judge)
    rows = {row.policy: row for row in about(report.thresholds, *key)}
    (verdict,) = about(report.verdicts, *key)
    balanced, aside, sentences, on_threshold = rows["balanced"], "", [verdict.sentence], []
    sentences += [
        f"Of two answers to one question it picks people's choice in {_accuracy(row)}."
        for row in about(report.pairwise, *key)
        if row.pairs
    ]
    if verdict.trust == "useless":
        headline = f"don't gate on {judge.judge}; it is useless here."
    else:
        noisy = any(map(agree_too_little, about(report.agreement, judge.criterion)))
        headline = _headline(balanced, rows["cautious"], noisy=noisy)
        sentences += _offset_sentence(*about(report.judges, *key))
        on_threshold = list(_on_threshold(evidence, judge, balanced, rows["cautious"]))
        if balanced.threshold is not None:
            offered = _worth_offering(rows["cautious"]) and not noisy
            aside = " ".join([*_best_score_sentence(evidence, judge), *(on_threshold[-1:] if offered else [])])
        elif balanced.status == "needs_labels":
            aside = why_none(balanced)
    return Finding(
        criterion=judge.criterion,
        judge=judge.judge,
        headline=headline,
        aside=aside,
        sentences=(*sentences, *on_threshold),
        on_threshold=tuple(on_threshold),
    )


def _worth_offering(cautious: ThresholdRow) -> bool:
    blocked = cautious.false_block.value
    return cautious.threshold is not None and (blocked is None or blocked <= _BLOCKS_TOO_MUCH)


def _headline(balanced: ThresholdRow, cautious: ThresholdRow, *, noisy: bool) -> str:
    if balanced.threshold is None:
        if balanced.status == "no_signal":
            return f"don't gate on {balanced.judge}; it is not shown to agree with your reviewers."
        return f"too few labels yet for a threshold on {balanced.judge}."
    if noisy:
        return f"get the reviewers to agree before you gate on {balanced.judge} at {number(balanced.threshold)}."
    opening = f"gate whole runs on {balanced.judge} at {number(balanced.threshold)}"
    opening += " (provisional)" if balanced.provisional else ""
    if cautious.threshold is None or not _worth_offering(cautious):
        return f"{opening}; don't let it pass answers unread."
    return f"{opening}; to pass answers unread, use {number(cautious.threshold)}."


def _offset_sentence(row: JudgeRow) -> Iterator[str]:
    if row.offset and established(row.offset, _OFFSET_MATTERS_FROM):
        side = "above" if is_positive(row.offset) else "below"
        yield (
            f"It scores {side} people by a steady offset of {figure(row.offset, signed=True)} levels, "
            "which the threshold allows for."
        )


def _accuracy(row: Pairwise) -> str:
    return f"{share(row.accuracy)} of {counted(row.pairs, 'pair')}"


def _best_score_sentence(evidence: Evidence, judge: Scores) -> Iterator[str]:
    best, perfect = rejected_at_best_score(evidence, judge)
    if perfect:
        which = "that" if perfect == 1 else "those"
        yield f"Its best score, {number(best)}, goes to {counted(perfect, 'rejected answer')}: read {which} first."


def _on_threshold(evidence: Evidence, judge: Scores, balanced: ThresholdRow, cautious: ThresholdRow) -> Iterator[str]:
    if balanced.threshold is None:
        yield why_none(balanced)
        return
    yield f"Balanced at {number(balanced.threshold)}: {errors_sentence(balanced)}."
    yield from caveats(balanced)
    yield from _best_score_sentence(evidence, judge)
    if cautious.threshold is not None:
        yield (
            f"Cautious at {number(cautious.threshold)}: it promises to let through at most "
            f"{percent(cautious.max_error or 0)} of bad answers, and fails {share(cautious.false_block)} of good ones."
        )


def finding_on_pairs(report: Report, ranking: JudgeRanking, best: str | None) -> Finding:
    criterion = ranking.criterion
    verdicts = [row for row in about(report.verdicts, criterion) if row.judge == best]
    if not verdicts:
        headline = "no judge compares these pairs."
    elif any(map(agree_too_little, about(report.pair_agreement, criterion))):
        headline = "get the reviewers to agree before you trust any judge's picks."
    elif verdicts[0].trust in ("useful", "weak"):
        headline = f"{best} picks the answer that people prefer more often than a coin."
    else:
        headline = "no judge is shown to be of use in picking the answer that people prefer."
    sentences = tuple(row.sentence for row in verdicts)
    finding = Finding(criterion=criterion, judge=best, headline=headline, sentences=sentences)
    return _with_answers(finding, report, ranking, *about(report.pair_agreement, criterion))
