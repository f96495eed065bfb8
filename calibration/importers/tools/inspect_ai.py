"""Inspect's logs, as JSON or as the `.eval` archive."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from calibration.errors import InputError
from calibration.importers.grid import OpenedSheet
from calibration.importers.messages import content_text, last_exchange, messages_in, turns_of
from calibration.importers.metrics import tool_score
from calibration.importers.parsed import BOOKKEEPING, KEPT, NOT_READ, ParsedFile, ParsedRow, ParsedScore
from calibration.importers.rows import own_cells, parse_row
from calibration.importers.scores_and_passages import score_in
from calibration.io.cells import explain
from calibration.io.columns import snake_case
from calibration.io.files import check_tree
from calibration.io.structured import at_path, text_of
from calibration.wording import listed

# Correct, partly correct, incorrect, no answer: Inspect's own numbers for them.
_GRADES = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
_ATTACHMENT = re.compile(r"attachment://(\w+)")
_FEEDBACK = {"thumbs": "feedback", "feedback": "feedback", "thumbs_comment": "feedback_comment"}
_ROLES = {
    "id": "row_name",
    "input": "question",
    "output": "answer",
    "target": "reference",
    "messages": "steps",
    "scores": "scores",
    "error": "reasons",
    **dict.fromkeys(("started_at", "total_time", "model_usage"), KEPT),
}


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True, protected_namespaces=())


class _Scorer(_Part):
    name: str
    options: dict[str, Any] | None = None


class _Task(_Part):
    model: str = ""
    model_roles: dict[str, Any] | None = None
    scorers: list[_Scorer] | None = None


class _Log(_Part):
    eval: _Task
    status: str = "success"
    samples: list[Any] | None = None


class _Score(_Part):
    value: Any = None
    explanation: str | None = None
    # Once a person has edited a score, this opens with the scorer's own.
    history: list[dict[str, Any]] = []


class _Usage(_Part):
    input_tokens: int = 0
    input_tokens_cache_read: int | None = None
    input_tokens_cache_write: int | None = None
    output_tokens: int = 0

    @property
    def all_input_tokens(self) -> int:
        return self.input_tokens + (self.input_tokens_cache_read or 0) + (self.input_tokens_cache_write or 0)


class _Sample(_Part):
    id: str = ""
    input: str | list[dict[str, Any]]
    target: str | list[str] = ""
    choices: list[str] | None = None
    messages: list[dict[str, Any]] = []
    output: dict[str, Any] = {}
    scores: dict[str, _Score] | None = None
    metadata: dict[str, Any] | None = None
    store: dict[str, Any] | None = None
    error: dict[str, Any] | None = None
    started_at: str | None = None
    total_time: float | None = Field(default=None, ge=0, lt=1e9)
    model_usage: dict[str, _Usage] = {}


def is_log(opened: OpenedSheet) -> bool:
    task = opened.outermost.get("eval")
    return isinstance(task, dict) and "task" in task


def read_log(opened: OpenedSheet) -> ParsedFile:
    path = opened.source
    check_tree(opened.outermost, str(path))
    try:
        log = _Log.model_validate(opened.outermost)
    except ValidationError as error:
        raise InputError(f"{path}: this is not a log as Inspect writes it: {explain(error)}") from None
    if not log.samples:
        raise InputError(f"{path}: the log holds no samples. Run the task without `--no-log-samples`.")
    parsed = ParsedFile(source=path, kind="an Inspect log", tool="inspect", unit="sample")
    if log.status != "success":
        parsed.warn(f"the run's status is {log.status!r}, so samples may be missing.", also_in_a_gate=True)
    invalid = [line for line, raw in enumerate(log.samples, 1) if isinstance(raw, dict) and raw.get("invalidation")]
    if invalid:
        parsed.warn(f"left out, since a person marked it as invalid: sample {listed(invalid)}.", also_in_a_gate=True)
    for line, raw in enumerate(log.samples, start=1):
        with parsed.at(line):
            parsed.rows += [] if line in invalid else [_row(line, _with_attachments(raw), log.eval, opened, parsed)]
    _fail_missing_scores(parsed, log.eval)
    return parsed


def _with_attachments(sample: Any) -> Any:
    """The sample with each long text in place of its `attachment://` address."""
    attachments = sample.get("attachments") if isinstance(sample, dict) else None
    if not isinstance(attachments, dict) or not attachments:
        return sample

    def resolved(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: resolved(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(resolved, value))
        found = _ATTACHMENT.fullmatch(value) if isinstance(value, str) else None
        return attachments.get(found[1], value) if found else value

    return sample | {key: resolved(sample[key]) for key in ("input", "messages", "output", "store") if key in sample}


def _row(line: int, raw: Any, task: _Task, opened: OpenedSheet, parsed: ParsedFile) -> ParsedRow:
    sample = _Sample.model_validate(raw)
    answer = text_of(sample.output.get("completion")) or content_text(
        at_path(sample.output, "choices.0.message.content")
    )
    cells: dict[str, Any] = {
        "row_name": sample.id,
        "version": task.model,
        "model": task.model,
        "question": sample.input,
        "answer": answer,
        "reference": sample.target,
    }
    own = {**(sample.store or {}), **(sample.metadata or {})}
    given, rest = own_cells(own, raw, opened.given, parsed, closed=("question", "answer", "turns", "steps", "row_name"))
    cells |= given
    if sample.choices and isinstance(cells["question"], str):
        cells["question"] = "\n".join([cells["question"], *map("{}) {}".format, ascii_uppercase, sample.choices)])
    steps = _calls_made(sample)
    row = parse_row(line, cells)
    row.details["steps"] = steps
    row.unanswered = sample.error is not None and not (row.answer or steps)
    row.scores = list(_scores(sample, task, parsed))
    usage = sample.model_usage.values()
    figures = {
        "timestamp": sample.started_at,
        "latency_ms": None if sample.total_time is None else round(sample.total_time * 1000, 3),
        "input_tokens": sum(each.all_input_tokens for each in usage) or None,
        "output_tokens": sum(each.output_tokens for each in usage) or None,
        "error": (sample.error or {}).get("message"),
    }
    row.keep({_FEEDBACK.get(name, name): cell for name, cell in rest.items() if name != "error"} | figures)
    outer = {key: value for key, value in raw.items() if key not in ("metadata", "store", "events", "attachments")}
    parsed.note(outer, _ROLES | {"choices": "question"}, BOOKKEEPING)
    parsed.columns["events"] = BOOKKEEPING
    return row


def _calls_made(sample: _Sample) -> list[dict[str, Any]]:
    """The tool calls of the run, less those that the sample's own input holds."""
    given = turns_of(messages_in(sample.input) or []) if isinstance(sample.input, list) else []
    turns = turns_of(sample.messages)
    calls = [call for turn in turns for call in turn.steps][sum(len(turn.steps) for turn in given) :]
    # Where they all follow one turn of the user's, what was said between them can go with them.
    with suppress(ValueError):
        if len(steps := last_exchange(turns).steps) == len(calls):
            return steps
    return calls


def _scores(sample: _Sample, task: _Task, parsed: ParsedFile) -> Iterator[ParsedScore]:
    for scorer, score in (sample.scores or {}).items():
        value, reason = score.value, score.explanation
        if score.history:
            value, reason = score.history[0].get("value"), text_of(score.history[0].get("explanation"))
            parsed.warn(f"a person has edited scores of {scorer}. The scorer's own were read.", also_in_a_gate=True)
        # A scorer that returns an object gives a metric for each of its keys.
        values = (
            {f"{scorer}_{key}": each for key, each in value.items()} if isinstance(value, dict) else {scorer: value}
        )
        for metric, each in values.items():
            try:
                number = _GRADES[each] if isinstance(each, str) and each in _GRADES else score_in(each)
            except ValueError:
                parsed.columns[f"scores.{metric}"] = NOT_READ
                continue
            found = tool_score("inspect", metric, number, reason=reason or "", model=_judge_model(scorer, task))
            yield replace(found, names=(*found.names, snake_case(metric.removeprefix(f"{scorer}_"))))


def _judge_model(scorer: str, task: _Task) -> str:
    options: Mapping[str, Any] = next((each.options or {} for each in task.scorers or [] if each.name == scorer), {})
    model = options.get("model")
    if model is None and scorer.startswith("model_graded"):
        model = at_path(task.model_roles or {}, "grader.model")
    return model if isinstance(model, str) else ""


def _fail_missing_scores(parsed: ParsedFile, task: _Task) -> None:
    """A scorer that raises leaves its sample an error and no score, in a log whose status is `success`."""
    judges = {score.judge.name: score for row in parsed.rows for score in row.scores}
    if not judges:
        declared = (
            tool_score("inspect", each.name, None, model=_judge_model(each.name, task)) for each in task.scorers or []
        )
        judges = {score.judge.name: score for score in declared}
    for row in parsed.rows:
        if error := text_of(row.details.get("extra", {}).get("error")):
            present = {score.judge.name for score in row.scores}
            row.scores += [
                replace(score, score=None, reason=error) for name, score in judges.items() if name not in present
            ]
