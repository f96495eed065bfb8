"""Which version is better, and whether the gate would have said so."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.pairs import human_comparisons, pair_weights
from calibration.analysis.releases.history import contradictions
from calibration.analysis.releases.rows import ReleaseCheck
from calibration.analysis.rows import PassRate, VersionComparison
from calibration.analysis.scores import Scores
from calibration.stats.difference import InfluenceEstimate, difference
from calibration.stats.estimate import renumber, undefined
from calibration.stats.pass_rate import pass_rate_with_influence
from calibration.stats.rates import rate
from calibration.stats.weights import subset

# With more versions than this, each is compared with the best only.
_ALL_PAIRS_UP_TO = 4


def pass_rates(
    evidence: Evidence, criterion: str, judge: Scores | None, checks: Sequence[ReleaseCheck] = ()
) -> tuple[list[PassRate], dict[str, InfluenceEstimate]]:
    """Each version's pass rate, as rows and with its influence for comparisons.

    Each version is corrected by its own labels, since a judge's error differs between versions. As in the gate, an
    answer that wrongly declines is not accepted, however it was rated.
    """
    labels = evidence.labels[criterion]
    scores = judge.values if judge else np.full(len(evidence.items), np.nan)
    if judge and judge.given.any():
        scores = np.where(evidence.unanswered, np.nanmin(scores), scores)
    verdicts = np.where(evidence.unanswered, 0.0, np.nan_to_num(labels.verdicts, nan=0.5))
    counting, asked = labels.counting, evidence.asked(criterion)
    rows, estimates = [], {}
    for version in evidence.study.versions:
        own = evidence.versions == version
        rated, rest = own & counting, own & ~counting & asked
        estimates[version] = pass_rate_with_influence(
            verdicts[rated],
            scores[rated],
            scores[rest],
            renumber(evidence.groups[rated]),
            np.concatenate([evidence.groups[rated], evidence.groups[rest]]),
            weights=labels.weights_of(rated),
            balance=evidence.design.balance(criterion, rated, asked),
        )
        out_of_reach = float(np.mean(~labels.in_pool[rated | rest])) if rated.any() else 0.0
        estimates[version] = _with_unknown_part(estimates[version], out_of_reach)
        helped = judge.judge if judge and rated.any() and not np.isnan(scores[rest]).all() else None
        rows.append(
            PassRate(
                criterion=criterion,
                version=version,
                rate=estimates[version].estimate,
                judge=helped,
                out_of_reach=round(out_of_reach, 6),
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
