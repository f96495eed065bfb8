from contextlib import closing

from annotator.demo.build import build_demo
from annotator.demo.traces import add_traces
from annotator.store.database import Database
from tests.support.app import run
from tests.support.traces import monitored


def test_the_demo_has_one_bad_day_failures_to_add_and_labels_on_random_traces(tmp_path):
    db, thresholds = ("--db", tmp_path / "demo.db"), ("--thresholds", tmp_path / "thresholds.json")
    with closing(Database(str(db[1]), create=True)) as database:
        build_demo(database)
        traces = add_traces(database, tmp_path)
    run("thresholds", "-o", thresholds[1], *db)
    found = monitored(traces, *thresholds, code=1)
    assert [(alarm["start"], alarm["signal"]) for alarm in found["alarms"]] == [
        (found["windows"][26]["start"], "no_answer")
    ]
    assert "Added 0" not in run("promote", *db).out
    assert "random traces" in run("recheck", *thresholds, *db).out
