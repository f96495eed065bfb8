"""Each release's databases, study folder, workbook and thresholds file still open whole."""

import json
from contextlib import closing

import pytest

from annotator.store.database import Database
from calibration import assert_gate, read_study
from tests.released.fixtures import (
    DATABASES,
    SECOND,
    assert_folder_kept,
    assert_kept,
    assert_same_rows,
    copy_of,
    read,
    recorded,
    released_database,
)
from tests.support.app import run
from tests.support.studies import Desk


@pytest.fixture(params=DATABASES)
def database(request, tmp_path, release):
    with released_database(request.param, tmp_path, release) as location:
        yield location


def assert_same_figures(output, release):
    report = json.loads(output)
    for section, rows in recorded("report.json", release).items():
        keys = [key for key in ("criterion", "judge", "policy", "version") if key in rows[0]]
        assert_kept(keyed(rows, keys), keyed(report[section], keys), section)


def keyed(rows, keys):
    return {tuple(row[key] for key in keys): row for row in rows}


def test_the_database_exports_all_that_it_did(database, tmp_path, release):
    run("export", tmp_path / "exported", "--db", database)
    assert_folder_kept(release / "study", tmp_path / "exported")


def test_the_database_gives_the_same_figures(database, release):
    assert_same_figures(run("report", "--json", "--db", database).out, release)


def test_the_folder_loses_nothing_on_a_round_trip(tmp_path, release):
    run("import", copy_of("study", tmp_path, release), "--db", tmp_path / "new.db")
    run("export", tmp_path / "exported", "--db", tmp_path / "new.db")
    assert_folder_kept(release / "study", tmp_path / "exported")


def test_the_folder_gives_the_same_figures(tmp_path, release):
    folder = copy_of("study", tmp_path, release)
    assert_same_figures(run("report", folder, "--json").out, release)
    assert [item.id for item in read_study(folder).items] == [
        item["id"] for item in recorded("study/items.jsonl", release)
    ]


def test_the_workbook_imports_once(database, tmp_path, release):
    workbook = copy_of("workbook.xlsx", tmp_path, release)
    run("import", workbook, "--db", database)
    run("import", workbook, "--db", database)
    run("export", tmp_path / "exported", "--db", database)
    for name, entered in recorded("workbook.json", release).items():
        # A comment in the workbook also goes to the rating that its answer had already.
        about = [key for key in ("item_id", "item_a", "reviewer", "criterion", "passage") if key in entered[0]]
        before = [
            row for row in recorded(f"study/{name}", release) if not keyed([row], about).keys() & keyed(entered, about)
        ]
        assert_same_rows(before + entered, read(tmp_path / "exported" / name), entered[0], name)


@pytest.mark.parametrize("name", ["passing.csv", "failing.csv"])
def test_the_thresholds_give_the_same_verdict(name, tmp_path, release):
    folder, verdict = copy_of("gate", tmp_path, release), recorded("gate/verdicts.json", release)[name]
    result = run("gate", folder / name, "--thresholds", folder / "thresholds.json", "--json", code=verdict["exit"])
    # The release drew its sign flips at random, and they are now counted.
    expected = json.loads(json.dumps(verdict["json"]), object_hook=lambda d: {k: d[k] for k in d if k != "p_value"})
    assert_kept(expected, json.loads(result.out), name)


def test_the_thresholds_give_the_same_verdicts_in_python(tmp_path, release):
    folder = copy_of("gate", tmp_path, release)
    assert_gate(folder / "passing.csv", folder / "thresholds.json")
    with pytest.raises(AssertionError):
        assert_gate(folder / "failing.csv", folder / "thresholds.json")


@pytest.mark.parametrize("release", [SECOND], ids=["02ad46b"])
def test_the_desks_go_on_where_they_stopped(database, release):
    links = recorded("links.json", release)
    with closing(Database(str(database))) as opened:
        for name in ("ana", "ben", "lea"):
            desk = Desk(opened, links[name]["token"])
            assert (desk.key, desk.send()["queue"]) == (links[name]["desk"], links[name]["queue"])
