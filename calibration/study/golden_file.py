"""A golden set as one file of its own, to edit in a spreadsheet or to run a version on."""

import io
import json
import re
from collections.abc import Sequence
from typing import Any

from calibration.errors import InputError
from calibration.io.delimited import csv_text
from calibration.io.structured import names_in, text_of
from calibration.study.export import table_text
from calibration.study.plain import to_plain
from calibration.study.records import GoldenQuestion
from calibration.study.tables import GOLDEN

_ALWAYS = ("question_id", "question", "reference", "relevant_ids", "tags")
_EXCELS_LONGEST_CELL = 32_767
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDTHS = {"question": 60, "reference": 60}


def _names(names: Sequence[str]) -> str:
    """Names in one cell: plain where reading gives the same names back, else as JSON."""
    plain = "; ".join(names)
    is_safe = not plain.startswith("[") and names_in(plain) == list(names)
    return plain if is_safe else json.dumps(names, ensure_ascii=False)


def _grid(questions: Sequence[GoldenQuestion]) -> list[list[str]]:
    rows: list[dict[str, Any]] = [
        {
            "question_id": each.question_id,
            "question": each.question,
            "reference": each.reference,
            "relevant_ids": _names(each.relevant_ids),
            "tags": _names(each.tags),
            "history": [to_plain(turn) for turn in each.history] or "",
            "source": each.source,
            **each.extra,
        }
        for each in questions
    ]
    header = list(dict.fromkeys([*_ALWAYS, *(name for row in rows for name, cell in row.items() if cell != "")]))
    return [header, *([text_of(row.get(name)) for name in header] for row in rows)]


def _workbook(grid: Sequence[Sequence[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Golden set", "A2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for line, texts in enumerate(grid, start=1):
        if any(len(text) > _EXCELS_LONGEST_CELL or _NOT_IN_XML.search(text) for text in texts):
            raise InputError(
                f"Excel can't hold the question {texts[0]!r}: it has a cell of over {_EXCELS_LONGEST_CELL:,} "
                "characters, or a control character. Export as JSON Lines."
            )
        for column, text in enumerate(texts, start=1):
            cell = sheet.cell(line, column, text)
            # As text, so that `=1+1` is no formula and an id of 007 stays one when it is edited.
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
    for heading in sheet[1]:
        heading.font = Font(bold=True)
        sheet.column_dimensions[heading.coordinate[:-1]].width = _WIDTHS.get(str(heading.value), 22)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def golden_file(questions: Sequence[GoldenQuestion], suffix: str) -> bytes:
    """The content of a .jsonl, .csv or .xlsx file of the questions."""
    if suffix == ".jsonl":
        return table_text(GOLDEN, questions).encode()
    if suffix == ".csv":
        header, *rows = _grid(questions)
        return csv_text(header, rows).encode("utf-8-sig")  # Excel needs the mark to read UTF-8
    if suffix == ".xlsx":
        return _workbook(_grid(questions))
    raise InputError(f"A golden set is written as .jsonl, .csv or .xlsx, not as {suffix or 'a file with no ending'}.")
