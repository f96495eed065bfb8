"""What a user can do about a problem with a study."""

from enum import auto

from calibration.errors import Remedy


class StudyRemedy(Remedy):
    REWORD_GOLDEN_QUESTION = auto()
    READ_HISTORY = auto()
    # With the `number` of the change to undo.
    UNDO_THE_UNDO = auto()
