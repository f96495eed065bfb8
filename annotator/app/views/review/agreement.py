"""Whether the reviewers agree, and how each of them works."""

import streamlit as st

from annotator.app import parts
from annotator.app.parts import fold
from annotator.app.views.results import show_plot
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.content.section import Plot
from calibration.findings import Finding
from calibration.topics import reviewers
from calibration.topics.agreement import (
    Agreement,
    PairAgreement,
    agree_too_little,
    agreement_finding,
    agreement_table,
    reviewer_pairs_table,
    same_verdict,
)
from calibration.topics.reviewers import habits_table, reviewers_table, rounds_table
from calibration.wording import listed


def show(lead: Lead) -> None:
    view = parts.open_page(lead, results=True)
    report = view.report
    rows: list[Agreement | PairAgreement] = [*report.agreement, *report.pair_agreement]
    named = {row.criterion + (" (pairs)" if isinstance(row, PairAgreement) else ""): row for row in rows}
    if not named:
        parts.headline("No rating counts yet under the rubric as it stands.")
    else:
        name, first = next(iter(named.items()))
        parts.headline(_on(name, agreement_finding(first)).claim)
        title = "How often two reviewers give the same verdict"
        show_plot(Plot([(name, same_verdict(row)) for name, row in named.items()], title, (0, 1), in_percent=True))
    if poor := [name for name, row in named.items() if agree_too_little(row)]:
        differ = f"On {listed(poor)}, the levels that they choose match little more than chance gives."
        parts.callout(f"{differ} Talk it through with them.", "warning")
        parts.page_link("decisions", "See the disagreements")
    habits = view.keep("habits", lambda: reviewers.habits(view.evidence))
    for each in habits:
        if each.one_sided:
            parts.callout(
                f"{each.reviewer} picks one side more often than chance explains. Sides are shuffled, so this favours "
                "no version, but such choices say little about the answers.",
                "warning",
            )
    if named:
        fold("How much of that is chance?", lambda: _beyond_chance(view, named))
    fold("Each round and each reviewer", lambda: _rounds_and_reviewers(view, rows, habits))


def _on(name: str, finding: Finding) -> Finding:
    return finding._replace(claim=f"On {name}, {finding.claim[0].lower()}{finding.claim[1:]}")


def _beyond_chance(view: LeadView, named: dict[str, Agreement | PairAgreement]) -> None:
    parts.sentences(
        "Where most answers are good, two reviewers would often agree without reading them. Krippendorff's alpha takes "
        "that out: 0 is chance, and 1 is perfect."
    )
    parts.findings([_on(name, agreement_finding(row)) for name, row in named.items()])
    show_plot(Plot([(name, row.alpha) for name, row in named.items()], "Alpha", (0, 1), 0))
    parts.table(agreement_table(view.report))


def _rounds_and_reviewers(
    view: LeadView, rows: list[Agreement | PairAgreement], habits: list[reviewers.Habits]
) -> None:
    rounds = view.keep("rounds", lambda: reviewers.rounds(view.study))
    criteria = list(dict.fromkeys([*(row.criterion for row in rows), *(each.criterion for each in rounds)]))
    if not criteria:
        parts.sentences("Nobody has rated yet.")
        return
    criterion = st.selectbox("Criterion", criteria, width=320)
    parts.table(rounds_table(rounds, criterion))
    if criterion in view.evidence.labels:
        parts.table(view.keep(("reviewers", criterion), lambda: reviewers_table(view.evidence, criterion)))
    parts.table(reviewer_pairs_table(view.report, criterion))
    parts.table(habits_table(habits))
