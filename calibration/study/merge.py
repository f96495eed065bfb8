"""Adding rows to a study: every check that spans rows, and what an import really changes."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from calibration.errors import InputError, Problem
from calibration.identity import canonical, digest
from calibration.study.current_ratings import latest
from calibration.study.golden import GoldenSet, joined_answers, with_earlier_wordings
from calibration.study.golden_merge import disagreements, merged_golden, without_what_the_set_settles
from calibration.study.judge_name import BASELINE_PREFIX, JudgeName
from calibration.study.model import Study
from calibration.study.readings import readings_apart
from calibration.study.records import AboutPair, GoldenQuestion, Item, Judge, Member, PassageMark, Record, Score, Task
from calibration.study.tables import (
    GOLDEN,
    ITEMS,
    JUDGED,
    JUDGES,
    MEMBERS,
    PLANTED_SCORES,
    RATINGS,
    SCORES,
    TABLES,
    TASKS,
    Rows,
    Table,
)
from calibration.wording import counted, excerpt, listed


@dataclass
class Merged:
    """The study with the rows added, and the difference from what it was."""

    study: Study
    added: dict[Table, list[Any]] = field(default_factory=dict)
    filled_in: dict[Table, list[Any]] = field(default_factory=dict)
    # The study's own rows that came again. They stay if the change that first added them is undone.
    repeated: dict[Table, list[Any]] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def changed(self) -> bool:
        return any(self.added.values()) or any(self.filled_in.values())

    def describe(self) -> str:
        parts = [counted(len(rows), table.noun) for table, rows in self.added.items() if rows]
        parts += [f"details of {counted(len(rows), table.noun)}" for table, rows in self.filled_in.items() if rows]
        return ", ".join(parts) or "nothing new"


def merge(study: Study, incoming: Sequence[Rows]) -> Merged:
    """Add rows that belong together, such as one folder's. Nothing is added twice."""
    return _Merger(study).add(incoming)


def with_golden(study: Study, golden: Sequence[GoldenQuestion]) -> Merged:
    """The study with another golden set, which its answers have joined. Questions that have gone are not listed."""
    merger = _Merger(study)
    merger.take_golden(with_earlier_wordings(golden, study.golden))
    return merger.merged


class _Merger:
    def __init__(self, study: Study) -> None:
        self.merged = Merged(study)
        self.people = {member.name.casefold(): member.name for member in study.members}
        labels = study.ratings + study.preferences + study.passage_marks
        self.people |= {row.reviewer.casefold(): row.reviewer for row in labels}
        self.judge_names = {row.judge.casefold(): row.judge for row in study.scores + study.judge_preferences}
        self.judge_names |= {judge.name.casefold(): judge.name for judge in study.judges}
        self.criterion_names = {criterion.name.casefold(): criterion.name for criterion in study.rubric.criteria}
        self.renamed_judges: dict[str, str] = {}
        self.judges_with_rows: set[str] = set()
        self.planted_ids: set[str] = set()

    @property
    def study(self) -> Study:
        return self.merged.study

    def add(self, incoming: Sequence[Rows]) -> Merged:
        self.judges_with_rows = {
            row.judge.casefold() for rows in incoming if rows.table in JUDGED for row in rows.records
        }
        before = self.study
        for table in TABLES:
            if table is SCORES:
                incoming = self._planted_scores_apart(incoming)
            files = [rows for rows in incoming if rows.table is table]
            if table is RATINGS and before.releases:
                apart = [each for rows in files for each in readings_apart(before, self._all_checked(rows))]
                files, incoming = [rows for rows in apart if rows.table is RATINGS], [*incoming, *apart]
            self.merged.warnings += [warning for rows in files for warning in rows.warnings]
            if files and table is GOLDEN:
                self.take_golden(merged_golden(self.study.golden, files, self.merged.warnings))
                named = {row.key for rows in files for row in rows.records}
                self.merged.repeated[GOLDEN] = [row for row in before.golden if row.key in named]
            elif files:
                checked = list(map(self._all_checked, files))
                whole = self._append(table, checked) if table.on_repeat == "log" else self._unite(table, checked)
                changes: dict[str, Any] = {table.name: whole}
                self.merged.study = replace(self.study, **changes)
            if files and table is ITEMS and self.study.golden:
                self._join(self.study.golden, self.merged.added[ITEMS], self.study.golden)
                self._note_changes(ITEMS, before.items, self.study.items)
        return self.merged

    def _planted_scores_apart(self, incoming: Sequence[Rows]) -> Sequence[Rows]:
        """The files, with the scores of planted answers moved to their own table."""
        self.planted_ids = {planted.id for planted in self.study.planted}
        if not self.planted_ids:
            return incoming
        apart = [rows for rows in incoming if rows.table is not SCORES]
        for rows in (rows for rows in incoming if rows.table is SCORES):
            real = replace(rows, records=[], lines=[])
            planted = replace(rows, table=PLANTED_SCORES, records=[], lines=[], warnings=[])
            for line, score in zip(rows.lines, rows.records, strict=True):
                (planted if score.item_id in self.planted_ids else real).add(line, score)
            apart += [real, planted]
        return apart

    def _warn(self, text: str) -> None:
        self.merged.warnings.append(Problem(text))

    def take_golden(self, golden: Sequence[GoldenQuestion]) -> None:
        before = self.study
        self._note_changes(GOLDEN, before.golden, golden)
        self.merged.study = replace(before, golden=tuple(golden))
        self._join(self.merged.added[GOLDEN], before.items, before.golden)
        self._note_changes(ITEMS, before.items, self.study.items)

    def _join(self, met: Sequence[GoldenQuestion], items: Sequence[Item], before: Sequence[GoldenQuestion]) -> None:
        """Give answers what the set says, and warn of conflicts where `items` meet a question for the first time."""
        self.merged.warnings += disagreements(GoldenSet(met), items)
        joined = {item.id: item for item in joined_answers(self.study, before)}
        self.merged.study = replace(self.study, items=tuple(joined.get(item.id, item) for item in self.study.items))

    def _note_changes(self, table: Table, before: Iterable[Record], after: Sequence[Record]) -> None:
        known = {row.key: row for row in before}
        self.merged.added[table] = [row for row in after if row.key not in known]
        self.merged.filled_in[table] = [row for row in after if known.get(row.key, row) != row]

    def _all_checked(self, rows: Rows) -> Rows:
        return replace(rows, records=[self._checked(rows, index) for index in range(len(rows.records))])

    def _checked(self, rows: Rows, index: int) -> Record:
        row: Record = rows.records[index]
        try:
            if rows.table is not PLANTED_SCORES:
                self._check_answers(row)
            elif not self.planted_ids.issuperset(row.item_ids):
                raise InputError(f"there is no planted answer with the id {row.item_ids[0]!r}.")
            if spelled := self._spellings(rows.table, row):
                row = replace(row, **spelled)
            if isinstance(row, Judge):
                return self._told_apart(row)
            if isinstance(row, Score) and rows.table is SCORES:
                return row.read_for(self.study.item_by_id[row.item_id])
            return row
        except InputError as error:
            raise error.at(rows.where(index)) from None

    def _check_answers(self, row: Record) -> None:
        ids = row.item_ids
        for item_id in ids:
            if item_id not in self.study.item_by_id:
                raise InputError(f"there is no answer with the id {item_id!r}. Import the answers first.")
        if isinstance(row, AboutPair | Task) and len(ids) == 2:
            first, second = (self.study.item_by_id[item_id] for item_id in ids)
            if first is second or first.question_id != second.question_id:
                raise InputError(f"{first.id!r} and {second.id!r} are not two answers to one question.")
        if isinstance(row, PassageMark | Score):
            _check_passages(row, self.study.item_by_id[row.item_id])

    def _spellings(self, table: Table, row: Any) -> dict[str, Any]:
        """The known spelling of each of the row's names that differs from it only in letter case."""
        spelled: dict[str, Any] = {}
        for column in ("reviewer", "lead"):
            if name := getattr(row, column, None):
                spelled[column] = self.people.setdefault(name.casefold(), name)
        if isinstance(row, Member | Judge):
            names = self.people if table is MEMBERS else self.judge_names
            spelled["name"] = names.setdefault(row.name.casefold(), row.name)
        rubric = self.study.rubric
        if version := getattr(row, "rubric_version", ""):
            rubric = rubric.as_of(version)
        if table is TASKS:
            spelled["criteria"] = tuple(rubric.require(name).name for name in row.criteria)
        if table in JUDGED:
            if JudgeName.parse(row.judge).is_baseline:
                raise InputError(
                    f"judge names that start with {BASELINE_PREFIX!r} are kept for the built-in baselines."
                )
            judge = self.judge_names.setdefault(row.judge.casefold(), row.judge)
            spelled["judge"] = self.renamed_judges.get(judge, judge)
            spelled["criterion"] = self.criterion_names.get(row.criterion.casefold(), row.criterion)
        elif hasattr(row, "criterion"):
            spelled["criterion"] = rubric.require(row.criterion).name
        return {column: value for column, value in spelled.items() if value != getattr(row, column)}

    def _told_apart(self, judge: Judge) -> Judge:
        """The judge, renamed to `name@label` if the study knows its name under another fingerprint."""
        differences = self.study.judge(judge.name).differences(judge)
        if not differences:
            return judge
        if judge.name.casefold() not in self.judges_with_rows:
            raise InputError(f"the study's scores of {judge.name!r} came from another judge: {'; '.join(differences)}.")
        name = next(n for n in self._other_names(judge) if not self.study.judge(n).differences(judge))
        self.renamed_judges[judge.name] = name
        self._warn(f"{judge.name} is kept apart as {name}, since its {'; '.join(differences)}.")
        return replace(judge, name=name)

    def _other_names(self, judge: Judge) -> list[str]:
        labelled = [known.name for known in self.study.judges if known.name.startswith(judge.name + "@")]
        fingerprint = digest([judge.tool, judge.model, judge.options, judge.prompt_digest, judge.higher_is_better])
        model_differs = judge.model and self.study.judge(judge.name).model not in ("", judge.model)
        labels = [judge.model] if model_differs else []
        return labelled + [f"{judge.name}@{label}" for label in (*labels, fingerprint[7:15], fingerprint)]

    def _append(self, table: Table, files: Sequence[Rows]) -> tuple[Record, ...]:
        existing: tuple[Record, ...] = getattr(self.study, table.name)
        as_filed = [self._as_filed(table, row) for row in existing]
        own, held = dict(zip(as_filed, existing, strict=True)), Counter(as_filed)
        counting = {row.key: row for row in latest(as_filed)}
        added, repeated = self.merged.added.setdefault(table, []), self.merged.repeated.setdefault(table, [])
        for rows in files:
            if not rows.history:
                self._check_repeats(rows)
            last = {id(row) for row in latest(rows.records)} if existing and not rows.history else set()
            replacing, outdated = 0, 0
            for row in rows.records:
                # Counted, not just looked up: 5, then 4, then 5 again is three rows.
                same = next((each for each in self._readings(row) if held[each] > 0), None) if existing else None
                overruled = same is not None and id(row) in last and counting[row.key] != same
                if same is None or (overruled and _can_replace(same, counting[row.key])):
                    added.append(self._stamped(row))
                    replacing += row.key in counting
                    continue
                held[same] -= 1
                outdated += overruled
                if counting[row.key] == same or getattr(same, "rated_at", None):
                    repeated.append(own[same])
            self._warn_of_repeats(rows, replacing, outdated)
        return (*existing, *added)

    def _as_filed(self, table: Table, row: Any) -> Any:
        """One of the study's rows as an export holds it, to compare with a file's."""
        if table is SCORES:
            return row.read_for(self.study.item_by_id[row.item_id])
        return replace(row, rubric_version="1") if getattr(row, "rubric_version", None) == "" else row

    def _warn_of_repeats(self, rows: Rows, replacing: int, outdated: int) -> None:
        if replacing:
            self._warn(
                f"{rows.path}: {counted(replacing, rows.table.noun)} came again with other content. "
                "The latest counts, and the earlier is kept as history."
            )
        if outdated:
            self._warn(
                f"{rows.path}: for {counted(outdated, rows.table.noun)}, the study has one with a later time, which "
                "goes on counting. If that came from a wrong import, undo the import."
            )

    def _readings(self, row: Any) -> Iterable[Any]:
        """The ways in which the study may hold a row: one that names no rubric version, under any of them."""
        if getattr(row, "rubric_version", None) != "":
            return (row,)
        rubric = self.study.rubric
        return (replace(row, rubric_version=str(each.version)) for each in (*rubric.earlier, rubric))

    def _stamped(self, row: Any) -> Any:
        """A new row, with today's rubric version where it names none."""
        version = self.study.rubric.version
        unstamped = version > 1 and getattr(row, "rubric_version", None) == ""
        return replace(row, rubric_version=str(version)) if unstamped else row

    def _check_repeats(self, rows: Rows) -> None:
        first_index: dict[Hashable, int] = {}
        repeated = []
        for index, row in enumerate(rows.records):
            first = first_index.setdefault(row.key, index)
            if first != index and row != rows.records[first]:
                if rows.table in JUDGED:
                    raise InputError(
                        f"{rows.where(index)}: {rows.unit} {rows.lines[first]} already has another {rows.table.noun} "
                        f"by {row.judge!r} for {listed(map(repr, row.item_ids))}. Keep one, or give each run its "
                        "own judge name."
                    )
                repeated.append(rows.lines[index])
        if repeated:
            self._warn(
                f"{rows.path}: a {rows.table.noun} is given more than once "
                f"({rows.unit} {listed(dict.fromkeys(repeated), 5)}). "
                "The latest counts."
            )

    def _unite(self, table: Table, files: Sequence[Rows]) -> tuple[Record, ...]:
        before: dict[Hashable, Record] = {row.key: row for row in getattr(self.study, table.name)}
        united, golden = dict(before), GoldenSet(self.study.golden if table is ITEMS else ())
        origin: dict[Hashable, tuple[Rows, int]] = {}
        for rows in files:
            for index, row in enumerate(rows.records):
                known = united.setdefault(row.key, row)
                if known is row:
                    united[row.key] = self._stamped(row)
                    origin[row.key] = (rows, index)
                elif table.on_repeat == "fill" and known != row:
                    there = origin[row.key][0].where(origin[row.key][1]) if row.key in origin else "the study"
                    if isinstance(row, Item) and isinstance(known, Item):
                        row = without_what_the_set_settles(golden, known, row)
                    united[row.key] = _filled(table, known, row, rows.where(index), there)
        self._note_changes(table, before.values(), list(united.values()))
        named = {row.key for rows in files for row in rows.records} if before else set()
        self.merged.repeated[table] = [row for key, row in before.items() if key in named]
        return tuple(united.values())


def _check_passages(row: PassageMark | Score, item: Item) -> None:
    passages = len(item.contexts) or len(item.context_ids)
    if isinstance(row, PassageMark) and row.passage > passages:
        raise InputError(f"the answer {item.id!r} has {counted(passages, 'passage')}, so no passage {row.passage}.")
    if isinstance(row, Score) and passages and len(row.relevant_passages) not in (0, passages):
        verdicts = counted(len(row.relevant_passages), "verdict")
        raise InputError(f"`relevant_passages` has {verdicts}, but {item.id!r} has {counted(passages, 'passage')}.")


def _can_replace(again: Record, counting: Record) -> bool:
    """Whether a row that comes again counts again. The last import counts, but never over a later rating."""
    time, later = getattr(again, "rated_at", None), getattr(counting, "rated_at", None)
    return later is None or (time is not None and time >= later)


def _filled(table: Table, known: Record, new: Record, here: str, there: str) -> Record:
    """What is known, with its gaps filled from the new row. A contradiction is an error that names both."""
    changes: dict[str, Any] = {}
    for name in (column.name for column in fields(known)):
        ours, theirs = getattr(known, name), getattr(new, name)
        if theirs in (None, "", (), {}) or _comparable(ours) == _comparable(theirs):
            continue
        if name == "tags":
            changes[name] = tuple(dict.fromkeys(ours + theirs))
        elif name == "extra" or (table is JUDGES and name == "options"):
            changes[name] = {**ours, **theirs}
        elif ours in (None, "", (), {}):
            changes[name] = theirs
        else:
            subject = f"the answer {known.id!r}" if isinstance(known, Item) else f"this {table.noun}"
            advice = " A changed answer needs a new id." if table is ITEMS else ""
            was, now = _around_first_difference(str(ours), str(theirs))
            raise InputError(f"{here}: `{name}` of {subject} is {now!r} here, but {was!r} in {there}.{advice}")
    return replace(known, **changes)


def _comparable(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_comparable, value))
    return canonical(value) if isinstance(value, str) else value


def _around_first_difference(first: str, second: str) -> tuple[str, str]:
    shared = next(
        (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )
    start = max(0, shared - 40)
    opening = "…" if start else ""
    return opening + excerpt(first[start:]), opening + excerpt(second[start:])
