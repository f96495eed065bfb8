"""Whether a judge is recommended for the gate, and how often it would catch a real drop."""

from calibration.analysis.gating import GatePower
from calibration.report.phrases import share
from calibration.wording import counted, percent


def catch_sentence(row: GatePower) -> str:
    if row.catches.value is None:
        return f"How often a gate on {row.judge} would catch a drop is not known. {row.catches.reason}"
    return (
        f"If one answer in {round(1 / row.drop)} turned bad in a run of {counted(row.questions, 'question')}, a gate "
        f"on {row.judge} alone would catch it {share(row.catches)} of the time."
    )


def power_sentence(row: GatePower) -> str:
    """How often the judge would catch a real drop, and what to do if that is too seldom."""
    if row.recommended or row.catches.value is None:
        return catch_sentence(row)
    return (
        f"{row.judge} is not recommended for the gate. {catch_sentence(row)} Try another judge or a panel, or add "
        "questions."
    )


def misses_clause(row: GatePower) -> str:
    """For a headline on a judge that is not recommended."""
    if row.catches.value is None:
        return "it is not known to catch a real drop"
    return (
        f"if one answer in {round(1 / row.drop)} turned bad, it would miss that "
        f"{percent(1 - row.catches.value)} of the time"
    )
