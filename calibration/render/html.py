"""Findings and tables as HTML, for the pages and the report's file alike. Users' text stays text."""

import re
from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from calibration.content.section import Cell, TextTable
from calibration.findings import Finding, Severity
from calibration.wording import printable

_CODE = re.compile(r"`([^`]+)`")


def prose(text: str) -> Markup:
    """The product's own sentences, in which backticks mark a command."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(Markup.escape(printable(text)))))


def findings_html(findings: Sequence[Finding | str]) -> Markup:
    """One to a line, with a claim in bold where more follows it. Warnings come last, and stand out."""
    lines, cautions = Markup(), Markup()
    for finding in (Finding(each) if isinstance(each, str) else each for each in findings):
        rest = prose(f"{finding.evidence} {finding.advice}".strip())
        line = Markup("<b>{}</b> {}").format(prose(finding.claim), rest) if rest else prose(finding.claim)
        if finding.severity == Severity.NOTE:
            lines += Markup("<li>{}</li>").format(line)
        else:
            cautions += Markup('<p class="jp-caution">{}</p>').format(line)
    return Markup('<ul class="jp-lines">{}</ul>').format(lines) + cautions if lines else cautions


def table_html(content: TextTable, *, titled: bool = True) -> Markup:
    notes = content.notes

    def cell(each: Cell) -> str:
        note = f'<sup title="{escape(each.note)}">{notes.index(each.note) + 1}</sup>' if each.note else ""
        return f"<td>{escape(each.text)}{note}</td>"

    caption = f"<caption>{escape(content.title)}</caption>" if titled else ""
    header = "".join(f'<th scope="col">{escape(name)}</th>' for name in content.header)
    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in content.rows)
    footnotes = "".join(f"<li>{escape(note)}</li>" for note in notes)
    below = f'<ol class="jp-quiet">{footnotes}</ol>' if notes else ""
    if content.legend:
        below += f'<p class="jp-quiet">{escape(content.legend)}</p>'
    body = f"<table>{caption}<thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"
    return Markup(f'<div class="jp-table" tabindex="0">{body}{below}</div>')
