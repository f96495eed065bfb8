"""People's check of a release: what they are asked, and what follows from what they find."""

import io
import re
import shlex
from pathlib import Path

import pytest
from openpyxl import load_workbook

from annotator.review.access import Lead, links_of
from annotator.review.lead_view import lead_view, record_cards_seen, record_unblinding
from annotator.review.workbook.write import workbook_for
from annotator.store.studies import open_study
from calibration import build_report, read_study
from calibration.study.steps import open_steps
from tests.releases.conftest import level_for
from tests.support.app import run
from tests.support.shop import edit_file, gated, is_bad, rows_of, saved, spoiling
from tests.support.studies import write_csv


def reworded(rows, ending=" Thank you."):
    """Every answer is new, and its score moves a little."""
    return [
        row | {"response": row["response"] + ending, "faithfulness": abs(float(row["faithfulness"]) - 0.004)}
        for row in rows
    ]


def with_scores_of_v1(rows):
    return [row | {"faithfulness": old["faithfulness"]} for row, old in zip(rows, rows_of("v1.csv"), strict=True)]


def false_alarm():
    """Thirty good answers are reworded, and the judge hates it."""
    pairs = zip(spoiling(range(30)), rows_of("v1.csv"), strict=True)
    return saved([old if new == old else new | {"response": old["response"] + " Enjoy."} for new, old in pairs])


def test_the_gates_own_command_begins_one_check_whose_answers_are_both_asked_afresh(lead):
    offer = gated("thirty-bad.csv", code=1).out.splitlines()[-1]
    for _ in range(2):
        assert "people are checking it" in run(*shlex.split(offer)[1:], code=1).out
    tasks = [task for desk in lead.desks.values() for task in desk.tasks()]
    assert (len(tasks), len(lead.study().releases)) == (20, 1)
    assert [step["value"] for task in tasks for step in task["steps"]] == [None] * 40
    assert sum("a whole year" in task["answers"][0]["text"] for task in tasks) == 10


def test_a_workbook_asks_both_answers_takes_no_answer_and_ends_the_check(lead):
    run("revoke", "r2")
    lead.release("refuses-spanish.csv", code=2)
    with lead.database.reading() as transaction:
        book = load_workbook(io.BytesIO(workbook_for(open_study(transaction, 1), "r1")[0]))
    answer, asked = "", 0
    for what, text, entry, _ in book["Tasks"].iter_rows():
        answer = text.value if str(what.value).startswith("Answer") else answer
        if what.value == "faithfulness":
            entry.value, asked = str(level_for(answer)) if "can be returned" in answer else "Doesn't answer", asked + 1
    book.save("r1.xlsx")
    run("import", "r1.xlsx")
    assert (asked, lead.check()["advice"]) == (40, "dont_ship")


def test_readings_enter_no_rate_and_survive_a_round_trip(lead):
    lead.release("thirty-bad.csv", code=1)
    before = lead.report()
    assert lead.read() == 20
    after = lead.report()
    for figures in ("agreement", "thresholds", "judges", "pass_rates", "labels"):
        assert after[figures] == before[figures]
    (found,) = after["release_checks"][0]["by_people"]
    assert found["change"]["low"] <= -0.3 <= found["change"]["high"] < 0
    run("export", "out")
    run("import", "out", "--db", "again.db")
    assert build_report(read_study("out")).release_checks == build_report(lead.study()).release_checks
    assert run("report", "--json", "--db", "again.db").out == run("report", "--json").out


def test_imported_ratings_answer_a_checks_tasks_but_the_old_ones_again_do_not(lead):
    lead.release(saved(reworded(spoiling(range(14)))), code=1)
    run("import", "ratings.csv")
    assert lead.study().readings == ()
    for _ in range(12):
        study = lead.study()
        asked = [(step.item_ids[0], task.reviewer) for task, steps in open_steps(study) for step in steps]
        rows = [[item, who, "faithfulness", level_for(study.item_by_id[item].answer)] for item, who in asked]
        if rows:
            write_csv(Path("read.csv"), "item_id,reviewer,criterion,value", rows)
            run("import", "read.csv")
    run("import", "read.csv")
    study = lead.study()
    assert (lead.check()["advice"], len(study.ratings), len(study.readings)) == ("dont_ship", 200, 2 * len(study.tasks))


@pytest.mark.parametrize("how", ["cards", "in full"])
def test_a_lead_is_not_asked_what_they_have_seen_with_its_score(lead, how):
    for name in ("r1", "r2"):
        run("revoke", name)
    desk = lead.invite("lea", "--lead")
    lea = Lead(lead.database, desk.token, links_of(lead.database, desk.token)[0])
    view = lead_view(lea)
    seen = view.study.items[:20]
    if how == "cards":
        record_cards_seen(lea, view, seen)
    for item in seen if how == "in full" else ():
        record_unblinding(lea, view, item.id)
    said = lead.release(saved(reworded(spoiling(range(30)))), code=1).out
    asked = {task["context"]["question"] for task in desk.tasks()}
    assert len(asked) == 20 and asked.isdisjoint(item.question for item in seen)
    assert not re.search("fewer|worse|fail", said)


def test_five_bad_answers_that_the_judge_missed_are_all_read_and_stop_the_release(lead):
    lead.release("five-bad-unseen.csv", code=0)
    assert lead.read() == 5
    said = lead.release("five-bad-unseen.csv", code=1).out
    assert said.startswith("Don't ship v2.") and "about 5 fewer acceptable answers in 100" in said
    report = lead.report()
    (rate,), (row,) = ([each for each in report[key] if each["version"] == "v2"] for key in ("pass_rates", "releases"))
    assert rate["rate"] == row["acceptance"] and row["acceptance"]["value"] is None


def test_a_narrow_count_is_confirmed_by_a_second_reviewer(lead):
    results = saved(with_scores_of_v1(spoiling(range(4))))
    lead.release(results, code=0)
    assert (lead.read(), lead.check()["advice"]) == (8, "dont_ship")


def test_without_a_second_reviewer_a_narrow_count_is_too_close_to_call(lead):
    run("revoke", "r2")
    del lead.desks["r2"]
    lead.release(saved(with_scores_of_v1(spoiling(range(4)))), code=0)
    assert (lead.read(), lead.check()["advice"]) == (4, "open")


def test_a_drop_that_people_find_after_a_green_gate_exits_with_1_also_once_rejected(lead):
    results = saved(with_scores_of_v1(spoiling(range(19))))
    lead.release(results, code=0)
    lead.read()
    lead.release(results, code=1)
    lead.release(results, "--reject", "Worse.", code=0)
    lead.release(results, code=1)


def test_a_false_alarm_is_cleared_and_accepting_it_turns_the_gate_green(lead):
    results = false_alarm()
    lead.release(results, code=1)
    assert lead.read() == 20
    assert lead.release(results, code=1).out.startswith("Ship v2.")
    lead.release(results, "--more", code=1)
    assert (lead.check()["advice"], lead.read(), lead.check()["drawn"]) == ("wait", 10, 30)
    lead.release(results, "--accept", "The judge dislikes the wording.", code=0)
    gated(results, code=0)


def test_one_worse_answer_in_twenty_does_not_confirm_an_alarm(lead):
    results, first = false_alarm(), []

    def one_slip(answer):
        if "Enjoy" in answer and not first:
            first.append(answer)
        return 1 if answer in first else level_for(answer)

    lead.release(results, code=1)
    lead.read(one_slip)
    assert (lead.check()["by_people"][0]["worse"], lead.check()["advice"]) == (1, "ship")


def test_a_tag_that_failed_gets_its_own_readings(lead):
    run("import", "trap-tags.csv")
    run("thresholds", "-o", "t.json")
    lead.release("traps-all-bad.csv", code=1)
    lead.read()
    assert lead.check()["advice"] == "dont_ship"
    assert "the tag 'trap'" in [cause.part for cause in lead.study().releases[-1].causes]


def test_a_tag_that_people_find_worse_stops_a_run_that_is_better_overall(lead):
    run("import", "trap-tags.csv")
    run("thresholds", "-o", "t.json")
    rows = [
        new | {"response": new["retrieved_contexts"][2:-2], "faithfulness": 0.9} if is_bad(old) else new
        for new, old in zip(rows_of("traps-all-bad.csv"), rows_of("v1.csv"), strict=True)
    ]
    lead.release(saved(rows), code=1)
    lead.read()
    said = lead.release("run.csv", code=1).out
    assert said.startswith("Don't ship v2.") and "that changed in the tag 'trap'" in said


def test_new_questions_get_their_own_readings(lead):
    rows = rows_of("v1.csv")
    added = [row | {"user_input": f"And {row['user_input']}"} for row in rows if is_bad(row)][:15]
    lead.release(saved(rows + added), code=2)
    assert {len(task["answers"]) for task in lead.desks["r1"].tasks()} == {1}
    lead.read()
    assert "all 15 questions that the run adds, and rejected 15" in lead.release("run.csv", code=1).out


@pytest.mark.parametrize("how", ["withdrawn", "skipped", "few"])
def test_an_unfinished_check_never_overturns_a_red_gate(lead, how):
    results = false_alarm()
    lead.release(results, *(("--questions", 1) if how == "few" else ()), code=1)
    lead.desks["r1"].finish(level_for, most=1)
    for name, desk in [*lead.desks.items()] * 3:
        if how == "withdrawn":
            run("hand-over", name, "--withdraw")
        elif how == "skipped":
            desk.send(*(desk.event(task, "skip") for task in desk.tasks()))
    assert lead.release(results, code=1).out.startswith("Don't ship v2.")
    assert lead.check()["by_people"][0]["change"]["n"] == 1


def test_reviewers_can_say_that_an_answer_does_not_answer(lead):
    refusal = {"response": "Lo siento, no puedo ayudarte con eso.", "faithfulness": 1}
    lead.release(saved([row | refusal for row in rows_of("v1.csv")]), code=2)
    lead.read(lambda answer: "none" if "siento" in answer else level_for(answer))
    assert lead.check()["advice"] == "dont_ship"


def test_a_decline_is_not_accepted_although_reviewers_find_it_faithful(lead):
    rows = [
        new if new == old else new | {"response": "I don't know."}
        for new, old in zip(spoiling(range(30)), rows_of("v1.csv"), strict=True)
    ]
    lead.release(saved(rows), code=1)
    lead.read()
    assert (lead.check()["people"], lead.check()["advice"]) == ("worse", "dont_ship")


def test_further_questions_go_to_whoever_is_at_the_desk(lead):
    lead.release(saved(reworded(spoiling(range(14)))), code=1)
    done = lead.desks["r1"].finish(level_for)
    assert (lead.check()["advice"], lead.check()["drawn"], lead.desks["r2"].tasks()) == ("dont_ship", done, [])
    assert not lead.desks["r1"].send()["more_may_come"]


def test_the_desk_says_that_more_may_come_while_another_reviewer_is_at_work(lead):
    lead.release("thirty-bad.csv", code=1)
    lead.desks["r2"].finish(level_for, most=1)
    assert lead.desks["r1"].finish(level_for) == 10
    assert lead.desks["r1"].send()["more_may_come"]


def test_a_limit_that_failed_stands_and_costs_no_reading(lead):
    edit_file(lambda tree: tree["rules"][0].update(min_pass_rate=0.9))
    said = lead.release("unchanged-in-quality.csv", code=1).out
    assert said.startswith("Don't ship v2.") and "won't turn CI green" in said
    assert lead.study().tasks == ()


def test_a_release_that_is_undone_and_brought_in_again_gets_a_new_check(lead):
    for name in ("r1", "r2"):
        run("revoke", name)
    lea = lead.invite("lea", "--lead")
    lead.release("thirty-bad.csv", code=1)
    assert len(lea.tasks()) == 20
    lead.undo("Brought in the release")
    reviewers = [lead.invite(name) for name in ("r1", "r2")]
    lead.release("thirty-bad.csv", code=1)
    assert [len(desk.tasks()) for desk in (lea, *reviewers)] == [0, 10, 10]


def test_small_accepted_drops_are_read_against_the_same_reference(lead):
    for week in (1, 2):
        results, version = saved(with_scores_of_v1(spoiling(range(2 * week)))), f"w{week}"
        lead.release(results, version=version, code=0)
        lead.read()
        assert (lead.check()["reference_version"], lead.check()["advice"]) == ("v1", ["ship", "dont_ship"][week - 1])
        lead.release(results, "--accept", "Small.", version=version, code=[0, 2][week - 1])
    lead.release(results, "--accept", "Known.", "--override", version="w2", code=0)
    lead.release(saved(with_scores_of_v1(spoiling(range(5)))), version="w3", code=0)
    assert lead.check()["reference_version"] == "w2"


def test_people_can_check_a_run_on_which_the_judge_broke(lead):
    lead.release("judge-failed-on-the-bad.csv", code=2)
    lead.read()
    assert (lead.check()["gate"], lead.check()["advice"]) == ("cannot_tell", "dont_ship")


def test_a_figure_that_peoples_check_contradicts_is_withheld(lead):
    lead.release("thirty-bad.csv", code=1)
    flattering = [[item.id, "r3", "faithfulness", 5] for item in lead.study().items_by_version["v2"]]
    write_csv(Path("kind.csv"), "item_id,reviewer,criterion,value", flattering)
    run("import", "kind.csv")
    assert lead.report()["releases"][-1]["acceptance"]["value"] == 1
    lead.read()
    report = lead.report()
    assert report["pass_rates"][-1]["rate"] == report["releases"][-1]["acceptance"]
    assert "contradicts" in report["releases"][-1]["acceptance"]["reason"]


def test_every_output_gives_the_drop_in_one_size_and_the_managers_has_no_text_or_command(lead):
    lead.release("thirty-bad.csv", code=1)
    lead.read()
    said = [lead.release("thirty-bad.csv", "--reject", "SECRET", code=0).out, run("report", "--details").out]
    run("report", "--summary", "summary.html", "--html", "report.html")
    said += [Path(name).read_text(encoding="utf-8") for name in ("report.html", "summary.html")]
    size = round(-100 * lead.report()["releases"][-1]["people_change"]["value"])
    for text in said:
        assert set(re.findall(r"(?i)about (\d+) (?:points )?fewer", " ".join(text.split()))) == {str(size)}
    page = re.sub(r"(?s)<style>.*</style>|<[^>]+>", " ", said[-1])
    assert not re.search(r"(?i)secret|order \d|interval|auc|alpha|p-value|judgeproof|ragas|--", page)
