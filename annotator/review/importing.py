"""Importing files into a study: all of them or none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from annotator.review.batches.second_opinions import ask_second_opinions
from annotator.review.checks import go_on_with_checks
from annotator.review.history import restore_history
from annotator.review.workbook.read import Returned, read_returned
from annotator.review.workbook.save import save_workbook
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
from calibration.importers.declared import with_declared
from calibration.importers.options import ColumnNames, ImportOptions
from calibration.importers.plan import ImportPlan, overrules_values, plan_import
from calibration.io.source import Source
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.history.model import Kind
from calibration.study.merge import Merged, merge
from calibration.study.model import Study
from calibration.study.records import Subject
from calibration.study.rubric import Rubric, read_rubric
from calibration.study.tables import TABLES, Rows
from calibration.wording import listed

_COLUMN_NAMES = "import"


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
    # Its number in the history, unless it changed nothing, and whether it looks like a mistake.
    change: int | None = None
    is_doubtful: bool = False


def import_paths(transaction: Transaction, name: str | None, paths: Sequence[Path], options: ImportOptions) -> Imported:
    """Import into the study called `name`, which a folder or a rubric creates if it is missing."""
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: there is no such file or folder.")
    sources = [Source.of(path) for path in dict.fromkeys(paths)]
    stored, created = _target(transaction, name, sources)
    imported = import_into(stored, sources, options)
    imported.created = created
    return imported


def _study_described_by(source: Source) -> Study | None:
    if folder := source.folder:
        return Folder(folder).empty_study() if Folder(folder).find(RUBRIC_FILE) else None
    if source.file_name.casefold() != RUBRIC_FILE:
        return None
    rubric = read_rubric(source)
    return Study(name=rubric.name, rubric=rubric)


def _target(transaction: Transaction, name: str | None, sources: Sequence[Source]) -> tuple[StoredStudy, bool]:
    """The named study; else that of the folder's name, or the only one if it has the same rubric; else a new one."""
    described = next(filter(None, map(_study_described_by, sources)), None)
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


def with_rubric_of(study: Study, sources: Sequence[Source]) -> Study:
    """The study with a later version of its rubric, if a folder or a rubric.yaml has one. Another rubric is refused."""
    for source in sources:
        described = _study_described_by(source)
        if described is None or _is_known(described.rubric, study.rubric):
            continue
        if not _is_known(study.rubric, described.rubric):
            raise InputError(
                f"{source}: its rubric differs from that of the study {study.name!r}.",
                "Import it as a study of its own (--study NAME), or change this study's rubric with `judgeproof "
                "rubric FILE` and import the other files.",
            )
        study = replace(study, rubric=described.rubric)
    return study


def _folder_rows(path: Path, made_under: Rubric, now: Rubric) -> list[Rows]:
    """A folder's rows. If it is from before the rubric was reworded, they stay under the wording that it has."""
    found = Folder(path).rows(made_under)
    for rows in found if made_under.version < now.version else ():
        if "rubric_version" in rows.table.columns:
            version = str(made_under.version)
            rows.records = [replace(row, rubric_version=row.rubric_version or version) for row in rows.records]
    return found


def returned_workbooks(sources: Sequence[Source]) -> dict[Source, Returned]:
    """The files that are reviewers' workbooks, filled in."""
    return {each: found for each in sources if not each.folder and (found := read_returned(each))}


def remembered_names(stored: StoredStudy) -> ColumnNames:
    """What earlier imports were told of columns."""
    try:
        return TypeAdapter(ColumnNames).validate_python(stored.setting(_COLUMN_NAMES))
    except ValidationError:  # an export was edited by hand
        return ColumnNames()


def _named(source: Source, options: ImportOptions) -> str:
    name = source.path.resolve().name if source.path else source.file_name
    version = options.versions.get(source.name, options.version)
    return f"{name} as version {version}" if version else name


def import_into(stored: StoredStudy, sources: Sequence[Source], options: ImportOptions) -> Imported:
    """Import folders, then single files, then reviewers' workbooks, as one change in the study's history."""
    imported = Imported(stored.name)
    rubric = with_rubric_of(Study(name=stored.name, rubric=stored.rubric()), sources).rubric
    if rubric.digest != stored.rubric().digest:
        stored.describe(Kind.IMPORT, f"Imported version {rubric.version} of the rubric")
        stored.set_rubric(rubric)
    for folder in (each.folder for each in sources if each.folder):
        _import_folder(stored, folder, options, imported)
    returned = returned_workbooks(sources)
    if files := [each for each in sources if not each.folder and each not in returned]:
        _import_files(stored, files, options, imported)
    for source, found in returned.items():
        saved = save_workbook(stored, found)
        imported.added.append((source.name, saved.added))
        imported.warnings += saved.warnings
    if stored.journal.number is not None:
        ask_second_opinions(stored, None)
        go_on_with_checks(stored)
    names = listed((_named(each, options) for each in sources), 3)
    stored.describe(Kind.IMPORT, f"Imported {names}: {'; '.join(added for _, added in imported.added)}")
    imported.change = stored.journal.number
    return imported


def _import_folder(stored: StoredStudy, folder: Path, options: ImportOptions, imported: Imported) -> None:
    is_restored = restore_history(stored, folder)
    study, described = stored.load(with_excluded=True), _study_described_by(Source.of(folder))
    made_under = described.rubric if described else study.rubric
    merged = merge(study, with_declared(options, _folder_rows(folder, made_under, study.rubric)))
    stored.apply(merged)
    imported.warnings += merged.warnings
    if is_restored:
        whole = Merged(study, added={table: list(getattr(merged.study, table.name)) for table in TABLES})
        imported.added.append((str(folder), f"{whole.describe()}, with their history"))
        return
    imported.added.append((str(folder), merged.describe()))
    imported.warnings += _added_to_excluded(merged)
    imported.is_doubtful |= overrules_values(study, merged)


def _import_files(stored: StoredStudy, files: Sequence[Source], options: ImportOptions, imported: Imported) -> None:
    options = options.but(remembered=remembered_names(stored))
    plan = imported.import_plan = plan_import(stored.load(with_excluded=True), files, options)
    stored.apply(plan.merged)
    imported.added.append((listed(files, 3), plan.merged.describe()))
    imported.warnings += [*plan.merged.warnings, *_added_to_excluded(plan.merged)]
    imported.is_doubtful |= plan.is_doubtful
    if plan.merged.changed and options.to_remember() != options.remembered:
        stored.set_setting(_COLUMN_NAMES, asdict(options.to_remember()))


def _added_to_excluded(merged: Merged) -> list[Problem]:
    names = {
        (subject, getattr(row, column))
        for subject in Subject
        for table, rows in merged.added.items()
        if (column := table.owner_column(subject))
        for row in rows
    }
    return [
        Problem(f"The {subject} {name} is excluded, so what was imported of it doesn't count.")
        for subject, name in sorted(names)
        if name in merged.study.excluded(subject)
    ]


class _RollBack(Exception):  # noqa: N818
    """Ends a transaction without keeping anything."""


def try_import(database: Database, name: str | None, paths: Sequence[Path], options: ImportOptions) -> Imported:
    """What `import_paths` would do, with every check that it makes."""
    with suppress(_RollBack), database.writing() as transaction:
        imported = import_paths(transaction, name, paths, options)
        raise _RollBack
    database.cache.clear()
    return imported
