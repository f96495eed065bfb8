"""A problem's hint as a page words it: with its own fields in place of the command line's flags."""

import re

from calibration.errors import Problem

_HOW_TO_READ = "under “How to read them”"
# What stands for "with `--flag …`" or "with `judgeproof command …`". One that isn't here stays as it is.
_ON_A_PAGE = {
    **dict.fromkeys(("--column", "--id-column", "--ratings", "--metric", "--direction", "--criterion"), _HOW_TO_READ),
    **dict.fromkeys(("--reviewer", "--value", "--sheet", "--timezone", "--environment", "--date-order"), _HOW_TO_READ),
    **dict.fromkeys(("--window", "--limit"), "under “Window and limits”"),
    "--version": "in the field “Version”",
    "--judge-model": "in the field “Judge's model”",
    "--baseline-version": "in the field “Baseline version”",
    "--baseline": "under “The baseline's results”",
    "--override": "by ticking the box",
    "--retry-failed": "by ticking “Pay again for replies that were unusable”",
    "--option": "under “The model's options”",
    "--study": "in the sidebar",
    "judgeproof batch": "on the Batches tab",
    "judgeproof golden": "on the Study tab",
    "judgeproof history": "on the History tab",
    "judgeproof invite": "on the Team tab",
    "judgeproof judge": "on the Run judges tab",
    "judgeproof rubric": "on the Study tab",
    "judgeproof thresholds": "on the Thresholds tab",
    "judgeproof undo": "on the History tab",
}
_OPTION = re.compile(r"with `(--[\w-]+|judgeproof [\w-]+)[^`]*`(?:(?:,| or| and) `[^`]*`)*")


def for_page(problem: Problem) -> str:
    hint = _OPTION.sub(lambda found: _ON_A_PAGE.get(found[1], found[0]), problem.hint)
    # The lines after the first are a command to paste.
    return str(Problem(problem.text, hint.partition("\n")[0]))
