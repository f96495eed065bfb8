"""Adaptive batches: the aimed draw, second opinions, and plans that bring what they promise."""

import json
import random
import re
from collections import Counter, defaultdict
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from annotator.review.batches.assign import plan_batch
from annotator.review.batches.second_opinions import second_opinions
from annotator.review.requests import BatchRequest
from annotator.store.queue import WINDOW
from calibration import InputError, build_report, read_study
from calibration.analysis.evidence import Evidence
from calibration.planning.aim import aim_for
from calibration.report.midway import midway_sentences
from calibration.stats.sampling import spread_sample
from calibration.study.records import Member, Rating
from tests.support.studies import VERSIONS, deserved, team_of, write_csv, write_study

NAMES = ("ana", "ben")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Three versions' answers to 30 questions, of which every fifth is rated."""
    read = read_study(write_study(tmp_path_factory.mktemp("study"), 30, (*VERSIONS, "third")))
    ratings = [Rating(item_id=i.id, reviewer="old", criterion="faithfulness", value=5) for i in read.items[::5]]
    return replace(read, members=tuple(Member(name=name) for name in NAMES), ratings=tuple(ratings))


@pytest.fixture
def team(tmp_path):
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small", 60)) as made:
        yield made


def rate_what_is_held(desk, level=deserved, **fields):
    """Answer the tasks that a desk holds, in one save. Returns how many that was."""
    tasks, events = desk.tasks(), []
    for task in tasks:
        levels = {side: level(answer["text"]) for side, answer in zip("ab", task["answers"], strict=False)}
        events += [desk.answer(task, step, levels.get(step["side"], "tie"), **fields) for step in task["steps"]]
    assert desk.send(*events)["refused"] == {}
    return len(tasks)


def finish(team, **levels):
    while sum(rate_what_is_held(team.desk(name), levels.get(name, deserved)) for name in NAMES):
        pass
    return team.study()


def readings(study):
    """For each task's answers: its first reading, then its second opinion if it has one."""
    tasks = defaultdict(list)
    for task in study.tasks:
        tasks[frozenset(task.item_ids)].append(task)
    return list(tasks.values())


def is_doubtful(study, task):
    return any(deserved(study.item_by_id[item_id].answer) < 5 for item_id in task.item_ids)


@pytest.mark.parametrize("unit", ["answers", "questions"])
def test_each_new_answer_is_drawn_as_often_as_its_recorded_chance_says(study, unit):
    evidence, draws = Evidence(study), 300
    asked = (BatchRequest(unit=unit, size=12, seed=seed, adaptive=True) for seed in range(draws))
    plans = [plan_batch(study, draw, NAMES, evidence) for draw in asked]
    times, expected = Counter(sample.item_id for plan in plans for sample in plan.samples), Counter()
    for chance in (chance for plan in plans for chance in plan.chances):
        expected[chance.item_id] += chance.probability
    assert len(expected) == 90 and times.keys() == expected.keys() - {row.item_id for row in study.ratings}
    misses = [(times[i] - expected[i]) ** 2 / (expected[i] * (1 - expected[i] / draws)) for i in times]
    # Chi-squared with about 72 degrees of freedom, whose 99.9th percentile is 115.
    assert sum(misses) < 115
    assert {plan.batch.size for plan in plans} == {12}


def test_the_draw_favours_answers_that_look_bad_unless_it_is_spread(study):
    ranked = sorted(study.scores, key=lambda score: score.score)
    for strata, ratio in ((None, 2.5), ("score", 1)):
        plan = plan_batch(study, BatchRequest(unit="answers", size=12, adaptive=True, strata=strata), NAMES)
        chances = {row.item_id: row.probability for row in plan.chances}
        assert chances[ranked[0].item_id] / chances[ranked[-1].item_id] == pytest.approx(ratio)


@pytest.mark.parametrize(("without_passages", "weight"), [(2, 2.5), (8, 1)])
def test_an_answer_without_passages_looks_bad_unless_many_have_none(study, without_passages, weight):
    # Judge and overlap rise together, and the judge likes the answers without passages best.
    passage, rubric = " ".join(f"w{at}" for at in range(40)), study.rubric
    items = [
        replace(item, answer=f"{passage[: 4 * at]} x y z", contexts=(passage,) if at < 40 - without_passages else ())
        for at, item in enumerate(study.items[:40])
    ]
    scores = tuple(replace(study.scores[0], item_id=item.id, score=at / 40) for at, item in enumerate(items))
    asks_all = rubric.model_copy(
        update={"criteria": (rubric.require("faithfulness").model_copy(update={"needs": ()}),)}
    )
    evidence = Evidence(replace(study, rubric=asks_all, items=tuple(items), scores=scores, ratings=()))
    assert aim_for(evidence, ["faithfulness"]).weights[items[-1].id] == weight


def test_each_stretch_of_the_line_gets_its_share_whatever_the_others_drew():
    draws = [spread_sample([1] * 12, 4, random.Random(seed)) for seed in range(900)]
    assert all([at // 3 for at in drawn] == [0, 1, 2, 3] for drawn in draws)
    assert len(set(map(tuple, draws))) == 3**4


@pytest.mark.parametrize(("unit", "wanted"), [("answers", 40), ("questions", 41), ("questions", 70), ("questions", 99)])
def test_a_plan_brings_its_new_answers_and_finished_labels_go_on_counting(study, unit, wanted):
    plan = plan_batch(study, BatchRequest(unit=unit, new_answers=wanted, criteria=["faithfulness"], seed=1), NAMES)
    drawn = {sample.item_id for sample in plan.samples}
    assert drawn.isdisjoint(row.item_id for row in study.ratings)
    assert min(wanted, 72) <= len(drawn) <= wanted + 1 and bool(plan.warnings) == (wanted > 72)
    after = replace(study, batches=(plan.batch,), samples=plan.samples, tasks=plan.tasks, chances=plan.chances)
    assert Evidence(after).labels["faithfulness"].counting.sum() == 18


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"overlap": 1}, "takes no overlap"),
        ({"name": "Pilot 2"}, "can't be adaptive"),
        ({"tags": ["ocelot-trap"]}, "can't also be targeted"),
        ({"reviewers": ["ana"]}, "takes two reviewers"),
        ({"criteria": ["overall"]}, "only choose between two"),
    ],
)
def test_an_adaptive_draw_that_cannot_be_made_says_why(study, asked, message):
    with pytest.raises(InputError, match=message):
        plan_batch(study, BatchRequest(size=5, adaptive=True, **asked), NAMES)


@pytest.mark.parametrize(("unit", "size"), [("--answers", 24), ("--questions", 12)])
def test_every_doubtful_task_gets_one_second_opinion(team, unit, size):
    assert "second opinions will be added" in team.run("batch", unit, size, "--adaptive", "--seed", 1).out
    assert [len(team.desk(name).tasks()) for name in NAMES] == [WINDOW, WINDOW]
    study = finish(team)
    for first, *second in readings(study):
        assert not first.second_opinion and len(second) <= 1 and all(t.reviewer != first.reviewer for t in second)
        if is_doubtful(study, first):
            assert [task.second_opinion for task in second] == ["doubt"]
        else:
            assert [task.second_opinion for task in second] in ([], ["check"])
    assert build_report(study).labels[0].waiting == 0


def test_about_fifteen_in_a_hundred_of_the_rest_are_checked_whatever_the_judge_says(study):
    plan = plan_batch(
        study, BatchRequest(unit="answers", size=70, seed=1, adaptive=True, criteria=["faithfulness"]), NAMES
    )
    ratings = [Rating(item_id=t.item_a, reviewer=t.reviewer, criterion="faithfulness", value=5) for t in plan.tasks]
    rated = replace(study, batches=(plan.batch,), tasks=plan.tasks, ratings=tuple(ratings))

    def asked(study, seed):
        return second_opinions(study, replace(plan.batch, seed=seed), {name: [] for name in NAMES})

    # Binomial with a mean of 105 and a standard deviation of 9.4.
    assert 75 < sum(len(asked(rated, seed)) for seed in range(10)) < 135
    assert asked(rated, 0) == asked(replace(rated, scores=()), 0)


def test_a_second_opinion_joins_a_queue_behind_what_the_desk_holds_and_among_first_readings(team):
    team.run("batch", "--answers", 60, "--adaptive", "--seed", 1)
    held = team.desk("ben").send()["queue"]
    team.desk("ana").finish(most=5)
    assert team.desk("ben").send()["queue"] == held
    own = sorted((task for task in team.study().tasks if task.reviewer == "ben"), key=lambda task: task.position)
    assert any(task.second_opinion for task in own[WINDOW:15]) and not own[-1].second_opinion


def test_imported_ratings_and_a_workbook_bring_second_opinions(team, tmp_path):
    team.run("batch", "--answers", 10, "--adaptive", "--seed", 1)
    rows = [[task.item_a, "ana", "faithfulness", 2] for task in team.study().tasks if task.reviewer == "ana"]
    team.run("import", write_csv(tmp_path / "ratings.csv", "item_id,reviewer,criterion,value", rows))
    assert Counter(task.reviewer for task in team.study().tasks if task.second_opinion) == {"ben": 5}
    team.run("workbook", "ben", "-o", tmp_path / "ben.xlsx")
    book = load_workbook(tmp_path / "ben.xlsx")
    for row in book["Tasks"].iter_rows():
        for cell in row:
            if any(cell.coordinate in rule for rule in book["Tasks"].data_validations.dataValidation):
                cell.value = 2
    book.save(tmp_path / "ben.xlsx")
    team.run("import", tmp_path / "ben.xlsx")
    assert Counter(task.reviewer for task in team.study().tasks if task.second_opinion) == {"ben": 5, "ana": 5}


def test_reviewers_who_agree_poorly_go_back_to_two_on_each(team):
    team.run("batch", "--answers", 50, "--adaptive", "--seed", 1)
    study = finish(team, ben=lambda text: random.Random(text).choice([1, 3, 5, 5]))
    assert {len(tasks) for tasks in readings(study)} == {2}
    assert any(task.second_opinion == "fallback" for task in study.tasks)


def test_a_cancelled_batch_asks_no_more_and_a_later_one_draws_other_answers(team):
    team.run("batch", "--answers", 30, "--adaptive", "--seed", 1, "--name", "first")
    team.desk("ana").finish(most=4)
    team.run("batch", "--answers", 30, "--adaptive", "--seed", 1)
    assert len({sample.item_id for sample in team.study().samples}) == 60
    history = json.loads(team.run("history", "--json").out)["changes"]
    team.run("undo", history[-1]["number"])
    team.run("undo", next(change["number"] for change in history if "first" in change["summary"]))
    assert [team.desk(name).tasks() for name in NAMES] == [[], []] and len(team.study().ratings) == 4


def test_midway_it_says_what_is_settled_and_what_half_an_hour_adds(team):
    team.run("batch", "--answers", 110, "--adaptive", "--seed", 1)
    assert midway_sentences(build_report(team.study()), Evidence(team.study())) == []
    for name in NAMES * 7:
        rate_what_is_held(team.desk(name), seconds=180)
    study = team.study()
    settled, more = midway_sentences(build_report(study), Evidence(study))
    assert settled.startswith("Settled already: ") and "quokka/judge can compare releases" in settled
    # Twenty more readings at three minutes each, and between one and two of them to a label.
    assert 10 <= int(re.search(r"about (\d+) labels", more).group(1)) <= 20


def test_a_batch_of_120_minutes_plans_that_for_each_however_unequal_its_tasks(study):
    lengths = random.Random(0)
    words = {question: int(lengths.lognormvariate(7, 0.6)) for question in sorted({i.question_id for i in study.items})}
    items = tuple(replace(item, contexts=("word " * words[item.question_id],)) for item in study.items)
    long = replace(study, items=items)
    for seed in range(12):
        plan = plan_batch(long, BatchRequest(unit="answers", minutes=120, adaptive=True, seed=seed), NAMES)
        assert len(plan.tasks) < 72 and all(114 <= seconds / 60 <= 123 for seconds in plan.seconds.values())
