"""The guards leave ordinary runs alone. benchmarks/gate_guards.py measures this on more runs."""

import pytest

from tests.support.guards import SHORTENINGS, between_versions, real_study, unchanged_runs, when_shortened
from tests.support.simulate import allowance


@pytest.mark.parametrize("name", ["mtrag", "d2t"])
def test_none_fires_between_real_versions_or_on_a_release_that_is_only_more_concise(name):
    study = real_study(name)
    found = dict(between_versions(study))
    for kind, shorten in SHORTENINGS.items():
        found |= {(kind, version): fired for version, fired in when_shortened(study, shorten)}
    assert len(found) >= 15
    assert {runs: fired for runs, fired in found.items() if fired} == {}


@pytest.mark.parametrize("levels", [2, 5, 101])
def test_together_they_stop_at_most_2_percent_of_unchanged_runs(levels):
    runs = [fired for share in (0, 0.3, 1) for fired in unchanged_runs(30, levels=levels, rewritten=share)]
    assert sum(map(bool, runs)) / len(runs) <= 0.02 + allowance(0.02, len(runs))
