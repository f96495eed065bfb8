"""What a run has still to do, and what that will cost."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from calibration.analysis.refusals import NOTHING_TO_GO_BY
from calibration.errors import InputError
from calibration.io.files import digest
from calibration.judges.client import Client, Connection
from calibration.judges.definition import Definition
from calibration.judges.fingerprints import JudgeRegistry, fingerprint
from calibration.judges.jobs import INPUT_DIGEST, NO_REPLY, Job, Row, has_failed, outcomes, size_of
from calibration.judges.kinds.choose import scorers_of
from calibration.judges.kinds.scorer import Scorer
from calibration.study.model import Study, latest
from calibration.study.records import Item, Judge, JudgePreference, Score
from calibration.wording import counted, listed

MAX_JUDGINGS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Selection:
    versions: Sequence[str] = ()
    # Only what people have rated, or have been given to rate.
    rated: bool = False
    item_ids: Collection[str] | None = None
    limit: int | None = None
    repeats: int = 1
    retry_failed: bool = False


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${max(amount, 0.0001):.4f}"


@dataclass
class Plan:
    client: Client
    repeats: int
    judges: list[Judge] = field(default_factory=list)
    # Each judge's name with a criterion that it scores.
    columns: list[tuple[str, str]] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    # Rows that take no call, and rows that an earlier run stored.
    free: list[Row] = field(default_factory=list)
    kept: list[Row] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def judgings(self) -> int:
        return sum(self.repeats - job.runs_done for job in self.jobs)

    def _total(self, measure: str) -> float:
        return float(sum((self.repeats - job.runs_done) * getattr(job.size, measure) for job in self.jobs))

    @property
    def calls(self) -> int:
        return round(self._total("calls"))

    @property
    def cost(self) -> float | None:
        price = self.client.price
        return price.of(self._total("prompt_tokens"), self._total("reply_tokens")) if price else None

    def describe(self) -> list[str]:
        criteria = defaultdict(list)
        for judge, criterion in self.columns:
            criteria[judge].append(criterion)
        who = "; ".join(f"{judge} on {listed(names)}" for judge, names in criteria.items())
        lines = [f"{'Judge' if len(criteria) == 1 else 'Judges'}: {who}."]
        if self.kept:
            failed = sum(map(has_failed, self.kept))
            lines += [f"Already stored: {counted(len(self.kept), 'result')}{f', {failed:,} failed' * bool(failed)}."]
        if self.free:
            lines += [f"Not applicable, for want of passages or a reference: {counted(len(self.free), 'score')}."]
        if not self.jobs:
            return [*lines, "No calls are needed."]
        exact = all(job.size.calls == 1 or job.scorer.on_pairs for job in self.jobs)
        tokens = float(f"{self._total('prompt_tokens') + self._total('reply_tokens'):.2g}")
        cost = "Its price is not known." if self.cost is None else f"Estimated cost: {dollars(self.cost)}."
        calls = f"{'' if exact else 'up to '}{counted(self.calls, 'call')}"
        return [*lines, f"To do: {calls} to {self.client.model}, about {tokens:,.0f} tokens. {cost}"]


def plan_run(study: Study, definition: Definition, connection: Connection, selection: Selection) -> Plan:
    scorers = scorers_of(definition, study.rubric)
    subjects = _Subjects(study, selection)
    client = Client(connection, definition.options, weighted=definition.weighted)
    plan, register = Plan(client, selection.repeats), JudgeRegistry(study)
    results: list[Row] = [*latest(study.scores), *study.current_judge_preferences]
    stored = {row.key: row for row in results}
    queue: dict[Hashable, tuple[tuple[bool, int], Job]] = {}
    for scorer in scorers:
        own = subjects.of(scorer)
        if all(any(map(scorer.lacks, items)) for items in own):
            plan.warnings.append(f"{scorer.criterion.name} needs {' and '.join(scorer.needs)}, which no answer has.")
            continue
        names = [register.enter(fingerprint(scorer, suffix, client)) for suffix in scorer.suffixes]
        plan.columns += [(name, scorer.criterion.name) for name in names]
        for rank, items in enumerate(own):
            blank = _blank_job(scorer, items, names)
            found = [stored.get(row.key) for row in blank.rows]
            if job := _still_to_do(plan, blank, found, selection):
                shared = not scorer.reads_answer and not job.runs_done
                key = (names[0], job.rows[0].extra[INPUT_DIGEST]) if shared else job.rows[0].key
                # What got no reply before goes last, so that it can't hold up the rest again.
                place, first = queue.get(key, ((any(found), rank), None))
                queue[key] = (place, replace(first, rows=first.rows + job.rows) if first else job)
    if not plan.columns:
        raise InputError(" ".join(plan.warnings))
    plan.jobs = [job for _, job in sorted(queue.values(), key=lambda entry: entry[0])]
    plan.judges = [judge for judge in register.entered.values() if judge not in study.judges]
    plan.warnings += register.warnings
    plan.warnings += [f"{client.model} doesn't take {n}={v}, so it runs without." for n, v in client.dropped.items()]
    return plan


def _blank_job(scorer: Scorer, items: tuple[Item, ...], names: Sequence[str]) -> Job:
    lack = next(filter(None, map(scorer.lacks, items)), None)
    prompts = [] if lack else scorer.prompts(*items)
    # Of the material alone: which examples are left out depends on ids, and the rest is in the fingerprint.
    extra = {INPUT_DIGEST: digest([prompt.material for prompt in prompts])[:23]}
    criterion = scorer.criterion.name
    rows: list[Row]
    if scorer.on_pairs:
        rows = [
            JudgePreference(item_a=a.id, item_b=b.id, judge=names[0], criterion=criterion, choice="tie", extra=extra)
            for a, b in (items, items[::-1])
        ]
    else:
        blanks = [Score(item_id=items[0].id, judge=name, criterion=criterion, extra=extra) for name in names]
        reason = f"{NOTHING_TO_GO_BY} the answer has no {lack}."
        rows = [replace(blank, status="not_applicable", reason=reason) if lack else blank for blank in blanks]
    size = size_of([prompt.text for prompt in prompts], sum(prompt.reply_tokens for prompt in prompts))
    return Job(scorer, items, tuple(rows), size)


def _still_to_do(plan: Plan, blank: Job, found: Sequence[Row | None], selection: Selection) -> Job | None:
    """Files under `plan.kept` or `plan.free` what takes no first call."""
    sent = blank.rows[0].extra[INPUT_DIGEST]
    # A results folder is often written anew under the same ids, and an old score must not stand for a new answer.
    rows = tuple(row for row in found if row and row.extra.get(INPUT_DIGEST, sent) == sent)
    failed = [row for row in rows if isinstance(row, Score) and has_failed(row)]
    if len(rows) < len(found) or any(selection.retry_failed or row.reason.startswith(NO_REPLY) for row in failed):
        if blank.size.calls:
            return blank
        plan.free += () if blank.scorer.on_pairs else blank.rows
        return None
    plan.kept += rows
    done = len(outcomes(rows[0]))
    return (
        replace(blank, rows=rows, runs_done=done) if blank.size.calls and not failed and done < plan.repeats else None
    )


class _Subjects:
    """The answers and pairs to judge. Those that people rate come first, and the rest question by question in an
    order that has nothing to do with their content, so a run that stops early still leaves a fair sample."""

    def __init__(self, study: Study, selection: Selection) -> None:
        if unknown := set(selection.versions) - set(study.versions):
            raise InputError(f"There is no version {min(unknown)!r}. There are: {listed(study.versions)}.")
        if not any(item.answer.strip() for item in study.items):
            raise InputError("There are no answers with text to judge. Import them first.")
        self.selection = selection
        labels = (*study.ratings, *study.preferences, *study.decisions, *study.passage_marks, *study.tasks)
        self.rated: set[frozenset[str]] = {frozenset([item_id]) for row in labels for item_id in row.item_ids}
        self.compared = {frozenset(row.item_ids) for row in labels if len(row.item_ids) == 2}
        self.items = [
            item
            for item in sorted(study.items, key=lambda item: (digest(["order", item.question_id]), item.id))
            if item.version in (selection.versions or study.versions)
            and (selection.item_ids is None or item.id in selection.item_ids)
        ]

    def _pairs(self) -> Iterator[tuple[Item, ...]]:
        by_question = defaultdict(list)
        for item in self.items:
            by_question[item.question_id].append(item)
        if sum(len(items) * (len(items) - 1) // 2 for items in by_question.values()) > MAX_JUDGINGS:
            raise InputError(f"These answers make more than {MAX_JUDGINGS:,} pairs, which is the limit. Name versions.")
        return (pair for items in by_question.values() for pair in combinations(items, 2))

    def _is_rated(self, items: tuple[Item, ...]) -> bool:
        if len(items) == 2 and self.compared:
            return frozenset(item.id for item in items) in self.compared
        return all(frozenset([item.id]) in self.rated for item in items)

    def of(self, scorer: Scorer) -> list[tuple[Item, ...]]:
        found = list(self._pairs()) if scorer.on_pairs else [(item,) for item in self.items]
        if not found:
            raise InputError("No question has two answers to compare." if scorer.on_pairs else "No answer is chosen.")
        first = [items for items in found if self._is_rated(items)]
        if self.selection.rated and not first:
            raise InputError("Nobody has rated, or been given, any of these answers yet.")
        rest = [] if self.selection.rated else [items for items in found if not self._is_rated(items)]
        return (first + rest)[: self.selection.limit]
