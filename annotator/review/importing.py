"""Importing files into a study: all of them or none."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from annotator.review.batches.second_opinions import ask_second_opinions
from annotator.review.checks import go_on_with_checks
from annotator.review.workbook.read import Returned, read_returned
from annotator.review.workbook.save import save_workbook
from annotator.store.access import Access, DirectAccess
from annotator.store.database import Database, Transaction
from annotator.store.stored_study import StoredStudy
from annotator.store.studies import choose_study, create_study, find_study, open_study, study_ids
from calibration.errors import InputError, Problem
from calibration.importers.declared import with_declared
from calibration.importers.options import ColumnNames, ImportOptions
from calibration.importers.plan import ImportPlan, overrules_values, plan_import
from calibration.io.source import Source
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.history.folder import read_history
from calibration.study.history.model import ChangeKind
from calibration.study.merge import Merged, merge
from calibration.study.model import Study
from calibration.study.records import Subject
from calibration.study.rubric import Rubric, read_rubric
from calibration.study.tables import ITEMS, TABLES, WORK, Rows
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


def import_paths(
    database: Database, name: str | None, paths: Sequence[Path], options: ImportOptions, *, dry_run: bool = False
) -> Imported:
    """Import into the study called `name`, which a folder or a rubric creates if it is missing."""
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: there is no such file or folder.")
    sources = [Source.of(path) for path in dict.fromkeys(paths)]
    with database.reading() as transaction:
        target = _target(transaction, name, sources)
    with suppress(_RollBack), ExitStack() as stack:
        if isinstance(target, Study):
            stored, plan = create_study(stack.enter_context(database.writing()), target), None
        else:
            work_out = partial(_plan_unless_restoring, sources=sources, options=options)
            stored, plan = stack.enter_context(DirectAccess(database, target).planning(work_out))
        imported = _store(stored, plan, sources, options)
        imported.created = isinstance(target, Study)
        if dry_run:
            raise _RollBack
    return imported


def import_into(access: Access, sources: Sequence[Source], options: ImportOptions) -> Imported:
    """Import folders, then single files, then reviewers' workbooks, as one change in the study's history."""
    with access.planning(partial(_plan_unless_restoring, sources=sources, options=options)) as (stored, plan):
        return _store(stored, plan, sources, options)


def _study_described_by(source: Source) -> Study | None:
    if folder := source.folder:
        return Folder(folder).empty_study() if Folder(folder).find(RUBRIC_FILE) else None
    if source.file_name.casefold() != RUBRIC_FILE:
        return None
    rubric = read_rubric(source)
    return Study(name=rubric.name, rubric=rubric)


def _target(transaction: Transaction, name: str | None, sources: Sequence[Source]) -> int | Study:
    """The named study; else that of the folder's name, or the only one if it has the same rubric; else a new one."""
    described = next(filter(None, map(_study_described_by, sources)), None)
    if described is None:
        return choose_study(transaction, name)
    found = find_study(transaction, name or described.name)
    ids = list(study_ids(transaction).values())
    if found is None and name is None and len(ids) == 1 and described.name == described.rubric.name:
        found = ids[0] if _is_known(described.rubric, open_study(transaction, ids[0]).rubric()) else None
    return replace(described, name=name or described.name) if found is None else found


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


@dataclass
class _Plan:
    imported: Imported
    rubric: Rubric
    merges: list[Merged]
    returned: dict[Source, Returned]
    # What to remember of the columns, if that is new.
    column_names: ColumnNames | None = None


def _plan_unless_restoring(stored: StoredStudy, sources: Sequence[Source], options: ImportOptions) -> _Plan | None:
    """A study without answers may take in an export's history first. It has no reviewer to keep waiting."""
    return _plan(stored, sources, options) if stored.has_had(ITEMS) else None


def _plan(
    stored: StoredStudy, sources: Sequence[Source], options: ImportOptions, restored: Sequence[Path] = ()
) -> _Plan:
    study, imported = with_rubric_of(stored.load(with_excluded=True), sources), Imported(stored.name)
    plan = _Plan(imported, study.rubric, [], returned_workbooks(sources))
    for folder in (each.folder for each in sources if each.folder):
        made_under = (_study_described_by(Source.of(folder)) or study).rubric
        plan.merges.append(
            merged := merge(study, with_declared(options, _folder_rows(folder, made_under, study.rubric)))
        )
        imported.warnings += merged.warnings
        if folder in restored:
            whole = Merged(study, added={table: list(getattr(merged.study, table.name)) for table in TABLES})
            imported.added.append((str(folder), f"{whole.describe()}, with their history"))
        else:
            imported.added.append((str(folder), merged.describe()))
            imported.warnings += _added_to_excluded(merged)
            imported.is_doubtful |= overrules_values(study, merged)
        study = merged.study
    if files := [each for each in sources if not each.folder and each not in plan.returned]:
        options = options.but(remembered=remembered_names(stored))
        read = imported.import_plan = plan_import(study, files, options)
        plan.merges.append(read.merged)
        imported.added.append((listed(files, 3), read.merged.describe()))
        imported.warnings += [*read.merged.warnings, *_added_to_excluded(read.merged)]
        imported.is_doubtful |= read.is_doubtful
        if read.merged.changed and options.to_remember() != options.remembered:
            plan.column_names = options.to_remember()
    return plan


def _store(stored: StoredStudy, plan: _Plan | None, sources: Sequence[Source], options: ImportOptions) -> Imported:
    rubric = plan.rubric if plan else with_rubric_of(Study(name=stored.name, rubric=stored.rubric()), sources).rubric
    if rubric.digest != stored.rubric().digest:
        stored.describe(ChangeKind.IMPORT, f"Imported version {rubric.version} of the rubric")
        stored.set_rubric(rubric)
    if plan is None:
        restored = [each.folder for each in sources if each.folder and restore_history(stored, each.folder)]
        plan = _plan(stored, sources, options, restored)
    for merged in plan.merges:
        stored.apply(merged)
    if plan.column_names:
        stored.set_setting(_COLUMN_NAMES, asdict(plan.column_names))
    imported = plan.imported
    for source, found in plan.returned.items():
        saved = save_workbook(stored, found)
        imported.added.append((source.name, saved.added))
        imported.warnings += saved.warnings
    if plan.returned or any(merged.added.get(table) for merged in plan.merges for table in WORK):
        ask_second_opinions(stored, None)
        go_on_with_checks(stored)
    names = listed((_named(each, options) for each in sources), 3)
    stored.describe(ChangeKind.IMPORT, f"Imported {names}: {'; '.join(added for _, added in imported.added)}")
    imported.change = stored.journal.number
    return imported


def restore_history(stored: StoredStudy, folder: Path) -> bool:
    """Give a study without answers the rows and the history of an export. False if nothing was restored.

    The folder is then imported as usual, which adds whatever was put in its files since.
    """
    history = None if stored.has_had(ITEMS) else read_history(folder)
    if history is not None:
        stored.restore_history(history)
    return history is not None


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
