"""The `judgeproof` command. Each command imports what it needs when it runs, so that all start quickly."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable
from copy import copy
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from annotator.cli import (
    gating,
    history,
    importing,
    judging,
    monitoring,
    reporting,
    retrieving,
    reviewing,
    serving,
    studies,
)
from annotator.cli.common import Db, StudyName, warn


class CommandsByJob(TyperGroup):
    """Lists each command under its `rich_help_panel`, which Typer's plain help ignores."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        jobs = defaultdict(list)
        for name, command in self.commands.items():
            summary = command.get_short_help_str(limit=200)
            jobs[getattr(command, "rich_help_panel", None)].append((name.ljust(widest), summary))
        for job, rows in jobs.items():
            with formatter.section(job):
                formatter.write_dl(rows)


app = typer.Typer(
    cls=CommandsByJob,
    help="Check an LLM judge against blind human review, and gate CI on a threshold whose error rate is known.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _say_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"judgeproof {version('judgeproof')}")
        raise typer.Exit


@app.callback()
def _shared_options(
    context: typer.Context,
    db: Db = None,
    study: StudyName = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_say_version, is_eager=True, help="Print judgeproof's version.")
    ] = False,
) -> None:
    context.default_map = {context.invoked_subcommand or "": {"db": db, "study": study}}


_COMMANDS_BY_JOB: dict[str, tuple[Callable[..., None], ...]] = {
    "A first study": (
        serving.demo,
        studies.init,
        importing.import_,
        serving.serve,
        reporting.report,
        gating.thresholds,
    ),
    "Every release": (gating.gate, gating.release, gating.baseline),
    "Judges": (judging.stress, judging.judge, judging.improve),
    "Reviewers": (
        reviewing.invite,
        reviewing.batch,
        studies.rubric,
        reviewing.workbook,
        reviewing.hand_over,
        reviewing.revoke,
    ),
    "Putting a mistake right": (
        history.history,
        history.undo,
        history.exclude,
        history.rename,
        history.cancel,
        history.role,
        history.erase,
    ),
    "Retrieval": (retrieving.retrieval, retrieving.golden),
    "Production": (
        monitoring.monitor,
        monitoring.review_traces,
        monitoring.promote,
        monitoring.recheck,
        monitoring.pull,
        monitoring.push,
    ),
    "Keeping a study": (studies.export, studies.backup),
}
for _job, _commands in _COMMANDS_BY_JOB.items():
    for _command in _commands:
        app.command(_command.__name__.strip("_").replace("_", "-"), rich_help_panel=_job)(_command)


def _program_for(arguments: list[str]) -> typer.Typer:
    """The program with only the command that was named first, if any was. Typer builds each one that it holds."""
    program = copy(app)
    named = [command for command in app.registered_commands if command.name in arguments[:1]]
    program.registered_commands = named or app.registered_commands
    return program


def main(arguments: list[str] | None = None) -> None:
    # Our matrices are small, and NumPy's and SciPy's idle threads would spin on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Otherwise pydantic searches every installed package for plugins, which may be tracing tools.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        _program_for(sys.argv[1:] if arguments is None else arguments)(arguments, prog_name="judgeproof")
    except Exception as error:
        from calibration.errors import NoThresholdError, ProblemError

        if isinstance(error, ProblemError):
            warn(str(error))
        elif isinstance(error, OSError):
            warn(f"{error.filename or 'judgeproof'}: {error.strerror or error}.")
        else:
            warn(f"judgeproof has a fault, and can't tell: {type(error).__name__}: {error}")
        # Python's own exit code for a crash is 1, which here means "the answer is no".
        raise SystemExit(1 if isinstance(error, NoThresholdError) else 2) from None
