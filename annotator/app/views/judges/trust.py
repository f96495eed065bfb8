"""Whether a judge can be trusted, where it fails, and which is the best."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from annotator.app import answers, parts
from annotator.app.cards import show_cards
from annotator.app.views.results import choose_finding, fold, show_plot, show_points, show_section, worked_out
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.analysis.gating import gate_power
from calibration.analysis.judges.swaps import swap
from calibration.analysis.rows import FalsePass, FalsePasses, about
from calibration.report import sections, tables
from calibration.report.findings import headline
from calibration.report.judges.comparisons import swap_sentences
from calibration.report.model import CriterionSummary, Verdict
from calibration.report.summary import errors_in_brief
from calibration.wording import excerpt

_AT_FIRST = 3


def show(lead: Lead) -> None:
    view = parts.open_page(lead, results=True)
    report = view.report
    if not report.findings:
        parts.headline("Judges are held against people's ratings, and there are none yet.")
        parts.page_link("batches", "Draw a batch")
        return
    with parts.together():
        finding = choose_finding(report.findings, "judges")
        verdicts = {row.judge: row for row in sections.verdicts_of(report, finding)}
        if not verdicts:
            parts.headline(f"On {finding.criterion}, {finding.headline}")
            parts.page_link("run-judges", "Run a judge")
            return
        verdict = verdicts.get(st.query_params.get("judge", ""), next(iter(verdicts.values())))
        queries = {name: {"on": finding.criterion, "judge": name} for name in verdicts}
        parts.choices("Judge", "judges", queries, verdict.judge)
        warnings = finding.warnings if verdict.judge == finding.judge else verdict.warnings
        _opening(view, verdict, warnings)
        passed = next(iter(about(report.false_passes, finding.criterion, verdict.judge)), None)
        if passed and passed.count:
            parts.heading("Passed by the judge, rejected by people", 2)
    if passed and passed.count:
        _gallery(lead, view, passed)
    for warning in warnings[1:]:
        parts.callout(warning, "warning")
    _details(lead, view, finding, verdict.judge, passed.threshold if passed else None)


def _opening(view: LeadView, verdict: Verdict, warnings: Sequence[str]) -> None:
    report, criterion, judge = view.report, verdict.criterion, verdict.judge
    scores = view.evidence.scores_of(criterion, judge) if about(report.judges, criterion) else None
    power = view.keep(("gate power", criterion, judge), lambda: gate_power(view.evidence, scores)) if scores else None
    errors, plot = errors_in_brief(report, criterion, judge)
    parts.headline(f"On {criterion}, {headline(report, criterion, judge, power)}")
    parts.sentences(errors or verdict.sentence)
    if plot:
        show_plot(plot)
    if warnings:
        parts.callout(warnings[0], "warning")


def _details(lead: Lead, view: LeadView, finding: CriterionSummary, judge: str, threshold: float | None) -> None:
    report, criterion = view.report, finding.criterion
    rated = bool(about(report.judges, criterion))

    def closeness() -> None:
        show_section(sections.trust(report, finding, judge), titled=False)
        if rated and (scores := view.evidence.scores_of(criterion, judge)):
            parts.heading("Each rated answer")
            show_points(lead, view, scores, threshold)
        if (overall := view.study.rubric.overall) and overall.name == criterion:
            parts.table(tables.overall_table(report))

    def other_judges() -> None:
        show_section(choice, titled=False)
        if can_swap:
            parts.heading("Swapping one judge for another")
            _swap(lead, view, criterion, names)

    names = [row.judge for row in sections.verdicts_of(report, finding)]
    can_swap = rated and len(names) > 1
    failures = view.keep(("failures", criterion, judge), lambda: sections.failures(report, finding, judge))
    choice = view.keep(("choice", criterion), lambda: sections.choice(report, finding))
    fold("How close does it come to people?", closeness)
    if failures.lines:
        fold("Where does it fail?", partial(show_section, failures, titled=False))
    if choice.lines or can_swap:
        fold("Would another judge, or a blend of several, do better?", other_judges)


def _gallery(lead: Lead, view: LeadView, row: FalsePasses) -> None:
    first, rest = row.answers[:_AT_FIRST], row.answers[_AT_FIRST:]
    _cards(lead, view, first, "first passed")
    if rest:
        fold(f"{len(rest)} more", lambda: _cards(lead, view, rest, "more passed"))


def _cards(lead: Lead, view: LeadView, passed: Sequence[FalsePass], key: str) -> None:
    def card(each: FalsePass) -> str:
        item = view.study.item_by_id[each.item_id]
        title = f"Judge {each.score:.3g}, people {each.human_value:.3g}"
        text = answers.block(title, f"{excerpt(item.question, 140)}\n{excerpt(item.answer, 300)}".strip())
        why = [("Judge's reason", each.reason), *((comment.reviewer, comment.text) for comment in each.comments)]
        reasons = "".join(answers.block(who, excerpt(said, 300)) for who, said in why if said)
        return f'<div class="jp-beside">{text}{f"<div>{reasons}</div>" if reasons else ""}</div>'

    if (place := show_cards([card(each) for each in passed], "Open in full", key=key)) is not None:
        answers.open_answer(lead, passed[place].item_id)


def _swap(lead: Lead, view: LeadView, criterion: str, names: list[str]) -> None:
    with st.container(horizontal=True):
        old = st.selectbox("Old", names, width=300)
        new = st.selectbox("New", [name for name in names if name != old], None, width=300, placeholder="Choose one")
    if new is None:
        return
    columns = {scores.judge: scores for scores in view.evidence.scores_for(criterion)}
    row = worked_out(view, ("swap", criterion, old, new), lambda: swap(view.evidence, columns[old], columns[new]))
    parts.findings(swap_sentences(row))
    flips = row.at_new_threshold or row.at_old_threshold
    if flipped := [item_id for item_id in (flips.item_ids if flips else ()) if item_id not in view.hidden_ids]:
        with st.expander("Answers whose verdict flips"):
            for position, item_id in enumerate(flipped):
                words = excerpt(view.study.item_by_id[item_id].question, 120) or f"Answer {position + 1}"
                if st.button(parts.label(words), key=f"flip-{position}", type="tertiary"):
                    answers.open_answer(lead, item_id)
