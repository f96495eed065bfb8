"""What a user can do about a date that could mean two things."""

from enum import auto

from calibration.errors import Remedy


class DateRemedy(Remedy):
    NAME_DATE_ORDER = auto()
    NAME_OWN_TIMEZONE = auto()
