"""The report finds what was planted, and nothing where nothing was."""

import json
import random
import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from calibration import Estimate, build_report
from calibration.analysis.evidence import Evidence
from calibration.analysis.ranking import rank_on_ratings
from calibration.gate.making.make import make_thresholds
from calibration.gate.requests import ThresholdsRequest
from calibration.render.html_report import render_summary
from calibration.report.build import report_from
from calibration.report.summary import full_report
from calibration.stats.panel import fit_panel
from calibration.study.export import write_study
from calibration.study.records import Judge, JudgePreference, Preference, Sample
from calibration.topics.biases import trait_bias_rows
from calibration.topics.fitness import fitness_of
from calibration.topics.plans import plan_promise, plan_width
from calibration.topics.topic import Focus
from tests.support.app import run
from tests.support.reports import CRITERION, Planted, one


def said(study):
    """Every finding of the full report."""
    evidence = Evidence(study)
    return " ".join(str(each) for section in full_report(report_from(evidence), evidence) for each in section.findings)


def flagged(report):
    return {(row.judge, row.kind) for row in report.biases if row.flagged}


def test_each_judge_gets_the_verdict_that_it_deserves():
    world = Planted(300).judge("good").judge("poor", noise=2.6).judge("coin", 0)
    report = build_report(world.judge("backwards", -world.quality).study)
    trust = {row.judge: row.trust for row in report.verdicts}
    assert trust == {"good": "useful", "poor": "weak", "coin": "useless", "backwards": "useless"}
    assert report.findings[0].headline.startswith("good is good enough to compare releases")
    assert report.findings[0].which_judge.startswith("good is the best judge")
    assert "It beats " in one(report.verdicts, judge="good").sentence


def test_a_judge_with_a_blind_spot_or_that_fails_most_good_answers_is_not_offered_for_single_answers():
    evidence = Evidence(Planted(300).judge("good", noise=0.2).study)
    report = report_from(evidence)

    def approves(**changed):
        return fitness_of(Focus(replace(report, **changed), evidence, CRITERION, "good")) == "single_answers"

    blind = SimpleNamespace(criterion=CRITERION, judge="good", planted="number", weak_spot=True)
    harsh = [replace(row, false_block=Estimate(value=0.44, low=0.3, high=0.58, n=72)) for row in report.thresholds]
    assert (approves(), approves(stress=(blind,)), approves(thresholds=harsh)) == (True, False, False)


def test_a_judge_that_often_breaks_is_warned_of():
    world = Planted(30).judge("judge")
    scores = [
        replace(row, score=None, status="failed") if at % 3 == 0 else row for at, row in enumerate(world.study.scores)
    ]
    assert "broke on 20 of 60 answers" in build_report(world.having(scores=tuple(scores)).study).findings[0].warnings[0]


def test_twin_judges_have_no_winner_and_the_cheaper_is_named():
    world = Planted().judge("dear", cost=0.02, seconds=3).judge("cheap", cost=0.001, seconds=1)
    report, decided = build_report(world.study), world.accepted | world.rejected
    assert report.findings[0].which_judge.startswith("Too close to call")
    assert report.findings[0].which_judge.endswith("The cheapest of them is cheap, at $0.0010 and 1 s an answer.")
    row = next(row for row in report.comparisons if {row.judge, row.other} == {"dear", "cheap"})
    ahead, behind = (roc_auc_score(world.accepted[decided], world.scores[n][decided]) for n in (row.judge, row.other))
    assert row.difference.value == pytest.approx(ahead - behind)
    assert row.difference.low < 0 < row.difference.high


def test_the_ceiling_is_one_reviewer_against_the_other():
    world = Planted(slip=0.7).judge("judge")
    ceiling = build_report(world.study).ceilings[0]
    others_accept = world.levels[::-1].ravel() >= 4
    reviewer = roc_auc_score(others_accept, world.levels.ravel())
    assert ceiling.reviewer.value == pytest.approx(reviewer)
    judge = roc_auc_score(others_accept, np.tile(world.scores["judge"], 2))
    assert ceiling.judge_less_reviewer.value == pytest.approx(judge - reviewer)


def test_larger_gaps_are_right_more_often_and_small_ones_are_not_trusted():
    study = Planted(200).judge("judge", noise=2).study
    report = build_report(study)
    assert report.gaps[0].accuracy.value < 0.6 < report.gaps[-1].accuracy.low
    assert sum(row.accuracy.n for row in report.gaps) == one(report.pairwise, judge="judge").pairs
    assert "Smaller ones are not shown to beat a coin" in said(study)


def test_only_a_judge_that_sees_just_the_question_is_warned_of_for_it():
    world = Planted(400, difficulty=0.6).judge("sees-answers", noise=0.2)
    report = build_report(world.judge("sees-questions", world.of_question, noise=0.2).study)
    assert [row.judge for row in report.verdicts if "question difficulty" in " ".join(row.warnings)] == [
        "sees-questions"
    ]


def test_reviewers_who_disagree_come_before_any_gate():
    report = build_report(Planted(300, slip=2.2).judge("judge", noise=0.1).study)
    assert report.findings[0].headline.startswith("your reviewers agree too little to tell")
    assert report.findings[0].warnings[0].startswith("Reviewers agree too little")
    assert "Talk through" in " ".join(report.next_steps) and "judgeproof thresholds" not in " ".join(report.next_steps)


@pytest.mark.parametrize(("slip", "warned"), [(2.2, True), (0.2, False)])
def test_an_export_warns_where_reviewers_disagree(slip, warned):
    export = make_thresholds(
        Evidence(Planted(300, slip=slip).judge("judge", noise=0.1).study), ThresholdsRequest(criteria=(CRITERION,))
    )
    assert any("reviewers who disagree" in str(line) for line in export.warnings) == warned


def test_a_blind_spot_is_found_in_its_tag_with_the_reasons_and_comments():
    world = Planted(200)
    world.judge("judge", np.where(world.trap, 2.5, world.quality), noise=0.3, reason="Looks right.")
    world.having(ratings=tuple(replace(row, comment=f"{row.reviewer} objects") for row in world.study.ratings))
    report = build_report(world.study)
    assert [(row.by, row.name) for row in report.slices if row.passes_more] == [("tag", "trap")]
    (gallery,) = report.false_passes
    passed = world.rejected & (world.scores["judge"] >= gallery.threshold)
    assert gallery.count == passed.sum()
    assert one(report.slices, name="old").false_pass.value == pytest.approx(passed[world.rejected & ~world.new].mean())
    first = gallery.answers[0]
    assert (first.score, first.reason) == (world.scores["judge"][passed].max(), "Looks right.")
    assert [comment.text for comment in first.comments] == ["ana objects", "ben objects"]


def test_biases_are_flagged_only_on_the_judges_that_have_them():
    world = Planted(lead=0.8).judge("fair")
    world.judge("wordy", world.quality + world.words / 30).judge("vain", world.quality + world.new)
    world.having(judges=tuple(Judge(name=name, model="Big") for name in ("fair", "vain")))
    assert flagged(build_report(world.study)) == {("wordy", "length"), ("vain", "self_preference")}


def test_a_fair_judge_is_seldom_called_vain_although_its_own_model_is_better():
    flags = []
    for seed in range(40):
        world = Planted(60, seed=seed, lead=1, slip=0.7).judge("fair")
        evidence = Evidence(world.having(judges=(Judge(name="fair", model="big"),)).study)
        rows = trait_bias_rows(evidence, rank_on_ratings(evidence, CRITERION, []), ["fair"])
        flags.append(one(rows, kind="self_preference").flagged)
    assert sum(flags) <= 4


def test_a_swap_gives_the_shift_the_flips_and_the_new_threshold(tmp_path):
    world = Planted().judge("metric")
    world.judge("metric@strict", world.quality - 1)
    old, new = world.scores["metric"], world.scores["metric@strict"]
    (swap,) = build_report(world.study).swaps
    assert swap.shift.value == pytest.approx(np.mean(new - old)) and swap.shift.high < 0
    assert swap.at_old_threshold.now_fail == np.sum((old >= swap.old_threshold) & (new < swap.old_threshold))
    assert swap.new_threshold.threshold < swap.old_threshold
    assert swap.at_new_threshold.share.value < swap.at_old_threshold.share.value
    write_study(world.study, tmp_path / "study")
    assert "The new threshold is" in run("report", tmp_path / "study", "--swap", "metric", "METRIC@strict").out
    assert "The study has: metric" in run("report", tmp_path / "study", "--swap", "metric", "absent", code=2).err


def test_a_panel_of_independent_judges_beats_each():
    (panel,) = build_report(Planted(300).judge("a", noise=1.2).judge("b", noise=1.2).judge("c", noise=1.2).study).panels
    assert panel.members == ("a", "b", "c", "baseline/overlap")
    assert panel.gain.low > 0 and one(panel.thresholds, policy="balanced").status == "ok"


def test_a_panel_of_coins_does_not_flatter_itself():
    areas, verdicts = [], np.tile([0.0, 0, 1, 1], 15)
    for seed in range(10):
        scores = np.random.default_rng(seed).random((60, 15))
        blend, held_out = fit_panel(scores, verdicts, np.arange(60) // 2)
        areas.append([roc_auc_score(verdicts, each) for each in (blend.of(scores), held_out)])
    fitted, held_out = np.mean(areas, axis=0)
    assert fitted > 0.7 and held_out < 0.56


def test_what_a_judge_learned_from_changes_none_of_its_figures():
    def report_with(on_taught):
        world = Planted().judge("judge")
        taught = np.arange(300) < 100
        world.judge("judge@v2", np.where(taught, on_taught * world.quality, world.quality + world.noise(0.5)), noise=0)
        pairs = [(world.ids[at], world.ids[at + 1])[::way] for at in range(0, 100, 2) for way in (1, -1)]
        choice = "a" if on_taught > 0 else "b"
        picks = [
            JudgePreference(item_a=a, item_b=b, judge="judge@v2", criterion=CRITERION, choice=choice) for a, b in pairs
        ]
        learned = Judge(name="judge@v2", learned_from=tuple(f"q{at:04}" for at in range(50)))
        return build_report(world.having(judges=(learned,), judge_preferences=tuple(picks)).study)

    by_heart = report_with(3)
    assert by_heart.to_json() == report_with(-3).to_json()
    assert [one(by_heart.judges, judge=name).answers for name in ("judge", "judge@v2")] == [300, 200]
    assert by_heart.swaps[0].answers == 200
    assert "the 100 answers to the questions that it learned from" in " ".join(by_heart.notes)


def test_the_labels_correct_a_judge_that_prefers_the_worse_version():
    world = Planted(600, lead=0.7, rated=120)
    report = build_report(world.judge("judge", world.quality - 1.5 * world.new, noise=0.3).study)
    for version, own in (("new", world.new), ("old", ~world.new)):
        rate = one(report.pass_rates, version=version).rate
        assert rate.low < (world.levels >= 4)[:, own].mean() < rate.high
    assert report.findings[0].best_version == "new"
    (row,) = report.version_comparisons
    lead = np.sign(np.diff(world.levels.mean(axis=0)[:240].reshape(-1, 2)))
    assert (row.wins, row.ties, row.losses) == tuple(np.sum(lead == side) for side in (1, 0, -1))
    (replay,) = report.gate_replays
    assert (replay.only_gate_failed, replay.only_people_failed, replay.both_failed) == (1, 1, 0)


def test_equal_versions_have_no_winner():
    finding = build_report(Planted().judge("judge").study).findings[0]
    assert finding.best_version is None and finding.which_version.startswith("new and old are too close to call")


def planned(planner, rated, *goal, questions=700, seed=0):
    evidence = Evidence(Planted(questions, seed=seed, rated=rated).judge("judge").study)
    return planner(evidence, evidence.scores_of(CRITERION, "judge"), *goal), evidence


@pytest.mark.parametrize("figure", ["auc", "false_pass"])
def test_the_planned_labels_give_about_the_width_that_was_asked_for(figure):
    width = {"auc": 0.06, "false_pass": 0.12}[figure]
    plan, _ = planned(plan_width, 60, figure, width)
    report = build_report(planned(plan_width, 60 + plan.answers // 2, figure, width)[1].study)
    row = one(report.judges, judge="judge") if figure == "auc" else report.thresholds[0]
    found = getattr(row, figure)
    assert 0.65 * width < found.high - found.low < 1.35 * width


def test_a_plan_for_a_promise_counts_answers_and_hours_and_knows_the_supply():
    plan, evidence = planned(plan_promise, 20, "cautious", 0.1)
    not_accepted = np.sum(evidence.labels[CRITERION].verdicts[:40] != 1)
    assert (40 + plan.answers) * not_accepted / 40 >= 28
    # About 63 words and one key for each answer, by each of two reviewers.
    assert plan.hours == pytest.approx(plan.answers * 2 * (63 / 250 * 60 + 4) / 3600, rel=0.15)
    assert "hasn't that many" not in plan.sentence and "At first it would fail about" in plan.sentence
    assert "hasn't that many" in planned(plan_promise, 20, "cautious", 0.02, questions=25)[0].sentence
    assert planned(plan_promise, 200, "cautious", 0.1)[0].answers == 0


def test_the_command_plans_and_refuses_a_percentage(tmp_path):
    write_study(Planted(100, rated=20).judge("judge").study, tmp_path / "study")
    plans = json.loads(run("report", tmp_path / "study", "--promise", 0.05, "--width", 0.2, "--json").out)["plans"]
    assert [plan["answers"] > 0 for plan in plans] == [True, True]
    assert "between 0 and 1" in run("report", tmp_path / "study", "--promise", 5, code=2).err


def threadbare(seed):
    """A small study with holes, constants and extremes in it."""
    rng = random.Random(seed)
    world = Planted(rng.choice([1, 2, 6, 15, 30]), seed=seed, lead=rng.choice([0, 4]), slip=rng.choice([0, 0.5, 3]))
    study = world.judge("a").judge("a@b", noise=0).judge("c", 0, noise=rng.choice([0, 1])).study

    def some(rows):
        kept = rng.choice([0, 0.3, 0.9, 1, 1, 1])
        return tuple(row for row in rows if rng.random() < kept)

    change = rng.choice([float, float, round, lambda score: score * 1e-9, lambda score: score * 1e12, lambda s: -s])
    bare, conversations = rng.random() < 0.3, rng.choice([1, 3, 100, 100])
    items = [replace(item, conversation_id=str(at // 2 % conversations)) for at, item in enumerate(study.items)]
    pairs = [
        {"item_a": a, "item_b": b, "criterion": "overall"} for a, b in zip(world.ids[::2], world.ids[1::2], strict=True)
    ]
    choices = rng.choice([["a"], ["tie"], ["a", "b", "tie"]])
    return replace(
        study,
        items=tuple(replace(item, answer="", contexts=()) if bare else item for item in items),
        ratings=some(study.ratings),
        scores=some(replace(row, score=float(change(row.score))) for row in study.scores),
        judges=(Judge(name="a", higher_is_better=rng.random() < 0.7, model="big"),),
        samples=some(
            Sample(item_id=each, batch="traps", kind="targeted") for each in world.ids[: rng.choice([0, 0, 60])]
        ),
        preferences=some(
            Preference(**pair, reviewer=who, choice=rng.choice(choices)) for pair in pairs for who in "xy"
        ),
        judge_preferences=some(JudgePreference(**pair, judge="c", choice=rng.choice(choices)) for pair in pairs),
    )


@pytest.mark.parametrize("seed", range(15))
def test_thin_data_gives_reasons_and_never_a_crash_or_a_stand_in(seed):
    evidence = Evidence(threadbare(seed))
    report = report_from(evidence)
    words = [said(evidence.study), *report.next_steps, render_summary(report, evidence)]
    assert not re.search(r"\b(None|nan|inf)\b", " ".join(words))
    assert report.next_steps and json.loads(report.to_json())["format_version"] == 1


def test_the_ceiling_on_pairs_is_the_chance_of_siding_with_the_others():
    world, right = Planted(900, rated=0), 0.8
    picks = world.rng.choice(["a", "b"], (900, 3), p=[right, 1 - right])
    rows = [
        Preference(
            item_a=world.ids[2 * at], item_b=world.ids[2 * at + 1], criterion="overall", reviewer=who, choice=pick
        )
        for at, own in enumerate(picks.tolist())
        for who, pick in zip("xyz", own, strict=True)
    ]
    (ceiling,) = build_report(world.having(preferences=tuple(rows), ratings=()).study).ceilings
    truth = (right**3 + (1 - right) ** 3) / (right**2 + (1 - right) ** 2)
    assert ceiling.reviewer.low < truth < ceiling.reviewer.high
