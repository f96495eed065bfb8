"""A pytest module for DeepEval or Ragas that holds the gate, its baseline, and the judges as they were calibrated."""

from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files
from pprint import pformat
from typing import Any

from calibration.analysis import refusals
from calibration.analysis.gate.decision import LEVEL, REAL_STEP, WOBBLE
from calibration.errors import NoThresholdError
from calibration.gate.checking.compare import planned_tests
from calibration.gate.file import Rule, ThresholdsFile
from calibration.gate.making.choose import TOOLS
from calibration.gate.making.describe import against_itself
from calibration.gate.run import stored_column
from calibration.io.columns import snake_case
from calibration.study.judge_name import JudgeName

MAX_UNSCORED = 0.1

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


def gate_data(file: ThresholdsFile, tool: str, *, per_answer: bool = False) -> dict[str, Any]:
    """What `standalone.failures` takes. The tools' rows have no ids, so questions go by the digest of their text."""
    keys = {name: question.digest.removeprefix("sha256:") for name, question in file.questions.items()}
    if not all(keys.values()) and not per_answer:
        raise NoThresholdError(
            "The export knows a question by its text, which the study lacks. Use `judgeproof gate` on the results."
        )
    planned = [] if per_answer else planned_tests(against_itself(file), file.questions)

    def data(rule: Rule) -> dict[str, Any]:
        baseline: dict[str, list[Any]] = defaultdict(list)
        for name, answers in stored_column(rule).items():
            baseline[keys[name]] += [answer.mark for answer in answers]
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
            "tests": [(tag and tag.casefold(), share) for own, tag, share in planned if own is rule],
            "baseline": {} if per_answer else dict(baseline),
        }

    return {
        "per_answer": per_answer,
        "max_unscored": MAX_UNSCORED,
        "must_pass": [tag.casefold() for tag in file.must_pass],
        "level": LEVEL,
        "wobble": WOBBLE,
        "real_step": REAL_STEP,
        "refusal": {
            "longest": refusals.MAX_CHARACTERS,
            "says_so": refusals.SAYS_SO.pattern,
            "goes_on": f"{refusals.GOES_ON_TO_GUESS.pattern}|{refusals.BUT.pattern}",
        },
        "rules": [data(rule) for rule in file.rules],
        "questions": {
            keys[name]: {"id": name, "tags": [tag.casefold() for tag in question.tags], "group": question.group}
            for name, question in file.questions.items()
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
