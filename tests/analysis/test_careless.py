"""Naming a careless reviewer, and a judge that is really a reviewer's column."""

from dataclasses import replace

import pytest

from calibration import read_study
from calibration.analysis.evidence import Evidence
from calibration.analysis.ranking import best_judge, copied_reviewer
from calibration.study.records import Rating, Score, Task
from calibration.topics.careless import careless_reviewers
from tests.support.reports import CRITERION, Planted
from tests.support.shared import shared


def with_cy(world, values, *, instead_of=None, **fields):
    own = [
        Rating(item_id=item_id, reviewer="cy", criterion=CRITERION, value=float(value), **fields)
        for item_id, value in zip(world.ids, values, strict=True)
    ]
    return replace(world.study, ratings=(*(r for r in world.study.ratings if r.reviewer != instead_of), *own))


def named(study):
    return [(row.reviewer, row.sign) for row in careless_reviewers(Evidence(study))]


@pytest.mark.parametrize("levels", [(1, 6), (5, 6)], ids=["at random", "always the top"])
def test_two_colleagues_who_agree_show_up_a_third(levels):
    world = Planted(30)
    assert named(with_cy(world, world.rng.integers(*levels, 60))) == [("cy", "colleagues")]


def test_a_strict_reviewer_is_not_careless():
    world = Planted(30)
    assert named(with_cy(world, (world.levels[0] - 2).clip(1))) == []


def test_of_two_reviewers_one_is_named_only_on_further_evidence():
    world = Planted(50)
    clicks = world.rng.integers(1, 6, 100)
    assert named(with_cy(world, clicks, instead_of="ben")) == []
    tasks = tuple(Task(batch="b", reviewer="cy", item_a=item_id, criteria=(CRITERION,)) for item_id in world.ids)
    assert named(replace(with_cy(world, clicks, instead_of="ben", seconds=1), tasks=tasks)) == [("cy", "pace")]
    assert named(with_cy(world.judge("judge"), clicks, instead_of="ben")) == [("cy", "judge")]


def test_reviewers_who_all_disagree_are_not_named():
    for seed in range(10):
        world = Planted(30, seed=seed, slip=3).judge("judge")
        assert (
            named(world.study)
            == named(with_cy(world, (3.8 + 1.2 * world.quality + world.noise(3)).round().clip(1, 5)))
            == []
        )


def test_nobody_is_named_in_a_public_study():
    assert named(read_study(shared("data/mtrag"))) == []


@pytest.mark.parametrize(("name", "questions"), [("ragas/rating", 30), ("ragas/ana", 4)])
def test_a_judge_that_equals_a_reviewer_is_never_recommended(name, questions):
    world = Planted(questions).judge("judge", noise=2)
    column = [
        Score(item_id=item_id, judge=name, criterion=CRITERION, score=value)
        for item_id, value in zip(world.ids, world.levels[0].tolist(), strict=True)
    ]
    evidence = Evidence(replace(world.study, scores=(*world.study.scores, *column)))
    assert copied_reviewer(evidence, evidence.scores_of(CRITERION, name)) == "ana"
    assert best_judge(evidence, CRITERION).judge == "judge"
