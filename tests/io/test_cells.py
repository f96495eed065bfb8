"""A cell means the same to Python's reader and to DuckDB's, and a dotted path finds what is inside one."""

import duckdb
import pytest

from calibration.io.cells import WORD_SCORES, parse_number
from calibration.io.sql import CELL_MACROS
from calibration.io.structured import at_path, value_in


@pytest.fixture(scope="module")
def in_sql():
    with duckdb.connect() as database:
        database.execute(CELL_MACROS)
        yield lambda call, cell: database.execute(f"SELECT {call}", [cell]).fetchone()[0]


@pytest.mark.parametrize(
    ("cell", "number"),
    [("0,5", 0.5), ("−1", -1), ("1,250.5", 1250.5), ("1.250,5", 1250.5), ("1,250,000", 1_250_000), ("1e-3", 0.001)],
)
def test_both_readers_give_the_same_number(in_sql, cell, number):
    assert float(parse_number(cell)) == in_sql("number_in(?, false)", cell) == number


def test_neither_reader_guesses_what_a_comma_means(in_sql):
    assert in_sql("number_in(?, false)", "1,250") is None
    with pytest.raises(ValueError, match=r"could mean 1250 or 1\.250"):
        parse_number("1,250")


def test_both_readers_know_the_same_words_for_a_score(in_sql):
    assert {word: in_sql("word_score(?)", word) for word in WORD_SCORES} == WORD_SCORES
    assert (WORD_SCORES["correct"], WORD_SCORES["incorrect"]) == (1, 0)


def test_a_path_leads_through_json_python_and_dotted_keys():
    row = {"attributes.llm": "{'Token Count': [{'prompt': 0}]}", "note": "{'cut off"}
    assert at_path(row, "attributes.llm.token_count.0.prompt") == 0
    assert at_path(row, "note.a") is None and value_in(row["note"]) == "{'cut off"
