"""Asking a model for failure modes, and for a sorting of notes into them. A person has to confirm both."""

import threading
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from calibration.errors import InputError
from calibration.judges.cost import Usage
from calibration.judges.definition import Definition
from calibration.judges.failures import BadReplyError, NoReplyError
from calibration.judges.hosted.client import Asker
from calibration.judges.hosted.connection import Connection
from calibration.judges.hosted.engine import HostedEngine
from calibration.judges.prompts import Ask, Prompt, Reply, by_number
from calibration.study.model import Study
from calibration.study.rubric import MAX_MODE_NAME
from calibration.wording import excerpt

MOST_NOTES, _MOST_MODES, _NOTE_CHARACTERS, _NOTES_TO_PROPOSE_FROM = 60, 8, 400, 30
_PROPOSE = (
    "An expert read an assistant's answers, and wrote a note on what is wrong with each. Name the kinds of failure "
    f"that the notes describe: at most {_MOST_MODES}, each in two to five words, by what went wrong and never by the "
    "topic. Keep the known modes that fit, word for word."
)
_SORT = "An expert wrote this note on what is wrong with an assistant's answer. Which of the modes does it describe?"
_NONE = "none of these"


class _Modes(Reply):
    modes: Annotated[list[Annotated[str, Field(max_length=MAX_MODE_NAME)]], Field(min_length=1, max_length=_MOST_MODES)]


@cache
def _one_of(modes: tuple[str, ...]) -> Any:
    choice: Any = Literal[(*modes, _NONE)]
    return create_model("Sorted", __base__=Reply, mode=(choice, ...))


def suggest_sorting(study: Study, notes: Mapping[str, str], connection: Connection) -> dict[str, tuple[str, ...]]:
    """A mode for each note, by its answer. Raises `InputError` unless every reply is usable."""
    engine = HostedEngine(Definition(kind="declines"), study, connection)
    engine.prepare()
    ask = Asker(engine.client, threading.Event(), Usage())
    texts = {item_id: excerpt(text, _NOTE_CHARACTERS) for item_id, text in notes.items()}
    try:
        modes = _modes(ask, list(texts.values()), [mode.name for mode in study.rubric.modes])
        form, reply = '{"mode": "<one of the modes, word for word>"}', _one_of(modes)
        found = {
            item_id: ask(Prompt(_SORT, {"modes": [*modes, _NONE], "note": text}, form, reply, 30)).mode
            for item_id, text in texts.items()
        }
    except (BadReplyError, NoReplyError) as error:
        raise InputError(f"{engine.model} gave no usable suggestions, so nothing has changed. {error}") from None
    return {item_id: (mode,) for item_id, mode in found.items() if mode != _NONE}


def _modes(ask: Ask, notes: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    material = {"known_modes": known, "notes": by_number("note", notes[:_NOTES_TO_PROPOSE_FROM])}
    proposed = ask(Prompt(_PROPOSE, material, '{"modes": ["<a name>", ...]}', _Modes, 150)).modes
    names = [" ".join(name.split()) for name in proposed if any(map(str.isalpha, name))]
    if not names:
        raise BadReplyError("It named no mode.")
    return tuple({name.casefold(): name for name in [*names, *known]}.values())
