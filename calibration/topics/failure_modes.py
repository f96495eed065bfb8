"""How often each failure mode occurs, and where."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from calibration.analysis.evidence import Evidence, cached
from calibration.analysis.labels import Labels
from calibration.content.phrases import highest_first, share
from calibration.content.section import Cell, Plot, Section, table
from calibration.findings import Finding
from calibration.stats.estimate import Estimate
from calibration.topics.by_column import VERSION, acceptance_by, judge_helping, worse_than_the_rest
from calibration.topics.topic import Topic
from calibration.topics.versions import acceptance_among
from calibration.wording import percent

if TYPE_CHECKING:
    from calibration.report.build import Report


TITLE = "How does it fail?"
# After this many sorted notes without a new mode, one that is yet unseen is in under 14% of notes (the rule of three).
SATURATED_AFTER = 20
_MOST_NAMED = 3
AT_LEAST = "A note tells only the first thing that was wrong, so read a noted share as “at least”."


@dataclass(frozen=True, kw_only=True)
class ModeRate:
    """The share of answers that have a failure: of all, of one `version`, or with one `value` of a `column`."""

    criterion: str
    version: str | None = None
    column: str | None = None
    value: str | None = None
    rate: Estimate
    at_least: bool


def _complement(accepted: Estimate) -> Estimate:
    value, low, high = (None if each is None else 1 - each for each in (accepted.value, accepted.high, accepted.low))
    return replace(accepted, value=value, low=low, high=high)


@cached
def counted_modes(evidence: Evidence) -> list[Labels]:
    """The labels of each mode that people were asked about, ticked or sorted a note into."""
    found = (evidence.labels.get(mode.name) or evidence.mode_labels(mode) for mode in evidence.study.rubric.modes)
    return [each for each in found if each.counting.any() and (not each.from_notes or (each.verdicts == 0).any())]


def overall_rate(evidence: Evidence, labels: Labels) -> ModeRate:
    everyone = np.ones(len(evidence.items), dtype=bool)
    accepted = acceptance_among(evidence, labels, judge_helping(evidence, labels), everyone).estimate
    return ModeRate(criterion=labels.criterion.name, rate=_complement(accepted), at_least=labels.from_notes)


def rates_by(evidence: Evidence, labels: Labels, column: str) -> Iterator[ModeRate]:
    for row in acceptance_by(evidence, labels, column):
        place: dict[str, Any] = {"version": row.value} if column == VERSION else {"column": column, "value": row.value}
        yield ModeRate(criterion=row.criterion, rate=_complement(row.rate), at_least=labels.from_notes, **place)


def _compute(evidence: Evidence, report: Report) -> Report:
    modes = counted_modes(evidence)
    rows = sorted((overall_rate(evidence, labels) for labels in modes), key=lambda row: highest_first(row.rate))
    rows += [row for labels in modes for row in rates_by(evidence, labels, VERSION)]
    return replace(report, failure_modes=tuple(rows))


def commonest_first(report: Report) -> list[ModeRate]:
    """Each mode's rate among all answers."""
    return [row for row in report.failure_modes if row.version is None and row.column is None]


def rate_text(row: ModeRate) -> str:
    return f"{'at least ' if row.at_least else ''}{share(row.rate)}"


def _found_in(row: ModeRate) -> str:
    return f"{'noted ' if row.at_least else ''}in {share(row.rate)}"


def modes_finding(report: Report) -> Finding | None:
    if not (rows := commonest_first(report)):
        return None
    first, *others = rows[:_MOST_NAMED]
    facts = [f"Next: {' and '.join(f'“{row.criterion}”, {_found_in(row)}' for row in others)}."] if others else []
    facts += [AT_LEAST] if any(row.at_least for row in rows) else []
    return Finding(f"The commonest so far is “{first.criterion}”, {_found_in(first)} of answers.", " ".join(facts))


def modes_plot(rows: Sequence[ModeRate], title: str) -> Plot:
    """Of several modes, or of one mode's slices."""
    named = [(row.version or row.value or row.criterion, row.rate) for row in rows]
    ending = ", at least" if all(row.at_least for row in rows) else ""
    return Plot(named, f"{title}{ending}", (0, 0.25), in_percent=True, of_errors=True, as_bars=True)


def slice_findings(evidence: Evidence, every: Sequence[Labels], column: str, in_view: int = 0) -> list[Finding]:
    """Only what is beyond chance, given how many criteria are `in_view`, and all their slices."""
    found = []
    for labels in every:
        name = labels.criterion.name
        if worse := worse_than_the_rest(evidence, labels, column, in_view or len(every)):
            does = f"“{name}” is more common" if labels.criterion.scale.is_failure else f"More answers fail on {name}"
            found.append(Finding(f"{does} where the {column} is {' or '.join(worse)}."))
    return found or [
        Finding(f"No {column} is shown to be worse than the rest.", "What differences there are may be chance.")
    ]


def saturation(evidence: Evidence) -> Finding | None:
    """Whether new notes have stopped bringing new modes."""
    if (since := evidence.notes.since_last_new_mode()) < SATURATED_AFTER:
        return None
    return Finding(
        "New notes have stopped bringing new modes.",
        f"The last {since:,} that were sorted brought none, so one that you haven't seen is likely to be in under "
        f"{percent(1 - 0.05 ** (1 / since))} of notes.",
    )


def _sections(report: Report) -> list[Section]:
    rows: Iterable[list[Cell | str | int]] = (
        [row.criterion, row.version or row.value or "all", Cell(rate_text(row), row.rate.reason), row.rate.n]
        for row in report.failure_modes
    )
    listing = table("Each failure mode", ["Mode", "Among", "Answers that have it", "Read"], rows)
    return [
        Section.of(
            TITLE, [modes_finding(report)], [modes_plot(commonest_first(report), "Answers that have it")], [listing]
        )
    ]


TOPIC = Topic("failure modes", _compute, on_study=_sections)
