"""From traces to review, the golden set, and a check of the thresholds."""

import json
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

from annotator.cli.common import writing
from annotator.review.feedback import promote_failures
from annotator.review.golden import edit_question, remove_questions
from calibration import InputError
from calibration.monitoring.failures import reviewed_traces
from tests.support.app import run
from tests.support.shared import sample
from tests.support.studies import JUDGE, deserved, write_csv
from tests.support.traces import day_of, thresholds_file, write_traces


@pytest.fixture
def location(tmp_path):
    return str(tmp_path / "study.db")


def traces_of(day=0, count=100, level=lambda at: 5, score=lambda at: 0.9, **fields):
    texts = {
        "question": lambda at: f"Live question {day}.{at}?",
        "answer": lambda at: f"Live reply {at} deserves {level(at)}",
        "contexts": ["A live passage."],
        "scores": lambda at: {JUDGE: score(at)},
    }
    return day_of(day, count, **texts | fields)


def rate_all(team):
    """As an import, which is quicker than the desk."""
    study = team.study()
    rows = ([t.item_a, t.reviewer, "faithfulness", deserved(study.item_by_id[t.item_a].answer)] for t in study.tasks)
    team.run(
        "import", write_csv(Path(team.location).with_name("ratings.csv"), "item_id,reviewer,criterion,value", rows)
    )


def drawn(team):
    return [item for item in team.study().items if item.version == "(production)"]


@pytest.fixture
def rule(tmp_path):
    return lambda **changed: ("--thresholds", thresholds_file(tmp_path / "thresholds.json", judge=JUDGE, **changed))


def test_a_targeted_batch_takes_each_kind_in_turn_and_nothing_twice(team, tmp_path, rule):
    traces = traces_of(
        feedback=lambda at: "down" if at < 3 else "up",
        declined=lambda at: 3 <= at < 40,
        score=lambda at: 0.1 if 40 <= at < 80 else 0.9,
    )
    path = write_traces(tmp_path / "t.jsonl", traces)
    assert "(3 thumbs-down, 4 declined, 4 failed)" in team.run("review-traces", path, "--targeted", 11, *rule()).out
    assert "Only 69 traces" in team.run("review-traces", path, "--targeted", 90, *rule()).err
    assert Counter(item.extra["trace_id"] for item in drawn(team)) == {f"t0-{at}": 1 for at in range(80)}
    assert "already drawn" in team.run("review-traces", path, "--targeted", 1, *rule(), code=2).err
    shown = json.dumps(team.desk("ana").tasks())
    assert "Live reply" in shown
    assert not any(secret in shown for secret in ("thumbs", "production", "t0-", "quokka"))


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_the_text_that_is_drawn_is_that_of_the_trace(team, tmp_path, suffix):
    history = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi,\nthere"}]
    traces = traces_of(count=5000, history=history, feedback=lambda at: "down" if at == 4321 else None)
    frame, path = pd.json_normalize(traces), tmp_path / f"t{suffix}"
    frame.to_csv(path, index=False) if suffix == ".csv" else frame.to_parquet(path, row_group_size=1000)
    team.run("review-traces", write_traces(tmp_path / "first.jsonl", traces_of(1, 7)), path, "--targeted", 5)
    (item,) = drawn(team)
    assert (item.question, item.contexts) == ("Live question 0.4321?", ("A live passage.",))
    assert [turn.content for turn in item.history] == ["Hello", "Hi,\nthere"]


def test_a_draw_that_fails_stores_nothing(team, tmp_path):
    bare = write_traces(tmp_path / "bare.jsonl", day_of(0, 5, feedback="down"))
    assert "lack the `question` or the `answer`" in team.run("review-traces", bare, "--targeted", 5, code=2).err
    path = write_traces(tmp_path / "t.jsonl", traces_of())
    assert "only 2" in team.run("review-traces", path, "--random", 5, "--overlap", 3, code=2).err
    assert not drawn(team)


def test_traces_change_no_figure_of_the_study_and_join_no_ordinary_batch(team, tmp_path, rule):
    team.run("batch", "--answers", 24, "--seed", 1)
    rate_all(team)
    before = team.run("report", "--json").out
    path = write_traces(tmp_path / "t.jsonl", traces_of(level=lambda at: 1 + at % 5, feedback="down"))
    for kind in ("--targeted", "--random"):
        team.run("review-traces", path, kind, 10, *rule())
    rate_all(team)
    team.run("export", tmp_path / "out")
    assert team.run("report", "--json").out == before
    assert "on 10 random traces" in run("recheck", tmp_path / "out", *rule(), code=None).out
    assert "only 24 answers" in team.run("batch", "--answers", 100).err


def test_only_confirmed_failures_reach_the_golden_set_and_each_once(team, tmp_path):
    def review(day, questions, levels):
        traces = traces_of(day, len(levels), levels.__getitem__, question=questions.__getitem__, feedback="down")
        team.run("review-traces", write_traces(tmp_path / "t.jsonl", traces), "--targeted", 10)

    review(0, ["Where is my tent?", "Is it dry?"], [1, 5])
    team.desk("ana").finish()
    assert "waiting for a rating or a decision: 2" in team.run("promote").out
    team.desk("ben").finish()
    assert "Would add 1 question" in team.run("promote", "--dry-run").out
    assert not team.study().golden
    assert "Added 1 question" in team.run("promote").out
    review(1, ["where is my  TENT"], [2])
    rate_all(team)
    review(2, ["Are they split?"], [2])
    team.desk("ana").finish()
    team.desk("ben").finish(level=lambda _: 5)
    assert "no new question" in team.run("promote").out
    (question,) = team.study().golden
    assert (question.question, question.source) == ("Where is my tent?", "trace t0-0 of 2026-03-01")


def test_a_leads_choice_on_a_failure_is_kept(team, tmp_path):
    questions = ["Where is my tent?", "Is it dry?", "Is it cheap?"]

    def review(day):
        traces = traces_of(day, 3, lambda at: 1 + day, question=questions.__getitem__, feedback="down")
        team.run("review-traces", write_traces(tmp_path / "t.jsonl", traces), "--targeted", 3)
        rate_all(team)

    review(0)
    ids = {item.question: item.id for item in drawn(team)}
    with writing(team.location, None) as stored:
        tent, dry = promote_failures(stored, {ids[asked]: "" for asked in questions[:2]}, [ids[questions[2]]])
    with writing(team.location, None) as stored:
        edit_question(stored, tent, question="Where has it got to?", reference="", relevant_ids=(), tags=())
        remove_questions(stored, [dry.question_id])
    review(1)
    assert "no new question" in team.run("promote").out
    assert len(team.study().golden) == 1
    assert [each.item.question for each in reviewed_traces(team.study()).dismissed] == [questions[2]]


def test_spans_are_drawn_with_their_passages_and_tool_calls_and_a_draw_can_be_undone(team):
    spans = sample("formats/tracing/otel/openinference.traces.jsonl")
    team.run("review-traces", spans, "--random", 6)
    (agent,) = (item for item in drawn(team) if item.steps)
    assert [step.name for step in agent.steps] == ["get_order", "check_stock"]
    assert (agent.context_ids, agent.extra["span_id"]) == (("kb-track-1", "kb-stock-1"), "3a4701d9d6811e53")
    team.run("undo", json.loads(team.run("history", "--json").out)["changes"][-1]["number"])
    assert not team.desk("ana").tasks()
    assert "(1 thumbs-down)" in team.run("review-traces", spans, "--targeted", 6).out
    assert len(team.desk("ana").tasks()) == 1


def test_recheck_never_writes_over_its_input_or_the_database(team, rule):
    for path in (rule()[1], team.location):
        assert "not overwritten" in team.run("recheck", *rule(), "-o", path, code=2).err


def rechecked(team, tmp_path, rule, bad_score, day=0):
    """Half of the answers are bad. The good ones score 0.9."""
    traces = traces_of(day, 70, lambda at: (1, 5)[at % 2], lambda at: 0.9 + at / 1e4 if at % 2 else bad_score(at))
    team.run("review-traces", write_traces(tmp_path / "t.jsonl", traces), "--random", 70, *rule)
    rate_all(team)
    result = team.run("recheck", *rule, "--json", code=None)
    return result.code, json.loads(result.out)


def test_a_promise_that_holds_and_a_month_later_is_broken_and_refitted(team, tmp_path, rule):
    cautious = rule(policy="cautious", max_error=0.1)
    assert "No random batch" in team.run("recheck", *cautious, code=2).err
    code, found = rechecked(team, tmp_path, cautious, lambda at: 0.2)
    assert (code, found["status"]) == (0, "holds")
    code, found = rechecked(team, tmp_path, cautious, lambda at: 0.7 if at < 28 else 0.2, day=40)
    (check,) = found["checks"]
    assert (code, check["status"], check["now"]["value"], check["now"]["n"]) == (1, "broken", 14 / 35, 35)
    assert "hold in production" in team.run("recheck", *cautious, "--batch", "traces-random-1").out
    assert "time to recalibrate" in team.run("recheck", *cautious, "-o", tmp_path / "new.json", code=1).out
    (new,) = json.loads((tmp_path / "new.json").read_text())["rules"]
    assert 0.7 < new["threshold"] < 0.9
    assert new["baseline"] == {"q1": 0.9}
    team.run("recheck", "--thresholds", tmp_path / "new.json")


@pytest.mark.parametrize(
    ("passing", "policy", "status"),
    [
        # Of 35 rejected. SciPy's binomtest against 10% gives p = 0.055 for 7, and 0.020 for 8.
        (7, "cautious", "cannot_tell"),
        (8, "cautious", "broken"),
        # SciPy's fisher_exact against 10 of 50 gives p = 0.039 for 14, and 0.011 for 16. Two tests share the 5%.
        (14, "balanced", "cannot_tell"),
        (16, "balanced", "broken"),
    ],
)
def test_it_takes_more_than_chance_to_break_a_threshold(team, tmp_path, rule, passing, policy, status):
    _, found = rechecked(team, tmp_path, rule(policy=policy, max_error=0.1), lambda at: 0.7 if at < 2 * passing else 0)
    assert found["status"] == status
    assert (found["checks"][0]["labels_needed"] is None) == (status == "broken")


def test_an_expected_answer_from_a_stale_tab_is_refused_aloud(team, tmp_path):
    traces = traces_of(0, 1, lambda at: 1, feedback="down")
    team.run("review-traces", write_traces(tmp_path / "t.jsonl", traces), "--targeted", 1)
    rate_all(team)
    (item,) = drawn(team)
    with writing(team.location, None) as stored:
        promote_failures(stored, {item.id: "Tomorrow."})
    with pytest.raises(InputError, match="another expected answer"), writing(team.location, None) as stored:
        promote_failures(stored, {item.id: "Today."})
