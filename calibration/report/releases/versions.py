"""Sentences on which version is better, and on whether the gate would have said so."""

from collections.abc import Sequence

from calibration.analysis.rows import GateReplay, VersionComparison
from calibration.analysis.versions import best_version, shown_margin
from calibration.report.phrases import share
from calibration.wording import counted, points


def version_sentence(rows: Sequence[VersionComparison], *, from_choices: bool) -> str | None:
    """Say whether a version is the best, quoting its least certain margin.

    Wins and losses come `from_choices` between two answers side by side, or else from their separate ratings.
    """
    own = [row for row in rows if row.version == rows[0].version]
    if not own:
        return None
    row = min(own, key=shown_margin)
    record = f"{counted(row.wins, 'win')}, {counted(row.ties, 'tie')} and {counted(row.losses, 'loss', 'losses')}"
    source = "side by side" if from_choices else "going by the separate ratings of each question's answers"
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
        return f"{row.version} is the {'best' if len(own) > 1 else 'better'} version: it {facts}"
    return f"{row.version} and {row.other} are too close to call: {row.version} {facts}"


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
