"""What holds of every check, on generated releases; and the estimate against an independent fit."""

from contextlib import closing
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct

from annotator.review.checks import check_of, go_on_with_checks, plan_check, store_check
from annotator.store.database import Database
from calibration import build_report
from calibration.render.html_report import release_summary
from calibration.stats.paired_change import paired_change
from calibration.study.records import Cause, Rating
from calibration.study.tables import RATINGS, TASKS
from calibration.topics.releases.peoples_check import ReleaseCheck
from calibration.topics.releases.sentences import in_hundred, latest_release_lines, releases_table, verdict_paragraph
from tests.support.gates import CURVE, rule
from tests.support.releases import Answer, team_with

RANK = {"dont_ship": 0, "open": 1, "wait": 1, "ship": 2}
QUESTIONS = 50
RULES = [rule(curve=CURVE)]
releases = st.tuples(st.integers(0, 10**6), st.sampled_from([3, 12, 50]), st.floats(0, 0.6), st.floats(0, 0.6))


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    with closing(Database(str(tmp_path_factory.mktemp("replays") / "s.db"), create=True)) as opened:
        yield opened


def runs(seed, changed, turns_bad, judge_errs):
    rng = np.random.default_rng(seed)

    def answer(at, version, bad):
        looks_bad = bad or (version == "new" and rng.random() < judge_errs)
        text = f"The {version} answer {'abcdefghij'[at % 10]} {'abcde'[at // 10]}."
        score = np.clip(rng.normal(0.3 if looks_bad else 0.85, 0.1), 0, 1)
        return Answer(text, (score,), ([(not bad) != (rng.random() < 0.05) for _ in range(2)],), ("trap",) * (at < 12))

    old = [answer(at, "old", rng.random() < 0.15) for at in range(QUESTIONS)]
    return old, [answer(at, "new", rng.random() < turns_bad) if at < changed else old[at] for at in range(QUESTIONS)]


causes = st.builds(
    Cause,
    check=st.sampled_from(["overall_drop", "anchor_drop", "must_pass", "cut_off"]),
    claim=st.just("So."),
    fails=st.booleans(),
    criterion=st.sampled_from(["", "faithfulness", "recall@5"]),
) | st.builds(
    Cause,
    check=st.just("tag_drop"),
    claim=st.just("So."),
    fails=st.booleans(),
    part=st.just("the tag 'x'"),
    questions=st.lists(st.integers(0, QUESTIONS - 1).map("q{}".format), min_size=1, unique=True),
)


@settings(max_examples=40)
@given(releases, st.lists(causes, min_size=1, max_size=4))
def test_a_further_cause_of_failure_never_improves_the_advice(database, release, further):
    old, new = runs(*release)
    with team_with(database, RULES, old) as team:
        team.release("v1", new, 1)
        check = check_of(team.stored, "v1")
    for cause in further:
        worse = ReleaseCheck(
            check.study, replace(check.release, gate="failed", causes=(*check.release.causes, cause)), ()
        )
        assert RANK[worse.advice] <= RANK[check.advice] and RANK[worse.advice_so_far] <= RANK[check.advice_so_far]
        assert worse.needs_override >= check.needs_override
        check = worse


@settings(max_examples=60)
@given(releases, st.integers(0, 2), st.sampled_from(["withdrawn", "skipped"]), st.data())
def test_withdrawing_or_skipping_never_turns_a_red_gate_into_ship(database, release, rounds, how, data):
    old, new = runs(release[0], 50, release[2] / 2, 0.5)
    with team_with(database, RULES, old) as team:
        gate = team.bring_in("v1", new).gate
        store_check(team.stored, plan_check(team.stored, "v1", seed=1))
        for _ in range(rounds):
            check = check_of(team.stored, "v1")
            team.read(check, check.in_hand)
            go_on_with_checks(team.stored)
        check = check_of(team.stored, "v1")
        if gate != "passed" and check.in_hand:
            left = data.draw(st.lists(st.sampled_from(check.in_hand), min_size=1, unique=True))
            team.read(check, [task for task in check.in_hand if task not in left])
            while left:
                team.stored.replace(TASKS, [replace(task, **{how: True}) for task in left])
                go_on_with_checks(team.stored)
                left = check_of(team.stored, "v1").in_hand
            after = check_of(team.stored, "v1")
            assert after.advice in ("dont_ship", "open") and after.needs_override


@settings(max_examples=15)
@given(releases, st.integers(0, QUESTIONS))
def test_every_output_gives_a_version_the_same_figure(database, release, rated):
    old, new = runs(*release)
    with team_with(database, RULES, old) as team:
        team.release("v1", new, 1)
        labelled = [(f"{version}-{at}", run[at]) for version, run in (("v0", old), ("v1", new)) for at in range(rated)]
        ratings = [
            Rating(item_id=i, reviewer="x", criterion="faithfulness", value=float(a.accepts[0][1])) for i, a in labelled
        ]
        team.stored.add(RATINGS, ratings)
        report = build_report(team.stored.load())
    (check,) = report.release_checks
    assert [row.acceptance for row in report.releases] == [row.rate for row in report.pass_rates]
    assert report.releases[-1].people_change == check.by_people[0].change
    texts = [verdict_paragraph(check), latest_release_lines([check])[1], release_summary([check], date(2026, 3, 9))]
    quoted = [row for row in (*check.by_people, *check.parts) if row.change.n and in_hundred(row.change) in texts[0]]
    assert quoted and all(
        text.count("acceptable answers") == 1 and in_hundred(quoted[0].change) in text for text in texts
    )
    if check.by_people[0].change.n:
        cells = [cell.text.lower() for cell in releases_table(report.releases, [check]).rows[0]]
        assert f"{in_hundred(check.by_people[0].change)} against v0" in cells


def test_the_estimate_is_that_of_a_gaussian_process_with_the_same_line():
    """With misses of the size that the chances lead one to expect, the fitted noise is about 1."""
    rng = np.random.default_rng(0)
    old, new = rng.random((2, 400))
    predicted, spread = new - old, old * (1 - old) + new * (1 - new) + 0.1
    found = np.where(np.arange(400) < 200, 0.5 * predicted - 0.1 + rng.choice([-1, 1], 400) * np.sqrt(spread), np.nan)
    fit = GaussianProcessRegressor(DotProduct(0.21), alpha=spread[:200], optimizer=None)
    fit.fit(0.7 * predicted[:200, None], (found - predicted)[:200])
    misses, covariance = fit.predict(0.7 * predicted[200:, None], return_cov=True)
    belief = paired_change(old, new, found, np.ones(400, dtype=bool), questions=500, lost=5)
    assert belief.mean == pytest.approx((np.nansum(found) + predicted[200:].sum() + misses.sum() - 5) / 500, abs=1e-4)
    variance = covariance.sum() + spread[200:].sum() + 0.6 * spread[:200].sum() + (0.02 * 400) ** 2
    assert belief.deviation == pytest.approx(np.sqrt(variance) / 500, rel=0.02)
