"""The tables that Ragas writes: results of `evaluate()`, experiments and datasets."""

from calibration.importers.metrics import RAGAS_METRICS
from calibration.importers.parsed import ParsedFile
from calibration.importers.remedies import ImportRemedy
from calibration.importers.source import Source
from calibration.importers.tables.plain import read_table, roles_in
from calibration.io.columns import snake_case


def is_ragas(source: Source) -> bool:
    """Whether the table is Ragas's. Older files and experiments have free names, so there one of its metrics tells."""
    if _is_from_evaluate(source):
        return True
    roles = roles_in(source)
    if "reviewer" in roles or not {"question", "answer", "contexts"} <= roles.keys():
        return False
    return any(snake_case(column.partition("(")[0]) in RAGAS_METRICS for column in source.grid.columns)


def read_ragas(source: Source) -> ParsedFile:
    parsed = read_table(source, kind="a Ragas table", tool="ragas")
    if not any(row.scores for row in parsed.rows):
        return parsed
    if not source.options.judge_model:
        parsed.warn("Ragas doesn't save the judge's model.", ImportRemedy.GIVE_JUDGE_MODEL)
    if not _is_from_evaluate(source):
        parsed.warn(
            f"a Ragas experiment leaves out each row that raised an error. Check that you ran {len(parsed.rows):,}; "
            "`evaluate()` keeps them all."
        )
    return parsed


def _is_from_evaluate(source: Source) -> bool:
    return snake_case(roles_in(source).get("question", "")) == "user_input"
