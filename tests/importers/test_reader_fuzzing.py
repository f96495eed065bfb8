"""Whatever a file holds, a reader gives the right data or an `InputError`."""

import copy
import csv
import io
import json
import shutil
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration import InputError, read_study
from calibration.gate.verdict import read_results
from calibration.importers.options import ImportOptions
from calibration.io.columns import ROLES
from calibration.io.delimited import csv_text
from calibration.study.export import study_files, write_study
from tests.importers.test_agents import ANTHROPIC, DEEPEVAL, OPENAI, RAGAS, RESPONSES
from tests.importers.test_inspect_and_label_studio import LABELLED
from tests.importers.test_plain_tables import HEADER, OPTIONS, ROWS, excel
from tests.support.importing import import_plan, written
from tests.support.shared import sample

# After `gc.freeze`, Hypothesis can't see who holds its random generator, and warns.
pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning", "ignore:It looks like `register_random`")
FEW = settings(max_examples=40)
TRICKY = [
    "",
    "nan",
    "[",
    "[]",
    "['a'",
    "[{'content': 1}]",
    "=1+1",
    "'=1",
    "-",
    "1,250",
    "1e999",
    "pass",
    "5",
    "?",
    "a|b",
]
texts = st.text(st.characters(codec="utf-8", exclude_characters="\x00"), max_size=12) | st.sampled_from(TRICKY)
filled = texts.filter(str.strip)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def read_or_refuse(path, **options):
    with suppress(InputError):
        for text in study_files(import_plan(path, **options).study).values():
            text.encode()
    with suppress(InputError):
        read_results(path, {}, ImportOptions())


def places(tree):
    for key in range(len(tree)) if isinstance(tree, list) else tree if isinstance(tree, dict) else ():
        yield tree, key
        yield from places(tree[key])


@pytest.mark.parametrize(
    "name",
    [
        "deepeval/test_run_v2.json",
        "deepeval/test_run_multiturn.json",
        "deepeval/dataset_multiturn.json",
        "promptfoo/results.json",
        "ragas/evaluate_v1_default_orient.json",
        "tracing/inspect/shop.json",
        "tracing/label-studio/export.json",
        "tracing/label-studio/export.min.json",
    ],
)
@FEW
@given(data=st.data())
def test_any_value_anywhere_in_a_tools_json(folder, name, data):
    tree = json.loads(sample(f"formats/{name}").read_text())
    if "config" in tree:
        tree = {"results": {"results": tree["results"]["results"][10:11]}}
    if "samples" in tree:
        tree = {"eval": tree["eval"], "samples": [each | {"events": []} for each in tree["samples"][4:]]}
    changed_three_times(tree, data)
    read_or_refuse(written(folder / "changed.json", json.dumps(tree)))
    if "label" in name:
        written(folder / "label_config.xml", sample("formats/tracing/label-studio/label_config.xml").read_text())
        read_or_refuse(folder / "changed.json", into=LABELLED)


def changed_three_times(tree, data):
    for _ in range(3):
        found = list(places(tree))
        parent, key = found[data.draw(st.integers(0, 10**6)) % len(found)]
        parent[key] = data.draw(values)


@pytest.mark.parametrize("messages", [OPENAI, RESPONSES, ANTHROPIC, RAGAS, DEEPEVAL])
@settings(max_examples=20)
@given(data=st.data())
def test_any_value_anywhere_in_a_conversation(folder, messages, data):
    rows = [{"messages": copy.deepcopy(messages)}]
    changed_three_times(rows[0]["messages"], data)
    read_or_refuse(written(folder / "conversation.json", json.dumps(rows)))


@pytest.mark.parametrize(
    "name",
    [
        "ragas/experiment_v2.csv",
        "ragas/evaluate_multiturn.csv",
        "promptfoo/results.csv",
        "deepeval/dataset_v1.csv",
        "tracing/label-studio/export.csv",
        "tracing/inspect/shop.eval",
    ],
)
@FEW
@given(start=st.integers(0, 24_000), length=st.integers(0, 30), put=st.binary(max_size=3) | texts.map(str.encode))
def test_any_damage_to_a_tools_file(folder, name, start, length, put):
    content = sample(f"formats/{name}").read_bytes()
    start %= len(content)
    path = folder / f"damaged.{name.rpartition('.')[2]}"
    path.write_bytes(content[:start] + put + content[start + length :])
    read_or_refuse(path)


@FEW
@given(start=st.integers(0, 4800), put=st.binary(min_size=1, max_size=8))
def test_any_damage_to_a_workbook(folder, start, put):
    content = excel(folder / "book.xlsx", Sheet=[HEADER, *ROWS]).read_bytes()
    (folder / "book.xlsx").write_bytes(content[:start] + put + content[start + len(put) :])
    read_or_refuse(folder / "book.xlsx", **OPTIONS)


@settings(max_examples=150)
@given(st.lists(st.dictionaries(st.sampled_from([*ROLES, "user_input", "faithfulness"]) | texts, values), max_size=3))
def test_any_values_under_known_columns(folder, rows):
    rows = [{"question": "Q", "answer": "A"} | row for row in rows]
    read_or_refuse(written(folder / "rows.json", json.dumps(rows)))


@settings(max_examples=100)
@given(
    question=filled,
    answer=filled,
    passages=st.lists(texts, max_size=3),
    score=st.floats(0, 1),
    spelled=st.sampled_from([repr, json.dumps, lambda passages: str(np.array(passages, dtype=object))]),
)
def test_any_text_comes_through_and_is_exported_inert(folder, question, answer, passages, score, spelled):
    header = ["user_input", "retrieved_contexts", "response", "faithfulness", "faithfulness_reason"]
    path = written(folder / "run.csv", csv_text(header, [[question, spelled(passages), answer, score, answer]]))
    study = import_plan(path).study
    (item,), (scored,) = study.items, study.scores
    assert (item.question, list(item.contexts), item.answer, scored.score) == (question, passages, answer, score)
    shutil.rmtree(folder / "out", ignore_errors=True)
    write_study(study, folder / "out")
    again = read_study(folder / "out")
    assert (again.items, again.scores) == (study.items, study.scores)
    cells = [cell for row in csv.reader(io.StringIO(study_files(study)["scores.csv"], newline="")) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\t", "\r"))]
