"""Answers that were drawn from production traces share a study's desk, and none of its figures.

They come from other questions than the study's, and most were picked for being bad.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from calibration.study.model import Study
from calibration.study.records import ReservedVersion
from calibration.study.tables import BATCHES, ITEMS, TABLES


def only_answers(study: Study, ids: Collection[str]) -> Study:
    """The study with just these answers, and just the rows and batches that are about them."""
    kept = set(ids)
    kept |= {planted.id for planted in study.planted if planted.item_id in kept}
    tables: dict[str, Any] = {
        table.name: tuple(row for row in getattr(study, table.name) if kept.issuperset(row.item_ids))
        for table in TABLES
    }
    gone = {sample.batch for sample in study.samples} - {sample.batch for sample in tables["samples"]}
    tables[BATCHES.name] = tuple(batch for batch in study.batches if batch.name not in gone)
    tables[ITEMS.name] = tuple(item for item in study.items if item.id in kept)
    return replace(study, **tables)


def without_traces(study: Study) -> Study:
    if ReservedVersion.PRODUCTION not in study.versions:
        return study
    return only_answers(study, [item.id for item in study.items if not item.from_production])


def only_traces(study: Study) -> Study:
    """The answers from traces as a study of their own, in which they are an ordinary version."""
    part = only_answers(study, [item.id for item in study.items if item.from_production])
    return replace(part, golden=(), items=tuple(replace(item, version="production") for item in part.items))
