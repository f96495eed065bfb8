"""What a caller hands in, as the files and options that the importers read; and their problems, back in Python."""

import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias, TypedDict

import numpy as np
import pandas as pd
from pydantic import BaseModel

from annotator.hints import for_command
from calibration.errors import InputError, Problem, ProblemError
from calibration.importers.options import ImportOptions
from calibration.io.files import MAX_NESTING
from calibration.study.records import SampleKind

StrPath: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = pd.DataFrame | Sequence[Mapping[str, Any]] | StrPath


class JudgeproofWarning(UserWarning):
    """Something that the command line would print as a warning."""


class ReadOptions(TypedDict, total=False):
    """The options that `judgeproof import` and `judgeproof gate` share. One that can be repeated is a dict."""

    version: str
    format: str
    columns: Mapping[str, str]
    id_column: str
    judge_model: str
    judge_options: Mapping[str, Any]
    directions: Mapping[str, str]


class AddOptions(ReadOptions, total=False):
    """The options of `judgeproof import`."""

    sample: SampleKind
    metrics: Mapping[str, str]
    ratings: Mapping[str, str] | Sequence[str] | str
    reviewer: str
    criterion: str
    tool: str
    sheet: str


def import_options(given: Mapping[str, Any], known: Iterable[str]) -> ImportOptions:
    if unknown := given.keys() - set(known):
        raise TypeError(f"There is no option {min(unknown)!r}. The options are: {', '.join(sorted(known))}.")
    said = {name: value for name, value in given.items() if value is not None}
    if said.get("sample") not in (None, "random", "targeted"):
        raise InputError(f"`sample` must be 'random' or 'targeted', not {said['sample']!r}.")
    if "version" in said:
        said["version"] = str(said["version"]).strip() or None
    if "id_column" in said:
        said["columns"] = {**said.get("columns", {}), "question_id": said.pop("id_column")}
    ratings = said.get("ratings", {})
    if not isinstance(ratings, Mapping):
        said["ratings"] = dict.fromkeys([ratings] if isinstance(ratings, str) else ratings, "")
    return ImportOptions(**said)


@dataclass
class Files:
    """Tables in memory, saved for as long as they are read, so that they are read exactly as a file would be."""

    folder: Path
    _names: dict[Path, str] = field(default_factory=dict)

    def path_of(self, data: Data, name: str = "table") -> Path:
        if isinstance(data, str | os.PathLike):
            return Path(data).expanduser()
        path = self.folder / str(len(self._names)) / f"{name}.jsonl"
        path.parent.mkdir()
        path.write_text("".join(json.dumps(_plain(row)) + "\n" for row in _records(data)), encoding="utf-8")
        self._names[path] = f"The {name}"
        return path

    def worded(self, text: str) -> str:
        """The text without the temporary paths."""
        for path, name in self._names.items():
            text = text.replace(f"{path}, line", f"{name}, row").replace(str(path), name)
        return text

    def warn(self, problems: Iterable[Problem | str]) -> None:
        for problem in problems:
            text = problem if isinstance(problem, str) else for_command(problem)
            warnings.warn(self.worded(text), JudgeproofWarning, stacklevel=3)


@contextmanager
def reading() -> Iterator[Files]:
    """A place for tables. An error within gains its hint."""
    with TemporaryDirectory(prefix="judgeproof-") as folder:
        files = Files(Path(folder))
        try:
            yield files
        except ProblemError as error:
            raise type(error)(files.worded(for_command(error.problem))) from None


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
