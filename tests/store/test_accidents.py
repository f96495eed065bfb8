"""Nothing is overwritten, and no accident harms a database."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from annotator.cli.outputs import check_output
from calibration import InputError
from tests.released.fixtures import DATABASES, FIRST, assert_folder_kept, copy_of, released_database
from tests.support.app import run
from tests.support.postgres import fresh_postgres
from tests.support.studies import load, write_csv, write_study

# The real upgrade, in a process that dies without a word when half of its new tables are made.
KILLED_UPGRADE = """
import os, signal, sys
from sqlalchemy import Engine, event
from annotator.store.database import Database

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if "CREATE TABLE chances" in statement:
        os.kill(os.getpid(), signal.SIGKILL)

Database(sys.argv[1])
"""


@pytest.mark.parametrize("kind", DATABASES)
def test_the_released_database_upgrades_whole_after_a_killed_try_and_can_be_put_right(kind, tmp_path):
    with released_database(kind, tmp_path) as location:
        assert subprocess.run([sys.executable, "-c", KILLED_UPGRADE, location], check=False).returncode == -9
        run("export", tmp_path / "upgraded", "--db", location)
        assert_folder_kept(FIRST / "study", tmp_path / "upgraded")

        version = load(location).versions[0]
        run("rename", "--version", version, "first", "--db", location)
        run("rename", "--reviewer", "ana", "anna", "--db", location)
        assert "first" in load(location).versions and "anna" in {each.reviewer for each in load(location).ratings}
        run("exclude", "--version", "first", "--db", location)
        run("exclude", "--reviewer", "anna", "--db", location)
        study = load(location)
        assert "first" not in study.versions and "anna" not in {each.reviewer for each in study.ratings}
        assert json.loads(run("report", "--json", "--db", location).out)["answers"] == len(study.items)
        for number in (1, 2, 3, 4):
            run("undo", number, "--db", location)
        run("export", tmp_path / "undone", "--db", location)
        assert_folder_kept(FIRST / "study", tmp_path / "undone")


@pytest.fixture
def database(tmp_path):
    run("import", write_study(tmp_path / "small", 3), "--db", tmp_path / "study.db")
    return tmp_path / "study.db"


def test_an_export_never_replaces_one_that_holds_more(database, tmp_path):
    sheet = write_csv(
        tmp_path / "ratings.csv", "item_id,reviewer,criterion,value", [["walrus-0-zebra-old", "ana", "faithfulness", 5]]
    )
    run("backup", tmp_path / "older.db", "--db", database)
    run("import", sheet, "--db", database)
    run("export", tmp_path / "out", "--db", database)
    run("init", "small", "--rubric", tmp_path / "small/rubric.yaml", "--db", tmp_path / "empty.db")
    assert "6 answers" in run("export", tmp_path / "out", "--db", tmp_path / "empty.db", code=2).err
    assert "(1 rating)" in run("export", tmp_path / "out", "--db", tmp_path / "older.db", code=2).err
    assert "ana" in (tmp_path / "out/ratings.csv").read_text()
    # Nor one that holds more only in its history.
    run("undo", 2, "--db", database)
    run("export", tmp_path / "out", "--db", database)
    assert "(1 rating)" in run("export", tmp_path / "out", "--db", tmp_path / "older.db", code=2).err


def test_no_output_replaces_a_database_or_an_input(database, tmp_path):
    folder = tmp_path / "small"
    (tmp_path / "link.json").symlink_to(folder / "scores.csv")
    (folder / "report.html").touch()
    for path in (database, Path(f"{database}-wal"), folder, folder / "scores.csv", tmp_path / "link.json"):
        with pytest.raises(InputError, match=r"Name (a|another) file"):
            check_output(path, folder)
    for path in (folder / "report.html", tmp_path / "new.json", None):
        check_output(path, folder, None)


@pytest.mark.parametrize("command", [("report", "--html"), ("thresholds", "-o"), ("golden", "--export")])
def test_a_command_refuses_to_write_over_the_database_or_its_folder(database, tmp_path, command):
    assert "not overwritten" in run(*command, database, "--db", database, code=2).err
    assert "not overwritten" in run(*command, tmp_path / "small/items.jsonl", tmp_path / "small", code=2).err
    assert len(load(database).items) == 6


def test_a_damaged_database_is_not_called_copied(database, tmp_path):
    with closing(sqlite3.connect(database)) as raw:
        (page,) = raw.execute("SELECT rootpage FROM sqlite_master WHERE name = 'scores'").fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert "is damaged" in run("backup", tmp_path / "copy.db", "--db", database, code=2).err
    assert not list(tmp_path.glob("*copy*"))


def test_an_old_backup_in_a_read_only_folder_opens(tmp_path, monkeypatch):
    shelf = tmp_path / "shelf"
    shelf.mkdir()
    backup = Path(copy_of("study.db", shelf))
    # Root may write anywhere, whatever a folder's mode.
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path) != shelf)
    run("export", tmp_path / "out", "--db", backup)
    assert_folder_kept(FIRST / "study", tmp_path / "out")
    assert "can only be read" in run("invite", "dan", "--db", backup, code=2).err
    assert list(shelf.iterdir()) == [backup] and backup.read_bytes() == (FIRST / "study.db").read_bytes()


def test_postgresql_without_the_right_to_create_names_the_cure():
    with fresh_postgres() as url, psycopg.connect(url, autocommit=True) as admin:
        admin.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        error = run("init", "s", "--db", f"{url}?options=-crole%3Dpg_read_all_data", code=2).err
    assert "permission denied" in error and "GRANT USAGE, CREATE" in error and "CREATE TABLE" not in error


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_postgresql_in_another_encoding_names_the_cure(encoding):
    with fresh_postgres(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0") as url:
        error = run("init", "巴黎", "--db", url, code=2).err
    assert encoding in error and "ENCODING 'UTF8'" in error
