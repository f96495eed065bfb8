"""Hints on problems with traces and tracing servers."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy
from calibration.importers.tracing.remedies import TracingRemedy
from calibration.io.remedies import DateRemedy
from calibration.monitoring.remedies import MonitoringRemedy

_SETTINGS = "on the Traces tab, under “How to read them”"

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
    MonitoringRemedy.TRY_SERVER_AGAIN: Hint(
        command="Once it answers, run the command again: nothing is lost, or added twice.",
        page="Once it answers, try again: nothing is lost, or added twice.",
    ),
    MonitoringRemedy.NAME_SERVER: Hint(
        command="Give --url, or set {variable}.", page="Whoever runs judgeproof can set {variable}."
    ),
    MonitoringRemedy.WIDEN_WINDOW_OR_SET_LIMIT: Hint(
        command="Give more traces, another --window, or a --limit, which needs no earlier windows.",
        page="Add traces, or choose another window or a limit under “Window and limits”.",
    ),
    TracingRemedy.NAME_TEXT_PATHS: Hint(
        command="If they are in attributes of your own, give --column question=PATH --column answer=PATH.",
        page="If they are in attributes of your own, name those as the question and the answer.",
    ),
    TracingRemedy.NAME_RATED_CRITERION: Hint(
        command="To count them, add --ratings {name}=CRITERION.", page="To count them, say which criterion they rate."
    ),
}
