"""What the commands that run a judge share: finding the answers, and watching the run go."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from annotator.cli.common import access_to, say, warn
from annotator.review.places import InDatabase, InFolder, Place
from calibration.errors import InputError
from calibration.judges.results_folder import locked
from calibration.judges.run import PATIENCE_SECONDS, JudgeRun
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.rubric import load_rubric


@contextmanager
def opened(
    folder: Path | None, db: str | None, study: str | None, rubric: str | None = None, *, writing: bool
) -> Iterator[Place]:
    """The folder if one is named, else the database."""
    if folder is None:
        if rubric:
            raise InputError("--rubric is for a folder. A study in the database has its own.")
        with access_to(db, study) as access:
            yield InDatabase(access)
        return
    given = load_rubric(rubric) if rubric else None
    if given and Folder(folder).find(RUBRIC_FILE):
        raise InputError(f"{folder} has a {RUBRIC_FILE} of its own, so it takes no --rubric.")
    with locked(folder) if writing else nullcontext():
        yield InFolder(folder, given, warn)


def carry_out(run: JudgeRun, report: Callable[[str], None] = say) -> None:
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
def _progress(run: JudgeRun) -> Iterator[Callable[[JudgeRun], None]]:
    """Show progress: a bar in a terminal; in a log, a line for each tenth. Each cause of a delay is said once."""
    columns = (BarColumn(), TextColumn("{task.description}"), TimeRemainingColumn())
    live = sys.stderr.isatty()
    said: set[object] = {0}

    def once(key: object, text: str | None) -> None:
        if text and key not in said:
            said.add(key)
            warn(text)

    def show(run: JudgeRun) -> None:
        bar.update(task, completed=run.done, total=run.total, description=run.standing)
        if run.done >= run.total:
            return
        if "forecast" not in said:
            once("forecast", run.forecast)
        if delay := run.delay:
            once(("delay", delay.cause), delay.sentence)
        if not live:
            once(10 * run.done // run.total, run.standing)

    with Progress(*columns, console=Console(stderr=True, quiet=not live), transient=True, disable=not live) as bar:
        task = bar.add_task(run.standing, total=run.total)
        yield show


@contextmanager
def _stopped_by_signals(run: JudgeRun) -> Iterator[None]:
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
