"""What a user can do about a problem with judging."""

from enum import auto

from calibration.errors import Remedy


class JudgingRemedy(Remedy):
    GIVE_RUBRIC = auto()
    SCORE_RATED = auto()
    SCORE_MORE_RATED = auto()
    CHOOSE_CRITERION = auto()
    RETRY_FAILED = auto()
    RAISE_MAX_TOKENS = auto()
    WIDEN_WINDOW = auto()
    USE_OTHER_MODEL = auto()
    INSTALL_VERTEX = auto()
    INSTALL_LOCAL = auto()
    NAME_MODEL = auto()
