"""One remedy, as the command line and as a page word it."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Hint:
    """Each wording follows the problem's text after a space. `{name}` stands for that detail of the problem."""

    command: str
    page: str
