"""A year of weekly releases: does week 52 cost what week 10 did?

    python -m benchmarks.speed.year [QUESTIONS] [--postgres]

Each question has three passages of 3 KB, and a fifth of the answers change each week. Simulated reviewers finish each
check, and the lead accepts. `release` runs in this process, so no start-up time flatters the ratio. The pages are
loaded in Chromium, each just after a change. Meanwhile another process saves on a reviewer's desk without pause.
"""

import csv
import json
import multiprocessing
import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, chdir
from pathlib import Path
from statistics import median

from annotator.store.database import Database
from tests.support.app import Server, chromium, open_link
from tests.support.postgres import fresh_postgres
from tests.support.studies import Desk, team_of, write_csv

EARLY, LATE = range(8, 13), range(50, 55)
PASSAGE_BYTES, CHANGED, RATED = 3000, 0.2, 120
RNG = random.Random(0)
WORDS = ["".join(RNG.choices("abcdefghiklmnoprstu", k=RNG.randint(3, 9))) for _ in range(5000)]


def passage():
    return " ".join(RNG.choices(WORDS, k=PASSAGE_BYTES // 5))[:PASSAGE_BYTES]


def answer_from(passages, is_good):
    """Its text and its score."""
    start = RNG.randrange(300)
    text = " ".join(passages[0].split()[start : start + 50]) + (". Sound." if is_good else ". Faulty.")
    return text, round(min(1, max(0, RNG.gauss(0.8 if is_good else 0.35, 0.15))), 3)


def level(text):
    return 5 if text.endswith("Sound.") else 1


def write_run(path, passages, answers):
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["user_input", "response", "retrieved_contexts", "faithfulness"])
        rows.writerows([f"Question {at}?", text, json.dumps(passages[at]), s] for at, (text, s) in enumerate(answers))
    return path


def keep_saving(location, token, longest, saving):
    desk = Desk(Database(location), token)
    task = desk.send()["tasks"][0]
    while saving.wait():
        started = time.monotonic()
        desk.send(desk.event(task, "note", side="a", comment=str(started)), have=[task["id"]], back=0)
        longest.value = max(longest.value, time.monotonic() - started)
        time.sleep(0.1)


def page_seconds(page, url, text):
    started = time.monotonic()
    page.goto(url)
    page.get_by_text(text).first.wait_for(timeout=600_000)
    seconds = time.monotonic() - started
    page.goto("about:blank")
    return seconds


def calibrate(team, passages, answers):
    team.run("import", write_run(Path("w0.csv"), passages, answers), "--version", "w0")
    rated = ([f"Question {at}?", text, level(text), level(text)] for at, (text, _) in enumerate(answers[:RATED]))
    sheet = write_csv(Path("ratings.csv"), "question,answer,ana,ben", rated)
    team.run("import", sheet, "--ratings", "ana=faithfulness", "--ratings", "ben=faithfulness")
    team.run("thresholds", "-o", "t.json")
    for name in ("ana", "ben"):
        team.invite(name)
    team.invite("lead", "--lead")
    team.run("batch", "--answers", 2, "--criterion", "faithfulness")
    for name in ("ana", "ben"):
        team.desk(name).finish(level)


def main(questions, *, on_postgres):
    passages = [[passage() for _ in range(3)] for _ in range(questions)]
    is_good = [RNG.random() < 0.75 for _ in passages]
    answers = list(map(answer_from, passages, is_good))
    seconds, spawning = defaultdict(dict), multiprocessing.get_context("spawn")
    longest, saving = spawning.Value("d"), spawning.Event()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        location = stack.enter_context(fresh_postgres()) if on_postgres else str(folder / "study.db")
        Database(location, create=True).close()
        team = stack.enter_context(team_of(location, None))
        team.run("init", "year", "--rubric", "rag")
        with chdir(folder):
            calibrate(team, passages, answers)
        server = stack.enter_context(Server("serve", "--db", location))
        page = open_link(stack.enter_context(chromium()), team.link(server, "lead"))
        saver = spawning.Process(target=keep_saving, args=(location, team.tokens["ana"], longest, saving))
        saver.start()
        stack.callback(saver.terminate)
        for week in range(1, LATE.stop):
            for at in RNG.sample(range(questions), round(CHANGED * questions)):
                answers[at] = answer_from(passages[at], is_good[at])
            run = write_run(folder / "results.csv", passages, answers)
            release = ("release", run, "--thresholds", folder / "t.json", "--version", f"w{week}")
            saving.set()
            started = time.monotonic()
            team.run(*release, code=None)
            seconds["release"][week] = time.monotonic() - started
            saving.clear()
            if is_timed := week in (*EARLY, *LATE):
                seconds["Home"][week] = page_seconds(page, server.url, "What next?")
            saving.set()
            while team.desk("ana").finish(level) + team.desk("ben").finish(level):
                pass
            team.run(*release, "--accept", "Simulated.", "--override")
            saving.clear()
            if is_timed:
                seconds["Releases"][week] = page_seconds(page, f"{server.url}/releases", "Every version and release")
            if week == 52 and not on_postgres:
                megabytes = sum(file.stat().st_size for file in folder.glob("study.db*")) / 1e6
                print(f"The database after 52 weeks: {megabytes:.0f} MB")
    for name, by_week in seconds.items():
        early, late = (median(by_week[week] for week in weeks) for weeks in (EARLY, LATE))
        print(f"{name}: {late / early:.2f} times in week 52 what it took in week 10 ({late:.2f} s, {early:.2f} s)")
    print(f"The longest save took {longest.value:.2f} s.")


if __name__ == "__main__":
    main(next((int(each) for each in sys.argv[1:] if each.isdigit()), 300), on_postgres="--postgres" in sys.argv)
