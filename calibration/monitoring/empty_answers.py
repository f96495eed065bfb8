"""The gate's signs of an answer that says nothing, as DuckDB macros over its text."""

from calibration.io.sql import literal
from calibration.kernel import texts

_ENDS = " OR ".join(f"suffix(text, {literal(end)})" for end in texts.UNFINISHED)

TEXT_MACROS = rf"""
CREATE MACRO says_so(text) AS regexp_matches(text, {literal(texts.SAYS_SO.pattern)}) AND NOT regexp_matches(
    regexp_replace(text, {literal(texts.APOLOGY.pattern)}, '', 'g'), {literal(texts.GOES_ON_TO_GUESS.pattern)});
CREATE MACRO says_it_does_not_know(text) AS CASE WHEN length(text) > {texts.LONGEST_REFUSAL} THEN false
    WHEN text IS NOT NULL THEN says_so(replace(lower(text), '’', chr(39))) END;
CREATE MACRO ends_open(text) AS regexp_matches(right(text, 1), '[\pL\pN\pM]') OR {_ENDS};
CREATE MACRO is_cut_off(text) AS ends_open(rtrim(right(text, 20), ' ' || chr(9) || chr(10) || chr(13)));
CREATE MACRO wording(text) AS hash(
    regexp_replace(left(coalesce(text, ''), {texts.LONGEST_REFUSAL}), '\w*\d\w*', '', 'g'));
"""
