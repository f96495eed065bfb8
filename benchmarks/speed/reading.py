"""`import`, start to exit: its time and memory in refusing oversized files, and in taking a valid one of 1 GB."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.oversized import OVERSIZED

WORDS = "the a of refund order days within return store, ships item. label boots size free your we can".split()


def write_valid(path):
    """Answers with three passages of 3 KB, no two alike."""
    rng = random.Random(0)
    texts = [" ".join(rng.choices(WORDS, k=560)) for _ in range(1000)]
    with path.open("w") as file:
        for at in range(10**6):
            passages = [f"{at} {text}" for text in rng.sample(texts, 3)]
            row = {"question": f"Question {at}?", "answer": passages[0][:400], "contexts": passages}
            file.write(json.dumps(row | {"faithfulness": rng.random()}) + "\n")
            if at % 1000 == 0 and file.tell() > 10**9:
                return


def command(*arguments):
    process = subprocess.Popen([sys.executable, "-m", "annotator", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e9


def main():
    with tempfile.TemporaryDirectory() as scratch:
        database = ("--db", f"{scratch}/study.db")
        command("init", "s", "--rubric", "rag", *database)
        for name, write in {**OVERSIZED, "valid.jsonl": write_valid}.items():
            write(path := Path(scratch) / name)
            code, seconds, memory = command("import", path, *database)
            print(
                f"{name}, {path.stat().st_size:,} bytes: exit {code}, {seconds:.1f} s of CPU, {memory:.2f} GB",
                flush=True,
            )


if __name__ == "__main__":
    main()
