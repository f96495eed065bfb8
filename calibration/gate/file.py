"""The thresholds file: all that `gate` needs, laid out so that a change reads well in a diff."""

import json
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from calibration.analysis.baselines import BASELINES
from calibration.analysis.gate.decision import DEFAULT_MAX_DROP
from calibration.analysis.refusals import DECLINES
from calibration.errors import InputError
from calibration.gate.rule import LabelCounts, Part, Rule, StoredMarks
from calibration.gate.scale import bounds
from calibration.io.cells import explain
from calibration.io.files import parse_json, read_text
from calibration.report.as_json import plain
from calibration.stats.estimate import Estimate
from calibration.wording import number

__all__ = ["LabelCounts", "Rule", "ThresholdsFile", "parse_thresholds", "read_thresholds"]

FORMAT_VERSION = 2
# The first judgeproof that reads this format.
NEEDS_JUDGEPROOF = "0.2.0"
_NEAR_MISS = 0.8


class Question(Part):
    tags: tuple[str, ...] = ()
    # Questions of one conversation share a group, and are tested as one.
    group: str | None = None
    digest: str = ""
    # A digest that ignores letter case and spacing.
    folded: str = ""
    # Kept for retrieval rules, so that a run needs only the ids that it retrieved.
    relevant_ids: tuple[str, ...] = ()


class Golden(Part):
    """The digests of what a golden question holds."""

    question: str
    reference: str = ""
    relevant_ids: str = ""


class Anchor(Part):
    """The last run that people stood behind."""

    version: str
    # By the rule's name. Absent while the anchor is the baseline.
    marks: dict[str, StoredMarks] | None = None


class Acceptance(Part):
    """Who accepted the anchor as a release, and on what evidence."""

    by: str
    at: str
    reason: str
    evidence: str


class ThresholdsFile(Part):
    format_version: int = FORMAT_VERSION
    needs_judgeproof: str | None = None
    study: str
    notice: str | None = None
    rubric_digest: str
    labels_digest: str
    golden_digest: str | None = None
    baseline_version: str
    accepted: Acceptance | None = None
    # In points of acceptance.
    max_drop: Annotated[float, Field(strict=True, ge=0, lt=100)] | None = None
    must_pass: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = Field(min_length=1)
    anchor: Anchor | None = None
    questions: dict[str, Question]
    golden: dict[str, Golden] | None = None

    @property
    def drop_that_matters(self) -> float:
        """`max_drop` as a share."""
        return (DEFAULT_MAX_DROP if self.max_drop is None else self.max_drop) / 100

    def anchor_marks(self, rule: Rule) -> StoredMarks | None:
        """None while the anchor is the baseline."""
        return self.anchor.marks.get(rule.name) if self.anchor and self.anchor.marks else None

    def to_text(self) -> str:
        tree = self.model_dump(mode="json", exclude_none=True)
        for part in tree.keys() & {"questions", "golden"}:
            tree[part] = {name: {k: v for k, v in entry.items() if v} for name, entry in tree[part].items()}
        for written, rule in zip(tree["rules"], self.rules, strict=True):
            written |= {name: plain(value) for name, value in rule if isinstance(value, Estimate)}
            for judge in (written, *written.get("members", ())):
                judge["fingerprint"] = {name: value for name, value in judge["fingerprint"].items() if value}
        return _laid_out(tree, _LAYOUT) + "\n"


def united(old: Mapping[str, Question], new: Mapping[str, Question]) -> dict[str, Question]:
    """The questions of a baseline and of a run. The run's tags, which include the baseline's, hold for both."""
    return {**new} | {name: each.model_copy(update={"tags": new.get(name, each).tags}) for name, each in old.items()}


# The parts that take a line for each entry. `*` stands for every entry of a part.
_LAYOUT: dict[str, Any] = {
    "accepted": {},
    "rules": {"*": {"members": {}, "baseline": {}}},
    "anchor": {"marks": {"*": {}}},
    "questions": {},
    "golden": {},
}


def _laid_out(value: Any, layout: Mapping[str, Any] | None, indent: str = "") -> str:
    """Indented JSON in which each figure, and each question, takes one line."""
    if layout is None or not value:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)
    inner, every = indent + "  ", layout.get("*")
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(entry, every, inner) for entry in value) + f"\n{indent}]"
    lines = (f"{inner}{_laid_out(k, None)}: {_laid_out(v, layout.get(k, every), inner)}" for k, v in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def read_thresholds(path: Path) -> ThresholdsFile:
    return parse_thresholds(read_text(path), path)


def parse_thresholds(text: str, path: Path) -> ThresholdsFile:
    """A thresholds file from its text. `path` only names it in errors."""
    tree = parse_json(text, path)
    if not isinstance(tree, dict) or not isinstance(tree.get("format_version"), int):
        raise InputError(
            f"{path}: this is not a file as `judgeproof thresholds` writes it, with a whole number as `format_version`."
        )
    if tree["format_version"] > FORMAT_VERSION:
        needed = f" to {tree['needs_judgeproof']} or later" if tree.get("needs_judgeproof") else ""
        raise InputError(
            f"{path}: the file has format version {tree['format_version']}, and this judgeproof reads up to "
            f"{FORMAT_VERSION}. Upgrade judgeproof{needed}."
        )
    try:
        file = ThresholdsFile.model_validate(tree)
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error)}") from None
    for fault in (*_unknown_keys(file, "", strict=file.format_version > 1), *_faults(file)):
        raise InputError(f"{path}: {fault}")
    if file.format_version > 1:
        return file
    raw_rules = tuple(rule.model_copy(update={"curve": None}) for rule in file.rules)
    return file.model_copy(update={"rules": raw_rules, "anchor": None, "max_drop": None})


def _unknown_keys(part: Any, place: str, *, strict: bool) -> Iterator[str]:
    """Version 1 allowed keys of the user's own, so there only a near miss of a known key is a fault."""
    if isinstance(part, Part):
        known = list(type(part).model_fields)
        for key in part.model_extra or ():
            meant = get_close_matches(key.casefold(), known, 1, _NEAR_MISS)
            if meant:
                yield f"`{place}{key}` is no key of a thresholds file. Did you mean `{meant[0]}`?"
            elif strict and not key.startswith("_"):
                yield f"`{place}{key}` is no key of a thresholds file. A note of your own can start with `_`."
        inner = [(key, getattr(part, key)) for key in known if key not in ("baseline", "marks", "options")]
    elif isinstance(part, dict):
        inner = [(key, value) for key, value in part.items() if value.model_extra]
    elif isinstance(part, tuple):
        inner = [(str(position), value) for position, value in enumerate(part, start=1)]
    else:
        inner = []
    for key, value in inner:
        yield from _unknown_keys(value, f"{place}{key}.", strict=strict)


def _faults(file: ThresholdsFile) -> Iterator[str]:
    if file.format_version < 2 and file.max_drop is not None and not any(rule.curve for rule in file.rules):
        yield "`max_drop` has no effect in a file of version 1. Export the thresholds again."
    for position, rule in enumerate(file.rules, start=1):
        place = f"rules.{position}"
        if file.must_pass and rule.must_pass_threshold is None:
            yield f"`{place}.must_pass_threshold` is missing, and `must_pass` needs it."
        if not (rule.calibrated or rule.figure or rule.criterion == DECLINES):
            yield f"`{place}` is `fixed`, which is only for `{DECLINES}` and figures such as `recall@5`."
        if rule.members and rule.intercept is None:
            yield f"`{place}.intercept` is missing, and `members` needs it."
        if rule.curve and rule.sign * rule.curve.slope <= 0:
            yield f"`{place}.curve.slope` makes better scores less likely to be accepted."
        if unknown := sorted(rule.baseline.keys() - file.questions.keys()):
            yield f"`{place}.baseline` has {unknown[0]!r}, which `questions` lacks."
        for key in ("threshold", "must_pass_threshold"):
            if fault := threshold_fault(rule, getattr(rule, key)):
                yield f"`{place}.{key}` {fault}"


def threshold_fault(rule: Rule, threshold: float | None) -> str | None:
    """What is wrong with a threshold that is off its judge's scale, worded to follow the threshold's name."""
    low, high = bounds(rule.behaviour.worst, rule.behaviour.best)
    if threshold is None or rule.judge in BASELINES or low <= threshold <= high:
        return None
    seen = sorted((rule.behaviour.worst, rule.behaviour.best))
    return f"is {number(threshold)}, but {rule.judge} scores from {number(seen[0])} to {number(seen[1])}."
