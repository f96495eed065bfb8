"""Picking traces for review, and turning them into a study's answers."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain, zip_longest

from pydantic import ValidationError

from calibration.analysis.baselines import BASELINES
from calibration.errors import InputError, Problem
from calibration.gate.file import ThresholdsFile
from calibration.identity import digest
from calibration.importers.rows import parse_row
from calibration.importers.tracing.rows import ENVIRONMENT, MOMENT, SPAN_ID, TRACE_ID, TRACE_TOOL
from calibration.io.cells import explain
from calibration.io.files import check_tree
from calibration.io.source import Source
from calibration.monitoring.requests import TraceSample
from calibration.monitoring.rules import calibrated_rules, judges_of, thresholds_named, usable_rules
from calibration.monitoring.traces import Traces, open_traces
from calibration.study.golden import gist
from calibration.study.model import Study
from calibration.study.records import Item, ReservedVersion, Score
from calibration.study.tables import ITEMS
from calibration.wording import counted, listed

# A key of an answer's `extra`.
PICKED_FOR = "picked_for"
# Many traces ask the same, or lack their text, so this many are read for each one that is wanted.
_SPARE = 20
_MOST_READ = 5000


@dataclass(frozen=True, kw_only=True)
class Picked:
    items: Sequence[Item]
    scores: Sequence[Score]
    # What they were drawn from, in words.
    method: str
    # Each trace's chance, where they were drawn at random.
    probability: float | None
    # The criteria of the rules that these traces can check.
    criteria: Sequence[str]
    warnings: Sequence[Problem]


class _Picker:
    def __init__(self, traces: Traces, pick: TraceSample, columns: Sequence[tuple[str, str]]) -> None:
        self.traces, self.pick, self.passed_over = traces, pick, 0
        self._columns = [(c, judge, column) for c, judge in columns if (column := traces.score_column(judge))]
        self._recent = f"moment >= to_timestamp({pick.start.timestamp()})" if pick.start else "true"

    def count(self, condition: str) -> int:
        return int(self.traces.query(f"SELECT count(*) FROM traces WHERE {self._recent} AND ({condition})")[0][0])

    def shuffled(self, condition: str, most: int, picked_for: str = "") -> Iterator[tuple[Item, list[Score]]]:
        rows = self.traces.query(
            f"""SELECT position, epoch(moment), declined {"".join(f", {column}" for *_, column in self._columns)}
            FROM traces WHERE {self._recent} AND ({condition})
            ORDER BY hash(xor(hash(position), hash({self.pick.seed or 0}))) LIMIT {min(most, _MOST_READ)}"""
        )
        texts = self.traces.texts_of([row[0] for row in rows])
        for position, seconds, declined, *values in rows:
            extra = {MOMENT: datetime.fromtimestamp(seconds, UTC).isoformat(), PICKED_FOR: picked_for}
            try:
                item = _as_answer(texts[position], declined, extra)
            except ValidationError as error:
                raise InputError(f"{self.traces.where(position)}: {explain(error)}") from None
            except ValueError as error:
                raise InputError(f"{self.traces.where(position)}: {error}") from None
            if item is None:
                self.passed_over += 1
                continue
            scored = zip(self._columns, values, strict=True)
            yield item, [_score(item, c, judge, value) for (c, judge, _), value in scored if value is not None]


def _score(item: Item, criterion: str, judge: str, value: float) -> Score:
    if math.isnan(value):
        return Score(item_id=item.id, judge=judge, criterion=criterion, status="failed", was_nan=True)
    return Score(item_id=item.id, judge=judge, criterion=criterion, score=value)


def _as_answer(cells: dict[str, str], declined: bool | None, extra: dict[str, str]) -> Item | None:
    """A trace as a study's answer. None for one without its question or its answer."""
    cells = {role: cell.replace("\x00", "") for role, cell in cells.items()}
    row = parse_row(0, cells)
    if row.answer is None or not row.details.get("question", "").strip():
        return None
    check_tree([row.details, row.answer], "in the trace")
    # Logs use an id again on another day, and the same trace must get the same id in any file.
    name = "trace-" + digest([cells.get("id", ""), extra[MOMENT], row.details["question"], row.answer])[7:23]
    extra = {**extra, TRACE_ID: cells.get("id", ""), "trace_version": row.version}
    extra |= {name: cells.get(name, "") for name in (SPAN_ID, TRACE_TOOL, ENVIRONMENT)}
    known = {
        "id": name,
        "question_id": name,
        "version": ReservedVersion.PRODUCTION.value,
        "answer": row.answer,
        "declined": declined,
    }
    item: Item = ITEMS.adapter.validate_python(row.details | known | {"extra": {k: v for k, v in extra.items() if v}})
    return item


def _targeted(picker: _Picker, aims: dict[str, str], study: Study) -> list[tuple[Item, list[Score]]]:
    """Draw for each aim in turn, since thumbs-down is rare beside the others. No question comes twice."""
    seen: set[Hashable] = {(gist(item), item.answer) for item in study.items if item.from_production}
    most = _SPARE * (picker.pick.size + len(seen))
    turns = zip_longest(*(picker.shuffled(condition, most, aim) for aim, condition in aims.items()))
    found: dict[Hashable, tuple[Item, list[Score]]] = {}
    for item, scores in filter(None, chain.from_iterable(turns)):
        if (gist(item), item.answer) not in seen:
            found.setdefault(gist(item), (item, scores))
        if len(found) == picker.pick.size:
            break
    return list(found.values())


def _at_random(picker: _Picker, condition: str) -> list[tuple[Item, list[Score]]]:
    found: dict[str, tuple[Item, list[Score]]] = {}
    for item, scores in picker.shuffled(condition, _SPARE * picker.pick.size):
        found[item.id] = (item, scores)
        if len(found) == picker.pick.size:
            break
    return list(found.values())


def _score_columns(study: Study, thresholds: ThresholdsFile | None) -> list[tuple[str, str]]:
    """Each judge that the study or the thresholds know, with its criterion."""
    rules = calibrated_rules(thresholds)
    columns = [(study.rubric.require(rule.criterion).name, judge) for rule in rules for judge in judges_of([rule])]
    return list(dict.fromkeys(columns + [(score.criterion, score.judge) for score in study.scores]))


def pick_traces(
    files: Sequence[Source], pick: TraceSample, study: Study, thresholds: ThresholdsFile | None = None
) -> Picked:
    """`thresholds` stands in for the request's file, where the caller has it or the study's own at hand."""
    thresholds = thresholds or thresholds_named(pick)
    columns = _score_columns(study, thresholds)
    with open_traces(files, pick, [judge for _, judge in columns]) as traces:
        rules, warnings = usable_rules(thresholds, traces, required=pick.thresholds is not None)
        traces.warnings += warnings
        picker = _Picker(traces, pick, columns)
        if pick.kind == "random":
            # A threshold promises nothing about an answer without a score, so a label on one would be wasted.
            condition = " OR ".join(f"({passes}) IS NOT NULL" for _, passes in rules) or "true"
            found, total = _at_random(picker, condition), picker.count(condition)
            method = f"from {counted(total, 'scored trace' if rules else 'trace')}"
        else:
            aims = {"thumbs-down": "down", "declined": "declined"}
            aims |= {"failed": " OR ".join(f"NOT ({passes})" for _, passes in rules)} if rules else {}
            found, total = _targeted(picker, aims, study), 0
            tally = {aim: sum(item.extra[PICKED_FOR] == aim for item, _ in found) for aim in aims}
            method = f"from traces ({listed(f'{count} {aim}' for aim, count in tally.items() if count)})"
    if not found:
        raise _nothing_to_pick(pick, picker.passed_over)
    if picker.passed_over:
        traces.warn(f"Passed over, for want of a `question` or an `answer`: {counted(picker.passed_over, 'trace')}.")
    if len(found) < pick.size:
        traces.warn(f"Only {counted(len(found), 'trace')} could be drawn.")
    return Picked(
        items=[item for item, _ in found],
        scores=[score for _, scores in found for score in scores if score.judge not in BASELINES],
        method=method + (f" since {pick.start:%Y-%m-%d}" if pick.start else ""),
        probability=len(found) / total if total else None,
        criteria=[rule.criterion for rule, _ in rules],
        warnings=traces.warnings,
    )


def _nothing_to_pick(pick: TraceSample, passed_over: int) -> InputError:
    if passed_over:
        return InputError(
            "These traces lack the `question` or the `answer` that reviewers must read.",
            "If those go by other names, give them with `--column question=NAME --column answer=NAME`.",
        )
    when = f" since {pick.start:%Y-%m-%d %H:%M}" if pick.start else ""
    if pick.kind == "random":
        return InputError(f"There is no trace to draw{when}.")
    return InputError(f"No trace{when} has a thumbs-down, declines or fails a threshold, but for those already drawn.")
