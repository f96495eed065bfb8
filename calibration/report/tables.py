"""The report's figures as tables of text."""

from collections.abc import Iterable

from calibration.analysis.rows import Agreement, GapAccuracy, PairAgreement, Pairwise, ThresholdRow, about
from calibration.report.model import Report
from calibration.report.phrases import cost_and_time, share, why_none
from calibration.report.text_table import Cell, TextTable, counted_share, shown, signed, table
from calibration.wording import percent, points, rule_text


def labels_table(report: Report) -> TextTable:
    return table(
        "Labels",
        ["Criterion", "Accepted", "Rejected", "Even split", "Waiting", "Targeted", "Skipped", "Not rated"],
        (
            [r.criterion, r.accepted, r.rejected, r.undecided, r.waiting, r.targeted, r.skipped, r.unrated]
            for r in report.labels
        ),
    )


def agreement_table(report: Report) -> TextTable:
    def cells(row: Agreement | PairAgreement) -> list[Cell | str | int]:
        name = row.criterion if isinstance(row, Agreement) else f"{row.criterion} (pairs)"
        return [
            name,
            row.alpha.n,
            shown(row.alpha),
            shown(row.raw_agreement, share),
            shown(row.gwet_ac1),
            shown(row.gwet_ac2),
        ]

    return table(
        "Agreement between reviewers",
        ["Criterion", "Rated twice", "Alpha", "Same level", "Gwet's AC1", "AC2, quadratic"],
        [*map(cells, report.agreement), *map(cells, report.pair_agreement)],
    )


def reviewer_pairs_table(report: Report, criterion: str) -> TextTable:
    return table(
        f"Each two reviewers on {criterion}",
        ["Reviewers", "Shared", "Alpha", "Same level", "Gwet's AC1", "Weighted kappa"],
        (
            [
                " and ".join(row.reviewers) + (" (pairs)" if row.on == "pairs" else ""),
                row.shared,
                shown(row.alpha),
                shown(row.raw_agreement, share),
                shown(row.gwet_ac1),
                shown(row.weighted_kappa),
            ]
            for row in report.reviewer_pairs
            if row.criterion == criterion
        ),
    )


def offsets_table(report: Report, criterion: str) -> TextTable:
    return table(
        f"Each reviewer against the others on {criterion}",
        ["Reviewer", "Answers", "Levels above the others"],
        ([r.reviewer, r.offset.n, signed(r.offset)] for r in report.reviewer_offsets if r.criterion == criterion),
    )


def judges_table(report: Report, criterion: str) -> TextTable:
    def answers(scored: int, failed: int, not_applicable: int) -> Cell:
        left_out = f"Left out: {failed:,} failed scores and {not_applicable:,} with nothing to score."
        return Cell(f"{scored:,}", left_out if failed or not_applicable else None)

    return table(
        f"Judges against people on {criterion}",
        ["Judge", "Answers", "AUC", "Spearman", "Pearson", "Kendall", "Within question"],
        (
            [
                row.judge,
                answers(row.answers, row.failed, row.not_applicable),
                *map(shown, (row.auc, row.spearman, row.pearson, row.kendall, row.within_question)),
            ]
            for row in report.judges
            if row.criterion == criterion
        ),
    )


def _accuracy(row: Pairwise) -> list[Cell | str | int]:
    return [row.pairs, shown(row.accuracy, share)]


def pairwise_table(report: Report, criterion: str) -> TextTable:
    return table(
        f"Picks the answer that people pick on {criterion}",
        ["Judge", "Pairs", "Accuracy"],
        ([row.judge, *_accuracy(row)] for row in report.pairwise if row.criterion == criterion),
    )


def overall_table(report: Report) -> TextTable:
    return table(
        "Every judge against the overall preference",
        ["Judge", "Filed under", "Pairs", "Accuracy"],
        ([row.judge, row.criterion, *_accuracy(row)] for row in report.overall_preference),
    )


def biases_table(report: Report, criterion: str) -> TextTable:
    return table(
        f"Biases on {criterion}",
        ["Judge", "Kind", "Effect", "Flagged"],
        (
            [row.judge, row.kind.replace("_", " "), signed(row.effect), "yes" if row.flagged else "no"]
            for row in report.biases
            if row.criterion == criterion
        ),
    )


def thresholds_table(title: str, rows: Iterable[ThresholdRow]) -> TextTable:
    def cells(row: ThresholdRow) -> list[Cell | str | int]:
        policy = row.policy + (f", {percent(row.max_error)}" if row.max_error else "")
        if row.threshold is None:
            return [row.judge, policy, Cell(row.status.replace("_", " "), why_none(row)), "", ""]
        rule = rule_text(row.threshold, row.higher_is_better) + (", provisional" if row.provisional else "")
        return [row.judge, policy, rule, counted_share(row.false_pass), counted_share(row.false_block)]

    return table(title, ["Judge", "Policy", "Passes at", "False pass", "False block"], map(cells, rows))


def false_passes_table(report: Report, criterion: str, judge: str | None, most: int = 5) -> TextTable:
    found = [row for row in report.false_passes if (row.criterion, row.judge) == (criterion, judge)]
    return table(
        f"Rejected answers that {judge} passed, best score first",
        ["Answer", "Judge's score", "People's rating"],
        ([a.item_id, f"{a.score:.3g}", f"{a.human_value:.3g}"] for row in found for a in row.answers[:most]),
    )


def pass_rates_table(report: Report, criterion: str) -> TextTable:
    return table(
        f"Share of each version's answers that people accept on {criterion}",
        ["Version", "Labels", "Pass rate"],
        ([r.version, r.rate.n, shown(r.rate, share)] for r in report.pass_rates if r.criterion == criterion),
    )


def gap_text(row: GapAccuracy) -> str:
    return " to ".join(dict.fromkeys(f"{end:.2g}" if end < 10 else f"{end:.0f}" for end in (row.smallest, row.largest)))


def gaps_table(report: Report, criterion: str) -> TextTable:
    return table(
        "Picks people's choice, by the gap between its two scores",
        ["Judge", "Gap", "Pairs", "Accuracy"],
        ([r.judge, gap_text(r), r.accuracy.n, shown(r.accuracy, share)] for r in about(report.gaps, criterion)),
    )


def slices_table(report: Report, criterion: str, judge: str) -> TextTable:
    return table(
        f"Errors of {judge} at its balanced threshold",
        ["By", "Name", "False pass", "False block"],
        (
            [row.by, row.name, counted_share(row.false_pass), counted_share(row.false_block)]
            for row in about(report.slices, criterion, judge)
        ),
    )


def comparisons_table(report: Report, criterion: str) -> TextTable:
    return table(
        "Each two judges, on what both scored",
        ["Ahead", "Behind", "By", "Beyond chance"],
        (
            [
                row.judge,
                row.other,
                shown(row.difference, points),
                "yes" if row.difference.is_above(0) else "no",
            ]
            for row in about(report.comparisons, criterion)
        ),
    )


def costs_table(report: Report, criterion: str) -> TextTable:
    rows = ([row.judge, cost_and_time(row)] for row in about(report.judges, criterion) if cost_and_time(row))
    return table("Cost and time", ["Judge", "For one answer"], rows)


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
