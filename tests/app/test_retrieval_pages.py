"""The lead builds a golden set and reads the retrieval page, in a browser."""

import json

from playwright.sync_api import expect

from tests.support.app import Server, choose, go_to, open_link, settle
from tests.support.importing import written
from tests.support.retrieving import answer, write_halves
from tests.support.studies import team_of


def test_a_set_is_uploaded_edited_and_exported_and_explains_the_rejected_answers(tmp_path, browser):
    items = [answer(n, ["faq" if n < 8 else "returns"]) for n in range(10)]
    folder = write_halves(tmp_path / "shop", items, [(item["id"], "correctness", 0) for item in items])
    rows = "".join(f"Question {n}?;<b>Yes</b>;returns\n" for n in range(10))
    sheet = written(tmp_path / "ours.csv", f"Question;Answer;Passage IDs\n{rows}")

    def press(name, expected):
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.get_by_text(expected)).to_be_visible()
        settle(page)

    with team_of(tmp_path / "study.db", folder, reviewers=()) as team, Server("serve", "--db", team.location) as server:
        team.invite("lea", "--lead")
        page = open_link(browser, team.link(server, "lea"))
        go_to(page, "Study", "The golden set")
        page.locator("input[type=file]").set_input_files(sheet)
        expect(page.get_by_text("ours.csv: 10 new questions")).to_be_visible()
        settle(page)
        press("Import", "No question is tagged unanswerable")
        page.get_by_role("tab", name="Questions").click()
        expect(page.get_by_role("cell", name="<b>Yes</b>").first).to_be_visible()

        page.get_by_role("combobox", name="Edit").click()
        page.get_by_role("option", name="Question 0?").click()
        settle(page)
        page.get_by_role("textbox", name="Right passage ids").fill("faq")
        press("Save", "Saved the question")
        with page.expect_download() as download:
            page.get_by_role("button", name="JSON Lines").click()
        exported = [json.loads(line) for line in download.value.path().read_text(encoding="utf-8").splitlines()]
        assert [row["relevant_ids"] for row in exported] == [["faq"]] + [["returns"]] * 9

        go_to(page, "Retrieval")
        page.get_by_text("Do the right passages come?").click()
        expect(page.get_by_text("v1 has 30% (")).to_be_visible()
        page.get_by_role("spinbutton", name="Passages that count").fill("3")
        page.keyboard.press("Enter")
        for _ in ("fold", "unfold"):
            settle(page)
            page.get_by_text("Do the right passages come?").click()
        settle(page)
        expect(page.get_by_role("spinbutton", name="Passages that count")).to_have_value("3")
        page.get_by_text("Which half fails in the rejected answers?").click()
        expect(page.get_by_text("the right passage never came for 7")).to_be_visible()
        choose(page, "What went wrong", "It came, and was ignored or contradicted")
        press("Open in full", "Id 0-v1")
