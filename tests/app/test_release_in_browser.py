"""A release on MTRAG: the run fails, two reviewers check it, and the lead's acceptance turns the gate green."""

import json
from dataclasses import replace

from playwright.sync_api import expect

from calibration import read_study
from calibration.study.export import write_study
from calibration.study.production import only_answers
from tests.support.app import Server, go_to, open_link, run, settle
from tests.support.desk import rate_all
from tests.support.pages import numbers_in_view
from tests.support.shared import shared

NEW, QUESTIONS = "llama-3.1-405b-instruct", 4


def split_off_the_run(folder):
    """The study without the new version, and that version's answers and scores."""
    whole = read_study(shared("data/mtrag"))
    for name, is_new in (("study", False), ("run", True)):
        items = {item.id: item for item in whole.items if (item.version == NEW) == is_new}
        write_study(only_answers(replace(whole, items=tuple(items.values())), items), folder / name)
    return folder / "study", folder / "run"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def test_a_failed_run_is_checked_accepted_and_then_passes(browser, tmp_path):
    (study, results), db, file = split_off_the_run(tmp_path), ("--db", tmp_path / "s.db"), tmp_path / "thresholds.json"
    run("import", study, *db)
    run("thresholds", "-o", file, "--criterion", "faithfulness", "--baseline-version", "reference", *db)
    assert "judgeproof release" in run("gate", results, "--thresholds", file, code=1).out
    with Server("serve", *db) as server:
        links = [run("invite", name, "--url", server.url, *db).out.split()[-1] for name in ("ana", "ben")]
        lead = open_link(browser, server.printed_link)
        go_to(lead, "Releases")
        lead.get_by_text("Bring in a new run").click()
        uploads = lead.locator("input[type=file]")
        uploads.nth(0).set_input_files([results / "items.jsonl", results / "scores.csv"])
        uploads.nth(1).set_input_files(file)
        lead.get_by_label("The new version's name").fill(NEW)
        lead.get_by_label("Questions for people to check").fill(str(QUESTIONS))
        expect(lead.get_by_role("button", name="Remove", exact=False)).to_have_count(3)
        press(lead, "Gate it and ask people")
        expect(lead.get_by_text("failed the gate, and is waiting for people's check")).to_be_visible()
        for link in links:
            desk = open_link(browser, link)
            seen = rate_all(desk, QUESTIONS, level=lambda answer: 4)
            assert [len(answers) for answers in seen] == [2] * QUESTIONS
            assert NEW not in desk.content()
            desk.context.close()
        lead.reload()
        expect(lead.get_by_text(f"Of {QUESTIONS} changed questions that they read")).to_be_visible()
        assert numbers_in_view(lead) <= 40
        lead.get_by_role("link", name="Read the answers that got worse").click()
        expect(lead.get_by_text("got worse than in reference")).to_be_visible()
        go_to(lead, "Releases")
        press(lead, "Accept")
        expect(lead.get_by_text("Give a reason")).to_be_visible()
        lead.get_by_role("textbox", name="Reason").fill("Reviewers found the new answers as faithful.")
        press(lead, "Accept")
        with lead.expect_download() as download:
            lead.get_by_role("button", name="Download thresholds.json").click()
        download.value.save_as(file)
        lead.context.close()
    run("gate", results, "--thresholds", file)
    accepted = json.loads(file.read_text(encoding="utf-8"))
    assert (accepted["anchor"], accepted["accepted"]["evidence"][:16]) == ({"version": NEW}, "The gate failed.")
