"""A list of cards, each with a button. It is one element, since every element adds to the time that a page takes."""

from collections.abc import Sequence
from html import escape

import streamlit as st

_SCRIPT = """
export default function ({ parentElement, data, setTriggerValue }) {
  const list = parentElement.querySelector(".jp-cards");
  // Drawing the same cards again would lose the focus, and how far each is scrolled.
  if (list.drawn !== data.html) list.innerHTML = list.drawn = data.html;
  list.onclick = (event) => {
    const button = event.target.closest("button[data-place]");
    if (button) setTriggerValue("pressed", { place: Number(button.dataset.place) });
  };
}
"""


def show_cards(cards: Sequence[str], button: str, *, key: str) -> int | None:
    """Draw each card's HTML, whose users' text must be escaped. Returns the place of one whose button was pressed."""
    html = "".join(
        f'<div class="jp-card">{card}<button type="button" data-place="{place}">{escape(button)}</button></div>'
        for place, card in enumerate(cards)
    )
    draw = st.components.v2.component("cards", html='<div class="jp-cards"></div>', js=_SCRIPT, isolate_styles=False)
    pressed = draw(key=key, data={"html": html}, on_pressed_change=lambda: None).get("pressed")
    return next((place for place in range(len(cards)) if pressed == {"place": place}), None)
