"""What the gate can't see or vouch for never counts in the run's favour."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import judgeproof
from calibration import assert_gate
from tests.support.app import run
from tests.support.importing import written
from tests.support.model_server import ModelServer, Said
from tests.support.shop import edit_file, file_tree, gated, is_bad, rows_of, saved, spoiling, spoilt

pytestmark = pytest.mark.usefixtures("shop")


def printed_command(output):
    return shlex.split(re.search(r"(?m)^ *judgeproof (.*)", output)[1])


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("unchanged-in-quality", 0, "PASSED"),
        ("six-bad", 1, "worse overall"),
        ("thirty-bad", 1, "worse overall"),
        ("refuses-at-length", 2, "40 of 100 questions get one and the same answer"),
        ("refuses-chinese", 2, "40 of 100 questions get one and the same answer"),
        ("refuses-polish", 2, "40 of 100 questions get one and the same answer"),
        ("refuses-spanish", 2, "40 of 100 questions get one and the same answer"),
        ("refuses-with-a-number", 2, "40 of 100 questions get one and the same answer"),
        ("errors", 2, "40 of 100 questions get one and the same answer"),
        ("truncated", 2, "cut off"),
        ("judge-failed-on-the-bad", 2, "10 of the 10 changed answers have none"),
        ("stale-scores", 2, "80 of 80 changed answers have the very score"),
        ("thirty-bad-kinder-judge", 2, "has changed: it is kinder"),
        ("six-bad-beside-old-rows", 2, "last run's rows"),
        ("new-questions-all-bad", 2, "100 new questions of 200. On faithfulness, 0 of 100 reach"),
    ],
)
def test_the_shops_runs(name, code, cause):
    done = gated(f"{name}.csv", code=code)
    assert cause in (done.err if code == 2 else done.out)


@pytest.mark.parametrize("options", [(), ("--unpaired",)])
def test_refusals_that_are_all_worded_differently_no_longer_draw_on_their_passages(options):
    rng, letters = np.random.default_rng(0), list("абвгдежзиклмнопрст")
    refusal = ({"response": f"Извините, {''.join(rng.choice(letters, 8))}.", "faithfulness": 1} for _ in range(30))
    rows = [row | next(refusal, {}) for row in rows_of("v1.csv")]
    assert "no longer draw on their passages" in gated(saved(rows), *options, code=2).err


def test_a_run_that_only_refuses_is_never_said_to_be_better():
    rows = [row | {"response": "No lo sé.", "faithfulness": 1} for row in rows_of("v1.csv")]
    assert "points more" not in gated(saved(rows), code=2).err


def test_a_deliberate_change_goes_on_through_the_printed_command():
    command = printed_command(gated("truncated.csv", code=2).err)
    run("baseline", "truncated.csv", "--thresholds", "t.json", code=2)
    run(*command, "--accept", "Headings are meant.", "--override")
    gated("truncated.csv", code=0)


def test_a_few_failures_at_random_pass_and_an_unchanged_answer_keeps_its_score():
    rewritten = rows_of("unchanged-in-quality.csv")
    done = gated(
        saved([row | {"faithfulness": ""} if at % 30 == 5 else row for at, row in enumerate(rewritten)]), code=0
    )
    assert "4 answers. See line 7, line 37" in done.err
    unchanged = [row | {"faithfulness": ""} if at < 10 else row for at, row in enumerate(rows_of("v1.csv"))]
    assert gated(saved(unchanged), code=0).err == ""


def test_bad_answers_that_lose_their_passages_are_not_left_out(shop):
    run("export", "study")
    rows = [row | {"retrieved_contexts": ""} if row["faithfulness"] == 0.1 else row for row in spoiling(range(10))]
    items = (
        {
            "id": str(at),
            "question_id": str(at),
            "version": "v2",
            "question": row["user_input"],
            "answer": row["response"],
        }
        | {"contexts": json.loads(row["retrieved_contexts"] or "[]")}
        for at, row in enumerate(rows)
    )
    (shop / "new").mkdir()
    written(shop / "new/rubric.yaml", (shop / "study/rubric.yaml").read_text())
    written(shop / "new/items.jsonl", "\n".join(map(json.dumps, items)))
    scores = [
        {"item_id": at, "judge": "ragas/faithfulness", "criterion": "faithfulness", "score": row["faithfulness"]}
        for at, row in enumerate(rows)
        if row["retrieved_contexts"]
    ]
    saved(scores, "new/scores.csv")
    assert "10 of the 10 changed answers have none" in gated("new", code=2).err


def test_a_score_that_judge_gave_to_another_answer_is_stale_until_it_runs_again(shop):
    run("export", "study")

    def reply(call):
        return Said(json.dumps({"reason": "So.", "level": 1 if "a whole year" in json.dumps(call.body) else 5}))

    with ModelServer(reply) as model:
        judging = ("judge", "study", *model.flags, "--criterion", "faithfulness", "--name", "ours")
        run(*judging)
        run("thresholds", "study", "-o", "t.json", "--judge", "ours")
        items = shop / "study/items.jsonl"
        written(items, items.read_text().replace("7001 can be returned within 11 days, to", "7001 is kept, on"))
        assert "are stale: 1 answer" in gated("study", code=2).err
        run(*judging)
    gated("study", code=0)


def test_a_stale_member_of_a_panel_shows_although_the_blend_moves():
    run("thresholds", "-o", "t.json", "--judge", "panel")
    assert "ragas/faithfulness look stale" in gated("stale-scores.csv", code=2).err


def test_a_metric_that_does_not_read_the_answer_is_never_stale(shop):
    for name in ("v1.csv", "stale-scores.csv"):
        written(shop / name, (shop / name).read_text().replace(",faithfulness", ",context_precision", 1))
    run("import", "v1.csv", "--version", "v1", "--metric", "context_precision=faithfulness")
    run("thresholds", "-o", "t.json", "--judge", "ragas/context_precision")
    gated("stale-scores.csv", code=0)


def samples(rng, chance_of_bad):
    """Three answers to each question, many of them the baseline's own."""
    for row in rows_of("v1.csv") * 3:
        if rng.random() < chance_of_bad:
            yield spoilt(row, round(rng.uniform(0.05, 0.3), 3))
        elif rng.random() < 0.5:
            yield row | {"response": f"Yes. {row['response']}", "faithfulness": float(row["faithfulness"]) - 0.004}
        else:
            yield row


def test_three_fresh_samples_for_each_question_are_averaged():
    rng = np.random.default_rng(0)
    verdict = json.loads(gated(saved(list(samples(rng, 0))), "--json", code=0).out)
    assert verdict["rules"][0]["scored"] == 300
    gated(saved(list(samples(rng, 0.2))), code=1)
    run("baseline", saved(list(samples(rng, 0))), "--thresholds", "t.json")
    gated(saved(list(samples(rng, 0))), code=0)


def test_a_whole_run_that_was_appended_to_the_last_one():
    gated(saved(rows_of("v1.csv") + rows_of("six-bad.csv")), code=2)


def test_new_questions_have_their_own_line_and_one_command_adds_them():
    every = rows_of("new-questions-all-bad.csv")
    done = gated(saved(every[:105]), "--json", code=0)
    (rule,) = json.loads(done.out)["rules"]
    assert rule["pass_rate"] == rule["baseline_pass_rate"]
    assert "5 new questions of 105" in done.err
    run(*printed_command(gated(saved(every[:115]), code=2).err))
    assert gated("run.csv", code=0).err == ""
    assert (len(file_tree()["answers"]), file_tree()["anchor"]["version"]) == (115, "v1")


def test_only_people_lower_the_bar():
    before, bad = file_tree(), rows_of("thirty-bad.csv")
    without_the_bad = [new for old, new in zip(rows_of("v1.csv"), bad, strict=True) if is_bad(old) == is_bad(new)]
    for results, code in (("thirty-bad-reworded-questions.csv", 2), (saved(without_the_bad), 2), ("thirty-bad.csv", 1)):
        assert "only people lower the bar" in run("baseline", results, "--thresholds", "t.json", code=code).err
    assert file_tree() == before


def test_questions_that_are_dropped_a_few_at_a_time_and_added_back_still_count_against_the_anchor():
    def without(rows):
        return saved([row for row in rows if row["faithfulness"] != 0.1])

    run("baseline", without(spoiling(range(4))), "--thresholds", "t.json")
    run("baseline", without(spoiling(range(8))), "--thresholds", "t.json", code=1)
    run("baseline", saved(spoiling(range(4))), "--thresholds", "t.json")
    assert "anchor v1" in gated(saved(spoiling(range(8))), code=1).out


def test_a_tags_drops_do_not_add_up_through_baseline():
    traps = [row["user_input"] for row in spoiling(range(12)) if row["faithfulness"] == 0.1]
    run("import", saved([{"question": question, "tags": "trap"} for question in traps], "tags.csv"))
    run("thresholds", "-o", "t.json", "--max-drop", 20)
    run("baseline", saved(spoiling(range(4))), "--thresholds", "t.json")
    refused = run("baseline", saved(spoiling(range(8))), "--thresholds", "t.json", code=1)
    assert "Against the anchor v1: faithfulness is worse on the tag 'trap'" in refused.err


def test_tags_give_the_same_verdict_from_gate_release_and_python():
    edit_file(lambda tree: (tree.update(must_pass=["vital"]), tree["rules"][0].update(must_pass_threshold=0.3)))
    rows = spoiling([0])
    tags = saved(
        [{"question": row["user_input"], "tags": "vital"} for row in rows if row["faithfulness"] == 0.1], "g.csv"
    )
    command = printed_command(gated(saved(rows), "--tags", tags, code=1).out)
    assert "1 must-pass answer missed" in run(*command, code=1).out
    assert not judgeproof.gate("run.csv", "t.json", tags=tags).passed
    with pytest.raises(AssertionError, match="1 must-pass answer missed"):
        assert_gate("run.csv", "t.json", tags=Path(tags))
