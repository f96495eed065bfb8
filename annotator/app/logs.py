"""The server's log, on stderr. It holds no token and none of users' text."""

import logging
import threading
import traceback
from typing import Any

LOG = logging.getLogger("judgeproof")


def set_up_logs() -> None:
    """Starts our own log, and keeps exceptions' messages out of every library's."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    LOG.addHandler(handler)
    LOG.setLevel(logging.INFO)
    LOG.propagate = False
    logging.setLogRecordFactory(record_without_messages)
    threading.excepthook = lambda crash: LOG.error("A background job failed.", exc_info=crash.exc_value)


def record_without_messages(*arguments: Any, **options: Any) -> logging.LogRecord:
    """A log record that gives an exception's type and place only. Its message can quote a query or a user's file."""
    record = logging.LogRecord(*arguments, **options)
    if isinstance(record.msg, BaseException):
        record.msg = type(record.msg).__name__
    if isinstance(record.args, tuple):
        record.args = tuple(type(each).__name__ if isinstance(each, BaseException) else each for each in record.args)
    if record.exc_info and record.exc_info[1]:
        error = record.exc_info[1]
        frames = "".join(traceback.format_tb(error.__traceback__))
        record.exc_text = f"Traceback (most recent call last):\n{frames}{type(error).__name__}"
        record.exc_info = None
    return record
