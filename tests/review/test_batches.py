"""Drawing batches, and sharing out their tasks."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from annotator.review.batches.assign import plan_batch
from annotator.review.requests import BatchRequest
from calibration import InputError, build_report, read_study
from calibration.analysis.evidence import Evidence
from calibration.study.records import Member, Score
from calibration.topics.reviewers import habits
from tests.support.studies import VERSIONS, team_of, write_study

NAMES = ("ana", "ben", "cara")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    read = read_study(write_study(tmp_path_factory.mktemp("study"), 40, (*VERSIONS, "third")))
    return replace(read, members=(*(Member(name=name) for name in NAMES), Member(name="lea", role="lead")))


def plan(study, **asked):
    return plan_batch(study, BatchRequest(**{"seed": 1} | asked), [member.name for member in study.members])


@pytest.fixture
def team(tmp_path):
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small", 40)) as made:
        yield made


def test_each_task_goes_to_two_reviewers_evenly_and_every_two_share_some(study):
    tasks = plan(study, unit="questions", size=30).tasks
    assert Counter(task.reviewer for task in tasks) == dict.fromkeys(NAMES, 20)
    takers = {}
    for task in tasks:
        takers.setdefault(frozenset(task.item_ids), []).append(task.reviewer)
    assert sorted(Counter(map(frozenset, takers.values())).values()) == [10, 10, 10]


def test_a_seed_repeats_a_draw_and_each_reviewer_has_their_own_order(study):
    first = plan(study, unit="answers", size=20, overlap=3)
    assert first == plan(study, unit="answers", size=20, overlap=3) != plan(study, unit="answers", size=20, seed=2)
    assert len({tuple(task.item_a for task in first.tasks if task.reviewer == name) for name in NAMES}) == 3


@pytest.mark.parametrize("strata", [None, "tag", "score"])
def test_every_answer_is_drawn_as_often_as_its_recorded_chance_says(study, strata):
    plans = [plan(study, unit="questions", size=10, seed=seed, strata=strata) for seed in range(240)]
    assert {round(sample.probability, 9) for sample in plans[0].samples} == {round(10 / 40 * 2 / 3, 9)}
    times = Counter(sample.item_id for each in plans for sample in each.samples)
    # Binomial with a mean of 40 and a standard deviation of 5.8.
    assert len(times) == 120 and min(times.values()) >= 18 and max(times.values()) <= 62


def test_strata_are_proportional(study):
    for seed in range(10):
        samples = plan(study, unit="answers", size=24, strata="tag", seed=seed).samples
        assert Counter(study.item_by_id[s.item_id].tags[0] for s in samples) == {"ocelot-trap": 6, "ocelot-plain": 18}


def test_a_batch_aims_at_a_tag_or_at_judges_that_disagree(study):
    tagged = plan(study, unit="answers", size=100, tags=["OCELOT-trap"])
    assert (tagged.batch.kind, tagged.batch.size) == ("targeted", 30) and "only 30" in tagged.warnings[0]
    ordered = sorted(study.scores, key=lambda score: score.score)
    swapped = {ordered[0].item_id: ordered[-1].score, ordered[-1].item_id: ordered[0].score}
    other = [
        Score(item_id=s.item_id, judge="other", criterion=s.criterion, score=10 * swapped.get(s.item_id, s.score))
        for s in ordered
    ]
    aimed = plan(replace(study, scores=(*study.scores, *other)), unit="answers", size=2, aim="disagreement")
    assert {sample.item_id for sample in aimed.samples} == swapped.keys()


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"overlap": 5}, "only 4"),
        ({"criteria": ["tone"]}, "no criterion 'tone'"),
        ({"criteria": ["overall"]}, "only choose between two"),
        ({"tags": ["none"]}, "No answer has the tag"),
        ({"reviewers": ["ana", "dan"]}, "Nobody called 'dan'"),
        ({"aim": "threshold"}, "has a threshold yet"),
        ({"unit": "questions", "versions": ["third"]}, "No question has two versions"),
    ],
)
def test_a_draw_that_cannot_be_made_says_why(study, asked, message):
    with pytest.raises(InputError, match=message):
        plan(study, **{"unit": "answers", "size": 5} | asked)


def test_a_random_batch_draws_rated_answers_too_and_reuses_their_ratings(team):
    team.run("batch", "--answers", 30, "--seed", 1)
    assert [team.desk(name).finish() for name in ("ana", "ben")] == [30, 30]
    assert "reused: 30 answers" in team.run("batch", "--answers", 80).out
    assert team.desk("ana").send()["progress"] == {"done": 30, "skipped": 0, "total": 80}


def test_a_targeted_batch_lies_near_the_threshold_and_enters_no_rate(team):
    team.run("batch", "--answers", 40, "--seed", 1)
    [team.desk(name).finish() for name in ("ana", "ben")]
    before = build_report(team.study())
    team.run("batch", "--answers", 5, "--target", "threshold", "--name", "near")
    [team.desk(name).finish() for name in ("ana", "ben")]
    study = team.study()
    cut = next(row.threshold for row in before.thresholds if row.policy == "balanced" and "quokka" in row.judge)
    drawn = {batch: {s.item_id for s in study.samples if s.batch == batch} for batch in ("batch-1", "near")}
    unrated = sorted((s for s in study.scores if s.item_id not in drawn["batch-1"]), key=lambda s: abs(s.score - cut))
    assert drawn["near"] == {score.item_id for score in unrated[:5]}
    assert build_report(study).judges == before.judges and build_report(study).labels[0].targeted == 5


def test_minutes_go_by_text_length_and_then_by_measured_pace(team):
    # A task has 18 words, which is 4.3 s, and three steps of 4 s.
    assert "7 questions" in team.run("batch", "--minutes", 2, "--seed", 1).out
    team.desk("ana").finish(seconds=20)
    preview = team.run("batch", "--minutes", 10, "--dry-run", "--seed", 2).out
    assert "ana: 10 tasks, about 10 minutes at the team's pace over 7 tasks" in preview and "random labels" in preview
    assert len(team.study().batches) == 1


def test_always_picking_the_left_favours_no_version_and_is_flagged(team):
    team.run("batch", "--questions", 40)
    sides = [[answer["text"] for answer in task["answers"]] for task in team.desk("ana").tasks()]
    assert sides == [[answer["text"] for answer in task["answers"]] for task in team.desk("ana").tasks()]
    team.desk("ana").finish(choice="a")
    team.desk("ben").finish(level=lambda text: random.Random(text).randint(1, 5))
    study = team.study()
    winners = Counter(study.item_by_id[row.item_a].version for row in study.preferences if row.reviewer == "ana")
    assert winners == dict.fromkeys(VERSIONS, 20)
    ana, _ = habits(Evidence(study))
    assert ana.one_sided and ana.picks_left.value == 1


def test_single_answers_under_a_rubric_for_pairs_alone_get_a_sentence(tmp_path):
    folder = write_study(tmp_path / "pairs", 4)
    (folder / "rubric.yaml").write_text("name: pairs\ncriteria: [{name: overall, question: Which is better}]")
    (folder / "scores.csv").unlink()
    with team_of(tmp_path / "study.db", folder) as team:
        refusal = team.run("batch", "--answers", 30, code=2).err
        assert refusal.startswith("Single answers can't be rated on overall, where reviewers only choose between two.")
        assert "4 questions" in team.run("batch", "--questions", 30).out


def test_a_link_leads_to_the_port_that_the_server_listens_on_unless_a_url_is_given(team, monkeypatch):
    monkeypatch.setenv("JUDGEPROOF_LISTEN_PORT", "9000")
    assert "http://127.0.0.1:9000/join/" in team.run("invite", "cy").out
    assert "http://127.0.0.1:8501/join/" in team.run("invite", "cy", "--url", "http://127.0.0.1:8501").out
    monkeypatch.setenv("JUDGEPROOF_URL", "https://review.example")
    assert "https://review.example/join/" in team.run("invite", "cy").out
