"""Hints on problems with production traces."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy
from calibration.io.remedies import DateRemedy
from calibration.monitoring.remedies import MonitoringRemedy

_SETTINGS = "under “Traces, thresholds and limits”"

HINTS: dict[Remedy, Hint] = {
    DateRemedy.NAME_DATE_ORDER: Hint(command="Say which with --date-order.", page=f"Say which {_SETTINGS}."),
    DateRemedy.NAME_OWN_TIMEZONE: Hint(command="Name yours with --timezone.", page=f"Name yours {_SETTINGS}."),
    MonitoringRemedy.NAME_OTHER_TIMEZONE: Hint(
        command="Name another with --timezone.", page=f"Name another {_SETTINGS}."
    ),
    MonitoringRemedy.NAME_TIMESTAMP_COLUMN: Hint(
        command="Name it with --column timestamp=NAME.", page=f"Name it {_SETTINGS}."
    ),
    MonitoringRemedy.NAME_TEXT_COLUMNS: Hint(
        command="If those go by other names, give them as --column question=NAME --column answer=NAME.",
        page=f"If those go by other names, give them {_SETTINGS}.",
    ),
}
