"""A judge's threshold under each policy, with its error rates."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import Evidence, cached
from calibration.analysis.pace import WEEK_IN_ANSWERS
from calibration.analysis.ranking import candidates
from calibration.analysis.scores import Scores
from calibration.content.phrases import errors_sentence, share
from calibration.content.section import Cell, Section, TextTable, counted_share, table
from calibration.findings import Finding
from calibration.stats.thresholds import POLICIES, Policy, Threshold, choose_threshold
from calibration.topics.topic import Focus, Heading, Topic
from calibration.wording import counted, number, percent, rule_text

if TYPE_CHECKING:
    from calibration.report.build import Report


CONFIDENCE = 0.95


@dataclass(frozen=True, kw_only=True)
class ThresholdRow(Threshold):
    criterion: str
    judge: str
    higher_is_better: bool
    # Whether the study holds enough unrated answers with a score to supply `labels_needed`.
    study_has_enough: bool | None = None


@cached
def threshold_row(
    evidence: Evidence, scores: Scores, policy: Policy, *, max_error: float = 0.1, picked: bool = True
) -> ThresholdRow:
    """Choose a judge's threshold from the labels that count.

    A judge `picked` among several on the same labels shares the chance of a broken promise with them.

    A panel doesn't: it is only ever asked for by name, and its scores are held out.
    """
    rivals = (
        len(candidates(evidence, scores.criterion)) if picked and policy != "balanced" and not scores.members else 1
    )
    confidence = round(1 - (1 - CONFIDENCE) / max(1, rivals), 10)
    found = choose_threshold(
        evidence.labelled(scores), policy=policy, max_error=max_error, sign=scores.sign, confidence=confidence
    )
    unlabelled = np.count_nonzero(scores.given & ~evidence.labels[scores.criterion].counting)
    return ThresholdRow(
        criterion=scores.criterion,
        judge=scores.judge,
        higher_is_better=scores.sign > 0,
        study_has_enough=None if found.labels_needed is None else bool(unlabelled >= found.labels_needed),
        **{field.name: getattr(found, field.name) for field in fields(found)},
    )


def _compute(evidence: Evidence, report: Report) -> Report:
    columns = (scores for name in evidence.rated_criteria for scores in evidence.scores_for(name))
    return replace(report, thresholds=tuple(threshold_row(evidence, s, policy) for s in columns for policy in POLICIES))


def caveats(row: ThresholdRow) -> list[str]:
    """What makes a threshold less settled than it looks."""
    found = []
    if row.if_splits_rejected and row.if_splits_accepted:
        low, high = row.if_splits_rejected, row.if_splits_accepted
        found.append(
            f"Provisional: {counted(row.undecided, 'even split')} still undecided. If those are bad, it lets "
            f"through {share(low.false_pass)} and fails {share(low.false_block)}; if good, {share(high.false_pass)} "
            f"and {share(high.false_block)}."
        )
    if row.neighbour:
        found.append(
            f"The judge has few levels, and {percent(row.neighbour.share)} of resampled studies chose "
            f"{number(row.neighbour.threshold)} instead. There {errors_sentence(row.neighbour)}."
        )
    return found


def why_none(row: ThresholdRow) -> str:
    """Why a policy has no threshold, and what would give it one."""
    if row.labels_needed is None:
        return row.reason or ""
    if row.labels_needed > WEEK_IN_ANSWERS:
        return f"{row.reason} It would take more than a week of rating. Try another judge, or a looser promise."
    supply = "the study has that many" if row.study_has_enough else "the study hasn't that many, so import more first"
    return f"{row.reason} About {counted(row.labels_needed, 'more rated answer')} would do; {supply}."


def thresholds_table(title: str, rows: Iterable[ThresholdRow]) -> TextTable:
    def cells(row: ThresholdRow) -> list[Cell | str | int]:
        policy = row.policy + (f", {percent(row.max_error)}" if row.max_error else "")
        if row.threshold is None:
            return [row.judge, policy, Cell(row.status.replace("_", " "), why_none(row)), "", "", ""]
        rule = rule_text(row.threshold, row.higher_is_better) + (", provisional" if row.provisional else "")
        bound = row.bad_among_passed.high if row.bad_among_passed else None
        reaches_users = "" if bound is None else f"at most {percent(math.ceil(100 * bound - 1e-9) / 100)}"
        return [row.judge, policy, rule, counted_share(row.false_pass), counted_share(row.false_block), reaches_users]

    header = ["Judge", "Policy", "Passes at", "False pass", "False block", "Bad among passed"]
    return table(title, header, map(cells, rows)).without_empty_columns()


def threshold_findings(balanced: ThresholdRow, cautious: ThresholdRow) -> Iterator[Finding]:
    if balanced.threshold is None:
        yield Finding("There is no threshold yet.", why_none(balanced))
        return
    yield Finding(f"To compare releases, use {number(balanced.threshold)}.", f"There {errors_sentence(balanced)}.")
    yield from map(Finding, caveats(balanced))
    if cautious.threshold is not None and cautious.max_error is not None:
        yield Finding(
            f"To approve answers unread, it takes {number(cautious.threshold)}.",
            f"There it lets through at most {percent(cautious.max_error)} of bad answers, and fails "
            f"{share(cautious.false_block)} of good ones.",
        )


def _section(focus: Focus) -> Section | None:
    if not (rows := {row.policy: row for row in focus.own(focus.report.thresholds)}):
        return None
    listing = thresholds_table(f"Thresholds on {focus.criterion}", focus.rows(focus.report.thresholds))
    return Section.of(Heading.THRESHOLD, threshold_findings(rows["balanced"], rows["cautious"]), tables=[listing])


TOPIC = Topic("thresholds", _compute, _section)
