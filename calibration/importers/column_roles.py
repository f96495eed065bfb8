"""Which column holds the question, the answer and the rest, and a row read by those roles."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from calibration.errors import InputError
from calibration.importers.parsed import ParsedRow
from calibration.importers.values import passages_in, turns_in
from calibration.io.columns import snake_case
from calibration.io.structured import list_in, text_of
from calibration.wording import listed

# Each role with the column names that are taken for it, the likeliest first.
ROLES: dict[str, tuple[str, ...]] = {
    "question": ("question", "user_input", "input", "query", "user_query", "user_question", "prompt"),
    "answer": ("actual_output", "response", "answer", "output", "generated_answer", "model_answer", "completion"),
    "contexts": ("contexts", "retrieved_contexts", "retrieval_context", "passages", "context", "documents", "sources"),
    "reference": (
        "reference", "expected_output", "ground_truth", "ground_truths", "expected_answer", "reference_answer",
        "gold_answer", "expected", "expected_outcome",
    ),
    "version": ("version", "variant", "system_version"),
    "tags": ("tags", "tag", "category", "categories"),
    "question_id": ("question_id",),
    "item_id": ("item_id", "answer_id"),
    "row_name": ("id", "qid", "test_id", "case_id"),
    "turns": ("turns", "messages"),
    "history": ("history", "chat_history"),
    "conversation_id": ("conversation_id",),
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

_POSITIONAL = re.compile(r"(conversational_)?test_case_\d+")


def find_roles(columns: Iterable[str], named: Mapping[str, str]) -> dict[str, str]:
    """The column for each role. A declared column that this file lacks is left to the other files."""
    by_name = {snake_case(column): column for column in reversed(list(columns))}
    if unknown := [role for role in named if snake_case(role) not in ROLES]:
        raise InputError(f"A column can't have the role {unknown[0]!r}. The roles are: {listed(ROLES, len(ROLES))}.")
    roles = {snake_case(role): by_name[snake_case(name)] for role, name in named.items() if snake_case(name) in by_name}
    # A role that is declared with no column is switched off.
    settled = roles.keys() | {snake_case(role) for role, name in named.items() if not name}
    taken = set(roles.values())
    for role, names in ROLES.items():
        free = [by_name[name] for name in names if name in by_name and by_name[name] not in taken]
        if free and role not in settled:
            roles[role] = free[0]
    return roles


def parse_row(line: int, cells: Mapping[str, Any]) -> ParsedRow:
    """Read a row whose cells are named by their roles."""

    def text(role: str) -> str:
        return text_of(cells.get(role))

    reference = cells.get("reference")
    details: dict[str, Any] = {
        "question": text("question"),
        "contexts": passages_in(cells.get("contexts")),
        "reference": "\n\n".join(passages_in(reference)) if isinstance(reference, list) else text("reference"),
        "history": _history(cells.get("history")),
        **{role: text(role).strip() for role in ("conversation_id", "model", "declined")},
        **{role: list_in(cells.get(role)) or text(role) for role in ("tags", "context_ids", "relevant_ids")},
    }
    answer = text("answer") if "answer" in cells else None
    turns = None if answer else turns_in(cells.get("turns")) or turns_in(cells.get("question"))
    if turns:
        answer, last = _last_exchange(turns)
        details |= last | {"contexts": last["contexts"] or details["contexts"]}
    return ParsedRow(
        line=line,
        item_id=text("item_id").strip(),
        question_id=text("question_id").strip(),
        row_name="" if _POSITIONAL.fullmatch(text("row_name")) else text("row_name").strip(),
        version=text("version").strip(),
        answer=answer,
        details={name: value for name, value in details.items() if value},
    )


def _history(cell: Any) -> list[dict[str, Any]]:
    turns = turns_in(cell)
    if turns is None and text_of(cell).strip() not in ("", "[]"):
        return [{"role": "earlier", "content": text_of(cell)}]
    return turns or []


def _last_exchange(turns: list[dict[str, Any]]) -> tuple[str, dict[str, Any]]:
    """A conversation's last answer, with its question and, as history, the turns before that."""
    answers = [at for at, turn in enumerate(turns) if turn["role"] == "assistant" and turn["content"].strip()]
    asked = [at for at in range(answers[-1] if answers else 0) if turns[at]["role"] == "user"]
    if not asked:
        raise ValueError("the conversation has no answer that follows a user's turn.")
    answer, between = turns[answers[-1]], turns[asked[-1] + 1 : answers[-1]]
    return answer["content"], {
        "question": turns[asked[-1]]["content"],
        "history": turns[: asked[-1]],
        "contexts": answer["contexts"] or [turn["content"] for turn in between if turn["role"] == "tool"],
    }
