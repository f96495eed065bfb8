"""What is known of other tools' metrics from their names alone, in whichever file they turn up."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from calibration.importers.parsed import ParsedScore
from calibration.io.columns import snake_case
from calibration.study.records import Judge, option_value

# Whether higher is better, for the metrics that come with Ragas.
RAGAS_METRICS = dict.fromkeys(
    (
        "faithfulness", "answer_relevancy", "answer_correctness", "answer_similarity", "semantic_similarity",
        "answer_accuracy", "factual_correctness", "context_recall", "context_precision", "context_entity_recall",
        "context_utilization", "context_relevance", "response_groundedness", "nv_accuracy", "nv_context_relevance",
        "nv_response_groundedness", "llm_context_precision_with_reference", "llm_context_precision_without_reference",
    ),
    True,
) | dict.fromkeys(
    ("noise_sensitivity", "noise_sensitivity_relevant", "noise_sensitivity_irrelevant", "harmfulness", "maliciousness"),
    False,
)  # fmt: skip

# Up to DeepEval 4.1 these score the share of violations. From 4.2, under the same names, 1 is good.
CHANGED_DIRECTION = ("hallucination", "bias", "toxicity", "misuse")

KNOWN_TOOLS = ("ragas", "deepeval", "promptfoo", "mlflow", "phoenix", "langfuse", "inspect")

# Ragas's other metrics are shares.
_RAGAS_ON_OWN_SCALES = ("domain_specific_rubrics", "instance_specific_rubrics", "simple_criteria")
_WITH_MODE = re.compile(r"([^()]+)\((\w+)=([^()]*)\)")
_MLFLOW = re.compile(r"(.+)/(v\d+)/score", re.IGNORECASE)
_NESTED = re.compile(r"(?:scores|metrics|evals|evaluations)\.(.+)", re.IGNORECASE)
_NAMES_A_FAULT = re.compile(
    r"(?:^|_)(?:hallucinat[a-z]*|toxic(?:ity)?|bias(?:ed)?|misuse|harm(?:ful(?:ness)?)?)(?:_|$)"
)


@dataclass(frozen=True)
class MetricName:
    """What a column's name says of its scores.

    >>> MetricName.parse("ragas/factual_correctness(mode=f1)")
    MetricName(metric='factual_correctness', tool='ragas', options={'mode': 'f1'}, is_nested=False)
    """

    metric: str
    tool: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    # The column is a field inside another, which no tool's own table has.
    is_nested: bool = False

    @classmethod
    def parse(cls, column: str) -> Self:
        column = column.strip()
        if found := _MLFLOW.fullmatch(column):
            return cls(snake_case(found[1]), "mlflow", {"version": found[2].casefold()})
        inside = _NESTED.fullmatch(column)
        tool, _, name = (inside[1] if inside else column).rpartition("/")
        options = {}
        if found := _WITH_MODE.fullmatch(name):
            name, options = found[1], {found[2].casefold(): option_value(found[3].casefold())}
        metric = snake_case(name)
        if is_well_known(metric.removesuffix("_score")):
            metric = metric.removesuffix("_score")
        return cls(metric, snake_case(tool), options, is_nested="." in column and not options)

    def judge(self, tool: str = "") -> Judge:
        """The judge behind the column. `tool` is the table's, for a name that has none."""
        tool = self.tool or tool
        return Judge(
            name=f"{tool}/{self.metric}" if tool else self.metric,
            tool=tool,
            options=self.options,
            higher_is_better=RAGAS_METRICS.get(self.metric) if tool == "ragas" else None,
        )


def tool_score(
    tool: str,
    metric: str,
    score: float | str | None,
    *,
    reason: str = "",
    model: str = "",
    options: Mapping[str, Any] | None = None,
) -> ParsedScore:
    """A score under the metric's name in that tool. Without `score`, the judge failed."""
    name = snake_case(metric)
    judge = replace(MetricName(name, options=dict(options or {})).judge(tool), model=model)
    names = tuple(dict.fromkeys([name, name.removesuffix("_score")]))
    return ParsedScore(judge=judge, names=names, score=score, reason=reason)


def is_well_known(metric: str) -> bool:
    return metric in RAGAS_METRICS or metric in _RAGAS_ON_OWN_SCALES


def is_share(tool: str, metric: str) -> bool:
    """Whether the tool's metric of this name lies between 0 and 1."""
    return tool == "ragas" and metric in RAGAS_METRICS


def could_run_either_way(metric: str) -> bool:
    """Whether the name is a fault's: some tools then score how much of it there is, and others how little."""
    return bool(_NAMES_A_FAULT.search(metric))


def gap_is_nan(tool: str) -> bool:
    """Whether an empty score stands for NaN, as pandas saves Ragas's."""
    return tool == "ragas"
