"""Running the command, the server and a browser, as a user does."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

from annotator.app.navigation import PAGES
from annotator.cli import main

expect.set_options(timeout=30_000)


@dataclass
class Result:
    code: int
    out: str
    err: str


def run(*arguments, code=0):
    """The command, in this process. `code=None` takes any exit code."""
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stopped:
        main([str(argument) for argument in arguments])
    result = Result(stopped.value.code, out.getvalue(), err.getvalue())
    assert code in (None, result.code), result
    assert "judgeproof has a fault" not in result.err, result.err
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`judgeproof serve` or `demo`, as a process of its own."""

    def __init__(self, *arguments, program=(sys.executable, "-m", "annotator"), cwd=None, env=None):
        self.port, self.env = free_port(), os.environ | (env or {})
        self.url = f"http://127.0.0.1:{self.port}"
        self.command, self.cwd = [*program, *map(str, arguments), "--port", str(self.port)], cwd

    def start(self):
        with tempfile.NamedTemporaryFile(prefix="judgeproof-server-", delete=False) as log:
            self.log = Path(log.name)
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, cwd=self.cwd, env=self.env)
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            if "Ctrl+C" in self.output and self._answers():
                return self
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server didn't start: {self.output}")

    def _answers(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port), 30) as connection:
                connection.sendall(b"GET /_stcore/health HTTP/1.0\r\n\r\n")
                return b" 200 " in connection.recv(64)
        except OSError:
            return False

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def printed_link(self):
        return re.search(r"\S+/join/\S+", self.output).group()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.kill()
        assert "Traceback" not in self.output, self.output
        self.log.unlink()


@contextmanager
def chromium(*flags):
    # The headless shell has no window to draw, which saves a third of the processor time.
    on_path = map(shutil.which, ("chromium-headless-shell", "chromium", "google-chrome"))
    path = os.environ.get("CHROMIUM") or next(filter(None, on_path), None)
    if not path:
        pytest.skip("Chromium is not on PATH, nor named by $CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic", "--disable-gpu", *flags])
        yield browser
        browser.close()


def open_link(browser, link, **options):
    """A page in a browser profile of its own."""
    page = browser.new_context(**{"viewport": {"width": 1366, "height": 800}} | options).new_page()
    page.goto(link)
    return page


def settle(page):
    """Wait until Streamlit has finished drawing. In a new environment, a page may first compile a large library."""
    page.wait_for_timeout(300)
    app = page.locator("[data-testid=stApp]")
    expect(app).to_have_attribute("data-test-script-state", "notRunning", timeout=120_000)


def menu(page):
    return page.locator(".jp-menu")


def go_to(page, title, fold=None):
    """Open a tab by its title, or a page's first tab by the page's, with the clicks that a lead makes."""
    places = [(each, tab) for each in PAGES for tab in each.tabs]
    holder, tab = next(place for place in places if title in (place[1].title, place[0].title))
    menu(page).get_by_role("link", name=holder.title).click()
    expect(menu(page).locator("[aria-current=page]")).to_have_text(holder.title)
    if title != "My desk":
        expect(page.get_by_role("heading", name=holder.title, level=1)).to_be_visible()
    if len(holder.tabs) > 1:
        page.locator(".jp-tabs").get_by_role("link", name=tab.title, exact=True).click()
        expect(page.locator(".jp-tabs [aria-current]")).to_have_text(tab.title)
    settle(page)
    if fold:
        unfold(page, fold)


def unfold(page, title):
    summary = page.locator("summary", has_text=title)
    if not summary.evaluate("summary => summary.parentElement.open"):
        summary.click()
        settle(page)
        # A click on a button that is still moving can miss it.
        page.wait_for_function("[...document.querySelectorAll('details')].every((d) => !d.getAnimations().length)")


def choose(page, label, option):
    """A list closes if Streamlit redraws it while it is open, so it is opened again."""
    for tries_left in reversed(range(6)):
        page.get_by_role("combobox", name=label).first.click()
        try:
            page.get_by_role("option", name=option, exact=True).click(timeout=5000)
            break
        except PlaywrightTimeout:
            if not tries_left:
                raise
            page.keyboard.press("Escape")
    settle(page)
