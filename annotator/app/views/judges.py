"""Whether a judge can be trusted, where it fails, and which is the best."""

import streamlit as st

from annotator.app import answers, parts
from annotator.app.views.results import choose_finding, show_points, show_section, worked_out
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.analysis.judges.swaps import swap
from calibration.analysis.rows import FalsePasses, about
from calibration.report import sections, tables
from calibration.report.judges import swap_sentences
from calibration.wording import counted, excerpt, number

_AT_FIRST = 3


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Judges", results=True)
    report = view.report
    if not report.findings:
        parts.sentences("Judges are held against people's ratings, and there are none yet.")
        return
    with st.container(horizontal=True):
        finding = choose_finding(report.findings)
        names = [row.judge for row in sections.verdicts_of(report, finding)]
        judge = st.selectbox("Judge", names, width=300, key=f"judge-{finding.criterion}") if names else None
    criterion = finding.criterion
    parts.heading(f"{criterion}: {finding.headline}")
    show_section(sections.trust(report, finding, judge))
    if judge is None:
        return
    show_section(sections.failures(report, finding, judge))
    passed = next(iter(about(report.false_passes, criterion, judge)), None)
    if about(report.judges, criterion) and (scores := view.evidence.scores_of(criterion, judge)):
        show_points(lead, view, scores, passed.threshold if passed else None)
    if passed and passed.count:
        _gallery(lead, view, passed)
    if (choice := sections.choice(report, finding)).lines:
        show_section(choice)
    if about(report.judges, criterion) and len(names) > 1:
        _swap(lead, view, criterion, names)
    if (overall := view.study.rubric.overall) and overall.name == criterion:
        with st.expander("Every judge against the overall preference"):
            parts.table(tables.overall_table(report), titled=False)


def _gallery(lead: Lead, view: LeadView, row: FalsePasses) -> None:
    parts.heading("Passed by the judge, rejected by people")
    parts.sentences(f"At {number(row.threshold)} it passes {counted(row.count, 'rejected answer')}, best score first.")
    first = st.container()
    rest = st.expander(f"{len(row.answers) - _AT_FIRST} more") if len(row.answers) > _AT_FIRST else first
    for position, each in enumerate(row.answers):
        item = view.study.item_by_id[each.item_id]
        title = f"Judge {each.score:.3g}, people {each.human_value:.3g}"
        why = [("Judge's reason", each.reason), *((comment.reviewer, comment.text) for comment in each.comments)]
        with (first if position < _AT_FIRST else rest).container(border=True):
            left, middle, right = st.columns([6, 5, 1.3])
            left.html(answers.block(title, f"{excerpt(item.question, 140)}\n{excerpt(item.answer, 300)}".strip()))
            if blocks := "".join(answers.block(who, excerpt(text, 300)) for who, text in why if text):
                middle.html(blocks)
            if right.button("Open", key=f"open-{position}"):
                answers.open_answer(lead, item.id)


def _swap(lead: Lead, view: LeadView, criterion: str, names: list[str]) -> None:
    parts.heading("Swapping one judge for another")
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
