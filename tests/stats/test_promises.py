import numpy as np
import pytest
from scipy.stats import binomtest

from benchmarks import coverage, promises
from benchmarks.populations import simulated
from calibration import estimate_pass_rate, read_study
from calibration.analysis.evidence import Evidence
from tests.support.shared import shared
from tests.support.simulate import SETTINGS, allowance, promise_record

STUDIES = 600


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("policy", ["cautious", "lenient"])
def test_a_promise_breaks_in_at_most_one_study_in_twenty_and_is_still_of_use(policy, setting):
    broken, kept = promise_record(policy, SETTINGS[setting], STUDIES)
    assert broken <= 0.05 + allowance(0.05, STUDIES)
    assert kept >= 0.4


def test_a_promise_holds_for_a_judge_with_a_blind_spot_at_the_top():
    *_, broken, _ = np.mean(list(promises.bunched(100, STUDIES, blur=0.001, good=0.105)), axis=0)
    assert broken <= 0.05 + allowance(0.05, STUDIES)


def test_a_panel_on_real_labels_keeps_its_promise_and_more_good_answers_than_the_plain_walk():
    shared("data/mtrag")
    _, _, plain_kept, _, broken, kept = np.mean(list(promises.mtrag(150, 40)), axis=0)
    assert broken <= 0.05 and kept > plain_kept + 0.03


def test_every_kind_of_interval_covers_on_simulated_conversations():
    draw, draws = simulated(turns=3, coarse=True), 300
    for name, family in coverage.families(draw).items():
        for kind, hits in coverage.measure(draw, family, 100, range(0 if name == "panel" else draws)).items():
            assert np.nanmean(hits) >= 0.93 - allowance(0.93, draws) and np.isnan(hits).mean() <= 0.1, kind


def test_scores_narrow_a_pass_rate_on_real_labels():
    evidence = Evidence(read_study(shared("data/summeval")))
    accepted, scores = evidence.labels["consistency"].verdicts, evidence.scores_of("consistency", "gpt-4o").values
    found = []
    for seed in range(200):
        rated, rest = np.split(np.random.default_rng(seed).integers(len(scores), size=1100), [100])
        ours = estimate_pass_rate(accepted[rated], scores[rated], scores[rest])
        alone = binomtest(int(accepted[rated].sum()), 100).proportion_ci(method="wilson")
        found.append([ours.low <= accepted.mean() <= ours.high, ours.high - ours.low, alone.high - alone.low])
    covers, width, width_alone = np.mean(found, axis=0)
    assert covers >= 0.93 and width <= 0.85 * width_alone
