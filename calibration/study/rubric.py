"""What reviewers are asked, and on which scale."""

from difflib import get_close_matches
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from calibration.errors import InputError
from calibration.identity import digest
from calibration.io.cells import AnyCase, Flag, Name, Names, Number, explain
from calibration.io.columns import column_name
from calibration.io.source import Source
from calibration.study.records import Item, version_number
from calibration.study.scale import KINDS, Choice, Ordinal, Scale
from calibration.wording import listed, number

MAX_LEVELS = 21
MAX_CRITERIA = 50
MAX_REASONS = 20
MAX_MODE_NAME = 60

Need = Annotated[Literal["passages", "reference"], AnyCase]


def _needs(cell: Any) -> Any:
    names = [cell] if isinstance(cell, str) else cell
    return ["passages" if name == "contexts" else name for name in names] if isinstance(names, list) else names


def _version(cell: Any) -> int:
    return version_number(str(cell))


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _read_keys_in_any_case(cls, tree: Any) -> Any:
        if not isinstance(tree, dict):
            return tree
        return {column_name(key): value for key, value in tree.items() if value is not None}


class Example(_Section):
    """An answer that shows what a level means."""

    level: Number
    answer: str
    question: str = ""
    reason: str = ""
    # Where the example is one of the study's answers, its question no longer counts in any rate.
    question_id: str = ""


@lru_cache(maxsize=1000)
def _scale(name: str, kind: str, labels: tuple[tuple[float, str], ...], options: tuple[str, ...], accept: Any) -> Scale:
    if labels:
        return Ordinal(name, dict(sorted(labels)), accept)
    return KINDS[kind].of(name, options, accept or ()) if kind in KINDS else Choice(name)


def _accept(cell: Any, info: ValidationInfo) -> Any:
    """A level, or a category's options."""
    is_list = info.data.get("kind") in KINDS and not info.data.get("levels")
    return TypeAdapter(Names if is_list else Number).validate_python(cell)


class Criterion(_Section):
    name: Name
    kind: Annotated[str, AnyCase] = ""
    question: str
    guidance: str = ""
    needs: Annotated[tuple[Need, ...], BeforeValidator(_needs)] = ()
    levels: dict[Number, Name] = Field(default={}, max_length=MAX_LEVELS)
    anchors: dict[Number, str] = {}
    options: Names = Field(default=(), max_length=MAX_LEVELS)
    accept: Annotated[Any, BeforeValidator(_accept)] = None
    metrics: Names = ()
    # Failure modes that a reviewer can tick beside it.
    reasons: Names = Field(default=(), max_length=MAX_REASONS)
    examples: tuple[Example, ...] = ()
    # A reviewer who rejects an answer is asked what is wrong with it.
    asks_note: Flag = False
    # For a failure mode, the names under which notes were sorted into it or it was ticked.
    formerly: Names = ()
    # The first rubric version in which the criterion meant what it means now. Older ratings don't count.
    since: int = Field(default=1, ge=1)

    @model_validator(mode="after")
    def _check_scale(self) -> Self:
        if len(self.levels) == 1:
            raise ValueError(f"{self.name!r} needs at least two levels")
        if self.kind not in KINDS and (meant := get_close_matches(self.kind, KINDS, 1)):
            raise ValueError(f"`kind` of {self.name!r} is {self.kind!r}. Did you mean `{meant[0]}`")
        if (self.levels or self.kind not in KINDS) and bool(self.levels) != (self.accept is not None):
            raise ValueError(f"{self.name!r} needs both `levels` and `accept`, or neither if it is only for pairs")
        if self.levels and self.accept not in sorted(self.levels)[1:]:
            raise ValueError(f"`accept` of {self.name!r} must be one of {listed(map(number, sorted(self.levels)[1:]))}")
        if not {*self.anchors, *(example.level for example in self.examples)} <= self.scale.labels.keys():
            raise ValueError(f"{self.name!r} has an anchor or example for a level that it lacks")
        return self

    @property
    def scale(self) -> Scale:
        return _scale(self.name, self.kind, tuple(self.levels.items()), self.options, self.accept)

    @property
    def names(self) -> set[str]:
        """All that it has been called, in lower case."""
        return {name.casefold() for name in (self.name, *self.formerly)}

    def applies_to(self, item: Item) -> bool:
        present = {"passages": any(text.strip() for text in item.contexts), "reference": bool(item.reference.strip())}
        return all(present[need] for need in self.needs)


def failure_mode(name: str, question: str = "") -> Criterion:
    return Criterion(name=name, kind="failure", question=question or f"Does the answer have this fault: {name}?")


class Rubric(_Section):
    name: Name
    version: Annotated[int, BeforeValidator(_version)] = 1
    criteria: tuple[Criterion, ...] = Field(min_length=1, max_length=MAX_CRITERIA)
    # The versions before this one, oldest first. Each has a file of its own.
    earlier: tuple["Rubric", ...] = Field(default=(), exclude=True, repr=False)

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if len({criterion.name.casefold() for criterion in self.criteria}) < len(self.criteria):
            raise ValueError("two criteria have the same name")
        return self

    def as_of(self, rubric_version: str) -> "Rubric":
        """The wording that a row was made under."""
        return next((old for old in self.earlier if old.version == version_number(rubric_version)), self)

    def counts(self, criterion: str, rubric_version: str) -> bool:
        """Whether a row made under that version speaks of what the criterion means now."""
        now = self.find(criterion)
        if now is None or version_number(rubric_version) < now.since:
            return False
        # These only matter where a change of scale was undone, or a change of meaning undone and brought back.
        then = self.as_of(rubric_version).find(criterion) or now
        return (then.scale.levels, then.options) == (now.scale.levels, now.options) and then.since >= now.since

    def find(self, name: str) -> Criterion | None:
        wanted = name.strip().casefold()
        return next((criterion for criterion in self.criteria if criterion.name.casefold() == wanted), None)

    def require(self, name: str) -> Criterion:
        if criterion := self.find(name):
            return criterion
        raise InputError(f"The rubric has no criterion {name!r}. It has: {listed(c.name for c in self.criteria)}.")

    @property
    def rated(self) -> tuple[Criterion, ...]:
        return tuple(criterion for criterion in self.criteria if not criterion.scale.for_pairs)

    @property
    def modes(self) -> list[Criterion]:
        """The failure modes: the criteria's `reasons`, then the other failure criteria. A new one comes last."""
        own = [criterion for criterion in self.criteria if criterion.scale.is_failure]
        modes: dict[str, Criterion] = {}
        for reason in (reason for criterion in self.criteria for reason in criterion.reasons):
            if mode := next((each for each in own if reason.casefold() in each.names), None):
                modes.setdefault(mode.name.casefold(), mode)
            elif not self.find(reason):
                modes.setdefault(reason.casefold(), failure_mode(reason))
        return list((modes | {mode.name.casefold(): mode for mode in own}).values())

    def mode(self, name: str) -> Criterion | None:
        """The mode that has, or had, this name."""
        return next((mode for mode in self.modes if name.strip().casefold() in mode.names), None)

    def name_today(self, ticked: str) -> str:
        """What a stored tick is now called. One that the rubric no longer has keeps its name."""
        mode = self.mode(ticked)
        return mode.name if mode else ticked

    @property
    def overall(self) -> Criterion | None:
        """The criterion that says which of two answers is better, all things considered."""
        for_pairs = [criterion for criterion in self.criteria if criterion.scale.for_pairs]
        return self.find("overall") or (for_pairs[0] if len(for_pairs) == 1 else None)

    @property
    def digest(self) -> str:
        return digest(self.model_dump(mode="json", exclude_defaults=True))

    def to_tree(self) -> dict[str, Any]:
        """The rubric as it is written in YAML."""
        tree = self.model_dump(mode="json", exclude_defaults=True)
        for criterion in tree["criteria"]:
            for field in ("levels", "anchors"):
                if field in criterion:
                    criterion[field] = {_whole(float(level)): text for level, text in criterion[field].items()}
            if "levels" in criterion:
                criterion["accept"] = _whole(criterion["accept"])
            for example in criterion.get("examples", ()):
                example["level"] = _whole(example["level"])
        return tree


# For results that are only gated, and belong to no study.
NO_RUBRIC = Rubric.model_construct(name="none", criteria=())


def _whole(value: float) -> float:
    return int(value) if value.is_integer() else value


def parse_rubric(tree: Any, where: str) -> Rubric:
    if not isinstance(tree, dict):
        raise InputError(f"{where}: a rubric needs a `name` and a list of `criteria`.")
    try:
        return Rubric.model_validate(tree)
    except ValidationError as error:
        raise InputError(f"{where}: {explain(error)}") from None


def read_rubric(path: Path | Source) -> Rubric:
    from calibration.io.yaml_files import read_yaml  # a gate on a results file reads no YAML

    return parse_rubric(read_yaml(path), str(path))


def built_in_rubrics() -> dict[str, str]:
    """The YAML text of each built-in rubric, by name."""
    shipped = sorted((files("judgeproof_data") / "rubrics").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".yaml"): file.read_text(encoding="utf-8") for file in shipped}


def load_rubric(file_or_built_in: str) -> Rubric:
    if Path(file_or_built_in).is_file():
        return read_rubric(Path(file_or_built_in))
    return load_built_in(file_or_built_in)


def load_built_in(name: str) -> Rubric:
    from calibration.io.yaml_files import parse_yaml

    built_in = built_in_rubrics()
    if name not in built_in:
        raise InputError(f"{name!r} is neither a file nor a built-in rubric ({listed(built_in)}).")
    return parse_rubric(parse_yaml(built_in[name], name), name)
