"""What a caller hands in, as the sources and options that the importers read."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import date
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pydantic import BaseModel

from calibration.errors import InputError, Problem
from calibration.io.files import MAX_NESTING
from calibration.io.source import Source
from calibration.request import R

StrPath: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = pd.DataFrame | Sequence[Mapping[str, Any]] | StrPath


class JudgeproofWarning(UserWarning):
    """Something that the command line would print as a warning."""


def request_of(model: type[R], options: Mapping[str, Any], **named: Any) -> R:
    """The request for a function's `**options`, which may be any that the command has, and its `named` parameters."""
    known = model.flags().keys() - named.keys()
    if unknown := options.keys() - known:
        raise TypeError(f"There is no option {min(unknown)!r}. The options are: {', '.join(sorted(known))}.")
    return model.of(**options, **named)


def source_of(data: Data, name: str = "table") -> Source:
    if isinstance(data, str | os.PathLike):
        return Source.of(Path(data).expanduser())
    return Source(f"The {name}", [_plain(row) for row in _records(data)], name)


def warn(problems: Iterable[Problem | str]) -> None:
    for problem in problems:
        warnings.warn(str(problem), JudgeproofWarning, stacklevel=3)


def _records(data: Any) -> Iterable[Any]:
    if isinstance(data, pd.DataFrame):
        # A named index holds data, such as Phoenix's span ids. It may repeat a column.
        named = [name for name in data.index.names if name is not None and name not in data.columns]
        frame = data.reset_index(named) if named else data
        if frame.columns.has_duplicates:
            raise InputError(f"The table has two columns called {frame.columns[frame.columns.duplicated()][0]!r}.")
        return list(frame.to_dict("records"))
    if not isinstance(data, Sequence) or not all(isinstance(row, Mapping) for row in data):
        raise TypeError(f"Give a DataFrame, a list of dicts or a path, not a {type(data).__name__}.")
    return data


def _plain(value: Any, depth: int = 0) -> Any:
    """A cell as JSON can hold it. NaN stays, since Ragas means something by it."""
    if depth > MAX_NESTING:
        raise InputError(f"The table's values are nested more than {MAX_NESTING} deep, which is the limit.")
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple | set):
        return [_plain(inner, depth + 1) for inner in value]
    if isinstance(value, np.datetime64):
        return _plain(pd.Timestamp(value))
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist(), depth + 1)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, BaseModel):  # such as LangChain's documents and OpenAI's messages
        return _plain(value.model_dump(), depth + 1)
    if is_dataclass(value) and not isinstance(value, type):
        return {each.name: _plain(getattr(value, each.name), depth + 1) for each in fields(value)}
    return str(value)
