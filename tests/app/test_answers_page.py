"""The Answers page and the way between pages and studies, in a browser."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from calibration.study.export import write_study
from tests.support.app import Server, choose, go_to, menu, open_link, run, settle
from tests.support.reports import Planted
from tests.support.studies import team_of

MARKUP = '<img src="missing.png"> **bold**'


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    folder, world = tmp_path_factory.mktemp("answers"), Planted(30, rated=10).judge("ragas/faithfulness")
    texts = {"old": "Returns take 30 days.", "new": f"Returns take 60 days. {MARKUP}"}
    items = [replace(item, answer=texts[item.version]) for item in world.study.items]
    first, *rest = world.study.ratings
    world.having(items=tuple(items), ratings=(replace(first, comment=f"Outdated {MARKUP}"), *rest))
    write_study(world.study, folder / "study")
    with team_of(folder / "study.db", folder / "study") as made:
        made.invite("lead", "--lead")
        yield made


@pytest.fixture(scope="module")
def page(team, browser):
    with Server("serve", "--db", team.location) as server:
        opened = open_link(browser, team.link(server, "lead"))
        expect(menu(opened).get_by_role("link")).to_have_count(8)
        yield opened
        opened.context.close()


def test_a_lead_finds_a_comment_reads_what_got_worse_and_sends_it_to_review(page, team):
    go_to(page, "Answers")
    search = page.get_by_role("textbox", name="Search")
    search.fill("outdated")
    search.press("Enter")
    expect(page.locator(".jp-answers")).to_have_count(1)
    expect(page.locator(".jp-answers")).to_contain_text(f"ana: Outdated {MARKUP}")
    search.fill("")
    search.press("Enter")
    settle(page)
    page.get_by_text("Filter, or put two versions side by side").click()
    choose(page, "Beside version", "old")
    page.get_by_text("Got worse").click()
    expect(page.get_by_text("got worse than in old")).to_be_visible()
    page.reload()
    expect(page.locator(".jp-before mark").first).to_have_text("30")
    expect(page.locator(".jp-after mark").first).to_have_text("60")
    assert page.locator('img[src="missing.png"]').count() == 0
    drawn_before = team.study().samples
    page.get_by_role("button", name="Send these to review").click()
    page.get_by_role("button", name="Send them").click()
    expect(page.get_by_text("Sent.")).to_be_visible()
    study = team.study()
    sent = [sample for sample in study.samples if sample not in drawn_before]
    assert {(sample.kind, study.item_by_id[sample.item_id].version) for sample in sent} == {("targeted", "new")}
    go_to(page, "Home")
    go_to(page, "Answers")
    page.get_by_text("Filter, or put two versions side by side").click()
    expect(page.get_by_role("combobox", name="Beside version")).to_have_value("")
    expect(page.locator(".jp-headline")).to_contain_text("60 answers. People")


def test_a_lead_sees_nothing_of_the_answers_in_their_own_queue(page, team):
    run("batch", "--answers", 60, "--overlap", 3, "--db", team.location)
    go_to(page, "Home")
    go_to(page, "Answers")
    expect(page.get_by_text("leaves out 60 answers: those that you are still to rate")).to_be_visible()
    expect(page.locator(".jp-answers")).to_have_count(0)


def test_the_study_is_named_in_view_and_in_the_address_and_outlasts_a_reload(page):
    go_to(page, "Study", "Start a new study")
    page.get_by_role("textbox", name="Name of the study").fill("second & last")
    page.get_by_role("button", name="Create the study").click()
    expect(page.locator(".jp-title")).to_have_text("Homesecond & last")
    go_to(page, "Import")
    expect(page).to_have_url(re.compile(r"/import\?study=second(\+|%20)%26(\+|%20)last$"))
    page.reload()
    expect(page.locator(".jp-title")).to_contain_text("second & last")
    choose(page, "Study", "planted")
    expect(page.locator(".jp-title")).to_contain_text("planted")
    expect(page).to_have_url(re.compile(r"study=planted$"))


def test_on_a_phone_the_menu_gives_way_to_the_page(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.reload()
    settle(page)
    if not menu(page).evaluate("node => node.getBoundingClientRect().left >= 0"):
        page.get_by_test_id("stExpandSidebarButton").click()
    menu(page).get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", name="Review", level=1)).to_be_visible()
    expect(menu(page)).not_to_be_in_viewport()
