"""Cost follows the job and not the history: texts are stored once, and old releases are left where they are."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import text

from annotator.review.lead_view import lead_view
from annotator.store.stored_study import StoredStudy
from calibration.content.as_json import plain
from tests.released.fixtures import DATABASES, FIRST, SECOND, assert_folder_kept, released_database
from tests.support.app import run
from tests.support.studies import team_of

KILLED_HALFWAY = """
import os, signal, sys
from sqlalchemy import Engine, event
from annotator.store.database import Database

@event.listens_for(Engine, "after_cursor_execute")
def kill(connection, cursor, statement, *_):
    if statement.startswith("UPDATE items SET contexts"):
        os.kill(os.getpid(), signal.SIGKILL)

Database(sys.argv[1])
"""


def test_a_passage_is_stored_once_and_goes_with_the_last_answer_that_has_it(team):
    def held():
        with team.database.reading() as transaction:
            return transaction.connection.scalars(text("SELECT text FROM texts")).all()

    assert len(held()) == 24 and team.study().items[1].contexts == ("First passage of 0.", "Second passage of 0.")
    for item in team.study().items[:2]:
        team.run("erase", "--answer", item.id, "--yes")
    assert len(held()) == 22 and "First passage of 0." not in held()


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=["first", "second"])
@pytest.mark.parametrize("kind", DATABASES)
def test_a_killed_upgrade_and_then_two_at_once_leave_the_study_whole(kind, release, tmp_path):
    with released_database(kind, tmp_path, release) as location:
        assert subprocess.run([sys.executable, "-c", KILLED_HALFWAY, location]).returncode == -signal.SIGKILL
        command = [sys.executable, "-m", "annotator", "history", "--db", location]
        both = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
        assert [each.wait() for each in both] == [0, 0]
        run("export", tmp_path / "exported", "--db", location)
    assert_folder_kept(release / "study", tmp_path / "exported")
    for copy in tmp_path.glob("*-before-*"):
        with closing(sqlite3.connect(copy)) as before:
            assert before.execute("SELECT version_num FROM alembic_version").fetchone() < ("0003",)


@pytest.fixture
def weeks(shop):
    """Five releases, each read and accepted."""
    with team_of(shop / "judgeproof.db", None) as team:
        for name in ("r1", "r2"):
            team.invite(name)
        team.invite("lea", "--lead")
        for week in range(2, 7):
            lines = (shop / "v1.csv").read_text().splitlines(keepends=True)
            lines[week] = lines[week].replace(" days", f" days, as of week {week}")
            (shop / f"v{week}.csv").write_text("".join(lines))
            team.run("release", f"v{week}.csv", "--thresholds", "t.json")
            while sum(team.desk(name).finish(lambda _: 5) for name in ("r1", "r2")):
                pass
            team.run("release", f"v{week}.csv", "--thresholds", "t.json", "--accept", "Fine.")
        yield team


def test_the_pages_leave_past_releases_out_and_show_the_same_figures(weeks):
    current, whole = (lead_view(weeks.lead("lea"), current=each) for each in (True, False))
    assert current.study.versions == ("v1", "v5", "v6") and current.releases == ["v2", "v3", "v4", "v5", "v6"]
    part, all_of_it = plain(current.report), plain(whole.report)
    assert part["release_checks"] == all_of_it["release_checks"][-1:]
    assert all(row in all_of_it["pass_rates"] for row in part["pass_rates"] if row["version"] != "v5")
    # The answers that are left to draw are those of the versions in use.
    for row in (*part["labels"], *all_of_it["labels"], *part["plans"], *all_of_it["plans"]):
        row.update(unrated=None, available=None, sentence=None, hours=None)
    by_version = {"answers", "versions", "pass_rates", "releases", "release_checks", "retrieval"}
    assert {name for name in part if part[name] != all_of_it[name]} <= by_version


def test_a_release_never_loads_the_whole_study_and_still_knows_an_old_run(weeks, shop, monkeypatch):
    monkeypatch.setattr(StoredStudy, "load", None)
    (shop / "results.csv").write_text((shop / "v3.csv").read_text())
    assert "v3" in weeks.run("release", "results.csv", "--thresholds", "t.json").out
    weeks.run("release", "unchanged-in-quality.csv", "--thresholds", "t.json", "--version", "v7")


def test_a_change_that_touches_no_figure_keeps_the_report(weeks):
    before = lead_view(weeks.lead("lea"), current=True).report
    weeks.invite("r3")
    assert lead_view(weeks.lead("lea"), current=True).report is before


def test_a_plan_is_worked_out_beside_other_writers_and_again_if_a_lead_got_in_between(team):
    team.invite("lea", "--lead")
    seen = []

    def work_out(stored):
        seen.append(len(stored.load().members))
        if len(seen) == 1:
            team.invite("cy")  # which would wait for ever under the lock
        return seen[-1]

    with team.lead("lea").planning(work_out) as (_, plan):
        assert (seen, plan) == ([3, 4], 4)
