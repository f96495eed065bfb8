"""Sentences on score gaps, panels and a judge's replacement."""

from collections.abc import Sequence

from calibration.analysis.judges.score_gaps import meaningful_from
from calibration.analysis.judges.swaps import NONE_SHARED
from calibration.analysis.rows import Flips, GapAccuracy, Panel, Swap
from calibration.report.phrases import by_sign, figure, judge_label, share, standing_text
from calibration.report.tables import gap_text
from calibration.wording import counted, number, points


def gap_sentence(rows: Sequence[GapAccuracy]) -> str | None:
    if not rows:
        return None
    band, judge = meaningful_from(rows), rows[0].judge
    if band is None:
        right = share(rows[-1].accuracy)
        return f"No gap between two of {judge}'s scores is shown to mean much: even the largest are right in {right}."
    picks = f"{judge} picks people's choice in {share(band.accuracy)} of pairs that it scores {gap_text(band)} apart"
    if len(rows) == 1:
        return f"There are too few pairs to tell small gaps from large ones: {picks}."
    if band is rows[0]:
        return f"Even its smaller gaps beat a coin: {picks}."
    return f"Gaps from {band.smallest:.2g} up mean something: {picks}. Smaller ones are not shown to beat a coin."


def panel_sentence(row: Panel) -> str:
    verdict = "beats" if row.gain.is_above(0) else "is not shown to beat"
    members = " + ".join(map(judge_label, row.members))
    return (
        f"A panel, which blends several scores, {verdict} the best of them: on questions that it wasn't fitted to, "
        f"{members} {standing_text(row.auc, 'auc')}, which is {points(row.gain)} on {judge_label(row.over)}."
    )


def swap_sentences(row: Swap) -> list[str]:
    if not row.answers:
        return [f"{row.old} and {row.new} can't be compared. {NONE_SHARED}"]
    gain = row.auc_gain
    verdict = by_sign(gain, "better", "worse", "not shown to be better or worse")
    found = [f"As a replacement for {row.old}, {row.new} is {verdict}: its AUC differs by {figure(gain, signed=True)}."]
    if gain.value is None:
        found = [f"Whether {row.new} is better than {row.old} can't be told. {gain.reason}"]
    if row.shift.value is not None:
        found.append(f"On the same {counted(row.answers, 'answer')}, scores shift by {figure(row.shift, signed=True)}.")

    def flipped(flips: Flips) -> str:
        return f"{share(flips.share)} of verdicts flip: {flips.now_fail:,} now fail and {flips.now_pass:,} now pass."

    cut = row.new_threshold.threshold
    if row.at_old_threshold and cut != row.old_threshold:
        found.append(f"At the old threshold, {number(row.at_old_threshold.threshold)}, {flipped(row.at_old_threshold)}")
    if cut is None:
        return [*found, f"{row.new} has no threshold. {row.new_threshold.reason}"]
    moves = (
        f"The threshold stays at {number(cut)}" if cut == row.old_threshold else f"The new threshold is {number(cut)}"
    )
    return [*found, f"{moves}. There {flipped(row.at_new_threshold)}" if row.at_new_threshold else f"{moves}."]
