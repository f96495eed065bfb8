"""The lead imports by upload, in a browser."""

from playwright.sync_api import expect

from calibration import read_study
from tests.support.app import Server, choose, chromium, go_to, open_link, run, settle
from tests.support.importing import written
from tests.support.shared import ROOT, sample


def test_results_and_a_sheet_of_ratings_come_in_after_a_preview(tmp_path):
    results = [sample("formats/ragas/evaluate_v1.csv"), sample("formats/deepeval/test_run_v1.json")]
    sheet = written(tmp_path / "sheet.csv", "Frage;Ana\nWhere does my refund go?;Contradicted\n")
    db = ("--db", tmp_path / "study.db")

    def stored():
        run("export", tmp_path / "out", *db)
        return read_study(tmp_path / "out")

    def upload(*paths):
        settle(page)
        page.locator("input[type=file]").set_input_files(paths)

    def press_import(expected):
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.get_by_text(f"Imported {expected}")).to_be_visible()
        settle(page)

    run("init", "shop", "--rubric", "rag", *db)
    with Server("serve", *db) as server, chromium() as browser:
        page = open_link(browser, run("invite", "lea", "--lead", "--url", server.url, *db).out.splitlines()[-1])
        go_to(page, "Import")
        upload(*results)
        expect(page.get_by_text("This adds 8 answers, 9 judges")).to_be_visible()
        assert not stored().items
        settle(page)
        press_import("8 answers")
        page.get_by_text("Where do the judges disagree?").click()
        expect(page.get_by_role("cell", name="Do you ship returns from Antarctica?")).to_be_visible()

        upload(sheet)
        expect(page.get_by_role("alert")).to_contain_text("!sheet.csv: no column is known to hold the question")
        choose(page, "Frage", "Question")
        page.get_by_role("combobox", name="Ana").fill("ratings of faith")
        page.get_by_role("option", name="A person's ratings of faithfulness").click()
        expect(page.get_by_text("This adds 1 rating")).to_be_visible()
        settle(page)
        press_import("1 rating")
        assert [(rating.reviewer, rating.value) for rating in stored().ratings] == [("Ana", 1)]

        # The names are kept, and a sheet that would change a rating is asked about.
        upload(written(sheet, "Frage;Ana\nWhere does my refund go?;5\n"))
        expect(page.get_by_text("1 rating came again")).to_be_visible()
        expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
        settle(page)
        page.get_by_text("Import it all the same").click()
        settle(page)
        press_import("1 rating")
        expect(page.get_by_role("link", name="Undo the import")).to_be_visible()

        for folder in ("old", "new"):
            (tmp_path / folder).mkdir()
            written(tmp_path / folder / "results.csv", f"question,answer\nWhy?,The {folder} answer.")
        upload(tmp_path / "old/results.csv", tmp_path / "new/results.csv")
        expect(
            page.get_by_text("results.csv (2): a table, on 1 answer to 1 question (version results-2)")
        ).to_be_visible()
        page.get_by_label("Version of results").last.fill("v7")
        page.keyboard.press("Enter")
        expect(page.get_by_text("(version v7)")).to_be_visible()
        settle(page)
        press_import("2 answers")
        assert stored().versions == ("results-1", "v1", "v7")

        for path, said in (
            (written(sheet, "question;Ben\nWhere does my refund go?;5\n"), "`Ben` may hold ratings or scores"),
            (tmp_path / "out/rubric.yaml", "already has this rubric"),
            (written(tmp_path / "rubric.yaml", (ROOT / "rubrics/agent.yaml").read_text()), "its rubric differs"),
        ):
            page.reload()
            upload(path)
            expect(page.get_by_text(said.replace("`", ""))).to_be_visible()


def test_a_side_by_side_sheet_is_read_by_picking_and_other_files_are_refused_by_what_they_are(tmp_path):
    text = sample("faults/files/06-side-by-side.csv").read_text().replace("answer_a,answer_b", "Alt,Neu")
    db = ("--db", tmp_path / "study.db")
    run("init", "shop", "--rubric", "pass-fail", *db)
    with Server("serve", *db) as server, chromium() as browser:
        page = open_link(browser, run("invite", "lea", "--lead", "--url", server.url, *db).out.splitlines()[-1])
        go_to(page, "Import")
        page.locator("input[type=file]").set_input_files(written(tmp_path / "pairs.csv", text))
        for column, meaning in (("Alt", "Answer"), ("Neu", "Answer"), ("Ana", "A person's choices of overall")):
            settle(page)
            page.get_by_role("combobox", name=column).fill(meaning)
            page.get_by_role("option", name=meaning, exact=True).click()
        expect(page.get_by_text("This adds 40 answers, 20 preferences")).to_be_visible()
        expect(page.get_by_role("cell", name="tie", exact=True).first).to_be_visible()
        page.reload()
        settle(page)
        page.locator("input[type=file]").set_input_files(sample("faults/files/03-thresholds.json"))
        expect(page.get_by_role("alert")).to_contain_text("this is a thresholds file")
        go_to(page, "Alarms", "The trace files")
        page.locator("input[type=file]").first.set_input_files(written(tmp_path / "notes.csv", "who,what\nAna,Call"))
        expect(page.get_by_role("alert")).to_contain_text("so it is no log of traces")
        expect(page.get_by_text("Add the traces of your system")).to_be_visible()
