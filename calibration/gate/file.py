"""The thresholds file: all that `gate` needs, laid out so that a change reads well in a diff."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from calibration.analysis.refusals import DECLINES
from calibration.errors import InputError
from calibration.gate.fixed import Figure, figure_called
from calibration.io.cells import explain
from calibration.io.files import parse_json, read_text
from calibration.report.as_json import plain
from calibration.stats.estimate import Estimate
from calibration.stats.thresholds import Policy
from calibration.study.records import Judge

FORMAT_VERSION = 1

Real = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-1e100, le=1e100)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
# `declined` is a correct "I don't know".
Gap = Literal["failed", "not_applicable", "declined"]
Mark = Real | Gap
Direction = Literal["higher_is_better", "lower_is_better"]


def mark_text(mark: Mark | None) -> str:
    if mark is None:
        return "none"
    return mark.replace("_", " ") if isinstance(mark, str) else f"{mark:.3g}"


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")


class Fingerprint(_Part):
    tool: str = ""
    model: str = ""
    options: dict[str, Any] = {}
    prompt_digest: str = ""

    @classmethod
    def of(cls, judge: Judge) -> "Fingerprint":
        return cls(**{name: getattr(judge, name) for name in cls.model_fields})

    def judge(self, name: str, direction: Direction) -> Judge:
        known = self.model_dump(include=set(Fingerprint.model_fields))
        return Judge(name=name, higher_is_better=direction == "higher_is_better", **known)


class Member(_Part):
    """A judge on a panel. Its `weight` is for its scores on their own scale."""

    judge: str
    direction: Direction
    weight: Real
    fingerprint: Fingerprint = Fingerprint()


class LabelCounts(_Part):
    accepted: int
    rejected: int
    undecided: int


class Behaviour(_Part):
    """How the judge's scores moved in the study, which sets what a gate can detect."""

    worst: Real
    best: Real
    # How far an answer falls when it goes from accepted to rejected.
    fall: Real
    fall_spread: Real
    # The standard deviation of the difference between two versions' scores for one question.
    noise: Real | None = None


class Rule(_Part):
    criterion: str
    judge: str
    direction: Direction
    threshold: Real
    # A `fixed` rule rests on no labels, so it has no error rates.
    policy: Policy | Literal["typed", "fixed"]
    max_error: Share | None = None
    confidence: Share | None = None
    provisional: bool = False
    false_pass: Estimate | None = None
    false_block: Estimate | None = None
    labels: LabelCounts | None = None
    min_pass_rate: Share | None = None
    must_pass_threshold: Real | None = None
    must_pass_false_block: Estimate | None = None
    fingerprint: Fingerprint = Fingerprint()
    # A panel's score is the logistic function of `intercept` plus its members' weighted scores.
    members: Annotated[tuple[Member, ...], Field(min_length=1)] | None = None
    intercept: Real | None = None
    behaviour: Behaviour
    # The baseline version's marks for each question: one, unless it answered the question several times.
    baseline: dict[str, Mark | Annotated[list[Mark], Field(min_length=1)]]

    @property
    def sign(self) -> int:
        return 1 if self.direction == "higher_is_better" else -1

    @property
    def calibrated(self) -> bool:
        return self.policy != "fixed"

    @property
    def figure(self) -> Figure | None:
        return None if self.calibrated else figure_called(self.criterion)

    @property
    def calibrated_judge(self) -> Judge:
        return self.fingerprint.judge(self.judge, self.direction)

    def passes(self, mark: Mark, threshold: float | None = None) -> bool:
        cut = self.threshold if threshold is None else threshold
        return not isinstance(mark, str) and self.sign * mark >= self.sign * cut


def direction_of(sign: int) -> Direction:
    return "higher_is_better" if sign > 0 else "lower_is_better"


class Question(_Part):
    tags: tuple[str, ...] = ()
    # Questions of one conversation share a group, and are tested as one.
    group: str | None = None
    digest: str = ""
    # Kept for retrieval rules, so that a run needs only the ids that it retrieved.
    relevant_ids: tuple[str, ...] = ()


class Golden(_Part):
    """The digests of what a golden question holds."""

    question: str
    reference: str = ""
    relevant_ids: str = ""


class ThresholdsFile(_Part):
    format_version: int = FORMAT_VERSION
    study: str
    notice: str | None = None
    rubric_digest: str
    labels_digest: str
    golden_digest: str | None = None
    baseline_version: str
    must_pass: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = Field(min_length=1)
    questions: dict[str, Question]
    golden: dict[str, Golden] | None = None

    def to_text(self) -> str:
        tree = self.model_dump(mode="json", exclude_none=True)
        for part in tree.keys() & {"questions", "golden"}:
            tree[part] = {name: {k: v for k, v in entry.items() if v} for name, entry in tree[part].items()}
        for written, rule in zip(tree["rules"], self.rules, strict=True):
            written |= {name: plain(value) for name, value in rule if isinstance(value, Estimate)}
            for judge in (written, *written.get("members", ())):
                judge["fingerprint"] = {name: value for name, value in judge["fingerprint"].items() if value}
        return _laid_out(tree) + "\n"


def united(old: Mapping[str, Question], new: Mapping[str, Question]) -> dict[str, Question]:
    """The questions of a baseline and of a run. The run's tags, which include the baseline's, hold for both."""
    return {**new} | {name: each.model_copy(update={"tags": new.get(name, each).tags}) for name, each in old.items()}


def _laid_out(value: Any, depth: int = 0, key: str = "") -> str:
    """Indented JSON in which each figure, and each question, takes one line."""
    spread = depth == 0 or key in ("rules", "rule", "members", "baseline", "questions", "golden")
    if not spread or not value:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)
    pad = "  " * (depth + 1)
    if isinstance(value, list):
        entries = (pad + _laid_out(entry, depth + 1, key.removesuffix("s")) for entry in value)
        return "[\n" + ",\n".join(entries) + f"\n{pad[2:]}]"
    named = key in ("", "rule")  # below the others, the keys are users' ids
    lines = (f"{pad}{_laid_out(k, 1)}: {_laid_out(v, depth + 1, k if named else '')}" for k, v in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{pad[2:]}}}"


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
        raise InputError(
            f"{path}: the file has format version {tree['format_version']}, and this judgeproof reads up to "
            f"{FORMAT_VERSION}. Upgrade judgeproof."
        )
    try:
        file = ThresholdsFile.model_validate(tree)
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error)}") from None
    for position, rule in enumerate(file.rules, start=1):
        if file.must_pass and rule.must_pass_threshold is None:
            raise InputError(f"{path}: `rules.{position}.must_pass_threshold` is missing, and `must_pass` needs it.")
        if not (rule.calibrated or rule.figure or rule.criterion == DECLINES):
            raise InputError(
                f"{path}: `rules.{position}` is `fixed`, which is only for `{DECLINES}` and figures such as `recall@5`."
            )
        if rule.members and rule.intercept is None:
            raise InputError(f"{path}: `rules.{position}.intercept` is missing, and `members` needs it.")
        if unknown := sorted(rule.baseline.keys() - file.questions.keys()):
            raise InputError(f"{path}: `rules.{position}.baseline` has {unknown[0]!r}, which `questions` lacks.")
    return file
