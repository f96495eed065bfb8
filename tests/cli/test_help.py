import re

from tests.support.app import run


def test_the_commands_are_listed_by_job_with_a_first_study_on_top():
    listing = run("--help").out.partition("Show this message and exit.")[2]
    jobs = dict(re.findall(r"(?m)^(\w.*):\n((?:  .*\n)+)", listing))
    first, *_ = jobs
    assert first == "A first study"
    assert re.findall(r"(?m)^  (\S+)", jobs[first]) == ["demo", "init", "import", "serve", "report", "thresholds"]
    assert re.findall(r"(?m)^  (\S+)", jobs["Every release"]) == ["gate", "release", "baseline"]
