import pytest

from tests.support.simulate import SETTINGS, allowance, promise_record

STUDIES = 600


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("policy", ["cautious", "lenient"])
def test_a_promise_breaks_in_at_most_one_study_in_twenty_and_is_still_of_use(policy, setting):
    broken, kept = promise_record(policy, SETTINGS[setting], STUDIES)
    assert broken <= 0.05 + allowance(0.05, STUDIES)
    assert kept >= 0.4
