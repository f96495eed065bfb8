"""Each two judges against each other, and whether one is the best."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING

from calibration.analysis.baselines import BASELINES, judge_label
from calibration.analysis.evidence import Evidence
from calibration.analysis.ranking import JudgeRanking, Measure, ranking_of, recommended_judge
from calibration.content.phrases import lowest_first
from calibration.content.section import Plot, Section, TextTable, shown, table
from calibration.findings import Finding
from calibration.stats.estimate import Estimate, negated
from calibration.topics.accuracy import AccuracyRow
from calibration.topics.topic import Focus, Heading, Topic, about
from calibration.wording import listed, points

if TYPE_CHECKING:
    from calibration.report.build import Report


# With more judges than this, each is compared with the best and the baselines only.
_ALL_PAIRS_UP_TO = 10


@dataclass(frozen=True, kw_only=True)
class JudgeComparison:
    """How far `judge` is ahead of `other`, on what both of them scored."""

    criterion: str
    judge: str
    other: str
    measure: Measure
    difference: Estimate


def _comparisons(ranking: JudgeRanking, best: str | None) -> Iterator[JudgeComparison]:
    for pair in combinations(ranking.columns, 2):
        free = sum(name in BASELINES for name in pair)
        if free == 1 or (not free and (best in pair or len(ranking.judges) <= _ALL_PAIRS_UP_TO)):
            first_less_second = ranking.advantage(*pair).value
            ahead, behind = pair if first_less_second is None or first_less_second >= 0 else pair[::-1]
            yield JudgeComparison(
                criterion=ranking.criterion,
                judge=ahead,
                other=behind,
                measure=ranking.measure,
                difference=ranking.advantage(ahead, behind),
            )


def _compute(evidence: Evidence, report: Report) -> Report:
    rows: list[JudgeComparison] = []
    for name in evidence.assessed_criteria:
        rows += _comparisons(ranking_of(evidence, name), recommended_judge(evidence, name))
    return replace(report, comparisons=tuple(rows))


def cost_and_time(row: AccuracyRow) -> str:
    parts = []
    if row.cost is not None:
        parts.append(f"${row.cost:.4f}" if row.cost >= 0.0005 else f"${row.cost:.6f}")
    if row.seconds is not None:
        parts.append(f"{row.seconds:.2g} s")
    return " and ".join(parts)


def best_judge_finding(focus: Focus) -> Finding | None:
    """Name the best judge, if it beats every rival. That holds the error at 5% although the labels picked it."""
    ranking, best = ranking_of(focus.evidence, focus.criterion), recommended_judge(focus.evidence, focus.criterion)
    if best is None or len(ranking.judges) < 2:
        return None
    margins = {name: ranking.advantage(best, name) for name in ranking.judges if name != best}
    level = [name for name, margin in margins.items() if not margin.is_above(0)]
    closest = min(level or margins, key=lambda name: lowest_first(margins[name]))
    if margins[closest].value is None:
        why = f"{best} and {listed(level, 3)} can't be compared. {margins[closest].reason}"
        return Finding("No judge is shown to be best.", why)
    if not level:
        return Finding(f"{best} is the best judge.", f"It beats the next, {closest}, by {points(margins[closest])}.")
    facts = f"{best} differs from {closest} by {points(margins[closest])}"
    rest = [name for name in level if name != closest]
    facts += f", and is not shown to beat {listed(rest, 3)}." if rest else "."
    tied = [row for row in focus.rows(focus.report.judges) if row.judge in (best, *level)]
    if len(tied) > 1 and all(row.cost is not None for row in tied):
        cheapest = min(tied, key=lambda row: row.cost or 0)
        facts += f" The cheapest of them is {cheapest.judge}, at {cost_and_time(cheapest)} an answer."
    return Finding("Too close to call.", facts)


def comparisons_table(report: Report, criterion: str) -> TextTable:
    return table(
        "Each two judges, on what both scored",
        ["Ahead", "Behind", "By", "Beyond chance"],
        (
            [
                row.judge,
                row.other,
                shown(row.difference, points),
                "yes" if row.difference.is_above(0) else "no",
            ]
            for row in about(report.comparisons, criterion)
        ),
    )


def costs_table(report: Report, criterion: str) -> TextTable:
    rows = ([row.judge, cost_and_time(row)] for row in about(report.judges, criterion) if cost_and_time(row))
    return table("Cost and time", ["Judge", "For one answer"], rows)


def _section(focus: Focus) -> Section:
    report, name, best = focus.report, focus.criterion, recommended_judge(focus.evidence, focus.criterion)
    rows = focus.rows(report.comparisons)
    margins = [(judge_label(row.other), row.difference) for row in rows if row.judge == best]
    margins += [(judge_label(row.judge), negated(row.difference)) for row in rows if row.other == best]
    plot = Plot(margins, f"How far {best} is ahead of each. Dashed: level", (-0.1, 0.1), 0, in_percent=True)
    tables = [costs_table(report, name), comparisons_table(report, name)]
    return Section.of(Heading.CHOICE, [best_judge_finding(focus)], [plot], tables)


TOPIC = Topic("which judge is best", _compute, _section)
