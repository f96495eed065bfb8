"""What a reviewer reads of a trace: its question, history, passages, tool calls and answer."""

import re
from collections.abc import Sequence
from typing import Any

from calibration.importers.messages import Message, content_text, messages_in, turns_of
from calibration.importers.scores_and_passages import passages_in
from calibration.importers.tracing.assemble import Trace
from calibration.importers.tracing.fields import nested
from calibration.importers.tracing.spans import REDACTED, Span, SpanKind, objects_in
from calibration.io.structured import at_path, text_of, value_in

_EXPECTED = re.compile(r"^(?!.*fact).*expected|^output$")
_PASSAGE_TEXT = ("page_content", "text", "content", "document.content")
_PASSAGE_ID = ("id", "document.id", "metadata.doc_uri")


def _plain_message(message: Any) -> Any:
    """A message without the wrapping of OpenInference or of LangChain."""
    if not isinstance(message, dict):
        return message
    if isinstance(inner := message.get("message"), dict):
        calls = [each.get("tool_call", each) for each in objects_in(inner.get("tool_calls"))]
        parts = [each.get("message_content", each) for each in objects_in(inner.get("contents"))]
        return inner | {"content": inner.get("content", parts or ""), "tool_calls": calls}
    return next((message[key] for key in ("kwargs", "data") if isinstance(message.get(key), dict)), message)


def _turns(span: Span, side: str) -> list[Message]:
    """The conversation that went into a span or came out of it; empty if it was none."""
    listed = span.texts.get(f"{side}_messages")
    if listed is None:
        found = value_in(span.texts.get(side))
        if isinstance(found, dict):
            found = [found] if "role" in found else found.get("messages") or found.get("choices")
        # LangChain has a list of messages for each prompt.
        found = found[0] if isinstance(found, list) and found and isinstance(found[0], list) else found
    else:
        found = value_in(listed)
        # Keys such as `0.message.role` are opened, but not those of a tool's arguments, which gen_ai's parts hold.
        if not any("parts" in each for each in objects_in(found)):
            found = nested(found)
    messages = messages_in([_plain_message(each) for each in found]) if isinstance(found, list) else None
    return turns_of(messages) if messages else []


def _unwrapped(value: Any) -> Any:
    """The one argument or result of a traced function, whatever its name. Several stay together."""
    found = value_in(value)
    if isinstance(found, dict) and found.keys() == {"args", "kwargs"} and isinstance(found["args"], list):
        found = found["args"][0] if found["args"] else found["kwargs"]
    if isinstance(found, dict) and len(found) == 1 and isinstance(only := next(iter(found.values())), str):
        return only
    return found if isinstance(found, dict | str) else value


def _outermost(trace: Trace, side: str) -> list[Span]:
    """The spans nearest the root that have an input, or an output. A web server's own span has neither."""
    holding = [
        (depth, span)
        for depth, span in trace.levels
        if span.kind in (SpanKind.FLOW, SpanKind.MODEL) and (side in span.texts or f"{side}_messages" in span.texts)
    ]
    least = min((depth for depth, _ in holding), default=0)
    return [span for depth, span in holding if depth == least]


def _split_at_question(turns: Sequence[Message]) -> tuple[list[Message], str, Sequence[Message]]:
    """The turns before the user's last one, its text, and the turns after it. Instructions to the model stay out."""
    asked = [at for at, turn in enumerate(turns) if turn.role == "user"]
    if not asked:
        return [], "", []
    history = [turn for turn in turns[: asked[-1]] if turn.role != "system"]
    return history, turns[asked[-1]].content, turns[asked[-1] + 1 :]


def _question(trace: Trace, prompt: Sequence[Message]) -> tuple[Any, list[Message]]:
    """The question, and the turns before it."""
    if not (spans := _outermost(trace, "input")):
        return None, []
    history, question, _ = _split_at_question(_turns(spans[0], "input"))
    if question:
        return question, history
    given = _unwrapped(spans[0].texts.get("input"))
    history, last, _ = _split_at_question(prompt)
    # Outside a session, turns in a prompt are more often examples than a conversation.
    continues = trace.fact("conversation_id") and isinstance(given, str) and given.strip() in last
    return given, history if continues else []


def answer_of(trace: Trace) -> Any:
    if trace.unanswered or not (spans := _outermost(trace, "output")):
        return None
    if turns := _turns(spans[-1], "output"):
        return next((turn.content for turn in reversed(turns) if turn.role == "assistant"), None)
    return _unwrapped(spans[-1].texts.get("output"))


def _passages(trace: Trace) -> list[tuple[str, str]]:
    """The id and the text of each passage that was retrieved, or that a reranker let through."""

    def of(span: Span) -> list[tuple[str, str]]:
        found = nested(value_in(span.texts["passages"])) if "passages" in span.texts else span.texts.get("output")
        if not (documents := objects_in(found)):
            return [("", text) for text in passages_in(found)]
        return [(_first_text(each, _PASSAGE_ID), _passage_text(each)) for each in documents]

    reranked = [passage for span in trace.of_kind(SpanKind.RERANKER) for passage in of(span)]
    return list(dict.fromkeys(reranked or [p for span in trace.of_kind(SpanKind.RETRIEVER) for p in of(span)]))


def _first_text(document: dict[str, Any], paths: Sequence[str]) -> str:
    return next((text for path in paths if (text := text_of(at_path(document, path)))), "")


def _passage_text(document: dict[str, Any]) -> str:
    has_only_id = document.keys() <= {"id", "score", "metadata", "document"}
    return _first_text(document, _PASSAGE_TEXT) or ("" if has_only_id else text_of(document))


def _instructions(model: Span | None, prompt: Sequence[Message]) -> list[str]:
    apart = content_text(value_in(model.texts.get("instructions"))) if model else ""
    return [text for text in (apart, *(turn.content for turn in prompt if turn.role == "system")) if text.strip()]


def _steps(trace: Trace, prompt: Sequence[Message]) -> list[dict[str, Any]]:
    """The tools' own spans; else the calls and results that the model was shown for its last reply."""
    steps = [
        {
            "name": span.name or "tool",
            "arguments": value_in(span.texts.get("input")),
            "result": text_of(span.texts.get("output")),
            "error": span.error,
        }
        for span in trace.of_kind(SpanKind.TOOL)
    ]
    return steps or [step for turn in _split_at_question(prompt)[2] for step in turn.steps]


def texts_of(trace: Trace) -> tuple[dict[str, Any], bool]:
    """The trace's texts as the cells of a row, by role; and whether the prompt had to stand in for its passages."""
    model = next(reversed(trace.of_kind(SpanKind.MODEL)), None)
    prompt = _turns(model, "input") if model else []
    question, history = _question(trace, prompt)
    passages = _passages(trace)
    contexts = [text for _, text in passages if text not in ("", REDACTED)]
    from_prompt = _instructions(model, prompt) if passages and not contexts else []
    has_ids = all(name for name, _ in passages) and len(contexts) in (0, len(passages))
    references = (each.reference for each in trace.annotations if each.reference and _EXPECTED.search(each.name))
    cells = {
        "question": question,
        "history": [turn.as_turn() for turn in history],
        "answer": answer_of(trace),
        "contexts": contexts or from_prompt,
        "context_ids": [name for name, _ in passages] if has_ids else [],
        "steps": _steps(trace, prompt),
        "tags": trace.root.texts.get("tags"),
        "model": model.facts.get("model") if model else trace.fact("model"),
        "reference": trace.fact("reference") or next(references, None),
        **{role: trace.fact(role) for role in ("version", "conversation_id", "question_id", "declined")},
    }
    cells |= trace.named
    return {role: cell for role, cell in cells.items() if cell not in (None, [], REDACTED)}, bool(from_prompt)
