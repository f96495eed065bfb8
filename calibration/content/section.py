"""Findings, plots and tables under a title, which the terminal, the pages and the HTML file each draw."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from calibration.content.phrases import count_of, figure, is_count, share
from calibration.findings import Finding, Severity
from calibration.stats.estimate import Estimate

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
    "Bad among passed": "what would reach users: of all the answers that it passes, the share that people reject.",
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


@dataclass(frozen=True)
class Plot:
    """Named estimates to draw with their intervals, on an axis that covers at least `domain`."""

    rows: Sequence[tuple[str, Estimate]]
    title: str
    domain: tuple[float, float]
    reference: float | None = None
    in_percent: bool = False
    of_errors: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    findings: Sequence[Finding] = ()
    plots: Sequence[Plot] = ()
    tables: Sequence[TextTable] = ()

    @classmethod
    def of(
        cls,
        title: str,
        findings: Iterable[Finding | str | None] = (),
        plots: Iterable[Plot] = (),
        tables: Iterable[TextTable] = (),
    ) -> Section:
        """A section without whatever is empty."""
        return cls(
            title,
            list(dict.fromkeys(Finding(each) if isinstance(each, str) else each for each in findings if each)),
            [plot for plot in plots if any(estimate.value is not None for _, estimate in plot.rows)],
            [each.without_empty_columns() for each in tables if each.rows],
        )

    def __add__(self, other: Section) -> Section:
        plots, tables = [*self.plots, *other.plots], [*self.tables, *other.tables]
        return Section.of(self.title, [*self.findings, *other.findings], plots, tables)


def as_warnings(claims: Iterable[str | None]) -> list[Finding]:
    return [Finding(claim, severity=Severity.WARNING) for claim in claims if claim]
