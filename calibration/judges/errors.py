"""The ways in which one judging ends without a score."""


class BadReplyError(Exception):
    """The judge replied, and the reply can't be used."""


class NoReplyError(Exception):
    """A call got no reply, so it wasn't paid for.

    A `transient` cause may pass by itself. With `text_at_fault`, the text that was sent is the cause.
    """

    def __init__(self, cause: str, *, transient: bool, text_at_fault: bool = False) -> None:
        super().__init__(cause)
        self.transient, self.text_at_fault = transient, text_at_fault


class StoppedError(Exception):
    """The run was stopped while a call waited for its turn."""
