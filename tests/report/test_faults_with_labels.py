"""Studies whose labels once led to a wrong figure, or to advice that nobody could follow."""

import re
from dataclasses import replace

import numpy as np

from calibration import build_report
from calibration.analysis.evidence import Evidence
from calibration.study.records import Preference, Rating
from calibration.topics.plans import plan_promise
from tests.support.reports import CRITERION, Planted, one
from tests.support.studies import team_of, write_study


def test_ratings_picked_by_score_give_no_promise_and_no_wrong_interval():
    world = Planted(400, lead=1.2).judge("judge", noise=0.9)
    scores = world.scores["judge"]
    picked = {world.ids[at] for at in (*np.flatnonzero(scores < 0.6), *np.argsort(scores)[-15:])}
    report = build_report(world.having(ratings=tuple(r for r in world.study.ratings if r.item_id in picked)).study)
    assert "picked by score, not at random" in " ".join(report.cautions)
    assert all(row.threshold is None for row in report.thresholds if row.policy != "balanced")
    for version, own in (("new", world.new), ("old", ~world.new)):
        rate = one(report.pass_rates, version=version).rate
        assert rate.low is None or rate.low < (world.levels >= 4)[:, own].mean() < rate.high
    assert any("random batch" in step for step in report.next_steps)


def test_no_advice_is_more_than_a_weeks_work():
    world = Planted(700, lead=1.5, rated=33).judge("judge")
    long = [replace(item, contexts=("word " * 3000,)) for item in world.study.items]
    study = world.having(items=tuple(long)).study
    evidence = Evidence(study)
    plan = plan_promise(evidence, evidence.scores_of(CRITERION, "judge"), "cautious", 0.02)
    assert plan.hours > 40 and plan.out_of_reach and "more than a week" in plan.sentence
    assert all(float(hours) <= 20 for hours in re.findall(r"([\d.]+) hours", " ".join(build_report(study).next_steps)))


def test_the_summary_names_a_reviewer_who_clicks_at_random():
    world = Planted(60).judge("judge")
    clicks = [
        Rating(item_id=i, reviewer="cy", criterion=CRITERION, value=float(world.rng.integers(1, 6))) for i in world.ids
    ]
    assert build_report(world.study).cautions == ()
    report = build_report(world.having(ratings=(*world.study.ratings, *clicks)).study)
    assert "The ratings of cy look careless" in " ".join(report.cautions)
    assert report.next_steps[0].endswith("`judgeproof exclude --reviewer cy`.")
    assert "Talk through" not in " ".join(report.next_steps)


def test_wins_and_losses_say_whether_they_come_from_ratings():
    world = Planted(60, lead=1).judge("judge")
    said = build_report(world.study).findings[0].which_version
    assert "separate ratings" in said and "ide by side" not in said
    choices = [
        Preference(item_a=old, item_b=new, reviewer="ana", criterion=CRITERION, choice="b")
        for old, new in zip(world.ids[::2], world.ids[1::2], strict=True)
    ]
    assert "Side by side" in build_report(world.having(preferences=tuple(choices)).study).findings[0].which_version


def test_each_answer_is_counted_once_when_tasks_are_skipped(tmp_path):
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small", 60)) as team:
        team.run("batch", "--questions", 2, "--seed", 1)
        ana, ben = team.desk("ana"), team.desk("ben")
        ana.send(*(ana.event(task, "skip") for task in ana.tasks()))
        ben.finish(most=1)
        ben.send(ben.event(ben.tasks()[0], "skip"))
        row = one(build_report(team.study()).labels, criterion=CRITERION)
    assert (row.accepted + row.rejected, row.skipped, row.unrated) == (2, 2, 116)
    assert row.undecided == row.waiting == row.targeted == 0
