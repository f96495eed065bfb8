"""Fast keys, clicks, taps and comments over a slow network, through reloads, a second tab and a killed server.

    uv run python -m benchmarks.no_rating_lost

What is on screen when each rating or comment is given is noted apart from the desk, and held against the database.
Each outage goes on until Streamlit has opened its dialog, in the middle of a comment, and work goes on under it.
"""

import random
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page

from calibration.study.model import Study
from tests.support.app import Server, chromium
from tests.support.delay import delayed
from tests.support.desk import all_saved, centre_of, shown_answers, wait_for_streamlits_dialog
from tests.support.studies import team_of, write_study

KEY_SECONDS, ROUND_TRIP = 0.03, 0.1
# A press on the same button any sooner is a double tap.
TAP_SECONDS = 0.45
IN_EACH_OUTAGE = 15
WAYS = {"key": 14, "click": 3, "tap": 3}
COMMENT_SHARE = 0.05
# Each of these characters does something when it is a key and not text.
COMMENT = "says 5 not 12345 j"
_SHOWN = "document.querySelector('.answer-text')?.textContent"


@dataclass(frozen=True)
class Given:
    answer: str
    value: int
    way: str
    comment: str
    in_outage: bool


@dataclass(frozen=True)
class Outcome:
    given: dict[str, int]
    given_in_outages: dict[str, int]
    lost: int
    # Ratings that nothing accounts for: stored twice, or on an answer that was not on screen.
    unaccounted: int
    rated_in_both_tabs: int
    # Answers whose counting rating, or whose comment, is not the last one given.
    wrong_one_counts: int
    wrong_comments: int
    skipped: int

    @property
    def faults(self) -> int:
        return self.lost + self.unaccounted + self.wrong_one_counts + self.wrong_comments + self.skipped


class Reviewer:
    """Rates whatever is on screen, and remembers what they did."""

    def __init__(self) -> None:
        self.rng = random.Random(0)
        self.given: list[Given] = []
        self.tapped_at = 0.0

    def rate(self, tab: Page, *, way: str = "", comment: bool = False, outage: bool = False) -> None:
        answer = tab.evaluate(_SHOWN) or shown_answers(tab)[0]
        way = way or self.rng.choices(list(WAYS), list(WAYS.values()))[0]
        value = self.rng.randint(1, 5)
        text = self._comment(tab, outage) if comment or self.rng.random() < COMMENT_SHARE else ""
        if way == "key":
            time.sleep(KEY_SECONDS)
            tab.keyboard.press(str(value))
        else:
            time.sleep(max(0, self.tapped_at + TAP_SECONDS - time.monotonic()))
            press = tab.mouse.click if way == "click" else tab.touchscreen.tap
            press(*centre_of(tab.locator(".level").nth(value - 1)))
            self.tapped_at = time.monotonic()
        self.given.append(Given(answer, value, way, text, outage))

    def _comment(self, tab: Page, outage: bool) -> str:
        text = f"{len(self.given)}: {COMMENT}"
        tab.keyboard.press("n")
        tab.keyboard.press("ControlOrMeta+a")
        tab.keyboard.type(text[:5])
        if outage:
            wait_for_streamlits_dialog(tab)
        tab.keyboard.type(text[5:] + "\n")
        return text

    def work_through_outage(self, tab: Page) -> None:
        self.rate(tab, comment=True, outage=True)
        for count in range(1, IN_EACH_OUTAGE):
            self.rate(tab, way=list(WAYS)[count % len(WAYS)], comment=count % 5 == 0, outage=True)


def rate_through_trouble(browser: Browser, folder: Path, ratings: int, kills: int, reloads: int) -> Outcome:
    reviewer = Reviewer()
    troubles = ["second tab", *reviewer.rng.sample(["kill", "reload"], kills + reloads, counts=[kills, reloads])]
    with team_of(folder / "study.db", write_study(folder / "study", ratings), ["ana"]) as team:
        team.run("batch", "--answers", 2 * ratings, "--overlap", 1)
        with Server("serve", "--db", team.location) as server, delayed(server.port, ROUND_TRIP) as url:
            profile = browser.new_context(has_touch=True)
            tabs = [profile.new_page()]
            tab = tabs[0]
            tab.goto(f"{url}/join/{team.tokens['ana']}")
            for stretch, trouble in enumerate([*troubles, None], start=1):
                while len(reviewer.given) < ratings * stretch // (len(troubles) + 1):
                    if len(reviewer.given) % 20 == 0:
                        tab = reviewer.rng.choice(tabs)
                    reviewer.rate(tab)
                if trouble == "kill":
                    server.kill()
                    reviewer.work_through_outage(tab)
                    server.start()
                elif trouble == "second tab":
                    tabs.append(profile.new_page())
                    tabs[-1].goto(url)
                elif trouble == "reload":
                    tab.reload()
            for tab in tabs:
                all_saved(tab)
            profile.close()
        return _outcome(reviewer.given, team.study())


def _outcome(given: list[Given], study: Study) -> Outcome:
    def answer_of(item_id: str) -> str:
        return study.item_by_id[item_id].answer

    def by_way(some: list[Given]) -> dict[str, int]:
        return dict(Counter(each.way for each in some), comment=sum(bool(each.comment) for each in some))

    wanted = Counter((each.answer, each.value) for each in given)
    # A comment on an answer that the other tab has rated repeats that rating's row, without a duration.
    stored = Counter((answer_of(row.item_id), row.value) for row in study.ratings if row.seconds is not None)
    last_values = {each.answer: each.value for each in given}
    last_comments = {each.answer: each.comment for each in given if each.comment}
    counting = {answer_of(row.item_id): row for row in study.current_ratings}
    return Outcome(
        given=by_way(given),
        given_in_outages=by_way([each for each in given if each.in_outage]),
        lost=(wanted - stored).total(),
        unaccounted=(stored - wanted).total(),
        rated_in_both_tabs=len(given) - len(last_values),
        wrong_one_counts=sum(row.value != last_values.get(answer) for answer, row in counting.items()),
        wrong_comments=sum(row.comment != last_comments.get(answer, "") for answer, row in counting.items()),
        skipped=sum(task.skipped for task in study.tasks),
    )


if __name__ == "__main__":
    with chromium() as opened, tempfile.TemporaryDirectory() as scratch:
        outcome = rate_through_trouble(opened, Path(scratch), ratings=1000, kills=3, reloads=6)
    print(outcome)
    raise SystemExit(outcome.faults > 0)
