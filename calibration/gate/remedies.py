"""What a user can do when a thresholds file can't be made, or a run can't be checked."""

from enum import auto

from calibration.errors import Remedy


class GateRemedy(Remedy):
    CHOOSE_VERSION = auto()
    CHOOSE_BASELINE = auto()
    EXPORT_NEW_JUDGE = auto()
    BRING_BASELINE = auto()
    NAME_NEW_VERSION = auto()
    INVITE_REVIEWERS = auto()
    USE_MUST_PASS = auto()
    RATE_AT_RANDOM = auto()
    JUDGE_DECLINES = auto()
    NAME_CRITERIA = auto()
    ADD_FREE_RULES = auto()
    EASE_MUST_PASS = auto()
    GATE_TOOL_RESULTS = auto()
    NAME_JUDGE_MODEL = auto()
