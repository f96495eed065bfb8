"""What a run has still to do: which answers or pairs, in what order, and at what cost."""

import os
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from calibration.errors import InputError
from calibration.identity import digest
from calibration.judges.cost import Size, estimate_sentence
from calibration.judges.definition import Definition, parse_definition, read_definition
from calibration.judges.engine import Engine, Input, Scorer
from calibration.judges.entailment.engine import EntailmentEngine
from calibration.judges.fingerprints import JudgeRegistry, stored_definition, stored_judge
from calibration.judges.hosted.connection import Connection, HostedModel
from calibration.judges.hosted.engine import HostedEngine
from calibration.judges.jobs import INPUT_DIGEST, Job, Row, has_failed, outcomes
from calibration.judges.requests import JudgeRequest, Selection
from calibration.study.current_ratings import latest
from calibration.study.failure import Failure
from calibration.study.model import Study
from calibration.study.planted import only_planted
from calibration.study.records import ANSWER_DIGEST, Item, Judge, JudgePreference, Score
from calibration.wording import counted, listed

# `sha256:` and 16 digits.
_INPUT_DIGEST_LENGTH = 23
MAX_JUDGINGS = 1_000_000


@dataclass
class RunPlan:
    engine: Engine[Any]
    repeats: int
    # The way to its model, where it has one.
    connection: Connection | None = None
    # Whether its scores are of planted answers, which are kept apart.
    planted: bool = False
    # The judges that the study lacks, knows less of, or may learn more of in the run.
    judges: list[Judge] = field(default_factory=list)
    # Each judge's name with a criterion that it scores.
    columns: list[tuple[str, str]] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    # Rows that take no call, and rows that an earlier run stored.
    free: list[Row] = field(default_factory=list)
    kept: list[Row] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Of each stored judging whose cost is known: its size, and what it cost.
    paid: list[tuple[Size, float]] = field(default_factory=list)

    @property
    def judgings(self) -> int:
        return sum(self.repeats - job.runs_done for job in self.jobs)

    @property
    def size(self) -> Size:
        left = [(self.repeats - job.runs_done, job.size) for job in self.jobs]
        return Size(
            calls=sum(runs * size.calls for runs, size in left),
            prompt_tokens=sum(runs * size.prompt_tokens for runs, size in left),
            reply_tokens=sum(runs * size.reply_tokens for runs, size in left),
        )

    @property
    def cost(self) -> float | None:
        return self.cost_given(self.paid)

    def cost_given(self, paid: Sequence[tuple[Size, float]]) -> float | None:
        """The plan's cost, as guessed from its size and corrected by what these judgings really cost."""
        price = self.engine.price
        if price is None:
            return None
        guessed = sum(price.of(size.prompt_tokens, size.reply_tokens) for size, _ in paid)
        correction = sum(cost for _, cost in paid) / guessed if guessed else 1
        return correction * price.of(self.size.prompt_tokens, self.size.reply_tokens)

    def describe(self) -> list[str]:
        """Sentences on who judges, what is already there, and what is left."""
        criteria = defaultdict(list)
        for judge, criterion in self.columns:
            criteria[judge].append(criterion)
        who = "; ".join(f"{judge} on {listed(names)}" for judge, names in criteria.items())
        lines = [f"{'Judge' if len(criteria) == 1 else 'Judges'}: {who}."]
        if self.kept:
            stored = counted(len(self.kept), "result")
            if failed := sum(map(has_failed, self.kept)):
                stored += f", {failed:,} failed"
            lines.append(f"Already stored: {stored}.")
        if self.free:
            lines.append(f"Not applicable, for want of passages or a reference: {counted(len(self.free), 'score')}.")
        if not self.jobs:
            return [*lines, "No calls are needed."]
        exact = all(job.size.calls == 1 or job.scorer.on_pairs for job in self.jobs)
        work = self.engine.describe(self.size, exact=exact)
        if self.engine.remote:
            work += f" {estimate_sentence(self.cost)}"
        if self.engine.price and self.paid:
            work += f" That goes by what {counted(len(self.paid), 'answer')} really cost."
        return [*lines, work]


def plan_run(study: Study, definition: Definition, connection: Connection, selection: Selection) -> RunPlan:
    """Plan a run of the judge that a definition describes."""
    return replace(plan_with(study, engine_for(study, definition, connection), selection), connection=connection)


def plan_judging(study: Study, request: JudgeRequest, addresses: Mapping[str, str] = {}) -> RunPlan:
    """Plan the run that is asked for. `addresses` says where each model of the user's own last ran."""
    definition = definition_for(study, request)
    return plan_run(study, definition, _connection_for(study, request, definition, addresses), request)


def definition_for(study: Study, request: JudgeRequest) -> Definition:
    tree = request.definition
    if isinstance(tree, Path):
        tree = read_definition(tree).to_tree()
    on_top = {name: getattr(request, name) for name in ("name", "kind", "criteria", "weighted")}
    known = stored_definition(study, request.name) if request.name and tree is None else None
    if known and request.kind in (None, known.kind):
        tree, on_top["name"] = known.to_tree(), None
    tree = {**(tree or {}), **{name: value for name, value in on_top.items() if value}}
    return parse_definition(tree | {"options": {**tree.get("options", {}), **request.options}}, "The judge")


def _connection_for(
    study: Study, request: JudgeRequest, definition: Definition, addresses: Mapping[str, str]
) -> Connection:
    """Where no model is given, that of the judge which is named, on the server that it last ran on."""
    judge = stored_judge(study, request.name) if request.name and not request.model else None
    if judge is None or not judge.model or judge.definition.get("kind", "rubric") != definition.kind:
        return Connection.of(request)
    found = Connection.of(request.but(model=judge.model, api_base=request.api_base or addresses.get(judge.model)))
    if definition.kind == "entailment" or found.api_base or {"OPENAI_API_BASE", "OPENAI_BASE_URL"} & os.environ.keys():
        return found
    model = HostedModel(found)
    if model.provider == "openai" and not model.listing:
        raise InputError(
            f"{judge.model} seems to run on a server of your own. Give its --api-base, or name it with --model to send "
            "the answers to OpenAI."
        )
    return found


def engine_for(study: Study, definition: Definition, connection: Connection) -> Engine[Any]:
    if definition.kind == "entailment":
        return EntailmentEngine(definition, study, connection.model)
    if not connection.model:
        raise InputError(
            f"A {definition.kind} judge needs a model.",
            "Name one, as in --model openai/gpt-5.4-mini. The judge of --kind entailment needs no model or key.",
        )
    return HostedEngine(definition, study, connection)


def plan_with(study: Study, engine: Engine[Any], selection: Selection) -> RunPlan:
    """Plan the judgings whose results the study doesn't yet hold."""
    plan, registry, queue = (
        RunPlan(engine, selection.repeats, planted=selection.planted),
        JudgeRegistry(study),
        _Queue(),
    )
    if selection.planted:
        study = _planted_for(study, engine)
    subjects = _Subjects(study, selection)
    results: list[Row] = [*latest(study.scores), *study.current_judge_preferences]
    stored = {row.key: row for row in results}
    for scorer in engine.scorers:
        own = subjects.in_order(pairs=scorer.on_pairs)
        if all(any(map(scorer.lacks, items)) for items in own):
            plan.warnings.append(f"{scorer.criterion.name} needs {' and '.join(scorer.needs)}, which no answer has.")
            continue
        names = [registry.enter(engine.fingerprint(scorer, suffix)) for suffix in scorer.suffixes]
        plan.columns += [(name, scorer.criterion.name) for name in names]
        for rank, items in enumerate(own):
            blank = _blank_job(engine, scorer, items, names)
            found = [stored.get(row.key) for row in blank.rows]
            if job := _still_to_do(plan, blank, found, selection):
                queue.add(job, rank, tried_before=any(found))
    if not plan.columns:
        raise InputError(" ".join(plan.warnings))
    plan.jobs = queue.in_order()
    plan.judges = [judge for judge in registry.entered.values() if plan.jobs or judge not in study.judges]
    plan.warnings += registry.warnings + engine.warnings
    return plan


def _planted_for(study: Study, engine: Engine[Any]) -> Study:
    on_one_answer = all(scorer.reads_answer and not scorer.on_pairs for scorer in engine.scorers)
    if not on_one_answer or not all(study.rubric.find(scorer.criterion.name) for scorer in engine.scorers):
        raise InputError("Only a judge that scores one answer on a criterion of the rubric can be given planted ones.")
    planted = only_planted(study)
    if not planted.items:
        raise InputError("No faults have been planted yet.")
    return planted


class _Queue:
    """Jobs by their place in line. Answers whose judging would read the same share one job."""

    def __init__(self) -> None:
        self.jobs: dict[Hashable, Job] = {}
        self.places: dict[Hashable, tuple[bool, int]] = {}

    def add(self, job: Job, rank: int, *, tried_before: bool) -> None:
        row = job.rows[0]
        shared = not job.scorer.reads_answer and not job.runs_done
        key = (row.judge, row.extra[INPUT_DIGEST]) if shared else row.key
        if first := self.jobs.get(key):
            self.jobs[key] = replace(first, rows=first.rows + job.rows)
        else:
            # What got no reply before goes last, so that it can't hold up the rest again.
            self.jobs[key], self.places[key] = job, (tried_before, rank)

    def in_order(self) -> list[Job]:
        return [self.jobs[key] for key in sorted(self.jobs, key=self.places.__getitem__)]


def _blank_job(engine: Engine[Any], scorer: Scorer, items: tuple[Item, ...], names: Sequence[str]) -> Job:
    lack = next(filter(None, map(scorer.lacks, items)), None)
    read = Input() if lack else engine.input_of(scorer, items)
    extra = {INPUT_DIGEST: digest(list(read.material))[:_INPUT_DIGEST_LENGTH]}
    criterion = scorer.criterion.name
    rows: list[Row]
    if scorer.on_pairs:
        rows = [
            JudgePreference(item_a=a.id, item_b=b.id, judge=names[0], criterion=criterion, choice="tie", extra=extra)
            for a, b in (items, items[::-1])
        ]
    else:
        extra[ANSWER_DIGEST] = items[0].seen.digest()
        blanks = [Score(item_id=items[0].id, judge=name, criterion=criterion, extra=extra) for name in names]
        reason = Failure.MISSING_INPUT.reason(f"the answer has no {lack}.")
        rows = [replace(blank, status="not_applicable", reason=reason) if lack else blank for blank in blanks]
    return Job(scorer, items, tuple(rows), read.size)


def _still_to_do(plan: RunPlan, blank: Job, found: Sequence[Row | None], selection: Selection) -> Job | None:
    """The job, unless it is done. What takes no first call is filed under `plan.kept` or `plan.free`."""
    sent = blank.rows[0].extra[INPUT_DIGEST]
    # A results folder is often written anew under the same ids, and an old score must not stand for a new answer.
    rows = tuple(row for row in found if row and row.extra.get(INPUT_DIGEST, sent) == sent)
    failed = [row for row in rows if isinstance(row, Score) and has_failed(row)]
    ask_again = any(selection.retry_failed or plan.engine.could_now_succeed(row) for row in failed)
    if len(rows) < len(found) or ask_again:
        if blank.size.calls:
            return blank
        if not blank.scorer.on_pairs:
            plan.free += blank.rows
        return None
    # The answer changed only in what this judge doesn't read, so the score is of today's answer too.
    if rows[0].extra.get(ANSWER_DIGEST) not in (None, blank.rows[0].extra.get(ANSWER_DIGEST)):
        rows = tuple(replace(row, extra={**row.extra, **blank.rows[0].extra}) for row in rows)
        plan.free += rows
    else:
        plan.kept += rows
    if isinstance(rows[0], Score) and rows[0].cost is not None:
        plan.paid.append((blank.size, rows[0].cost))
    runs_done = len(outcomes(rows[0]))
    if blank.size.calls and not failed and runs_done < plan.repeats:
        return replace(blank, rows=rows, runs_done=runs_done)
    return None


class _Subjects:
    """The answers and pairs to judge.

    Those that people rate come first. The rest follow question by question, in an order that has nothing to do with
    their content, so a run that stops early still leaves a fair sample.
    """

    def __init__(self, study: Study, selection: Selection) -> None:
        if unknown := set(selection.versions) - set(study.versions):
            raise InputError(f"There is no version {min(unknown)!r}. There are: {listed(study.versions)}.")
        if not any(item.answer.strip() or item.steps for item in study.items):
            raise InputError("There are no answers with text to judge. Import them first.")
        self.selection = selection
        labels = (*study.ratings, *study.preferences, *study.decisions, *study.passage_marks, *study.tasks)
        self.rated = {item_id for row in labels for item_id in row.item_ids}
        self.compared = {frozenset(row.item_ids) for row in labels if len(row.item_ids) == 2}
        self.items = [
            item
            for item in sorted(study.items, key=lambda item: (digest(["order", item.question_id]), item.id))
            if item.version in (selection.versions or study.versions)
            and (selection.item_ids is None or item.id in selection.item_ids)
        ]

    def in_order(self, *, pairs: bool) -> list[tuple[Item, ...]]:
        found = self._pairs() if pairs else [(item,) for item in self.items]
        if not found:
            raise InputError("No question has two answers to compare." if pairs else "No answer is chosen.")
        first = [items for items in found if self._is_rated(items)]
        if self.selection.rated and not first:
            raise InputError("Nobody has rated, or been given, any of these answers yet.")
        rest = [] if self.selection.rated else [items for items in found if not self._is_rated(items)]
        return (first + rest)[: self.selection.limit]

    def _pairs(self) -> list[tuple[Item, ...]]:
        by_question = defaultdict(list)
        for item in self.items:
            by_question[item.question_id].append(item)
        if sum(len(items) * (len(items) - 1) // 2 for items in by_question.values()) > MAX_JUDGINGS:
            raise InputError(f"These answers make more than {MAX_JUDGINGS:,} pairs, which is the limit. Name versions.")
        return [pair for items in by_question.values() for pair in combinations(items, 2)]

    def _is_rated(self, items: tuple[Item, ...]) -> bool:
        if len(items) == 2 and self.compared:
            return frozenset(item.id for item in items) in self.compared
        return all(item.id in self.rated for item in items)
