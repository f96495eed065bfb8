"""Tables on how each reviewer works, and on agreement from round to round."""

from calibration.analysis.agreement import offset_rows
from calibration.analysis.evidence import Evidence
from calibration.analysis.reviewers import Habits, Round, agreement_with_others
from calibration.report.phrases import share
from calibration.report.tables import Cell, TextTable, shown, signed, table


def rounds_table(found: list[Round], criterion: str) -> TextTable:
    return table(
        f"Agreement on {criterion}, round by round",
        ["Batch", "Rubric version", "Rated twice", "Alpha", "Raw agreement", "Counts now"],
        (
            [
                each.batch,
                each.rubric_version,
                each.alpha.n,
                shown(each.alpha),
                shown(each.raw_agreement, share),
                "yes" if each.counts_now else "no, the meaning changed",
            ]
            for each in found
            if each.criterion == criterion
        ),
    )


def habits_table(found: list[Habits]) -> TextTable:
    def pace(each: Habits) -> Cell:
        if each.seconds is None:
            return Cell("not timed")
        quick, usual, slow = (f"{seconds:,.0f}" for seconds in each.seconds)
        return Cell(f"{usual} ({quick} to {slow})")

    return table(
        "Pace and sides",
        ["Reviewer", "Timed tasks", "Seconds a task (middle half)", "Picks the left", "Habit"],
        (
            [r.reviewer, r.timed_tasks, pace(r), shown(r.picks_left, share), "favours one side" if r.one_sided else ""]
            for r in found
        ),
    ).without_empty_columns()


def reviewers_table(evidence: Evidence, criterion: str) -> TextTable:
    agrees = agreement_with_others(evidence, criterion)
    return table(
        f"Each reviewer against the others on {criterion}",
        ["Reviewer", "Answers", "Levels above the others", "Same verdict as the others"],
        (
            [row.reviewer, row.offset.n, signed(row.offset), shown(agrees[row.reviewer], share)]
            for row in offset_rows(evidence.labels[criterion])
        ),
    )
