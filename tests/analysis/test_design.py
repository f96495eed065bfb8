"""What labels weigh: across batches, under second opinions, and where they came with no design."""

from dataclasses import replace
from itertools import product

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from calibration import build_report
from calibration.analysis.evidence import Evidence
from calibration.stats.selection import excess_skew
from calibration.study.model import Study
from calibration.study.records import Batch, Chance, Decision, Item, Rating, Sample, Task
from calibration.study.rubric import load_built_in
from calibration.topics.agreement import agreement_rows
from calibration.topics.reviewers import rounds
from calibration.topics.thresholds import threshold_row
from calibration.topics.versions import pass_rates
from tests.support.reports import CRITERION, Planted, one


def batch(name, **fields):
    return Batch(**{"name": name, "kind": "random", "unit": "answers", "size": 1, "overlap": 2, "seed": 0} | fields)


def task(name, reviewer, item_id, **fields):
    return Task(batch=name, reviewer=reviewer, item_a=item_id, criteria=(CRITERION,), **fields)


def drawn(world, name, chances, among=True):
    """Draw each answer with its chance, and give the samples."""
    chances = np.broadcast_to(chances, len(world.ids))
    picked = np.flatnonzero((world.rng.random(len(chances)) < chances) & among)
    return [Sample(item_id=world.ids[at], batch=name, kind="random", probability=float(chances[at])) for at in picked]


def rated_only(world, ids, **tables):
    ids = set(ids)
    return replace(world.study, ratings=tuple(r for r in world.study.ratings if r.item_id in ids), **tables)


def with_samples(world, samples, **tables):
    return rated_only(world, (sample.item_id for sample in samples), samples=tuple(samples), **tables)


@pytest.fixture(scope="module")
def world():
    return Planted(600, lead=1).judge("judge", noise=0.8)


@pytest.fixture(scope="module")
def aimed(world):
    return np.where(world.scores["judge"] < 0.5, 0.6, 0.15)


@pytest.mark.parametrize("as_strata", [False, True])
def test_the_report_is_weighted_by_the_probability_in_samples(world, aimed, as_strata):
    samples = drawn(world, "main", aimed)
    if as_strata:
        samples = [replace(sample, batch=f"stratum {sample.probability}") for sample in samples]
    report = build_report(with_samples(world, samples))
    at = np.array([world.ids.index(sample.item_id) for sample in samples])
    at = at[(world.accepted | world.rejected)[at]]
    area = roc_auc_score(world.accepted[at], world.scores["judge"][at], sample_weight=1 / aimed[at])
    assert one(report.judges, judge="judge").auc.value == pytest.approx(area)
    rate, truth = one(report.pass_rates, version="new").rate, (world.levels >= 4)[:, world.new].mean()
    assert rate.low < truth < rate.high and world.accepted[at][world.new[at]].mean() < rate.low


def test_equal_chances_change_no_figure():
    world = Planted(100).judge("judge")
    first, second = world.ids[:60], world.ids[40:140]
    samples = [Sample(item_id=i, batch="pilot", kind="random", probability=0.3) for i in first]
    samples += [Sample(item_id=i, batch="main", kind="random", probability=0.5) for i in second]
    with_chances, without = (
        build_report(with_samples(world, samples)),
        build_report(
            replace(rated_only(world, first + second), samples=tuple(replace(s, probability=None) for s in samples))
        ),
    )
    assert with_chances.to_json() == without.to_json()


@pytest.mark.parametrize("done", [1.0, 0.5])
def test_an_answers_chance_is_that_of_coming_up_in_any_batch_so_far(world, aimed, done):
    pilot = drawn(world, "pilot", 0.1)
    main = drawn(world, "main", aimed, ~np.isin(world.ids, [sample.item_id for sample in pilot]))
    read = main[:: round(1 / done)]
    study = rated_only(
        world,
        (sample.item_id for sample in pilot + read),
        batches=(batch("pilot"), batch("main")),
        samples=tuple(pilot + main),
        chances=tuple(Chance(item_id=i, batch="main", probability=p) for i, p in zip(world.ids, aimed, strict=True)),
    )
    labels = Evidence(study).labels[CRITERION]
    expected = 1 / (1 - 0.9 * (1 - aimed * len(read) / len(main)))
    assert labels.counting.sum() == len(pilot + read)
    assert labels.weights[labels.counting] == pytest.approx(expected[labels.counting])


def test_a_draw_of_new_answers_adds_to_imported_ratings(world, aimed):
    imported = np.arange(len(world.ids)) // 2 % 4 == 1
    main = drawn(world, "main", aimed, ~imported)
    study = rated_only(
        world,
        [*np.array(world.ids)[imported], *(sample.item_id for sample in main)],
        batches=(batch("main"),),
        samples=tuple(main),
        tasks=tuple(task("main", who, sample.item_id) for sample in main for who in ("ana", "ben")),
        chances=tuple(Chance(item_id=i, batch="main", probability=p) for i, p in zip(world.ids, aimed, strict=True)),
    )
    labels = Evidence(study).labels[CRITERION]
    assert labels.skew is None
    assert labels.weights[labels.counting] == pytest.approx(1 / (1 - 0.75 * (1 - aimed[labels.counting])))


def test_a_finished_label_goes_on_counting_when_its_answer_is_drawn_again():
    world = Planted(10)
    imported, piloted, new = world.ids[:3]
    tasks = [task("pilot", "ana", piloted), task("pilot", "ben", piloted)]
    tasks += [task("main", "cy", item_id) for item_id in (imported, piloted, new)]
    tasks += [task("main", "ana", new), task("main", "ben", new)]
    labels = Evidence(rated_only(world, world.ids[:3], tasks=tuple(tasks))).labels[CRITERION]
    assert labels.counting[:3].tolist() == [True, True, False] and labels.waiting[:3].tolist() == [False, False, True]


def test_a_pass_rate_allows_for_answers_that_had_no_chance(world):
    changed = world.new & (world.quality < 1)
    samples = drawn(world, "check", 0.4, changed)
    chances = tuple(Chance(item_id=i, batch="check", probability=0.4) for i in np.array(world.ids)[changed])
    rows, _ = pass_rates(Evidence(with_samples(world, samples, chances=chances)), CRITERION, None)
    row = one(rows, version="new")
    assert row.out_of_reach == pytest.approx(1 - changed.sum() / world.new.sum(), abs=1e-6)
    assert row.rate.low < (world.levels >= 4)[:, world.new].mean() < row.rate.high


# Two reviewers' ratings, the decision on a split, and how many such answers there are in forties. 4 is accepted.
KINDS = [((5, 5), None, 6), ((5, 4), None, 2), ((4, 4), None, 1), ((5, 2), 2, 1), ((4, 3), 4, 1), ((2, 1), None, 1)]
ALL_RATINGS = np.repeat([ratings for ratings, _, _ in KINDS], [40 * forties for *_, forties in KINDS], axis=0).T
PASS_RATE = 10 / 12


def adaptive_study(*, pending=0, first_readers=("ana", "ben")):
    """Each kind of answer in exact proportion: 4 in 20 are spot-checked, and `pending` in 4 second opinions wait."""
    items, tasks, ratings, decisions = [], [], [], []
    for pair, decision, forties in KINDS:
        for (first, second), at in product((pair, pair[::-1]), range(20 * forties)):
            item_id, reader = f"a{len(items):04}", first_readers[at % len(first_readers)]
            other = "ben" if reader == "ana" else "ana"
            items.append(Item(id=item_id, question_id=item_id, version="v", contexts=("passage",)))
            tasks.append(task("main", reader, item_id))
            ratings.append(Rating(item_id=item_id, reviewer=reader, criterion=CRITERION, value=first))
            if first < 5 or at % 20 < 4:
                tasks.append(task("main", other, item_id, second_opinion="doubt" if first < 5 else "check"))
                if at % 4 >= pending:
                    ratings.append(Rating(item_id=item_id, reviewer=other, criterion=CRITERION, value=second))
                    decisions += [Decision(item_id=item_id, criterion=CRITERION, value=decision)] if decision else []
    return Study(
        name="adaptive",
        rubric=load_built_in("rag"),
        items=tuple(items),
        batches=(batch("main", overlap=1, second_opinions_on=(CRITERION,)),),
        samples=tuple(Sample(item_id=item.id, batch="main", kind="random", probability=1) for item in items),
        tasks=tuple(tasks),
        ratings=tuple(ratings),
        decisions=tuple(decisions),
    )


@pytest.mark.parametrize("pending", [0, 2])
def test_second_opinions_give_the_figures_of_two_on_each_also_while_they_wait(pending):
    study = adaptive_study(pending=pending)
    evidence = Evidence(study)
    (row,), _ = pass_rates(evidence, CRITERION, None)
    assert row.rate.value == pytest.approx(PASS_RATE)
    (agreement,), _, (two,) = agreement_rows(evidence)
    expected = krippendorff.alpha(ALL_RATINGS, value_domain=range(1, 6), level_of_measurement="ordinal")
    for found in (agreement, two, *rounds(study)):
        assert found.alpha.value == pytest.approx(expected, abs=3e-4)
        assert found.raw_agreement.value == pytest.approx(np.mean(ALL_RATINGS[0] == ALL_RATINGS[1]))
    assert agreement.same_verdict.value == pytest.approx(10 / 12)
    assert agreement.answers == agreement.raw_agreement.n == two.shared == len(study.ratings) - len(study.items)


def test_drawing_an_adaptive_batch_changes_no_figure_until_it_is_read(world, aimed):
    pilot = drawn(world, "pilot", 0.1)
    main = drawn(world, "main", aimed, ~np.isin(world.ids, [sample.item_id for sample in pilot]))
    before = with_samples(world, pilot, batches=(batch("pilot"),))
    after = replace(
        before,
        batches=(batch("pilot"), batch("main", overlap=1, second_opinions_on=(CRITERION,))),
        samples=tuple(pilot + main),
        tasks=tuple(task("main", "ana", sample.item_id) for sample in main),
    )
    then, now = Evidence(before), Evidence(after)
    assert agreement_rows(now) == agreement_rows(then)
    assert threshold_row(now, now.judge_scores[0], "cautious") == threshold_row(then, then.judge_scores[0], "cautious")


def test_without_any_second_opinion_first_ratings_count_and_say_so():
    evidence = Evidence(adaptive_study(pending=4))
    labels = evidence.labels[CRITERION]
    assert labels.counting.all() and labels.on_first_ratings == np.sum(ALL_RATINGS < 5) / 2
    assert agreement_rows(evidence)[0][0].alpha.value is None


def test_agreement_is_withheld_while_one_reviewer_reads_first_and_nothing_is_spot_checked():
    study = adaptive_study(first_readers=("ana",))
    unchecked = {task.item_a for task in study.tasks if task.second_opinion == "check"}
    ratings = tuple(r for r in study.ratings if r.reviewer == "ana" or r.item_id not in unchecked)
    found = agreement_rows(Evidence(replace(study, ratings=ratings, decisions=())))[0][0].alpha
    assert found.value is None and "can't speak for the rest" in found.reason


def test_ratings_picked_by_score_are_corrected_where_every_score_had_a_chance(world, aimed):
    evidence = Evidence(rated_only(world, (sample.item_id for sample in drawn(world, "unrecorded", aimed))))
    labels, (scores,) = evidence.labels[CRITERION], evidence.judge_scores
    assert labels.skew.corrected and labels.skew.rated_mean < labels.skew.unrated_mean
    passes = world.scores["judge"] >= 0.5
    false_pass = evidence.labelled(scores).error_rates(0.5).false_pass
    assert (
        passes[world.rejected & labels.rated].mean() < false_pass.low < passes[world.rejected].mean() < false_pass.high
    )
    assert threshold_row(evidence, scores, "balanced").status == "ok"
    assert "picked by their score" in threshold_row(evidence, scores, "cautious").reason


def test_ratings_picked_by_score_are_left_out_where_some_scores_had_none_until_a_draw_takes_them(world):
    scores = world.scores["judge"]
    picked = np.array(world.ids)[(scores < 0.6) | (scores >= np.sort(scores)[-6])]
    evidence = Evidence(rated_only(world, picked))
    labels = evidence.labels[CRITERION]
    assert not labels.skew.corrected and not labels.counting.any()
    assert "picked by their score" in threshold_row(evidence, evidence.judge_scores[0], "balanced").reason
    samples = drawn(world, "main", 0.3)
    ids = [sample.item_id for sample in samples]
    tasks = tuple(task("main", who, item_id) for item_id in ids if item_id not in picked for who in ("ana", "ben"))
    evidence = Evidence(
        rated_only(world, [*picked, *ids], samples=tuple(samples), tasks=tasks, batches=(batch("main"),))
    )
    labels = evidence.labels[CRITERION]
    assert np.array(world.ids)[labels.counting].tolist() == ids and labels.weights_of(labels.counting) is None
    assert threshold_row(evidence, evidence.judge_scores[0], "cautious").status == "ok"


@pytest.mark.parametrize("by", ["answer", "conversation", "version"])
def test_an_even_draw_is_not_taken_for_one_picked_by_score(by):
    """Scores clump in conversations and differ between versions, and the weaker version may be rated more."""
    rng, groups, versions, alarms = np.random.default_rng(0), np.arange(600) // 12, np.arange(600) % 2, 0
    for _ in range(300):
        scores = rng.normal(size=50)[groups] + rng.normal(size=600) + 2 * versions
        luck = rng.random(50)[groups] if by == "conversation" else rng.random(600)
        rated = luck < (np.where(versions == 0, 0.6, 0.1) if by == "version" else 0.25)
        alarms += excess_skew(scores, rated, groups, versions) > 0
    assert alarms <= 2
