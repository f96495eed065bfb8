"""Advice rests on the cautious end of an interval, and the report says little by default."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from calibration import Estimate, build_report, read_study, recommend_threshold
from calibration.content.phrases import share
from calibration.study.export import write_study
from calibration.study.records import Rating, Score
from tests.support.app import run
from tests.support.reports import CRITERION, Planted, one
from tests.support.shared import shared
from tests.support.studies import read_csv


def rated_as(world, **levels):
    rows = [
        Rating(item_id=item_id, reviewer=name, criterion=CRITERION, value=float(level))
        for name, own in levels.items()
        for item_id, level in zip(world.ids, own, strict=False)
    ]
    return world.having(ratings=tuple(rows))


def scored_as(world, scores):
    rows = zip(world.ids, map(float, scores), strict=True)
    return world.having(scores=tuple(Score(item_id=i, judge="judge", criterion=CRITERION, score=s) for i, s in rows))


def test_five_rejected_answers_are_too_early_although_the_point_estimate_is_good():
    world, levels = Planted(100, rated=10), [1] * 5 + [5] * 15
    scores = [0.1, 0.2, 0.3, 0.35, 0.5, *np.linspace(0.45, 1, 15), *world.rng.permutation(np.linspace(0.2, 1, 180))]
    report = build_report(scored_as(rated_as(world, ana=levels, ben=levels), scores).study)
    assert report.gate_power[0].catches.low < 0.5 < report.gate_power[0].catches.value
    assert report.findings[0].headline.startswith("it is too early")
    assert report.next_steps[0].startswith("Rate about") and "judgeproof thresholds" not in " ".join(report.next_steps)


def test_a_good_judge_on_few_questions_is_told_to_score_more_and_not_to_rate_more():
    report = build_report(Planted(25).judge("judge", noise=0.3).study)
    assert not report.gate_power[0].recommended
    assert report.findings[0].headline.endswith("once they have 100 questions or more.")
    steps = " ".join(report.next_steps)
    assert "Score 100 questions or more" in steps and "Rate about" not in steps


def test_a_judge_that_passes_46_of_59_bad_answers_has_its_counts_then_its_misses_then_the_advice(tmp_path):
    levels, passes = [1] * 59 + [5] * 141, [1] * 46 + [0] * 13 + [1] * 138 + [0] * 3
    study = scored_as(rated_as(Planted(100), ana=levels, ben=levels), passes).study
    write_study(study, tmp_path / "study")
    out = run("report", tmp_path / "study").out
    said = ["misses most of the bad", "misses 46 of the 59 answers", "Misses to read first", "1. Mend the judge"]
    assert sorted(said, key=out.index) == said and "Rate about" not in out and "rate about" not in out
    counts = one(build_report(study).judges, judge="judge").confusion
    (tn, fp), (fn, tp) = confusion_matrix(np.equal(levels, 1), np.equal(passes, 0))
    assert (counts.true_negatives, counts.false_positives, counts.false_negatives, counts.true_positives) == (
        tn,
        fp,
        fn,
        tp,
    )


def test_a_third_reviewer_who_rates_only_the_splits_is_not_careless(tmp_path):
    db, names = (
        tmp_path / "study.db",
        [word for name in ("Ana", "Ben", "Cy") for word in ("--ratings", name)],
    )
    run("init", "ties", "--rubric", "pass-fail", "--db", db)
    run("import", shared("faults/files/04-tie-breaker.csv"), *names, "--db", db)
    report = json.loads(run("report", "--json", "--db", db).out)
    assert report["careless"] == [] and "exclude" not in " ".join(report["next_steps"])
    assert report["agreement"][0]["alpha"]["value"] == pytest.approx(0.653, abs=5e-4)
    run("export", tmp_path / "out", "--db", db)
    assert len(read_csv(tmp_path / "out/ratings.csv")) == 520


def test_only_the_ratings_that_agree_with_the_judge_give_no_promise():
    study = read_study(shared("data/mtrag"))
    passes = {s.item_id: s.score >= 0.63 for s in study.scores if s.judge == "ragas" and s.score is not None}
    ratings = [r for r in study.ratings if r.criterion == CRITERION]
    accept = study.rubric.require(CRITERION).accept
    accepted = {i: np.mean([r.value >= accept for r in ratings if r.item_id == i]) > 0.5 for i in passes}
    kept = tuple(r for r in ratings if r.item_id in passes and passes[r.item_id] == accepted[r.item_id])
    report = build_report(replace(study, ratings=kept, preferences=()))
    assert all(row.threshold is None for row in report.thresholds if row.policy != "balanced")
    assert all(row.bad_among_passed is None for row in report.thresholds)
    assert report.findings[0].fitness != "single_answers" and report.cautions


def test_saying_that_a_part_was_picked_at_random_brings_the_promise_back(tmp_path):
    world, db = Planted(300, rated=150).judge("judge", noise=0.2), tmp_path / "study.db"
    write_study(replace(world.study, samples=()), tmp_path / "study")
    run("import", tmp_path / "study", "--db", db)
    ask = ["thresholds", "--policy", "cautious", "--baseline-version", "old", "-o", tmp_path / "t.json", "--db", db]
    assert "--sample random" in run(*ask, code=1).err
    run("import", tmp_path / "study/ratings.csv", "--sample", "random", "--db", db)
    run(*ask)


@pytest.mark.parametrize(
    ("slip", "noise", "reviewers", "weakness", "words"),
    [
        (0.3, 0.2, {"ana"}, "one_reviewer", "one reviewer"),
        (2.0, 0.1, {"ana", "ben"}, "poor_agreement", "reviewers who disagree"),
        (0.3, 2.4, {"ana", "ben"}, "weak_judge", "a judge that may miss most drops"),
    ],
)
def test_the_file_and_each_verdict_say_what_a_rule_rests_on(slip, noise, reviewers, weakness, words, tmp_path):
    world, file = Planted(200, slip=slip).judge("judge", noise=noise), tmp_path / "t.json"
    ratings = tuple(row for row in world.study.ratings if row.reviewer in reviewers)
    write_study(replace(world.study, ratings=ratings), tmp_path / "study")
    run("thresholds", tmp_path / "study", "--baseline-version", "old", "-o", file)
    assert weakness in json.loads(file.read_text())["rules"][0]["rests_on"]
    said = run("gate", tmp_path / "study", "--version", "old", "--thresholds", file)
    assert words in said.out + said.err


def test_a_rule_on_reviewers_who_agree_by_chance_is_written_only_when_asked_for(tmp_path):
    world, file = Planted(200).judge("judge", noise=0.1), tmp_path / "t.json"
    write_study(
        rated_as(world, ana=world.levels[0], ben=world.rng.permutation(world.levels[1])).study, tmp_path / "study"
    )
    ask = ["thresholds", tmp_path / "study", "--baseline-version", "old", "-o", file]
    assert "more than chance" in run(*ask, code=1).err and not file.exists()
    run(*ask, "--criterion", CRITERION)


def test_ratings_that_are_spread_over_the_levels_are_not_called_alike():
    ana, ben = [2] * 2 + [3] * 15 + [4] * 15 + [5] * 8, [3] * 2 + [2] * 4 + [3] * 8 + [4] * 3 + [5] * 15 + [4] * 8
    for shuffled in (ben, [*ben[:17], *ben[:16:-1]]):
        said = build_report(rated_as(Planted(20), ana=ana, ben=shuffled).study).findings[0].sentences[0]
        assert "alike" not in said and "alpha is" in said
    ana, ben = [4, 5] * 40 + [3] * 4, [5, 4] * 40 + [4] * 4
    said = build_report(rated_as(Planted(42), ana=ana, ben=ben).study).findings[0].sentences[0]
    assert "their levels match little more than chance" in said


def test_summeval_leads_with_the_criterion_that_it_advises_for_ci():
    report = build_report(read_study(shared("data/summeval")))
    assert (report.findings[0].criterion, report.findings[0].fitness) == ("consistency", "releases")
    assert "consistency" in next(step for step in report.next_steps if "judgeproof thresholds" in step)


@pytest.mark.parametrize("noise", [0.05, 0.3, 1.0])
def test_lenient_is_never_stricter_than_balanced_nor_cautious_milder(noise):
    rng = np.random.default_rng(0)
    accepted = rng.random(600) < 0.7
    scores = accepted + noise * rng.normal(size=600)
    cuts = [
        recommend_threshold(scores, accepted, policy=each).threshold for each in ("lenient", "balanced", "cautious")
    ]
    assert cuts == sorted(cuts)


def test_each_question_has_one_plain_figure(tmp_path):
    assert share(Estimate(value=0.999, low=0.996, high=0.9999, n=50)) == ">99%"
    write_study(Planted(100).judge("judge", noise=0.1).study, tmp_path / "study")
    exported = run("thresholds", tmp_path / "study", "--baseline-version", "old", "-o", tmp_path / "t.json").out
    assert "newly bad answers" in exported and "of the time" not in exported
    assert "are bad" not in run("report", tmp_path / "study").out
    write_study(Planted(4).judge("judge", noise=0).study, tmp_path / "few")
    assert "choice in 100% (no interval)" not in run("report", tmp_path / "few", "--details").out


def test_the_default_report_on_mtrag_has_at_most_350_words_and_no_textbook_statistics():
    out = run("report", shared("data/mtrag")).out
    assert len(out.split()) <= 350 and "misses 11 of the 74" in out
    details = run("report", shared("data/mtrag"), "--details").out
    assert all(name in details and name not in out for name in ("Spearman", "Gwet", "word overlap", "turned bad"))
