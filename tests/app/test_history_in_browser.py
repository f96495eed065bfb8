"""A lead puts mistakes right on the pages."""

import re

from playwright.sync_api import expect

from annotator.review.decisions import decide, disagreements
from tests.support.app import Server, choose, go_to, open_link, settle
from tests.support.desk import serious_faults
from tests.support.studies import team_of, write_study


def test_a_lead_undoes_excludes_renames_decides_again_and_erases(tmp_path, browser):
    def press(name, expected, within=None):
        (within or page).get_by_role("button", name=name).first.click()
        expect(page.get_by_text(expected).first).to_be_visible()
        settle(page)

    with (
        team_of(tmp_path / "s.db", write_study(tmp_path / "small", 4)) as team,
        Server("serve", "--db", team.location) as server,
    ):
        team.invite("lea", "--lead")
        team.invite("**Cary**", "--lead")
        team.run("batch", "--answers", 4)
        team.desk("ana").finish(lambda _: 5)
        team.desk("ben").finish(lambda _: 1, most=3)
        with team.lead("lea").writing() as stored:
            decide(stored, "lea", disagreements(stored.load())[0], 1)
        page = open_link(browser, team.link(server, "lea"))
        box = page.get_by_role("dialog")

        go_to(page, "Decisions")
        page.get_by_text("Show what has been decided").click()
        expect(page.get_by_text("1 decision made")).to_be_visible()
        settle(page)
        page.get_by_test_id("stRadio").get_by_text(re.compile(r"^5\b")).click()
        press("Change the decision", "Decided: 5")
        assert [decision.value for decision in team.study().current_decisions] == [5]

        go_to(page, "Study", "Edit the rubric")
        press("Remove it", "7 ratings of faithfulness will be kept, but not count")
        press("Change it", "faithfulness removed", box)
        assert team.study().current_ratings == ()
        go_to(page, "History")
        assert serious_faults(page) == []
        press("Undo", "Counting again: 7 ratings, 1 decision")
        press("Undo it", "Undid change 10: Changed the rubric", box)
        assert len(team.study().current_ratings) == 7

        go_to(page, "Team")
        choose(page, "Person", "**Cary**")
        press("Make them a reviewer", "**Cary** is now a reviewer")
        page.get_by_role("link", name="Correct their name").click()
        page.get_by_label("New name").fill("Carey")
        press("Rename", "Renamed the reviewer **Cary** to Carey")
        choose(page, "Name", "ben")
        press("Exclude", "No longer counting, but kept: 3 ratings")
        press("Bring back", "Counting again: 3 ratings")

        page.goto(f"{server.url}/history?erase=walrus-0-zebra-old")
        press("Erase these answers", "This deletes, for good")
        press("Erase", "Erased: 1 answer", box)
        assert len(team.study().items) == 7
        press("Erase the whole study", "Every link to it stops working")
        press("Erase", "Type the study's name, small,", box)
        box.get_by_label("To confirm").fill("small")
        press("Erase", "The study small has been erased", box)
    assert "no study yet" in team.run("report", code=2).err
