"""Pairwise accuracy by the size of the judge's gap: which differences between two scores mean something."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.pairs import DecidedPairs, decided_pairs
from calibration.analysis.ranking import standing_text
from calibration.analysis.scores import Scores
from calibration.content.phrases import share
from calibration.content.section import Plot, Section, TextTable, shown, table
from calibration.findings import Finding
from calibration.stats.estimate import Estimate
from calibration.stats.rates import rate
from calibration.stats.weights import subset
from calibration.topics.topic import Focus, Heading, Topic, about

if TYPE_CHECKING:
    from calibration.report.build import Report


_MOST_BANDS = 3
_PAIRS_A_BAND = 15


@dataclass(frozen=True, kw_only=True)
class GapAccuracy:
    """Pairwise accuracy where the judge's two scores lie from `smallest` to `largest` apart."""

    criterion: str
    judge: str
    smallest: float
    largest: float
    accuracy: Estimate


def gap_rows(evidence: Evidence, among: DecidedPairs, scores: Scores) -> list[GapAccuracy]:
    """Accuracy in bands of about equal size, the smallest gaps first. The judge's ties are in none of them."""
    margins = scores.values[among.winners] - scores.values[among.losers]
    picked = np.abs(np.nan_to_num(margins)) > 0
    if not picked.any():
        return []
    margins, groups = margins[picked], evidence.groups[among.winners[picked]]
    weights = subset(among.weights, picked)
    # 0.3 - 0.2 and 0.2 - 0.1 are one gap, whatever their last bits.
    gaps = np.round(np.abs(margins), 9 - int(np.log10(np.abs(margins).max())))
    tops: list[float] = []
    rest = gaps
    for left in range(min(_MOST_BANDS, len(gaps) // _PAIRS_A_BAND), 1, -1):
        top = np.quantile(rest, 1 / left, method="lower")
        if np.sum(rest > top) < _PAIRS_A_BAND / 2:
            break
        tops.append(float(top))
        rest = rest[rest > top]
    bands = np.searchsorted(tops, gaps)
    return [
        GapAccuracy(
            criterion=scores.criterion,
            judge=scores.judge,
            smallest=float(gaps[inside].min()),
            largest=float(gaps[inside].max()),
            accuracy=rate(margins[inside] > 0, groups[inside], empty="", weights=subset(weights, inside)),
        )
        for inside in (bands == band for band in range(len(tops) + 1))
    ]


def meaningful_from(rows: Sequence[GapAccuracy]) -> GapAccuracy | None:
    """The lowest band from which every band beats a coin."""
    found = None
    for row in reversed(rows):
        if not row.accuracy.is_above(0.5):
            break
        found = row
    return found


def _compute(evidence: Evidence, report: Report) -> Report:
    rows = []
    for name in evidence.assessed_criteria:
        among = decided_pairs(evidence, name)
        rows += [row for s in evidence.scores_for(name) if not s.baseline for row in gap_rows(evidence, among, s)]
    return replace(report, gaps=tuple(rows))


def gap_text(row: GapAccuracy) -> str:
    return " to ".join(dict.fromkeys(f"{end:.2g}" if end < 10 else f"{end:.0f}" for end in (row.smallest, row.largest)))


def gaps_table(report: Report, criterion: str) -> TextTable:
    return table(
        "Picks people's choice, by the gap between its two scores",
        ["Judge", "Gap", "Pairs", "Accuracy"],
        ([r.judge, gap_text(r), r.accuracy.n, shown(r.accuracy, share)] for r in about(report.gaps, criterion)),
    )


def _finding(rows: Sequence[GapAccuracy]) -> Finding:
    band, judge = meaningful_from(rows), rows[0].judge
    if rows[-1].accuracy.low is None:
        return Finding(f"There are too few pairs to tell what a gap between two of {judge}'s scores means.")
    if band is None:
        claim = f"No gap between two of {judge}'s scores is shown to mean much."
        return Finding(claim, f"At the largest, it {standing_text(rows[-1].accuracy, 'accuracy')}.")
    picks = f"{judge} picks people's choice in {share(band.accuracy)} of pairs that it scores {gap_text(band)} apart."
    if len(rows) == 1:
        return Finding("There are too few pairs to tell small gaps from large ones.", picks)
    if band is rows[0]:
        return Finding("Even its smaller gaps beat a coin.", picks)
    return Finding(
        f"Gaps from {band.smallest:.2g} up mean something.", f"{picks} Smaller ones are not shown to beat a coin."
    )


def _section(focus: Focus) -> Section | None:
    if not (rows := focus.own(focus.report.gaps)):
        return None
    by_gap = [(f"gap {gap_text(row)}", row.accuracy) for row in rows if len(rows) > 1]
    plot = Plot(by_gap, "Pairs right, by the gap between its scores", (0.5, 1), 0.5, in_percent=True)
    return Section.of(Heading.CLOSENESS, [_finding(rows)], [plot], [gaps_table(focus.report, focus.criterion)])


TOPIC = Topic("what a gap between scores means", _compute, _section)
