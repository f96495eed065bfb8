"""Going from page to page on MTRAG, against going between two empty Streamlit pages.

Both run in one Chromium, taking turns. The clock starts at the click, and stops at the first frame after the new page's
script has ended and its charts are drawn. The first round, in which the report is worked out, is given apart.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from annotator.app.navigation import PAGES
from benchmarks.real import folder_of
from tests.support.app import Server, chromium, free_port, menu, open_link, settle
from tests.support.studies import team_of

ROUNDS = 7
EMPTY = """
import streamlit as st
from annotator.app.launch import streamlit_config

def one():
    st.title("One")

def two():
    st.title("Two")

def show():
    st.navigation([st.Page(one), st.Page(two)]).run()

st.App(show).run(config=streamlit_config("127.0.0.1", PORT, None))
"""
CLICK = """(link, marker) => new Promise((done) => {
  const app = document.querySelector("[data-testid=stApp]");
  const arrived = () => marker === "My desk"
    ? document.querySelector(".desk")
    : document.querySelector("h1")?.textContent.toLowerCase() === marker.toLowerCase();
  const drawn = () => arrived() && app.dataset.testScriptState === "notRunning"
    && !document.querySelector("[data-testid=stSkeleton], [data-testid=stVegaLiteChart]:not(:has(svg, canvas))");
  const started = performance.now();
  const stop = () => setTimeout(() => done(performance.now() - started));
  const watch = () => requestAnimationFrame(() => drawn() ? stop() : watch());
  link.click();
  watch();
})"""


@contextmanager
def empty_app(folder):
    port = free_port()
    (folder / "empty.py").write_text(EMPTY.replace("PORT", str(port)))
    with subprocess.Popen([sys.executable, folder / "empty.py"]) as process:
        time.sleep(10)
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def timed(page, links, title):
    milliseconds = links.get_by_role("link", name=title).evaluate(CLICK, title)
    page.wait_for_timeout(300)
    return milliseconds


def main():
    titles = [each.title for each in (*PAGES[1:], PAGES[0])]
    ours, empty = {title: [] for title in titles}, []
    with tempfile.TemporaryDirectory() as name, team_of(Path(name) / "study.db", folder_of("mtrag")) as team:
        team.invite("lead", "--lead")
        with Server("serve", "--db", team.location) as server, empty_app(Path(name)) as url, chromium() as browser:
            page, blank = open_link(browser, team.link(server, "lead")), open_link(browser, url)
            menu(page).wait_for()
            settle(page)
            for _ in range(ROUNDS + 1):
                for title, other in zip(titles, ("two", "one") * 4, strict=True):
                    ours[title].append(timed(page, menu(page), title))
                    empty.append(timed(blank, blank.get_by_test_id("stSidebarNav"), other))
    floor = median(empty[len(titles) :])
    print(f"Two empty pages: {floor:.0f} ms")
    for title, (first, *later) in ours.items():
        print(f"{title}: {median(later) / floor:.2f} times that (first visit {first / floor:.1f})")
    print(f"All pages: {median(each for times in ours.values() for each in times[1:]) / floor:.2f} times that")


if __name__ == "__main__":
    main()
