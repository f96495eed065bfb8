import gc
import os
import shutil
from functools import cache, lru_cache
from pathlib import Path

import pytest
import typer.main
from hypothesis import settings

from annotator.store import database
from tests.support.app import chromium, run
from tests.support.postgres import fresh_postgres
from tests.support.shared import sample
from tests.support.studies import team_of, write_study

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("JUDGEPROOF_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI: {report.longrepr}"
    return report


def pytest_collection_modifyitems(items):
    """The files that drive a browser take longest, so they start first."""
    slow = {item.path for item in items if "browser" in item.fixturenames}
    items.sort(key=lambda item: item.path not in slow)


def _kept(engine_for):
    """A relative path names another file in another folder."""
    in_folder = lru_cache(4)(lambda _, url: engine_for(url))
    return lambda url: in_folder(Path.cwd(), url)


@pytest.fixture(scope="session", autouse=True)
def _quick_repeats():
    """Thousands of commands run in this process. So they share a parser and, for one database, its compiled queries."""
    # Keeps what is imported out of the collector.
    gc.freeze()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(typer.main, "get_command", cache(typer.main.get_command))
        for engine_for in ("_sqlite", "_postgres"):
            patch.setattr(database, engine_for, _kept(getattr(database, engine_for)))
        yield


@pytest.fixture(autouse=True)
def _no_settings_of_the_user(monkeypatch):
    for name in list(os.environ):
        if name.startswith("JUDGEPROOF_") and not name.startswith(("JUDGEPROOF_TEST_", "JUDGEPROOF_NO_SKIPS")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def postgres_template():
    with fresh_postgres() as url:
        database.Database(url).close()
        yield url.rpartition("/")[2]


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """An empty database of each kind. A team's gets its tables by a copy, which is quicker than migrating."""
    with_tables = "team" in request.fixturenames
    if request.param == "sqlite":
        yield str(tmp_path / "study.db")
    else:
        with fresh_postgres(f"TEMPLATE {request.getfixturevalue('postgres_template')}" if with_tables else "") as url:
            yield url


@pytest.fixture
def team(location, tmp_path):
    """Twelve questions with two answers each, and two reviewers."""
    with team_of(location, write_study(tmp_path / "small")) as made:
        yield made


@pytest.fixture(scope="module")
def browser():
    # Pages are open too briefly for optimising their scripts to pay.
    with chromium("--js-flags=--max-optimized-bytecode-size=0,--no-maglev", "--force-prefers-reduced-motion") as opened:
        yield opened


@pytest.fixture(scope="session")
def shop_folder(tmp_path_factory):
    """A shop's runs, a study in which `r1` and `r2` rated all of v1, and its thresholds as t.json."""
    folder = tmp_path_factory.mktemp("shop")
    shutil.copytree(sample("faults/guards"), folder / "ready")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder / "ready")
        db = ("--db", folder / "first.db")
        run("init", "shop", "--rubric", "rag", *db)
        run("import", "v1.csv", "--version", "v1", *db)
        run("import", "ratings.csv", *db)
        run("thresholds", "-o", "t.json", *db)
        run("backup", "judgeproof.db", *db)
    return folder / "ready"


@pytest.fixture
def shop(shop_folder, tmp_path, monkeypatch):
    """A copy of it, as the current folder."""
    monkeypatch.chdir(shutil.copytree(shop_folder, tmp_path / "shop"))
    return tmp_path / "shop"
