"""Column names, however they are spelled, and what the usual ones stand for."""

import re
from functools import lru_cache

_PEOPLE = ("reviewer", "rater", "annotator", "labeler", "labeller")
# Each role with the column names that are taken for it, the likeliest first.
ROLES: dict[str, tuple[str, ...]] = {
    "question": ("question", "user_input", "input", "query", "user_query", "user_question", "prompt", "inputs"),
    "answer": (
        "actual_output", "response", "generated_answer", "model_answer", "answer", "output", "completion", "outputs",
    ),
    "contexts": ("contexts", "retrieved_contexts", "retrieval_context", "passages", "context", "documents", "sources"),
    "reference": (
        "reference", "expected_output", "ground_truth", "ground_truths", "expected_answer", "reference_answer",
        "gold_answer", "expected", "expected_outcome", "targets",
    ),
    "version": ("version", "variant", "system_version"),
    "tags": ("tags", "tag", "category", "categories"),
    "question_id": ("question_id",),
    "item_id": ("item_id", "answer_id"),
    "row_name": ("id", "qid", "test_id", "case_id"),
    "turns": ("turns", "messages", "conversation", "trajectory", "traj"),
    "history": ("history", "chat_history"),
    "steps": ("steps", "tool_calls", "tools_called"),
    "conversation_id": ("conversation_id", "session_id", "session"),
    "context_ids": ("context_ids", "retrieved_context_ids"),
    "relevant_ids": ("relevant_ids", "reference_context_ids"),
    "model": ("model",),
    "declined": ("declined",),
    "reviewer": (*(person + ending for ending in ("", "_id", "_name", "_email") for person in _PEOPLE), "worker_id"),
    "criterion": ("criterion", "dimension"),
    "value": ("value", "rating", "label", "grade"),
    "comment": ("comment", "comments", "note", "notes"),
    "judge": ("judge",),
    "score": ("score",),
    "reason": ("reason",),
}  # fmt: skip
# These say something of a rating or a score, and nothing of the answer.
VERDICT_ROLES = frozenset({"reviewer", "criterion", "value", "comment", "judge", "score", "reason"})


def column_name(text: object) -> str:
    """Fold case and the joints between words: `Item ID`, `item-id` and `itemId` are all `item_id`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(text).strip())
    return re.sub(r"[\s_-]+", "_", words).casefold()


# Every row of a large file has the same names.
@lru_cache(maxsize=4096)
def snake_case(name: object) -> str:
    """Fold punctuation too: `Answer Relevancy` and `answer.relevancy` are both `answer_relevancy`."""
    return re.sub(r"[\W_]+", "_", column_name(name)).strip("_")
