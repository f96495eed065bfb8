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
        shown = [failure.item for failure in new[first : first + _FAILURES_SHOWN]]
        for failure, item in zip(new[first:], shown, strict=False):
            left, right = st.container(border=True).columns([3, 2])
            with left:
                _show_failure(failure)
            right.text_area("Expected answer", item.reference, key=f"expected-{item.id}", height=80)
            right.checkbox("Add it", True, key=f"add-{item.id}")

        def save() -> str:
            ticked = [item.id for item in shown if st.session_state[f"add-{item.id}"]]
            references = {item_id: st.session_state[f"expected-{item_id}"] for item_id in ticked}
            return _save(lead, references, [item.id for item in shown if item.id not in ticked])

        parts.sentences("Those that you untick are dismissed, and not offered again.", quiet=True)
        parts.submit("Add to the golden set", save, typed=[f"expected-{item.id}" for item in shown], type="primary")


def _offer_again(lead: Lead, dismissed: Sequence[FailedTrace]) -> None:
    questions = {failure.item.id: excerpt(failure.item.question, 120) for failure in dismissed}
    chosen = st.selectbox("Question", list(questions), format_func=questions.__getitem__)
    if st.button("Add it after all"):
        parts.after_rerun(_save(lead, {chosen: ""}, []))
        st.rerun()


def _save(lead: Lead, references: dict[str, str], dismissed: Sequence[str]) -> str:
    with lead.writing() as stored:
        added = promote_failures(stored, references, dismissed)
    rest = f" Dismissed {counted(len(dismissed), 'question')}." if dismissed else ""
    return (
        f"Added {counted(len(added), 'question')} to the golden set.{rest}"
        if added
        else f"No question was added to the golden set.{rest}"
    )
