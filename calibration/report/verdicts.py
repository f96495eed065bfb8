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
from calibration.report.model import Report, Verdict
from calibration.report.phrases import (
    by_sign,
    cost_and_time,
    figure,
    is_positive,
    lead_text,
    lowest_first,
    standing_text,
)
from calibration.stats.estimate import Estimate
from calibration.wording import counted, listed, number


def _trust_words(trust: Trust, standing: Estimate, measure: Measure) -> str:
    shown = standing_text(standing, measure)
    if standing.low is None:
        return f"can't be judged yet. {standing.reason}".removesuffix(".")
    if standing.is_below(0.5):
        return f"is useless as it stands: it does worse than a coin, with {shown}"
    if trust == "useless":
        return f"is useless: it does little or no better than a coin, with {shown}"
    if trust == "unproven":
        return f"is not shown to beat a coin, with {shown}"
    return f"is {trust}, with {shown}"


def _against_free_scores(ranking: JudgeRanking, judge: str) -> str:
    rival = strongest_free_score(ranking, judge)
    if rival is None:
        return ""
    margin = ranking.lead(judge, rival)
    if margin.value is not None and margin.value < 0:
        margin = ranking.lead(rival, judge)
        sure = "" if margin.is_above(0) else ", a lead that is not established"
        return f"; the free {rival} is ahead of it by {lead_text(margin, ranking.measure)}{sure}"
    verb = "beats" if margin.is_above(0) else "is not shown to beat"
    return f"; it {verb} the free {rival}, leading by {lead_text(margin, ranking.measure)}"


def _cautions(evidence: Evidence, row: JudgeRow, scores: Scores) -> Iterator[str]:
    if breaks_often(scores):
        yield (
            f"{scores.judge} broke on {scores.failed:,} of {counted(attempts(scores), 'answer')}, which its figures "
            "leave out. On a run like that, the gate can't tell."
        )
    if sees_mostly_difficulty(evidence, row, scores):
        yield (
            f"{row.judge} does much worse within a question than across them: its correlation with people is "
            f"{figure(row.within_question)} against {figure(row.spearman)}. Much of what it sees is question "
            "difficulty."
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
                sentence=f"{judge} {words}{free}.",
                warnings=tuple(warnings),
            )
        )
    return rows


def ceiling_sentence(row: Ceiling) -> str:
    if row.reviewer.value is None:
        return f"There is no ceiling to show yet. {row.reviewer.reason}"
    opening = f"The ceiling: one reviewer matches the others with {standing_text(row.reviewer, row.measure)}"
    lead = row.judge_less_reviewer
    if lead is None or lead.value is None:
        return f"{opening}."
    verdict = by_sign(lead, "ahead of", "behind", "not shown to differ from")
    return f"{opening}. On the same verdicts, {row.judge} is {verdict} that: {lead_text(lead, row.measure)}."


def choice_sentence(ranking: JudgeRanking, best: str, rows: Sequence[JudgeRow]) -> str | None:
    """Name the best judge, if it beats every rival. That holds the error at 5% although the labels picked it."""
    leads = {name: ranking.lead(best, name) for name in ranking.judges if name != best}
    if not leads:
        return None
    level = [name for name, lead in leads.items() if not lead.is_above(0)]
    closest = min(level or leads, key=lambda name: lowest_first(leads[name]))
    if leads[closest].value is None:
        return f"No winner is established: {best} and {listed(level, 3)} can't be compared. {leads[closest].reason}"
    lead = f"{closest} by {lead_text(leads[closest], ranking.measure)}"
    if not level:
        others = ", and the others by more" if len(leads) > 1 else ""
        return f"{best} is the best judge: it leads {lead}{others}."
    sentence = f"No winner is established: {best} leads {lead}"
    sentence += (
        f", and is not shown to beat {listed(rest, 3)}." if (rest := [n for n in level if n != closest]) else "."
    )
    tied = [row for row in rows if row.criterion == ranking.criterion and row.judge in (best, *level)]
    if len(tied) > 1 and all(row.cost is not None for row in tied):
        cheapest = min(tied, key=lambda row: row.cost or 0)
        sentence += f" The cheapest of them is {cheapest.judge}, at {cost_and_time(cheapest)} an answer."
    return sentence
