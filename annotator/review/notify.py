"""Telling the team at the address in $JUDGEPROOF_NOTIFY_URL. A process of its own sends it, so nobody waits."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec

VARIABLE = "JUDGEPROOF_NOTIFY_URL"
_GIVE_UP_SECONDS = 60


def why_nobody_is_told() -> str | None:
    if os.environ.get(VARIABLE) and find_spec("apprise") is None:
        return f"Nobody was told: ${VARIABLE} needs judgeproof's `notify` extra."
    return None


def tell(message: str) -> None:
    if not os.environ.get(VARIABLE) or why_nobody_is_told():
        return
    with suppress(OSError):
        sender = subprocess.Popen(
            [sys.executable, "-P", __file__, message],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        threading.Thread(target=sender.wait, daemon=True).start()


def _send(message: str) -> None:
    from apprise import Apprise, NotifyFormat

    timer = threading.Timer(_GIVE_UP_SECONDS, os._exit, [1])
    timer.daemon = True
    timer.start()
    Apprise(os.environ[VARIABLE]).notify(message, title="judgeproof", body_format=NotifyFormat.TEXT)


if __name__ == "__main__":
    _send(sys.argv[1])
