"""Failure modes: sorting notes into them, how often each occurs and where, and changing them."""

from dataclasses import replace
from functools import partial

import streamlit as st

from annotator.app import parts
from annotator.app.answers import block
from annotator.app.cards import show_cards
from annotator.app.next_step_box import offer_notes
from annotator.app.parts import fold
from annotator.app.views.answers.mode_judge import ask_for_model, show_mode_judge
from annotator.app.views.answers.sorter import show_sorter, start_sorter_afresh
from annotator.app.views.results import show_plot, worked_out
from annotator.review.access import Lead
from annotator.review.judge_runs import restrict_api_base
from annotator.review.lead_view import LeadView
from annotator.review.modes import (
    ask_modes,
    edit_mode,
    merge_modes,
    plan_follow_up,
    right_answers,
    split_mode,
    store_suggestions,
    take_right_answer,
)
from annotator.review.places import InDatabase
from annotator.review.team import with_links
from calibration.analysis.labels import Labels
from calibration.content.section import Plot
from calibration.identity import short_digest
from calibration.judges.hosted.connection import Connection
from calibration.judges.suggestions import MOST_NOTES, suggest_sorting
from calibration.study.records import GoldenQuestion
from calibration.study.rubric import MAX_MODE_NAME, Criterion
from calibration.topics.agreement import agreement_finding
from calibration.topics.by_column import VERSION, acceptance_by, columns_of, slice_name
from calibration.topics.failure_modes import (
    AT_LEAST,
    ModeRate,
    commonest_first,
    counted_modes,
    modes_finding,
    modes_plot,
    rate_text,
    rates_by,
    saturation,
    slice_findings,
)
from calibration.topics.topic import about
from calibration.wording import counted, listed

_PATH = "modes"


def show(lead: Lead) -> None:
    view = parts.open_page(lead, results=True)
    notes, rows = view.evidence.notes, commonest_first(view.report)
    if view.lacks_rated_answers:
        parts.headline("The modes are counted once you have finished your own tasks.")
        parts.page_link("desk", "Go to your desk")
        return
    if not notes.written and not rows:
        parts.headline("Nobody has noted what is wrong with an answer yet.")
        parts.sentences("Read some answers and write a note on each that fails, or import notes with their verdicts.")
        offer_notes(lead, view)
        parts.page_link("import", "Import notes")
        return
    chosen = next(
        (each for each in counted_modes(view.evidence) if each.criterion.name == st.query_params.get("mode")), None
    )
    if chosen:
        _one_mode(lead, view, chosen)
        return
    if rows:
        _counts(view, rows)
    else:
        parts.headline("Sort the notes into a handful of ways to fail. Press n to name the first.")
    if notes.written:
        fold("Sort the notes", lambda: _sorting(lead, view), name="sort", opened=bool(notes.unsorted))
    if rows and view.evidence.read_for():
        fold("Ask the modes, for true rates", lambda: _ask(lead, view), name="ask")
    fold("Acceptance by version or column", lambda: _acceptance(view), name="acceptance")
    if offered := view.keep("right answers", lambda: right_answers(view.study)):
        fold(
            f"Right answers that reviewers wrote ({len(offered):,})",
            lambda: _right_answers(lead, offered),
            name="right",
        )


def _counts(view: LeadView, rows: list[ModeRate]) -> None:
    links = {row.criterion: parts.address("answers", {"reason": row.criterion}) for row in rows}
    with parts.together():
        if finding := modes_finding(view.report):
            parts.headline(finding.claim)
        show_plot(replace(modes_plot(rows, "Answers that have it"), links=links))
        lowest = [row.criterion for row in rows if row.at_least]
        if lowest:
            parts.sentences(AT_LEAST if len(lowest) == len(rows) else f"For {listed(lowest)}: {AT_LEAST}", quiet=True)
        parts.findings([*filter(None, [saturation(view.evidence)])])
        links_on = "".join(parts.link(_PATH, row.criterion, {"mode": row.criterion}) for row in rows)
        parts.html(f'<nav class="jp-choices" aria-label="Modes"><span>Slice, judge or change</span>{links_on}</nav>')


def _sorting(lead: Lead, view: LeadView) -> None:
    show_sorter(lead)
    if view.evidence.notes.unsorted:
        fold("Have a model suggest modes", lambda: _suggest(lead, view))


def _suggest(lead: Lead, view: LeadView) -> None:
    notes, request = view.evidence.notes, ask_for_model(lead)
    waiting = [each for each in notes.unsorted if each not in notes.suggested][:MOST_NOTES]
    if not request.model or not waiting:
        return
    parts.sentences(
        f"This takes {counted(len(waiting) + 1, 'call')}. The notes go to {request.api_base or 'the provider'}, and "
        "the answers don't. A suggestion counts only once you confirm it.",
        quiet=True,
    )
    if st.button(f"Suggest modes for {counted(len(waiting), 'note')}"):
        with parts.errors_shown(), st.spinner("Asking the model…", show_time=True):
            texts = {each: " ".join(note.text for note in notes.written[each]) for each in waiting}
            suggested = suggest_sorting(view.study, texts, connection := restrict_api_base(Connection.of(request)))
            InDatabase(lead).remember_address(connection)
            with lead.writing() as stored:
                store_suggestions(stored, connection.model, suggested)
            start_sorter_afresh()
            parts.after_rerun(f"It suggests a mode for {counted(len(suggested), 'note')}.")
            st.rerun()


def _ask(lead: Lead, view: LeadView) -> None:
    with lead.reading() as stored:
        linked = frozenset(with_links(stored))
    parts.sentences(
        "Reviewers tick every mode on the failed answers, and on a small random sample of the accepted ones."
    )
    both = len(linked) > 1 and st.checkbox("Have two reviewers read each, to see whether they agree on the modes")
    with parts.errors_shown():
        plan = worked_out(view, ("follow-up", linked, both), lambda: plan_follow_up(view.whole, linked, 1 + both))
        parts.sentences(*list(plan.describe())[1:], quiet=True)
        if st.button(f"Ask the modes of {counted(plan.batch.size, 'answer')}", type="primary"):
            asked = ask_modes(lead, 1 + both)
            parts.go_to("desk" if lead.name in asked.seconds else "batches")


def _choose_column(view: LeadView, path: str, **query: str) -> str:
    columns = list(columns_of(view.evidence))
    column = st.query_params["by"] if st.query_params.get("by") in columns else VERSION
    parts.choices("By", path, {each: {**query, "by": each} for each in columns}, column)
    return column


def _links(column: str, values: list[str], **query: str) -> dict[str, str]:
    def place(value: str) -> dict[str, str]:
        return {"version": value} if column == VERSION else {"among": slice_name(column, value)}

    return {value: parts.address("answers", query | place(value)) for value in values}


def _acceptance(view: LeadView) -> None:
    evidence, column = view.evidence, _choose_column(view, f"{_PATH}#acceptance")
    every = [evidence.labels[name] for name in dict.fromkeys(row.criterion for row in view.report.pass_rates)]
    graded = [labels for labels in every if not labels.criterion.scale.is_failure]
    parts.findings(worked_out(view, ("slices", column), lambda: slice_findings(evidence, graded, column)))
    for labels in graded:
        name = labels.criterion.name
        rates = [(row.version, row.rate) for row in about(view.report.pass_rates, name)]
        if column != VERSION:
            sliced = worked_out(view, ("acceptance", name, column), partial(acceptance_by, evidence, labels, column))
            rates = [(row.value, row.rate) for row in sliced]
        links = _links(column, [value for value, _ in rates], on=name)
        show_plot(Plot(rates, f"Answers accepted on {name}", (0, 1), in_percent=True, as_bars=True, links=links))


def _right_answers(lead: Lead, offered: list[GoldenQuestion]) -> None:
    cards = [block("Question", each.question) + block("The reviewer's answer", each.reference) for each in offered]
    if (place := show_cards(cards, "Add to the golden set", key=f"right answers {short_digest(cards)}")) is not None:
        with parts.errors_shown():
            with lead.writing() as stored:
                take_right_answer(stored, offered[place])
            parts.after_rerun("Added to the golden set.")
            st.rerun()


def _one_mode(lead: Lead, view: LeadView, labels: Labels) -> None:
    mode, evidence = labels.criterion, view.evidence
    (overall,) = (row for row in commonest_first(view.report) if row.criterion == mode.name)
    with parts.together():
        parts.html(parts.link(_PATH, "All modes", icon="arrow_back"))
        parts.headline(f"“{mode.name}” is in {rate_text(overall)} of answers.")
        parts.findings([agreement_finding(row) for row in about(view.report.agreement, mode.name) if row.answers])
        column = _choose_column(view, _PATH, mode=mode.name)
        rows = view.keep(("mode rates", mode.name, column), lambda: list(rates_by(evidence, labels, column)))
        plot = modes_plot(rows, f"Answers that have it, by {column}")
        show_plot(replace(plot, links=_links(column, [name for name, _ in plot.rows], reason=mode.name)))
        looked_at = len(counted_modes(evidence))
        parts.findings(
            view.keep(("mode slices", mode.name, column), lambda: slice_findings(evidence, [labels], column, looked_at))
        )
    fold("A judge for it", lambda: show_mode_judge(lead, view, mode), name="judge", opened=True)
    fold("Rename, reword, merge or split", lambda: _change(lead, view, mode), name="change")
    again = tuple(sorted(evidence.notes.having(mode), key=short_digest))
    if again:
        # The notes that are moved out stay in the queue, so that Back finds them.
        kept = st.session_state.setdefault(f"sort again {mode.name} {st.session_state.get('sorter turn')}", again)
        fold("Sort its notes again", lambda: show_sorter(lead, kept), name="again")


def _change(lead: Lead, view: LeadView, mode: Criterion) -> None:
    def saved(said: str, **query: str) -> str:
        start_sorter_afresh()
        st.query_params.from_dict(parts.in_this_study(**query))
        return f"{said} You can undo this under Setup, History."

    def edit() -> str:
        with lead.writing() as stored:
            name = edit_mode(stored, mode.name, st.session_state[f"{key} name"], st.session_state[f"{key} question"])
        return saved("Saved.", mode=name)

    def merge() -> str:
        with lead.writing() as stored:
            merge_modes(stored, mode.name, into := st.session_state[f"{key} into"])
        return saved("Merged.", mode=into)

    def split() -> str:
        with lead.writing() as stored:
            split_mode(stored, mode.name, st.session_state[f"{key} part"])
        return saved("Now sort its notes into the two.", mode=mode.name, again="true")

    key = f"mode {mode.name} {view.study.rubric.version}"
    with st.form(f"{key} edit"):
        st.text_input("Name", mode.name, MAX_MODE_NAME, key=f"{key} name")
        about_wording = "After a change to this, reviewers' earlier answers no longer count. The sorted notes do."
        st.text_area(
            "The question that reviewers and judges are asked", mode.question, key=f"{key} question", help=about_wording
        )
        parts.submit("Save", edit, typed=[f"{key} name", f"{key} question"])
    left, right = st.columns(2)
    with left.form(f"{key} split"):
        st.text_input("Split off a new mode, called", max_chars=MAX_MODE_NAME, key=f"{key} part")
        parts.submit("Split", split, typed=[f"{key} part"])
    if others := [each.name for each in view.study.rubric.modes if each.name != mode.name]:
        with right.form(f"{key} merge"):
            st.selectbox("Merge it into", others, key=f"{key} into")
            parts.submit("Merge", merge)
