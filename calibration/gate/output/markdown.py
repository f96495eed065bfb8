"""The gate's verdict as a comment on a pull request."""

import re
from collections.abc import Iterable
from pathlib import Path

from calibration.gate.output.text import Said
from calibration.io.credentials import without_secrets
from calibration.kernel.identity import short_digest
from calibration.report.text_table import TextTable
from calibration.wording import printable

# GitHub takes 65,536 characters.
MOST_BYTES = 60_000
_SIGNS = {"passed": "✅", "failed": "❌", "cannot_tell": "⚠️"}
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|^[-+#=]")
# GitHub makes mentions, references and links of these even when they are escaped. A word joiner stops it.
_LINKED = re.compile(r"(?<=@)(?=\w)|(?<=#)(?=\d)|(?<=:)(?=//)|(?<=www)(?=\.)", re.IGNORECASE)


def _text(text: str) -> str:
    plain = printable(" ".join(without_secrets(text).split()))
    return _LINKED.sub("\N{WORD JOINER}", _MARKUP.sub(r"\\\g<0>", plain))


def _table(table: TextTable) -> str:
    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(_text, cells))} |"

    rows = (row(cell.text for cell in cells) for cells in table.rows)
    return "\n".join([f"**{_text(table.title)}**\n", row(table.header), "|" + " --- |" * len(table.header), *rows])


def _fenced(command: str) -> str:
    """A code block that no backtick in the command can end."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", command)), default=0))
    return f"{fence}sh\n{without_secrets(command)}\n{fence}"


def markdown_text(said: Said, outcome: str, thresholds: Path) -> str:
    """Its first line is a marker, by which a workflow finds the last comment of the gate on this thresholds file."""
    marker = f"<!-- judgeproof gate {short_digest(thresholds.as_posix())} -->"
    blocks = [f"## {_SIGNS[outcome]} {_text(said.headline)}", *map(_text, said.lines)]
    blocks += [_text(said.way_on[0]), _fenced(said.way_on[1])] if said.way_on else []
    blocks += [*map(_table, said.tables), *(f"- {_text(warning)}" for warning in said.warnings)]
    text = marker
    for block in blocks:
        if len(f"{text}{block}".encode(errors="replace")) > MOST_BYTES:
            return f"{text}\n\nThe rest is in the job's log.\n"
        text += f"\n\n{block}"
    return text + "\n"
