"""All that a release offered to scripts is still there, and nothing new is required of them."""

import pytest

from tests.released import surface
from tests.released.fixtures import FIRST, assert_kept, recorded

# Pieces of a page's sentences. No manual named them, and `findings[].sentences` has the words.
NEVER_DOCUMENTED = {".findings[].aside", ".findings[].on_threshold", ".findings[].panel_warning"}
# A step in building a report, which no manual named either.
NEVER_SHOWN = {"Report.filed_under"}


def assert_only_optional_ones_are_new(old, new, where):
    assert_kept(old, new, where)
    for name in new.keys() - old.keys() - {"options"}:  # `**options` has no default, and needs none
        assert not new[name]["required"], f"{where} now requires {name}"


def relied_on(flag):
    """A flag may become optional, or gain an environment variable: no script notices either."""
    free_to_change = [("required", True), ("variable", None)]
    return {key: value for key, value in flag.items() if (key, value) not in free_to_change}


def test_commands_keep_their_arguments_flags_and_defaults(release):
    today = surface.commands()
    # Without it, a check still begins with 20 questions.
    today["release"]["flags"]["--questions"]["default"] = 20
    for name, old in recorded("surface.json", release)["commands"].items():
        assert name in today
        new = today[name]
        flags = {flag: relied_on(facts) for flag, facts in old["flags"].items()}
        assert_only_optional_ones_are_new(flags, new["flags"], name)
        assert_only_optional_ones_are_new(dict(enumerate(old["arguments"])), dict(enumerate(new["arguments"])), name)


def test_python_keeps_its_names_and_signatures(release):
    today = surface.python_names()
    # None is `balanced` for a new file, and the file's own policy for one that is there.
    today["judgeproof.Study.thresholds"]["policy"]["default"] = "balanced"
    # None is True, but for a failure mode, which no earlier rubric had.
    today["judgeproof.Study.judge"]["higher_is_better"]["default"] = True
    for name, parameters in recorded("surface.json", release)["python"].items():
        if name in NEVER_SHOWN:
            continue
        assert name in today
        if parameters is None:
            continue
        if today[name] is None:
            pytest.fail(f"{name} can no longer be called as it was")
        named = {key: relied_on(facts) for key, facts in parameters.items() if key != "options"}
        assert parameters.keys() <= today[name].keys()
        assert_only_optional_ones_are_new(named, today[name], name)


def test_json_keeps_its_keys(tmp_path, release):
    # In the second release's study, people's checks contradict the versions' ratings, which leaves none to compare.
    today, first = (surface.json_keys(tmp_path / name, each) for name, each in (("own", release), ("first", FIRST)))
    for name, keys in recorded("surface.json", release)["json_keys"].items():
        assert set(keys) - {*today[name], *first.get(name, ())} - NEVER_DOCUMENTED == set(), name
