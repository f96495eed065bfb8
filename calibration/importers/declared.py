"""What the user declares of a file's judges, version and sample, applied to its rows."""

from collections.abc import Sequence
from dataclasses import replace

from calibration.errors import InputError
from calibration.identity import digest
from calibration.importers.options import ImportOptions
from calibration.study.records import Judge, Sample, SampleKind, option_value
from calibration.study.tables import (
    DECISIONS,
    ITEMS,
    JUDGE_PREFERENCES,
    JUDGES,
    PREFERENCES,
    RATINGS,
    SAMPLES,
    SCORES,
    Rows,
)
from calibration.wording import listed


def completed(options: ImportOptions, judge: Judge, path: object) -> Judge:
    """The judge with the declared model and options. What the results say themselves can't be overruled."""
    said = Judge(name="", model=options.judge_model or "", options=option_value(dict(options.judge_options)))
    if differences := said.differences(judge):
        raise InputError(f"{path}: the results themselves say of {judge.name} that its {'; its '.join(differences)}.")
    return replace(judge, model=judge.model or said.model, options={**said.options, **judge.options})


def with_declared(options: ImportOptions, files: Sequence[Rows]) -> list[Rows]:
    """The rows of files that belong together, with what is declared of them."""
    files = list(files)
    for rows in files:
        if (
            options.version
            and rows.table is ITEMS
            and (others := {i.version for i in rows.records} - {options.version})
        ):
            raise InputError(
                f"{rows.path}: its answers name their own version ({listed(sorted(others))}), not {options.version!r}."
            )
    if files and (options.judge_model or options.judge_options):
        files = [rows for rows in files if rows.table is not JUDGES] + [_judges(options, files)]
    if files and options.sample:
        files.append(samples_of(files, options.sample))
    return files


def _judges(options: ImportOptions, files: Sequence[Rows]) -> Rows:
    judges = {
        row.judge: Judge(name=row.judge) for f in files if f.table in (SCORES, JUDGE_PREFERENCES) for row in f.records
    }
    judges |= {judge.name: judge for rows in files if rows.table is JUDGES for judge in rows.records}
    result = Rows(JUDGES, files[0].path, unit="judge")
    for position, judge in enumerate(judges.values(), start=1):
        result.add(position, completed(options, judge, files[0].path))
    return result


def samples_of(files: Sequence[Rows], kind: SampleKind) -> Rows:
    """The labelled answers of these files or, where they bring no labels, all their answers."""
    labelled = {
        i for f in files if f.table in (RATINGS, PREFERENCES, DECISIONS) for row in f.records for i in row.item_ids
    }
    ids = labelled or {item.id for rows in files if rows.table is ITEMS for item in rows.records}
    ids -= {sample.item_id for rows in files if rows.table is SAMPLES for sample in rows.records}
    # Named by its content, so that importing the same files again adds nothing.
    batch = f"import-{kind}-{digest(sorted(ids))[7:15]}"
    result = Rows(SAMPLES, files[0].path, unit="answer")
    for position, item_id in enumerate(sorted(ids), start=1):
        result.add(position, Sample(item_id=item_id, batch=batch, kind=kind))
    return result
