"""Can this judge be trusted, and which is the best? In a sentence each."""

from collections.abc import Iterator, Sequence

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.judges.ranking import JudgeRanking
from calibration.analysis.judges.trust import (
    Trust,
    attempts,
    breaks_often,
    constant_score,
    sees_mostly_difficulty,
    strongest_free_score,
    trust_level,
)
from calibration.analysis.rows import Bias, Ceiling, JudgeRow, Measure
from calibration.report.judges.stress import blind_spot_warning
from calibration.report.model import Report, Verdict
from calibration.report.phrases import (
    by_sign,
    cost_and_time,
    figure,
    is_positive,
    judge_label,
    lowest_first,
    standing_text,
)
from calibration.stats.estimate import Estimate
from calibration.wording import counted, listed, number, points


def _trust_words(trust: Trust, standing: Estimate, measure: Measure) -> str:
    shown = standing_text(standing, measure)
    if standing.low is None:
        return f"can't be judged yet. {standing.reason}".removesuffix(".")
    if standing.is_below(0.5):
        return f"does worse than a coin: it {shown}"
    if trust == "useless":
        return f"does little or no better than a coin: it {shown}"
    if trust == "unproven":
        return f"is not shown to beat a coin: it {shown}"
    return f"is {trust}: it {shown}"


def _against_free_scores(ranking: JudgeRanking, judge: str) -> str:
    rival = strongest_free_score(ranking, judge)
    if rival is None:
        return ""
    margin, name = ranking.advantage(judge, rival), judge_label(rival)
    claim = by_sign(margin, f"It beats {name}", f"It does worse than {name}", f"Against {name} it is too close to call")
    return f" {claim}: {points(margin)}."


def _free_blind_spot(evidence: Evidence, ranking: JudgeRanking, judge: str) -> str | None:
    """What the free score misses in planted answers, where it looks as good as the judge."""
    rival = strongest_free_score(ranking, judge)
    if rival is None or ranking.advantage(judge, rival).is_above(0):
        return None
    scores = evidence.scores_of(ranking.criterion, rival)
    return blind_spot_warning(evidence, scores) if scores else None


def _cautions(evidence: Evidence, row: JudgeRow, scores: Scores) -> Iterator[str]:
    if breaks_often(scores):
        yield (
            f"{scores.judge} broke on {scores.failed:,} of {counted(attempts(scores), 'answer')}, which its figures "
            "leave out. On a run like that, the gate can't tell."
        )
    if sees_mostly_difficulty(evidence, row, scores):
        yield (
            f"{row.judge} mostly sees question difficulty: it ranks the answers to one question much worse than "
            f"answers overall, with a correlation of {figure(row.within_question)} against {figure(row.spearman)}."
        )


def bias_sentence(row: Bias) -> str:
    effect, up = figure(row.effect, signed=True), is_positive(row.effect)
    if row.kind == "position":
        side = "first" if up else "second"
        return f"{row.judge} is swayed by order, towards the {side} answer: first picks are {effect} off an even share."
    if row.kind == "length":
        return f"{row.judge} favours {'long' if up else 'short'} answers more than people do: {effect}."
    return f"{row.judge} {'favours' if up else 'marks down'} its own model's answers more than people do: {effect}."


def verdict_rows(evidence: Evidence, report: Report, ranking: JudgeRanking) -> list[Verdict]:
    rows = []
    for judge in ranking.judges:
        key, scores = (ranking.criterion, judge), evidence.scores_of(ranking.criterion, judge)
        standing = ranking.standing(judge)
        constant = constant_score(evidence, ranking, scores)
        if constant is None:
            trust = trust_level(standing, ranking.measure)
            words = _trust_words(trust, standing, ranking.measure)
        else:
            trust, words = "useless", f"is useless: it gives every answer the same score, {number(constant)}"
        free = _against_free_scores(ranking, judge) if trust in ("weak", "useful") else ""
        warnings = [bias_sentence(b) for b in report.biases if (b.criterion, b.judge) == key and b.flagged]
        if trust in ("weak", "useful") and (spot := _free_blind_spot(evidence, ranking, judge)):
            free += f" {spot}"
        for row in report.judges:
            if (row.criterion, row.judge) == key and scores:
                warnings += _cautions(evidence, row, scores)
        rows.append(
            Verdict(
                criterion=ranking.criterion,
                judge=judge,
                trust=trust,
                measure=ranking.measure,
                standing=standing,
                sentence=f"{judge} {words}.{free}",
                warnings=tuple(warnings),
            )
        )
    return rows


def ceiling_sentence(row: Ceiling) -> str:
    """How a judge compares with one of the reviewers, which is as much as can be asked of it."""
    if row.reviewer.value is None:
        return f"It can't be compared with a reviewer yet. {row.reviewer.reason}"
    facts = f"held against the others, one reviewer {standing_text(row.reviewer, row.measure)}"
    margin = row.judge_less_reviewer
    if margin is None or margin.value is None:
        return f"People differ too: {facts}."
    claim = by_sign(margin, "does better than", "does worse than", "is not shown to differ from")
    return f"{row.judge} {claim} one of your reviewers: {facts}, and the judge differs by {points(margin)}."


def choice_sentence(ranking: JudgeRanking, best: str, rows: Sequence[JudgeRow]) -> str | None:
    """Name the best judge, if it beats every rival. That holds the error at 5% although the labels picked it."""
    margins = {name: ranking.advantage(best, name) for name in ranking.judges if name != best}
    if not margins:
        return None
    level = [name for name, margin in margins.items() if not margin.is_above(0)]
    closest = min(level or margins, key=lambda name: lowest_first(margins[name]))
    if margins[closest].value is None:
        return (
            f"No judge is shown to be best: {best} and {listed(level, 3)} can't be compared. {margins[closest].reason}"
        )
    if not level:
        return f"{best} is the best judge: it beats the next, {closest}, by {points(margins[closest])}."
    sentence = f"Too close to call: {best} differs from {closest} by {points(margins[closest])}"
    rest = [name for name in level if name != closest]
    sentence += f", and is not shown to beat {listed(rest, 3)}." if rest else "."
    tied = [row for row in rows if row.criterion == ranking.criterion and row.judge in (best, *level)]
    if len(tied) > 1 and all(row.cost is not None for row in tied):
        cheapest = min(tied, key=lambda row: row.cost or 0)
        sentence += f" The cheapest of them is {cheapest.judge}, at {cost_and_time(cheapest)} an answer."
    return sentence
