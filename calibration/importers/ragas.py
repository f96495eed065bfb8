"""What is particular to the tables that Ragas writes."""

import re
from collections.abc import Mapping

from calibration.importers.grids import Grid
from calibration.importers.values import score_in
from calibration.io.columns import snake_case
from calibration.study.records import option_value

# Whether higher is better, for the metrics that come with Ragas.
DIRECTIONS = dict.fromkeys(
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

_WITH_MODE = re.compile(r"([^()]+)\((\w+)=([^()]*)\)")


def metric_of(column: str) -> tuple[str, dict[str, object]]:
    """`factual_correctness(mode=f1)` is the metric `factual_correctness` with an option."""
    if found := _WITH_MODE.fullmatch(column.strip()):
        return snake_case(found[1]), {found[2].casefold(): option_value(found[3].casefold())}
    return snake_case(column), {}


def is_from_evaluate(roles: Mapping[str, str]) -> bool:
    return snake_case(roles.get("question", "")) == "user_input"


def is_ragas(grid: Grid, roles: Mapping[str, str]) -> bool:
    """`user_input` gives it away. Older files and experiments have free names, so there a metric of its own must."""
    if is_from_evaluate(roles):
        return True

    def is_share(cell: object) -> bool:
        try:
            return 0 <= (score_in(cell)[0] or 0) <= 1
        except ValueError:
            return True  # a damaged cell is reported where the scores are read

    own = [column for column in grid.columns if metric_of(column)[0] in DIRECTIONS]
    return (
        {"question", "answer", "contexts"} <= roles.keys()
        and "reviewer" not in roles
        and any(all(is_share(row.get(column)) for _, row in grid.rows) for column in own)
    )
