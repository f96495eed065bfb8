"""A problem from the library, followed by what to do about it on the command line or on a page."""

from annotator.hints import gating, importing, judging, monitoring, studies
from calibration.errors import Problem

HINTS = gating.HINTS | importing.HINTS | judging.HINTS | monitoring.HINTS | studies.HINTS


def for_command(problem: Problem) -> str:
    return _followed_by(problem, HINTS[problem.remedy].command) if problem.remedy else problem.text


def for_page(problem: Problem) -> str:
    return _followed_by(problem, HINTS[problem.remedy].page) if problem.remedy else problem.text


def _followed_by(problem: Problem, hint: str) -> str:
    return f"{problem.text} {hint.format_map(problem.details)}".rstrip()
