"""The gate's part in a release: a run as rows of a study, its verdict as a record, and the file to accept."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from calibration.errors import InputError, Problem
from calibration.findings import Severity
from calibration.gate.baseline import anchored_at_baseline, with_baseline
from calibration.gate.file import ThresholdsFile, parse_thresholds
from calibration.gate.results import Results
from calibration.gate.verdict import Verdict
from calibration.identity import match_questions
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.kernel.model import scores_in
from calibration.study.model import Study
from calibration.study.production import only_answers
from calibration.study.records import Item, JudgedChange, Record, Release, ReleaseDecision
from calibration.study.tables import ITEMS, JUDGES, SCORES, Rows, Table


def run_rows(
    results: Results, options: ImportOptions, study: Study, version: str, like: str | None = None
) -> tuple[list[Rows], list[Problem]]:
    """A run's answers and scores under the name `version`, and the warnings from reading them.

    Its questions take the ids and tags that they have in the version `like`, so that the two can be compared.
    """
    read, own_version, warnings = results.study, results.rows[0].item.version, []
    if not results.has_criteria:  # only an import knows which criterion a tool's metric is for
        others = {item.id: item for item in study.items if item.version != version}
        without = only_answers(replace(study, items=tuple(others.values())), others)
        own_version = version if len(read.versions) == 1 and options.version else own_version
        merged = plan_import(without, [Path(results.source)], replace(options, version=own_version)).merged
        read, warnings = merged.study, merged.warnings
    items = _fitted([item for item in read.items if item.version == own_version], study, version, like)
    scores = [replace(s, item_id=items[s.item_id].id) for s in read.scores if s.item_id in items]
    used = {score.judge for score in scores}
    tables: dict[Table, Sequence[Record]] = {
        ITEMS: list(items.values()),
        JUDGES: [judge for judge in read.judges if judge.name in used],
        SCORES: scores,
    }
    rows = [
        Rows(table, Path(results.source), list(records), list(range(1, len(records) + 1)), unit=table.noun)
        for table, records in tables.items()
    ]
    return rows, warnings


def answer_key(item: Item) -> tuple[str, str]:
    """Knows an answer again, whatever its id and version."""
    return item.question_digest or item.question_id, item.seen._replace(reference="").digest()


def _fitted(items: Sequence[Item], study: Study, version: str, like: str | None) -> Mapping[str, Item]:
    """Each answer as the study is to have it, by its id in the results."""
    held = {answer_key(item): item for item in study.items if item.version == version}
    taken = {item.id for item in study.items if item.version != version}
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


def release_record(verdict: Verdict, study: Study, version: str, baseline: str, at: datetime) -> Release:
    """What the study keeps of a gated run."""
    file, case, changes = verdict.file, verdict.case, []
    for each in case.comparisons:
        if each.rule and each.kind in ("baseline", "anchor"):
            found = each.change.interval()
            is_known = "curve" in each.rule.settings and verdict.outcome != "cannot_tell"
            ends = (round(end, 8) if is_known and end is not None else None for end in found[:3])
            changes.append(JudgedChange(each.rule.criterion, each.rule.judge, each.kind, each.fired, found.n, *ends))
    run = case.completed.run
    columns = ([mark for own in run.marks(rule).values() for mark in own] for rule in case.gate.rules)
    can_be_baseline = all(marks.count("failed") <= len(marks) / 2 and scores_in(marks) for marks in columns)
    stopping = [each for each in verdict.found if each.finding.severity >= Severity.FAILURE]
    rated = {criterion.name for criterion in study.rubric.rated}
    return Release(
        version=version,
        baseline_version=baseline,
        anchor_version=case.gate.anchor.version if case.gate.anchor else baseline,
        opened_at=at,
        gate=verdict.outcome,
        reasons=tuple(f"{each.finding.claim} {each.finding.evidence}".strip() for each in stopping),
        changes=tuple(changes),
        failed_otherwise=any(
            each.check not in ("overall_drop", "pass_rate_drop") or (each.rule and each.rule.criterion not in rated)
            for each in stopping
        ),
        max_drop=file.max_drop,
        next_thresholds=anchored_at_baseline(with_baseline(file, verdict.results, run)).to_text()
        if can_be_baseline
        else "",
    )


def accepted_file(release: Release, decision: ReleaseDecision) -> ThresholdsFile:
    """The thresholds file with the release as its baseline and anchor, and with who decided on what evidence."""
    if not release.next_thresholds:
        raise InputError(f"Too few answers of {release.version} have a score for it to be a baseline.")
    file = parse_thresholds(release.next_thresholds, Path(release.version))
    return anchored_at_baseline(file.model_copy(update={"baseline_version": release.version}), decision)
