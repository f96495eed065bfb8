"""Which version is better, and whether the gate would have said so."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from calibration.report.evidence import Evidence, Scores
from calibration.report.model import GateReplay, PassRate, VersionComparison
from calibration.report.pairs import meetings, same_question_pairs
from calibration.report.phrases import points, share
from calibration.stats.change import falls
from calibration.stats.difference import Traced, difference
from calibration.stats.estimate import Floats, Ints, count_groups, renumber
from calibration.stats.pass_rate import traced_pass_rate
from calibration.stats.rates import rate
from calibration.wording import counted

# With more versions than this, each is compared with the best only.
_ALL_PAIRS_UP_TO = 4
_MOST_REPLAYED = 500
_LEVEL = 0.05
# Under this many questions or conversations, no drop can reach the level.
_FEWEST_TO_REPLAY = 5


def pass_rates(evidence: Evidence, criterion: str, judge: Scores | None) -> tuple[list[PassRate], dict[str, Traced]]:
    """Each version is corrected by its own labels, since a judge's error differs between versions."""
    labels = evidence.labels[criterion]
    scores = judge.values if judge else np.full(len(evidence.items), np.nan)
    counting, asked = labels.counting, evidence.asked(criterion)
    rows, traced = [], {}
    for version in evidence.study.versions:
        own = evidence.versions == version
        rated, rest = own & counting, own & ~counting & asked
        traced[version] = traced_pass_rate(
            np.nan_to_num(labels.verdicts[rated], nan=0.5),
            scores[rated],
            scores[rest],
            renumber(evidence.groups[rated]),
            np.concatenate([evidence.groups[rated], evidence.groups[rest]]),
        )
        helped = judge.judge if judge and rated.any() and not np.isnan(scores[rest]).all() else None
        rows.append(PassRate(criterion=criterion, version=version, rate=traced[version].estimate, judge=helped))
    return rows, traced


def version_rows(evidence: Evidence, criterion: str, rates: Mapping[str, Traced]) -> list[VersionComparison]:
    """The better version comes first in each row, and the best version's rows first."""
    names, codes = evidence.study.versions, evidence.version_codes
    first, second, lead = meetings(evidence, criterion)
    apart = codes[first] != codes[second]
    own, other = np.concatenate([first[apart], second[apart]]), np.concatenate([second[apart], first[apart]])
    earned = (np.concatenate([lead[apart], -lead[apart]]) + 1) / 2
    standing = {
        at: value for at, name in enumerate(names) if rates and (value := rates[name].estimate.value) is not None
    }
    if not rates:
        standing = {int(at): float(earned[codes[own] == at].mean()) for at in np.unique(codes[own])}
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
                win_share=rate(earned[met], evidence.groups[own[met]], empty="People never compared the two."),
            )
        )
    return rows


def _margin(row: VersionComparison) -> float:
    lead, even = (row.difference, 0.0) if row.difference else (row.win_share, 0.5)
    return -np.inf if lead.low is None else lead.low - even


def best_version(rows: Sequence[VersionComparison]) -> str | None:
    """Only a lead over every other version establishes one."""
    own = [row for row in rows if row.version == rows[0].version]
    return own[0].version if own and min(map(_margin, own)) > 0 else None


def version_sentence(rows: Sequence[VersionComparison]) -> str | None:
    """Quotes the least certain lead of the version that ranks first."""
    own = [row for row in rows if row.version == rows[0].version]
    if not own:
        return None
    row, best = min(own, key=_margin), "best" if len(own) > 1 else "better"
    record = f"{counted(row.wins, 'win')}, {counted(row.ties, 'tie')} and {counted(row.losses, 'loss', 'losses')}"
    if row.difference:
        facts = f"leads {row.other} in pass rate by {points(row.difference)}"
        preferred = "people do prefer it: " if (row.win_share.low or 0) > 0.5 else "it has "
        facts += f". Side by side, {preferred}{record}" if row.win_share.n else ""
    elif row.win_share.n:
        facts = f"has {record} against {row.other}, a share of {share(row.win_share)}"
    else:
        facts = f"was never compared with {row.other}"
    if best_version(rows):
        return f"{row.version} is the {best} version: it {facts}."
    if row.difference:
        return f"No version is shown to pass {'most' if len(own) > 1 else 'more'} often: {row.version} {facts}."
    return f"No version is shown to be {best}: {row.version} {'ranks first, but ' * (len(own) > 1)}{facts}."


def _by_question(differences: Floats, questions: Ints) -> Floats:
    return np.bincount(questions, differences) / np.bincount(questions)


def gate_replay(evidence: Evidence, scores: Scores) -> GateReplay | None:
    """Each version as a run against each other as its baseline: the gate's test on scores, and on people's verdicts."""
    labels, codes = evidence.labels[scores.criterion], evidence.version_codes
    first, second = same_question_pairs(np.flatnonzero(labels.counting & scores.given), evidence.questions)
    first, second = np.where(codes[first] < codes[second], [first, second], [second, first])
    keys = np.where(codes[first] != codes[second], codes[first] * len(evidence.study.versions) + codes[second], -1)
    verdicts, outcomes = np.nan_to_num(labels.verdicts, nan=0.5), []
    for key in np.unique(keys[keys >= 0])[:_MOST_REPLAYED]:
        new, old = first[keys == key], second[keys == key]
        _, one_each, questions = np.unique(evidence.questions[new], return_index=True, return_inverse=True)
        groups = evidence.groups[new[one_each]]
        if count_groups(groups) >= _FEWEST_TO_REPLAY:
            moved = [_by_question(values[new] - values[old], questions) for values in (scores.values, verdicts)]
            outcomes += [tuple(falls(way * each, groups, _LEVEL) for each in moved) for way in (1, -1)]
    if not outcomes:
        return None
    return GateReplay(
        criterion=scores.criterion,
        judge=scores.judge,
        both_failed=outcomes.count((True, True)),
        both_passed=outcomes.count((False, False)),
        only_gate_failed=outcomes.count((True, False)),
        only_people_failed=outcomes.count((False, True)),
    )


def replay_sentence(row: GateReplay) -> str:
    matched, drops = row.both_failed + row.both_passed, row.both_failed + row.only_people_failed
    total = matched + row.only_gate_failed + row.only_people_failed
    opening = (
        f"A gate on {row.judge} matches people's verdict in {matched:,} of {total:,} comparisons: each version was "
        "replayed as the baseline of each other."
    )
    if not drops and not row.only_gate_failed:
        return f"{opening} Neither finds a drop on the rated questions, so this shows little."
    found = [f"catches {row.both_failed:,} of the {counted(drops, 'drop')} that people's labels show"] if drops else []
    if row.only_gate_failed:
        found.append(f"fails {counted(row.only_gate_failed, 'run')} where their labels show no drop")
    return f"{opening} It {' and '.join(found)}."
