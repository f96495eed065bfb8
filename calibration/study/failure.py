"""Why one of judgeproof's own judges gave no score, where that decides what happens next."""

from enum import Enum


class Failure(Enum):
    """A kind is stored as the opening words of a score's reason, so these values never change."""

    # The model never answered, so the next run asks again.
    NO_REPLY = "No reply:"
    # The answer lacks what the judge needs, such as passages. It did not decline.
    MISSING_INPUT = "Nothing to go by:"
    # A limit on the reply's or the prompt's length was hit, so a run with another limit asks again.
    REPLY_CUT = "The reply was cut off."
    PROMPT_CUT = "The prompt was cut short."

    @classmethod
    def of(cls, reason: str) -> "Failure | None":
        """The kind that a stored reason names."""
        return next((kind for kind in cls if reason.startswith(kind.value)), None)

    def reason(self, detail: object) -> str:
        """The reason to store for a failure of this kind."""
        return f"{self.value} {detail}"
