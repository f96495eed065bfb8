"""An answer on a lead's page: its text alone, or in full with all that is known of it."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from annotator.app import parts
from annotator.review.access import Lead
from annotator.review.desk.blind import BlindContext, blind_contexts
from annotator.review.desk.notes import Note
from annotator.review.desk.tool_calls import BlindCall, blind_calls
from annotator.review.lead_view import LeadView, lead_view, record_unblinding
from calibration.content.section import table
from calibration.study.current_ratings import latest
from calibration.study.model import Study
from calibration.study.records import Claim, Item, MarkedWords, Rating, Reading, Score
from calibration.wording import counted, listed


def block(title: str, text: str, marks: Iterable[MarkedWords] = ()) -> str:
    pieces, done = [], 0
    for mark in sorted(marks):
        start, end = max(done, mark.start), max(done, mark.end)
        pieces += [escape(text[done:start]), f"<mark>{escape(text[start:end])}</mark>"]
        done = end
    marked = "".join(pieces) + escape(text[done:])
    return f'<div class="jp-block"><b>{escape(title)}</b><div dir="auto">{marked}</div></div>'


def _calls(calls: Sequence[BlindCall]) -> str:
    """Tool calls, each folded under its name. One that failed is open."""
    shown = []
    for call in calls:
        fields = (("Arguments", call.arguments), ("Result", call.result), ("Error", call.error))
        inside = "".join(block(title, text) for title, text in fields if text)
        if call.said:
            shown.append(block("Assistant", call.said))
        name = f"Tool call {call.number}: {escape(call.name)}"
        if call.error:
            shown.append(f'<details class="jp-call" open><summary>{name} (failed)</summary>{inside}</details>')
        else:
            shown.append(f'<details class="jp-call"><summary>{name}</summary>{inside}</details>')
    return "".join(shown)


def _asked(context: BlindContext) -> str:
    blocks = ""
    for turn in context.history:
        blocks += _calls(turn.calls) + (block(turn.role, turn.content) if turn.content else "")
    if blocks:  # or a long conversation would push the question and the passages out of the box
        earlier = counted(len(context.history), "earlier turn")
        blocks = f'<details class="jp-call"><summary>{earlier}</summary>{blocks}</details>'
    asked = [("Question", context.question), ("Reference answer", context.reference)]
    asked += [(f"Passage {position}", passage) for position, passage in enumerate(context.passages, start=1)]
    blocks += "".join(block(title, text) for title, text in asked if text)
    return f'<div class="jp-context" tabindex="0">{blocks}</div>' if blocks else "<div></div>"


def _own_calls(item: Item) -> str:
    return _calls(blind_calls(item.steps, 1 + sum(len(turn.steps) for turn in item.history)))


def show_text(item: Item, marks: Iterable[MarkedWords] = (), *, below: str = "") -> None:
    """An answer as reviewers read it, with nothing that tells its version or its scores, and some HTML `below` it."""
    context = blind_contexts([item])[0]
    left, right = st.columns([4, 3])
    left.html(_asked(context))
    right.html(_own_calls(item) + block("Answer", item.answer or "(empty)", marks) + below)


def remarks(rating: Rating | Note, answer: str) -> str:
    marked = [f"“{answer[mark.start : mark.end]}”" for mark in rating.marks]
    lines = ["Doesn't answer." if isinstance(rating, Reading) and rating.no_answer else "", rating.comment]
    if rating.reasons:
        lines.append(listed(rating.reasons))
    if marked:
        lines.append(f"Marked: {listed(marked)}")
    if rating.call:
        lines.append(f"About call {rating.call}.")
    if rating.right_answer:
        lines.append(f"The right answer: {rating.right_answer}")
    return "\n".join(filter(None, lines))


@st.dialog("The answer in full", width="large")
def open_answer(lead: Lead, item_id: str) -> None:
    """Every page opens answers through this, since it keeps the lead's ratings and decisions blind."""
    view = lead_view(lead)
    if item_id in view.hidden_ids:
        parts.callout("You are still to rate this answer, or one in the same words. Rate it first.")
        return
    is_decided = item_id not in view.sighted_ids and any(d.item_id == item_id for d in view.study.current_decisions)
    if (is_decided or item_id in view.sealed_ids) and not st.button("Show it anyway"):
        state, act = (
            ("This answer has been decided", "change that")
            if is_decided
            else ("Reviewers are split on this answer", "decide it")
        )
        parts.callout(f"{state}. Once you see its version and scores, you can't {act}.")
        return
    record_unblinding(lead, view, item_id)
    _in_full(view, view.study.item_by_id[item_id])


def _in_full(view: LeadView, item: Item) -> None:
    study = view.study
    ratings = [rating for rating in (*study.finished_ratings, *latest(study.readings)) if rating.item_id == item.id]
    scores = [score for score in study.current_scores if score.item_id == item.id]
    tags = f" Tags: {listed(item.tags)}." if item.tags else ""
    parts.sentences(f"Version {item.version}. Id {item.id}.{tags}", quiet=True)
    unrated = _notes_without_a_rating(study, item, ratings)
    marks = {mark for each in (ratings, unrated.values()) for row in each for mark in row.marks}
    context = blind_contexts([item])[0]
    if claims := _claims(scores):
        left, right = st.columns(2)
        title = "Answer, with the reviewers' marks" if marks else "Answer"
        left.html(block("Question", item.question) + _own_calls(item) + block(title, item.answer, marks))
        right.html(claims)
        with st.expander("What it was asked, and its passages"):
            st.html(_asked(context))
    else:
        show_text(item, marks)
    said = [(r.criterion, r.reviewer, r.value, remarks(r, item.answer)) for r in ratings]
    said += [(d.criterion, "decision", d.value, d.reason) for d in study.current_decisions if d.item_id == item.id]
    rows = [
        [name, who, study.rubric.require(name).scale.describe(level), why] for name, who, level, why in sorted(said)
    ]
    rows += [["", who, "not rated", remarks(note, item.answer)] for who, note in sorted(unrated.items())]
    parts.table(table("People", ["Criterion", "Reviewer", "Level", "Remarks"], rows).without_empty_columns())
    _judges(scores)
    parts.page_link("history", "Erase this answer", erase=item.id)


def _notes_without_a_rating(study: Study, item: Item, ratings: Sequence[Rating]) -> dict[str, Note]:
    """By reviewer, as when they skipped it and said why."""
    found, raters = {}, {rating.reviewer for rating in ratings}
    for task in (task for task in study.tasks if item.id in task.item_ids and task.reviewer not in raters):
        if (note := Note.of(task, "_a" if task.item_a == item.id else "_b")) != Note():
            found[task.reviewer] = note
    return found


def _judges(scores: Sequence[Score]) -> None:
    def value(score: Score) -> str:
        return f"{score.score:.3g}" if score.status == "ok" else score.status.replace("_", " ")

    rows = sorted([score.criterion, score.judge, value(score), score.reason] for score in scores)
    parts.table(table("Judges", ["Criterion", "Judge", "Score", "Reason"], rows).without_empty_columns())


def _claims(scores: Sequence[Score]) -> str:
    """Two scores that were derived from one set of verdicts show it once."""
    judges: dict[tuple[Claim, ...], list[str]] = {}
    for score in scores:
        if score.claims:
            judges.setdefault(score.claims, []).append(score.judge)

    def entry(claim: Claim) -> str:
        verdict = claim.verdict.replace("_", " ").capitalize()
        reason = f'<div class="jp-quiet">{escape(claim.reason)}</div>' if claim.reason else ""
        return f'<li class="jp-{claim.verdict}" dir="auto"><b>{verdict}:</b> {escape(claim.text)}{reason}</li>'

    return "".join(
        f'<div class="jp-block"><b>Claims, by {escape(listed(sorted(names)))}</b>'
        f'<ul class="jp-claims">{"".join(map(entry, claims))}</ul></div>'
        for claims, names in judges.items()
    )
