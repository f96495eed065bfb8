"""promptfoo's results, as JSON, JSONL or CSV."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from calibration.errors import InputError
from calibration.identity import digest
from calibration.importers.grid import OpenedSheet, find_roles
from calibration.importers.metrics import tool_score
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ANSWER_IN_FULL, BOOKKEEPING, ParsedFile, ParsedRow, ParsedScore
from calibration.importers.rows import own_cells, parse_row
from calibration.importers.scores_and_passages import score_in
from calibration.io.columns import snake_case
from calibration.io.files import check_tree, parse_json
from calibration.io.structured import at_path, text_of
from calibration.study.records import Judge
from calibration.wording import counted

_ANSWERING_FAILED = 2
_LONGEST_LABEL = 40
_ASKS_A_MODEL = re.compile(
    r"llm-rubric|g-eval|factuality|model-graded|context-|answer-relevance|conversation-relevance"
)
# The `value` of these is the reference answer.
_HOLDS_REFERENCE = ("factuality", "model-graded-factuality", "context-recall", "similar", "equals")
# Older versions, and some assertions, leave out `graderError`. Then only promptfoo's own words show a failure.
_GRADER_FAILED = re.compile(
    r"API (?:call )?error|Error\b[^:\n]{0,80}:|\w+Error:|No output$|No embedding$|Could not (?:extract|perform|parse)"
    r"|Failed to (?:parse|call|fetch)\b|Invalid category value|Rate limit|Request (?:failed|timed out)"
    r"|Grader (?:returned|output)|[\w -]{1,40} (?:produced (?:a )?malformed|output did not match)"
    r"|LLM-proposed evaluation|Unknown error fetching|Malformed (?:API )?response|Model refused"
)
_PATH_IN_OUTPUT = re.compile(r"\s*(?:return\s+)?output((?:\.\w+)+);?\s*")
_ROLES = {
    "response": "answer",
    "gradingResult": "scores",
    "namedScores": "scores",
    **dict.fromkeys(("provider", "prompt", "promptIdx"), "version"),
}
_VERSION_HEADER = re.compile(r"\[(.+?)\] (.*)", re.DOTALL)


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class _Assertion(_Part):
    type: str = ""
    metric: str | None = None
    value: Any = None
    provider: Any = None
    rubric_prompt: Any = None
    transform: Any = None
    weight: Annotated[float, Field(ge=0, le=1e9)] = 1


class _Component(_Part):
    assertion: _Assertion | None = None
    score: float | None = None
    reason: str | None = None
    metadata: dict[str, Any] | None = None
    named_scores: dict[str, Any] | None = None
    component_results: list["_Component"] | None = None

    @property
    def broke(self) -> bool:
        if self.score is None or (self.metadata or {}).get("graderError"):
            return True
        asks_a_model = self.assertion and (
            _ASKS_A_MODEL.search(self.assertion.type) or self.assertion.type == "similar"
        )
        if asks_a_model and self.score == 0 and _GRADER_FAILED.match(self.reason or ""):
            return True
        return any(child.broke for child in self.component_results or [])

    @property
    def asserted(self) -> _Assertion:
        """What was asserted. An `assert-set` has no assertion of its own, and is known by its children's."""
        if self.assertion:
            return self.assertion
        about = (self.metadata or {}).get("assertionSet")
        metric = text_of(about.get("metric")) if isinstance(about, dict) else ""
        children = [[child.asserted.type, child.asserted.value] for child in self.component_results or []]
        return _Assertion(type="assert-set", metric=metric, value=children)


class _Test(_Part):
    description: str | None = None
    vars: dict[str, Any] | None = None
    metadata: dict[str, Any] | None = None
    options: dict[str, Any] | None = None


class _Result(_Part):
    # Absent in version 2 of the file.
    prompt_idx: int | None = None
    provider: dict[str, Any] = {}
    prompt: dict[str, Any] = {}
    vars: dict[str, Any] | None = None
    test_case: _Test = Field(default_factory=_Test)
    response: dict[str, Any] | None = None
    failure_reason: int = 0
    named_scores: dict[str, Any] | None = None
    grading_result: _Component | None = None

    @property
    def provider_and_prompt(self) -> tuple[str, str]:
        return _provider_name(self.provider, "label"), text_of(self.prompt.get("label") or self.prompt.get("display"))

    @property
    def components(self) -> list[_Component]:
        return (self.grading_result.component_results or []) if self.grading_result else []


def _is_result(row: Any) -> bool:
    return isinstance(row, dict) and "promptIdx" in row and ("testCase" in row or "gradingResult" in row)


def _results_in(tree: Any) -> list[Any] | None:
    """The rows of `promptfoo eval -o results.json`, or None if this is another file."""
    inner = tree.get("results") if isinstance(tree, dict) else None
    rows = inner.get("results") if isinstance(inner, dict) else inner
    if isinstance(rows, list) and (isinstance(inner, dict) or any(map(_is_result, rows[:1]))):
        return rows
    return None


def is_results(opened: OpenedSheet) -> bool:
    return _is_result(opened.outermost) or _results_in(opened.outermost) is not None


def read_results(opened: OpenedSheet) -> ParsedFile:
    options, listed_rows = opened.given, _results_in(opened.outermost)
    check_tree(opened.outermost, str(opened.source))
    rows = list(enumerate(listed_rows, start=1) if listed_rows is not None else opened.sheet.records())
    unit = opened.sheet.unit if listed_rows is None else "result"
    parsed = ParsedFile(source=opened.source, kind="promptfoo results", tool="promptfoo", unit=unit)
    results = []
    for line, raw in rows:
        with parsed.at(line):
            results.append(_Result.model_validate(raw))
    in_order = {pair: at for at, pair in enumerate(dict.fromkeys(each.provider_and_prompt for each in results))}
    places = [in_order[each.provider_and_prompt] if each.prompt_idx is None else each.prompt_idx for each in results]
    versions = _version_names({at: each.provider_and_prompt for at, each in zip(places, results, strict=True)})
    for (line, raw), result, place in zip(rows, results, places, strict=True):
        with parsed.at(line):
            row = _row(line, result, raw, options, parsed)
            row.version = versions[place]
            row.scores = _scores(result)
            parsed.rows.append(row)
    _forget_prompts_of_single_tests(parsed)
    return parsed


def _provider_name(provider: Any, first: str = "id") -> str:
    if not isinstance(provider, dict):
        return text_of(provider)
    return text_of(provider.get(first) or provider.get("id")) or _provider_name(provider.get("text"))


def _version_names(pairs: Mapping[int, tuple[str, str]]) -> dict[int, str]:
    """Name each pair of a provider and a prompt, by whichever of them varies."""
    providers, prompts = (list(dict.fromkeys(pairs[at][side] for at in sorted(pairs))) for side in (0, 1))

    def name(provider: str, prompt: str) -> str:
        if len(prompts) == 1:
            return provider
        # A prompt without a label goes by its whole text.
        if not prompt or len(prompt) > _LONGEST_LABEL or "\n" in prompt or "{{" in prompt:
            prompt = f"prompt-{prompts.index(prompt) + 1}"
        return prompt if len(providers) == 1 else f"{provider}/{prompt}"

    names = {at: name(*pair).strip() for at, pair in pairs.items()}
    uses = Counter(names.values())
    return {at: name if uses[name] == 1 else f"{name}-{at + 1}" for at, name in names.items()}


def _cells(
    variables: Mapping[str, Any], about: Mapping[str, Any], options: ImportOptions, parsed: ParsedFile, raw: Any = None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A test's variables and metadata, as `own_cells` gives them. Without a question, the variables make one."""
    own = {name: cell for name, cell in {**about, **variables}.items() if name != "description" or name in variables}
    # A variable called `answer` is the test's own, and not what the version said.
    cells, rest = own_cells(own, raw, options, parsed, closed=("answer", "steps", "turns"))
    parsed.note({"description": about.get("description")}, {"description": "row_name"})
    found = find_roles(own, options.roles)
    if "question" not in {*found, *cells} and "turns" not in found:
        asked = {name: text_of(rest.pop(name)) for name in sorted(variables) if name not in found.values()}
        cells["question"] = "\n".join(text if len(asked) == 1 else f"{name}: {text}" for name, text in asked.items())
        parsed.columns |= dict.fromkeys(asked, "question")
    return {"row_name": about.get("description")} | cells, rest


def _row(line: int, result: _Result, raw: Mapping[str, Any], options: ImportOptions, parsed: ParsedFile) -> ParsedRow:
    test, output = result.test_case, (result.response or {}).get("output")
    about = {"description": test.description, **(test.metadata or {})}
    cells, rest = _cells(result.vars or test.vars or {}, about, options, parsed, raw)
    parsed.note({key: value for key, value in raw.items() if key not in ("vars", "testCase")}, _ROLES, BOOKKEEPING)
    cells["question"] = cells.get("question") or result.prompt.get("raw")
    for component in result.components:
        metadata, assertion = component.metadata or {}, component.asserted
        # With `contextTransform` the passages come from the response, and only the component has them.
        if metadata.get("context") and not cells.get("contexts"):
            cells["contexts"] = metadata["context"]
        if assertion.type in _HOLDS_REFERENCE and not cells.get("reference"):
            cells["reference"] = metadata.get("renderedAssertionValue") or assertion.value
    row = parse_row(line, {"answer": output} | cells)
    row.keep(rest)
    if row.answer == text_of(output) and (graded := _graded_part(output, result)):
        row.answer = graded
        row.keep({ANSWER_IN_FULL: output})
    row.unanswered = output is None or (result.failure_reason == _ANSWERING_FAILED and not output)
    return row


def _graded_part(output: Any, result: _Result) -> str | None:
    """The text that the assertions' `transform` takes out of an object, if they all take the same."""
    transforms = {text_of(each.asserted.transform) for each in result.components} - {""}
    found = _PATH_IN_OUTPUT.fullmatch(transforms.pop()) if len(transforms) == 1 else None
    text = at_path(output, found[1][1:]) if found and isinstance(output, dict) else None
    return text if isinstance(text, str) else None


def _scores(result: _Result) -> list[ParsedScore]:
    """A score for each `metric`, averaged as promptfoo does. An assertion without one stands alone, under its type."""
    groups: dict[str, list[_Component]] = defaultdict(list)
    for component in result.components:
        assertion = component.asserted
        if assertion.metric or assertion.type != "assert-set":
            groups[assertion.metric or json.dumps([assertion.type, assertion.value])].append(component)
    scores = [_score(components, result.test_case.options or {}) for components in groups.values()]
    # A script's assertion may return scores of its own. The row's copy of them also holds each `metric`.
    named = {name: cell for each in result.components for name, cell in (each.named_scores or {}).items()}
    taken = {score.names[0] for score in scores}
    has_failed = any(component.broke for component in result.components)
    for name, cell in (named | (result.named_scores or {})).items():
        if snake_case(name) not in taken:
            value = score_in(cell)
            scores.append(tool_score("promptfoo", name, None if has_failed and value == 0 else value))
            taken.add(snake_case(name))
    return scores


def _score(components: Sequence[_Component], options: Mapping[str, Any]) -> ParsedScore:
    assertions = [component.asserted for component in components]
    first = assertions[0]
    metric, kinds = snake_case(first.metric or first.type), "+".join(each.type for each in assertions)
    asks_a_model = bool(_ASKS_A_MODEL.search(kinds))
    prompts = [[each.value, each.rubric_prompt or options.get("rubricPrompt")] for each in assertions]
    template = {"value": first.value} if asks_a_model and len(assertions) == 1 and first.value else {}
    judge = Judge(
        name=f"promptfoo/{metric}",
        tool="promptfoo",
        model=_provider_name(first.provider or options.get("provider")) if asks_a_model else "",
        options={"assertion": kinds, **template},
        prompt_digest=digest(prompts),
        higher_is_better=True,
    )
    score = None
    if not any(component.broke for component in components):
        scores = [score_in(component.score) for component in components]
        score = scores[0] if len(scores) == 1 else _mean(scores, [each.weight for each in assertions])
    reason = "\n".join(component.reason for component in components if component.reason)
    return ParsedScore(judge=judge, names=(metric, snake_case(kinds)), score=score, reason=reason)


def _mean(scores: Sequence[float | None], weights: Sequence[float]) -> float | None:
    known = [score for score in scores if score is not None]
    if len(known) < len(scores):
        return None
    return fmean(known, weights if any(weights) else None)


def _forget_prompts_of_single_tests(parsed: ParsedFile) -> None:
    """Make one judge of a metric whose `value` differs from test to test: that is the question's data."""
    digests, twice = defaultdict(set), set()
    for row in parsed.rows:
        twice |= {name for name, uses in Counter(each.judge.name for each in row.scores).items() if uses > 1}
        for score in row.scores:
            digests[score.judge.name].add(score.judge.prompt_digest)
    for row in parsed.rows:
        for at, score in enumerate(row.scores):
            judge = score.judge
            if len(digests[judge.name]) > 1 and judge.name not in twice:
                bare = replace(judge, prompt_digest="", options={"assertion": judge.options["assertion"]})
                row.scores[at] = replace(score, judge=bare)


def _version_columns(header: Sequence[str]) -> list[int]:
    return [
        at
        for at in range(len(header) - 1)
        if _VERSION_HEADER.match(header[at].strip()) and snake_case(header[at + 1]) == "status"
    ]


def is_csv(opened: OpenedSheet) -> bool:
    return bool(_version_columns(opened.sheet.columns))


def read_csv(opened: OpenedSheet) -> ParsedFile:
    sheet, options = opened.sheet, opened.given
    parsed = ParsedFile(source=opened.source, kind="promptfoo's CSV", tool="promptfoo", unit=sheet.unit)
    header = sheet.columns
    starts = _version_columns(header)
    if not starts:
        raise InputError(f"{opened.source}: this is not a file of results as promptfoo writes them.")
    labels = [_VERSION_HEADER.findall(header[start])[0] for start in starts]
    versions = _version_names(dict(enumerate(labels)))
    for line, texts in sheet.lines():
        if not any(cell.strip() for start in starts for cell in texts[start : start + 2]):
            parsed.warn(f"{sheet.unit} {line} has no answer and no status, and was left out.")
            continue
        variables = {name: cell for name, cell in zip(header[: starts[0]], texts, strict=False) if name}
        about = {snake_case(name): variables.pop(name) for name in list(variables) if snake_case(name) == "description"}
        for at, (start, end) in enumerate(zip(starts, [*starts[1:], len(header)], strict=True)):
            own = dict(zip(map(snake_case, header[start:end]), texts[start:end], strict=False))
            roles = {header[start]: "answer", "Status": "answer", "Named Scores": "scores"}
            parsed.note(dict(zip(header[start:end], texts[start:end], strict=False)), roles, BOOKKEEPING)
            scores = parse_json(own.get("named_scores", "").strip() or "{}", opened.source, line)
            with parsed.at(line):
                if "status" not in own or not isinstance(scores, dict):
                    raise ValueError("`Status` or `Named Scores` is not as promptfoo writes it.")
                cells, rest = _cells(variables, about, options, parsed)
                row = parse_row(line, cells | {"answer": texts[start], "version": versions[at]})
                row.keep(rest)
                row.unanswered = snake_case(own["status"].casefold()) == "error"
                row.scores = [_csv_score(name, cell) for name, cell in scores.items()]
                parsed.rows.append(row)
    zeros = sum(score.score is None for row in parsed.rows for score in row.scores)
    parsed.warn(
        "promptfoo's CSV has lost the assertions without a `metric`, the reasons, the judge's model and the breaks "
        f"between passages. It also writes a failed judge as 0, so each 0 ({counted(zeros, 'score')} here) was read as "
        "failed. Use the file from `promptfoo eval -o results.json` instead.",
        also_in_a_gate=True,
    )
    return parsed


def _csv_score(name: str, cell: Any) -> ParsedScore:
    score = score_in(cell) or None
    judge = Judge(name=f"promptfoo/{snake_case(name)}", tool="promptfoo", higher_is_better=True)
    reason = "" if score else "promptfoo's CSV has 0 here, which may be a failed judge."
    return ParsedScore(judge=judge, names=(snake_case(name),), score=score, reason=reason)
