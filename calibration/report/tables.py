"""The report's figures as tables of text, which the terminal and the pages both draw."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from calibration.analysis.rows import Agreement, GapAccuracy, PairAgreement, Pairwise, ThresholdRow, about
from calibration.report.phrases import cost_and_time, count_of, figure, is_count, points, rule_text, share, why_none
from calibration.stats.estimate import Estimate
from calibration.wording import percent

if TYPE_CHECKING:
    # The gate draws tables too, and shouldn't wait for every analysis to load.
    from calibration.report.model import Report

# By the name of a column, so that a statistic is explained wherever it appears.
MEANINGS = {
    "Alpha": "agreement beyond chance, where 0 is chance and 1 is perfect.",
    "Same level": "how often two reviewers give exactly the same rating.",
    "Gwet's AC1": "like alpha, but it stays high where nearly all ratings are on one level.",
    "AC2, quadratic": "the same, with credit for a near miss.",
    "Weighted kappa": "two reviewers' agreement beyond chance, with credit for a near miss.",
    "AUC": "how often a good answer gets a better score than a bad one, where 0.5 is a coin.",
    "Spearman": "how alike the judge and people rank the answers, where 0 is not at all and 1 is the same.",
    "Pearson": "the same for the values themselves.",
    "Kendall": "the same, by pairs of answers.",
    "Within question": "Spearman among the answers to one question.",
    "False pass": "the share of rejected answers that it passes.",
    "False block": "the share of accepted answers that it fails.",
}


@dataclass(frozen=True)
class Cell:
    text: str
    # Why a figure, or its interval, is missing.
    note: str | None = None


@dataclass(frozen=True)
class TextTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def legend(self) -> str:
        """What the statistics among the columns mean."""
        return " ".join(f"{name}: {MEANINGS[name]}" for name in self.header if name in MEANINGS)

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(cell.note for row in self.rows for cell in row if cell.note))

    def without_empty_columns(self) -> TextTable:
        used = [at for at in range(len(self.header)) if any(row[at].text for row in self.rows)]
        return TextTable(self.title, [self.header[at] for at in used], [[row[at] for at in used] for row in self.rows])

    def marked(self, cell: Cell) -> str:
        """The cell's text with the number of its footnote."""
        return f"{cell.text} [{self.notes.index(cell.note) + 1}]" if cell.note else cell.text


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[Cell | str | int]]) -> TextTable:
    def cell(value: Cell | str | int) -> Cell:
        return value if isinstance(value, Cell) else Cell(f"{value:,}" if isinstance(value, int) else value)

    return TextTable(title, header, [[cell(value) for value in row] for row in rows])


def shown(estimate: Estimate, style: Callable[[Estimate], str] = figure) -> Cell:
    return Cell(style(estimate), estimate.reason)


def signed(estimate: Estimate) -> Cell:
    return Cell(figure(estimate, signed=True), estimate.reason)


def counted_share(estimate: Estimate) -> Cell:
    counts = ""
    if is_count(estimate):
        counts = ", " + count_of(estimate).replace(" the", "")
    elif estimate.value is not None:
        counts = f", from {estimate.n:,}"
    return Cell(share(estimate) + counts, estimate.reason)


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
