"""A judge that is a Python function of one answer."""

import dis
import inspect
import math
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from calibration.errors import InputError
from calibration.identity import digest
from calibration.judges.cost import Size, Usage
from calibration.judges.engine import Engine, Input, ScoreFields, Scorer
from calibration.judges.failures import BadReplyError
from calibration.judges.kinds.scorer import setting
from calibration.study.records import Item, Judge
from calibration.study.rubric import Rubric
from calibration.study.scale import NOT_APPLICABLE_TEXT, Scale
from calibration.wording import excerpt, listed, printable

FUNCTION_TOOL = "python"
_CONSTANTS = (str, bytes, int, float, type(None))


class FunctionEngine(Engine[Scorer]):
    """The function returns a score or the scale's word for one, perhaps with a reason; None is nothing to score."""

    def __init__(
        self,
        function: Callable[[Item], Any],
        rubric: Rubric,
        *,
        name: str,
        criterion: str | None = None,
        higher_is_better: bool | None = None,
    ) -> None:
        if not callable(function):
            raise InputError(f"A judge must be a function of one answer, not {excerpt(repr(function))}.")
        if not name.strip():
            raise InputError("The judge needs a name.")
        if criterion is None and len(rubric.rated) != 1:
            raise InputError(f"Name the criterion that {name} scores: {listed(c.name for c in rubric.rated)}.")
        scored = rubric.rated[0] if criterion is None else rubric.require(criterion)
        # Only the function knows what it needs.
        super().__init__("a Python function", [Scorer(scored.model_copy(update={"needs": ()}))])
        self.function, self.name = function, name.strip()
        self.higher_is_better = scored.scale.sign > 0 if higher_is_better is None else higher_is_better

    def fingerprint(self, scorer: Scorer, suffix: str) -> Judge:
        code = digest(_recipe(self.function, set()))
        return Judge(name=self.name, higher_is_better=self.higher_is_better, tool=FUNCTION_TOOL, prompt_digest=code)

    def input_of(self, scorer: Scorer, items: Sequence[Item]) -> Input:
        (item,) = items
        return Input([setting(item, ("passages", "reference")), item.answer], Size(calls=1))

    def judge(self, scorer: Scorer, items: Sequence[Item], usage: Usage, stop: threading.Event) -> list[ScoreFields]:
        started = time.monotonic()
        try:
            returned = self.function(items[0])
        except Exception as error:
            raise BadReplyError(
                f"The function raised {type(error).__name__}.", detail=f"It said: {excerpt(str(error), 200)}"
            ) from None
        finally:
            usage.calls += 1
            usage.seconds += time.monotonic() - started
        return [_finding(returned, scorer.criterion.scale)]


def _finding(returned: Any, scale: Scale) -> ScoreFields:
    value, reason = returned if isinstance(returned, tuple) and len(returned) == 2 else (returned, "")
    reason = printable(str(reason or ""))
    if isinstance(value, str) and scale.levels and scale.holds(value):
        value = scale.parse(value)
    if value is None or (isinstance(value, str) and value == NOT_APPLICABLE_TEXT):
        return {"status": "not_applicable", "reason": reason}
    try:
        score = float(value)
    except (TypeError, ValueError, OverflowError):
        score = math.nan
    if not math.isfinite(score):
        raise BadReplyError("The function returned no number.", detail=f"It gave: {excerpt(repr(value))}")
    return {"score": score, "reason": reason}


def _recipe(value: Any, seen: set[int]) -> Any:
    """What decides a function's scores, as far as can be seen: its code, and the constants and helpers that it names.

    Lists, dicts and other objects count by their type alone, since a cache or a client changes as it is used.
    """
    if isinstance(value, _CONSTANTS):
        return repr(value)
    if isinstance(value, tuple):
        return [_recipe(each, seen) for each in value]
    if isinstance(value, frozenset):
        return sorted(repr(_recipe(each, seen)) for each in value)
    if isinstance(value, CodeType):
        return [value.co_code.hex(), value.co_names, _recipe(value.co_consts, seen)]
    if isinstance(value, partial):
        return _recipe((value.func, value.args, tuple(sorted(value.keywords.items()))), seen)
    function = inspect.unwrap(value) if callable(value) else None
    if not isinstance(function, FunctionType):
        function = getattr(function, "__func__", None) or inspect.getattr_static(type(value), "__call__", None)
    if not isinstance(function, FunctionType) or id(function) in seen:
        return type(value).__name__
    seen.add(id(function))
    defaults = (function.__defaults__, tuple((function.__kwdefaults__ or {}).items()))
    return _recipe((function.__code__, defaults, tuple(_named_values(function))), seen)


def _named_values(function: FunctionType) -> list[tuple[str, Any]]:
    """The outer variables that a function reads and doesn't set, but for the functions of other modules."""
    codes, read, written = [function.__code__], set(), set()
    for code in codes:
        codes.extend(each for each in code.co_consts if isinstance(each, CodeType))
        read |= {step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF")}
        written |= {s.argval for s in dis.get_instructions(code) if s.opname in ("STORE_GLOBAL", "STORE_DEREF")}
    outer = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    named = [(name, outer[name]) for name in sorted(read - written) if name in outer]
    return [
        (name, value)
        for name, value in named
        if not callable(value) or getattr(value, "__module__", None) == function.__module__
    ]
