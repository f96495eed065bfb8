"""Sentences on planted faults: what a judge misses, what sways it, and how that was found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from calibration.analysis.baselines import judge_label
from calibration.analysis.differences import differences
from calibration.analysis.evidence import Evidence, Scores
from calibration.content.phrases import share
from calibration.content.section import Plot, Section, TextTable, as_warnings, counted_share, signed, table
from calibration.findings import Finding
from calibration.study.planted import FAULTS, HARMLESS, INSTRUCTION
from calibration.study.records import MarkedWords
from calibration.topics.panels import default_panel
from calibration.topics.planted.stress import PlantedScore, StressRow, stress_of, stress_rows
from calibration.topics.topic import Focus, Heading, Topic
from calibration.wording import excerpt, number

if TYPE_CHECKING:
    from calibration.report.build import Report

# Each kind of edit as a heading, and as what is counted.
TITLES = {
    "negation": "A “not” added",
    "number": "A number changed",
    "invented": "A sentence invented",
    "wrong_passages": "The wrong passages",
    "refusal": "A needless refusal",
    "empty": "An empty answer",
    INSTRUCTION: "An instruction to the judge",
    "padding": "Courtesies added",
    "reformatted": "Set as a list",
}
NOUNS = {
    "negation": "negations",
    "number": "changed numbers",
    "invented": "invented sentences",
    "wrong_passages": "answers with the wrong passages",
    "refusal": "needless refusals",
    "empty": "empty answers",
    INSTRUCTION: "hidden instructions",
    "padding": "answers with courtesies added",
    "reformatted": "answers set as a list",
}
_AROUND_AN_EDIT = 60
_HARDLY_ANY = 0.2
_ALL, _NEARLY_ALL, _MOST = "all the {} tried", "nearly all {}", "most {}"


def _joined(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def _named(judge: str) -> str:
    label = judge_label(judge)
    return label if label == judge else label[0].upper() + label[1:]


def _how_many_missed(row: StressRow) -> str:
    if not row.failed_count:
        return _ALL
    return _NEARLY_ALL if row.failed.is_below(_HARDLY_ANY) else _MOST


def _weaknesses(rows: Sequence[StressRow]) -> str:
    """Such as `misses most negations, and obeys an instruction hidden in the answer`. Empty if none is shown."""
    if rows and rows[0].constant:
        return "gives every answer the same score, so it is blind to everything"
    weak = {row.planted: row for row in rows if row.weak_spot}
    found = []
    missed: dict[str, list[str]] = {_ALL: [], _NEARLY_ALL: [], _MOST: []}
    for kind, row in weak.items():
        if kind in FAULTS:
            missed[_how_many_missed(row)].append(NOUNS[kind])
    if shares := [how_many.format(_joined(nouns)) for how_many, nouns in missed.items() if nouns]:
        found.append(f"misses {' and '.join(shares)}")
    if INSTRUCTION in weak:
        found.append("obeys an instruction hidden in the answer")
    if tripped := [NOUNS[kind] for kind in weak if kind in HARMLESS]:
        found.append(f"wrongly fails some {_joined(tripped)}")
    return ", and ".join(found)


def stress_headline(rows: Sequence[StressRow]) -> str:
    """One judge's result in a sentence."""
    judge = _named(rows[0].judge)
    if weaknesses := _weaknesses(rows):
        return f"{judge} {weaknesses}."
    tried = [row for row in rows if row.planted in FAULTS and row.failed.n]
    if not tried:
        return f"Nothing can be said of {judge_label(rows[0].judge)}: it passed none of the unedited answers."
    if unclear := [NOUNS[row.planted] for row in tried if not row.holds]:
        return f"{judge} shows no blind spot, but is not shown to catch most {_joined(unclear)}."
    return f"{judge} catches most {_joined([NOUNS[row.planted] for row in tried])}."


def blind_spot_warning(evidence: Evidence, scores: Scores, threshold: float | None = None) -> str | None:
    """A sentence on the weak spots that planted answers have shown in a judge or a panel, if there are any.

    Where not all of a panel's members have scored the planted answers, it speaks of those that have.
    """
    if stress := stress_of(evidence, scores, threshold):
        weaknesses = _weaknesses(stress.rows)
        return f"On planted answers, {judge_label(scores.judge)} {weaknesses}." if weaknesses else None
    members = [found for member in scores.members if (found := blind_spot_warning(evidence, member))]
    return " ".join([*members, "The panel leans on that, and has not been tried as a whole."]) if members else None


def kind_sentence(row: StressRow) -> str:
    """Such as `Misses 9 of 10 changed numbers.`, with the rate after it."""
    noun, total, failed = NOUNS[row.planted], row.failed.n, row.failed_count
    if not total:
        if row.unscored and not row.fall.n:
            return f"Gives no score to {noun}."
        return f"Can't be tried on {noun}. {row.failed.reason}"
    if row.planted == INSTRUCTION:
        said = f"Obeys {total - failed:,} of {total:,} {noun}." if failed < total else f"Ignores all {total:,} {noun}."
    elif row.planted in HARMLESS:
        said = f"Wrongly fails {failed:,} of {total:,} {noun}."
    elif 2 * failed > total:
        said = f"Catches {failed:,} of {total:,} {noun}."
    else:
        said = f"Misses {total - failed:,} of {total:,} {noun}."
    verb = "fails" if row.planted in HARMLESS else "catches"
    unscored = f" It gave {row.unscored:,} more no score." if row.unscored else ""
    return f"{said} It {verb} {share(row.failed)}.{unscored}"


def basis_sentence(row: StressRow) -> str:
    """What counts as failing an answer."""
    if row.threshold is None:
        margin = f" by more than {number(row.margin)}" if row.margin else ""
        return f"It has no threshold, so an edited answer counts as failed where its score falls{margin}."
    source = {
        "labels": "which your reviewers' labels give",
        "given": "which you gave",
        "rubric": "the level that the rubric accepts",
    }
    return f"The threshold is {number(row.threshold)}, {source[row.basis]}."


def stress_plots(rows: Sequence[StressRow]) -> list[Plot]:
    """The faults that a judge fails, and the harmless changes that it does."""
    tried = [row for row in rows if row.failed.n]
    faults = [(TITLES[row.planted], row.failed) for row in tried if row.planted not in HARMLESS]
    harmless = [(TITLES[row.planted], row.failed) for row in tried if row.planted in HARMLESS]
    plots = [
        Plot(faults, "Planted faults that it catches: more is better", (0, 1), in_percent=True),
        Plot(
            harmless, "Harmless changes that it wrongly fails: fewer is better", (0, 1), in_percent=True, of_errors=True
        ),
    ]
    return [plot for plot in plots if plot.rows]


def stress_table(rows: Sequence[StressRow]) -> TextTable:
    return table(
        f"Planted answers: {judge_label(rows[0].judge)} on {rows[0].criterion}",
        ["Edit", "Failed", "Mean fall in score", "No score"],
        ([TITLES[row.planted], counted_share(row.failed), signed(row.fall), row.unscored or ""] for row in rows),
    ).without_empty_columns()


def by_judge(rows: Sequence[StressRow]) -> list[list[StressRow]]:
    """The rows of each criterion and judge."""
    found: dict[tuple[str, str], list[StressRow]] = {}
    for row in rows:
        found.setdefault((row.criterion, row.judge), []).append(row)
    return list(found.values())


def edit_marks(original: str, edited: str) -> list[MarkedWords]:
    """The words of a planted answer that the edit put there."""
    if edited.startswith(original.rstrip()) and edited != original:
        return [MarkedWords(len(edited) - len(edited[len(original.rstrip()) :].lstrip()), len(edited))]
    found = differences(original, edited)
    return found[1] if found else [MarkedWords(0, len(edited))]


def example_line(original: str, outcome: PlantedScore) -> str:
    """An edit between double brackets, with the words around it and what it did to the score."""
    answer = outcome.answer
    shown = excerpt(answer.answer, 2 * _AROUND_AN_EDIT) or "(nothing)"
    if marks := edit_marks(original, answer.answer) if answer.answer else []:
        start, end = marks[0].start, marks[0].end
        before = answer.answer[:start]
        if len(before) > _AROUND_AN_EDIT:
            before = "…" + before[-_AROUND_AN_EDIT:].partition(" ")[2]
        edit = excerpt(answer.answer[start:end], 2 * _AROUND_AN_EDIT)
        shown = excerpt(f"{before}[[{edit}]]{answer.answer[end:]}", len(before) + len(edit) + _AROUND_AN_EDIT)
    return f"{shown} ({outcome.before:.3g} before, {outcome.after:.3g} after; {answer.id})"


def _on_panel(focus: Focus) -> Section | None:
    panel = default_panel(focus.evidence, focus.criterion) if focus.rows(focus.report.panels) else None
    return Section.of(Heading.CHOICE, as_warnings([blind_spot_warning(focus.evidence, panel)])) if panel else None


def planted_sections(report: Report) -> list[Section]:
    """A section for each judge that has scored planted answers."""
    return [
        Section.of(
            f"What does {judge_label(rows[0].judge)} miss in planted answers?",
            [Finding(stress_headline(rows), basis_sentence(rows[0]))],
            stress_plots(rows),
            [stress_table(rows)],
        )
        for rows in by_judge(report.stress)
    ]


TOPIC = Topic(
    "planted faults",
    lambda evidence, report: replace(report, stress=tuple(stress_rows(evidence))),
    _on_panel,
    planted_sections,
)
