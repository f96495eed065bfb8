"""The rows on retrieval. Their field names are the keys of `retrieval --json`."""

from dataclasses import dataclass
from typing import Literal

from calibration.stats.estimate import Estimate
from calibration.stats.retrieval import DEFAULT_K

Fault = Literal["never_came", "misused", "answered_anyway", "cant_tell"]
Half = Literal["retrieval", "generation"]


@dataclass(frozen=True, kw_only=True)
class Figures:
    version: str
    # In a row on one tag's questions.
    tag: str | None = None
    # In a row of differences: `version` less this one, on the questions that both have.
    other: str | None = None
    questions: int
    recall: Estimate
    precision: Estimate
    mrr: Estimate
    hit_rate: Estimate


@dataclass(frozen=True, kw_only=True)
class Measured:
    """The figures from one source of truth: right ids, or reviewers' marks."""

    versions: tuple[Figures, ...] = ()
    tags: tuple[Figures, ...] = ()
    differences: tuple[Figures, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PassageJudge:
    criterion: str
    judge: str
    answers: int
    # Of the judge's score with the share of an answer's passages that reviewers marked relevant.
    spearman: Estimate
    # The rest is for a judge that gives a verdict on each passage.
    alpha: Estimate | None = None
    false_pass: Estimate | None = None
    false_block: Estimate | None = None


@dataclass(frozen=True, kw_only=True)
class Triaged:
    item_id: str
    version: str
    rejected_on: tuple[str, ...]
    fault: Fault
    why: str
    targeted: bool


@dataclass(frozen=True, kw_only=True)
class Split:
    """One version's rejected answers, of those drawn at random, by what went wrong."""

    version: str
    rejected: int
    never_came: Estimate
    misused: Estimate
    answered_anyway: Estimate
    cant_tell: Estimate
    # The share that retrieval is behind, less the share that generation is behind.
    retrieval_less_generation: Estimate
    work_on: Half | None


@dataclass(frozen=True, kw_only=True)
class Retrieval:
    k: int = DEFAULT_K
    golden_digest: str | None = None
    versions: tuple[Figures, ...] = ()
    tags: tuple[Figures, ...] = ()
    differences: tuple[Figures, ...] = ()
    marked: Measured = Measured()
    # Between reviewers, on the passages that two or more of them marked.
    marks_alpha: Estimate | None = None
    passage_judges: tuple[PassageJudge, ...] = ()
    triage: tuple[Split, ...] = ()
    rejected: tuple[Triaged, ...] = ()
    notes: tuple[str, ...] = ()
