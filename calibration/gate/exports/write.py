"""A thresholds file in the format that was asked for, with what its user must know."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from calibration.analysis.baselines import BASELINES
from calibration.errors import InputError, NoThresholdError, Problem
from calibration.gate.exports.promptfoo import Floor, floor_of, promptfoo_text
from calibration.gate.exports.python import class_of, python_text
from calibration.gate.file import ThresholdsFile
from calibration.gate.making.choose import tool_of
from calibration.gate.making.describe import chance_that_all_pass, describe
from calibration.gate.making.make import Export
from calibration.gate.remedies import GateRemedy
from calibration.gate.requests import Format
from calibration.kernel.model import LEFT_OUT
from calibration.wording import counted, percent


@dataclass(frozen=True)
class Written:
    text: str
    summary: tuple[str, ...]
    warnings: tuple[Problem, ...]


def in_format(export: Export, kind: Format, *, per_answer: bool = False) -> Written:
    file = export.file
    if kind == "json":
        if per_answer:
            raise InputError("A thresholds file gates the whole run.", remedy=GateRemedy.USE_MUST_PASS)
        needs = f"CI needs judgeproof {file.needs_judgeproof} or later to read it."
        return Written(file.to_text(), (*export.summary, needs), export.warnings)
    warnings = [*export.warnings, *_check_judges(file, kind)]
    floor = floor_of(file) if kind == "promptfoo" and not per_answer else None
    summary = list(describe(file, sensitivity=not (per_answer or floor)))
    if floor:
        summary.append(_floor_sentence(floor))
    if per_answer:
        summary.append(_per_answer_sentence(file))
    comments = _comments(filter(None, [*summary, *(rule.blind_spots for rule in file.rules), file.notice]))
    if kind == "promptfoo":
        if file.must_pass:
            raise NoThresholdError("promptfoo has no must-pass tags. Run `judgeproof gate` on its results instead.")
        return Written(promptfoo_text(file, comments, floor), tuple(summary), tuple(warnings))
    return Written(python_text(file, kind, comments, per_answer=per_answer), tuple(summary), tuple(warnings))


def _check_judges(file: ThresholdsFile, tool: str) -> Iterator[Problem]:
    for rule in file.rules:
        if rule.members or rule.judge in BASELINES or not rule.calibrated:
            raise NoThresholdError(
                f"{tool} can't work out {rule.judge}.", remedy=GateRemedy.GATE_TOOL_RESULTS, tool=tool
            )
        own = tool_of(rule.calibrated_judge)
        if own not in ("", tool):
            raise NoThresholdError(
                f"{rule.judge} is not a judge of {tool}, and a threshold doesn't carry over between tools. Score the "
                f"study's answers with {tool}, import them, and export again."
            )
        if not own:
            yield Problem(f"Nothing says that {rule.judge} is a metric of {tool}. The threshold holds only if it is.")
        if tool != "promptfoo" and not class_of(rule, tool):
            yield Problem(
                f"{rule.judge} is a metric of your own. Run it in your test, and give the result to `assert_run`."
            )
        elif not rule.fingerprint.model:
            how = "Keep the grader that you calibrated" if tool == "promptfoo" else "Set GATE_JUDGE_MODEL to it"
            yield Problem(f"The model behind {rule.judge} is unknown.", GateRemedy.NAME_JUDGE_MODEL, {"how": how})


def _floor_sentence(floor: Floor) -> str:
    if not floor.needed:
        return f"The baseline passes only {floor.passing} of {floor.tests} tests, so no pass rate can fail a run."
    return (
        f"The baseline passes {floor.passing} of {counted(floor.tests, 'test')}, and a run must pass {floor.needed}: "
        f"it takes about {max(1, floor.passing - floor.needed + 1)} newly bad answers to fire. promptfoo knows only "
        "this pass rate; `judgeproof gate` on its results also compares question by question, and within each tag."
    )


def _per_answer_sentence(file: ThresholdsFile) -> str:
    green = 1.0
    for rule in file.rules:
        answers = sum(mark not in LEFT_OUT for mark in rule.baseline.values())
        green *= chance_that_all_pass(rule.false_block, answers) if rule.false_block else 1
    return (
        f"Each answer must pass on its own. A good run on these {counted(len(file.questions), 'question')}, with every "
        f"answer acceptable, fails with a chance of about {percent(min(1 - green, 0.999))}."
    )


def _comments(lines: Iterable[str]) -> list[str]:
    shown = ("".join(character if character.isprintable() else " " for character in line) for line in lines)
    return [f"# {part}" for line in shown for part in textwrap.wrap(line, 116)]
