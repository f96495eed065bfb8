"""What is known of other tools' metrics from their names alone, in whichever file they turn up."""

import re

from calibration.io.columns import snake_case
from calibration.study.records import option_value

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

_DIRECTIONS = {"ragas": RAGAS_METRICS}
_WITH_MODE = re.compile(r"([^()]+)\((\w+)=([^()]*)\)")


def metric_of(column: str) -> tuple[str, dict[str, object]]:
    """The metric that a column names, with its options: `factual_correctness(mode=f1)` has one."""
    if found := _WITH_MODE.fullmatch(column.strip()):
        return snake_case(found[1]), {found[2].casefold(): option_value(found[3].casefold())}
    return snake_case(column), {}


def is_well_known(metric: str) -> bool:
    return any(metric in metrics for metrics in _DIRECTIONS.values())


def higher_is_better(tool: str, metric: str) -> bool | None:
    return _DIRECTIONS.get(tool, {}).get(metric)


def gap_is_nan(tool: str) -> bool:
    """Whether an empty score stands for NaN, as pandas saves Ragas's."""
    return tool == "ragas"
