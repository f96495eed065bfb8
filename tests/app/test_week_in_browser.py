"""A whole study, from an empty database to thresholds, with no command but `serve`."""

import json
import re

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.app import Server, choose, go_to, open_link, settle
from tests.support.desk import rate_all
from tests.support.studies import JUDGE, deserved, load, write_study


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def follow(page, words, tab):
    """Take the step that the home page names."""
    go_to(page, "Home")
    page.get_by_role("link", name=words).click()
    expect(page.locator(".jp-tabs [aria-current]")).to_have_text(tab)
    settle(page)


def invite(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Invite")
    expect(page.get_by_text(f"Send {name} this link")).to_be_visible()
    settle(page)
    return page.get_by_text(re.compile("^http.*/join/")).text_content()


def downloaded(page, button, path):
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path)
    return path


def test_a_lead_goes_from_an_empty_database_to_thresholds(browser, tmp_path):
    files, database = write_study(tmp_path / "files", questions=40), tmp_path / "new.db"
    with Server("serve", "--db", database) as server:
        lead = open_link(browser, server.printed_link)
        lead.get_by_label("Name of the study").fill("Support bot")
        lead.get_by_label("Your name").fill("lea")
        press(lead, "Create the study")

        follow(lead, "Import files", "Import")
        lead.locator("input[type=file]").set_input_files([files / "items.jsonl", files / "scores.csv"])
        expect(lead.get_by_text("This adds 80 answers")).to_be_visible()
        settle(lead)
        press(lead, "Import")
        expect(lead.get_by_text("Imported 80 answers")).to_be_visible()

        follow(lead, "Invite reviewers", "Team")
        links = {name: invite(lead, name) for name in ("ana", "ben")}
        expect(lead.get_by_text("only work on this computer")).to_be_visible()

        follow(lead, "Draw the batch", "Batches")
        press(lead, "Draw this batch")
        expect(lead.get_by_text("Drawn. pilot: 10 questions")).to_be_visible()
        ana, ben = (open_link(browser, link) for link in links.values())
        pilot = rate_all(ana, 10)
        # Ben reads one answer the other way round.
        rate_all(ben, 10, lambda answer: (5, 1)[deserved(answer) > 3] if answer == pilot[0][0] else deserved(answer))

        follow(lead, "See the disagreements", "Decisions")
        for left in ("2 even splits", "1 even split"):
            expect(lead.get_by_text(f"{left} to decide")).to_be_visible()
            expect(lead.get_by_text(pilot[0][0])).to_be_visible()
            settle(lead)
            lead.get_by_test_id("stRadio").get_by_text(re.compile(rf"^{deserved(pilot[0][0])}\b")).click()
            press(lead, "Save the decision")
        expect(lead.get_by_text("No disagreement is waiting")).to_be_visible()

        go_to(lead, "Study", "Edit the rubric")
        lead.get_by_label("Question", exact=True).fill("Do the passages bear it out?")
        lead.get_by_text("It means the same").first.click()
        press(lead, "Save the criterion")
        expect(lead.get_by_text("Saved as version 2")).to_be_visible()

        follow(lead, "Draw the batch", "Batches")
        lead.get_by_text("Spend the ratings where they matter").click()
        expect(lead.get_by_text(re.compile("40 questions, at random, on faithfulness \\(seed"))).to_be_visible()
        settle(lead)
        press(lead, "Draw this batch")
        expect(ana.get_by_role("heading", name="Do the passages bear it out?")).to_be_visible()
        rate_all(ana, 30)

        go_to(lead, "Team")
        links["cy"] = invite(lead, "cy")
        choose(lead, "Person", "ben")
        book = load_workbook(downloaded(lead, "Download their workbook", tmp_path / "ben.xlsx"))
        assert "Task 30 of 30" in [cell.value for cell in book["Tasks"]["A"]]
        choose(lead, "Hand their 30 unfinished tasks to", "cy")
        press(lead, "Hand over")
        expect(lead.get_by_text("Handed 30 tasks from ben to cy")).to_be_visible()
        press(lead, "Revoke the link")
        expect(ben.get_by_text("This link no longer works")).to_be_visible()
        rate_all(open_link(browser, links["cy"]), 30)

        follow(lead, "Choose a threshold", "Thresholds")
        thresholds = json.loads(downloaded(lead, "Download thresholds.json", tmp_path / "t.json").read_text())
        for context in browser.contexts:
            context.close()
    (rule,) = thresholds["rules"]
    assert (rule["criterion"], rule["judge"]) == ("faithfulness", JUDGE)
    # The simulated judge gives level / 6, and people accept from level 4.
    assert 2.5 / 6 < rule["threshold"] < 4.5 / 6
    assert len([rating for rating in load(database).current_ratings if rating.criterion == "faithfulness"]) == 160
