"""The way from nothing but answers, or from an expert's notes, to a gate on one failure mode."""

import json
import zlib

from playwright.sync_api import expect

from tests.support import model_server
from tests.support.app import Server, go_to, open_link, run, settle, unfold
from tests.support.model_server import MODEL
from tests.support.shared import shared
from tests.support.studies import load, read_csv, team_of, write_csv, write_items

model = model_server.model
MODE = "Extrinsic Information"
HOSTILE = "<img src=x onerror=alert(1)> **b**"


def shown(page, text):
    expect(page.get_by_text(text).first).to_be_visible(timeout=120_000)
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def fill(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.keyboard.press("Tab")
    settle(page)


def sort_by_type(page, types_of, how_many):
    """One key for each mode of a note, and its name the first time."""
    keys = {}
    for _ in range(how_many):
        *others, last = sorted(
            types_of[
                page.locator(".jp-note").inner_text().split()[0],
                page.locator(".jp-sorter .jp-block div").last.text_content(),
            ],
            key=lambda name: name not in keys,
        )
        for name in (name for name in others if name in keys):
            page.keyboard.press(f"Shift+Digit{keys[name]}")
        if last in keys:
            page.keyboard.press(f"Digit{keys[last]}")
        else:
            keys[last] = len(keys) + 1
            page.keyboard.press("n")
            page.keyboard.type(f"{last}\n")


def test_from_an_empty_folder_to_a_gate_that_fails_a_run_in_which_a_mode_doubled(tmp_path, model, browser):
    rows = read_csv(shared("data/tofueval/notes.csv"))
    types_of = {(r["note"].split()[0], r["answer"]): r["error_types"].split("; ") for r in rows if r["note"]}
    having = {row["answer"] for row in rows if MODE in row["error_types"]}

    def has_it(answer):
        """A stand-in that misses one in five."""
        return answer in having and zlib.crc32(answer.encode()) % 5 > 0

    model.script = lambda call: {"reason": "So it seems.", "level": int(has_it(call.data["answer"]))}
    db = tmp_path / "judgeproof.db"
    with Server("serve", cwd=tmp_path) as server:
        page = open_link(browser, server.printed_link)
        fill(page, "Name of the study", "tofu")
        fill(page, "Your name", "lea")
        page.get_by_text("notes", exact=True).click()
        press(page, "Create the study")
        go_to(page, "Import")
        page.locator("input[type=file]").set_input_files(shared("data/tofueval/notes.csv"))
        shown(page, "may hold ratings or scores")
        page.get_by_role("combobox", name="verdict").press_sequentially("ratings of acc")
        page.get_by_role("option", name="A person's ratings of acceptable").click()
        shown(page, "626 ratings")
        page.get_by_role("button", name="Import", exact=True).click()
        shown(page, "Imported 626 answers")
        go_to(page, "Home")
        page.get_by_role("link", name="Sort the notes").click()
        shown(page, "0 of 255 notes sorted")
        sort_by_type(page, types_of, 60)
        shown(page, "60 of 255 notes sorted. ✓ All saved")
        press(page, "Count them")
        shown(page, f"The commonest so far is “{MODE}”, noted in")
        study = load(db)
        sorted_rows = [(study.item_by_id[row.item_id].answer, row.modes) for row in study.sortings]
        assert len(sorted_rows) == 60 and all(answer in having for answer, modes in sorted_rows if MODE in modes)

        server.kill()
        server.start()
        page.goto(f"{server.url}/modes")
        page.locator(".jp-plot").get_by_role("link", name=MODE).click()
        shown(page, f"{sum(MODE in modes for _, modes in sorted_rows)} answers with the fault")
        go_to(page, "Failure modes")
        page.get_by_role("navigation", name="Modes").get_by_role("link", name=MODE).click()
        fill(page, "Model", MODEL)
        fill(page, "Address of your own server", model.url)
        press(page, "Draft a judge, and try it")
        shown(page, "on the development part")
        shown(page, "that have this fault, and catches")
        press(page, "Test it")
        shown(page, "Take it to CI")
        unfold(page, "Its misses")
        shown(page, "So it seems.")
        page.get_by_role("link", name="Take it to CI").click()
        shown(page, "Download thresholds.json")
        with page.expect_download() as download:
            press(page, "Download thresholds.json")
        download.value.save_as(file := tmp_path / "thresholds.json")

    written = json.loads(file.read_text())
    own = [row for row in rows if row["version"] == written["baseline_version"]]
    faults = [has_it(row["answer"]) for row in own]
    spoilt = set([at for at, has in enumerate(faults) if not has][: sum(faults)])

    def gate(worse, code):
        cells = [
            [
                r["question"],
                f"Also: {r['answer']}" if at in worse else r["answer"],
                written["rules"][0]["judge"],
                MODE,
                "yes" if faults[at] or at in worse else "no",
            ]
            for at, r in enumerate(own)
        ]
        results = write_csv(tmp_path / "v2.csv", "question,answer,judge,criterion,score", cells)
        return results, run("gate", results, "--thresholds", file, code=code).out

    gate((), 0)
    results, said = gate(spoilt, 1)
    assert MODE in said
    assert (
        f"fail in this way: {MODE}"
        in run("release", results, "--thresholds", file, "--db", db, "--questions", 0, code=1).out
    )

    report = run("report", "--json", "--db", db).out
    run("export", tmp_path / "out", "--db", db)
    run("import", tmp_path / "out", "--db", tmp_path / "again.db")
    assert run("report", "--json", "--db", tmp_path / "again.db").out == report
    last = [c for c in json.loads(run("history", "--json", "--db", db).out)["changes"] if c["kind"] == "sorting"][-1]
    run("undo", last["number"], "--db", db)
    assert len(load(db).sortings) < 60
    run("undo", json.loads(run("history", "--json", "--db", db).out)["changes"][-1]["number"], "--db", db)
    assert run("report", "--json", "--db", db).out == report


def test_one_person_notes_sorts_and_ticks_by_keyboard_and_their_text_stays_text(tmp_path, browser):
    call = {"name": "lookup", "arguments": {"order": 7}, "result": "Not found."}
    items = [
        {
            "id": f"a{at}",
            "question_id": f"q{at}",
            "version": "v1",
            "question": f"Q{at}?",
            "answer": f"Reply {at}",
            "steps": [call],
        }
        for at in range(6)
    ]
    with team_of(tmp_path / "study.db", write_items(tmp_path / "small", items), ()) as team:
        team.invite("lea", "--lead")
        with Server("serve", "--db", team.location) as server:
            page = open_link(browser, team.link(server, "lea"))
            press(page, "Find out how it fails")
            shown(page, "Would you send this answer")
            page.get_by_role("combobox", name="The tool call that").select_option("1")
            page.get_by_text("Write the right answer").click()
            page.get_by_role("textbox", name="The right answer").fill("It ships today.")
            page.keyboard.press("Enter")
            page.keyboard.press("0")
            shown(page, "Say what is wrong")
            page.keyboard.type(f"{HOSTILE} 1\n0Too short\n111-")
            shown(page, "All done")
            shown(page, "All saved")
            first = next(r for r in team.study().current_ratings if r.call)
            assert (first.value, first.comment, first.call, first.right_answer) == (
                0,
                f"{HOSTILE} 1",
                1,
                "It ships today.",
            )
            go_to(page, "Failure modes")
            shown(page, "0 of 2 notes sorted")
            page.keyboard.type(f"n{HOSTILE}\nnShort\n")
            shown(page, "2 of 2 notes sorted. ✓ All saved")
            page.reload()
            expect(page.locator(".jp-plot .jp-name", has_text=HOSTILE)).to_be_visible()
            expect(page.locator("img[src=x]")).to_have_count(0)
            unfold(page, "Right answers that reviewers wrote")
            press(page, "Add to the golden set")
            unfold(page, "Ask the modes")
            press(page, "Ask the modes of 5 answers")
            shown(page, "Which of these faults does it have?")
            page.keyboard.type("12")
            shown(page, "Done")
            page.keyboard.type("\n2\n\n\n\n")
            shown(page, "All done")
            shown(page, "All saved")
            go_to(page, "Home")
            shown(page, "The commonest so far is “Short”, in 40%")
    assert [each.reference for each in team.study().golden] == ["It ships today."]
