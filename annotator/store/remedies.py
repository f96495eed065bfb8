"""What a user can do about a problem with the database."""

from enum import auto

from calibration.errors import Remedy


class StoreRemedy(Remedy):
    CREATE_DATABASE = auto()
    CREATE_STUDY = auto()
    CHOOSE_STUDY = auto()
    INSTALL_POSTGRES = auto()
