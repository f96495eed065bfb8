"""Retrieval and triage in sentences, then charts, then tables."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from calibration.content.phrases import by_sign, count_of, figure, share
from calibration.content.section import Cell, Plot, Section, TextTable, counted_share, shown, signed, table
from calibration.findings import Finding
from calibration.stats.estimate import Estimate, critical_value
from calibration.stats.retrieval import MEASURES
from calibration.study.model import Study
from calibration.topics.retrieval.build import retrieval_from
from calibration.topics.retrieval.marks import NO_RECALL
from calibration.topics.retrieval.right_ids import NO_CONTEXT_IDS
from calibration.topics.retrieval.rows import Fault, Figures, PassageJudge, Retrieval, Split, Triaged
from calibration.topics.topic import Topic
from calibration.wording import counted, excerpt, listed, points

FAULTS: dict[Fault, str] = {
    "never_came": "The right passage never came",
    "misused": "It came, and was ignored or contradicted",
    "answered_anyway": "Unanswerable, but answered",
    "cant_tell": "Can't tell",
}
_SHORT: dict[Fault, str] = {
    "never_came": "never came",
    "misused": "came, but misused",
    "answered_anyway": "answered anyway",
    "cant_tell": "can't tell",
}
_HOW_TO_MEASURE = (
    "Import a golden set with each question's right passage ids, and answers with `context_ids`; or have reviewers "
    "mark the passages when you draw a batch."
)
_MOST_PLOTTED = 24
_MOST_NAMED = 6
# Past this, more labels are no sensible advice.
_MOST_MORE_REJECTED = 300


def _names(k: int) -> dict[str, str]:
    return {"recall": f"Recall@{k}", "precision": f"Precision@{k}", "mrr": f"MRR@{k}", "hit_rate": f"Hit rate@{k}"}


def _table(title: str, rows: Sequence[Figures], k: int) -> TextTable:
    def cell(row: Figures, measure: str) -> Cell:
        estimate: Estimate = getattr(row, measure)
        if estimate.reason == NO_RECALL:
            return Cell("")
        if measure == "mrr":
            return signed(estimate) if row.other else shown(estimate)
        return shown(estimate, points if row.other else share)

    return table(
        title,
        ["Tag", "Version", "Questions", *_names(k).values()],
        ([row.tag or "", _who(row), row.questions, *(cell(row, name) for name in MEASURES)] for row in rows),
    ).without_empty_columns()


def _who(row: Figures) -> str:
    return f"{row.version} less {row.other}" if row.other else row.version


def _difference_sentence(row: Figures, measure: str, words: str) -> str:
    gap: Estimate = getattr(row, measure)
    figures = f"{points(gap)} in {words}, on the {counted(row.questions, 'question')} that both have"
    if amount := by_sign(gap, "more", "less", ""):
        return f"{row.version} finds {amount} than {row.other}: {figures}."
    return f"No difference is shown between {row.version} and {row.other}: {figures}."


def _weak_tags(versions: Sequence[Figures], tags: Sequence[Figures], measure: str, words: str) -> Iterator[str]:
    """A version's worst tag, where its interval lies wholly below that of the version."""
    for whole in versions[:_MOST_NAMED]:
        floor = getattr(whole, measure).low
        own = [(getattr(row, measure), row) for row in tags if row.version == whole.version]
        if weak := [(found, row) for found, row in own if floor is not None and found.is_below(floor)]:
            found, row = min(weak, key=lambda pair: pair[0].high)
            yield (
                f"{row.version} is weakest on {row.tag}: {words} of {share(found)} on "
                f"{counted(row.questions, 'question')}."
            )


def _measured(
    title: str,
    rows: tuple[Sequence[Figures], Sequence[Figures], Sequence[Figures]],
    k: int,
    measure: str,
    describe: Callable[[Figures], str],
    caveats: Sequence[str],
) -> Section:
    versions, tags, differences = rows
    name = _names(k)[measure]
    overall, words = [row for row in differences if row.tag is None], name.lower()
    lines = [describe(row) for row in versions[:_MOST_NAMED]]
    lines += [_difference_sentence(row, measure, words) for row in overall[:_MOST_NAMED]]
    lines += _weak_tags(versions, tags, measure, words)
    gaps = [(_who(row), getattr(row, measure)) for row in overall]
    by_tag = [(f"{row.tag}: {row.version}", getattr(row, measure)) for row in tags]
    found = "Right passages that came" if measure == "recall" else "Questions for which a relevant passage came"
    plots = [
        Plot([(row.version, getattr(row, measure)) for row in versions], f"{found} ({words})", (0, 1), in_percent=True),
        Plot(gaps, f"Difference in {words}", (-0.1, 0.1), 0, in_percent=True),
        Plot(by_tag, f"{name} by tag", (0, 1), in_percent=True),
    ]
    plots = [plot for plot in plots if 0 < len(plot.rows) <= _MOST_PLOTTED]
    tables = [
        _table("By version", versions, k),
        _table("Paired differences", overall, k),
        _table("By tag", tags, k),
        _table("Paired differences by tag", [row for row in differences if row.tag], k),
    ]
    return Section.of(title, [*lines, *caveats], plots, tables)


def by_ids(found: Retrieval) -> Section | None:
    def describe(row: Figures) -> str:
        if not row.questions:
            return f"{row.version} has no figures. {row.recall.reason}"
        return (
            f"{row.version} has {share(row.recall)} of the right passages among its first {found.k}, and at least one "
            f"for {share(row.hit_rate)} of {counted(row.questions, 'question')}."
        )

    if not any(row.questions for row in found.versions):
        return None
    rows = (found.versions, found.tags, found.differences)
    return _measured("Does the right passage come?", rows, found.k, "recall", describe, found.notes)


def by_marks(found: Retrieval) -> Section | None:
    def describe(row: Figures) -> str:
        return (
            f"{row.version} has a passage that reviewers call relevant among its first {found.k} for "
            f"{share(row.hit_rate)} of {counted(row.questions, 'question')} without right ids."
        )

    if not found.marked.versions:
        return None
    rows = (found.marked.versions, found.marked.tags, found.marked.differences)
    return _measured(
        "Do relevant passages come, by reviewers' marks?", rows, found.k, "hit_rate", describe, [NO_RECALL]
    )


def _judge_sentence(row: PassageJudge) -> str:
    if not (row.alpha and row.false_pass and row.false_block):
        said = (
            f"The scores of {row.judge} follow the share of passages marked relevant with a rank correlation of "
            f"{figure(row.spearman)}, on {counted(row.answers, 'answer')}."
        )
        return said + _doubt(row.spearman)
    errors = [
        f"{does} {count_of(errs)} passages that reviewers marked {marked}, {share(errs)}"
        for does, errs, marked in (("passes", row.false_pass, "not relevant"), ("fails", row.false_block, "relevant"))
        if errs.n
    ]
    said = f"{row.judge} {', and '.join(errors)}. Its alpha with them is {figure(row.alpha)}."
    return (said if errors else f"{row.judge} judged no passage on which reviewers agree.") + _doubt(row.alpha)


def _doubt(agreement: Estimate) -> str:
    return "" if agreement.is_above(0) else " That doesn't show it to be better than chance."


def passage_judges(found: Retrieval) -> Section | None:
    rows, alpha = found.passage_judges, found.marks_alpha
    if not rows or alpha is None:
        return None
    lines = [_judge_sentence(row) for row in rows]
    plotted = [(row.judge, row.alpha) for row in rows if row.alpha]
    if alpha.value is not None:
        lines.append(f"The reviewers' alpha with each other is {figure(alpha)}, on {counted(alpha.n, 'passage')}.")
        if plotted:
            plotted.append(("reviewers, with each other", alpha))
    plots = [
        Plot(plotted, "Agreement on passages (alpha): 0 is chance", (0, 1), 0),
        Plot([(row.judge, row.spearman) for row in rows], "Rank correlation with the share marked relevant", (0, 1), 0),
    ]
    details = table(
        "Judges of passages",
        ["Judge", "Answers", "Spearman", "Alpha", "False pass", "False block"],
        (
            [
                row.judge,
                row.answers,
                shown(row.spearman),
                shown(row.alpha) if row.alpha else "",
                *(counted_share(errs) if errs else "" for errs in (row.false_pass, row.false_block)),
            ]
            for row in rows
        ),
    )
    return Section.of("Can I trust the judge of passages?", lines, plots, [details])


def _counts(row: Split) -> dict[Fault, int]:
    return {fault: round(getattr(row, fault).value * row.rejected) for fault in get_args(Fault)}


def _advice(row: Split) -> str:
    counts = _counts(row)
    retrieval, generation = counts["never_came"], counts["misused"] + counts["answered_anyway"]
    if row.work_on == "generation" and counts["answered_anyway"] > counts["misused"]:
        return "work on generation, and first on saying “I don't know”."
    if row.work_on:
        return f"work on {row.work_on}."
    gap = abs(retrieval - generation) - counts["cant_tell"]
    if counts["cant_tell"] and gap <= 0:
        return "can't tell which half to work on. Right passage ids, or marks on the passages, would explain more."
    if gap == 0:
        return "neither half fails more than the other."
    said = (
        f"start with {'retrieval' if retrieval > generation else 'generation'}, though the difference could be chance."
    )
    margin = gap / row.rejected
    # Where Wilson's interval for the larger half's share would clear one half.
    more = math.floor((critical_value(0.95) / margin) ** 2) + 1 - row.rejected
    if 0 < more <= _MOST_MORE_REJECTED:
        said += f" At this split, about {counted(more, 'more rejected answer')} would settle it."
    return said


def triage_headline(found: Retrieval) -> str | None:
    """Which half of the system to work on, for the last version that has rejected answers."""
    if not found.triage:
        return None
    row = found.triage[-1]
    causes = {
        "retrieval": "the right passage never came",
        "generation": "the model did the wrong thing with the passages that it got",
    }
    if row.work_on:
        return f"Most of {row.version}'s bad answers are bad because {causes[row.work_on]}: {_advice(row)}"
    return f"It is not yet clear whether retrieval or generation is behind {row.version}'s bad answers."


def _split_finding(row: Split) -> Finding:
    causes: dict[Fault, str] = {
        "never_came": "the right passage never came for {}",
        "misused": "it came and was ignored or contradicted in {}",
        "answered_anyway": "{} answered an unanswerable question",
        "cant_tell": "{} can't be explained",
    }
    parts = [
        causes[fault].format(f"{count:,}") + f", {share(getattr(row, fault))}"
        for fault, count in sorted(_counts(row).items(), key=lambda pair: -pair[1])
        if count
    ]
    return Finding(
        f"{row.version}: {_advice(row)}", f"Of its {counted(row.rejected, 'rejected answer')}, {'; '.join(parts)}."
    )


def triage(found: Retrieval) -> Section | None:
    if not found.rejected:
        return None
    lines: list[Finding | str] = [_split_finding(row) for row in found.triage]
    if aimed := Counter(row.fault for row in found.rejected if row.targeted):
        split = "; ".join(f"{_SHORT[fault]}: {count:,}" for fault, count in aimed.most_common())
        lines.append(f"In no share, as picked on purpose: {counted(aimed.total(), 'rejected answer')} ({split}).")
    if unexplained := Counter(row.why for row in found.rejected if row.fault == "cant_tell"):
        why, count = unexplained.most_common(1)[0]
        lines.append(f"Why {count:,} of the {unexplained.total():,} can't be explained: {why}")
    plots = [
        Plot(
            [(words, getattr(row, fault)) for fault, words in FAULTS.items()],
            f"{row.version}: share of {counted(row.rejected, 'rejected answer')}",
            (0, 1),
            in_percent=True,
        )
        for row in found.triage[:_MOST_NAMED]
    ]
    details = table(
        "Rejected answers, by what went wrong",
        ["Version", "Rejected", *(words.capitalize() for words in _SHORT.values())],
        ([row.version, row.rejected, *(shown(getattr(row, f), share) for f in _SHORT)] for row in found.triage),
    )
    return Section.of("Which half fails?", lines, plots, [details])


def rejected_table(rows: Sequence[Triaged], study: Study, *, blind: bool = False) -> TextTable:
    """A row for each rejected answer. `blind` leaves out whatever could tell the version."""

    def cells(position: int, row: Triaged) -> list[str]:
        item = study.item_by_id[row.item_id]
        named = [str(position), "", "", ""] if blind else ["", row.version, excerpt(item.id, 40), _SHORT[row.fault]]
        answer = excerpt(item.answer, 160) if blind else ""
        return [*named, excerpt(item.question), answer, listed(row.rejected_on), row.why]

    header = ["No.", "Version", "Id", "Fault", "Question", "Answer", "Rejected on", "Why"]
    listing = (cells(position, row) for position, row in enumerate(rows, start=1))
    return table("Each rejected answer", header, listing).without_empty_columns()


def why_no_figures(found: Retrieval) -> str | None:
    if found.marked.versions or any(row.questions for row in found.versions):
        return None
    reasons = {row.recall.reason for row in found.versions}
    cause = "There are no answers yet." if not reasons else ""
    if NO_CONTEXT_IDS in reasons:
        cause = "Questions have right passage ids, but the answers don't say which passages were retrieved."
    return " ".join(filter(None, ["Retrieval can't be measured yet.", cause, _HOW_TO_MEASURE]))


def retrieval_sections(found: Retrieval) -> list[Section]:
    """The sections on retrieval that have something to say."""
    sections = (by_ids(found), by_marks(found), triage(found), passage_judges(found))
    return [section for section in sections if section]


def report_sections(found: Retrieval) -> list[Section]:
    """The sections for a report, which leaves out a triage that has neither ids nor marks to go on."""
    return retrieval_sections(found) if found.marks_alpha or any(row.questions for row in found.versions) else []


TOPIC = Topic(
    "retrieval",
    lambda evidence, report: replace(report, retrieval=retrieval_from(evidence)),
    on_study=lambda report: report_sections(report.retrieval),
)
