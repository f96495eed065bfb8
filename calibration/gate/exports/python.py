"""A pytest module for DeepEval or Ragas that holds the gate, its baseline, and the judges as they were calibrated."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from pprint import pformat
from typing import Any

from calibration.errors import NoThresholdError
from calibration.gate.file import ThresholdsFile
from calibration.gate.making.choose import TOOLS
from calibration.gate.rule import Rule
from calibration.io.columns import snake_case
from calibration.study.judge_name import JudgeName

_EMBEDDED = ("errors.py", "findings.py", "identity.py", "wording.py", "gate_kernel")
_CLASSES = {
    "deepeval": {
        snake_case(name): f"{name}Metric"
        for name in (
            "Faithfulness", "AnswerRelevancy", "ContextualPrecision", "ContextualRecall", "ContextualRelevancy",
            "Hallucination", "Bias", "Toxicity", "Summarization",
        )
    },
    "ragas": {
        "faithfulness": "Faithfulness",
        "answer_relevancy": "ResponseRelevancy",
        "answer_correctness": "AnswerCorrectness",
        "factual_correctness": "FactualCorrectness",
        "context_recall": "ContextRecall",
        "context_precision": "ContextPrecision",
        "noise_sensitivity": "NoiseSensitivity",
        "nv_accuracy": "AnswerAccuracy",
        "nv_context_relevance": "ContextRelevance",
        "nv_response_groundedness": "ResponseGroundedness",
    },
}  # fmt: skip
_USAGE = {
    "deepeval": ("DeepEval", "answers.json", 'EvaluationDataset.save_as("json", ..., include_test_cases=True)'),
    "ragas": ("Ragas", "answers.jsonl", "EvaluationDataset.to_jsonl(...)"),
}
_OPENING = '''"""A gate for {0}, written by `judgeproof thresholds`. It needs {0} and pytest, not judgeproof.

    GATE_ANSWERS={1} pytest THIS_FILE

scores the answers in that file, as {2} writes it, and checks the run.
If your tests call evaluate() themselves, import `assert_run` from here and give it the result.
GATE_JUDGE_MODEL names the judge's model where the provider calls it otherwise than it was calibrated under.
"""
'''
_IMPORTS = """
import importlib.abc
import importlib.machinery
import inspect
import json
import math
import os
import re
import sys

# Keeps the tools from reporting their use, unless the user has said otherwise.
os.environ.setdefault("DEEPEVAL_TELEMETRY_OPT_OUT", "1")
os.environ.setdefault("RAGAS_DO_NOT_TRACK", "true")

"""


def metric_of(rule: Rule) -> str:
    """The tool's name for a rule's metric. A judge that is called just `ragas` has the criterion's."""
    name = snake_case(JudgeName.parse(rule.judge).metric)
    return snake_case(rule.criterion) if name in TOOLS else name


def class_of(rule: Rule, tool: str) -> str | None:
    """The tool's class for this judge; None for a metric of the user's own."""
    return None if rule.fingerprint.options.get("g_eval") else _CLASSES[tool].get(metric_of(rule))


def _metric(rule: Rule, tool: str) -> dict[str, Any]:
    options = {name: value for name, value in rule.fingerprint.options.items() if name != "g_eval"}
    return {
        "name": rule.judge,
        "metric": metric_of(rule) + (f"_mode_{snake_case(options['mode'])}" if "mode" in options else ""),
        "class": class_of(rule, tool),
        "model": rule.fingerprint.model,
        "options": options,
        "sign": rule.sign,
        "threshold": rule.threshold,
    }


def _sources(place: Traversable, module: str) -> Iterator[str]:
    """A file's or a package's modules as entries of a dict, each letter for letter."""
    if place.is_dir():
        for inner in sorted(place.iterdir(), key=lambda each: each.name):
            yield from () if inner.name.startswith("_") else _sources(inner, f"{module}.{inner.name}")
    elif module.endswith(".py"):
        yield f"{module.removesuffix('.py')!r}: r'''{place.read_text(encoding='utf-8')}''',"


def python_text(file: ThresholdsFile, tool: str, comments: Sequence[str], *, per_answer: bool) -> str:
    if not per_answer and not all(question.digest for question in file.questions.values()):
        raise NoThresholdError(
            "The export knows a question by its text, which the study lacks. Use `judgeproof gate` on the results."
        )
    adapter, common = ((files(__package__) / f"{name}.py.txt").read_text(encoding="utf-8") for name in (tool, "common"))
    # The study's own words enter only as comments and as literals.
    data = {
        "PER_ANSWER": per_answer,
        "METRICS": [_metric(rule, tool) for rule in file.rules],
        "THRESHOLDS": file.tree(),
    }
    literals = [f"{name} = {pformat(value, width=160, sort_dicts=False)}" for name, value in data.items()]
    kernel = [entry for name in _EMBEDDED for entry in _sources(files("calibration") / name, name)]
    opening = [_OPENING.format(*_USAGE[tool]), *comments, _IMPORTS]
    return "\n".join([*opening, adapter, "", *literals, "", "KERNEL = {", *kernel, "}", "", "", common])
