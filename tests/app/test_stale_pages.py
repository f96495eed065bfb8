"""Pages that are behind the study, or opened without access, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from annotator.review.decisions import decide, disagreements
from tests.support.app import Server, open_link, settle
from tests.support.studies import deserved, team_of, write_study


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stale")
    with team_of(folder / "study.db", write_study(folder / "small")) as made:
        made.run("batch", "--answers", 24, "--seed", 1)
        desk = made.desk("ana")
        made.skipped = task = desk.tasks()[0]
        note = desk.event(task, "note", side="a", comment="Can't tell.", marks=[{"start": 0, "end": 5}])
        assert desk.send(note, desk.event(task, "skip"))["refused"] == {}
        desk.finish()
        made.desk("ben").finish(lambda text: max(1, deserved(text) - 1))
        with Server("serve", "--db", made.location) as made.server:
            made.first_link = made.server.printed_link
            yield made


@pytest.fixture(scope="module")
def page(team, browser):
    return open_link(browser, team.first_link)


def open_in_full(team, page, answer):
    page.goto(f"{team.server.url}/answers?q={answer}")
    page.get_by_role("button", name="Open in full").first.click()


def test_a_link_in_a_log_works_once_and_not_as_a_cookie(team, page, browser):
    expect(page.get_by_text("What next?")).to_be_visible()
    other = open_link(browser, team.first_link)
    expect(other.get_by_text("no longer")).to_be_visible()
    assert team.first_link.rpartition("/")[2] not in str(page.context.cookies())


@pytest.mark.parametrize("address", ["answers", "home"])
def test_a_page_opened_while_signed_out_has_no_dialog_over_it(team, browser, address):
    page = open_link(browser, f"{team.server.url}/{address}")
    expect(page.get_by_text("Open the personal link")).to_be_visible()
    settle(page)
    expect(page.get_by_text("Page not found")).to_have_count(0)


def test_a_decision_that_another_lead_got_in_before_is_said_with_what_was_typed(team, page):
    page.goto(f"{team.server.url}/decisions")
    page.get_by_text("5 Right").last.click()
    page.get_by_label("Why (optional)").fill("It is all there.")
    split = disagreements(team.study())[0]
    team.invite("leo", "--lead")
    with team.lead("leo").writing() as stored:
        decide(stored, "leo", split, 2)
    page.get_by_role("button", name="Save the decision").click()
    expect(page.get_by_role("alert")).to_contain_text("leo has decided this meanwhile: 2, where you chose 5")
    expect(page.get_by_role("alert")).to_contain_text("It is all there.")
    open_in_full(team, page, team.study().item_by_id[split.item_id].answer)
    expect(page.get_by_text("This answer has been decided")).to_be_visible()
    assert team.study().sightings == ()


def test_a_skip_is_named_as_a_stall_and_its_note_is_shown_in_full(team, page):
    page.goto(f"{team.server.url}/batches")
    expect(page.get_by_text("ana has only skipped tasks left (1).")).to_be_visible()
    open_in_full(team, page, team.skipped["answers"][0]["text"])
    expect(page.get_by_role("dialog").get_by_text("Can't tell.")).to_be_visible()
    expect(page.get_by_role("dialog").locator("mark")).to_have_text("Reply")


def test_a_long_conversation_leaves_the_question_and_the_passage_in_view(team, page, tmp_path):
    history = [{"role": role, "content": f"Turn {at}. " * 60} for at in range(6) for role in ("user", "assistant")]
    item = {"id": "talk", "question_id": "talk", "version": "talk", "question": "And then?", "answer": "Farewell."}
    (tmp_path / "items.jsonl").write_text(json.dumps(item | {"history": history, "contexts": ["The last passage."]}))
    team.run("import", tmp_path / "items.jsonl")
    open_in_full(team, page, "Farewell.")
    dialog = page.get_by_role("dialog")
    for text in ("And then?", "The last passage."):
        expect(dialog.get_by_text(text)).to_be_in_viewport(ratio=1)
    dialog.get_by_text("12 earlier turns").click()
    expect(dialog.get_by_text("Turn 0.").first).to_be_in_viewport()
