"""Acceptance by version, and by any column that came with the answers, such as topic or language."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from calibration.analysis.evidence import Evidence, cached
from calibration.analysis.labels import Labels
from calibration.analysis.ranking import best_judge
from calibration.analysis.scores import Scores
from calibration.errors import InputError
from calibration.io.columns import snake_case
from calibration.stats.difference import difference
from calibration.stats.estimate import Estimate, Flags
from calibration.study.records import ROW_NAME
from calibration.topics.versions import acceptance_among
from calibration.wording import listed

VERSION, _TAG = "version", "tag"
MAX_VALUES = 30


@dataclass(frozen=True, kw_only=True)
class SliceRate:
    """The share of accepted answers among those with one `value` of a `column`."""

    criterion: str
    version: None = None
    column: str
    value: str
    rate: Estimate


@cached
def columns_of(evidence: Evidence) -> dict[str, dict[str, Flags]]:
    """For each column that has from two to `MAX_VALUES` values, the answers with each value."""
    places: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for at, item in enumerate(evidence.items):
        cells = [(VERSION, item.version), ("model", item.model), *((_TAG, tag) for tag in item.tags)]
        cells += [(name, str(cell)) for name, cell in item.extra.items() if isinstance(cell, str | int | float)]
        for column, cell in cells:
            if column != ROW_NAME and (value := cell.strip()):
                places[column][value].append(at)
    everyone = np.arange(len(evidence.items))
    return {
        column: {value: np.isin(everyone, own[value]) for value in sorted(own)}
        for column, own in places.items()
        if column == VERSION or 1 < len(own) <= MAX_VALUES
    }


def slice_name(column: str, value: str) -> str:
    return f"{column}: {value}"


def column_called(evidence: Evidence, name: str) -> str:
    columns = columns_of(evidence)
    for column in columns:
        if snake_case(name) in (snake_case(column), f"{column}s"):
            return column
    raise InputError(
        f"The answers have no column {name!r} with 2 to {MAX_VALUES} values. They have: {listed(columns, 40)}."
    )


def judge_helping(evidence: Evidence, labels: Labels) -> Scores | None:
    is_judged = labels.criterion.name in evidence.rated_criteria and not labels.from_notes
    return best_judge(evidence, labels.criterion.name) if is_judged else None


def acceptance_by(evidence: Evidence, labels: Labels, column: str) -> list[SliceRate]:
    judge = judge_helping(evidence, labels)
    return [
        SliceRate(
            criterion=labels.criterion.name,
            column=column,
            value=value,
            rate=acceptance_among(evidence, labels, judge, among).estimate,
        )
        for value, among in columns_of(evidence)[column].items()
    ]


def worse_than_the_rest(evidence: Evidence, labels: Labels, column: str, criteria: int = 1) -> list[str]:
    """The values whose answers are shown to fail more often than all others.

    One slice in many is bound to look bad, so the slices of all the `criteria` in view share the 5% (Bonferroni).
    """
    slices, judge = columns_of(evidence)[column], judge_helping(evidence, labels)
    confidence = 1 - 0.05 / (len(slices) * criteria)

    def is_worse(among: Flags) -> bool:
        own, rest = (acceptance_among(evidence, labels, judge, each, confidence) for each in (among, ~among))
        return difference(own, rest).is_below(0)

    return [value for value, among in slices.items() if is_worse(among)]
