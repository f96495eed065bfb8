import re
import subprocess
import sys

from tests.support.app import run


def test_the_commands_are_listed_by_job_with_a_first_study_on_top():
    listing = run("--help").out.partition("Show this message and exit.")[2]
    jobs = dict(re.findall(r"(?m)^(\w.*):\n((?:  .*\n)+)", listing))
    first, *_ = jobs
    assert first == "A first study"
    assert re.findall(r"(?m)^  (\S+)", jobs[first]) == ["demo", "init", "import", "serve", "report", "thresholds"]
    assert re.findall(r"(?m)^  (\S+)", jobs["Every release"]) == ["gate", "release", "baseline"]


def test_listing_the_commands_loads_neither_the_statistics_nor_the_database():
    """Loaded this early, they slow every command, and NumPy starts its threads before they are limited."""
    script = "import sys, annotator.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "typer" in loaded
    assert not {"calibration.study", "numpy", "sqlalchemy", "streamlit"} & set(loaded)
