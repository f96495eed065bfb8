"""A decision belongs to a run and a baseline, and the thresholds file moves with it."""

import shutil
from pathlib import Path

import pytest
from sqlalchemy import event
from sqlalchemy.engine import Engine

from calibration.gate.file import read_thresholds
from calibration.releases.decided_file import file_after
from tests.support.app import run
from tests.support.gates import write_rated_study, write_run
from tests.support.shop import edit_file, file_tree, gated, rows_of, saved, spoiling

SAME = "unchanged-in-quality.csv"


def force(lead, results, version="v2"):
    return lead.release(results, "--accept", "Known.", "--override", version=version, code=0)


def test_accepting_against_the_advice_takes_an_override_and_the_file_says_so(lead):
    before = file_tree()
    assert "--override" in lead.release("thirty-bad.csv", "--accept", "ok", code=2).err
    assert (file_tree(), lead.study().release_decisions) == (before, ())
    assert "against the advice" in force(lead, "thirty-bad.csv").out
    assert file_tree()["accepted"]["override"] is True
    assert file_tree()["accepted"]["evidence"].startswith("Don't ship v2.")
    gated("thirty-bad.csv", code=0)
    lead.release("thirty-bad.csv", code=0)


def test_a_run_that_passed_can_be_accepted_without_waiting_which_frees_the_reviewers(lead):
    lead.release(SAME, code=0)
    assert lead.desks["r1"].tasks()
    lead.release(SAME, "--accept", " ", code=2)
    lead.release(SAME, "--accept", "Fine.", code=0)
    assert ("override" in file_tree()["accepted"], lead.desks["r1"].tasks()) == (False, [])


def test_a_decision_does_not_pass_to_another_run_of_the_same_name(lead):
    lead.release(SAME, "--accept", "Fine.", version="v6", code=0)
    lead.undo("Brought in the release")
    assert file_tree()["baseline_version"] == "v1"
    lead.release("thirty-bad.csv", version="v6", code=1)
    assert lead.check()["decided"] is None


def test_lower_scores_under_an_accepted_name_are_refused(lead):
    shutil.copy("t.json", "before.json")
    lead.release(SAME, "--accept", "Fine.", code=0)
    lower = saved([row | {"faithfulness": float(row["faithfulness"]) / 2} for row in rows_of(SAME)])
    for file in ("t.json", "before.json"):
        assert "name of its own" in lead.release(lower, "--thresholds", file, code=2).err


def test_the_same_run_under_another_name_is_the_same_release(lead):
    lead.release("thirty-bad.csv", "--reject", "Worse.", code=0)
    said = lead.release("thirty-bad.csv", version="second-try", code=1)
    assert ("v2 was rejected" in said.out, "already, as v2" in said.err, len(lead.study().versions)) == (True, True, 2)


def test_a_decision_can_be_changed_or_undone_and_the_file_with_it(lead):
    before = Path("t.json").read_text()
    force(lead, "thirty-bad.csv")
    accepted = Path("t.json").read_text()
    assert "v1 as its baseline" in lead.release("thirty-bad.csv", "--reject", "No.", code=0).out
    assert Path("t.json").read_text() == before
    lead.undo("Rejected")
    assert Path("t.json").read_text() == accepted
    assert "no longer an accepted release" in lead.undo("Accepted").out
    assert Path("t.json").read_text() == before


def test_after_a_rebase_the_release_is_accepted_again(lead):
    shutil.copy("t.json", "main.json")
    force(lead, "six-bad.csv")
    shutil.copy("main.json", "t.json")
    assert "doesn't follow the decision" in lead.release("six-bad.csv", code=0).err
    force(lead, "six-bad.csv")
    assert (file_tree()["baseline_version"], len(lead.study().release_decisions)) == ("v2", 1)
    lead.release(SAME, "--thresholds", "main.json", "--accept", "Fine.", version="v3", code=0)
    shutil.copy("main.json", "t.json")
    lead.release("six-bad.csv", code=None)
    assert [(c["baseline_version"], c["decided"]) for c in lead.report()["release_checks"] if c["version"] == "v2"] == [
        ("v3", None)
    ]
    force(lead, "six-bad.csv")
    gated("six-bad.csv", code=0)


@pytest.mark.parametrize("failing", ["the file", "the commit"])
def test_the_study_and_the_file_move_together_or_not_at_all(lead, failing, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    before = Path("t.json").read_text()
    with monkeypatch.context() as patch:
        if failing == "the file":
            patch.setattr(Path, "write_bytes", full_disk)
        else:
            event.listen(
                Engine, "commit", refuse := lambda link: link.get_execution_options().get("writing") and full_disk()
            )
        try:
            assert "No space left" in lead.release(SAME, "--accept", "Fine.", code=2).err
        finally:
            if failing == "the commit":
                event.remove(Engine, "commit", refuse)
    assert (Path("t.json").read_text(), lead.study().release_decisions, list(Path().glob(".t.json*"))) == (
        before,
        (),
        [],
    )
    lead.release(SAME, "--accept", "Fine.", code=0)
    assert file_tree()["baseline_version"] == "v2"


def test_that_ci_stays_red_is_said_before_accepting(lead):
    edit_file(lambda tree: tree["rules"][0].update(min_pass_rate=0.7))
    assert "won't turn CI green" in lead.release("thirty-bad.csv", "--accept", "ok", code=2).err


def test_a_file_that_is_behind_the_last_acceptance_is_named(lead):
    force(lead, "six-bad.csv")
    shutil.copy("t.json", "old.json")
    force(lead, "thirty-bad.csv", "v3")
    said = lead.release(SAME, "--thresholds", "old.json", version="v4", code=0)
    assert "People last accepted v3, but this file's baseline is v2" in said.err


def test_accepting_twice_is_one_change(lead):
    for _ in range(2):
        lead.release(SAME, "--accept", "Fine.", code=0)
    lead.undo("Accepted")
    assert lead.check()["decided"] is None


def test_excluding_a_baseline_is_said_first_and_never_turns_the_verdict_into_ship(lead):
    lead.release("five-bad-unseen.csv", code=0)
    lead.read()
    lead.release("five-bad-unseen.csv", "--reject", "Worse.", code=0)
    assert run("exclude", "--version", "v1").out.startswith("The release v2 was checked against v1.")
    assert (lead.check()["advice"], lead.check()["decided"]["choice"]) == ("open", "rejected")


def test_edits_since_the_release_was_brought_in_are_kept_in_the_pages_file(lead):
    shutil.copy("t.json", "mine.json")
    lead.release(SAME, "--thresholds", "mine.json", "--accept", "Fine.", code=0)

    def edit(tree):
        tree.update(max_drop=2, _note="Ours.")
        next(iter(tree["questions"].values()))["tags"] = ["vip"]

    edit_file(edit)
    study = lead.study()
    moved = file_after(read_thresholds(Path("t.json")), study.releases[-1], study.release_decisions[-1])
    Path("t.json").write_text(moved.to_text())
    tree = file_tree()
    assert (tree["baseline_version"], tree["max_drop"], tree["_note"]) == ("v2", 2, "Ours.")
    assert next(iter(tree["questions"].values()))["tags"] == ["vip"]
    gated(SAME, code=0)


def test_exporting_afresh_takes_the_accepted_release_and_never_one_that_waits(lead):
    def exported(*options):
        Path("again.json").unlink(missing_ok=True)
        said = run("thresholds", "-o", "again.json", *options)
        return file_tree("again.json"), said.err

    lead.release(SAME, code=0)
    assert exported()[0]["baseline_version"] == "v1"
    lead.release(SAME, "--accept", "Fine.", code=0)
    assert exported()[0]["accepted"] == file_tree()["accepted"]
    file, warnings = exported("--baseline-version", "v1")
    assert "accepted" not in file and "the release that was last accepted is v2" in warnings


def test_a_baseline_that_the_study_lacks_is_asked_for_and_people_read_against_the_anchor(lead):
    between, new = saved(spoiling(range(4)), "results.csv"), saved(spoiling(range(8)), "new.csv")
    run("baseline", between, "--thresholds", "t.json")
    assert "--baseline RESULTS" in lead.release(new, code=2).err
    assert lead.study().versions == ("v1",)
    lead.release(new, "--baseline", between, code=1)
    lead.read()
    check = lead.check()
    assert (check["baseline_version"], check["advice"]) == ("results", "dont_ship")
    assert (check["by_people"][0]["against"], check["by_people"][0]["change"]["value"]) == ("v1", -0.08)


def test_what_the_gate_refuses_and_a_name_that_is_taken_stay_out_of_the_study(lead):
    assert "off the scale" in lead.release(saved([row | {"faithfulness": 85} for row in rows_of(SAME)]), code=2).err
    assert "name of its own" in lead.release(SAME, version="v1", code=2).err
    assert (lead.study().versions, lead.study().releases) == (("v1",), ())


def test_a_folder_that_reuses_its_ids_every_week_in_a_study_without_reviewers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("import", write_rated_study(tmp_path / "study", questions=60))
    run("thresholds", "-o", "t.json")
    for version in ("v2", "v3"):
        items = write_run(tmp_path / version, [1] * 60, version=version) / "items.jsonl"
        items.write_text(items.read_text().replace('"tags"', f'"contexts": ["So, in {version}."], "tags"'))
        assert "no reviewers" in run("release", items.parent, "--thresholds", "t.json", code=None).err
    assert run("report", "--json").out.count('"opened_on"') == 2
