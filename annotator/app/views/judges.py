"""How far each judge agrees with people, and which bad answers it lets through."""

import streamlit as st

from annotator.app import answers, parts
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.report import tables
from calibration.report.charts import interval_chart
from calibration.wording import counted, excerpt, number


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Judges", results=True)
    report = view.report
    if not report.findings:
        parts.sentences("Judges are held against people's ratings, and there are none yet.")
        return
    findings = {finding.criterion: finding for finding in report.findings}
    criterion = st.selectbox("Criterion", list(findings), width=320)
    parts.heading(f"{criterion}: {findings[criterion].headline}")
    if rows := [(row.judge, row.auc) for row in report.judges if row.criterion == criterion]:
        parts.chart(interval_chart(rows, "AUC with its 95% interval: 0.5 is a coin, 1 is perfect", (0.5, 1), 0.5))
    for make in (tables.judges_table, tables.pairwise_table, tables.biases_table, tables.pass_rates_table):
        parts.table(make(report, criterion))
    _false_passes(lead, view, criterion)
    parts.table(tables.overall_table(report))


def _false_passes(lead: Lead, view: LeadView, criterion: str) -> None:
    found = {row.judge: row for row in view.report.false_passes if row.criterion == criterion}
    if not found:
        return
    parts.heading("Passed by the judge, rejected by people", 2)
    row = found[st.selectbox("Judge", list(found), width=320)]
    parts.sentences(f"At {number(row.threshold)} it passes {counted(row.count, 'rejected answer')}.")
    for position, each in enumerate(row.answers):
        item = view.study.item_by_id[each.item_id]
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            title = f"Judge {each.score:.3g}, people {each.human_value:.3g}"
            st.html(answers.block(title, f"{excerpt(item.question, 140)}\n{excerpt(item.answer, 240)}"))
            if st.button("Open", key=f"open-{position}"):
                answers.open_answer(lead, item.id)
