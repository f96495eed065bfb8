"""The rules of `cells` and `dates` as DuckDB macros, for files with too many rows to read one by one.

DuckDB reads ISO dates and Unix times. It cuts any other spelling down to its hour, of which a month has few, and
`dates.read_spelling` reads those.
"""

from collections.abc import Iterable

from calibration.io.cells import FAILURE_WORDS, GAPS, THUMBS, WORD_SCORES
from calibration.io.dates import UNIX_DIGITS


def literal(text: str) -> str:
    """Text as a string in SQL."""
    return "'" + text.replace("'", "''").replace("\x00", "") + "'"


def _any_of(words: Iterable[str]) -> str:
    return "(" + ", ".join(map(literal, sorted(words))) + ")"


_ISO = r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?"
_CLOCK = r"(\d):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?"
_UNIX = " ".join(
    f"WHEN number BETWEEN 1e{9 + digits} AND 4e{9 + digits} THEN to_timestamp(number / 1e{digits})"
    for digits in UNIX_DIGITS
)
DATE_MACROS = rf"""
CREATE MACRO unix_time(number) AS CASE {_UNIX} END;
CREATE MACRO plain_time(stamp) AS CASE WHEN regexp_full_match(stamp, '{_ISO}') THEN try_cast(stamp AS TIMESTAMPTZ)
    ELSE unix_time(try_cast(stamp AS DOUBLE)) END;
CREATE MACRO lacks_zone(stamp) AS stamp[5] = '-' AND NOT regexp_matches(stamp[11:], '[Z+-]');
CREATE MACRO with_clock(stamp) AS regexp_replace(
    regexp_replace(stamp, '^(\d{{8}})T?(\d\d)(\d\d)(\d\d)', '\1 \2:\3:\4'), '(/\d{{4}}):', '\1 ');
CREATE MACRO whole_hour(stamp) AS regexp_replace(with_clock(stamp), '{_CLOCK}', '\1:00');
CREATE MACRO past_the_hour(stamp) AS 60 * coalesce(try_cast(regexp_extract(with_clock(stamp), '{_CLOCK}', 2) AS INT), 0)
    + coalesce(try_cast(replace(regexp_extract(with_clock(stamp), '{_CLOCK}', 3), ',', '.') AS DOUBLE), 0);
"""

CELL_MACROS = r"""
CREATE MACRO unpunctuated(cell, decimal_comma) AS CASE
    WHEN regexp_full_match(cell, '[1-9]\d{0,2},\d{3}') AND NOT decimal_comma THEN NULL
    WHEN regexp_full_match(cell, '\d{1,3}(,\d{3})+\.\d+|\d{1,3}(,\d{3}){2,}') THEN replace(cell, ',', '')
    WHEN regexp_full_match(cell, '\d{1,3}(\.\d{3})+,\d+') THEN replace(replace(cell, '.', ''), ',', '.')
    ELSE replace(cell, ',', '.') END;
CREATE MACRO number_in(cell, decimal_comma) AS coalesce(try_cast(cell AS DOUBLE), try_cast(unpunctuated(
    regexp_replace(replace(cell, '−', '-'), '[$€£\s\x{a0}\x{202f}]|ms$', '', 'g'), decimal_comma) AS DOUBLE));
CREATE MACRO flag_in(word) AS CASE WHEN word IN ('true', 'yes', 'y', 't', '1', '1.0') THEN true
    WHEN word IN ('false', 'no', 'n', 'f', '0', '0.0') THEN false END;
"""
_SCORED_WORDS = " ".join(f"WHEN {literal(word)} THEN {score}" for word, score in WORD_SCORES.items())
_SCORED_WORDS += "".join(f" WHEN {literal(word)} THEN 'nan'::DOUBLE" for word in sorted(FAILURE_WORDS))
_UP, _DOWN = (_any_of(word for word in THUMBS if THUMBS[word] == way) for way in ("up", "down"))
CELL_MACROS += rf"""
CREATE MACRO is_gap(cell) AS cell IS NULL OR lower(trim(cell)) IN {_any_of(GAPS)};
CREATE MACRO word_score(word) AS CASE word {_SCORED_WORDS} END;
CREATE MACRO thumb_word(word) AS CASE WHEN word[:6] = 'thumbs' THEN regexp_replace(word, '[\s_-]', '') ELSE word END;
CREATE MACRO thumb_in(word) AS CASE WHEN word IN ('0', '0.0') THEN 0 WHEN thumb_word(word) IN {_UP} THEN 1
    WHEN thumb_word(word) IN {_DOWN} THEN -1 END;
"""
