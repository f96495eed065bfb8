"""What sways a judge although it shouldn't."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from calibration.analysis.baselines import LENGTH
from calibration.analysis.evidence import Evidence
from calibration.analysis.pairs import decided_pairs
from calibration.analysis.ranking import JudgeRanking, ranking_of
from calibration.content.phrases import figure, is_positive
from calibration.content.section import Plot, Section, TextTable, signed, table
from calibration.stats.estimate import Estimate, Floats, Ints, is_clear
from calibration.stats.partial_correlation import PartialCorrelation, partial_rank_correlation
from calibration.stats.rates import bounded_mean
from calibration.stats.weights import subset
from calibration.study.judge_name import JudgeName
from calibration.topics.accuracy import filed_under
from calibration.topics.topic import Focus, Heading, Topic

if TYPE_CHECKING:
    from calibration.report.build import Report


POSITION_MATTERS_FROM = 0.05
TRAIT_MATTERS_FROM = 0.15
# A judge is flagged only if it also follows the trait by this much more than people do.
_BEYOND_PEOPLE = 0.05
_RELEASE = re.compile(r"[-@](?:\d{4}-?\d{2}-?\d{2}|\d{4}|latest)$")
_BIASES = {"length": "Length", "position": "Position", "self_preference": "Its own model's answers"}


@dataclass(frozen=True, kw_only=True)
class Bias:
    criterion: str
    judge: str
    kind: Literal["length", "position", "self_preference"]
    flagged: bool
    effect: Estimate


def position_rows(evidence: Evidence) -> list[Bias]:
    """How much each judge favours the answer that it is shown first.

    Only pairs judged in both orders count: in one order, the first answer may simply be the better one.
    """
    shown: dict[tuple[str, str], dict[tuple[str, str], list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in evidence.judge_preferences:
        shown[row.criterion, row.judge][row.pair].append({"a": 0.5, "tie": 0.0, "b": -0.5}[row.choice])
    rows = []
    for (criterion, judge), pairs in sorted(shown.items()):
        both = sorted(pair for pair, orders in pairs.items() if len(orders) == 2)
        effect = bounded_mean(
            np.array([sum(pairs[pair]) / 2 for pair in both]),
            evidence.groups[[evidence.index[first] for first, _ in both]],
            reach=0.5,
            empty="The judge saw no pair in both orders.",
        )
        flagged = is_clear(effect, POSITION_MATTERS_FROM)
        rows.append(Bias(criterion=criterion, judge=judge, kind="position", flagged=flagged, effect=effect))
    return rows


def _model(name: str) -> str:
    """`openai/GPT-4o-2024-08-06` is `gpt-4o`."""
    return _RELEASE.sub("", name.casefold().rpartition("/")[2].strip())


def _traits(
    evidence: Evidence, models: list[str], judge: str
) -> Iterator[tuple[Literal["length", "self_preference"], Floats]]:
    if LENGTH in evidence.baselines:
        yield "length", evidence.baselines[LENGTH]
    model = _model(evidence.study.judge(judge).model or JudgeName.parse(judge).label or judge)
    same = {name for name in set(models) if _model(name) == model}
    if same and len(same) < len(set(models)):
        yield "self_preference", np.array([name in same for name in models], dtype=float)


def _on_answers(evidence: Evidence, criterion: str, judge: str, trait: Floats) -> PartialCorrelation:
    labels, scores = evidence.labels[criterion], evidence.scores_of(criterion, judge)
    values = scores.values if scores else np.full(len(trait), np.nan)
    used = labels.counting & ~np.isnan(values + trait)
    return partial_rank_correlation(
        values[used],
        trait[used],
        labels.values[used],
        evidence.groups[used],
        labels.noise[used],
        labels.weights_of(used),
    )


def trait_bias_on_pairs(
    credit: Floats, edge: Floats, groups: Ints, weights: Floats | None = None
) -> PartialCorrelation:
    """Whether the judge is right more often where people's winner has the `edge` (+1) than where it lacks it (-1)."""
    used = ~np.isnan(credit + edge) & (edge != 0)
    credit, edge, weights = credit[used], edge[used], subset(weights, used)
    effect = partial_rank_correlation(credit, edge, np.zeros(len(edge)), groups[used], weights=weights).effect
    if len(edge) == 0:
        return PartialCorrelation(effect)
    judge, people = np.average([(2 * credit - 1) * edge, edge], axis=1, weights=weights)
    return PartialCorrelation(effect, float(judge), float(people))


def _is_flagged(found: PartialCorrelation) -> bool:
    if not is_clear(found.effect, TRAIT_MATTERS_FROM):
        return False
    direction = 1 if found.effect.is_above(0) else -1
    return direction * (found.judge - found.people) >= _BEYOND_PEOPLE


def trait_bias_rows(evidence: Evidence, ranking: JudgeRanking, judges: list[str]) -> list[Bias]:
    """Length and self-preference. Where a model isn't recorded, the name of the judge or the version stands for it."""
    models = [item.model or item.version for item in evidence.items]
    among = decided_pairs(evidence, ranking.criterion) if ranking.measure == "accuracy" else None
    rows = []
    for judge in judges:
        for kind, trait in _traits(evidence, models, judge):
            if among:
                edge = np.sign(trait[among.winners] - trait[among.losers])
                found = trait_bias_on_pairs(ranking.columns[judge], edge, ranking.groups, ranking.weights)
            else:
                found = _on_answers(evidence, ranking.criterion, judge, trait)
            flagged = _is_flagged(found)
            rows.append(Bias(criterion=ranking.criterion, judge=judge, kind=kind, flagged=flagged, effect=found.effect))
    return rows


def _compute(evidence: Evidence, report: Report) -> Report:
    rows = position_rows(evidence)
    for name in evidence.assessed_criteria:
        ranking, filed = ranking_of(evidence, name), filed_under(report, name)
        rows += trait_bias_rows(evidence, ranking, [judge for judge in ranking.judges if judge in filed])
    return replace(report, biases=tuple(rows))


def bias_sentence(row: Bias) -> str:
    effect, up = figure(row.effect, signed=True), is_positive(row.effect)
    if row.kind == "position":
        side = "first" if up else "second"
        return f"{row.judge} favours the answer shown {side}: how often it picks the first, less a half, is {effect}."
    if row.kind == "length":
        return f"{row.judge} favours {'long' if up else 'short'} answers more than people do: {effect}."
    return f"{row.judge} {'favours' if up else 'marks down'} its own model's answers more than people do: {effect}."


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


def _section(focus: Focus) -> Section:
    rows = focus.own(focus.report.biases)
    findings = [bias_sentence(row) for row in rows if row.flagged]
    if clear := [_BIASES[row.kind].lower() for row in rows if not row.flagged and row.effect.low is not None]:
        findings.append(f"No bias that matters is shown for {' or '.join(clear)}.")
    plot = Plot([(_BIASES[row.kind], row.effect) for row in rows], "Bias: 0 is none", (-0.5, 0.5), 0)
    return Section.of(Heading.FAILURES, findings, [plot], [biases_table(focus.report, focus.criterion)])


TOPIC = Topic("biases", _compute, _section)
