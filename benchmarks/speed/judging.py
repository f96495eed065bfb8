"""500 calls of `judge` to a server that takes 0.2 s, 16 at a time, against the ideal.

The clock runs from the first request to the printed result, so it counts storing but not start-up.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.app import run
from tests.support.judging import answers
from tests.support.model_server import ModelServer, by_last_digit

CALLS, SECONDS, AT_ONCE, ROUNDS = 500, 0.2, 16, 3
PASSAGES = [f"Passage {at}. " + "Items can be returned within thirty days, if they're unused. " * 10 for at in range(4)]


def slowly(call):
    time.sleep(SECONDS)
    return by_last_digit(call)


def seconds_for(place):
    with tempfile.TemporaryDirectory() as scratch, ModelServer(slowly) as server:
        where = [answers(Path(scratch) / "answers", *(f"Answer {at}: 4" for at in range(CALLS)), contexts=PASSAGES)]
        if place == "database":
            where, folder = ["--db", Path(scratch) / "study.db"], where[0]
            run("import", folder, *where)
        command = [sys.executable, "-u", "-m", "annotator", "judge", *where, *server.flags, f"--concurrency={AT_ONCE}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            (ended,) = [time.time() for line in process.stdout if line.startswith(f"Results: {CALLS} ok")]
        assert len(server.calls) == CALLS
        return ended - server.calls[0].at


def main():
    ideal = CALLS * SECONDS / AT_ONCE
    for place in ("database", "folder"):
        ratios = [seconds_for(place) / ideal for _ in range(ROUNDS)]
        each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        print(f"{place}: {median(ratios):.2f} times the ideal {ideal:g} s ({each}); load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
