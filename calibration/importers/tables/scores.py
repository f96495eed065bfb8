"""Judges' scores in a table: a column for each metric, named for its judge or beside a column of judges."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from calibration.importers import metrics
from calibration.importers.grid import Grid, OpenedSheet
from calibration.importers.metrics import MetricName
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import KEPT, ParsedFile, ParsedScore
from calibration.importers.scores_and_passages import score_or_word
from calibration.importers.tables import headers
from calibration.importers.tables.headers import Side
from calibration.importers.tables.ratings import side_of
from calibration.io.cells import is_gap
from calibration.io.columns import snake_case
from calibration.io.structured import text_of
from calibration.study.judge_name import JudgeName
from calibration.study.records import Judge
from calibration.study.scale import Scale

BOOKKEEPING_NAME = re.compile(r"(?:unnamed_\d+|index|level_0|row|id|.*_id|name|planted|.*_token_count|token_cost|)")
_REASON_WORDS = ("reason", "reasoning", "explanation", "justification", "rationale")
_ERROR_WORDS = ("error", "judge_error", "error_message", "exception", "exceptions")
_A_FEW_PEOPLE = 5
_NO_ERROR = ("false", "0", "no", "ok", "[]", "{}")


@dataclass(frozen=True)
class ScoreColumn:
    """A column of scores, and those of its reasons and errors. Without a `judge`, each row names its own."""

    column: str
    judge: Judge | None
    names: tuple[str, ...]
    side: Side | None
    reasons: str = ""
    errors: str = ""

    def read(self, row: Mapping[str, Any], roles: Mapping[str, str], options: ImportOptions) -> ParsedScore:
        cell = options.meaning(row.get(self.column))
        try:
            score, reason = score_or_word(cell) if self.side else (None if is_gap(cell) else text_of(cell), "")
        except ValueError as error:
            raise ValueError(f"in `{self.column}`, {error}") from None
        error_cell = row.get(self.errors)
        failure = "" if is_gap(error_cell) or text_of(error_cell).casefold() in _NO_ERROR else text_of(error_cell)
        judge, names, criterion = self.judge, self.names, ""
        if judge is None:
            if not (name := text_of(row.get(roles["judge"])).strip()):
                raise ValueError("`judge` is missing.")
            judge, names = Judge(name=name), (snake_case(JudgeName(name).metric),)
            criterion = self.names[0] if self.names else text_of(row.get(roles.get("criterion", ""))).strip()
        is_nan = str(cell).strip().casefold() == "nan" or (metrics.gap_is_nan(judge.tool) and is_gap(cell))
        return ParsedScore(
            judge=judge,
            names=names,
            score=None if failure else score,
            was_nan=is_nan and not failure,
            reason=failure or text_of(row.get(self.reasons)) or reason,
            criterion=criterion,
            of_pair=self.side is None,
        )


def score_columns(
    opened: OpenedSheet, grid: Grid, roles: Mapping[str, str], sides: Sequence[Side], parsed: ParsedFile
) -> list[ScoreColumn]:
    """Find the scores among the columns that `parsed` has no use for yet, and mark them there as read."""
    asked = {snake_case(name) for name in opened.options.metrics}
    free = {snake_case(column): column for column in parsed.fields_with(KEPT)}
    explaining = {
        f"{stem}_{word}" for name in free for stem in _stems(name) for word in (*_REASON_WORDS, *_ERROR_WORDS)
    }
    found = []
    for name, column in free.items():
        side, header = side_of(column, sides)
        named = MetricName.parse(header)
        judge = named.judge(parsed.tool)
        names = tuple(dict.fromkeys([named.metric, name, named.metric.removesuffix("_score")]))
        criterion, rest = headers.criterion_in(header, opened.rubric)
        is_asked = not asked.isdisjoint({*names, snake_case(judge.name)})
        repeats = name in explaining or (name.endswith("_raw") and name.removesuffix("_raw") in free)
        if side and "judge" in roles and (column == roles.get("score") or (criterion and not rest)):
            found.append(ScoreColumn(column, None, (criterion,) if criterion else (), side))
        elif is_asked or (side and not repeats and _is_judges(grid, column, named, names, opened, parsed.tool)):
            found.append(ScoreColumn(column, judge, names, side))
    found = [_with_reasons(each, free, is_alone=len(found) == 1) for each in found]
    for each in found:
        parsed.columns |= {column: "reasons" for column in (each.reasons, each.errors) if column}
        parsed.columns[each.column] = "scores"
    return found


def _stems(name: str) -> tuple[str, str]:
    return name, name.removesuffix("_score")


def _with_reasons(score: ScoreColumn, free: Mapping[str, str], *, is_alone: bool) -> ScoreColumn:
    """A column called just `reason` can only be told to a judge where there is one judge."""

    def beside(words: Sequence[str]) -> str:
        names = [f"{stem}_{word}" for stem in _stems(snake_case(score.column)) for word in words]
        return next((free[name] for name in ([*names, *words] if is_alone else names) if name in free), "")

    return replace(score, reasons=beside(_REASON_WORDS), errors=beside(_ERROR_WORDS))


def scores_of(grid: Grid, column: str, options: ImportOptions) -> tuple[set[float], bool]:
    """The numbers that a column holds, and whether it has other text too."""
    numbers, has_text = set(), False
    for cell in grid.filled(column):
        try:
            score = score_or_word(options.meaning(cell))[0]
        except ValueError:
            score = ""
        has_text |= isinstance(score, str)
        numbers |= {score} if isinstance(score, float) else set()
    return numbers, has_text


def _could_be_means(scores: Collection[float], scale: Scale) -> bool:
    """Whether each could be the mean of a few people's ratings, perhaps rounded to two places."""
    if not (scores and scale.levels and min(scale) <= min(scores) and max(scores) <= max(scale)):
        return False
    return all(abs(score - Fraction(score).limit_denominator(_A_FEW_PEOPLE)) < 0.005 for score in scores)


def _is_judges(
    grid: Grid, column: str, named: MetricName, names: Sequence[str], opened: OpenedSheet, tool: str
) -> bool:
    """Whether a column is taken for a judge's scores without the user's word. One that could be a person's is not."""
    options, criteria = opened.options, opened.rubric.criteria
    if BOOKKEEPING_NAME.fullmatch(named.metric):
        return False
    listing = [each for each in criteria if not set(names).isdisjoint(map(snake_case, each.metrics))]
    namesakes = [each for each in criteria if snake_case(each.name) in names]
    is_known = named.judge(tool).name in (JudgeName.parse(each).base for each in options.judges)
    is_expected = bool(listing or namesakes) or metrics.is_well_known(named.metric) or is_known
    scores, has_text = scores_of(grid, column, options)
    # An expected metric may be empty throughout, and a stray word in it is an error, not a reason to skip it.
    if (has_text or not scores) and not (is_expected and (scores or not has_text)):
        return False
    if not criteria or named.tool in metrics.KNOWN_TOOLS or (is_known and named.tool):
        return True
    if not scores or not all(score.is_integer() for score in scores):
        is_metric = is_known or (metrics.is_well_known(named.metric) and max(scores, default=0) <= 1)
        is_unsure = not is_metric and any(_could_be_means(scores, each.scale) for each in namesakes)
        return (is_expected and not is_unsure) or bool(named.tool or (tool and not named.is_nested))
    # A person could have given whole numbers. Only a tool's own metric, or the user's word, says otherwise.
    if tool and not named.is_nested:
        is_tools = metrics.is_well_known(named.metric) or is_known or options.tool or options.format
        # Ragas's critics give 0 or 1 under a name of the user's. Until it is given a criterion, it is in no figure.
        is_critic = scores <= {0, 1} and column == named.metric and not (is_expected or headers.is_plain(column))
        gives_reasons = f"{column}_reason" in grid.columns or str(next(grid.filled(column))).startswith("MetricResult(")
        return bool(is_tools or is_critic or gives_reasons) and not (
            metrics.is_share(tool, named.metric) and max(scores) > 1
        )
    levels = {level for criterion in (*listing, *namesakes) for level in criterion.scale}
    has_decimals = all("." in str(cell) for cell in grid.filled(column) if not is_gap(cell))
    return is_expected and not scores <= levels and (is_known or has_decimals or not namesakes)
