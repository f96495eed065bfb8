"""Where a judge errs more than usual: its error rates by tag and by version."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.scores import Scores
from calibration.content.phrases import share
from calibration.content.section import Plot, Section, counted_share, table
from calibration.findings import Finding
from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Estimate, Flags, Ints
from calibration.topics.topic import Focus, Heading, Topic

if TYPE_CHECKING:
    from calibration.report.build import Report


MAX_SLICES = 30
_MOST_NAMED = 3


@dataclass(frozen=True, kw_only=True)
class SliceErrors:
    """Error rates within one tag or version, and whether they are shown to be above the judge's usual ones."""

    criterion: str
    judge: str
    by: Literal["tag", "version"]
    name: str
    threshold: float
    false_pass: Estimate
    false_block: Estimate
    passes_more: bool
    blocks_more: bool


@dataclass(frozen=True)
class Slice:
    by: Literal["tag", "version"]
    name: str
    answers: Ints


def slices(evidence: Evidence) -> list[Slice]:
    """The largest tags and versions. One that holds every answer says nothing new."""
    members: dict[tuple[Literal["tag", "version"], str], list[int]] = defaultdict(list)
    spelling: dict[str, str] = {}
    for at, item in enumerate(evidence.items):
        members["version", item.version].append(at)
        for tag in {spelling.setdefault(tag.casefold(), tag) for tag in item.tags}:
            members["tag", tag].append(at)
    kept = []
    for by in ("tag", "version"):
        keys = sorted(key for key in members if key[0] == by and len(members[key]) < len(evidence.items))
        kept += sorted(sorted(keys, key=lambda key: -len(members[key]))[:MAX_SLICES])
    return [Slice(*key, np.array(members[key])) for key in kept]


def slice_rows(evidence: Evidence, among: list[Slice], scores: Scores, threshold: float) -> list[SliceErrors]:
    """The judge's error rates within each slice."""
    labels, cut = evidence.labels[scores.criterion], scores.sign * threshold
    counting, settled, given = labels.counting, labels.settled, scores.given
    overall = evidence.labelled(scores).error_rates(cut)
    rows = []
    for part in among:
        scored = part.answers[given[part.answers]]
        # Where every answer of a tag was rated, as with traps, it doesn't matter how they were picked.
        in_full = settled[scored].all()
        used = scored if in_full else scored[counting[scored]]
        if len(used) == 0:
            continue
        labelled = evidence.labelled_among(scores, used)
        if in_full:
            labelled = replace(labelled, weights=None)
        rates, passes = labelled.error_rates(cut), labelled.scores >= cut
        rows.append(
            SliceErrors(
                criterion=scores.criterion,
                judge=scores.judge,
                by=part.by,
                name=part.name,
                threshold=threshold,
                false_pass=rates.false_pass,
                false_block=rates.false_block,
                passes_more=_above(labelled, passes, labelled.rejected, overall.false_pass.value, len(among)),
                blocks_more=_above(labelled, ~passes, labelled.accepted, overall.false_block.value, len(among)),
            )
        )
    return rows


def _above(labelled: Labelled, wrong: Flags, side: Flags, usual: float | None, looks: int) -> bool:
    """Whether a slice's error rate is shown to be above the usual one.

    One slice in many is bound to look bad, so they share the 5%.
    """
    if usual is None or wrong[side].sum() <= 2:
        return False
    return labelled.error_rate(side, wrong, confidence=1 - 0.05 / looks).is_above(usual)


def _compute(evidence: Evidence, report: Report) -> Report:
    parts, rows = slices(evidence), []
    for row in report.thresholds:
        scores = evidence.scores_of(row.criterion, row.judge)
        if scores and not scores.baseline and row.policy == "balanced" and row.threshold is not None:
            rows += slice_rows(evidence, parts, scores, row.threshold)
    return replace(report, slices=tuple(rows))


def _named(found: list[tuple[SliceErrors, Estimate]]) -> str:
    first = "; ".join(f"{row.by} {row.name}, {share(rate)}" for row, rate in found[:_MOST_NAMED])
    return first + (f"; and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else "")


def _finding(does: str, usual: Estimate, rates: list[tuple[SliceErrors, Estimate, bool]]) -> Finding | None:
    """Each of `rates` says whether it is shown to be above the `usual` one."""
    rates = sorted(rates, key=lambda each: math.inf if each[1].low is None else -each[1].low)
    if established := [(row, rate) for row, rate, is_above in rates if is_above]:
        return Finding(f"In places it {does} more often than usual.", f"See {_named(established)}.")
    if hinted := [(row, rate) for row, rate, _ in rates if usual.value is not None and rate.is_above(usual.value)]:
        return Finding(f"Worth a look, though it may be chance: it {does} on {_named(hinted)}.")
    return None


def _section(focus: Focus) -> Section | None:
    if not (rows := focus.own(focus.report.slices)):
        return None
    usual = next(row for row in focus.own(focus.report.thresholds) if row.policy == "balanced")
    findings = [
        _finding("passes bad answers", usual.false_pass, [(row, row.false_pass, row.passes_more) for row in rows]),
        _finding("fails good answers", usual.false_block, [(row, row.false_block, row.blocks_more) for row in rows]),
    ]
    plots = [
        Plot(
            [(f"{row.by} {row.name}", getattr(row, error)) for row in rows],
            f"{words} (dashed: overall)",
            (0, 1),
            getattr(usual, error).value,
            in_percent=True,
            of_errors=True,
        )
        for error, words in (("false_pass", "Bad answers let through"), ("false_block", "Good answers failed"))
    ]
    listing = table(
        f"Errors of {focus.judge} at its balanced threshold",
        ["By", "Name", "False pass", "False block"],
        ([row.by, row.name, counted_share(row.false_pass), counted_share(row.false_block)] for row in rows),
    )
    even = None if any(findings) else "No tag or version is shown to be worse than the rest."
    return Section.of(Heading.FAILURES, [*findings, even], plots, [listing])


TOPIC = Topic("errors by tag and version", _compute, _section)
