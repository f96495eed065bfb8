"""The list of commands that `--help` shows, grouped by job."""

from collections import defaultdict
from typing import Any

from typer.core import TyperGroup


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
