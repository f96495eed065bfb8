"""Each criterion in sentences, in the order that a lead asks."""

from collections.abc import Iterator
from dataclasses import replace

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.gating import GatePower
from calibration.analysis.judges.biases import is_clear
from calibration.analysis.judges.ranking import JudgeRanking
from calibration.analysis.judges.trust import rejected_at_best_score
from calibration.analysis.planning.one_reading import POOR_ALPHA
from calibration.analysis.rows import Agreement, JudgeRow, PairAgreement, Pairwise, ThresholdRow, about
from calibration.analysis.versions import best_version
from calibration.report.judges.stress import blind_spot_warning
from calibration.report.judges.verdicts import choice_sentence
from calibration.report.model import CriterionSummary, Report, Verdict
from calibration.report.phrases import caveats, errors_sentence, figure, is_positive, passed_sentence, share, why_none
from calibration.report.releases.gate_power import misses_clause, power_sentence
from calibration.report.releases.versions import version_sentence
from calibration.stats.estimate import Estimate
from calibration.study.planted import HARMLESS
from calibration.wording import counted, number, percent

GOOD_ALPHA = 0.667
_CROWDED_RAW_AGREEMENT = 0.75
_OFFSET_MATTERS_FROM = 0.25
# A promise that is kept by failing most good answers is of little use.
_BLOCKS_TOO_MUCH = 0.5
TOO_LITTLE = "Reviewers agree too little: what looks like the judge's errors may be theirs."


def same_verdict(row: Agreement | PairAgreement) -> Estimate:
    """How often two reviewers both accept or both reject an answer, or make the same choice of two."""
    return row.same_verdict if isinstance(row, Agreement) else row.raw_agreement


def agreement_claim(row: Agreement | PairAgreement) -> str:
    """How often reviewers agree, without any statistic."""
    if same_verdict(row).value is None:
        return f"Agreement can't be measured yet. {row.alpha.reason}"
    does = (
        "give the same verdict on {} of answers"
        if isinstance(row, Agreement)
        else "make the same choice on {} of pairs"
    )
    return f"Your reviewers {does.format(share(same_verdict(row)))}."


def agreement_sentence(row: Agreement | PairAgreement) -> str:
    """How often reviewers agree, and how much of that is more than chance."""
    alpha, same = row.alpha, same_verdict(row).value
    if same is None:
        return agreement_claim(row)
    if alpha.value is None:
        return f"{agreement_claim(row)} {alpha.reason}"
    crowded = alpha.value < POOR_ALPHA and same >= _CROWDED_RAW_AGREEMENT
    if alpha.low is None or alpha.high is None or (alpha.low < POOR_ALPHA and alpha.high > GOOD_ALPHA):
        opening = "As nearly all ratings are alike, it" if crowded else "It"
        beyond = f"{opening} is too early to say how much of that is chance"
    elif alpha.value >= POOR_ALPHA:
        beyond = "That is far more than chance gives" if alpha.low >= GOOD_ALPHA else "That is more than chance gives"
    elif crowded:
        beyond = "But nearly all ratings are alike, and they don't agree on the exceptions"
    else:
        beyond = "That is little more than chance gives"
    size = counted(alpha.n, "answer" if isinstance(row, Agreement) else "pair")
    return f"{agreement_claim(row)} {beyond}: alpha is {figure(alpha)} on {size}."


def agree_too_little(row: Agreement | PairAgreement) -> bool:
    """Whether agreement is poor, and can't be good."""
    return row.alpha.value is not None and row.alpha.value < POOR_ALPHA and row.alpha.is_below(GOOD_ALPHA)


def _with_answers(
    finding: CriterionSummary,
    report: Report,
    ranking: JudgeRanking,
    agreement: Agreement | PairAgreement | None,
    blind_spot: str | None = None,
) -> CriterionSummary:
    """Add the warnings, and which judge and which version is better."""
    criterion, best = finding.criterion, finding.judge
    warnings = [TOO_LITTLE] if best and agreement and agree_too_little(agreement) else []
    warnings += filter(None, [blind_spot])
    warnings += [line for v in about(report.verdicts, criterion) if v.judge == best for line in v.warnings]
    versions = about(report.version_comparisons, criterion)
    return replace(
        finding,
        sentences=(*([agreement_sentence(agreement)] if agreement else []), *finding.sentences),
        warnings=tuple(warnings),
        which_judge=choice_sentence(ranking, best, report.judges) if best else None,
        which_version=version_sentence(versions, from_choices=bool(about(report.pair_agreement, criterion))),
        best_version=best_version(versions),
    )


def finding_on_ratings(
    report: Report, evidence: Evidence, ranking: JudgeRanking, judge: Scores | None
) -> CriterionSummary:
    if judge is None:
        waiting = "no answer drawn at random has both a score and all its ratings."
        opening = waiting if ranking.judges else "no judge has scored the rated answers yet."
        finding = CriterionSummary(criterion=ranking.criterion, judge=None, headline=opening, sentences=())
    else:
        finding = _on_judge(report, evidence, judge)
    agreement = next(iter(about(report.agreement, ranking.criterion)), None)
    return _with_answers(finding, report, ranking, agreement, blind_spot_warning(evidence, judge) if judge else None)


def _on_judge(report: Report, evidence: Evidence, judge: Scores) -> CriterionSummary:
    key = (judge.criterion, judge.judge)
    rows = {row.policy: row for row in about(report.thresholds, *key)}
    (verdict,), (power,) = about(report.verdicts, *key), about(report.gate_power, *key)
    balanced, aside, sentences, on_threshold = rows["balanced"], "", [verdict.sentence], []
    sentences += [
        f"Of two answers to one question it picks people's choice in {_accuracy(row)}."
        for row in about(report.pairwise, *key)
        if row.pairs
    ]
    if verdict.trust != "useless":
        sentences += _offset_sentence(*about(report.judges, *key))
        on_threshold = list(_on_threshold(evidence, judge, balanced, rows["cautious"]))
        if balanced.threshold is not None:
            sentences.append(power_sentence(power))
            aside = " ".join(_best_score_sentence(evidence, judge))
        elif balanced.status == "needs_labels":
            aside = why_none(balanced)
    return CriterionSummary(
        criterion=judge.criterion,
        judge=judge.judge,
        headline=headline(report, *key, power),
        aside=aside,
        sentences=(*sentences, *on_threshold),
        on_threshold=tuple(on_threshold),
    )


def _worth_offering(cautious: ThresholdRow) -> bool:
    blocked = cautious.false_block.value
    return cautious.threshold is not None and (blocked is None or blocked <= _BLOCKS_TOO_MUCH)


def headline(report: Report, criterion: str, judge: str, power: GatePower | None) -> str:
    """What a judge is good for, in one sentence that follows the criterion's name. Pairs have no `power`."""
    (verdict,) = about(report.verdicts, criterion, judge)
    rows = {row.policy: row for row in about(report.thresholds, criterion, judge)}
    if not rows:
        return _headline_on_pairs(report, verdict)
    balanced, cautious = rows["balanced"], rows["cautious"]
    if verdict.trust == "useless":
        return f"don't rely on {judge}: it can't tell good answers from bad."
    if balanced.status == "no_signal":
        return f"don't rely on {judge}: it is not shown to agree with your reviewers."
    if balanced.threshold is None:
        return f"it is too early to tell whether {judge} can be trusted."
    if any(map(agree_too_little, about(report.agreement, criterion))):
        return f"your reviewers agree too little to tell whether {judge} can be trusted."
    if power and not power.recommended:
        return f"{judge} is too weak to gate releases on: {misses_clause(power)}."
    pending = ""
    if balanced.provisional:
        splits = counted(sum(row.undecided for row in about(report.labels, criterion)), "answer")
        pending = f" It may look better or worse once you decide {splits} on which your reviewers split."
    faults = [row for row in about(report.stress, criterion, judge) if row.planted not in HARMLESS]
    if any(row.weak_spot for row in faults) or not _worth_offering(cautious):
        return f"{judge} is good enough to compare releases, but not to approve single answers.{pending}"
    return (
        f"{judge} is good enough to compare releases and, held to a stricter score, to approve single answers.{pending}"
    )


def _headline_on_pairs(report: Report, verdict: Verdict) -> str:
    if any(map(agree_too_little, about(report.pair_agreement, verdict.criterion))):
        return "your reviewers agree too little to tell whether any judge's picks can be trusted."
    if verdict.trust in ("useful", "weak"):
        return f"{verdict.judge} picks the answer that people prefer more often than a coin."
    return f"don't rely on {verdict.judge}: it is not shown to pick the answer that people prefer."


def _offset_sentence(row: JudgeRow) -> Iterator[str]:
    if row.offset and is_clear(row.offset, _OFFSET_MATTERS_FROM):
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
    yield f"To compare releases, use {number(balanced.threshold)}: {errors_sentence(balanced)}."
    if passed := passed_sentence(balanced):
        yield passed
    yield from caveats(balanced)
    yield from _best_score_sentence(evidence, judge)
    if cautious.threshold is not None and cautious.max_error is not None:
        yield (
            f"To approve answers unread, it takes {number(cautious.threshold)}: there it lets through at most "
            f"{percent(cautious.max_error)} of bad answers, and fails {share(cautious.false_block)} of good ones."
        )


def finding_on_pairs(report: Report, ranking: JudgeRanking, best: str | None) -> CriterionSummary:
    criterion = ranking.criterion
    verdicts = [row for row in about(report.verdicts, criterion) if row.judge == best]
    opening = _headline_on_pairs(report, verdicts[0]) if verdicts else "no judge compares these pairs."
    sentences = tuple(row.sentence for row in verdicts)
    finding = CriterionSummary(criterion=criterion, judge=best, headline=opening, sentences=sentences)
    return _with_answers(finding, report, ranking, about(report.pair_agreement, criterion)[0])
