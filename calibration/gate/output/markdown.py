"""The gate's verdict as a comment on a pull request."""

import re
from collections.abc import Iterable, Iterator

from calibration.gate.checking.verdict import Verdict
from calibration.gate.output.offer import CheckOffer
from calibration.gate.output.text import headline, rule_sentences, rule_tables, title_of
from calibration.report.text_table import TextTable
from calibration.wording import printable

_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|^[-+#=]")
# GitHub makes mentions, references and links of these even when they are escaped. A word joiner stops it.
_LINKED = re.compile(r"(?<=@)(?=\w)|(?<=#)(?=\d)|(?<=:)(?=//)|(?<=www)(?=\.)", re.IGNORECASE)


def _text(text: str) -> str:
    return _LINKED.sub("\N{WORD JOINER}", _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split()))))


def _table(table: TextTable) -> Iterator[str]:
    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(_text, cells))} |"

    yield row(table.header)
    yield "|" + " --- |" * len(table.header)
    yield from (row(table.marked(cell) for cell in cells) for cells in table.rows)
    for position, note in enumerate(table.notes, start=1):
        yield from ("", _text(f"[{position}] {note}"))


def _fenced(command: str) -> list[str]:
    """A code block that no backtick in the command can end."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", command)), default=0))
    return [f"{fence}sh", command, fence]


def markdown_text(verdict: Verdict, offer: CheckOffer | None = None) -> str:
    """The comment. `offer` says how to ask people, where the run failed or is close."""
    lines = [f"## {'✅' if verdict.passed else '❌'} {_text(headline(verdict))}"]
    if offer:
        lines += ["", _text(offer.sentence), "", *_fenced(offer.command)]
    for rule in verdict.rules:
        lines += ["", f"### {_text(title_of(rule))}: {'passed' if rule.passed else 'failed'}", ""]
        lines += [f"- **{_text(s)}**" if s in rule.failures else f"- {_text(s)}" for s in rule_sentences(rule, verdict)]
        for table in rule_tables(rule, verdict.paired):
            lines += ["", f"<details{'' if rule.passed else ' open'}><summary>{table.title}</summary>", ""]
            lines += [*_table(table), "", "</details>"]
    if verdict.warnings:
        lines += ["", "### Warnings", "", *(f"- {_text(warning)}" for warning in verdict.warnings)]
    return "\n".join(lines) + "\n"


def markdown_refusal(message: str) -> str:
    return f"## ⚠️ CAN'T TELL: the run was not checked\n\n{_text(message)}\n"
