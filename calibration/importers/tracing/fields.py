"""What each field of a span or an annotation means, under the names that the tools and conventions give it.

To read one more name for a thing, add it to its row here. Letter case and the joints between words don't matter.
"""

import math
import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from calibration.io.files import MAX_NESTING

_FOLDED_AWAY = re.compile(r"[\s_-]+")
_INDEX = re.compile(r"(?<=\.)\d+(?=\.|$)")


@lru_cache(maxsize=10_000)
def fold(name: str) -> str:
    """`traceId`, `trace_id` and `Trace ID` are all `traceid`. Dots stay."""
    return _FOLDED_AWAY.sub("", name).casefold()


def folded(record: Mapping[str, Any]) -> dict[str, Any]:
    return {fold(name): value for name, value in record.items()}


def is_plain_trace(folded_names: Collection[str]) -> bool:
    """Whether a record has a field of judgeproof's own traces, which no tool's span or trace has."""
    return any(name in folded_names for name in ("question", "answer", "declined", "feedback", "latencyms"))


def is_absent(value: Any) -> bool:
    return value is None or value == "" or (isinstance(value, float) and math.isnan(value))


class Vocabulary:
    """Each role with its names, the likeliest first. A name that ends in `.*` also stands for all below it."""

    def __init__(self, names: Mapping[str, str]) -> None:
        ranked = [(name, role, rank) for role, row in names.items() for rank, name in enumerate(row.split())]
        self._exact = {fold(name.removesuffix(".*")): (role, rank) for name, role, rank in ranked}
        self._families = {fold(name.removesuffix(".*")) for name, *_ in ranked if name.endswith(".*")}
        self.place = lru_cache(maxsize=10_000)(self._place)

    def _place(self, name: str) -> tuple[str, int, str] | None:
        """The role of a name, its rank there, and what follows the name of its family."""
        if fold(name) in self._exact:
            return (*self._exact[fold(name)], "")
        parts = name.split(".")
        for length in range(len(parts) - 1, 0, -1):
            if (family := fold(".".join(parts[:length]))) in self._families:
                return (*self._exact[family], ".".join(parts[length:]))
        return None

    def flat(self, fields: Mapping[str, Any], above: str = "") -> dict[str, Any]:
        """The fields that hold anything, with objects of no known meaning opened into dotted names."""
        found = {}
        for key, value in fields.items():
            name = above + key
            if isinstance(value, str):  # most are, and there are many millions
                if value:
                    found[name] = value
            elif isinstance(value, dict) and self.place(name) is None and name.count(".") < MAX_NESTING:
                found |= self.flat(value, name + ".")
            elif not is_absent(value):
                found[name] = value
        return found

    def by_role(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The value of each role's likeliest name. A family's members come as an object with dotted keys."""
        found: dict[str, Any] = {}
        ranks: dict[str, int] = {}
        families: dict[tuple[str, int], dict[str, Any]] = {}
        for name, value in fields.items():
            if (place := self.place(name)) is None:
                continue
            role, rank, rest = place
            if rest:
                members = families.setdefault((role, rank), {})
                members[rest], value = value, members
            if rank <= ranks.get(role, rank):
                found[role], ranks[role] = value, rank
        return found


def general_name(name: str) -> str:
    """`documents.0.id` and `documents.1.id` are both `documents.N.id`."""
    return _INDEX.sub("N", name)


def nested(value: Any, depth: int = 0) -> Any:
    """Open dotted keys into objects, and numbered keys into lists: `{"0.a.b": 1}` is `[{"a": {"b": 1}}]`."""
    if depth > MAX_NESTING:
        raise ValueError(f"values are nested more than {MAX_NESTING} deep, which is the limit.")
    if isinstance(value, list):
        return [nested(each, depth + 1) for each in value]
    if not isinstance(value, dict):
        return value
    whole: dict[str, Any] = {}
    parts: dict[str, dict[str, Any]] = {}
    for key, inner in value.items():
        head, dot, rest = key.partition(".")
        if dot:
            parts.setdefault(head, {})[rest] = inner
        else:
            whole[head] = inner
    opened = {key: nested(inner, depth + 1) for key, inner in (whole | parts).items()}
    if opened and all(key.isascii() and key.isdigit() and len(key) < 10 for key in opened):
        return [opened[key] for key in sorted(opened, key=int)]
    return opened


SPAN = Vocabulary(
    {
        "trace_id": "context.trace_id trace_id",
        "span_id": "context.span_id span_id",
        "parent_id": "parent_span_id parent_observation_id parent_id",
        "is_root": "is_root_observation langfuse.internal.is_app_root",
        "flags": "flags",
        "is_event": "is_event",
        "name": "tool.name gen_ai.tool.name name",
        "kind": "openinference.span.kind langfuse.observation.type mlflow.spanType gen_ai.operation.name span_kind "
        "type traceloop.span.kind",
        "timestamp": "start_time_unix_nano start_time timestamp",
        "end": "end_time_unix_nano end_time",
        "latency": "latency",
        "status": "status.code status.status_code status_code level",
        "error": "status.message status.description status_message langfuse.observation.status_message error.type",
        "input": "gen_ai.tool.call.arguments input.value langfuse.observation.input langfuse.trace.input "
        "mlflow.spanInputs traceloop.entity.input input",
        "output": "gen_ai.tool.call.result output.value langfuse.observation.output langfuse.trace.output "
        "mlflow.spanOutputs traceloop.entity.output output",
        "input_messages": "llm.input_messages.* gen_ai.input.messages gen_ai.prompt.*",
        "output_messages": "llm.output_messages.* gen_ai.output.messages gen_ai.completion.*",
        "instructions": "gen_ai.system_instructions",
        "passages": "reranker.output_documents.* retrieval.documents.* gen_ai.retrieval.documents",
        "conversation_id": "session.id gen_ai.conversation.id langfuse.session.id mlflow.trace.session session_id",
        "version": "langfuse.version version langfuse.release release service.version",
        "model": "llm.model_name gen_ai.response.model gen_ai.request.model langfuse.observation.model.name "
        "mlflow.llm.model provided_model_name model",
        "environment": "langfuse.environment environment deployment.environment.name deployment.environment",
        "tags": "tag.tags langfuse.trace.tags tags",
        "cost": "llm.cost.total gen_ai.usage.cost total_cost calculated_total_cost",
        "costs": "langfuse.observation.cost_details mlflow.llm.cost cost_details",
        "input_tokens": "llm.token_count.prompt gen_ai.usage.input_tokens gen_ai.usage.prompt_tokens",
        "output_tokens": "llm.token_count.completion gen_ai.usage.output_tokens gen_ai.usage.completion_tokens",
        "tokens": "langfuse.observation.usage_details mlflow.chat.tokenUsage usage_details usage",
        "metadata": "metadata.* langfuse.trace.metadata.* langfuse.observation.metadata.*",
        "scores": "evaluations.*",
        "annotations": "annotations.*",
    }
)

ANNOTATION = Vocabulary(
    {
        "trace_id": "trace_id",
        "span_id": "span_id context.span_id observation_id",
        "name": "annotation_name assessment_name gen_ai.evaluation.name name",
        "score": "result.score feedback.value gen_ai.evaluation.score.value score value",
        "label": "result.label gen_ai.evaluation.score.label string_value label",
        "reference": "expectation.value",
        "type": "data_type",
        "is_valid": "valid",
        "reason": "result.explanation gen_ai.evaluation.explanation explanation rationale comment",
        "error": "feedback.error.error_message feedback.error.error_code metadata.error error.type",
        "source": "annotator_kind source.source_type",
        "author": "user_id source.source_id author_user_id identifier",
        "prompt_digest": "metadata.mlflow.assessment.scorerDigest",
        "timestamp": "updated_at last_update_time time_unix_nano timestamp created_at",
    }
)
