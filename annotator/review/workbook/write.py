"""Writing the workbook. It is made of the desk's own blind tasks, so it can hold nothing that the desk doesn't."""

import io
import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import Outline, PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from annotator.review.desk.blind import BlindContext, BlindCriterion, BlindLevel, BlindTask, blind_criteria
from annotator.review.desk.exchange import blind_tasks
from annotator.review.desk.notes import SIDES
from annotator.review.desk.tool_calls import BlindCall
from annotator.review.team import require_member
from annotator.review.workbook.read import ENTRY_COLUMN, KEY_COLUMN, Key, texts_digest
from annotator.store.queue import Queue
from annotator.store.stored_study import StoredStudy
from calibration.errors import InputError
from calibration.study.tables import MEMBERS

MAX_TASKS = 2000
_WIDTHS = {"A": 24, "B": 100, "C": 30, "D": 14}
# Excel shows no more of a row than 409 points, so longer text goes on in the next.
_PIECE = re.compile(r"(?s)(?:[^\n]{0,100}(?:\s|$)|[^\n]{1,50}){1,12}")
_LINE_POINTS = 15
# What XML 1.0 has no way to write. One of them makes the whole file unreadable.
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DARK, _PALE, _YELLOW = (PatternFill("solid", fgColor=colour) for colour in ("1F3A5F", "EEF2F7", "FFF4C2"))
_THIN = Side(style="thin", color="999999")
_HOW = (
    "Fill in the yellow cells, save the file, and send it back. The Rubric sheet says what each level means. "
    "Leave a cell empty to skip it, and leave the last column as it is."
)


def workbook_name(reviewer: str) -> str:
    return "-".join(["tasks", *re.findall(r"\w+", reviewer)])[:60] + ".xlsx"


def workbook_for(stored: StoredStudy, name: str) -> tuple[bytes, int]:
    """The file, and how many tasks it holds: those that the reviewer has yet to finish."""
    queue = Queue(stored, require_member(stored.read(MEMBERS), name).name)
    tasks = blind_tasks(queue, queue.next_uids(MAX_TASKS, with_skipped=True, window=MAX_TASKS)[:MAX_TASKS])
    if not tasks:
        raise InputError(f"{queue.reviewer} has no unfinished task. Draw a batch first.")
    rubric, book = stored.rubric(), Workbook()
    criteria = {criterion.name: criterion for criterion in blind_criteria(rubric)}
    sheet = _Sheet(book.worksheets[0], "Tasks")
    sheet.banner("What", "Text", ENTRY_COLUMN, KEY_COLUMN)
    sheet.cells.freeze_panes = "A2"
    sheet.text(f"For {queue.reviewer}", _HOW)
    shown = {uid: each.task.item_ids for uid, each in queue.tasks([task.id for task in tasks]).items()}
    items = queue.items({item_id for ids in shown.values() for item_id in ids})
    for position, task in enumerate(tasks, start=1):
        sheet.banner(f"Task {position} of {len(tasks)}", "", "")
        _write_task(
            sheet,
            task,
            criteria,
            Key(task.id, None, 0, rubric.version, "", texts_digest(map(items.__getitem__, shown[task.id]))),
        )
    asked = {step.criterion for task in tasks for step in task.steps}
    _write_rubric(_Sheet(book.create_sheet(), "Rubric"), [each for each in criteria.values() if each.name in asked])
    book.save(file := io.BytesIO())
    return file.getvalue(), len(tasks)


def _lines(text: str, width: int) -> int:
    """How many lines the text wraps to, in a column this many characters wide."""
    return sum(max(1, math.ceil(_columns(line) / width)) for line in text.split("\n"))


def _columns(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) == "W" else 1 for character in line)


class _Sheet:
    def __init__(self, cells: Worksheet, title: str) -> None:
        self.cells, self.row = cells, 0
        self.choices: dict[tuple[str, ...], DataValidation] = {}
        cells.title, cells.sheet_view.showGridLines = title, False
        cells.sheet_properties.pageSetUpPr, cells.page_setup.fitToHeight = PageSetupProperties(fitToPage=True), 0
        cells.sheet_properties.outlinePr = Outline(summaryBelow=False)
        for column, width in _WIDTHS.items():
            cells.column_dimensions[column].width = width

    def _add(self, *texts: str) -> None:
        self.row += 1
        for column, text in enumerate(texts, start=1):
            cell = self.cells.cell(self.row, column, _NOT_IN_XML.sub("\ufffd", text) or None)
            # Text that starts with = stays text, also when the cell is edited.
            cell.data_type, cell.number_format = "s", "@"
            cell.alignment = Alignment(wrap_text=column < len(_WIDTHS), vertical="top")
        lines = max(_lines(text, width) for text, width in zip(texts[:2], _WIDTHS.values(), strict=False))
        self.cells.row_dimensions[self.row].height = _LINE_POINTS * lines + 6

    def banner(self, *texts: str) -> None:
        self._add(*texts)
        for column in range(1, len(texts) + 1):
            cell = self.cells.cell(self.row, column)
            cell.fill, cell.font = _DARK, Font(name="Calibri", bold=True, color="FFFFFF")

    def text(self, what: str, text: str, *, shaded: bool = False) -> None:
        for at, piece in enumerate([piece for piece in _PIECE.findall(text) if piece.strip()] or [""]):
            self._add("" if at else what, piece.rstrip())
            self.cells.cell(self.row, 1).font = Font(name="Calibri", bold=True)
            for column in (1, 2) if shaded else ():
                self.cells.cell(self.row, column).fill = _PALE

    def group_rows_after(self, heading: int) -> None:
        for row in range(heading + 1, self.row + 1):
            self.cells.row_dimensions[row].outlineLevel = 1
        self.cells.sheet_format.outlineLevelRow = 1

    def entry(self, what: str, asked: str, key: Key, choices: tuple[str, ...] = ()) -> None:
        self._add(what, asked, "", str(key))
        cell = self.cells.cell(self.row, 3)
        cell.fill, cell.border = _YELLOW, Border(_THIN, _THIN, _THIN, _THIN)
        self.cells.cell(self.row, 4).font = Font(name="Calibri", size=8, color="999999")
        # A spreadsheet's own list has no way to hold a comma or a quote, and is short.
        if choices and len(",".join(choices)) < 255 and not set("".join(choices)) & set(',"'):
            if choices not in self.choices:
                self.choices[choices] = DataValidation("list", f'"{",".join(choices)}"', allow_blank=True)
                self.cells.add_data_validation(self.choices[choices])
            self.choices[choices].add(cell)


def _explained(level: BlindLevel) -> str:
    return " = ".join(dict.fromkeys([level.typed, level.label]))


def _write_calls(sheet: _Sheet, calls: Sequence[BlindCall]) -> None:
    """Each call is a row with its name, over a group of rows that the spreadsheet can fold."""
    for call in calls:
        if call.said:
            sheet.text("Assistant", call.said)
        sheet.text(f"Tool call {call.number}", call.name)
        heading = sheet.row
        if call.arguments:
            sheet.text("   Arguments", call.arguments)
        if call.result or not call.error:
            sheet.text("   Result", call.result or "Nothing came back.")
        if call.error:
            sheet.text("   Error", call.error)
        sheet.group_rows_after(heading)


def _write_conversation(sheet: _Sheet, context: BlindContext) -> None:
    for turn in context.history:
        _write_calls(sheet, turn.calls)
        if turn.content:
            sheet.text(f"Earlier, {turn.role}", turn.content)
    if context.question:
        sheet.text("Question", context.question)


def _write_task(sheet: _Sheet, task: BlindTask, criteria: Mapping[str, BlindCriterion], key: Key) -> None:
    def ask(side: str | None, passage: int = 0) -> None:
        for step in task.steps:
            if step.value is None and (step.side, step.passage) == (side, passage):
                criterion = criteria[step.criterion]
                levels = (*criterion.levels, *(() if passage else task.further_levels))
                scale = "    ".join(map(_explained, levels))
                own = replace(key, side=step.side, passage=passage, criterion=step.criterion)
                sheet.entry(
                    step.criterion.strip(), f"{criterion.question}\n{scale}", own, tuple(each.typed for each in levels)
                )

    def write_sources(context: BlindContext, side: str | None) -> None:
        if context.reference:
            sheet.text("Reference answer", context.reference)
        for position, passage in enumerate(context.passages, start=1):
            sheet.text(f"Passage {position}", passage)
            ask(side, position)

    single = len(task.answers) == 1
    _write_conversation(sheet, task.context)
    write_sources(task.context, "a" if single else None)
    for side, answer in zip(SIDES, task.answers, strict=False):
        title = "Answer" if single else f"Answer {side.upper()}"
        if not single and (answer.context.history or answer.context.question or answer.calls):
            sheet.text(f"What led to {side.upper()}", "", shaded=True)
        _write_conversation(sheet, answer.context)
        _write_calls(sheet, answer.calls)
        sheet.text(title, answer.text, shaded=True)
        write_sources(answer.context, side)
        ask(side)
        sheet.entry("comment", "Optional.", replace(key, side=side))
    ask(None)


def _write_rubric(sheet: _Sheet, criteria: list[BlindCriterion]) -> None:
    for criterion in criteria:
        sheet.banner(criterion.name.strip(), criterion.question)
        if criterion.guidance:
            sheet.text("", criterion.guidance)
        for level in criterion.levels:
            sheet.text(_explained(level), level.anchor)
            for example in level.examples:
                sheet.text(
                    "",
                    "\n".join(filter(None, ["Example:", example.question, example.answer, example.reason])),
                    shaded=True,
                )
