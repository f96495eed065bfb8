"""The first release's databases, study folder, workbook and thresholds file still open whole."""

import json

import pytest

from calibration import assert_gate, read_study
from tests.released.fixtures import (
    DATABASES,
    RELEASE,
    assert_folder_kept,
    assert_kept,
    assert_same_rows,
    copy_of,
    read,
    recorded,
    released_database,
)
from tests.support.app import run


@pytest.fixture(params=DATABASES)
def database(request, tmp_path):
    with released_database(request.param, tmp_path) as location:
        yield location


def assert_same_figures(output):
    report = json.loads(output)
    for section, rows in recorded("report.json").items():
        keys = [key for key in ("criterion", "judge", "policy", "version") if key in rows[0]]
        assert_kept(keyed(rows, keys), keyed(report[section], keys), section)


def keyed(rows, keys):
    return {tuple(row[key] for key in keys): row for row in rows}


def test_the_database_exports_all_that_it_did(database, tmp_path):
    run("export", tmp_path / "exported", "--db", database)
    assert_folder_kept(RELEASE / "study", tmp_path / "exported")


def test_the_database_gives_the_same_figures(database):
    assert_same_figures(run("report", "--json", "--db", database).out)


def test_the_folder_loses_nothing_on_a_round_trip(tmp_path):
    run("import", copy_of("study", tmp_path), "--db", tmp_path / "new.db")
    run("export", tmp_path / "exported", "--db", tmp_path / "new.db")
    assert_folder_kept(RELEASE / "study", tmp_path / "exported")


def test_the_folder_gives_the_same_figures(tmp_path):
    folder = copy_of("study", tmp_path)
    assert_same_figures(run("report", folder, "--json").out)
    assert [item.id for item in read_study(folder).items] == [item["id"] for item in recorded("study/items.jsonl")]


def test_the_workbook_imports_once(database, tmp_path):
    workbook = copy_of("workbook.xlsx", tmp_path)
    run("import", workbook, "--db", database)
    run("import", workbook, "--db", database)
    run("export", tmp_path / "exported", "--db", database)
    for name, entered in recorded("workbook.json").items():
        before = recorded(f"study/{name}")
        assert_same_rows(before + entered, read(tmp_path / "exported" / name), entered[0], name)


@pytest.mark.parametrize("name", ["passing.csv", "failing.csv"])
def test_the_thresholds_give_the_same_verdict(name, tmp_path):
    folder, verdict = copy_of("gate", tmp_path), recorded("gate/verdicts.json")[name]
    result = run("gate", folder / name, "--thresholds", folder / "thresholds.json", "--json", code=verdict["exit"])
    assert_kept(verdict["json"], json.loads(result.out), name)


def test_the_thresholds_give_the_same_verdicts_in_python(tmp_path):
    folder = copy_of("gate", tmp_path)
    assert_gate(folder / "passing.csv", folder / "thresholds.json")
    with pytest.raises(AssertionError):
        assert_gate(folder / "failing.csv", folder / "thresholds.json")
