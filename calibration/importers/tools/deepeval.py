"""DeepEval's test runs, evaluation results and datasets."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AliasChoices, AliasGenerator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from calibration.errors import InputError
from calibration.identity import digest
from calibration.importers.grid import OpenedSheet
from calibration.importers.metrics import CHANGED_DIRECTION
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import BOOKKEEPING, KEPT, NOT_READ, ParsedFile, ParsedRow, ParsedScore
from calibration.importers.rows import own_cells, parse_row
from calibration.importers.scores_and_passages import score_in
from calibration.importers.tables.plain import read_table
from calibration.io.columns import snake_case
from calibration.io.files import check_tree
from calibration.io.structured import list_in, text_of
from calibration.study.records import Claim, Judge
from calibration.wording import listed

# DeepEval puts no space around the bar that joins passages. Prose and Markdown tables mostly do.
_JOINING_BAR = re.compile(r"(?<![\s|:-])\|(?![\s|:-])")
_CASE_LISTS = ("testCases", "conversationalTestCases", "test_results")
_ROLES = {
    "input": "question",
    "actual_output": "answer",
    "retrieval_context": "contexts",
    "expected_output": "reference",
    "expected_outcome": "reference",
    "turns": "turns",
    "tools_called": "steps",
    "tags": "tags",
    "metrics_data": "scores",
    "metadata": "metadata",
    "additional_metadata": "metadata",
}
_ABOUT_THE_RUN = (
    "success", "flaky", "order", "run_duration", "evaluation_cost", "conversational", "multimodal", "index", "context",
)  # fmt: skip
_G_EVAL = re.compile(r" [\[(](?:Conversational )?GEval[\])]$")
_CLAIMS = re.compile(r'(?:\A|\n)Claims:\n\[\n {4}"(.*?)"\n\] \n \nVerdicts:\n(\[.*\])\s*\Z', re.DOTALL)
_VERDICTS = {"yes": "supported", "no": "contradicted", "idk": "not_mentioned", "borderline": "not_mentioned"}


class _Part(BaseModel):
    model_config = ConfigDict(
        alias_generator=AliasGenerator(validation_alias=lambda name: AliasChoices(to_camel(name), name)),
        defer_build=True,
    )


class _Metric(_Part):
    name: str
    score: float | None = None
    threshold: float | None = None
    success: bool | None = None
    reason: str | None = None
    error: str | None = None
    strict_mode: bool | None = None
    evaluation_model: str | None = None
    evaluation_cost: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    verbose_logs: str | None = None

    @property
    def metric(self) -> str:
        return _metric_names(self.name)[0]

    @property
    def shows_higher_is_better(self) -> bool | None:
        if self.error or self.score is None or self.threshold is None or self.success is None:
            return None
        if self.score != self.threshold:
            return (self.score > self.threshold) == self.success
        return self.threshold == 1 if self.strict_mode else None


class _Case(_Part):
    name: str | None = None
    input: Any = None
    actual_output: Any = None
    expected_output: Any = None
    expected_outcome: Any = None
    context: Any = None
    retrieval_context: Any = None
    turns: list[Any] | None = None
    tools_called: list[Any] | None = None
    tags: list[str] | None = None
    metadata: dict[str, Any] | None = None
    additional_metadata: dict[str, Any] | None = None
    metrics_data: list[_Metric] | None = None


def is_dataset(opened: OpenedSheet) -> bool:
    names = set(map(snake_case, opened.grid.columns))
    said_so = snake_case(opened.options.tool or "") == "deepeval" and "user_input" not in names
    return said_so or {"input", "actual_output"} <= names or {"scenario", "turns"} <= names


def read_dataset(opened: OpenedSheet) -> ParsedFile:
    return read_table(opened, kind="a DeepEval dataset", tool="deepeval", adjust=_split_passages)


def _split_passages(cells: dict[str, Any], parsed: ParsedFile) -> None:
    cell = cells.get("contexts")
    if isinstance(cell, str) and "|" in cell and list_in(cell) is None:
        parsed.warn(
            "DeepEval joins passages with `|` in CSV and JSONL, so a `|` inside a passage can't be told from the end "
            'of one. They were split at each `|` that has no space beside it. `save_as("json")` keeps them apart.'
        )
        cells["contexts"] = _JOINING_BAR.split(cell)


def is_test_run(opened: OpenedSheet) -> bool:
    return any(key in opened.outermost for key in (*_CASE_LISTS, "testRunData", "testRunLink"))


def read_test_run(opened: OpenedSheet) -> ParsedFile:
    path, options = opened.source, opened.given
    check_tree(opened.outermost, str(path))
    run = opened.outermost.get("testRunData", opened.outermost)
    if isinstance(run, dict) and "testRunLink" in opened.outermost and run.keys().isdisjoint(_CASE_LISTS):
        raise InputError(
            f"{path}: this file holds no results, only a link to them. Set DEEPEVAL_RESULTS_FOLDER, and use the test "
            "run that DeepEval saves there."
        )
    if not isinstance(run, dict) or not all(isinstance(run.get(key) or [], list) for key in _CASE_LISTS):
        raise InputError(f"{path}: this looks like a DeepEval test run, but it has no list of test cases.")
    parsed = ParsedFile(source=path, kind="DeepEval results", tool="deepeval", unit="test case")
    raw_cases = [case for key in _CASE_LISTS for case in run.get(key) or []]
    cases = []
    for line, raw in enumerate(raw_cases, start=1):
        with parsed.at(line):
            cases.append(_Case.model_validate(raw))
    settings = run.get("hyperparameters")
    version = text_of((settings.get("version") if isinstance(settings, dict) else None) or run.get("identifier"))
    directions = _directions((metric for case in cases for metric in case.metrics_data or []), options, parsed)
    for line, (case, raw) in enumerate(zip(cases, raw_cases, strict=True), start=1):
        with parsed.at(line):
            row = _row(line, case, raw, version, options, parsed)
            metrics = [metric for metric in case.metrics_data or [] if metric.metric in directions]
            row.scores = [_score(metric, directions[metric.metric], parsed) for metric in metrics]
            parsed.rows.append(row)
    if inner := dict.fromkeys(name for raw in raw_cases for name in _metrics_in(raw.get("trace"))):
        parsed.warn(
            f"not read: the `metricsData` of the steps in `trace` ({listed(inner, 30)}). They score a component, and "
            "not the answer.",
            also_in_a_gate=True,
        )
    return parsed


def _metrics_in(trace: Any) -> Iterator[str]:
    """The names of the metrics anywhere in a trace."""
    if isinstance(trace, dict):
        metrics = trace.get("metricsData")
        if isinstance(metrics, list):
            yield from (text_of(each.get("name")) for each in metrics if isinstance(each, dict))
        trace = list(trace.values())
    if isinstance(trace, list):
        for part in trace:
            yield from _metrics_in(part)


def _row(
    line: int, case: _Case, raw: Mapping[str, Any], version: str, options: ImportOptions, parsed: ParsedFile
) -> ParsedRow:
    metadata = {**(case.additional_metadata or {}), **(case.metadata or {})}
    if case.context and not case.retrieval_context and not case.turns:
        parsed.warn("where a test case has no `retrieval_context`, its `context` was taken for the passages.")
        parsed.columns["context"] = "contexts"
    fixed = {
        "question": case.input,
        "answer": case.actual_output,
        "contexts": case.retrieval_context or case.context,
        "reference": case.expected_output or case.expected_outcome,
        "turns": case.turns,
        "steps": case.tools_called,
    }
    own, rest = own_cells({"name": case.name, **metadata}, raw, options, parsed, closed=fixed)
    parsed.note(
        {key: value for key, value in raw.items() if _role_of(key) != "metadata"}, {k: _role_of(k) for k in raw}
    )
    parsed.columns |= {"name": "row_name"} if parsed.columns.get("name") == KEPT else {}
    row = parse_row(line, {"row_name": case.name, "version": version, "tags": case.tags} | fixed | own)
    row.keep({name: cell for name, cell in rest.items() if name != "name"})
    return row


@lru_cache(maxsize=1000)
def _role_of(key: str) -> str:
    return BOOKKEEPING if snake_case(key) in _ABOUT_THE_RUN else _ROLES.get(snake_case(key), NOT_READ)


@lru_cache(maxsize=1000)
def _metric_names(name: str) -> tuple[str, str]:
    """A metric's name less G-Eval's mark, and with it."""
    return snake_case(_G_EVAL.sub("", name)), snake_case(name)


def _directions(metrics: Iterable[_Metric], options: ImportOptions, parsed: ParsedFile) -> dict[str, bool | None]:
    """Whether higher is better, as the verdicts show it. A metric that could go either way is left out."""
    shown: dict[str, set[bool | None]] = defaultdict(set)
    for metric in metrics:
        shown[metric.metric].add(metric.shows_higher_is_better)
    said = {snake_case(name).removeprefix("deepeval_") for name in options.directions}
    directions = {}
    for name, seen in shown.items():
        known = seen - {None}
        if len(known) != 1 and name in CHANGED_DIRECTION and name not in said:
            parsed.warn(
                f"deepeval/{name} was left out: DeepEval 4.2 turned it round, and no verdict here shows which way it "
                "runs.",
                f"From 4.2 on, higher is better. Say which with `--direction {name}=higher` or `{name}=lower`.",
                also_in_a_gate=True,
            )
        else:
            directions[name] = known.pop() if len(known) == 1 else None
    return directions


def _score(metric: _Metric, higher_is_better: bool | None, parsed: ParsedFile) -> ParsedScore:
    if metric.strict_mode:
        parsed.warn(f"{metric.name} ran in strict mode, which saves only 0 or 1. Run it without to calibrate it.")
    is_g_eval, logs = bool(_G_EVAL.search(metric.name)), metric.verbose_logs or ""
    judge = Judge(
        name=f"deepeval/{metric.metric}",
        tool="deepeval",
        model=(metric.evaluation_model or "").partition(" (audio: ")[0],
        options={"g_eval": is_g_eval, "strict_mode": bool(metric.strict_mode)},
        prompt_digest=_prompt_digest(logs) if is_g_eval else "",
        higher_is_better=higher_is_better,
    )
    return ParsedScore(
        judge=judge,
        names=_metric_names(metric.name),
        score=None if metric.error else score_in(metric.score),
        reason=metric.error or metric.reason or "",
        claims=_claims(logs),
        cost=metric.evaluation_cost,
    )


def _prompt_digest(logs: str) -> str:
    parts = {title: body.strip() for part in logs.split(" \n \n") for title, _, body in [part.partition(":\n")]}
    if "Criteria" not in parts:
        return ""
    # Given criteria, the model writes the steps anew in each run, so they say nothing of the judge.
    asked = parts.get("Evaluation Steps") if parts["Criteria"] == "None" else parts["Criteria"]
    return digest([asked, parts.get("Rubric")])


def _claims(logs: str) -> tuple[Claim, ...]:
    """The claims in a metric's log, or none if in doubt. It doesn't escape them, so they are cut at its line layout."""
    if not (found := _CLAIMS.match(logs, max(0, logs.find("\nClaims:\n")))):
        return ()
    try:
        verdicts = json.loads(found[2])
        check_tree(verdicts, "")
        return tuple(
            Claim(text, _VERDICTS[each["verdict"].strip().casefold()], text_of(each.get("reason")))  # type: ignore[arg-type]
            for text, each in zip(found[1].split('",\n    "'), verdicts, strict=True)
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return ()
