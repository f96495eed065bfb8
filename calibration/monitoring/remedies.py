"""What a user can do about traces that can't be read as they are."""

from enum import auto

from calibration.errors import Remedy


class MonitoringRemedy(Remedy):
    NAME_TIMESTAMP_COLUMN = auto()
    NAME_TEXT_COLUMNS = auto()
    NAME_OTHER_TIMEZONE = auto()
    TRY_SERVER_AGAIN = auto()
    NAME_SERVER = auto()
    WIDEN_WINDOW_OR_SET_LIMIT = auto()
