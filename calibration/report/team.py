"""Tables on how each reviewer works, and on agreement from round to round."""

from calibration.analysis.agreement import offset_rows
from calibration.analysis.evidence import Evidence
from calibration.analysis.reviewers import Habits, Round, agreement_with_others
from calibration.report.phrases import share
from calibration.report.text_table import Cell, TextTable, shown, signed, table


def rounds_table(found: list[Round], criterion: str) -> TextTable:
    return table(
        f"Agreement on {criterion}, round by round",
        ["Batch", "Rubric version", "Rated twice", "Alpha", "Same level", "Counts now"],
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
            return Cell("")
        quick, usual, slow = (f"{seconds:,.0f}" for seconds in each.seconds)
        return Cell(f"{usual} ({quick} to {slow})")

    def cells(each: Habits) -> list[Cell | str | int]:
        sides = shown(each.picks_left, share) if each.picks_left.n else ""
        return [each.reviewer, each.timed_tasks or "", pace(each), sides, "favours one side" if each.one_sided else ""]

    # Imported ratings have neither times nor sides.
    known = [each for each in found if each.timed_tasks or each.picks_left.n]
    header = ["Reviewer", "Timed tasks", "Seconds a task (middle half)", "Picks the left", "Habit"]
    return table("Pace and sides", header, map(cells, known)).without_empty_columns()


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
