"""The latest release on one printed page for a manager: its verdict, and the date.

It names versions, criteria and tags, and holds no other text of the study's, no statistic and no command.
"""

from collections.abc import Sequence
from datetime import date

from calibration.analysis.releases.rows import ReleaseCheck
from calibration.render.templates import templates
from calibration.report.releases.latest import latest_release_lines


def release_summary(checks: Sequence[ReleaseCheck], today: date, notice: str = "") -> str:
    """A whole HTML page, which needs no other file."""
    headline, rest = latest_release_lines(checks) or ["No release has been checked yet.", ""]
    page = templates().get_template("release_summary.html.j2")
    return page.render(headline=headline, rest=rest, today=today, notice=notice)
