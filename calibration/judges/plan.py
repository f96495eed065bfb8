"""What a run has still to do, and what that will cost."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from calibration.errors import InputError
from calibration.identity import digest
from calibration.judges.cost import Size, estimate_sentence
from calibration.judges.definition import Definition
from calibration.judges.engine import Engine, Input, Scorer
from calibration.judges.entailment.engine import EntailmentEngine
from calibration.judges.fingerprints import JudgeRegistry
from calibration.judges.hosted.connection import Connection
from calibration.judges.hosted.engine import HostedEngine
from calibration.judges.jobs import INPUT_DIGEST, Job, Row, has_failed, outcomes
from calibration.judges.selection import Selection as Selection
from calibration.judges.selection import Subjects
from calibration.study.failure import Failure
from calibration.study.model import Study
from calibration.study.planted import only_planted
from calibration.study.records import ANSWER_DIGEST, Item, Judge, JudgePreference, Score
from calibration.study.which_ratings_count import latest
from calibration.wording import counted, listed

# `sha256:` and 16 digits.
_INPUT_DIGEST_LENGTH = 23


@dataclass
class RunPlan:
    engine: Engine[Any]
    repeats: int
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
    return plan_with(study, engine_for(study, definition, connection), selection)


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
    plan, registry, queue = RunPlan(engine, selection.repeats, selection.planted), JudgeRegistry(study), _Queue()
    if selection.planted:
        study = _planted_for(study, engine)
    subjects = Subjects(study, selection)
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
