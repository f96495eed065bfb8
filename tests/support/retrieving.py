"""Small studies of a retriever, written as folders."""

import json

from tests.support.app import run
from tests.support.studies import write_csv, write_items

RUBRIC = """name: halves
criteria:
  - {name: faithfulness, question: Is it supported, needs: [passages], levels: {0: No, 1: Yes}, accept: 1}
  - {name: correctness, question: Is it right, levels: {0: No, 1: Yes}, accept: 1}
"""


def answer(question, /, retrieved, right=(), version="v1", **fields):
    return {
        "id": f"{question}-{version}",
        "question_id": str(question),
        "version": version,
        "question": f"Question {question}?",
        "answer": f"Reply to {question}.",
        "contexts": [f"Passage {name}." for name in retrieved],
        "context_ids": list(retrieved),
        "relevant_ids": list(right),
    } | fields


def write_halves(folder, items, ratings=(), marks=(), **tables):
    """Ratings are (answer, criterion, value). Marks are (answer, reviewer, one digit for each passage)."""
    write_items(folder, items, RUBRIC)
    write_csv(folder / "ratings.csv", "item_id,criterion,value,reviewer", [(*row, "ana") for row in ratings])
    rows = [(item, who, at, flag) for item, who, flags in marks for at, flag in enumerate(flags, start=1)]
    write_csv(folder / "passage_marks.csv", "item_id,reviewer,passage,relevant", rows)
    for name, (header, rows) in tables.items():
        write_csv(folder / f"{name}.csv", header, rows)
    return folder


def retrieval(folder, *options):
    return json.loads(run("retrieval", folder, "--json", *options).out)
