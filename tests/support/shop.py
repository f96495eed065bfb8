"""Runs of the shop in tests/data/faults/guards, and its thresholds file, in the current folder."""

import json
from pathlib import Path

from tests.support.app import run
from tests.support.studies import read_csv, write_csv


def rows_of(name):
    return read_csv(Path(name))


def saved(rows, name="run.csv"):
    write_csv(Path(name), ",".join(rows[0]), [list(row.values()) for row in rows])
    return name


def is_bad(row):
    return "a whole year" in row["response"]


def spoilt(row, score=0.1):
    opening = row["response"].partition(" can be")[0]
    return row | {"response": f"{opening} can be returned for a whole year, and we pay cash.", "faithfulness": score}


def spoiling(positions, rows=None):
    """v1, with the answers at these positions among its good ones turned bad."""
    rows = rows or rows_of("v1.csv")
    good = [at for at, row in enumerate(rows_of("v1.csv")) if not is_bad(row) and float(row["faithfulness"]) > 0.75]
    chosen = {good[at] for at in positions}
    return [spoilt(row) if at in chosen else row for at, row in enumerate(rows)]


def gated(results, *options, code):
    return run("gate", results, "--thresholds", "t.json", *options, code=code)


def file_tree(name="t.json"):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def edit_file(change):
    tree = file_tree()
    change(tree)
    Path("t.json").write_text(json.dumps(tree), encoding="utf-8")
