"""Fifty reviewers, each saving every two seconds, in a study of 100,000 answers, while a lead opens the report.

    uv run python -m benchmarks.speed.many_reviewers

It also runs on PostgreSQL if $JUDGEPROOF_TEST_POSTGRES names a server, where it makes a database of its own.
Reviewers speak to the server as the desk does; the lead is in Chromium. Memory is read from /proc, so on Linux.
"""

import json
import os
import random
import secrets
import tempfile
import threading
import time
from http.client import HTTPConnection
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, expect

from tests.support.app import Server, chromium, open_link
from tests.support.postgres import fresh_postgres
from tests.support.studies import Team, deserved, team_of, write_study

ANSWERS, REVIEWERS, EVERY = 100_000, 50, 2.0
ALONE_SECONDS, TOGETHER_SECONDS = 120, 240


class Reviewer:
    def __init__(self, team: Team, server: Server, name: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.headers = {"X-Judgeproof": "desk", "Cookie": f"judgeproof={team.tokens[name]}"}
        self.desk, self.rubric, self.tasks, self.queue = team.desk(name).key, "", {}, []
        self.seconds: list[float] = []
        self.errors = 0

    def sync(self, *events: dict) -> dict:
        body = {"desk": self.desk, "events": events, "have": list(self.tasks), "rubric": self.rubric}
        self.connection.request("POST", "/desk/sync", json.dumps(body).encode(), self.headers)
        reply = json.loads(self.connection.getresponse().read())
        self.tasks |= {task["id"]: task for task in reply["tasks"]}
        self.queue, self.rubric = reply["queue"], reply["rubric"]
        self.tasks = {uid: self.tasks[uid] for uid in (*self.queue, *reply["recent"])}
        return reply

    def work(self, seconds: float) -> None:
        due = time.monotonic() + random.uniform(0, EVERY)
        for _ in range(int(seconds / EVERY)):
            time.sleep(max(0, due - time.monotonic()))
            task, started, due = self.tasks[self.queue[0]], time.monotonic(), due + EVERY
            event = {"id": secrets.token_hex(8), "task": task["id"], "kind": "answer", "at": time.time() * 1000}
            event |= {"criterion": "faithfulness", "side": "a", "value": deserved(task["answers"][0]["text"])}
            try:
                self.errors += self.sync(event)["saved"] != [event["id"]]
            except (OSError, ValueError):
                self.errors += 1
                self.connection.close()
            self.seconds.append(time.monotonic() - started)


def megabytes(server: Server) -> int:
    return int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20


def open_report(browser: Browser, link: str) -> float:
    started, page = time.monotonic(), open_link(browser, link)
    expect(page.get_by_text("quokka/judge").first).to_be_visible(timeout=600_000)
    page.context.close()
    return time.monotonic() - started


def measure(name: str, location: str, folder: Path, browser: Browser) -> None:
    names = [f"reviewer {n}" for n in range(REVIEWERS)]
    with team_of(location, folder, names) as team:
        team.run("batch", "--answers", REVIEWERS * 130, "--seed", 1)
        team.invite("lea", "--lead")
        with Server("serve", "--db", location) as server:
            reviewers = [Reviewer(team, server, each) for each in names]
            reviewers[0].sync()
            reviewers[0].work(ALONE_SECONDS)
            alone, reviewers[0].seconds = np.percentile(reviewers[0].seconds, 95), []
            threads = [threading.Thread(target=reviewer.work, args=[TOGETHER_SECONDS]) for reviewer in reviewers]
            for reviewer, thread in zip(reviewers, threads, strict=True):
                reviewer.sync()
                thread.start()
            reports, memory, started = [], [], time.monotonic()
            for turn in range(4):
                time.sleep(max(0, started + 20 + turn * (TOGETHER_SECONDS - 20) / 4 - time.monotonic()))
                reports.append(round(open_report(browser, team.link(server, "lea"))))
                memory.append(megabytes(server))
            for thread in threads:
                thread.join()
            memory.append(megabytes(server))
        stored = len(team.study().ratings) - int(ALONE_SECONDS / EVERY)
    seconds = [each for reviewer in reviewers for each in reviewer.seconds]
    middle, high = np.percentile(seconds, [50, 95])
    print(f"{name}: {len(seconds):,} saves, {stored:,} stored, {sum(each.errors for each in reviewers)} errors")
    print(f"  p95 alone {alone * 1000:.0f} ms; together, median {middle * 1000:.0f} and p95 {high * 1000:.0f} ms")
    print(f"  ratio at p95 {high / alone:.1f} (target: 5)")
    print(f"  the lead's four visits took {reports} s; MB after each, and at the end: {memory}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chromium() as opened:
        study = write_study(Path(scratch) / "study", ANSWERS // 2)
        measure("SQLite", f"{scratch}/study.db", study, opened)
        if os.environ.get("JUDGEPROOF_TEST_POSTGRES"):
            with fresh_postgres() as url:
                measure("PostgreSQL", url, study, opened)
