"""The scoring desk. Streamlit only mounts it: it fetches its tasks from `/desk/sync`, and saves there."""

from functools import cache
from importlib.resources import files

import streamlit as st

from annotator.review.access import desk_key
from annotator.store.links import Link

# In this order they make one module.
_SCRIPTS = ("outbox.js", "session.js", "text.js", "task.js", "panel.js", "mount.js")


@cache
def _source(*names: str) -> str:
    return "\n".join((files(__package__) / name).read_text(encoding="utf-8") for name in names)


def show(link: Link, notice: str) -> None:
    # Without a shadow root, every browser can tell which words are selected.
    desk = st.components.v2.component("desk", js=_source(*_SCRIPTS), css=_source("desk.css"), isolate_styles=False)
    desk(key="desk", data={"desk": desk_key(link), "reviewer": link.name, "notice": notice})
