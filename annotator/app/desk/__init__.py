"""The scoring desk. Streamlit only mounts it: it fetches its tasks from `/desk/sync`, and saves there."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files

import streamlit as st

# In this order they make one module.
_SCRIPTS = ("outbox", "session", "text", "typing", "sentences", "stepper", "calls", "task", "panel", "mount")


@dataclass(frozen=True)
class Setup:
    """All that the desk is told when it is mounted."""

    # The name of the reviewer's outbox.
    desk: str
    reviewer: str
    notice: str
    # By company sign-in, and not by a personal link.
    signed_in: bool
    # The buttons for when access has ended, and for ending it.
    way_in: dict[str, str] | None
    way_out: dict[str, str] | None


@cache
def _source(*names: str) -> str:
    return "\n".join((files(__package__) / name).read_text(encoding="utf-8") for name in names)


def show(setup: Setup) -> None:
    script = _source(*(f"{name}.js" for name in _SCRIPTS))
    # Without a shadow root, every browser can tell which words are selected.
    desk = st.components.v2.component("desk", js=script, css=_source("desk.css"), isolate_styles=False)
    desk(key="desk", data=asdict(setup))
