"""Which column holds the question, the answer and the rest."""

from collections.abc import Iterable, Mapping

from calibration.errors import InputError
from calibration.io.columns import snake_case
from calibration.wording import listed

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
    "reviewer": ("reviewer", "rater", "annotator", "labeler", "labeller"),
    "criterion": ("criterion", "dimension"),
    "value": ("value", "rating", "label", "grade"),
    "comment": ("comment", "comments", "note", "notes"),
    "judge": ("judge",),
    "score": ("score",),
    "reason": ("reason",),
}  # fmt: skip

# These say something of a rating or a score, and nothing of the answer.
VERDICT_ROLES = frozenset({"reviewer", "criterion", "value", "comment", "judge", "score", "reason"})


def find_roles(columns: Iterable[str], named: Mapping[str, str]) -> dict[str, str]:
    """The column for each role. A named column that this file lacks is left to the other files."""
    by_name = {snake_case(column): column for column in reversed(list(columns))}
    if unknown := [role for role in named if snake_case(role) not in ROLES]:
        raise InputError(f"A column can't have the role {unknown[0]!r}. The roles are: {listed(ROLES, len(ROLES))}.")
    roles = {
        snake_case(role): by_name[snake_case(name)]
        for role, name in named.items()
        if name and snake_case(name) in by_name
    }
    # A role that is named with no column is switched off.
    settled = roles.keys() | {snake_case(role) for role, name in named.items() if not name}
    taken = set(roles.values())
    for role, names in ROLES.items():
        free = [by_name[name] for name in names if name in by_name and by_name[name] not in taken]
        if free and role not in settled:
            roles[role] = free[0]
    return roles
