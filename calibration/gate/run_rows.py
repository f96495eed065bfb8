"""A gated run as rows for a study."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from calibration.analysis.gate.questions import folded_digest
from calibration.errors import Problem
from calibration.gate.run import Run
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.study.model import Study
from calibration.study.production import only_answers
from calibration.study.records import Item, Record, canonical
from calibration.study.tables import ITEMS, JUDGES, SCORES, Rows, Table


def run_rows(
    run: Run, options: ImportOptions, study: Study, version: str, like: str | None = None
) -> tuple[list[Rows], list[Problem]]:
    """A run's answers and scores under the name `version`, and the warnings from reading them.

    Its questions take the ids and tags that they have in the version `like`, so that the two can be compared.
    """
    results, own_version, warnings = run.results, run.version, []
    if not run.has_criteria:  # only an import knows which criterion a tool's metric is for
        others = {item.id: item for item in study.items if item.version != version}
        without = only_answers(replace(study, items=tuple(others.values())), others)
        own_version = version if len(results.versions) == 1 else run.version
        merged = plan_import(without, [Path(run.source)], replace(options, version=own_version)).merged
        results, warnings = merged.study, merged.warnings
    items = _fitted([item for item in results.items if item.version == own_version], study, version, like)
    scores = [replace(s, item_id=items[s.item_id].id) for s in results.scores if s.item_id in items]
    used = {score.judge for score in scores}
    tables: dict[Table, Sequence[Record]] = {
        ITEMS: list(items.values()),
        JUDGES: [judge for judge in results.judges if judge.name in used],
        SCORES: scores,
    }
    rows = [
        Rows(table, Path(run.source), list(records), list(range(1, len(records) + 1)), unit=table.noun)
        for table, records in tables.items()
    ]
    return rows, warnings


def answer_key(item: Item) -> tuple[str, str]:
    """Knows an answer again, whatever its id and version."""
    return item.question_digest or item.question_id, canonical(item.answer)


def _fitted(items: Sequence[Item], study: Study, version: str, like: str | None) -> Mapping[str, Item]:
    """Each answer as the study is to have it, by its id in the results."""
    held = {answer_key(item): item for item in study.items if item.version == version}
    taken = {item.id for item in study.items if item.version != version}
    question_ids, tags = defaultdict(set), {}
    for item in study.items:
        if like in (None, item.version):
            tags[item.question_id] = item.tags
        if like in (None, item.version) and item.question.strip():
            question_ids[folded_digest(item)].add(item.question_id)

    def fitted(item: Item) -> Item:
        same_text = question_ids.get(folded_digest(item), set())
        question_id = next(iter(same_text)) if len(same_text) == 1 else item.question_id
        return replace(
            item,
            # Results often number their answers anew each week.
            id=f"{version}/{item.id}" if item.id in taken else item.id,
            question_id=question_id,
            tags=tuple(dict.fromkeys(tags.get(question_id, ()) + item.tags)),
            version=version,
        )

    return {item.id: held.get(answer_key(item)) or fitted(item) for item in items}
