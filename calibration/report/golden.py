"""A golden set's contents and gaps, in words."""

from calibration.analysis.golden_set import Answered, GoldenSummary
from calibration.analysis.golden_set import summarise as summarise
from calibration.report.tables import TextTable, table
from calibration.wording import counted, listed


def holds_sentence(summary: GoldenSummary) -> str:
    kinds = listed(f"{row.questions:,} {row.kind}" for row in summary.kinds)
    return f"{counted(summary.questions, 'question')}, of which {kinds}."


def answered_table(summary: GoldenSummary) -> TextTable:
    def missing(row: Answered) -> str:
        return f"{len(row.missing):,} ({listed(row.missing, 3)})" if row.missing else "0"

    return table(
        "Which versions have answered it",
        ["Version", "Answered", "Not yet answered", "Other questions"],
        ([row.version, row.answered, missing(row), row.others] for row in summary.versions),
    )
