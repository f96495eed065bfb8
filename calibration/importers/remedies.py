"""What a user can do about a problem with an import."""

from enum import auto

from calibration.errors import Remedy


class ImportRemedy(Remedy):
    NAME_COLUMNS = auto()
    NAME_QUESTION_COLUMN = auto()
    NAME_ID_COLUMN = auto()
    NAME_ID_COLUMN_IF_DIFFERENT = auto()
    NAME_UNREAD_COLUMNS = auto()
    NAME_PERSONS_COLUMN = auto()
    # Details: `name`, `criteria`.
    GIVE_ANNOTATION_A_CRITERION = auto()
    NAME_ANSWER_COLUMN = auto()
    NAME_ANSWER_FIELD = auto()
    NAME_GOLDEN_COLUMNS = auto()
    # Details: `columns`.
    IMPORT_ANSWERS_OR_GOLDEN = auto()
    IMPORT_ANSWERS_FIRST = auto()
    # Details: `criteria`.
    NAME_CRITERION = auto()
    GIVE_METRIC_A_CRITERION = auto()
    # Details: `metric`.
    GIVE_DIRECTION = auto()
    # Details: `metric`.
    SAY_WHICH_WAY = auto()
    GIVE_JUDGE_MODEL = auto()
    GIVE_ANOTHER_VERSION = auto()
    # Details: `version`.
    GIVE_SAME_VERSION = auto()
    SAY_WHICH_VERSION = auto()
    RESTORE_TEXT_OR_GIVE_VERSION = auto()
    GIVE_RUN_ITS_VERSION = auto()
    OWN_STUDY_OR_CHANGE_RUBRIC = auto()
