"""The verdict as a busy person, a pull request and the documented workflow get it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.app import run
from tests.support.gates import CURVE, thresholds, write_run
from tests.support.importing import written
from tests.support.shared import ROOT, shared
from tests.support.shop import edit_file, gated, rows_of, saved, spoiling

pytestmark = pytest.mark.usefixtures("shop")
POSTED = ("--markdown", "gate.md", "--junit", "gate.xml")


def posted():
    return [Path(name).read_text(encoding="utf-8") for name in ("gate.md", "gate.xml")]


def words_in(done):
    return len(f"{done.out} {done.err}".split())


def test_a_pass_on_mtrag_is_short_and_release_does_not_repeat_it():
    study = shared("data/mtrag")
    run("thresholds", study, "-o", "m.json")
    version = json.loads(Path("m.json").read_text())["baseline_version"]
    done = run("gate", study, "--thresholds", "m.json", "--version", version)
    assert done.out.startswith("PASSED")
    assert "newly bad answers" in done.out
    assert words_in(done) <= 60


def test_a_pass_is_short_whatever_there_is_to_warn_of():
    edit_file(lambda tree: tree["rules"][0].update(provisional=True, fingerprint={"model": "gpt-4.1"}))
    rows = [*spoiling(range(3))[:99], *rows_of("new-questions-all-bad.csv")[100:103]]
    done = gated(saved(rows), code=0)
    assert ("it is close" in done.out, "judgeproof release" in done.out, words_in(done) <= 60) == (True, True, True)
    assert gated("run.csv", "--details", code=0).err.count("\n") == 4


def test_posted_files_hold_no_text_unless_asked_and_never_a_key():
    gated("thirty-bad.csv", *POSTED, code=1)
    for text in posted():
        assert ("order" in text, "line 3" in text, "q-" in text) == (False, True, True)
    leaking = [row | {"response": f"Key sk-FAKE0123456789. {row['response']}"} for row in rows_of("thirty-bad.csv")]
    gated(saved(leaking), *POSTED, "--show-text", "--details", code=None)
    for text in posted():
        assert ("order" in text, "FAKE" in text) == (True, False)


def test_a_readers_refusal_is_not_quoted_in_them():
    rows = [row | {"faithfulness": "me@example.com"} if at == 3 else row for at, row in enumerate(rows_of("v1.csv"))]
    assert "me@example.com" in gated(saved(rows), *POSTED, code=2).err
    assert not any("example" in text for text in posted())


@pytest.mark.parametrize("options", [(), ("--details", "--show-text")])
def test_the_comment_on_3000_questions_and_200_tags_fits_and_no_drop_is_over_100_points(shop, options):
    tags = [[f"{'long_tag_' * 40}{at % 200}"] for at in range(3000)]
    written(shop / "t.json", thresholds([0.7 + at % 7 / 20 for at in range(3000)], tags=tags, curve=CURVE).to_text())
    failing = write_run(shop / "run", [0.9 if at < 200 else 0.0 for at in range(3000)])
    verdict = json.loads(gated(failing, *POSTED, "--json", *options, code=1).out)
    assert "FAILED" in posted()[0]
    assert len(posted()[0]) < 65_536
    assert min(each["acceptance_change"]["low"] for each in verdict["rules"][0]["comparisons"]) >= -1


FAKE_GH = """
import json, os, pathlib, re, sys
store = pathlib.Path("comments.json")
comments, words = json.loads(store.read_text()), sys.argv[1:]
if "--jq" in words:
    print(*(at for at, body in enumerate(comments) if body.startswith(os.environ["MARKER"])), sep="\\n")
elif "PATCH" in words:
    comments[int(re.search(r"comments/(\\d+)", " ".join(words))[1])] = pathlib.Path("gate.md").read_text()
else:
    comments.append(pathlib.Path("gate.md").read_text())
store.write_text(json.dumps(comments))
"""


def test_the_documented_workflow_renews_only_its_own_comment_and_never_turns_a_pass_red(shop):
    workflow = re.search(r"(?ms)^```yaml\n(.*?)^```", (ROOT / "docs/gate.md").read_text(encoding="utf-8"))[1]
    step = yaml.safe_load(workflow)["jobs"]["gate"]["steps"][-1]
    assert step["continue-on-error"] is True
    written(shop / "gh", f"#!{sys.executable}{FAKE_GH}").chmod(0o755)
    written(shop / "comments.json", json.dumps(["Coverage is 90%."]))
    variables = os.environ | {"PATH": f"{shop}:{os.environ['PATH']}", "GITHUB_STEP_SUMMARY": "summary.md"}
    for results, code in (("six-bad.csv", 1), ("v1.csv", 0)):
        gated(results, "--markdown", "gate.md", code=code)
        subprocess.run(["bash", "-e", "-c", step["run"]], env=variables, check=True)
    other, own = json.loads((shop / "comments.json").read_text())
    assert (other, "PASSED" in own) == ("Coverage is 90%.", True)


def test_the_version_is_the_changelogs_latest():
    latest = re.search(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))[1]
    assert run("--version").out == f"judgeproof {latest}\n"
