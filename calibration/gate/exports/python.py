"""A pytest module for DeepEval or Ragas that holds the gate, its baseline, and the judges as they were calibrated."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pprint import pformat
from typing import Any

from calibration.analysis import refusals
from calibration.analysis.gate import decision
from calibration.errors import NoThresholdError
from calibration.gate.checking.compare import tested_tags
from calibration.gate.checking.sides import DEFAULT_MAX_UNSCORED, Sides, against_itself
from calibration.gate.file import ThresholdsFile
from calibration.gate.making.choose import TOOLS
from calibration.gate.rule import Mark, Rule
from calibration.gate.run import Column
from calibration.gate.scale import bounds
from calibration.io.columns import snake_case
from calibration.study.judge_name import JudgeName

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
# Keeps the tools from reporting their use, unless the user has said otherwise.
_QUIET = """os.environ.setdefault("DEEPEVAL_TELEMETRY_OPT_OUT", "1")
os.environ.setdefault("RAGAS_DO_NOT_TRACK", "true")

"""


def metric_of(rule: Rule) -> str:
    """The tool's name for a rule's metric. A judge that is called just `ragas` has the criterion's."""
    name = snake_case(JudgeName.parse(rule.judge).metric)
    return snake_case(rule.criterion) if name in TOOLS else name


def class_of(rule: Rule, tool: str) -> str | None:
    """The tool's class for this judge; None for a metric of the user's own."""
    return None if rule.fingerprint.options.get("g_eval") else _CLASSES[tool].get(metric_of(rule))


def _tests(sides: Sides, file: ThresholdsFile) -> list[tuple[str, str | None]]:
    """The kind and tag of each test that the gate makes for a rule."""
    tests: list[tuple[str, str | None]] = [("baseline", None)]
    tests += [("tag", tag.casefold()) for tag in tested_tags(sides, file.questions)]
    if sides.anchor is not None:
        tests.append(("anchor", None))
    if sides.rule.curve:
        tests.append(("pass_rate", None))
    return tests


def _by_key(column: Column, keys: Mapping[str, str]) -> dict[str, list[Mark]]:
    marks: dict[str, list[Mark]] = defaultdict(list)
    for name, answers in column.items():
        marks[keys[name]] += [answer.mark for answer in answers]
    return dict(marks)


def _rule_data(rule: Rule, tool: str) -> dict[str, Any]:
    options = {name: value for name, value in rule.fingerprint.options.items() if name != "g_eval"}
    return {
        "name": rule.judge,
        "metric": metric_of(rule) + (f"_mode_{snake_case(options['mode'])}" if "mode" in options else ""),
        "class": class_of(rule, tool),
        "model": rule.fingerprint.model,
        "options": options,
        "sign": rule.sign,
        **rule.model_dump(include={"threshold", "min_pass_rate", "must_pass_threshold"}),
        **rule.behaviour.model_dump(include={"worst", "best"}),
        "bounds": bounds(rule.behaviour.worst, rule.behaviour.best),
        "curve": rule.curve.model_dump(include={"intercept", "slope"}) if rule.curve else None,
    }


def gate_data(file: ThresholdsFile, tool: str, *, per_answer: bool = False) -> dict[str, Any]:
    """What `standalone.failures` takes. The tools' rows have no ids, so questions go by the digest of their text."""
    keys = {name: question.digest.removeprefix("sha256:") for name, question in file.questions.items()}
    if not all(keys.values()) and not per_answer:
        raise NoThresholdError(
            "The export knows a question by its text, which the study lacks. Use `judgeproof gate` on the results."
        )
    rules = []
    for sides in against_itself(file):
        compared = {
            "tests": _tests(sides, file),
            "baseline": _by_key(sides.old, keys),
            "anchor": _by_key(sides.anchor or {}, keys),
        }
        rules.append(_rule_data(sides.rule, tool) | ({"tests": [], "baseline": {}} if per_answer else compared))
    folded = Counter(question.folded for question in file.questions.values())
    return {
        "per_answer": per_answer,
        "max_unscored": DEFAULT_MAX_UNSCORED,
        "must_pass": [tag.casefold() for tag in file.must_pass],
        "min_drop": file.drop_that_matters,
        "anchor_version": file.anchor.version if file.anchor else None,
        "level": decision.LEVEL,
        "overall_share": decision.OVERALL_SHARE,
        "pass_rate_share": decision.PASS_RATE_SHARE,
        "wobble": decision.WOBBLE,
        "real_step": decision.REAL_STEP,
        "refusal": {
            "longest": refusals.MAX_CHARACTERS,
            "says_so": refusals.SAYS_SO.pattern,
            "goes_on": f"{refusals.GOES_ON_TO_GUESS.pattern}|{refusals.BUT.pattern}",
        },
        "rules": rules,
        "questions": {
            keys[name]: {"id": name, "tags": [tag.casefold() for tag in question.tags], "group": question.group}
            for name, question in file.questions.items()
        },
        "folded": {
            question.folded.removeprefix("sha256:"): keys[name]
            for name, question in file.questions.items()
            if question.folded and folded[question.folded] == 1
        },
    }


def python_text(file: ThresholdsFile, tool: str, comments: Sequence[str], *, per_answer: bool) -> str:
    here = files(__package__)
    core = (here / "standalone.py").read_text(encoding="utf-8").partition('"""\n')[2]
    imports = "import json\nimport math\nimport os\n"
    if tool == "ragas":
        imports = f"import inspect\n{imports}"
    core = core.replace("import json\nimport math\n", imports).replace("FLIPS = ", _QUIET + "FLIPS = ", 1)
    adapter = (here / f"{tool}.py.txt").read_text(encoding="utf-8")
    # The study's own words enter only as comments and as literals.
    data = pformat(gate_data(file, tool, per_answer=per_answer), width=120, sort_dicts=False)
    return "\n".join([_OPENING.format(*_USAGE[tool]), *comments, core, "", adapter, "", f"GATE = {data}", ""])
