"""Production, Failures: the traces that reviewers rejected, on their way into the golden set."""

from collections.abc import Sequence

import streamlit as st

from annotator.app import parts
from annotator.app.answers import block
from annotator.review.access import Lead
from annotator.review.feedback import promote_failures
from calibration.monitoring.failures import FailedTrace, reviewed_traces
from calibration.wording import counted, excerpt, listed

_FAILURES_SHOWN = 10


def show(lead: Lead) -> None:
    view = parts.open_page(lead)
    reviewed = view.keep("reviewed traces", lambda: reviewed_traces(view.study))
    if not reviewed.drawn:
        parts.headline("Reviewers have not read any production trace yet.")
        parts.sentences("Those that they reject appear here, so that every later version is tested on them.")
        parts.page_link("review-traces", "Draw traces for review")
        return
    if reviewed.new:
        parts.headline(f"Your golden set lacks {counted(len(reviewed.new), 'question')} that failed in production.")
    else:
        parts.headline("No failure from production waits for you.")
    parts.sentences(reviewed.describe())
    if reviewed.new:
        _offer(lead, reviewed.new)
    else:
        parts.page_link("golden", "See the golden set")
    if reviewed.dismissed:
        with st.expander("Dismissed"):
            _offer_again(lead, reviewed.dismissed)


def _show_failure(failure: FailedTrace) -> None:
    item = failure.item
    earlier = "".join(block(turn.role, turn.content) for turn in item.history if turn.content)
    rejected = block(f"Rejected on {listed(failure.rejected_on)}", item.answer or "(empty)")
    st.html(earlier + block("Question", item.question) + rejected)
    if item.contexts:
        passages = (block(f"Passage {at}", text) for at, text in enumerate(item.contexts, start=1))
        st.expander("Passages").html("".join(passages))


def _offer(lead: Lead, new: Sequence[FailedTrace]) -> None:
    first = 0
    if len(new) > _FAILURES_SHOWN:
        spans = {at: f"{at + 1} to {min(at + _FAILURES_SHOWN, len(new))}" for at in range(0, len(new), _FAILURES_SHOWN)}
        first = st.selectbox("Questions", list(spans), format_func=spans.__getitem__, width=240)
    with st.form("failures", border=False):
        references, dismissed = {}, []
        for failure in new[first : first + _FAILURES_SHOWN]:
            item = failure.item
            left, right = st.container(border=True).columns([3, 2])
            with left:
                _show_failure(failure)
            reference = right.text_area("Expected answer", item.reference, key=f"expected-{item.id}", height=80)
            if right.checkbox("Add it", True, key=f"add-{item.id}"):
                references[item.id] = reference
            else:
                dismissed.append(item.id)
        parts.sentences("Those that you untick are dismissed, and not offered again.", quiet=True)
        if st.form_submit_button("Add to the golden set", type="primary"):
            _save(lead, references, dismissed)


def _offer_again(lead: Lead, dismissed: Sequence[FailedTrace]) -> None:
    questions = {failure.item.id: excerpt(failure.item.question, 120) for failure in dismissed}
    chosen = st.selectbox("Question", list(questions), format_func=questions.__getitem__)
    if st.button("Add it after all"):
        _save(lead, {chosen: ""}, [])


def _save(lead: Lead, references: dict[str, str], dismissed: Sequence[str]) -> None:
    with lead.writing() as stored:
        added = promote_failures(stored, references, dismissed)
    rest = f" Dismissed {counted(len(dismissed), 'question')}." if dismissed else ""
    if added:
        parts.after_rerun(f"Added {counted(len(added), 'question')} to the golden set.{rest}")
    else:
        parts.after_rerun(f"No question was added to the golden set.{rest}", "info")
    st.rerun()
