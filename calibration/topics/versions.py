"""How many of each version's answers people accept, and which version is better."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.labels import Labels
from calibration.analysis.pairs import human_comparisons, pair_weights
from calibration.analysis.ranking import best_judge
from calibration.analysis.scores import Scores
from calibration.content.phrases import highest_first, share
from calibration.content.section import Plot, Section, TextTable, shown, table
from calibration.findings import Finding
from calibration.stats.difference import InfluenceEstimate, difference
from calibration.stats.estimate import Estimate, Flags, renumber, undefined
from calibration.stats.pass_rate import pass_rate_with_influence
from calibration.stats.rates import rate
from calibration.stats.weights import subset
from calibration.topics.releases.history import contradictions, release_rows
from calibration.topics.releases.rows import ReleaseCheckRow
from calibration.topics.releases.sentences import releases_table
from calibration.topics.topic import Focus, Heading, Topic, about
from calibration.wording import counted, points

if TYPE_CHECKING:
    from calibration.report.build import Report


# With more versions than this, each is compared with the best only.
_ALL_PAIRS_UP_TO = 4
_MOST_PAIRS_PLOTTED = 6


@dataclass(frozen=True, kw_only=True)
class PassRate:
    criterion: str
    version: str
    rate: Estimate
    # The judge whose scores on the version's unrated answers went into the rate.
    judge: str | None = None
    # The share of the version's answers that no batch could have drawn. The interval allows for any verdict on them.
    out_of_reach: float = 0.0
    # Those of a slice, which has no version.
    column: None = None
    value: None = None


@dataclass(frozen=True, kw_only=True)
class VersionComparison:
    """`version` against `other`: the difference in pass rate, and people's choices, where a tie is half a win."""

    criterion: str
    version: str
    other: str
    difference: Estimate | None
    wins: int
    ties: int
    losses: int
    win_share: Estimate


def acceptance_among(
    evidence: Evidence, labels: Labels, judge: Scores | None, among: Flags, confidence: float = 0.95
) -> InfluenceEstimate:
    """The one estimator of the share of some answers that people accept.

    It corrects the judge by these answers' own labels, since its error differs from one version or topic to the next.
    As in the gate, an answer that wrongly declines is not accepted, though it need not have a given failure mode.
    """
    criterion = labels.criterion
    unanswered = evidence.unanswered & (not criterion.scale.is_failure)
    scores = judge.values if judge else np.full(len(evidence.items), np.nan)
    if judge and judge.given.any():
        scores = np.where(unanswered, np.nanmin(scores), scores)
    asked = evidence.asked(criterion.name)
    rated, rest = among & labels.counting, among & ~labels.counting & asked
    found = pass_rate_with_influence(
        np.where(unanswered, 0.0, labels.acceptance)[rated],
        scores[rated],
        scores[rest],
        renumber(evidence.groups[rated]),
        np.concatenate([evidence.groups[rated], evidence.groups[rest]]),
        confidence,
        weights=labels.weights_of(rated),
        balance=evidence.design.balance(criterion.name, rated, asked),
    )
    return _with_unknown_part(found, _out_of_reach(labels, rated, rest))


def _out_of_reach(labels: Labels, rated: Flags, rest: Flags) -> float:
    return float(np.mean(~labels.in_pool[rated | rest])) if rated.any() else 0.0


def pass_rates(
    evidence: Evidence, criterion: str, judge: Scores | None, checks: Sequence[ReleaseCheckRow] = ()
) -> tuple[list[PassRate], dict[str, InfluenceEstimate]]:
    """Each version's pass rate, as rows and with its influence for comparisons."""
    labels, rows, estimates = evidence.labels[criterion], [], {}
    for version in evidence.study.versions:
        own = evidence.versions == version
        estimates[version] = acceptance_among(evidence, labels, judge, own)
        rated, rest = own & labels.counting, own & ~labels.counting & evidence.asked(criterion)
        helped = judge and rated.any() and (judge.given | evidence.unanswered)[rest].any() and judge.given.any()
        rows.append(
            PassRate(
                criterion=criterion,
                version=version,
                rate=estimates[version].estimate,
                judge=judge.judge if judge and helped else None,
                out_of_reach=round(_out_of_reach(labels, rated, rest), 6),
            )
        )
    for version, reason in list(contradictions(rows, checks)):
        withheld = undefined(estimates[version].estimate.n, reason)
        estimates[version] = replace(estimates[version], estimate=withheld)
    return [replace(row, rate=estimates[row.version].estimate) for row in rows], estimates


def _with_unknown_part(found: InfluenceEstimate, share: float) -> InfluenceEstimate:
    """Widen a rate's interval so that it holds whatever people would say of a `share` that they couldn't be shown."""
    low, high = found.estimate.low, found.estimate.high
    if share == 0 or low is None or high is None:
        return found
    return replace(found, estimate=replace(found.estimate, low=low * (1 - share), high=high * (1 - share) + share))


def version_rows(evidence: Evidence, criterion: str, rates: Mapping[str, InfluenceEstimate]) -> list[VersionComparison]:
    """Compare versions two by two.

    The better version comes first in each row, and the best version's rows first.
    """
    names, codes = evidence.study.versions, evidence.version_codes
    first, second, margin = human_comparisons(evidence, criterion)
    apart = codes[first] != codes[second]
    own, other = np.concatenate([first[apart], second[apart]]), np.concatenate([second[apart], first[apart]])
    earned = (np.concatenate([margin[apart], -margin[apart]]) + 1) / 2
    weights = pair_weights(evidence, criterion, own, other)
    standing = {
        at: value for at, name in enumerate(names) if rates and (value := rates[name].estimate.value) is not None
    }
    if not rates:
        standing = {
            int(at): float(np.average(earned[codes[own] == at], weights=subset(weights, codes[own] == at)))
            for at in np.unique(codes[own])
        }
    ranked = sorted(standing, key=lambda at: -standing[at])
    pairs = combinations(ranked, 2) if len(ranked) <= _ALL_PAIRS_UP_TO else ((ranked[0], at) for at in ranked[1:])
    rows = []
    for better, worse in pairs:
        met = (codes[own] == better) & (codes[other] == worse)
        rows.append(
            VersionComparison(
                criterion=criterion,
                version=names[better],
                other=names[worse],
                difference=difference(rates[names[better]], rates[names[worse]]) if rates else None,
                wins=int(np.sum(earned[met] == 1)),
                ties=int(np.sum(earned[met] == 0.5)),
                losses=int(np.sum(earned[met] == 0)),
                win_share=rate(
                    earned[met],
                    evidence.groups[own[met]],
                    empty="People never compared the two.",
                    weights=subset(weights, met),
                ),
            )
        )
    return rows


def shown_margin(row: VersionComparison) -> float:
    """How far the first version is shown to be ahead: the lower end of its interval, less a draw."""
    advantage, even = (row.difference, 0.0) if row.difference else (row.win_share, 0.5)
    return -np.inf if advantage.low is None else advantage.low - even


def best_version(rows: Sequence[VersionComparison]) -> str | None:
    """The version that is shown to be the best, if any.

    It must be ahead of every other one.
    """
    own = [row for row in rows if row.version == rows[0].version]
    return own[0].version if own and min(map(shown_margin, own)) > 0 else None


def _rated_categories(evidence: Evidence) -> list[str]:
    """Those of which some options are bad."""
    rated = (labels.criterion for labels in evidence.labels.values() if labels.rated.any())
    return [each.name for each in rated if not each.scale.is_ordered and not all(map(each.scale.accepts, each.scale))]


def _compute(evidence: Evidence, report: Report) -> Report:
    rates, comparisons, checks = [], [], report.release_checks
    # Notes give a mode's lowest rate, and so no share of accepted answers.
    noted = {name for name, labels in evidence.labels.items() if labels.from_notes}
    for name in (name for name in evidence.assessed_criteria if name not in noted):
        with_influence: dict[str, InfluenceEstimate] = {}
        if name in evidence.rated_criteria:
            rows, with_influence = pass_rates(evidence, name, best_judge(evidence, name), checks)
            rates += rows
        comparisons += version_rows(evidence, name, with_influence)
    checked = {each.criterion for check in checks for each in check.by_people}
    for name in sorted({*checked, *_rated_categories(evidence)} - {*evidence.rated_criteria}):
        rates += pass_rates(evidence, name, None)[0]
    return replace(
        report,
        pass_rates=tuple(rates),
        version_comparisons=tuple(comparisons),
        releases=tuple(release_rows(evidence, rates, checks)),
    )


def best_version_finding(focus: Focus) -> Finding | None:
    """Say whether a version is the best, quoting its least certain margin."""
    if not (rows := focus.rows(focus.report.version_comparisons)):
        return None
    own = [row for row in rows if row.version == rows[0].version]
    row = min(own, key=shown_margin)
    record = f"{counted(row.wins, 'win')}, {counted(row.ties, 'tie')} and {counted(row.losses, 'loss', 'losses')}"
    were_compared = focus.rows(focus.report.pair_agreement)
    source = "side by side" if were_compared else "going by the separate ratings of each question's answers"
    if row.difference:
        facts = f"is ahead of {row.other} by {points(row.difference)} in answers accepted."
        if row.win_share.n:
            ahead = "does come out ahead, with" if row.win_share.is_above(0.5) else "has"
            facts += f" {source.capitalize()}, it {ahead} {record}."
    elif row.win_share.n:
        facts = f"has {record} against {row.other} {source}, a share of {share(row.win_share)}."
    else:
        facts = f"was never compared with {row.other}."
    if best_version(rows):
        return Finding(f"{row.version} is the {'best' if len(own) > 1 else 'better'} version.", f"It {facts}")
    return Finding(f"{row.version} and {row.other} are too close to call.", f"{row.version} {facts}")


def pass_rates_table(report: Report, criterion: str) -> TextTable:
    return table(
        f"Share of each version's answers that people accept on {criterion}",
        ["Version", "Labels", "Pass rate"],
        ([r.version, r.rate.n, shown(r.rate, share)] for r in report.pass_rates if r.criterion == criterion),
    )


def versions_table(report: Report, criterion: str) -> TextTable:
    return table(
        "Each two versions",
        ["Version", "Against", "Pass rate", "Wins", "Ties", "Losses", "Share won"],
        (
            [
                row.version,
                row.other,
                shown(row.difference, points) if row.difference else "",
                row.wins,
                row.ties,
                row.losses,
                shown(row.win_share, share),
            ]
            for row in about(report.version_comparisons, criterion)
        ),
    )


def versions_section(focus: Focus) -> Section:
    report, name = focus.report, focus.criterion
    rates = sorted(focus.rows(report.pass_rates), key=lambda row: highest_first(row.rate))
    rows = focus.rows(report.version_comparisons)
    differences = [(f"{row.version} less {row.other}", row.difference) for row in rows if row.difference]
    has_room = len(rows) <= _MOST_PAIRS_PLOTTED or not differences
    wins = [(f"{row.version} against {row.other}", row.win_share) for row in rows if has_room]
    releases = releases_table(focus.rows(report.releases) if report.release_checks else [], report.release_checks)
    alone = [f"People accept {share(row.rate)} of {row.version}'s answers." for row in rates if len(rates) == 1]
    return Section.of(
        Heading.VERSIONS,
        [best_version_finding(focus), *alone],
        [
            Plot([(row.version, row.rate) for row in rates], "Answers that people accept", (0.5, 1), in_percent=True),
            Plot(differences, "Difference in pass rate", (-0.1, 0.1), 0, in_percent=True),
            Plot(wins, "People's choice, a tie counting half", (0.3, 0.7), 0.5, in_percent=True),
        ],
        [pass_rates_table(report, name), versions_table(report, name), releases],
    )


TOPIC = Topic("which version is better", _compute, versions_section)
