"""The database. Tests that take `team` or `location` run on SQLite and on PostgreSQL."""

import hashlib
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import SQLModel

from annotator.store.database import Database
from annotator.store.migrate import MIGRATIONS, bring_up_to_date
from calibration import read_study
from calibration.study.export import study_files
from tests.support.app import run
from tests.support.studies import RUBRIC, Team, load, team_of, write_csv, write_items, write_study

RATINGS = "item_id,reviewer,criterion,value"


def test_the_migrations_build_the_schema_that_the_code_expects(location):
    with closing(Database(location, create=True)) as database, database.reading() as transaction:
        assert compare_metadata(MigrationContext.configure(transaction.connection), SQLModel.metadata) == []


def test_importing_twice_changes_nothing(team, tmp_path):
    before = study_files(team.study())
    assert "nothing new" in team.run("import", tmp_path / "small").out
    assert study_files(team.study()) == before


def test_an_import_is_all_or_nothing(team, tmp_path):
    more = write_items(tmp_path / "more", [{"id": "new", "question_id": "q", "version": "v"}])
    ratings = write_csv(
        tmp_path / "ratings.csv", RATINGS, [["new", "ana", "faithfulness", 5], ["gone", "ana", "faithfulness", 5]]
    )
    assert "ratings.csv, line 3" in team.run("import", more, ratings, code=2).err
    assert len(team.study().items) == 24 and not team.study().ratings


def test_a_failed_first_import_leaves_no_study(location, tmp_path):
    folder = write_study(tmp_path / "small")
    write_csv(folder / "ratings.csv", RATINGS, [["gone", "ana", "faithfulness", 5]])
    run("import", folder, "--db", location, code=2)
    assert "judgeproof init" in run("report", "--db", location, code=2).err


def test_the_same_id_with_other_text_is_an_error_that_names_both(team, tmp_path):
    changed = {"id": "walrus-0-zebra-old", "question_id": "walrus-0", "version": "zebra-old", "answer": "Reworded"}
    error = team.run("import", write_items(tmp_path / "changed", [changed]), code=2).err
    assert "'Reworded'" in error and "Reply 0.0" in error


def test_a_database_holds_several_studies_apart(team, tmp_path):
    team.run("import", write_study(tmp_path / "other", 3, rubric=RUBRIC.replace("small", "other")))
    assert "Choose one with `--study`" in team.run("report", code=2).err
    assert "6 answers" in team.run("report", "--study", "other").out
    assert "24 answers" in run("--db", team.location, "--study", "SMALL", "report").out


def test_a_folder_goes_into_the_one_study_that_has_its_rubric(location, tmp_path):
    folder = write_study(tmp_path / "small")
    run("init", "mine", "--rubric", folder / "rubric.yaml", "--db", location)
    run("import", folder, "--db", location)
    assert (load(location).name, len(load(location).items)) == ("mine", 24)


def test_a_reviewed_study_survives_export_and_import_whole_and_without_tokens(team, tmp_path):
    team.run("batch", "--questions", 6, "--seed", 1)
    ana = team.desk("ana")
    first, second = ana.tasks()[:2]
    note = {"side": "a", "comment": "=SUM(1)\n巴黎", "marks": [{"start": 0, "end": 5}], "reasons": ["Invents a fact"]}
    ana.send(ana.event(first, "note", **note), ana.answer(first, first["steps"][0], 1), ana.event(second, "skip"))
    ana.send(ana.answer(first, first["steps"][0], 2, seconds=1.5))
    ana.finish(most=3)
    (tmp_path / "new.yaml").write_text(RUBRIC.replace("supported?", "true?"))
    team.run("rubric", tmp_path / "new.yaml")
    team.desk("ben").finish(most=2)
    team.run("export", tmp_path / "out")
    files = study_files(team.study())
    assert "history/ratings.csv" in files and "history/rubric-1.yaml" in files
    assert study_files(read_study(tmp_path / "out")) == files
    assert "nothing new" in team.run("import", tmp_path / "out").out
    with team_of(tmp_path / "copy.db", tmp_path / "out") as copy:
        assert study_files(copy.study()) == files
        assert copy.desk("ana").send()["progress"] == ana.send()["progress"] == {"done": 3, "skipped": 1, "total": 6}
    token = team.tokens["ana"]
    assert not any(secret in "".join(files.values()) for secret in (token, hashlib.sha256(token.encode()).hexdigest()))


def test_a_token_is_stored_only_as_its_hash(team):
    with team.database.reading() as transaction:
        stored = str(transaction.connection.execute(text("SELECT * FROM links")).all())
    assert team.tokens["ana"] not in stored and hashlib.sha256(team.tokens["ana"].encode()).hexdigest() in stored


def test_the_same_event_sent_from_many_connections_at_once_is_one_row(team):
    team.run("batch", "--answers", 4)
    ana = team.desk("ana")
    events = [ana.answer(task, task["steps"][0], 3) for task in ana.tasks()]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: ana.send(*events), range(8)))
    assert all(len(reply["saved"]) == 4 for reply in replies) and len(team.study().ratings) == 4


def test_a_backup_taken_during_saves_is_of_one_moment(team, tmp_path):
    team.run("batch", "--questions", 12)
    ana = team.desk("ana")
    ana.finish(most=1)
    with ThreadPoolExecutor(1) as pool:
        saving = pool.submit(ana.finish)
        team.run("backup", tmp_path / "copy.db")
        saving.result()
    copy = Team(tmp_path / "copy.db")
    copy.tokens = team.tokens
    done = copy.desk("ana").send()["progress"]["done"]
    assert done >= 1 and (len(copy.study().ratings), len(copy.study().preferences)) == (2 * done, done)
    assert "already there" in team.run("backup", tmp_path / "copy.db", code=2).err


def test_a_newer_database_is_refused_untouched(team):
    with team.database.writing() as transaction:
        transaction.connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    team.database.close()
    file = team.database.file
    before = file and file.read_bytes()
    assert "newer judgeproof" in team.run("invite", "cara", code=2).err
    assert before == (file and file.read_bytes())
    with team.database.reading() as transaction:
        assert transaction.connection.scalar(text("SELECT count(*) FROM members")) == 2


def later_migrations(tmp_path, statement):
    folder = Path(shutil.copytree(MIGRATIONS, tmp_path / "migrations"))
    last = max(step.name[:4] for step in folder.glob("versions/[0-9]*.py"))
    step = f'from alembic import op\nrevision, down_revision = "9000", "{last}"\ndef upgrade():\n    {statement}\n'
    (folder / "versions" / "9000_later.py").write_text(step)
    return folder


def test_an_upgrade_backs_sqlite_up_first(tmp_path):
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small")) as team:
        copy = bring_up_to_date(
            team.database.engine, "it", later_migrations(tmp_path, 'op.execute("DELETE FROM scores")')
        )
    assert len(load(copy).scores) == 24
    with closing(sqlite3.connect(team.location)) as upgraded:
        assert upgraded.execute("SELECT count(*) FROM scores").fetchone() == (0,)


def test_an_upgrade_that_fails_changes_nothing(team, tmp_path):
    with pytest.raises(ZeroDivisionError):
        bring_up_to_date(team.database.engine, "it", later_migrations(tmp_path, 'op.drop_table("scores"); 1 / 0'))
    assert len(team.study().scores) == 24


def test_sqlite_is_set_to_lose_nothing(tmp_path):
    with closing(Database(str(tmp_path / "study.db"), create=True)) as database, database.reading() as transaction:
        names = ("journal_mode", "synchronous", "foreign_keys")
        assert [transaction.connection.scalar(text(f"PRAGMA {name}")) for name in names] == ["wal", 2, 1]


def test_what_is_no_judgeproof_database_is_refused(tmp_path):
    (tmp_path / "notes.db").write_text("Not a database, and long enough to be read as a header. " * 5)
    with closing(sqlite3.connect(tmp_path / "shop.db")) as other:
        other.execute("CREATE TABLE orders (id)")
    assert "not a database" in run("init", "s", "--db", tmp_path / "notes.db", code=2).err
    assert "another program's tables" in run("init", "s", "--db", tmp_path / "shop.db", code=2).err
    assert "no database at" in run("report", "--db", tmp_path / "none.db", code=2).err
    assert not (tmp_path / "none.db").exists()
