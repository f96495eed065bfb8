"""Fields for a request's options, made from its model, so that a page lacks none that the command has."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, get_args

import streamlit as st
from pydantic.fields import FieldInfo

from calibration.request import R

_ACROSS = 3


def ask_for_the_rest(request: R, *, besides: Collection[str] = (), choices: Mapping[str, Sequence[str]] = {}) -> R:
    """Draw a field for each option `besides` those that the page asks for itself, and give the request as filled in.

    `choices` has what may be chosen for each option that is a name, or several.
    """
    model, given = type(request), dict(request)
    names = [name for name in model.flags() if name not in besides]
    for at, name in enumerate(names):
        if at % _ACROSS == 0:
            columns = st.columns(_ACROSS, vertical_alignment="bottom")
        field, about = model.model_fields[name], model.flags()[name].help
        label = field.title or name.replace("_", " ").capitalize()
        with columns[at % _ACROSS]:
            given[name] = _ask(label, about, field, given[name], choices.get(name))
    return model.of(**given)


def _ask(label: str, about: str, field: FieldInfo, value: Any, choices: Sequence[str] | None) -> Any:
    kinds = get_args(field.annotation) or (field.annotation,)
    if isinstance(value, bool):
        return st.checkbox(label, value, help=about)
    if isinstance(value, tuple):
        return st.multiselect(label, choices or (), value, placeholder="All", help=about)
    if choices is not None:
        return st.selectbox(label, choices, choices.index(value) if value in choices else None, help=about)
    if number := next((kind for kind in (int, float) if kind in kinds), None):
        bounds = {
            end: number(getattr(each, end)) for each in field.metadata for end in ("ge", "le") if hasattr(each, end)
        }
        shown = None if value is None else number(value)
        return st.number_input(
            label, bounds.get("ge"), bounds.get("le"), shown, format="%g" if number is float else None, help=about
        )
    return st.text_input(label, value or "", placeholder=about, help=about, max_chars=200).strip() or None
