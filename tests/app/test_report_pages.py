"""The lead's pages of results and the HTML report, in a browser."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from annotator.app.views.judges import thresholds, trust
from annotator.app.views.releases import releases
from annotator.app.views.review import agreement
from calibration.analysis.evidence import Evidence
from calibration.render.html_report import render_html
from calibration.report.build import report_from
from calibration.stats import rates
from calibration.study.export import write_study
from calibration.study.records import Claim, MarkedWords
from tests.support.app import Server, choose, go_to, open_link, run, settle, unfold
from tests.support.reports import Planted
from tests.support.studies import team_of

JUDGE = "ragas/faithfulness"
MARKUP = '<img src="missing.png"> **bold**'


def study():
    claims = (Claim("It ships today.", "supported"), Claim(f"It is free. {MARKUP}", "not_mentioned", "No price."))
    world = Planted(150, lead=0.9, rated=40).judge(JUDGE, noise=0.8, claims=claims, reason=f"Fine. {MARKUP}")
    world.judge(f"other{MARKUP}", noise=2)
    items = [
        replace(item, answer=f"{item.answer} {MARKUP}", tags=(*item.tags, MARKUP)[: 1 + at % 2])
        for at, item in enumerate(world.study.items)
    ]
    ratings = [replace(row, marks=(MarkedWords(0, 2),), comment=f"Checked. {MARKUP}") for row in world.study.ratings]
    return world.having(items=tuple(items), ratings=tuple(ratings)).study


@pytest.fixture(scope="module")
def led(tmp_path_factory):
    folder = tmp_path_factory.mktemp("led")
    write_study(study(), folder / "study")
    with team_of(folder / "study.db", folder / "study") as team:
        team.invite("lead", "--lead")
        team.folder = folder / "study"
        yield team


@pytest.fixture(scope="module")
def page(led, browser):
    with Server("serve", "--db", led.location) as server:
        opened = open_link(browser, led.link(server, "lead"))
        expect(opened.get_by_role("region", name="Summary")).to_be_visible(timeout=120_000)
        yield opened
        opened.context.close()


def downloaded(page, button):
    with page.expect_download(timeout=120_000) as started:
        page.get_by_role("button", name=button).click()
    return started.value.path()


def test_home_is_one_screen_of_decisions(page):
    go_to(page, "Home")
    decisions = page.get_by_role("region", name="Summary")
    expect(decisions).to_be_in_viewport(ratio=1)
    for words in (f"{JUDGE} is good enough to compare releases", "Bad answers let through", "new is the best version"):
        expect(decisions).to_contain_text(words)
    decisions.get_by_text("Why?").click()
    expect(decisions.get_by_text(f"{JUDGE} is useful")).to_be_visible()
    assert f"{JUDGE} is good enough to compare releases" in downloaded(page, "Download the report").read_text(
        encoding="utf-8"
    )


def test_a_point_opens_its_answer_with_the_claims_beside_the_marks(page):
    go_to(page, "Judges")
    expect(page.get_by_text("Passed by the judge, rejected by people")).to_be_visible()
    page.get_by_text("How close does it come to people?").click()
    points = page.locator('[aria-label*="verdict: Rejected"]')
    expect(points.first).to_be_visible()
    asked = points.last.get_attribute("aria-label").partition("question: ")[2].partition(";")[0]
    points.last.click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(asked)
    expect(dialog).to_contain_text(f"Not mentioned: It is free. {MARKUP}")
    mark, claim = dialog.locator("mark").bounding_box(), dialog.get_by_text("It ships today.").bounding_box()
    assert claim["x"] > mark["x"] + 200 and abs(claim["y"] - mark["y"]) < 100
    assert page.locator('img[src="missing.png"]').count() == 0
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()


def test_a_judge_is_chosen_by_a_link_that_back_undoes_and_a_card_opens_its_answer(page):
    go_to(page, "Judges")
    headline = page.locator(".jp-headline")
    page.get_by_role("navigation", name="Judge").get_by_role("link", name=f"other{MARKUP}").click()
    expect(headline).to_contain_text(f"other{MARKUP}")
    page.go_back()
    expect(headline).to_contain_text(JUDGE)
    settle(page)
    card = page.locator(".jp-card").first
    question = card.locator(".jp-block > div").first.inner_text().splitlines()[0]
    card.get_by_role("button", name="Open in full").click()
    expect(page.get_by_role("dialog")).to_contain_text(question)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_thresholds_page_exports_a_tools_gate_and_a_panel_that_gates(page, led):
    go_to(page, "Thresholds")
    unfold(page, "Or keep the gate inside ragas")
    assert "def assert_run" in downloaded(page, "Download gate.py").read_text(encoding="utf-8")
    choose(page, "Judge", "panel")
    expect(page.get_by_text("a run needs each of them")).to_be_visible()
    settle(page)
    file = downloaded(page, "Download thresholds.json")
    assert len(json.loads(file.read_text(encoding="utf-8"))["rules"][0]["members"]) == 3
    run("gate", led.folder, "--thresholds", file, "--version", "old", code=1)


def test_the_releases_page_names_the_better_one(page):
    go_to(page, "Releases")
    expect(page.get_by_text("new is the better version")).to_be_visible()
    page.get_by_text("Each version against the others").click()
    expect(page.get_by_role("columnheader", name="Wins")).to_be_visible()


def test_the_plan_draws_the_batch_that_it_names(page, led):
    go_to(page, "Batches", "What would more labels buy?")
    page.get_by_role("spinbutton", name="At most, %").fill("7")
    page.keyboard.press("Enter")
    plan = page.get_by_text("lets through at most 7% of bad answers")
    wanted = int(plan.inner_text().partition("rate about ")[2].split()[0])
    settle(page)
    page.get_by_role("button", name="Draw this batch").click()
    expect(page.get_by_text("Drawn.")).to_be_visible()
    after = led.study()
    fresh = {sample.item_id for sample in after.samples} - {rating.item_id for rating in after.ratings}
    assert wanted <= len(fresh) <= wanted + 1


def draw(show, lead):
    show(lead)


@pytest.mark.parametrize("view", [agreement, trust, thresholds, releases])
def test_a_page_works_nothing_out_again_while_nothing_changes(view, led, monkeypatch):
    app = AppTest.from_function(draw, args=(view.show, led.lead("lead")), default_timeout=120)
    app.session_state["study"] = "planted"
    assert not app.run().exception
    monkeypatch.setattr(rates, "effective_size", None)  # every rate's interval calls it
    assert not app.run().exception


def test_progress_only_moves_forward_and_names_the_work():
    told = []
    report_from(Evidence(study()), lambda done, doing: told.append((done, doing)))
    assert told == sorted(told) and told[0][0] == 0 and told[-1][0] < 1
    assert any("how far each judge can be trusted" in doing for _, doing in told)


def test_the_html_report_asks_for_nothing_opens_answers_and_prints(browser, tmp_path):
    evidence = Evidence(study())
    (tmp_path / "report.html").write_text(render_html(report_from(evidence), evidence), encoding="utf-8")
    page, asked = browser.new_context(offline=True, java_script_enabled=False).new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert len(asked) == 1 and page.locator("img").count() == 0 and page.locator("svg, .jp-plot").count() >= 8
    page.get_by_text("Where does it fail?").last.click()
    point = page.locator("svg a").last
    item = evidence.items[int(point.get_attribute("href").removeprefix("#answer-"))]
    point.click()
    expect(page.locator("aside:visible")).to_contain_text(item.answer)
    page.set_viewport_size({"width": 390, "height": 844})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    heights = page.locator("svg text").evaluate_all("texts => texts.map(text => text.getBoundingClientRect().height)")
    assert min(filter(None, heights)) >= 10
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("aside:visible")).to_have_count(0)
    expect(page.get_by_text("Brackets and lines show 95% intervals")).to_be_visible()
    for folded in page.locator("details:not([open]) > :not(summary)").all():
        assert folded.evaluate("part => part.checkVisibility()")
    unbroken = page.locator("figure, .jp-plot, tr, .card").evaluate_all(
        "all => all.map(each => getComputedStyle(each).breakInside)"
    )
    assert set(unbroken) == {"avoid"}
    assert page.pdf(format="A4").startswith(b"%PDF")
    page.context.close()
