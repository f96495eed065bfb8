"""DeepEval's test runs and evaluation results."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, AliasGenerator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from calibration.errors import InputError
from calibration.importers.column_roles import entry_of, find_roles
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile, ParsedRow, ParsedScore
from calibration.importers.values import score_in, text_of
from calibration.io.columns import snake_case
from calibration.io.files import check_tree, digest
from calibration.study.records import Claim, Judge

# Up to DeepEval 4.1 these score the share of violations. From 4.2, under the same names, 1 is good.
CHANGED_DIRECTION = ("hallucination", "bias", "toxicity", "misuse")

_CASE_LISTS = ("testCases", "conversationalTestCases", "test_results")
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
        return snake_case(_G_EVAL.sub("", self.name))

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
    tags: list[str] | None = None
    metadata: dict[str, Any] | None = None
    additional_metadata: dict[str, Any] | None = None
    metrics_data: list[_Metric] | None = None


def is_deepeval(tree: Any) -> bool:
    return isinstance(tree, dict) and any(key in tree for key in (*_CASE_LISTS, "testRunData"))


def read_deepeval(path: Path, tree: Mapping[str, Any], declared: ImportOptions) -> ParsedFile:
    run = tree.get("testRunData", tree)
    if not isinstance(run, dict) or not all(isinstance(run.get(key) or [], list) for key in _CASE_LISTS):
        raise InputError(f"{path}: this looks like a DeepEval test run, but it has no list of test cases.")
    reading = ParsedFile(path=path, kind="DeepEval results", tool="deepeval", unit="test case")
    cases = []
    for line, raw in enumerate((case for key in _CASE_LISTS for case in run.get(key) or []), start=1):
        with reading.at(line):
            cases.append(_Case.model_validate(raw))
    settings = run.get("hyperparameters")
    version = text_of((settings.get("version") if isinstance(settings, dict) else None) or run.get("identifier"))
    directions = _directions((metric for case in cases for metric in case.metrics_data or []), declared, reading)
    for line, case in enumerate(cases, start=1):
        with reading.at(line):
            entry = _entry(line, case, version, declared, reading)
            metrics = [metric for metric in case.metrics_data or [] if metric.metric in directions]
            entry.measures = [_measure(metric, directions[metric.metric], reading) for metric in metrics]
            reading.entries.append(entry)
    return reading


def _entry(line: int, case: _Case, version: str, declared: ImportOptions, reading: ParsedFile) -> ParsedRow:
    own = {"name": case.name, **(case.additional_metadata or {}), **(case.metadata or {})}
    reading.columns |= dict.fromkeys(own, "metadata")
    if case.context and not case.retrieval_context and not case.turns:
        reading.warn("where a test case has no `retrieval_context`, its `context` was taken for the passages.")
    fixed = {
        "question": case.input,
        "answer": case.actual_output,
        "contexts": case.retrieval_context or case.context,
        "reference": case.expected_output or case.expected_outcome,
        "turns": case.turns,
    }
    roles = find_roles(own, declared.columns)
    cells = {"row_name": case.name, "version": version, "tags": case.tags} | {r: own[c] for r, c in roles.items()}
    named = set(map(snake_case, declared.columns)) & roles.keys()
    return entry_of(line, cells | {role: cell for role, cell in fixed.items() if role not in named})


def _directions(metrics: Iterable[_Metric], declared: ImportOptions, reading: ParsedFile) -> dict[str, bool | None]:
    """Whether higher is better, as the verdicts show it. A metric that could go either way is left out."""
    shown: dict[str, set[bool | None]] = defaultdict(set)
    for metric in metrics:
        shown[metric.metric].add(metric.shows_higher_is_better)
    said = {snake_case(name).removeprefix("deepeval_") for name in declared.directions}
    directions = {}
    for name, seen in shown.items():
        known = seen - {None}
        if len(known) != 1 and name in CHANGED_DIRECTION and name not in said:
            reading.warn(
                f"deepeval/{name} was left out: DeepEval 4.2 turned it round, and no verdict here shows which way it "
                f"runs. Give --direction {name}=higher (4.2 or later) or {name}=lower.",
                also_in_a_gate=True,
            )
        else:
            directions[name] = known.pop() if len(known) == 1 else None
    return directions


def _measure(metric: _Metric, higher_is_better: bool | None, reading: ParsedFile) -> ParsedScore:
    if metric.strict_mode:
        reading.warn(f"{metric.name} ran in strict mode, which saves only 0 or 1. Run it without to calibrate it.")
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
        names=(metric.metric, snake_case(metric.name)),
        score=None if metric.error else score_in(metric.score)[0],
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
    """The log quotes claims without escaping them, so they are cut at its line layout. If in doubt, there are none."""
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
