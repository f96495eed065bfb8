"""What `judge`, `improve` and `stress` are asked."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from calibration.importers.options import Text
from calibration.request import Flag, Request

Kind = Literal["rubric", "claims", "passages", "declines", "pairs", "tree", "conversation", "entailment"]
_MODEL = Flag("M", "As litellm names it, such as openai/gpt-5.4-mini; for entailment, a hub name or a folder.")
ModelOptions = Annotated[Mapping[str, str], Flag("K=V", "Such as seed=1, or temperature=none.", "--option")]
# pydantic copies a default for each request.
_NONE: Mapping[str, str] = {}


class ModelRequest(Request):
    """A model, the way to it, and how much it may be asked."""

    model: Annotated[Text, _MODEL] = None
    api_base: Annotated[Text, Field(repr=False), Flag("URL", "The address of your own server.")] = None
    max_cost: Annotated[float | None, Field(ge=0), Flag("USD", "Stop before spending more.")] = None
    price: Annotated[
        tuple[float, float] | None, Flag("IN OUT", "US dollars for a million tokens, where litellm doesn't know.")
    ] = None
    concurrency: Annotated[int, Field(ge=1, le=256, title="Calls at a time"), Flag("N", "Calls at a time.")] = 8
    timeout: Annotated[
        float, Field(ge=0.1, le=3600, title="Seconds to wait for a reply"), Flag("SECONDS", "For each attempt.")
    ] = 120
    retries: Annotated[int, Field(ge=0, le=20), Flag("N", "After a rate limit, server error or time-out.")] = 4


class Selection(Request):
    """Which answers a run judges, and how often."""

    versions: Annotated[tuple[str, ...], Flag("V", "Only this version.", "--version")] = ()
    rated: Annotated[bool, Flag(None, "Only what people have rated, or been given.")] = False
    planted: Annotated[bool, Flag(None, "The planted answers of `stress`, in place of the real ones.")] = False
    limit: Annotated[int | None, Field(ge=1, title="Most answers"), Flag("N", "Only so many answers or pairs.")] = None
    repeats: Annotated[
        int, Field(ge=1, le=20, title="Times to ask"), Flag("N", "Ask again, to see how often it contradicts itself.")
    ] = 1
    retry_failed: Annotated[
        bool, Field(title="Pay again for replies that were unusable"), Flag(None, "Pay again for unusable replies.")
    ] = False
    item_ids: frozenset[str] | None = None


class JudgeRequest(Selection, ModelRequest):
    """A run of a judge. `definition`, or else the known judge that is named, describes it; the rest goes on top."""

    criteria: Annotated[tuple[str, ...], Flag("C", "Score this.", "--criterion")] = ()
    name: Annotated[Text, Flag("JUDGE", "Names a new judge, or runs one that is known.")] = None
    kind: Annotated[Kind | None, Flag(None, "The kind of judge; else rubric. entailment needs no key.")] = None
    definition: Annotated[Mapping[str, Any] | Path | None, Flag("FILE", "The judge, described in YAML.")] = None
    weighted: Annotated[bool, Flag(None, "Weight the levels by token probabilities.")] = False
    options: ModelOptions = _NONE


class ImproveRequest(ModelRequest):
    model: Annotated[str, _MODEL]
    judge: Annotated[str, Flag("J", "The judge to improve.")]
    criterion: Annotated[Text, Flag("C", "Where the judge scores several.")] = None
    cases: Annotated[int, Field(ge=1, le=100), Flag("N", "Disagreements to show the model.")] = 10
    anyway: Annotated[bool, Flag(None, "Propose although the labels can't test it.")] = False


class PlantRequest(Request):
    """Which answers get planted faults. With neither `answers` nor `seed`, those that the study has serve."""

    criterion: Annotated[Text, Flag("C", "Else faithfulness, or the nearest.")] = None
    answers: Annotated[
        int | None, Field(ge=1, le=10_000, title="Answers to copy"), Flag("N", "Answers to copy and edit; else 60.")
    ] = None
    seed: Annotated[int | None, Field(ge=0), Flag("S", "Draw other answers and edits.")] = None


class StressRequest(ModelRequest, PlantRequest):
    judge: Annotated[Text, Flag("J", "A judge of the study. One that judgeproof runs is run.")] = None
    kind: Annotated[
        Literal["entailment", "rubric", "claims", "conversation"] | None,
        Flag(None, "Run a new judge of this kind. entailment needs no key."),
    ] = None
    options: ModelOptions = _NONE
    threshold: Annotated[
        float | None,
        Field(allow_inf_nan=False),
        Flag("X", "The threshold that you use now. It is kept for this judge."),
    ] = None
    dismiss: Annotated[tuple[str, ...], Flag("ID", "Leave out an edit that did no harm.")] = ()
