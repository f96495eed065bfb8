"""The commands that run a model judge, and improve one."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from annotator.cli.common import Db, StudyName, open_database, say, warn

if TYPE_CHECKING:
    from calibration.judges.definition import Definition
    from calibration.judges.hosted.client import Connection
    from calibration.judges.run import Run, Save
    from calibration.study.model import Study

Answers = Annotated[
    Path | None,
    typer.Argument(metavar="[FOLDER]", help="A folder with items.jsonl to add scores to, in place of the database."),
]
Model = Annotated[str, typer.Option("--model", metavar="M", help="As litellm names it, such as openai/gpt-4.1.")]
ApiBase = Annotated[str | None, typer.Option("--api-base", metavar="URL", help="The address of your own server.")]
Prices = Annotated[
    tuple[float, float] | None,
    typer.Option("--price", metavar="IN OUT", help="US dollars for a million tokens, where litellm doesn't know."),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Print the calls and their estimated cost, and make none.")]
MaxCost = Annotated[float | None, typer.Option("--max-cost", metavar="USD", min=0, help="Stop before spending more.")]
Concurrency = Annotated[int, typer.Option("--concurrency", metavar="N", min=1, max=256, help="Calls at a time.")]
Timeout = Annotated[float, typer.Option("--timeout", metavar="SECONDS", min=0.1, max=3600, help="For each attempt.")]
Retries = Annotated[
    int, typer.Option("--retries", metavar="N", min=0, max=20, help="After a rate limit, server error or time-out.")
]
Kind = Literal["rubric", "claims", "passages", "declines", "pairs", "tree", "conversation"]


@dataclass(frozen=True)
class _Place:
    """Where the answers are, and where their scores go."""

    study: "Study"
    save: "Save"
    load: "Callable[[], Study]"


@contextmanager
def _folder(path: Path, rubric: str | None, *, writing: bool) -> Iterator[_Place]:
    from calibration.errors import InputError
    from calibration.judges.results_folder import ResultsFolder, locked, read_results
    from calibration.study.folder import RUBRIC_FILE, Folder
    from calibration.study.rubric import load_rubric

    given = load_rubric(rubric) if rubric else None
    if given and Folder(path).find(RUBRIC_FILE):
        raise InputError(f"{path} has a {RUBRIC_FILE} of its own, so it takes no --rubric.")
    with locked(path) if writing else nullcontext():
        study = read_results(path, given)
        yield _Place(study, ResultsFolder(path, study).save, lambda: read_results(path, given))


@contextmanager
def _database(db: str | None, name: str | None) -> Iterator[_Place]:
    from annotator.review.judging import save_results
    from annotator.store.studies import choose_study, lock_study, open_study

    def load() -> "Study":
        with database.reading() as transaction:
            return open_study(transaction, study_id).load()

    def save(rows: Sequence[Any]) -> None:
        with database.writing() as transaction:
            save_results(lock_study(transaction, study_id), rows)

    with closing(open_database(db)) as database:
        with database.reading() as transaction:
            study_id = choose_study(transaction, name)
        yield _Place(load(), save, load)


def _connection(
    model: str, api_base: str | None, price: tuple[float, float] | None, timeout: float, retries: int
) -> "Connection":
    from calibration.judges.cost import Price
    from calibration.judges.hosted.client import Connection

    priced = Price(*price) if price else None
    return Connection(model=model.strip(), api_base=api_base or None, price=priced, timeout=timeout, retries=retries)


def _definition(study: "Study", file: Path | None, options: Sequence[str], **flags: Any) -> "Definition":
    """The file, or else the definition of the judge that is named, with the flags on top."""
    from calibration.importers.options import parse_pairs
    from calibration.judges.definition import parse_definition, read_definition
    from calibration.judges.fingerprints import stored_definition

    base = read_definition(file) if file else None
    known = stored_definition(study, flags["name"]) if flags["name"] and not file else None
    if known and flags["kind"] in (None, known.kind):
        base, flags["name"] = known, None
    tree = (base.to_tree() if base else {}) | {field: value for field, value in flags.items() if value}
    tree["options"] = tree.get("options", {}) | parse_pairs("--option", options)
    return parse_definition(tree, "The judge")


def judge(
    model: Model,
    folder: Answers = None,
    api_base: ApiBase = None,
    criterion: Annotated[list[str] | None, typer.Option(metavar="C", help="Score this. Repeatable.")] = None,
    name: Annotated[
        str | None, typer.Option(metavar="JUDGE", help="Names a new judge, or runs one that is known.")
    ] = None,
    kind: Annotated[Kind | None, typer.Option(help="The kind of judge; else rubric.")] = None,
    definition: Annotated[Path | None, typer.Option(metavar="FILE", help="The judge, described in YAML.")] = None,
    weighted: Annotated[bool, typer.Option("--weighted", help="Weight the levels by token probabilities.")] = False,
    option: Annotated[list[str] | None, typer.Option(metavar="K=V", help="Such as temperature=0. Repeatable.")] = None,
    rubric: Annotated[
        str | None, typer.Option(metavar="FILE_OR_BUILT_IN", help="For a folder without a rubric.yaml.")
    ] = None,
    version: Annotated[list[str] | None, typer.Option(metavar="V", help="Only this version. Repeatable.")] = None,
    rated: Annotated[bool, typer.Option("--rated", help="Only what people have rated, or been given.")] = False,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only so many answers or pairs.")] = None,
    repeats: Annotated[
        int, typer.Option(metavar="N", min=1, max=20, help="Ask N times, to see how often it contradicts itself.")
    ] = 1,
    retry_failed: Annotated[bool, typer.Option("--retry-failed", help="Pay again for unusable replies.")] = False,
    dry_run: DryRun = False,
    max_cost: MaxCost = None,
    price: Prices = None,
    concurrency: Concurrency = 8,
    timeout: Timeout = 120,
    retries: Retries = 4,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Score answers with a model. Each result is stored as it arrives, and a rerun does only what is missing."""
    from calibration.analysis.evidence import Evidence
    from calibration.errors import InputError
    from calibration.judges.plan import Selection, plan_run
    from calibration.judges.repeatability import repeatability
    from calibration.judges.run import Run
    from calibration.report.tuning import repeatability_sentence

    if rubric and not folder:
        raise InputError("--rubric is for a folder. A study in the database has its own.")
    selection = Selection(versions=version or (), rated=rated, limit=limit, repeats=repeats, retry_failed=retry_failed)
    with _folder(folder, rubric, writing=not dry_run) if folder else _database(db, study) as place:
        flags = {"name": name, "kind": kind, "criteria": criterion, "weighted": weighted}
        described = _definition(place.study, definition, option or (), **flags)
        plan = plan_run(place.study, described, _connection(model, api_base, price, timeout, retries), selection)
        for warning in plan.warnings:
            warn(warning)
        for line in plan.describe():
            say(line)
        if dry_run:
            return
        _carry_out(Run(plan, place.save, concurrency, max_cost))
        if repeats > 1:
            evidence = Evidence(place.load())
            for column in plan.columns:
                if found := repeatability(evidence, *column):
                    say(repeatability_sentence(found))


def _carry_out(run: "Run") -> None:
    from annotator.hints import for_command
    from calibration.errors import InputError
    from calibration.judges.remedies import JudgingRemedy

    with _progress(run) as show, _stopped_by_signals(run):
        run.go(show)
    for line in run.describe() if run.plan.jobs else ():
        say(line)
    for line in run.failures():
        warn(line)
    if run.stopped:
        kept = f" {run.done:,} of {run.total:,} are done; run this again for the rest." if run.calls else ""
        raise InputError(f"Stopped. {for_command(run.stopped)}{kept}")
    if not run.has_scores:
        raise InputError("The judge gave no usable score.", remedy=JudgingRemedy.RETRY_FAILED)


@contextmanager
def _progress(run: "Run") -> Iterator[Callable[["Run"], None]]:
    """Show progress: a bar in a terminal; in a log, a line for each tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (BarColumn(), TextColumn("{task.description}"), TimeRemainingColumn())
    live, tenths = sys.stderr.isatty(), {0}

    def show(run: "Run") -> None:
        bar.update(task, completed=run.done, total=run.total, description=run.standing)
        if live or run.done >= run.total:
            return
        if (tenth := 10 * run.done // run.total) not in tenths:
            tenths.add(tenth)
            warn(run.standing)

    with Progress(*columns, console=Console(stderr=True, quiet=not live), transient=True, disable=not live) as bar:
        task = bar.add_task(run.standing, total=run.total)
        yield show


@contextmanager
def _stopped_by_signals(run: "Run") -> Iterator[None]:
    """Let Ctrl+C stop the run. The first one waits for the calls under way, since they are paid for."""

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def stop(*_: object) -> None:
        restore()
        run.stop("It was interrupted.")
        warn("Waiting for the calls under way. Press Ctrl+C again to give them up.")

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        restore()


def improve(
    model: Model,
    judge: Annotated[str, typer.Option(metavar="J", help="The judge to improve.")],
    folder: Answers = None,
    api_base: ApiBase = None,
    criterion: Annotated[str | None, typer.Option(metavar="C", help="Where the judge scores several.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Also write the new judge as YAML.")
    ] = None,
    cases: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="Disagreements to show the model.")] = 10,
    anyway: Annotated[bool, typer.Option("--anyway", help="Propose although the labels can't test it.")] = False,
    dry_run: DryRun = False,
    max_cost: MaxCost = None,
    price: Prices = None,
    concurrency: Concurrency = 8,
    timeout: Timeout = 120,
    retries: Retries = 4,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Propose a new judge from where it and people disagree. Exits 0 if it is better on held-out answers, else 1."""
    from calibration.errors import InputError
    from calibration.io.files import write_whole, yaml_text
    from calibration.judges.run import Run
    from calibration.judges.tuning.improve import improvement_of
    from calibration.report.tuning import held_out_sentences, shortfall_sentence

    connection = _connection(model, api_base, price, timeout, retries)
    with _folder(folder, None, writing=not dry_run) if folder else _database(db, study) as place:
        improvement, spent = improvement_of(place.study, judge, criterion, connection, cases), 0.0
        say(improvement.tuning_split.summary)
        if shortfall := improvement.tuning_split.shortfall:
            if not anyway:
                raise InputError(f"{shortfall_sentence(shortfall)} Nothing was spent; --anyway goes ahead.")
            warn(shortfall_sentence(shortfall))
        for line in improvement.describe():
            say(line)
        if dry_run:
            return
        if not improvement.proposed:
            improvement, spent = improvement.propose(max_cost)
        plan, new = improvement.plan(), improvement.definition
        place.save(plan.judges)
        say(f"\nGuidance of {new.name}, with {len(new.examples)} of the answers as examples:", bold=True)
        say(f"{new.guidance}\n")
        if output:
            write_whole(output, yaml_text(new.to_tree()))
        _carry_out(Run(plan, place.save, concurrency, max_cost, cost=spent))
        result = improvement.result(place.load(), plan.columns[0][0])
    for line in held_out_sentences(result):
        say(line)
    if result.better:
        say(f"To score the other answers, run `judgeproof judge` with --name {new.name}.")
    raise typer.Exit(0 if result.better else 1)


COMMANDS: tuple[Callable[..., None], ...] = (judge, improve)
