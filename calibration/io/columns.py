"""Column names, however they are spelled."""

import re

from calibration.io.cells import column_name


def snake_case(name: object) -> str:
    """`Answer Relevancy` and `answer-relevancy` are both `answer_relevancy`."""
    return re.sub(r"[\W_]+", "_", column_name(name)).strip("_")
