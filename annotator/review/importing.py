"""Importing files into a study: all of them or none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from annotator.review.workbook.read import Returned, read_returned, save_returned
from annotator.store.database import Database, Transaction
from annotator.store.studies import (
    StoredStudy,
    choose_study,
    create_study,
    find_study,
    lock_study,
    open_study,
    study_ids,
)
from calibration.errors import InputError, Problem
from calibration.importers.options import ImportOptions
from calibration.importers.plan import ImportPlan, plan_import
from calibration.importers.remedies import ImportRemedy
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.rubric import Rubric, read_rubric
from calibration.study.tables import Rows
from calibration.wording import listed


@dataclass
class Imported:
    """What an import did, or would do."""

    study: str
    created: bool = False
    # What each folder, or the single files together, added.
    added: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    # How the single files were read.
    import_plan: ImportPlan | None = None


def import_paths(transaction: Transaction, name: str | None, paths: Sequence[Path], options: ImportOptions) -> Imported:
    """Import into the study called `name`, which a folder or a rubric creates if it is missing."""
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: there is no such file or folder.")
    stored, created = _target(transaction, name, paths)
    imported = import_into(stored, paths, options)
    imported.created = created
    return imported


def _study_described_by(path: Path) -> Study | None:
    if path.is_dir():
        return Folder(path).empty_study() if Folder(path).find(RUBRIC_FILE) else None
    if path.name.casefold() != RUBRIC_FILE:
        return None
    rubric = read_rubric(path)
    return Study(name=rubric.name, rubric=rubric)


def _target(transaction: Transaction, name: str | None, paths: Sequence[Path]) -> tuple[StoredStudy, bool]:
    """The named study; else that of the folder's name, or the only one if it has the same rubric; else a new one."""
    described = next(filter(None, map(_study_described_by, paths)), None)
    if described is None:
        return lock_study(transaction, choose_study(transaction, name)), False
    found = find_study(transaction, name or described.name)
    ids = list(study_ids(transaction).values())
    if found is None and name is None and len(ids) == 1 and described.name == described.rubric.name:
        found = ids[0] if _is_known(described.rubric, open_study(transaction, ids[0]).rubric()) else None
    if found is not None:
        return lock_study(transaction, found), False
    return create_study(transaction, replace(described, name=name or described.name)), True


def _is_known(rubric: Rubric, within: Rubric) -> bool:
    return any(rubric.digest == each.digest for each in (within, *within.earlier))


def _agree_on_rubric(stored: StoredStudy, path: Path) -> Rubric:
    """The rubric that the path's rows were made under."""
    own, described = stored.rubric(), _study_described_by(path)
    if described is None:
        return own
    if _is_known(own, described.rubric) and own.digest != described.rubric.digest:
        stored.set_rubric(described.rubric)
    elif not _is_known(described.rubric, own):
        raise InputError(
            f"{path}: its rubric differs from that of the study {stored.name!r}.",
            remedy=ImportRemedy.OWN_STUDY_OR_CHANGE_RUBRIC,
        )
    return described.rubric


def _folder_rows(path: Path, made_under: Rubric, now: Rubric) -> list[Rows]:
    """A folder's rows. If it is from before the rubric was reworded, they stay under the wording that it has."""
    found = Folder(path).rows(made_under)
    for rows in found if made_under.version < now.version else ():
        if "rubric_version" in rows.table.columns:
            version = str(made_under.version)
            rows.records = [replace(row, rubric_version=row.rubric_version or version) for row in rows.records]
    return found


def returned_workbooks(paths: Sequence[Path]) -> dict[Path, Returned]:
    """The files that are reviewers' workbooks, filled in."""
    return {path: found for path in paths if not path.is_dir() and (found := read_returned(path))}


def import_into(stored: StoredStudy, paths: Sequence[Path], options: ImportOptions) -> Imported:
    imported = Imported(stored.name)
    rubrics = {path: _agree_on_rubric(stored, path) for path in paths}
    study = stored.load()
    for folder in (path for path in paths if path.is_dir()):
        merged = merge(study, options.applied_to(_folder_rows(folder, rubrics[folder], stored.rubric())))
        stored.apply(merged)
        study = merged.study
        imported.added.append((str(folder), merged.describe()))
        imported.warnings += merged.warnings
    returned = returned_workbooks(paths)
    files = [path for path in paths if not path.is_dir() and path not in returned]
    import_plan = plan_import(study, files, options)
    stored.apply(import_plan.merged)
    imported.import_plan = import_plan
    if files:
        imported.added.append((listed(files, 3), import_plan.merged.describe()))
    imported.added += [(str(path), save_returned(stored, found)) for path, found in returned.items()]
    imported.warnings += import_plan.merged.warnings
    return imported


class _RollBack(Exception):  # noqa: N818
    """Ends a transaction without keeping anything."""


def try_import(database: Database, name: str | None, paths: Sequence[Path], options: ImportOptions) -> Imported:
    """What `import_paths` would do, with every check that it makes."""
    with suppress(_RollBack), database.writing() as transaction:
        imported = import_paths(transaction, name, paths, options)
        raise _RollBack
    database.cache.clear()
    return imported
