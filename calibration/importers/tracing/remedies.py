"""What a user can do about spans that can't be read as they are."""

from enum import auto

from calibration.errors import Remedy


class TracingRemedy(Remedy):
    NAME_TEXT_PATHS = auto()
    NAME_RATED_CRITERION = auto()
