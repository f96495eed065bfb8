"""The latest release on one printed page for a manager: ship or not, why, the risk and the date.

It names versions and criteria, and holds no other text of the study's, no statistic and no command.
"""

from collections.abc import Sequence
from datetime import date

from calibration.analysis.releases.rows import ReleaseCheck, ReleaseRow
from calibration.render.plots import interval_plot
from calibration.render.templates import packaged, templates
from calibration.report.releases.latest import acceptance_plot
from calibration.report.releases.manager import summary_for_manager


def release_summary(rows: Sequence[ReleaseRow], checks: Sequence[ReleaseCheck], today: date, notice: str = "") -> str:
    """A whole HTML page, which needs no other file."""
    checked = [each.criterion for each in checks[-1].by_people] if checks else []
    criterion = next(iter([*checked, *(row.criterion for row in rows)]), None)
    own = [row for row in rows if row.criterion == criterion and row.acceptance.value is not None]
    plot = acceptance_plot(own, f"Answers that reviewers would accept for {criterion}") if own else None
    return (
        templates()
        .get_template("release_summary.html.j2")
        .render(
            summary=summary_for_manager(checks[-1] if checks else None),
            plot=interval_plot(plot) if plot else None,
            today=f"{today.day} {today:%B %Y}",
            iso_day=today.isoformat(),
            notice=notice,
            shared_css=packaged("shared.css"),
        )
    )
