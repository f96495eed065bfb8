import json
from contextlib import closing
from pathlib import Path

import pytest

from annotator.cli.common import load_study
from annotator.store.database import Database
from tests.support.app import run
from tests.support.studies import Desk


def level_for(answer):
    return 1 if "a whole year" in answer else 5


class Shop:
    """The shop's study, with `r1` and `r2`, who rated all of v1, at their desks."""

    def __init__(self, database):
        self.database, self.desks = database, {}
        for name in ("r1", "r2"):
            self.invite(name)

    def invite(self, name, *options):
        self.desks[name] = Desk(self.database, run("invite", name, *options).out.split("/join/")[-1].strip())
        return self.desks[name]

    def release(self, results, *options, version="v2", code):
        return run("release", results, "--version", version, "--thresholds", "t.json", "--seed", 1, *options, code=code)

    def read(self, level=level_for):
        """Everyone reads all that they are given. Returns how many tasks that was."""
        total = 0
        while done := sum(desk.finish(level, "tie") for desk in self.desks.values()):
            total += done
        return total

    def report(self):
        return json.loads(run("report", "--json").out)

    def check(self):
        return self.report()["release_checks"][-1]

    def study(self):
        return load_study(None, None, None)

    def changes(self):
        return json.loads(run("history", "--json").out)["changes"]

    def undo(self, summary):
        return run("undo", [each for each in self.changes() if each["summary"].startswith(summary)][-1]["number"])


@pytest.fixture
def lead(shop):
    with closing(Database(str(Path("judgeproof.db").resolve()))) as database:
        yield Shop(database)
