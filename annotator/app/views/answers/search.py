"""Every answer: search, filters, two versions side by side, and sending some to review."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape

import streamlit as st

from annotator.app import parts
from annotator.app.answers import block, open_answer
from annotator.app.cards import show_cards
from annotator.review.access import Lead
from annotator.review.batches.assign import draw_batch, preview_batch
from annotator.review.lead_view import LeadView, record_cards_seen
from annotator.review.requests import BatchRequest
from calibration.analysis.differences import differences
from calibration.report.answer_search import NO_PARTNER, AnswerIndex, Matches, PeopleSaid, Search
from calibration.study.records import MarkedWords
from calibration.wording import counted, excerpt

_A_PAGE = 10
_MOST_SENT = 200
_LONGEST_QUESTION = 300
_FILTERS = ("version", "against", "worse", "on", "judge", "verdict", "tag", "reason", "among", "commented")


def show(lead: Lead) -> None:
    view = parts.open_page(lead)
    index = view.keep("answer index", lambda: AnswerIndex(view.evidence))
    if not index.evidence.items:
        parts.sentences("The study has no answers yet.")
        parts.page_link("import", "Import answers")
        return
    sealed = view.sealed_ids
    opening = st.empty()
    search = _ask(index)
    matches = index.find(search, hidden=view.hidden_ids, sealed=sealed)
    with opening, parts.together():
        _summary(index, search, matches)
        if view.hidden_ids:
            parts.sentences(parts.left_out_notice(view), quiet=True)
        if sealed and search.reveals:
            parts.sentences("Answers that wait for your decision are left out, so that you decide blind.", quiet=True)
    if len(matches.answers):
        _listing(lead, view, _Cards(index, search, sealed), matches)


def _choose(label: str, key: str, options: Iterable[str], *, unset: str = "Any") -> str | None:
    """A filter that is kept in the address, so that a page can link to a search."""
    return st.selectbox(label, list(options), index=None, placeholder=unset, key=key, bind="query-params", width=210)


def _ask(index: AnswerIndex) -> Search:
    if "filters" not in st.session_state:
        # The lead has just arrived. Only the address counts, though Streamlit remembers their last search.
        for key in ("q", *_FILTERS):
            st.session_state.pop(key, None)
        st.session_state["filters wanted"] = False
    text = st.text_input("Search questions, answers and comments", key="q", bind="query-params", width=420)
    folded = st.expander("Filter, or put two versions side by side", on_change="rerun", key="filters")
    # They are slow to draw, so they wait until they are wanted. From then on they stay, and keep what was chosen.
    st.session_state["filters wanted"] |= bool(folded.open) or any(key in st.query_params for key in _FILTERS)
    if not st.session_state["filters wanted"]:
        criterion = next(iter(index.criteria), None)
        return Search(text=text, criterion=criterion, judge=next(iter(index.judges(criterion)), None))
    with folded, st.container(horizontal=True, vertical_alignment="bottom"):
        return _ask_for_filters(index, text)


def _ask_for_filters(index: AnswerIndex, text: str) -> Search:
    versions = index.evidence.study.versions
    version = _choose("Version", "version", versions)
    against = _choose("Beside version", "against", (each for each in versions if each != version), unset="None")
    got_worse = st.toggle("Got worse", key="worse", bind="query-params", disabled=not against)
    criterion = st.selectbox("Criterion", index.criteria, key="on", bind="query-params", width=170)
    judge = st.selectbox("Judge", index.judges(criterion), key="judge", bind="query-params", width=260)
    verdict = _choose("People's verdict", "verdict", (each.value for each in PeopleSaid))
    search = Search(
        text=text,
        version=version,
        against=against,
        got_worse=got_worse and bool(against),
        criterion=criterion,
        judge=judge,
        verdict=PeopleSaid(verdict) if verdict else None,
        tag=_choose("Tag", "tag", index.tags),
        reason=_choose("Failure mode", "reason", index.reasons),
        among=_choose("Among", "among", index.slices),
        commented=st.toggle("Commented", key="commented", bind="query-params"),
    )
    if ends := index.score_range(search):
        chosen = st.slider("Score", *ends, ends, step=(ends[1] - ends[0]) / 100, width=260)
        search = replace(search, score=None if chosen == ends else chosen)
    return search


def _summary(index: AnswerIndex, search: Search, matches: Matches) -> None:
    found, counts = len(matches.answers), index.verdict_counts(search.criterion, matches.answers)
    if not found:
        parts.headline("No answer matches. Try fewer filters.")
        return
    said = counted(found, "answer")
    if search.version:
        said += f" of {search.version}"
    if search.reason:
        said += f" with the fault “{search.reason}”"
    if search.verdict or search.tag or search.among or search.commented or search.score:
        said += " under these filters"
    if search.got_worse:
        said += f" got worse than in {search.against}"
    elif search.against:
        said += f", beside those of {search.against}"
    if rated := found - counts[PeopleSaid.UNRATED]:
        said += f". People rated {rated:,} on {search.criterion}, and rejected {counts[PeopleSaid.REJECTED]:,}."
    else:
        said += ". People have rated none of them yet."
    parts.headline(said)
    parts.html(f"<div>{_bar(counts)}</div>")


def _bar(counts: Counter[PeopleSaid]) -> str:
    present = [verdict for verdict in PeopleSaid if counts[verdict]]
    bar = "".join(f'<i class="jp-{each.name.lower()}" style="flex:{counts[each]}"></i>' for each in present)
    key = "".join(f'<li><i class="jp-{each.name.lower()}"></i>{counts[each]:,} {each.value}</li>' for each in present)
    return f'<div class="jp-bar">{bar}</div><ul class="jp-key">{key}</ul>'


@dataclass(frozen=True)
class _Cards:
    index: AnswerIndex
    search: Search
    sealed: frozenset[str]

    def _title(self, at: int) -> str:
        item = self.index.evidence.items[at]
        if item.id in self.sealed:
            return "Waits for your decision"
        verdict = next(each for each, flags in self.index.verdicts(self.search.criterion).items() if flags[at])
        facts = [item.version, verdict.value]
        scores = self.index.scores(self.search)
        if scores and scores.given[at]:
            facts.append(f"score {scores.sign * scores.values[at]:.3g}")
        return " · ".join(facts)

    def _answer(self, at: int, marks: Sequence[MarkedWords] = (), style: str = "") -> str:
        item = self.index.evidence.items[at]
        remarks = "".join(f'<p dir="auto">{escape(remark)}</p>' for remark in self.index.remarks(item.id))
        text = block(self._title(at), item.answer or "(empty)", marks)
        return f'<div class="{style}" tabindex="0">{text}{remarks}</div>'

    def html(self, at: int, partner: int) -> str:
        items = self.index.evidence.items
        if partner == NO_PARTNER:
            answers = self._answer(at)
        else:
            removed, added = differences(items[partner].answer, items[at].answer) or ([], [])
            answers = self._answer(partner, removed, "jp-before") + self._answer(at, added, "jp-after")
        question = escape(excerpt(items[at].question or items[at].question_id, _LONGEST_QUESTION))
        return f'<h2 class="jp-question" dir="auto">{question}</h2><div class="jp-answers">{answers}</div>'


def _listing(lead: Lead, view: LeadView, cards: _Cards, matches: Matches) -> None:
    items, pages = cards.index.evidence.items, math.ceil(len(matches.answers) / _A_PAGE)
    with st.container(horizontal=True, vertical_alignment="center"):
        # A new search starts on its first page.
        page = st.pagination(pages, key=f"page of {cards.search}", max_visible_pages=5) if pages > 1 else 1
        if st.button("Send these to review"):
            _send(lead, [items[at].id for at in matches.answers[:_MOST_SENT]], len(matches.answers))
    if cards.search.against:
        parts.sentences("Where the two answers are alike, the words that differ are marked.", quiet=True)
    shown = slice((page - 1) * _A_PAGE, page * _A_PAGE)
    in_view = (items[at] for at in (*matches.answers[shown], *matches.partners[shown]) if at != NO_PARTNER)
    record_cards_seen(lead, view, [item for item in in_view if item.id not in cards.sealed])
    drawn = list(map(cards.html, matches.answers[shown], matches.partners[shown]))
    if (place := show_cards(drawn, "Open in full", key="answers")) is not None:
        open_answer(lead, items[matches.answers[shown][place]].id)


@st.dialog("Send these to review")
def _send(lead: Lead, item_ids: list[str], matching: int) -> None:
    most = len(item_ids)
    size = st.number_input(f"How many of the {matching:,}, from the top", 1, most, min(most, 20))
    overlap = st.number_input("Reviewers on each", 1, 9, 2)
    draw = BatchRequest(unit="answers", size=size, overlap=overlap, item_ids=item_ids[:size], seed=0)
    with parts.errors_shown():
        with lead.reading() as stored:
            preview = preview_batch(stored, draw)
        if not preview.tasks:
            parts.callout("That many reviewers have these already. Ask for more on each, or pick other answers.")
            return
        parts.sentences(*preview.describe())
        parts.sentences("Answers that you pick help to find faults. They enter no error rate.", quiet=True)
        for warning in preview.warnings:
            parts.callout(warning, "warning")
        if st.button("Send them", type="primary"):
            drawn = draw_batch(lead, draw)
            parts.after_rerun("Sent. " + " ".join(drawn.describe()))
            st.rerun()
