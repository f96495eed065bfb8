"""Six releases in a row, read by the reviewers who calibrated the judge, and decided by a lead."""

import re

from playwright.sync_api import expect

from tests.releases.conftest import level_for
from tests.support.app import Server, go_to, open_link, run, settle, unfold
from tests.support.desk import all_saved, shown_answers
from tests.support.pages import numbers_in_view
from tests.support.shop import file_tree, gated, is_bad, rows_of, saved, spoilt


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def read_all(desk):
    """By keyboard, until the desk has nothing more. Returns how many tasks that was."""
    desk.reload()
    for done in range(100):
        expect(
            desk.locator(".reading").or_(desk.get_by_text(re.compile("All done|No tasks yet|Nothing for you")))
        ).to_be_visible()
        if not desk.locator(".reading").count():
            all_saved(desk)
        if not desk.locator(".reading").count():
            return done
        assert desk.locator(".steps .chip b").count() == 0
        for answer in shown_answers(desk):
            desk.keyboard.press("d" if "siento" in answer else str(level_for(answer)))
    raise AssertionError("The check never ended.")


class Week:
    def __init__(self, lead, desks):
        self.lead, self.desks = lead, desks

    def bring_in(self, version, rows):
        lead = self.lead
        go_to(lead, "Releases")
        unfold(lead, "Bring in a new run")
        form = lead.get_by_test_id("stExpander").filter(has_text="Bring in a new run")
        form.locator("input[type=file]").nth(0).set_input_files(saved(rows, f"{version}.csv"))
        form.locator("input[type=file]").nth(1).set_input_files("t.json")
        lead.get_by_label("The new version's name").fill(version)
        expect(form.get_by_role("button", name="Remove", exact=False)).to_have_count(2)
        press(lead, "Gate it and ask people")
        expect(lead.get_by_text(f"Hold {version}: people are checking it.")).to_be_visible()

    def verdict(self):
        """The paragraph, once the reviewers have read what they are asked."""
        while sum(map(read_all, self.desks)):
            pass
        self.lead.reload()
        settle(self.lead)
        expect(self.lead.locator(".jp-headline")).not_to_contain_text("Hold")
        paragraph = " ".join(self.lead.locator(".jp-headline, .jp-headline + .jp-text").all_inner_texts())
        assert len(paragraph.split()) <= 80 and paragraph.count("acceptable answers") == 1
        assert not re.search(r"(?i)interval|p-value|--|`|ragas|order \d", paragraph)
        assert numbers_in_view(self.lead) <= 20
        return paragraph

    def decide(self, choice, reason):
        self.lead.get_by_role("textbox", name="Reason").fill(reason)
        press(self.lead, choice)

    def renew_file(self):
        self.lead.locator("input[type=file]").first.set_input_files("t.json")
        with self.lead.expect_download() as download:
            self.lead.get_by_role("button", name="Download thresholds.json").click()
        download.value.save_as("t.json")


def test_six_releases_in_a_row(browser, shop):
    v1 = rows_of("v1.csv")
    good = [at for at, row in enumerate(v1) if not is_bad(row) and float(row["faithfulness"]) > 0.75]

    def changed(rows, places, change):
        return [change(row) if at in places else row for at, row in enumerate(rows)]

    def unseen(row):
        return spoilt(row, row["faithfulness"])

    disliked = changed(v1, good[:18], lambda row: row | {"response": f"{row['response']} Enjoy.", "faithfulness": 0.2})
    with Server("serve") as server:
        links = [run("invite", name, "--url", server.url).out.split()[-1] for name in ("r1", "r2")]
        lead = open_link(browser, server.printed_link)
        week = Week(lead, [open_link(browser, link) for link in links])

        week.bring_in("w1", rows_of("five-bad-unseen.csv"))
        first = week.desks[0]
        first.reload()
        shown_answers(first)
        first.keyboard.press("w")
        for side in "ab":
            expect(first.locator(f".answer[data-side={side}] mark.differs").first).to_be_visible()
        assert week.verdict().startswith("Don't ship w1. Reviewers read the old and new answers to all 5 questions")
        lead.get_by_role("link", name="Read the answers that got worse").click()
        expect(lead.get_by_text("5 answers of w1 got worse than in v1")).to_be_visible()
        go_to(lead, "Releases")
        week.decide("Reject", "")
        expect(lead.get_by_text("Give a reason")).to_be_visible()
        week.decide("Reject", "It invents a policy.")
        expect(lead.get_by_text("w1 was rejected")).to_be_visible()

        week.bring_in("w2", disliked)
        assert re.match("Ship w2. .* That clears the alarm", week.verdict())
        week.decide("Accept", "The judge dislikes the wording.")
        week.renew_file()
        gated("w2.csv", code=0)

        week.bring_in("w3", changed(disliked, good[30:60], lambda row: row | {"response": "Lo siento, no sé."}))
        assert re.match("Don't ship w3. .* about 2\\d fewer", week.verdict())
        week.decide("Accept", "The customer asked for it.")
        expect(lead.get_by_text("You can accept it all the same by ticking the box.")).to_be_visible()
        lead.get_by_text("If I accept it, record that").click()
        press(lead, "Accept")
        week.renew_file()
        assert (file_tree()["baseline_version"], file_tree()["accepted"]["override"]) == ("w3", True)
        lead.reload()
        unfold(lead, "Change the decision")
        week.decide("Reject", "They did not.")
        expect(lead.get_by_text("w3 was rejected")).to_be_visible()
        week.renew_file()
        assert file_tree()["baseline_version"] == "w2"

        for version, count, advice in (("w4", 2, "Ship"), ("w5", 4, "Don't ship")):
            week.bring_in(version, changed(disliked, good[30 : 30 + count], unseen))
            assert week.verdict().startswith(f"{advice} {version}.")

        week.bring_in("w6", changed(disliked, good[30:42], spoilt))
        assert week.verdict().startswith("Don't ship w6.")
        lead.get_by_text("Every version and release").click()
        expect(lead.get_by_role("row")).to_have_count(8)
        for page in (lead, *week.desks):
            page.context.close()
