"""A panel of judges, as one more column of scores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.baselines import LENGTH, judge_label
from calibration.analysis.evidence import Evidence
from calibration.analysis.ranking import best_judge, rank_on_ratings, standing_text
from calibration.analysis.scores import Scores
from calibration.content.section import Section
from calibration.errors import InputError
from calibration.findings import Finding
from calibration.stats.estimate import Estimate
from calibration.stats.panel import MIN_GROUPS_EACH_SIDE, fit_panel
from calibration.stats.thresholds import POLICIES
from calibration.topics.thresholds import ThresholdRow, threshold_row, thresholds_table
from calibration.topics.topic import Focus, Heading, Topic
from calibration.wording import listed, points

if TYPE_CHECKING:
    from calibration.report.build import Report


PANEL = "panel"
TOO_FEW = f"A panel needs accepted and rejected answers from {MIN_GROUPS_EACH_SIDE} questions or conversations each."
# A panel has no score where a member has none, so a judge that skips many answers is left off the default one.
_LEAST_COVERAGE = 0.8


@dataclass(frozen=True, kw_only=True)
class Panel:
    """Every figure is from held-out questions. `gain` is its AUC less that of `over`, its best member."""

    criterion: str
    judge: str
    members: tuple[str, ...]
    auc: Estimate
    over: str
    gain: Estimate
    thresholds: tuple[ThresholdRow, ...]


def default_members(evidence: Evidence, criterion: str) -> list[Scores]:
    """The judges and the overlap baseline. Length stays out: a gate that rewards it would pay for padding."""
    columns = [scores for scores in evidence.scores_for(criterion) if scores.judge != LENGTH]
    covered = [len(evidence.labelled(scores).scores) for scores in columns]
    return [s for s, count in zip(columns, covered, strict=True) if count and count >= _LEAST_COVERAGE * max(covered)]


def default_panel(evidence: Evidence, criterion: str) -> Scores | None:
    members = default_members(evidence, criterion)
    return panel_of(evidence, members) if len(members) > 1 else None


def is_panel_name(name: str) -> bool:
    return name.partition(":")[0].casefold() == PANEL


def named_members(evidence: Evidence, criterion: str, name: str) -> list[Scores]:
    """The members that `panel` or `panel:A+B` stands for. Raises `InputError` unless there are two or more."""
    columns = {scores.judge.casefold(): scores for scores in evidence.scores_for(criterion)}
    asked = [member.strip() for member in name.partition(":")[2].split("+") if member.strip()]
    has = f"It has: {listed(scores.judge for scores in columns.values())}."
    if unknown := [member for member in asked if member.casefold() not in columns]:
        raise InputError(f"The study has no scores of {unknown[0]!r} for {criterion}. {has}")
    wanted = {member.casefold() for member in asked}
    members = [s for key, s in columns.items() if key in wanted] if asked else default_members(evidence, criterion)
    if len(members) < 2:
        raise InputError(f"A panel for {criterion} needs two or more judges, as in `{PANEL}:A+B`. {has}")
    return members


def panel_of(evidence: Evidence, members: Sequence[Scores]) -> Scores | None:
    """Fit a panel of these members, or give None where labels are too few.

    Labelled answers get their held-out score, so that no figure on the panel flatters it.
    """
    criterion, names = members[0].criterion, [member.judge for member in members]
    usual = names == [member.judge for member in default_members(evidence, criterion)]
    name = PANEL if usual and not evidence.scores_of(criterion, PANEL) else f"{PANEL}:{'+'.join(names)}"
    if (criterion, name) not in evidence.panels:
        labels = evidence.labels[criterion]
        table = np.stack([member.sign * member.values for member in members], axis=1)
        known = labels.counting & ~np.isnan(table).any(axis=1)
        evidence.panels[criterion, name] = None
        if fitted := fit_panel(table[known], labels.verdicts[known], evidence.groups[known], labels.weights_of(known)):
            blend, held_out = fitted
            values = blend.of(table)
            values[known] = held_out
            evidence.panels[criterion, name] = Scores(criterion, name, 1, values, members=tuple(members), blend=blend)
    return evidence.panels[criterion, name]


def panel_row(evidence: Evidence, panel: Scores) -> Panel:
    ranking = rank_on_ratings(evidence, panel.criterion, [panel, *panel.members])
    gains = {member.judge: ranking.advantage(panel.judge, member.judge) for member in panel.members}
    known = {name: gain.value for name, gain in gains.items() if gain.value is not None}
    best = min(known, key=known.__getitem__, default=panel.members[0].judge)
    return Panel(
        criterion=panel.criterion,
        judge=panel.judge,
        members=tuple(member.judge for member in panel.members),
        auc=evidence.labelled(panel).auc,
        over=best,
        gain=gains[best],
        thresholds=tuple(threshold_row(evidence, panel, policy) for policy in POLICIES),
    )


def _compute(evidence: Evidence, report: Report) -> Report:
    panels = (default_panel(evidence, name) for name in evidence.rated_criteria if best_judge(evidence, name))
    return replace(report, panels=tuple(panel_row(evidence, panel) for panel in panels if panel))


def _section(focus: Focus) -> Section | None:
    if not (rows := focus.rows(focus.report.panels)):
        return None
    (row,) = rows
    members = " + ".join(map(judge_label, row.members))
    finding = Finding(
        f"A panel, which blends several scores, {'beats' if row.gain.is_above(0) else 'is not shown to beat'} the best "
        "of them.",
        f"On questions that it wasn't fitted to, {members} {standing_text(row.auc, 'auc')}, which is "
        f"{points(row.gain)} on {judge_label(row.over)}.",
    )
    return Section.of(Heading.CHOICE, [finding], tables=[thresholds_table("The panel's thresholds", row.thresholds)])


TOPIC = Topic("panels of judges", _compute, _section)
