"""Writing a study folder."""

import secrets
import shutil
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from calibration.errors import InputError, Problem
from calibration.io.delimited import csv_text
from calibration.io.files import decode_text, parse_json
from calibration.io.keeping import keep_copy
from calibration.io.yaml_files import yaml_text
from calibration.study.current_ratings import replaced_and_latest
from calibration.study.folder import FORMAT_VERSION, HISTORY_FOLDER, RUBRIC_FILE, STUDY_FILE, Folder
from calibration.study.history.earlier_export import only_in_export
from calibration.study.history.folder import history_files
from calibration.study.history.model import Entry, History
from calibration.study.model import Study
from calibration.study.plain import json_text
from calibration.study.records import Record
from calibration.study.rubric import Rubric
from calibration.study.tables import DECISIONS, ITEMS, JUDGES, RATINGS, READINGS, SCORES, TABLES, Table
from calibration.wording import listed

# The checksum of each file as it was written. Unlike times of change, these outlast a git checkout.
_WRITTEN_FILE = ".written"
# Flags that get a column only where some row has them.
_ONLY_IF_SET = ("was_nan", "cancelled", "open_ended", "no_answer", "override", "is_reference")


def study_files(study: Study) -> dict[str, str]:
    """The text of each file of the study's folder, by its path there."""
    about: dict[str, Any] = {"format_version": FORMAT_VERSION, "name": study.name}
    if study.notice:
        about["notice"] = study.notice
    if not study.highlight:
        about["highlight"] = False
    texts = {STUDY_FILE: yaml_text(about), RUBRIC_FILE: yaml_text(study.rubric.to_tree()), ITEMS.file: ""}
    texts |= {f"{HISTORY_FOLDER}/rubric-{old.version}.yaml": yaml_text(old.to_tree()) for old in study.rubric.earlier}
    for table in TABLES:
        rows: Sequence[Any] = getattr(study, table.name)
        if table is SCORES:
            rows = [score.read_for(study.item_by_id[score.item_id]) for score in study.scores]
        if study.rubric.version > 1 and "rubric_version" in table.columns:
            rows = [replace(row, rubric_version=row.rubric_version or "1") for row in rows]
        if table.on_repeat == "log":
            replaced, rows = replaced_and_latest(rows)
            if replaced:
                texts[f"{HISTORY_FOLDER}/{table.file}"] = table_text(table, replaced, study.rubric)
        if rows:
            texts[table.file] = table_text(table, rows, study.rubric)
    return texts


def _known(table: Table, row: Record) -> dict[str, Any]:
    cells = {name: getattr(row, name) for name in table.columns}
    return {name: cell for name, cell in cells.items() if cell not in (None, "", (), {})} | dict(row.extra)


def table_text(table: Table, rows: Iterable[Record], rubric: Rubric | None = None) -> str:
    known = [_known(table, row) for row in rows]
    for cells in known if rubric and table in (RATINGS, READINGS, DECISIONS) else ():
        if rubric and (criterion := rubric.as_of(cells.get("rubric_version", "")).find(cells["criterion"])):
            cells["value"] = criterion.scale.text(cells["value"])
    if table.file.endswith(".jsonl"):
        return "".join(json_text(cells) + "\n" for cells in known)
    if table is JUDGES:
        return yaml_text({cells.pop("name"): cells for cells in known})
    used = dict.fromkeys(
        name for cells in known for name, cell in cells.items() if cell is not False or name not in _ONLY_IF_SET
    )
    header = [name for name in table.columns if name in table.required or name in used]
    header += [name for name in used if name not in table.columns]
    return csv_text(header, ([_cell(cells.get(name)) for name in header] for cells in known))


def _cell(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    return json_text(value) if isinstance(value, tuple | list | dict) else value


def write_study(study: Study, folder: Path, history: History | None = None) -> list[Problem]:
    """Write a new folder, or bring an earlier export of this study up to date. Other files in it are left alone.

    Returns a warning for each file that was edited since, of which a copy is kept.
    """
    if folder.is_file():
        raise InputError(f"{folder}: this is a file. Name a folder to export to.")
    present = [file.relative_to(folder).as_posix() for file in Folder(folder).own_files()]
    if present and Folder(folder).study_file().name != study.name:
        raise InputError(
            f"{folder}: it holds {present[0]}, and is not an earlier export of {study.name!r}. Name a "
            "new or empty folder."
        )
    if present:
        _refuse_loss(
            folder, history or History(study, (), {t: list(map(Entry, getattr(study, t.name))) for t in TABLES})
        )
    texts = study_files(study)
    if history and history.changes:
        texts |= history_files(history)
    kept = [keep_copy(folder / name) for name in _edited(folder, present, texts)]
    texts[_WRITTEN_FILE] = json_text({name: _checksum(text.encode()) for name, text in texts.items()})
    # Every file is complete on disk before the first one is put in place.
    draft = folder / f".export-{secrets.token_hex(4)}"
    try:
        for name, text in texts.items():
            for path in (draft / name, folder / name):
                path.parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(text.encode())
        # First those that go: where letter case doesn't count, one of them may be a new file's namesake.
        for name in set(present) - texts.keys():
            (folder / name).unlink()
        for name in texts:
            (draft / name).replace(folder / name)
    except OSError as error:
        raise InputError(f"{folder}: the export can't be written ({error.strerror}).") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return kept


def _checksum(content: bytes) -> int:
    return zlib.crc32(content.replace(b"\r\n", b"\n"))  # git may change the line ends


def _edited(folder: Path, present: Sequence[str], texts: Mapping[str, str]) -> list[str]:
    """An export of judgeproof 0.2 has no list of what was written, so its rows alone are checked."""
    listing = folder / _WRITTEN_FILE
    written = parse_json(decode_text(listing.read_bytes(), listing), listing) if listing.is_file() else None
    if not isinstance(written, dict):
        return []
    harmless = {name: (written.get(name), _checksum(texts.get(name, "").encode())) for name in present}
    return [name for name in present if _checksum((folder / name).read_bytes()) not in harmless[name]]


def _refuse_loss(folder: Path, history: History) -> None:
    try:
        lacking = only_in_export(folder, history)
    except InputError as error:
        raise InputError(f"{error} So the folder is not overwritten. Name a new one.") from None
    if lacking:
        raise InputError(
            f"{folder}: it holds what the study lacks ({listed(lacking)}), so it is not overwritten. "
            "Name a new folder, or import this one first."
        )
