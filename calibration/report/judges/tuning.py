"""Sentences on how repeatable a judge is, and on a judge that was proposed to improve it."""

from calibration.judges.repeatability import Repeatability
from calibration.judges.tuning.split import MOST_GROWTH, HeldOutResult, Shortfall
from calibration.report.judges.comparisons import swap_sentences
from calibration.report.phrases import figure, share
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.wording import counted, number


def repeatability_sentence(found: Repeatability) -> str:
    said = f"{found.judge} on {found.criterion}: two runs differ {share(found.differ)} of the time"
    if found.threshold is not None and found.flip:
        said += f", and fall on opposite sides of {number(found.threshold)} in {share(found.flip)}"
    return f"{said}, over {counted(found.differ.n, 'ordered pair' if found.on_pairs else 'answer')}."


def shortfall_sentence(shortfall: Shortfall) -> str:
    if shortfall.auc is None:
        why = f"a comparison needs {MIN_EACH_SIDE} accepted and {MIN_EACH_SIDE} rejected answers held out"
    else:
        why = (
            f"on the held-out answers its AUC is {figure(shortfall.auc)}, and not even a perfect judge could be shown "
            "to be better"
        )
    if shortfall.labels_needed is None:
        cure = f"At the rates seen, {MOST_GROWTH} times the ratings would not change that."
    else:
        cure = f"About {counted(shortfall.labels_needed, 'more rated answer')} would let a large gain show."
    return f"The labels are too few to tell: {why}. {cure}"


def held_out_sentences(result: HeldOutResult) -> list[str]:
    """The figures on the old judge and the new one, then which to use."""
    old, new = result.swap.old, result.swap.new
    lines = [
        f"On {counted(result.new_auc.n, 'held-out answer')}, {old} has an AUC of {figure(result.old_auc)} and {new} "
        f"{figure(result.new_auc)}.",
        *swap_sentences(result.swap),
    ]
    if result.unscored:
        lines.append(f"{new} has no score for {counted(result.unscored, 'held-out answer')} that {old} scored.")
    if result.other_proposals:
        lines.append(
            f"These answers have also tested {counted(result.other_proposals, 'other proposal')}, and with each one a "
            "lucky win grows likelier."
        )
    return [*lines, f"Use {new}." if result.better else f"Keep {old}."]
