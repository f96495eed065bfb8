"""Running a judge: faults, money, resuming and fingerprints, through the real litellm."""

import json
import os
import subprocess
import sys
import threading
import time
from collections import Counter
from email.utils import formatdate

import pytest

from calibration import read_study
from calibration.judges.results_folder import locked
from tests.support import model_server
from tests.support.app import run
from tests.support.judging import answers, described, judge, scores, values
from tests.support.model_server import Refusal, Said, by_last_digit
from tests.support.studies import RUBRIC, deserved, load, write_csv, write_study

model = model_server.model
KEY = "sk-very-secret-0123456789"
OURS = "judgeproof/faithfulness"


def numbered(count):
    return [f"Answer {at} deserves {at % 5 + 1}" for at in range(count)]


def first(model, *faults):
    """The server gives these replies, and then good ones."""
    waiting = list(faults)
    model.script = lambda call: waiting.pop(0) if waiting else by_last_digit(call)


@pytest.mark.parametrize("as_date", [False, True])
def test_a_rate_limit_is_waited_out_for_as_long_as_the_server_asks(tmp_path, model, as_date):
    def script(call):
        if len(model.calls) > 1:
            return by_last_digit(call)
        return Refusal(429, headers={"Retry-After": formatdate(call.at + 2.2, usegmt=True) if as_date else "1.2"})

    model.script = script
    judge(answers(tmp_path, "4"), model)
    # Backoff alone would wait a second at most.
    assert model.calls[1].at - model.calls[0].at >= 1.15
    assert values(tmp_path) == [4]


def test_a_pause_of_an_hour_stops_the_run(tmp_path, model):
    first(model, Refusal(429, headers={"Retry-After": "3600"}))
    assert "a pause of 3,600 s" in judge(answers(tmp_path, "4"), model, code=2).err


def test_a_server_error_is_retried_and_what_never_got_a_reply_is_asked_again_next_time(tmp_path, model):
    model.script = lambda call: Refusal(500, "Boom.") if call.data["answer"] == "2" else by_last_digit(call)
    judge(answers(tmp_path, "1", "2"), model, "--retries", 1)
    assert values(tmp_path) == [1, "failed"] and len(model.calls) == 3
    assert scores(tmp_path)[1].reason == "No reply: the server answered 500. Boom."
    first(model, Refusal(503))
    judge(tmp_path, model)
    assert values(tmp_path) == [1, 2] and len(model.calls) == 5


def test_a_time_out_is_retried_and_then_recorded(tmp_path, model):
    ended = threading.Event()
    model.script = lambda call: ended.wait(60) and by_last_digit(call)
    judge(answers(tmp_path, "4"), model, "--timeout", 0.2, "--retries", 1, code=2)
    ended.set()
    assert scores(tmp_path)[0].reason == "No reply: timed out after 0.2 s."


def test_a_server_that_stays_down_ends_the_run_and_leaves_nothing_behind(tmp_path, model):
    model.script = lambda call: Refusal(502)
    result = judge(answers(tmp_path, *numbered(40)), model, "--retries", 0, "--concurrency", 1, code=2)
    assert "5 judgings in a row got no reply" in result.err and len(model.calls) == 5
    assert not (tmp_path / "judges.yaml").exists()


def test_a_bad_key_stops_at_once_and_no_key_is_printed_or_stored(tmp_path, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    model.script = lambda call: Refusal(401, f"Incorrect key: {call.key}")
    refused = judge(answers(tmp_path, *numbered(30)), model, "--concurrency", 1, code=2)
    assert "refused the key (401)" in refused.err
    assert [call.key for call in model.calls] == [f"Bearer {KEY}"]
    first(model, Refusal(400, f"Your key {KEY} sent nonsense."))
    echoed = judge(tmp_path, model, "--limit", 2)
    written = "".join(path.read_text() for path in tmp_path.iterdir())
    assert "[hidden] sent nonsense" in written
    assert KEY not in written + str(refused) + str(echoed) and model.url not in written


def test_a_missing_key_provider_or_address_is_named_before_any_call(tmp_path, model):
    assert "Set OPENAI_API_KEY" in run("judge", answers(tmp_path, "4"), "--model", "gpt-5.4-mini", code=2).err
    assert "provider/model" in run("judge", tmp_path, "--model", "nonesuch", "--dry-run", code=2).err
    for address in ("127.0.0.1:8080", "http://[", "http://127.0.0.1:port"):
        assert "address must be like" in judge(tmp_path, model, "--api-base", address, "--dry-run", code=2).err


UNUSABLE = {
    "not valid JSON. It began: {not json": "{not json",
    "`level` is 7, which is not on the scale (1, 2, 3, 4, 5)": {"reason": "So.", "level": 7},
    "`level` is 4.5": {"reason": "So.", "level": 4.5},
    "`level` is True": {"reason": "So.", "level": True},
    "`reason` is missing": {"level": 4},
    "cut off": Said('{"reason": "So.", "level": 4}', "length"),
    "was empty": "",
}


def test_an_unusable_reply_is_a_failed_score_with_its_cause_and_is_paid_for_once(tmp_path, model):
    replies = [*UNUSABLE.values(), '```json\n{"reason": "=A1 \\u0000", "level": "4", "mood": "fine"}\n```']
    model.script = lambda call: replies[int(call.data["answer"])]
    judge(answers(tmp_path, *map(str, range(len(replies)))), model, "--price", 1, 1)
    *failed, fenced = scores(tmp_path)
    for score, cause in zip(failed, UNUSABLE, strict=True):
        assert (score.status, score.score, score.cost) == ("failed", None, 0.00022) and cause in score.reason
    assert (fenced.score, fenced.reason) == (4, "=A1 \N{REPLACEMENT CHARACTER}")
    assert "8 results, 7 failed" in judge(tmp_path, model).out and len(model.calls) == 8
    model.script = lambda call: {"reason": "So.", "level": 2}
    judge(tmp_path, model, "--retry-failed")
    assert values(tmp_path) == [2] * 7 + [4]


def test_the_first_call_goes_alone_and_then_no_more_are_under_way_than_asked_for(tmp_path, model):
    together, under_way, most = threading.Barrier(4, timeout=60), [], []

    def script(call):
        under_way.append(call)
        most.append(len(under_way))
        if len(model.calls) > 1:
            together.wait()
        under_way.pop()
        return by_last_digit(call)

    model.script = script
    judge(answers(tmp_path, *numbered(13)), model, "--concurrency", 4)
    assert most[:2] == [1, 1] and max(most) == 4 and len(scores(tmp_path)) == 13


def test_a_dry_run_prices_the_calls_and_touches_nothing(tmp_path, model):
    before = sorted(answers(tmp_path, *numbered(6), rubric=RUBRIC).iterdir())
    out = judge(tmp_path, model, "--dry-run", "--price", 0, 10_000, "--repeats", 2).out
    assert "12 calls" in out and "Estimated cost: $12.00" in out
    assert "Estimated cost: $0.0" in run("judge", tmp_path, "--model", "gpt-5.4-mini", "--dry-run").out
    assert not model.calls and sorted(tmp_path.iterdir()) == before


def test_the_cost_limit_is_never_passed_and_a_later_run_does_the_rest(tmp_path, model):
    answers(tmp_path, *numbered(20))
    assert "price of openai/scripted is not known" in judge(tmp_path, model, "--max-cost", 1, code=2).err
    # A reply of 20 tokens costs $0.20, and could have cost $0.50.
    priced = ("--price", 0, 10_000, "--option", "max_tokens=50")
    assert "cost limit of $2.00" in judge(tmp_path, model, *priced, "--max-cost", 2, code=2).err
    assert [score.cost for score in scores(tmp_path)] == [0.2] * 8 and len(model.calls) == 8
    judge(tmp_path, model, *priced)
    assert len(scores(tmp_path)) == len(model.calls) == 20


WATCHED = """
import os, sys
def watch(event, details):
    if event in ("socket.connect", "socket.getaddrinfo"):
        host, port = (details[1] if event == "socket.connect" else details)[:2]
        os.write(2, f"\\nCONTACT {host} {port}\\n".encode())  # one write, since threads connect at once
sys.addaudithook(watch)
from annotator.cli import main
main()
"""


def test_a_killed_run_pays_for_nothing_stored_again_and_contacts_only_the_model(tmp_path, model):
    db, stuck, ended = tmp_path / "study.db", threading.Semaphore(0), threading.Event()
    run("import", answers(tmp_path / "answers", *numbered(30)), "--db", db)
    places = threading.Semaphore(11)

    def script(call):
        if not places.acquire(blocking=False):
            stuck.release()
            ended.wait(120)
        return by_last_digit(call)

    model.script = script
    command = [sys.executable, "-c", WATCHED, "judge", *model.flags, "--db", db, "--concurrency", "4"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LITELLM")}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment) as process:
        try:
            assert all(stuck.acquire(timeout=120) for _ in range(4))
        finally:
            process.kill()
            ended.set()
        contacts = {line for line in process.stderr.read().decode().splitlines() if line.startswith("CONTACT")}
    assert contacts == {f"CONTACT 127.0.0.1 {model.server_port}"}
    killed = load(db)
    assert len(killed.scores) == 11
    run("judge", *model.flags, "--db", db)
    asked = Counter(call.data["answer"] for call in model.calls)
    assert {asked[killed.item_by_id[score.item_id].answer] for score in killed.scores} == {1}
    assert len(load(db).scores) == 30 and asked.total() == 34


def test_an_interrupt_keeps_the_calls_under_way(tmp_path, model):
    def script(call):
        if len(model.calls) == 3:
            os.kill(os.getpid(), 2)
            time.sleep(0.7)
        return by_last_digit(call)

    model.script = script
    result = judge(answers(tmp_path, *numbered(10)), model, "--concurrency", 1, code=2)
    assert "It was interrupted. 3 of 10 are done" in result.err and len(scores(tmp_path)) == 3


def test_the_library_and_the_gate_load_no_litellm(tmp_path, model):
    """Also the whole way from a study to a gate on a results folder."""
    study, thresholds = write_study(tmp_path / "study", questions=20), tmp_path / "thresholds.json"
    items = read_study(study).items
    rows = [[item.id, who, "faithfulness", deserved(item.answer)] for item in items for who in ("ana", "ben")]
    write_csv(study / "ratings.csv", "item_id,reviewer,criterion,value", rows)
    judge(study, model)
    run("thresholds", study, "--judge", OURS, "--baseline-version", "zebra-old", "-o", thresholds)

    def results(name, *flags):
        (tmp_path / name).mkdir()
        lines = [line for line in (study / "items.jsonl").read_text().splitlines() if "zebra-old" in line]
        (tmp_path / name / "items.jsonl").write_text("\n".join(lines))
        judge(tmp_path / name, model, "--rubric", study / "rubric.yaml", *flags)
        return ["gate", str(tmp_path / name), "--thresholds", str(thresholds)]

    assert "not the judge that was calibrated" in run(*results("changed", "--option", "seed=1"), code=2).err
    program = "import atexit, sys, calibration; atexit.register(lambda: print('litellm' in sys.modules)); "
    command = [sys.executable, "-c", program + "from annotator.cli import main; main()", *results("same")]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1] == "False"


def test_any_change_makes_another_judge_and_going_back_costs_nothing(tmp_path, model):
    def judges_after(*flags):
        judge(tmp_path, model, *flags)
        return len({score.judge for score in scores(tmp_path)})

    answers(tmp_path, "4")
    assert judges_after() == judges_after("--option", "temperature=0.0", "--timeout", 99) == 1
    assert judges_after("--model", "openai/other") == 2
    assert judges_after("--option", "temperature=1") == 3
    assert judges_after("--option", "seed=1") == 4
    assert judges_after(*described(tmp_path, "guidance: Be strict.")) == 5
    (tmp_path / "rubric.yaml").write_text(RUBRIC.replace("says all of it", "says every bit of it"))
    assert judges_after() == 6
    (tmp_path / "rubric.yaml").write_text(RUBRIC.replace("Which is better?", "Which wins?"))
    assert judges_after() == judges_after("--option", "seed=1") == len(model.calls) == 6
    assert values(tmp_path, f"{OURS}@openai/other") == [4]


def test_an_option_that_the_model_drops_is_not_in_its_fingerprint(tmp_path, model):
    result = judge(answers(tmp_path, "4"), model, "--model", "openai/gpt-5")
    assert "doesn't take temperature=0" in result.err
    assert "temperature" not in model.calls[0].body and "temperature" not in read_study(tmp_path).judges[0].options
    assert scores(tmp_path)[0].cost > 0


def test_scores_of_unknown_make_are_not_continued(tmp_path, model):
    write_csv(
        answers(tmp_path, "4", "5") / "scores.csv",
        "item_id,judge,criterion,score,Note",
        [["a0", "mine", "faithfulness", 0.5, "kept"]],
    )
    assert "mine is another judge" in judge(tmp_path, model, "--name", "mine").err
    assert [(s.score, s.extra["Note"]) for s in scores(tmp_path, "mine")] == [(0.5, "kept")]
    assert len(model.calls) == 2


def test_an_answer_that_changed_under_its_id_is_scored_again(tmp_path, model):
    judge(answers(tmp_path, "Same 5", "Was 5"), model)
    judge(answers(tmp_path, "Same 5", "Is now 1"), model)
    assert values(tmp_path) == [5, 1] and len(model.calls) == 3


def test_a_judge_described_beside_the_rubric_runs_by_its_name(tmp_path, model):
    (answers(tmp_path, "4") / "judges.yaml").write_text("strict:\n  definition: {guidance: Be strict.}\n")
    judge(tmp_path, model, "--name", "Strict")
    judge(tmp_path, model, "--name", "strict")
    assert values(tmp_path, "strict") == [4] and ["Be strict." in call.rules for call in model.calls] == [True]


def test_two_runs_cannot_share_a_folder(tmp_path, model):
    with locked(answers(tmp_path, "4")):
        assert "another run is judging" in judge(tmp_path, model, code=2).err


def test_repeats_top_up_what_is_stored_and_measure_contradictions(tmp_path, model):
    asked = Counter()

    def script(call):
        asked[answer := call.data["answer"]] += 1
        return {"reason": "So.", "level": int(answer[asked[answer] - 1])}

    model.script = script
    judge(answers(tmp_path, "555", "444", "111", "222", "545", "433"), model)
    out = judge(tmp_path, model, "--repeats", 3).out
    assert values(tmp_path) == [5, 4, 1, 2, 5, 4] and set(asked.values()) == {3}
    # Of the 18 pairs of runs, 4 differ, and 2 lie on both sides of the level that is accepted.
    assert "two runs differ 22% (" in out and "opposite sides of 4 in 11% (" in out
    assert "two runs differ 22% (" in judge(tmp_path, model, "--repeats", 3).out and asked.total() == 18


def test_a_study_keeps_its_judges_through_an_export(team, tmp_path, model):
    flags = (
        *model.flags,
        *described(tmp_path, "name: mine\nexamples: [{level: 2, answer: '007'}]\noptions: {seed: 3}"),
    )
    team.run("judge", *flags, "--version", "zebra-new", "--repeats", 2, "--limit", 5)
    assert len(model.calls) == 10 and json.dumps(model.calls[0].body).count("007") == 1
    team.run("export", tmp_path / "out")
    assert "nothing new" in team.run("import", tmp_path / "out").out
    assert "To do: 19 calls" in judge(tmp_path / "out", model, "--name", "mine", "--dry-run").out
