"""What a judge's YAML says."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator, model_validator

from calibration.errors import InputError
from calibration.io.cells import AnyCase, Flag, Name, Names, explain
from calibration.io.columns import column_name
from calibration.io.yaml_files import read_yaml
from calibration.judges.requests import Kind
from calibration.study.records import option_value
from calibration.study.rubric import Example, Need
from calibration.wording import listed

# Only what shapes a reply. litellm's other keywords include keys and addresses, which no file may set.
OPTIONS = (
    "temperature", "top_p", "top_k", "seed", "max_tokens", "frequency_penalty", "presence_penalty",
    "reasoning_effort", "thinking", "verbosity", "num_ctx",
)  # fmt: skip
# Ollama's window. Like a time-out, it decides whether there is a reply and not what that says.
WINDOW = "num_ctx"
# The value that keeps a default out of the request.
UNSET = "none"
_WAYS_TO_UNSET = ("none", "null", "unset", "default", "")
MAX_TREE_QUESTIONS = 100
_LEVEL_KINDS = ("rubric", "conversation")
_MODEL_KINDS = tuple(kind for kind in get_args(Kind) if kind != "entailment")
_KINDS_THAT_TAKE = {
    "criteria": ("rubric", "claims", "pairs", "tree", "conversation", "entailment"),
    "guidance": _MODEL_KINDS,
    "options": _MODEL_KINDS,
    "examples": _LEVEL_KINDS,
    "weighted": _LEVEL_KINDS,
    "may_not_apply": ("rubric",),
    "sees": (*_LEVEL_KINDS, "pairs", "tree"),
    "scope": ("conversation",),
    "tree": ("tree",),
}


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _read_keys_in_any_case(cls, tree: Any) -> Any:
        if not isinstance(tree, dict):
            return tree
        named = {column_name(key): value for key, value in tree.items() if value is not None}
        return {"criteria" if key == "criterion" else key: value for key, value in named.items()}


class Branch(_Part):
    """A yes/no question. Each side holds the next question, or a level by its number or label."""

    question: str = Field(min_length=1)
    yes: "Branch | str"
    no: "Branch | str"

    @field_validator("yes", "no", mode="before")
    @classmethod
    def _read_branch(cls, side: Any) -> Any:
        # Left to the union, a fault in a branch would be reported as "should be a string" as well.
        return cls.model_validate(side) if isinstance(side, dict) else side

    @property
    def leaves(self) -> list[str]:
        """The levels that the questions can lead to."""
        found = []
        for side in (self.yes, self.no):
            found += [side] if isinstance(side, str) else side.leaves
        return found

    @property
    def longest_path(self) -> list[str]:
        """The most questions that one answer can be asked."""
        below = [side.longest_path for side in (self.yes, self.no) if isinstance(side, Branch)]
        return [self.question, *max(below, key=len, default=[])]


def _one_or_many(cell: Any) -> Any:
    return [cell] if isinstance(cell, str) else cell


class Definition(_Part):
    name: Name | None = None
    kind: Annotated[Kind, AnyCase] = "rubric"
    criteria: Names = ()
    guidance: str = ""
    examples: tuple[Example, ...] = ()
    weighted: Flag = False
    # The judge may answer n/a, as a reviewer can.
    may_not_apply: Flag = False
    # What is shown beside the question and the answer. Unset, the criterion decides.
    sees: Annotated[tuple[Need, ...], BeforeValidator(_one_or_many)] | None = None
    scope: Annotated[Literal["turn", "conversation"], AnyCase] | None = None
    tree: Branch | None = None
    options: Annotated[dict[str, Any], BeforeValidator(option_value)] = {}
    # The judge that this one is meant to improve on, and the questions whose labels shaped it.
    improves: str = ""
    learned_from: Names = ()

    @field_validator("options")
    @classmethod
    def _check_options(cls, options: dict[str, Any]) -> dict[str, Any]:
        options = {column_name(name): value for name, value in options.items()}
        if unknown := options.keys() - set(OPTIONS):
            raise ValueError(f"{listed(sorted(unknown))} is not among {listed(OPTIONS)}")
        for name in options.keys() & {"temperature", "max_tokens"}:
            if str(options[name]).casefold() in _WAYS_TO_UNSET:
                options[name] = UNSET
        for name in options.keys() & {"max_tokens", WINDOW}:
            whole = type(options[name]) is int and options[name] > 0
            if not whole and (name, options[name]) != ("max_tokens", UNSET):
                raise ValueError(f"{name} must be a whole number above 0")
        if isinstance(options.get("thinking"), str):
            options["thinking"] = _thinking_of(options["thinking"])
        return options

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        for field in _KINDS_THAT_TAKE:
            if getattr(self, field) and not self.takes(field):
                raise ValueError(f"a judge of the kind `{self.kind}` takes no `{field}`")
        if self.kind == "tree" and self.tree is None:
            raise ValueError("a judge of the kind `tree` needs a file with a `tree` of questions")
        if self.tree and len(self.tree.leaves) > MAX_TREE_QUESTIONS + 1:
            raise ValueError(f"the tree has more than {MAX_TREE_QUESTIONS} questions, which is the limit")
        return self

    def takes(self, field: str) -> bool:
        return self.kind in _KINDS_THAT_TAKE[field]

    def to_tree(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def to_store(self) -> dict[str, Any]:
        """The definition as a study keeps it: every value as text, which is how judges.yaml is read back.

        The criteria are left out, since one judge may serve several.
        """
        return {field: _as_text(value) for field, value in self.to_tree().items() if field != "criteria"}


def _thinking_of(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise ValueError('thinking must be JSON, such as {"type": "enabled", "budget_tokens": 2000}') from None


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_text(inner) for key, inner in value.items()}
    return [_as_text(inner) for inner in value] if isinstance(value, list) else str(value)


def parse_definition(tree: Any, where: str) -> Definition:
    if not isinstance(tree, dict):
        raise InputError(f"{where}: a judge is described by fields such as `kind` and `guidance`.")
    try:
        return Definition.model_validate(tree)
    except ValidationError as error:
        raise InputError(f"{where}: {explain(error)}") from None


def read_definition(path: Path) -> Definition:
    return parse_definition(read_yaml(path), str(path))
