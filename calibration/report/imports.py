"""What an import shows, in the terminal and on its page."""

from calibration.judges.parting import Parting, Split
from calibration.report.tables import TextTable, table
from calibration.study.formats.bring import Brought
from calibration.study.tables import ITEMS
from calibration.wording import counted, excerpt

FIRST_SHOWN = 5


def first_answers_table(brought: Brought) -> TextTable:
    """Only answers that are new, and without their scores: the others may be waiting to be rated blind."""
    items = brought.merged.added.get(ITEMS, [])
    rows = (
        [
            excerpt(item.question, 60),
            excerpt(item.answer, 60),
            f"{len(item.contexts)}: {excerpt(item.contexts[0], 40)}" if item.contexts else "",
            excerpt(item.reference, 40),
            counted(len(item.history), "turn") if item.history else "",
            excerpt(", ".join(item.tags), 40),
        ]
        for item in items[:FIRST_SHOWN]
    )
    title = f"New answers{f', the first {FIRST_SHOWN} of {len(items):,}' if len(items) > FIRST_SHOWN else ''}"
    return table(
        title, ["Question", "Answer", "Passages", "Reference", "History", "Tags"], rows
    ).without_empty_columns()


def parting_table(parting: Parting, most: int) -> TextTable:
    def score(split: Split, judge: str) -> str:
        if (own := split.scores.get(judge)) is None:
            return ""
        return f"{own.score:.3g}" if own.status == "ok" else own.status.replace("_", " ")

    rows = (
        [excerpt(split.item.question or split.item.question_id, 50), excerpt(split.item.answer, 50)]
        + [score(split, judge) for judge in parting.judges]
        for split in parting.splits[:most]
    )
    title = f"The judges of {parting.criterion} part on {len(parting.splits):,} of {counted(parting.shared, 'answer')}"
    title += f"; the widest {most}" if len(parting.splits) > most else ""
    names = [judge + " (lower is better)" * (judge in parting.lower_is_better) for judge in parting.judges]
    return table(title, ["Question", "Answer", *names], rows).without_empty_columns()
