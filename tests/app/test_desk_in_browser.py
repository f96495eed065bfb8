"""The desk as reviewers meet it: Chromium, against a running server."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from calibration.study.records import Span
from tests.support.app import Server, go_to, open_link
from tests.support.desk import all_saved, rate_all, rate_task, serious_faults, shown_answers
from tests.support.studies import SECRETS, deserved, team_of, write_items, write_study

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("desk") / "studies.db"
    with Server("serve", "--db", database) as running:
        running.database = database
        yield running


@pytest.fixture
def start(server, browser, tmp_path):
    """Makes a study of its own on the shared server, and draws a batch."""

    def make(*batch, answer=None, **fields):
        item = {"id": "1", "question_id": "1", "version": "v", "answer": answer, "contexts": ["A passage."]} | fields
        folder = write_items(tmp_path / "one", [item]) if answer else write_study(tmp_path / "small")
        team = stack.enter_context(team_of(server.database, folder, name=tmp_path.name))
        team.run("batch", *(batch or ("--answers", 1)), "--seed", 1)
        team.open = lambda name, **options: open_link(browser, team.link(server, name), **options)
        return team

    with ExitStack() as stack:
        yield make
        for context in browser.contexts:
            context.close()


class Traffic:
    """All that a tab asks for, and all that it is sent but Streamlit's own scripts."""

    def __init__(self, profile):
        self.page = profile.new_page()
        self.asked, self.responses, self.frames = [], [], []
        self.page.on("request", lambda request: self.asked.append(request.url))
        self.page.on("requestfinished", lambda request: self.responses.append(request.response()))
        self.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))

    def received(self):
        own = [each for each in self.responses if "/static/" not in each.url]
        parts = [each.body() for each in own if each.ok] + [str(each.all_headers()) for each in own] + self.frames
        return "".join(part.decode(errors="replace") if isinstance(part, bytes) else part for part in parts)


def test_two_reviewers_rate_both_kinds_of_task_by_keyboard_and_stay_blind(start, server, browser):
    team = start("--questions", 4)
    team.run("batch", "--answers", 24, "--seed", 2)
    for name in ("ana", "ben"):
        traffic = Traffic(browser)
        page = traffic.page
        page.goto(team.link(server, name))
        first = shown_answers(page)
        if name == "ana":
            page.keyboard.type("nSECRET 12345\n")
        seen = rate_all(page, 20)
        assert [len(answers) for answers in seen] == [2] * 4 + [1] * 16
        assert seen[0] == first
        received = traffic.received()
        assert all(answer in received for answers in seen for answer in answers)
        assert [secret for secret in (*SECRETS, *["SECRET"] * (name == "ben")) if secret in received] == []
        assert [url for url in traffic.asked if not url.removeprefix("blob:").startswith(server.url)] == []
        assert team.tokens[name] not in page.url + page.evaluate("document.cookie")
    study = team.study()
    assert len(study.ratings) == 48
    assert all(row.value == deserved(study.item_by_id[row.item_id].answer) for row in study.ratings)
    assert [row.comment for row in study.ratings if row.comment] == ["SECRET 12345"]
    assert len(study.preferences) == 8
    for row in study.preferences:
        left, right = (deserved(study.item_by_id[item_id].answer) for item_id in row.item_ids)
        assert row.choice == ("tie" if left == right else "a" if left > right else "b")


def test_a_reviewer_who_types_a_lead_pages_address_gets_only_their_desk(start, server, browser):
    team, profile = start("--questions", 2), browser.new_context()
    team.desk("ben").finish()
    (stranger := profile.new_page()).goto(f"{server.url}/judges")
    expect(stranger.get_by_text("Open the personal link")).to_be_visible()
    for address in (team.link(server, "ana"), *(f"{server.url}/{path}" for path in ("judges", "decisions", "team"))):
        traffic = Traffic(profile)
        traffic.page.goto(address)
        assert len(shown_answers(traffic.page)) == 2
        expect(traffic.page.get_by_test_id("stSidebarNav")).to_have_count(0)
        received = traffic.received()
        assert [secret for secret in (*SECRETS, "Thresholds") if secret in received] == []


def test_going_back_corrects_a_held_key_counts_once_and_sides_survive_a_reload(start):
    team = start("--questions", 3)
    page = team.open("ana")
    first = shown_answers(page)
    for key in ("5", "Backspace", "4", "ArrowLeft"):
        page.keyboard.press(key)
    for _ in range(10):
        page.keyboard.down("5")
    page.keyboard.up("5")
    page.reload()
    assert shown_answers(page) == first
    all_saved(page)
    study = team.study()
    assert [(study.item_by_id[row.item_id].answer, row.value) for row in study.current_ratings] == [(first[0], 5)]
    assert [row.value for row in study.ratings] == [5, 4, 5]
    page.keyboard.press("s")
    rate_task(page)
    rate_task(page)
    page.get_by_role("button", name="Go through them").click()
    assert shown_answers(page) == first


def test_a_save_whose_reply_is_dropped_is_one_row_and_an_unsaved_one_says_so(start):
    team = start("--answers", 5)
    page = team.open("ana")
    shown_answers(page)
    page.route("**/desk/sync", lambda route: (route.fetch(), route.abort()))
    rate_task(page)
    expect(page.locator(".saved-state")).to_contain_text("1 not yet saved")
    page.unroute_all(behavior="wait")
    all_saved(page)
    assert len(team.study().ratings) == 1
    page.context.set_offline(True)
    rate_task(page)
    rate_task(page)
    expect(page.locator(".saved-state")).to_contain_text("2 not yet saved")
    assert len(team.study().ratings) == 1
    page.context.set_offline(False)
    all_saved(page)
    assert len(team.study().ratings) == 3


def test_a_revoked_link_stops_working_in_a_tab_that_is_open(start):
    team = start("--answers", 5)
    team.invite("lea", "--lead")
    desk, lead = team.open("ana"), team.open("lea")
    shown_answers(desk)
    go_to(lead, "Team")
    team.run("revoke", "ana")
    team.run("revoke", "lea")
    desk.keyboard.press("5")
    expect(desk.get_by_text("This link no longer works")).to_be_visible()
    expect(desk.locator(".answer-text")).to_have_count(0)
    lead.get_by_label("Name", exact=True).fill("mallory")
    lead.get_by_role("button", name="Invite").click()
    expect(lead.get_by_text("no longer does")).to_be_visible()
    study = team.study()
    assert (study.ratings, [member.name for member in study.members]) == ((), ["ana", "ben", "lea"])


def test_a_mark_counts_code_points_and_a_reason_is_ticked(start):
    team = start(answer="🙂This is an annotation.")
    page = team.open("ana")
    page.locator(".answer-text").dblclick(position={"x": 130, "y": 10})
    page.keyboard.press("m")
    expect(page.locator("mark.marked")).to_have_text("annotation")
    page.get_by_label("Invents a fact").check()
    page.keyboard.press("2")
    all_saved(page)
    (rating,) = team.study().current_ratings
    assert (rating.value, rating.marks, rating.reasons) == (2, (Span(12, 22),), ("Invents a fact",))


def test_text_without_spaces_is_matched_with_each_passage_until_the_lead_switches_that_off(start):
    team = start(answer="巴黎是首都。人口很多！", contexts=["别的话。", "众所周知，巴黎是首都。"])
    page = team.open("ana")
    shown_answers(page)
    page.keyboard.press("h")
    expect(page.locator(".answer-text mark.shared")).to_have_text("巴黎是首都")
    expect(page.locator(".answer-text mark.shared")).to_have_attribute("data-passages", "2")
    team.invite("lea", "--lead")
    lead = team.open("lea")
    go_to(lead, "Rubric")
    lead.get_by_text("Reviewers may highlight").click()
    expect(page.locator("mark.shared")).to_have_count(0)
    expect(page.get_by_role("button", name="Highlight")).to_have_count(0)


def test_text_stays_text_and_formatting_fetches_nothing(start, server, browser):
    text = f"**2*3*4** ![x]({server.url}/a.png) <img src='{server.url}/b.png' onerror='window.ran=1'> [y](/c) $HOME/$A"
    team, traffic = start(answer=text, question=text, contexts=[text]), Traffic(browser)
    page = traffic.page
    page.goto(team.link(server, "ana"))
    assert shown_answers(page) == [text]
    page.keyboard.press("f")
    expect(page.locator(".formatted strong")).to_be_visible()
    expect(page.locator(".desk :is(img, a)")).to_have_count(0)
    assert page.evaluate("window.ran") is None
    assert [url for url in traffic.asked if url.endswith(("/a.png", "/b.png"))] == []


def test_passages_are_marked_one_by_one_before_the_answer(start):
    team = start("--answers", 1, "--passages")
    page = team.open("ana")
    for passage, key in (("First", "1"), ("Second", "0")):
        expect(page.locator(".passage.active")).to_contain_text(f"{passage} passage")
        page.keyboard.press(key)
    page.keyboard.press("3")
    all_saved(page)
    study = team.study()
    assert [(mark.passage, mark.relevant) for mark in study.passage_marks] == [(1, True), (2, False)]
    assert [rating.value for rating in study.ratings] == [3]


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark"}, PHONE], ids=["light", "dark", "phone"])
def test_a_long_right_to_left_task_keeps_the_rubric_in_view_and_axe_finds_nothing_serious(start, options):
    history = [{"role": ("user", "assistant")[n % 2], "content": "שלום עולם. " * 30} for n in range(12)]
    passages = ["يمكن إلغاء الطلب قبل شحنه. " * 120] * 3
    team = start(answer="يمكن إلغاء الطلب قبل شحنه.", question="متى؟", history=history, contexts=passages)
    page = team.open("ana", **options)
    shown_answers(page)
    page.keyboard.press("h")
    assert page.locator(".answer-text").evaluate("node => getComputedStyle(node).direction") == "rtl"
    assert page.locator(".desk").evaluate("node => node.scrollWidth <= innerWidth")
    for level in page.locator(".level").all():
        expect(level).to_be_in_viewport(ratio=0.99)
    assert serious_faults(page) == []
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Skip this task")
    assert serious_faults(page) == []
    page.keyboard.press("Escape")
    best = page.locator(".level").last
    best.tap() if "has_touch" in options else best.click()
    all_saved(page)
    assert [rating.value for rating in team.study().ratings] == [5]
