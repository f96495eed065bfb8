"""Fast typing over a slow network, through reloads, a second tab and a server that is killed.

    uv run python -m benchmarks.no_rating_lost

What was on screen at each key press is recorded by a listener that the desk knows nothing of.
"""

import random
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from tests.support.app import Server, chromium
from tests.support.delay import delayed
from tests.support.desk import all_saved, shown_answers
from tests.support.studies import team_of, write_study

KEY_SECONDS, ROUND_TRIP = 0.03, 0.1
_WITNESS = """
addEventListener("keydown", (event) => {
  const answer = document.querySelector(".answer-text")?.textContent;
  if (answer) sessionStorage["press " + sessionStorage.length] = JSON.stringify([Date.now(), answer, +event.key]);
}, true);
"""
_PRESSES = "Object.keys(sessionStorage).filter((k) => k.startsWith('press ')).map((k) => JSON.parse(sessionStorage[k]))"


@dataclass(frozen=True)
class Outcome:
    pressed: int
    on_answers: int
    median_gap_ms: float
    lost: int
    # Rows that no key press accounts for: a rating stored twice, or on an answer that was not on screen.
    unaccounted: int
    rated_in_both_tabs: int
    # Answers whose counting rating is not the last one given.
    wrong_one_counts: int


def type_through_trouble(browser: Browser, folder: Path, ratings: int, kills: int, reloads: int) -> Outcome:
    rng = random.Random(0)
    with team_of(folder / "study.db", write_study(folder / "study", ratings), ["ana"]) as team:
        team.run("batch", "--answers", 2 * ratings, "--overlap", 1)
        with Server("serve", "--db", team.location) as server, delayed(server.port, ROUND_TRIP) as url:
            context = browser.new_context()
            context.add_init_script(_WITNESS)
            tabs = [context.new_page()]
            tabs[0].goto(f"{url}/join/{team.tokens['ana']}")
            shown_answers(tabs[0])
            troubles = ["second tab", *["kill"] * kills, *["reload"] * reloads]
            troubles[1:] = rng.sample(troubles[1:], kills + reloads)
            pressed, restart = 0, None
            for stretch, trouble in enumerate([*troubles, None], start=1):
                while (missing := ratings * stretch // (len(troubles) + 1) - len(_presses(tabs))) > 0:
                    tab, due = rng.choice(tabs), time.monotonic()
                    for _ in range(min(missing, 20)):
                        time.sleep(max(0, (due := due + KEY_SECONDS) - time.monotonic()))
                        tab.keyboard.down(key := rng.choice("12345"))
                        tab.keyboard.up(key)
                        pressed += 1
                if restart:
                    restart.join()
                if trouble == "kill":
                    server.kill()
                    (restart := threading.Thread(target=server.start)).start()
                elif trouble:
                    tab = context.new_page() if trouble == "second tab" else tab
                    if tab not in tabs:
                        tabs.append(tab)
                    tab.goto(url)
                    shown_answers(tab)
            for tab in tabs:
                all_saved(tab)
            presses = sorted(_presses(tabs))
            context.close()
        study = team.study()
    given = Counter((answer, value) for _, answer, value in presses)
    stored = Counter((study.item_by_id[row.item_id].answer, row.value) for row in study.ratings)
    last = {answer: value for _, answer, value in presses}
    counting = {study.item_by_id[row.item_id].answer: row.value for row in study.current_ratings}
    return Outcome(
        pressed=pressed,
        on_answers=len(presses),
        median_gap_ms=median(later[0] - earlier[0] for earlier, later in pairwise(presses)),
        lost=(given - stored).total(),
        unaccounted=(stored - given).total(),
        rated_in_both_tabs=len(presses) - len(last),
        wrong_one_counts=sum(counting.get(answer) != value for answer, value in last.items()),
    )


def _presses(tabs: list) -> list:
    return [press for tab in tabs for press in tab.evaluate(_PRESSES)]


if __name__ == "__main__":
    with chromium() as opened, tempfile.TemporaryDirectory() as scratch:
        outcome = type_through_trouble(opened, Path(scratch), ratings=1000, kills=3, reloads=6)
    print(outcome)
    raise SystemExit(bool(outcome.lost or outcome.unaccounted or outcome.wrong_one_counts))
