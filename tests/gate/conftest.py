import shutil

import pytest

from tests.support.app import run
from tests.support.shared import sample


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
