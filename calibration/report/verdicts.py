"""Can this judge be trusted, and which is the best? In a sentence each."""

from collections.abc import Iterator, Sequence

import numpy as np

from calibration.analysis.baselines import BASELINES
from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.judges.ranking import JudgeRanking
from calibration.analysis.rows import Bias, Ceiling, JudgeRow, Measure
from calibration.report.model import Report, Trust, Verdict
from calibration.report.phrases import cost_and_time, figure, lead_text, standing_text
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.correlation import within_shuffled_questions
from calibration.stats.estimate import Estimate
from calibration.wording import counted, listed, number

# A judge that can't be above the first is of no use, and one under the second is weak. Accuracy counts the judge's
# ties as halves and rests on closer calls, so less is asked of it.
_BARS: dict[Measure, tuple[float, float]] = {"auc": (0.6, 0.7), "accuracy": (0.55, 0.65)}
_MUCH_WORSE = 0.15
# What `gate` puts up with by default.
_MOST_FAILED = 0.1


def _trust(standing: Estimate, measure: Measure, constant: float | None) -> tuple[Trust, str]:
    useless, weak = _BARS[measure]
    shown = standing_text(standing, measure)
    if constant is not None:
        return "useless", f"is useless: it gives every answer the same score, {number(constant)}"
    if standing.value is None or standing.low is None or standing.high is None:
        return "unproven", f"can't be judged yet. {standing.reason}".removesuffix(".")
    if standing.high < 0.5:
        return "useless", f"is useless as it stands: it does worse than a coin, with {shown}"
    if standing.high < useless:
        return "useless", f"is useless: it does little or no better than a coin, with {shown}"
    if standing.low <= 0.5:
        return "unproven", f"is not shown to beat a coin, with {shown}"
    if standing.value < weak:
        return "weak", f"is weak, with {shown}"
    return "useful", f"is useful, with {shown}"


def _constant(evidence: Evidence, ranking: JudgeRanking, scores: Scores | None) -> float | None:
    """The one score that a judge gives, if the labels show that answers do differ."""
    if scores is None or not scores.given.any() or np.ptp(given := scores.values[scores.given]) > 0:
        return None
    if ranking.accepted is None:
        telling = int(np.sum(ranking.columns[scores.judge] == 0.5)) * (np.nanstd(ranking.columns[scores.judge]) == 0)
    else:
        labelled = evidence.labelled(scores)
        telling = min(labelled.accepted.sum(), labelled.rejected.sum())
    return float(scores.sign * given[0]) if telling >= MIN_EACH_SIDE else None


def _against_baselines(ranking: JudgeRanking, judge: str) -> str:
    leads = {name: ranking.lead(judge, name) for name in ranking.columns if name in BASELINES}
    if not (known := {name: lead.value for name, lead in leads.items() if lead.value is not None}):
        return ""
    rival = min(known, key=lambda name: known[name])
    if known[rival] < 0:
        lead = ranking.lead(rival, judge)
        sure = "" if (lead.low or 0) > 0 else ", a lead that is not established"
        return f"; the free {rival} is ahead of it by {lead_text(lead, ranking.measure)}{sure}"
    verb = "beats" if (leads[rival].low or 0) > 0 else "is not shown to beat"
    return f"; it {verb} the free {rival}, leading by {lead_text(leads[rival], ranking.measure)}"


def _breakdowns(scores: Scores) -> Iterator[str]:
    tried = scores.failed + int(scores.given.sum())
    if scores.failed > _MOST_FAILED * tried:
        yield (
            f"{scores.judge} broke on {scores.failed:,} of {counted(tried, 'answer')}, which its figures leave out. "
            "On a run like that, the gate can't tell."
        )


def _difficulty(evidence: Evidence, row: JudgeRow, scores: Scores) -> Iterator[str]:
    across, within = row.spearman, row.within_question
    if across.value is None or within.value is None or within.high is None or (across.low or 0) <= 0:
        return
    if within.high >= across.value or across.value - within.value < _MUCH_WORSE:
        return
    # Any correlation shrinks when it is taken over two or three answers, so that alone must not explain the fall.
    labels = evidence.labels[scores.criterion]
    both = labels.counting & scores.given
    if within.high < within_shuffled_questions(scores.values[both], labels.values[both], evidence.questions[both]):
        yield (
            f"{row.judge} does much worse within a question than across them: its correlation with people is "
            f"{figure(within)} against {figure(across)}. Much of what it sees is question difficulty."
        )


def bias_sentence(row: Bias) -> str:
    effect, up = figure(row.effect, signed=True), (row.effect.value or 0) > 0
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
        trust, words = _trust(standing, ranking.measure, _constant(evidence, ranking, scores))
        free = _against_baselines(ranking, judge) if trust in ("weak", "useful") else ""
        warnings = [bias_sentence(b) for b in report.biases if (b.criterion, b.judge) == key and b.flagged]
        for row in report.judges:
            if (row.criterion, row.judge) == key and scores:
                warnings += [*_breakdowns(scores), *_difficulty(evidence, row, scores)]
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
    verdict = "ahead of" if (lead.low or 0) > 0 else "behind" if (lead.high or 0) < 0 else "not shown to differ from"
    return f"{opening}. On the same verdicts, {row.judge} is {verdict} that: {lead_text(lead, row.measure)}."


def choice_sentence(ranking: JudgeRanking, best: str, rows: Sequence[JudgeRow]) -> str | None:
    """A winner must lead every rival. That holds the error at 5% although the best was picked from the same labels."""
    leads = {name: ranking.lead(best, name) for name in ranking.judges if name != best}
    if not leads:
        return None
    level = [name for name, lead in leads.items() if (lead.low or 0) <= 0]
    closest = min(level or leads, key=lambda name: (leads[name].value is None, leads[name].value or 0))
    if leads[closest].value is None:
        return f"No winner is established: {best} and {listed(level, 3)} can't be compared. {leads[closest].reason}"
    lead = f"{closest} by {lead_text(leads[closest], ranking.measure)}"
    if not level:
        return f"{best} is the best judge: it leads {lead}{', and the others by more' * (len(leads) > 1)}."
    sentence = f"No winner is established: {best} leads {lead}"
    sentence += (
        f", and is not shown to beat {listed(rest, 3)}." if (rest := [n for n in level if n != closest]) else "."
    )
    tied = [row for row in rows if row.criterion == ranking.criterion and row.judge in (best, *level)]
    if len(tied) > 1 and all(row.cost is not None for row in tied):
        cheapest = min(tied, key=lambda row: row.cost or 0)
        sentence += f" The cheapest of them is {cheapest.judge}, at {cost_and_time(cheapest)} an answer."
    return sentence
