"""Whether the reviewers agree, and how each of them works."""

import streamlit as st

from annotator.app import parts
from annotator.app.views.results import show_plot
from annotator.review.access import Lead
from calibration.analysis import reviewers
from calibration.analysis.rows import Agreement, PairAgreement
from calibration.report import tables
from calibration.report.findings import agreement_sentence
from calibration.report.sections import Plot
from calibration.report.team import habits_table, reviewers_table, rounds_table


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Agreement", results=True)
    report, rounds = view.report, view.keep("rounds", lambda: reviewers.rounds(view.study))
    rows: list[Agreement | PairAgreement] = [*report.agreement, *report.pair_agreement]
    names = [row.criterion + (" (pairs)" if isinstance(row, PairAgreement) else "") for row in rows]
    if not rows:
        parts.sentences("No rating counts yet under the rubric as it stands.")
    said = (agreement_sentence(row) for row in rows)
    parts.findings([f"On {name}, {line[0].lower()}{line[1:]}" for name, line in zip(names, said, strict=True)])
    if rows:
        estimates = [(name, row.alpha) for name, row in zip(names, rows, strict=True)]
        show_plot(Plot(estimates, "Alpha: 0 is chance, 1 is perfect", (0, 1), 0))
        with st.expander("The figures"):
            parts.table(tables.agreement_table(report))
    criteria = list(dict.fromkeys([*(row.criterion for row in rows), *(each.criterion for each in rounds)]))
    if not criteria:
        return
    parts.heading("Rounds and reviewers", 2)
    criterion = st.selectbox("Criterion", criteria, width=320)
    parts.table(rounds_table(rounds, criterion))
    if criterion in view.evidence.labels:
        parts.table(view.keep(("reviewers", criterion), lambda: reviewers_table(view.evidence, criterion)))
    parts.table(tables.reviewer_pairs_table(report, criterion))
    habits = view.keep("habits", lambda: reviewers.habits(view.evidence))
    parts.table(habits_table(habits))
    for each in habits:
        if each.one_sided:
            parts.callout(
                f"{each.reviewer} picks one side more often than chance explains. Sides are shuffled, so this favours "
                "no version, but such choices say little about the answers.",
                "warning",
            )
