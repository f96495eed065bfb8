"""Sorting notes by keyboard. `sorter.js` takes the keys, and hands in what it has sorted as it goes."""

from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st
from pydantic import BaseModel, Field, ValidationError

from annotator.app import parts
from annotator.review.access import Lead, NoAccessError, desk_key
from annotator.review.lead_view import lead_view
from annotator.review.modes import sort_notes
from annotator.store.database import DatabaseError
from calibration.analysis.notes import Notes
from calibration.errors import InputError
from calibration.identity import short_digest
from calibration.study.records import Item
from calibration.study.rubric import MAX_CRITERIA, MAX_MODE_NAME
from calibration.wording import counted, excerpt

_NOTES_AHEAD, _MOST_SENT = 80, 500
_SETTLED = "settled sortings"


class _Sorted(BaseModel):
    id: str
    key: str
    modes: list[str] = Field(max_length=MAX_CRITERIA)


class _Sent(BaseModel):
    events: list[_Sorted]


@cache
def _script() -> str:
    names = ("desk/outbox.js", "desk/text.js", "sorter.js")
    return "\n".join((files("annotator.app") / name).read_text(encoding="utf-8") for name in names)


@st.fragment
def show_sorter(lead: Lead, again: tuple[str, ...] = ()) -> None:
    """The unsorted notes, or else those on the answers to sort `again`."""
    try:
        _save(lead)
        view = lead_view(lead, fresh=True, current=True)
    except NoAccessError:
        st.rerun()
    notes = view.evidence.notes
    ahead = again or notes.unsorted[:_NOTES_AHEAD]
    outbox = f"sorter:{desk_key(lead.link)}"
    data = {
        "outbox": outbox,
        "queue": short_digest([outbox, again, st.session_state.get("sorter turn")]),
        "modes": [mode.name for mode in view.study.rubric.modes],
        "notes": [_card(notes, view.study.item_by_id[each]) for each in ahead if each in view.study.item_by_id],
        "progress": f"{len(notes.written) - len(notes.unsorted):,} of {counted(len(notes.written), 'note')} sorted.",
        "settled": st.session_state.get(_SETTLED, []),
        "longest_name": MAX_MODE_NAME,
    }
    draw = st.components.v2.component("sorter", js=_script(), isolate_styles=False)
    draw(key="sorter", data=data, on_sent_change=lambda: None)
    if problem := st.session_state.get("sorter problem"):
        parts.callout(problem, "error")
    if st.button("Count them", type="primary"):
        st.rerun()


def start_sorter_afresh() -> None:
    """After the modes or the suggestions have changed, which its notes on screen don't know."""
    st.session_state["sorter turn"] = st.session_state.get("sorter turn", 0) + 1


def _save(lead: Lead) -> None:
    try:
        sent = _Sent.model_validate(st.session_state.get("sorter", {}).get("sent")).events[:_MOST_SENT]
    except ValidationError:
        return
    if not (new := [event for event in sent if event.id not in st.session_state.get(_SETTLED, ())]):
        return
    view = lead_view(lead, current=True)
    by_key = {short_digest(item.id): item.id for item in view.whole.items}
    st.session_state["sorter problem"] = ""
    for event in new:
        try:
            sort_notes(lead, {by_key[event.key]: event.modes} if event.key in by_key else {})
        except DatabaseError:
            return  # it is sent again
        except InputError as error:
            st.session_state["sorter problem"] = f"One note was not sorted, and will come again. {error}"
            start_sorter_afresh()
    st.session_state[_SETTLED] = [event.id for event in sent]


def _card(notes: Notes, item: Item) -> dict[str, Any]:
    """It holds no version, score or id, so that the lead can still rate and decide blind."""

    def current(names: Any) -> list[str]:
        return sorted({mode.name if (mode := notes.rubric.mode(name)) else name for name in names})

    suggestion = notes.suggested.get(item.id)
    return {
        "key": short_digest(item.id),
        "written": list(dict.fromkeys(note.in_full(item) for note in notes.written.get(item.id, ()))),
        "question": excerpt(item.question, 600),
        "answer": item.answer[:4000],
        "ticked": current(notes.ticked.get(item.id, ())),
        "sorted": current(notes.sorted[item.id]) if item.id in notes.sorted else None,
        "suggested": current(suggestion.modes if suggestion else ()),
        "suggested_by": suggestion.suggested_by if suggestion else "",
    }
