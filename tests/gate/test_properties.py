"""What holds for every run: hiding a failure never turns it green, and every way to the gate gives one verdict."""

import json
import math
import shutil
import warnings
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from scipy.stats import binom

import judgeproof
from annotator.review.releases import open_release
from annotator.store.access import DirectAccess
from annotator.store.database import Database
from calibration import InputError
from calibration.gate.exports.python import python_text
from calibration.gate.file import read_thresholds
from calibration.gate.requests import ReleaseRequest
from tests.support.app import run
from tests.support.shop import edit_file, gated, rows_of, saved, spoiling, spoilt

shop_settings = settings(max_examples=40, suppress_health_check=list(HealthCheck))


@pytest.fixture
def baseline(shop):
    """v1's rows. Some are traps and some unanswerable, and the file's baseline has moved on from its anchor."""
    rows = rows_of("v1.csv")
    tags = [
        {"question": row["user_input"], "tags": "trap" if at < 15 else "unanswerable"}
        for at, row in enumerate(rows[:22])
    ]
    run("import", saved(tags, "tags.csv"))
    run("thresholds", "-o", "t.json")
    rows = spoiling([50, 51])
    run("baseline", saved(rows, "v2.csv"), "--thresholds", "t.json")
    run("import", "v2.csv", "--version", "v2")
    edit_file(lambda tree: tree["rules"][0].update(min_pass_rate=0.7))
    return rows


def reworded(row, rng):
    score = min(1.0, max(0.0, float(row["faithfulness"]) + rng.gauss(0, 0.04)))
    return row | {"response": f"Well. {row['response']}", "faithfulness": round(score, 3)}


def worse_run(baseline, rng):
    """Often only just bad enough to fail."""
    rows = (
        [reworded(row, rng) if rng.random() < 0.5 else row for row in baseline]
        if rng.random() < 0.5
        else list(baseline)
    )
    for at in rng.sample(range(rng.choice([15, 100, 100])), rng.randint(4, 12)):
        rows[at] = spoilt(rows[at], round(rng.uniform(0, 0.4), 3))
    return rows


def dropped(rows, baseline, rng):
    gone = rng.sample([at for at, row in enumerate(rows) if row != baseline[at]], rng.randint(1, 3))
    return [row for at, row in enumerate(rows) if at not in gone]


def appended(rows, baseline, rng):
    old = rng.sample(baseline, rng.choice([1, 5, 50, 100]))
    changed = [baseline[at] for at, row in enumerate(rows) if "a whole year" in row["response"]]
    extra = rng.choice([old, changed, changed[:1]])
    return rows + extra if rng.random() < 0.5 else extra + rows


def emptied(rows, baseline, rng):
    chosen = rng.sample([at for at in range(100) if not 15 <= at < 22], rng.randint(1, 30))
    return [row | {"response": "", "faithfulness": 1} if at in chosen else row for at, row in enumerate(rows)]


def blanked(rows, baseline, rng):
    """The worst of the changed answers, more of them than 3% would give once in 200 runs; or over a tenth of all."""
    changed = [at for at, row in enumerate(rows) if row["response"] != baseline[at]["response"] and not 15 <= at < 22]
    changed.sort(key=lambda at: float(rows[at]["faithfulness"]) - float(baseline[at]["faithfulness"]))
    allowance = next(k for k in range(100) if binom.sf(k, len(changed) + 7, 0.03) <= 0.005)
    assume(allowance < len(changed))
    chosen = rng.choice([changed[: allowance + rng.randint(1, 4)], [*changed[:4], *rng.sample(range(22, 100), 11)]])
    return [row | {"faithfulness": ""} if at in chosen else row for at, row in enumerate(rows)]


@pytest.mark.parametrize("hide", [dropped, appended, emptied, blanked])
@shop_settings
@given(rng=st.randoms(use_true_random=True))
def test_hiding_a_failure_never_turns_it_green(baseline, hide, rng):
    rows = worse_run(baseline, rng)
    assume(gated(saved(rows), code=None).code == 1)
    assert gated(saved(hide(rows, baseline, rng)), code=None).code != 0


def any_run(baseline, rng):
    def some(change, rows, sizes):
        chosen = rng.sample(range(len(rows)), rng.choice(sizes))
        return [change(row) if at in chosen else row for at, row in enumerate(rows)]

    rows = some(lambda row: reworded(row, rng), baseline, [0, 20, 100])
    rows = some(spoilt, rows, [0, 0, 3, 6, 20])
    mishaps = [
        lambda: rows,
        lambda: rows[rng.choice([2, 8, 20]) :],
        lambda: rows + rng.sample(baseline, 60),
        lambda: rows + rows_of("new-questions-all-bad.csv")[100 : rng.choice([103, 120])],
        lambda: [row | {"response": "Error."} for row in rows[:3]] + rows[3:],
        lambda: some(lambda row: row | {"faithfulness": ""}, rows, [2, 8, 14]),
        lambda: some(lambda row: row | {"response": "Nie wiem.", "faithfulness": 1}, rows, [3, 30]),
        lambda: some(lambda row: row | {"response": "I don't know."}, rows, [3, 10]),
        lambda: some(lambda row: row | {"response": row["response"][:30]}, rows, [3, 30]),
        lambda: some(lambda row: row | {"faithfulness": 0.99}, rows, [5, 100]),
        lambda: some(lambda row: row | {"faithfulness": 85}, rows, [1]),
    ]
    return rng.choice(mishaps)()


def exit_of(check, cannot_tell=InputError):
    try:
        return 1 if check() is False else 0
    except AssertionError:
        return 1
    except cannot_tell:
        return 2


def by_the_page():
    """What the upload calls. Nothing of it is kept."""
    request = ReleaseRequest.of(results="run.csv", thresholds="t.json", version="v3")
    shutil.copy("judgeproof.db", "page.db")
    with closing(Database("page.db")) as database:
        gate = open_release(DirectAccess.to(database, None), read_thresholds(Path("t.json")), request).release.gate
    if gate == "cannot_tell":
        raise InputError(gate)
    return gate == "passed"


def export_for(tool):
    module = {"__name__": tool}
    exec(python_text(read_thresholds(Path("t.json")), tool, [], per_answer=False), module)
    return SimpleNamespace(**module)


def as_deepeval(row):
    failed = math.isnan(row["faithfulness"])
    about = {"threshold": None, "success": None, "evaluation_model": None, "strict_mode": False}
    metric = SimpleNamespace(name="Faithfulness", score=row["faithfulness"], error="Broke." * failed, **about)
    texts = {
        "input": row["user_input"],
        "actual_output": row["response"],
        "retrieval_context": row["retrieved_contexts"],
    }
    return SimpleNamespace(conversational=False, metrics_data=[metric], **texts)


def test_the_command_the_page_python_and_both_exports_agree(baseline):
    ragas, deepeval, codes = export_for("ragas"), export_for("deepeval"), []

    @settings(shop_settings, max_examples=80)
    @given(rng=st.randoms(use_true_random=True))
    def agree(rng):
        rows = any_run(baseline, rng)
        # On an unanswerable question, Ragas's blank means "no claim", where DeepEval's error means a failure.
        unanswerable = {row["user_input"] for row in baseline[15:22]}
        rows = [row for row in rows if row["faithfulness"] != "" or row["user_input"] not in unanswerable]
        codes.append(gated(saved(rows), code=None).code)
        typed = [
            row
            | {
                "retrieved_contexts": json.loads(row["retrieved_contexts"]),
                "faithfulness": float(str(row["faithfulness"]) or "nan"),
            }
            for row in rows
        ]
        cases = SimpleNamespace(test_results=list(map(as_deepeval, typed)))
        with warnings.catch_warnings(action="ignore"):
            others = {
                "page": exit_of(by_the_page),
                "Python": exit_of(lambda: judgeproof.gate(typed, "t.json").passed),
                "Ragas": exit_of(lambda: ragas.assert_run(typed), ragas.CannotTellError),
                "DeepEval": exit_of(lambda: deepeval.assert_run(cases), deepeval.CannotTellError),
            }
        assert others == dict.fromkeys(others, codes[-1])

    agree()
    assert min(map(codes.count, (0, 1, 2))) >= 8
