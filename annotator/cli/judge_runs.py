"""What the commands that run a judge share: from flags to a judge and its model, and watching it go."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from annotator.cli.common import say, warn
from annotator.cli.judge_places import Place
from calibration.errors import InputError
from calibration.judges.cost import Price
from calibration.judges.definition import Definition, parse_definition, read_definition
from calibration.judges.fingerprints import stored_definition, stored_judge
from calibration.judges.hosted.connection import Connection, HostedModel
from calibration.judges.run import PATIENCE_SECONDS, Run
from calibration.request import parse_pairs
from calibration.study.model import Study


def definition_from(study: Study, file: Path | None, options: Sequence[str], **flags: Any) -> Definition:
    """The file, or else the definition of the judge that is named, with the flags on top."""
    base = read_definition(file) if file else None
    known = stored_definition(study, flags["name"]) if flags["name"] and not file else None
    if known and flags["kind"] in (None, known.kind):
        base, flags["name"] = known, None
    tree = (base.to_tree() if base else {}) | {field: value for field, value in flags.items() if value}
    tree["options"] = tree.get("options", {}) | parse_pairs("--option", options)
    return parse_definition(tree, "The judge")


def connection_from(
    model: str | None, api_base: str | None, price: tuple[float, float] | None, timeout: float = 120, retries: int = 4
) -> Connection:
    return Connection(
        model=(model or "").strip(),
        api_base=api_base or None,
        price=Price(*price) if price else None,
        timeout=timeout,
        retries=retries,
    )


def as_last_run(connection: Connection, place: Place, study: Study, name: str | None, kind: str) -> Connection:
    """Where no model is given, that of the judge which is named, on the server that it last ran on."""
    judge = stored_judge(study, name) if name and not connection.model else None
    if judge is None or not judge.model or judge.definition.get("kind", "rubric") != kind:
        return connection
    found = replace(connection, model=judge.model, api_base=connection.api_base or place.address_of(judge.model))
    if kind == "entailment" or found.api_base or {"OPENAI_API_BASE", "OPENAI_BASE_URL"} & os.environ.keys():
        return found
    model = HostedModel(found)
    if model.provider == "openai" and not model.listing:
        raise InputError(
            f"{judge.model} seems to run on a server of your own. Give its --api-base, or name it with --model to send "
            "the answers to OpenAI."
        )
    return found


def carry_out(run: Run, report: Callable[[str], None] = say) -> None:
    """Run to the end with progress shown. Raises `InputError` if it stopped early, or got no usable score."""
    with _progress(run) as show, _stopped_by_signals(run):
        run.go(show)
    for line in run.describe() if run.plan.jobs else ():
        report(line)
    for problem in run.failures():
        warn(str(problem))
    if run.stopped:
        kept = f" {run.done:,} of {run.total:,} are done; run this again for the rest." if run.calls else ""
        raise InputError(f"Stopped. {run.stopped}{kept}")
    if not run.has_scores:
        raise InputError(
            "The judge gave no usable score.", "Ask again where a reply was unusable, with `--retry-failed`."
        )


@contextmanager
def _progress(run: Run) -> Iterator[Callable[[Run], None]]:
    """Show progress: a bar in a terminal; in a log, a line for each tenth. Each cause of a delay is said once."""
    columns = (BarColumn(), TextColumn("{task.description}"), TimeRemainingColumn())
    live = sys.stderr.isatty()
    said: set[object] = {0}

    def once(key: object, text: str | None) -> None:
        if text and key not in said:
            said.add(key)
            warn(text)

    def show(run: Run) -> None:
        bar.update(task, completed=run.done, total=run.total, description=run.standing)
        if run.done >= run.total:
            return
        if "forecast" not in said:
            once("forecast", run.forecast)
        delay = run.delay
        once((delay or "").partition(". ")[0], delay)
        if not live:
            once(10 * run.done // run.total, run.standing)

    with Progress(*columns, console=Console(stderr=True, quiet=not live), transient=True, disable=not live) as bar:
        task = bar.add_task(run.standing, total=run.total)
        yield show


@contextmanager
def _stopped_by_signals(run: Run) -> Iterator[None]:
    """Let Ctrl+C stop the run. The first one waits for the calls under way, since they are paid for."""

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def stop(*_: object) -> None:
        restore()
        run.stop("It was interrupted.", patience=PATIENCE_SECONDS)
        warn("Waiting a moment for the calls under way. Press Ctrl+C again to give them up.")

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        restore()
