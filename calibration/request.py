"""What a user asks of one action. The command, the pages and Python all fill in the same model."""

import json
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from calibration.errors import InputError

R = TypeVar("R", bound="Request")


@dataclass(frozen=True)
class Flag:
    """How a field is given on the command line. Its `name` is the field's by default, and empty for an argument."""

    metavar: str | None
    help: str
    name: str | None = None
    short: str | None = None
    # For NAME=VALUE: whether the name may hold a `=` itself, and whether the value may be left out.
    has_free_names: bool = False
    may_lack_value: bool = False


def parse_pairs(flag: str, texts: Sequence[str], like: Flag | None = None) -> dict[str, str]:
    """Read `NAME=VALUE` texts."""
    pairs: dict[str, str] = {}
    for text in texts:
        if like and like.may_lack_value and "=" not in text:
            text += "="
        name, separator, value = text.rpartition("=") if like and like.has_free_names else text.partition("=")
        if not separator or not name.strip():
            raise InputError(f"{flag} takes NAME=VALUE, not {text!r}.")
        pairs[numbered(name.strip(), pairs) if flag == "--column" else name.strip()] = value.strip()
    return pairs


def numbered(role: str, taken: Container[str]) -> str:
    """A role's second column is `role_2`."""
    return next(name for at in count(1) if (name := role if at == 1 else f"{role}_{at}") not in taken)


class Request(BaseModel):
    """A field that has a `Flag` in its annotation is an option of the command. `model_fields_set` are those given."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def of(cls, **given: Any) -> Self:
        """The request, or an `InputError` that names the option. None stands for what was not given."""
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            fault = error.errors()[0]
            name = str(fault["loc"][0])
            cause = fault["msg"].replace("Input should", "should")
            raise InputError(f"{cls.spelt(name) or name}: {cause}.") from None

    @classmethod
    def flags(cls) -> dict[str, Flag]:
        return {n: each for n, field in cls.model_fields.items() for each in field.metadata if isinstance(each, Flag)}

    @classmethod
    def spelt(cls, field: str) -> str:
        name = cls.flags().get(field, Flag(None, "", "")).name
        return f"--{field.replace('_', '-')}" if name is None else name

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def as_request(self, kind: type[R]) -> R:
        """A request of another kind, with all that the two share."""
        return kind.of(**{name: getattr(self, name) for name in self.model_fields_set & kind.model_fields.keys()})

    def words(self) -> list[str]:
        """The arguments and flags that ask the same of the command."""
        words: list[str] = []
        for name, about in sorted(self.flags().items(), key=lambda each: each[1].name != ""):
            value, flag = getattr(self, name), self.spelt(name)
            if value == type(self).model_fields[name].default:
                continue
            if isinstance(value, Mapping):
                value = tuple(f"{k}={v if isinstance(v, str) else json.dumps(v)}" for k, v in value.items())
            if about.may_lack_value:
                value = tuple(each.removesuffix("=") if each.count("=") == 1 else each for each in value)
            for each in value if isinstance(value, tuple) else (value,):
                words += filter(None, [flag, "" if each is True else str(each)])
        return words
