"""A run as rows of a study."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from calibration.errors import Problem
from calibration.gate.results import Results
from calibration.identity import match_questions
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.io.source import Source
from calibration.study.model import Study
from calibration.study.production import only_answers
from calibration.study.records import Item, Record
from calibration.study.tables import ITEMS, JUDGES, SCORES, Rows, Table


def run_rows(
    results: Results, options: ImportOptions, study: Study, version: str, like: str | None, ids_taken: Collection[str]
) -> tuple[list[Rows], list[Problem]]:
    """A run's answers and scores under the name `version`, and the warnings from reading them.

    Its questions take the ids and tags that they have in the version `like`, so that the two can be compared.
    """
    read, own_version, warnings = results.study, results.rows[0].item.version, []
    if (
        isinstance(results.source, Source) and not results.has_criteria
    ):  # only an import knows which criterion a tool's metric is for
        others = {item.id: item for item in study.items if item.version != version}
        without = only_answers(replace(study, items=tuple(others.values())), others)
        own_version = version if len(read.versions) == 1 and options.version else own_version
        merged = plan_import(without, [results.source], options.but(version=own_version)).merged
        read, warnings = merged.study, merged.warnings
    items = _fitted([item for item in read.items if item.version == own_version], study, version, like, ids_taken)
    scores = [replace(s, item_id=items[s.item_id].id) for s in read.scores if s.item_id in items]
    used = {score.judge for score in scores}
    tables: dict[Table, Sequence[Record]] = {
        ITEMS: list(items.values()),
        JUDGES: [judge for judge in read.judges if judge.name in used],
        SCORES: scores,
    }
    rows = [
        Rows(table, results.source, list(records), list(range(1, len(records) + 1)), unit=table.noun)
        for table, records in tables.items()
    ]
    return rows, warnings


def answer_key(item: Item) -> tuple[str, str]:
    """Knows an answer again, whatever its id and version."""
    return item.question_digest or item.question_id, item.seen._replace(reference="").digest()


def _fitted(
    items: Sequence[Item], study: Study, version: str, like: str | None, ids_taken: Collection[str]
) -> Mapping[str, Item]:
    """Each answer as the study is to have it, by its id in the results."""
    held = {answer_key(item): item for item in study.items if item.version == version}
    taken = {item.id for item in study.items if item.version != version}.union(ids_taken)
    known = {item.question_id: item for item in study.items if like in (None, item.version)}
    names = match_questions((item.question_key for item in known.values()), [item.question_key for item in items])
    return {
        item.id: held.get(answer_key(item))
        or replace(
            item,
            # Results often number their answers anew each week.
            id=f"{version}/{item.id}" if item.id in taken else item.id,
            question_id=name,
            tags=tuple(dict.fromkeys(known.get(name, item).tags + item.tags)),
            version=version,
        )
        for item, name in zip(items, names, strict=True)
    }
