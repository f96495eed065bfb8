"""The product as users install it: away from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib

import pytest
from playwright.sync_api import expect

from annotator.app.navigation import PAGES
from tests.support.app import Server, go_to, open_link
from tests.support.desk import shown_answers
from tests.support.shared import ROOT


def uv(*arguments):
    if not shutil.which("uv"):
        pytest.skip("uv is not on PATH")
    subprocess.run(["uv", "--quiet", *map(str, arguments)], check=True, cwd=ROOT)


def test_the_demo_runs_from_a_wheel_with_its_theme_and_rubrics(browser, tmp_path, monkeypatch):
    uv("build", "--wheel", "--out-dir", tmp_path)
    uv("venv", "--python", sys.executable, tmp_path / "env")
    uv("pip", "install", "--python", tmp_path / "env", "--no-deps", *tmp_path.glob("*.whl"))
    # The dependencies are borrowed from this environment. Its link to the checkout is not followed from there.
    (next(tmp_path.glob("env/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.setenv("JUDGEPROOF_DB", str(elsewhere / "own.db"))
    with Server("demo", "--no-browser", program=[tmp_path / "env/bin/judgeproof"], cwd=elsewhere) as server:
        page = open_link(browser, server.printed_link)
        asked = []
        page.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
        expect(page.get_by_text("judges and traces are simulated")).to_be_visible()
        expect(page.get_by_role("heading", name="Can I trust the judge?")).to_be_visible(timeout=120_000)
        titles = [tab.title for each in PAGES for tab in each.tabs]
        for title in [title for title in titles if title not in ("Home", "My desk")]:
            go_to(page, title)
            expect(page.get_by_test_id("stException")).to_have_count(0)
        go_to(page, "My desk")
        assert len(shown_answers(page)) == 2
        assert page.locator(".desk").evaluate("n => getComputedStyle(n).getPropertyValue('--accent')") == accent()
        page.context.close()
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []
    assert list(elsewhere.iterdir()) == []


def accent():
    return tomllib.loads((ROOT / ".streamlit/theme.toml").read_text())["theme"]["light"]["primaryColor"]
