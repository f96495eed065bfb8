"""n/a, categories and failures, wherever a value is given or read."""

import json

import krippendorff
import numpy as np
import pytest
from openpyxl import load_workbook

import judgeproof
from calibration import InputError, build_report
from calibration.io.yaml_files import parse_yaml
from calibration.study.rubric import parse_rubric
from tests.support import model_server
from tests.support.app import run
from tests.support.reports import one
from tests.support.studies import read_csv, team_of, write_csv, write_study

model = model_server.model
OPTIONS = ["refund", "delivery", "other"]
RUBRIC = """name: small
criteria:
  - {name: faithfulness, question: Is it supported, levels: {1: Wrong, 2: Poor, 3: Mixed, 4: Good, 5: Right}, accept: 4}
  - {name: intent, kind: category, question: What for, options: [refund, delivery, other], accept: [refund, delivery]}
  - {name: invents, kind: failure, question: Does it invent a policy}
  - {name: overall, question: Which is better}
"""


@pytest.fixture
def team(tmp_path):
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small", 15, rubric=RUBRIC)) as made:
        yield made


def test_categories_agree_by_nominal_alpha_and_n_a_enters_no_figure(team, tmp_path):
    rng, ids = np.random.default_rng(0), [item.id for item in team.study().items]
    ana = rng.integers(3, size=30)
    ben = np.where(rng.random(30) < 0.3, rng.integers(3, size=30), ana)
    rows = [[i, "ana", OPTIONS[a].title()] for i, a in zip(ids, ana, strict=True)]
    rows += [[i, "ben", OPTIONS[b] if at else "N/A"] for at, (i, b) in enumerate(zip(ids, ben, strict=True))]
    team.run("import", write_csv(tmp_path / "people.csv", "id,annotator,intent", rows))
    team.run(
        "import",
        write_csv(
            tmp_path / "judge.csv", "id,judge,intent", [[i, "j", OPTIONS[a]] for i, a in zip(ids, ana, strict=True)]
        ),
    )
    report = build_report(team.study())
    expected = krippendorff.alpha([ana[1:], ben[1:]], level_of_measurement="nominal")
    assert one(report.agreement, criterion="intent").alpha.value == pytest.approx(expected)
    assert one(report.categories, judge="j").matches.value == pytest.approx(
        (1 + np.sum((1 + (ana == ben)[1:]) / 2)) / 30
    )
    assert len(report.pass_rates) == 2 and "j picks the same option" in team.run("report").out
    assert "no order" in team.run("thresholds", "--criterion", "intent", "-o", tmp_path / "t.json", code=2).err
    team.run("export", tmp_path / "out")
    assert {row["value"] for row in read_csv(tmp_path / "out/ratings.csv")} == {*OPTIONS, "n/a"}
    assert run("report", tmp_path / "out", "--json").out == team.run("report", "--json").out


def test_n_a_at_the_desk_finishes_a_task_on_every_kind_of_criterion(team, tmp_path):
    team.run("batch", "--questions", 1, "--seed", 1)
    desk = team.desk("ana")
    (task,) = desk.tasks()
    reply = desk.send(*(desk.answer(task, step, "n/a") for step in task["steps"]))
    assert reply["refused"] == {} and reply["queue"] == []
    assert {step["value"] for step in reply["tasks"][0]["steps"]} == {"n/a"}
    study = team.study()
    assert (len(study.ratings), len(study.preferences), study.current_ratings, study.current_preferences) == (
        6,
        1,
        (),
        (),
    )
    team.run("export", tmp_path / "out")
    assert run("report", tmp_path / "out", "--json").out == team.run("report", "--json").out


def test_a_workbook_takes_an_option_a_yes_and_n_a(team, tmp_path):
    team.run("batch", "--answers", 1, "--seed", 1)
    team.run("workbook", "ana", "-o", file := tmp_path / "ana.xlsx")
    book, typed = load_workbook(file), {"faithfulness": "n/a", "intent": "Delivery", "invents": "YES"}
    for cells in book["Tasks"].iter_rows():
        cells[2].value = typed.get(cells[0].value, cells[2].value)
    book.save(file)
    team.run("import", file)
    team.run("export", tmp_path / "out")
    stored = {row["criterion"]: row["value"] for row in read_csv(tmp_path / "out/ratings.csv")}
    assert stored == {name: text.lower() for name, text in typed.items()}


def test_a_model_judge_picks_an_option_says_yes_or_says_n_a(team, model, tmp_path):
    (definition := tmp_path / "judge.yaml").write_text("criteria: [intent, invents]\nmay_not_apply: true\n")
    model.script = lambda call: {"reason": "So.", "level": -99 if "Reply 0." in call.text else 1}
    team.run("judge", "--definition", definition, *model.flags)
    study = team.study()
    assert {(s.score, s.status) for s in study.scores if s.criterion != "faithfulness"} == {
        (1, "ok"),
        (None, "not_applicable"),
    }
    assert study.sign_of("judgeproof/invents", "invents") == -1
    assert any("1 = refund" in call.rules and "no order" in call.rules for call in model.calls)


def test_a_python_function_judges_a_mode_in_yes_and_no(team, tmp_path):
    items = team.study().items
    rows = [[item.id, "ana", "yes" if item.answer[-1] in "12" else "no"] for item in items]
    team.run("import", write_csv(tmp_path / "people.csv", "id,annotator,invents", rows))
    study = judgeproof.Study(team.location, "small")
    study.judge(lambda item: "yes" if item.answer[-1] == "1" else False, name="rule", criterion="invents")
    found = next(row for row in json.loads(team.run("report", "--json").out)["judges"] if row["judge"] == "rule")
    ones, twos = (sum(item.answer[-1] == level for item in items) for level in "12")
    assert list(found["confusion"].values()) == [ones, twos, 0, 30 - ones - twos]


@pytest.mark.parametrize(
    ("criterion", "cause"),
    [
        ("{name: a, kind: falure, question: q}", "Did you mean `failure`"),
        ("{name: a, kind: category, question: q, options: [x, X]}", "two or more different"),
        ("{name: a, kind: category, question: q, options: [x, y], accept: [z]}", "'z' is not on the scale"),
        ("{name: a, kind: failure, question: q, accept: 1}", "`accept`|accept"),
    ],
)
def test_a_rubric_that_describes_no_scale_is_refused(criterion, cause):
    with pytest.raises(InputError, match=cause):
        parse_rubric(parse_yaml(f"name: r\ncriteria: [{criterion}]", "r.yaml"), "r.yaml")
