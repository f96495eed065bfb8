"""From an answer and its passages to a verdict on each claim, and one score.

The limits and weights were tuned on one half of MTRAG's conversations: see benchmarks/entailment.py. A change to
them, or to how claims and evidence are found, makes another judge, so it must raise `RECIPE`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from calibration.judges.entailment.claims import GivenNumbers, Passages, claims_of
from calibration.judges.entailment.model import Classifier, Entailment
from calibration.judges.sentences import NEGATIVE, content_words, share_found
from calibration.study.records import Claim, Item
from calibration.wording import excerpt, listed, percent

RECIPE = 2
_LIKELY = 0.5
# A small model also sees contradictions between sentences that are about different things.
_SAME_SUBJECT = 0.6
# The model's chance of a contradiction counts by degrees between these. It takes less where the claim has a "not"
# that its evidence lacks, and counts for less where the claim denies nothing, as most of its false alarms do.
_CONTRADICTS, _CONTRADICTS_BY_A_NOT = (0.9, 1.0), (0.1, 0.5)
_WITHOUT_A_NOT = 0.6
# A claim that the model doesn't find entailed is still called supported with so many of its words in the passages.
_NEARLY_ALL = 0.8
# What is left of the score of an answer with a wrong claim, or one that has strayed from everything around it.
_LEFT_BY_A_FAULT = 0.4
# A claim strays by degrees, as the share of its words that are found anywhere else falls from the one to the other.
_STRAYS = (0.5, 0.3)
_FEWEST_WORDS_TO_STRAY = 4


@dataclass(frozen=True)
class CheckedClaim:
    text: str
    evidence: str
    chances: Entailment
    missing_numbers: Sequence[str]
    # The shares of its content words that are in the passages; and in those, the conversation or the other claims.
    in_passages: float
    anywhere: float

    @property
    def contradiction(self) -> float:
        """From 0 to 1, how surely its evidence says otherwise."""
        if share_found(self.text, content_words(self.evidence)) < _SAME_SUBJECT:
            return 0.0
        if not NEGATIVE.search(self.text):
            return _WITHOUT_A_NOT * _degree(self.chances.contradicted, _CONTRADICTS)
        both_deny = NEGATIVE.search(self.evidence)
        return _degree(self.chances.contradicted, _CONTRADICTS if both_deny else _CONTRADICTS_BY_A_NOT)

    @property
    def contradicted(self) -> bool:
        return self.contradiction >= _LIKELY

    @property
    def wrong(self) -> float:
        return 1.0 if self.missing_numbers else self.contradiction

    @property
    def strayed(self) -> float:
        if self.chances.entailed >= _LIKELY or len(content_words(self.text)) < _FEWEST_WORDS_TO_STRAY:
            return 0.0
        return _degree(self.anywhere, _STRAYS)

    @property
    def support(self) -> float:
        """From 0 to 1. Shared words count too, since a small model misses what is pieced together from far apart."""
        return (1 - self.wrong) * max(self.chances.entailed, self.in_passages)

    @property
    def leaves(self) -> float:
        """The share of the answer's score that this claim leaves standing."""
        return 1 - max(self.wrong, self.strayed) * (1 - _LEFT_BY_A_FAULT)

    def as_claim(self) -> Claim:
        closest = f" Closest: “{excerpt(self.evidence, 300)}”" if self.evidence else ""
        if self.missing_numbers:
            reason = f"No passage gives {listed(self.missing_numbers)}.{closest}"
            return Claim(self.text, "contradicted" if self.contradicted else "not_mentioned", reason)
        if self.contradicted:
            return Claim(self.text, "contradicted", closest.strip())
        if self.chances.entailed >= _LIKELY:
            return Claim(self.text, "supported", closest.strip())
        reason = f"Not found to follow from the passages, which have {percent(self.in_passages)} of its words.{closest}"
        return Claim(self.text, "supported" if self.in_passages >= _NEARLY_ALL else "not_mentioned", reason)


def _degree(value: float, ends: tuple[float, float]) -> float:
    """From 0 at the first end to 1 at the second."""
    start, end = ends
    return min(1.0, max(0.0, (value - start) / (end - start)))


def check_claims(item: Item, classify: Classifier) -> list[CheckedClaim]:
    """Hold each claim against its closest evidence."""
    claims, passages = claims_of(item.answer), Passages(item.contexts)
    conversation = [*(turn.content for turn in item.history), item.question]
    numbers = GivenNumbers([*item.contexts, *conversation])
    around = passages.words | content_words("\n".join(conversation))
    evidence = {claim: passages.evidence_for(claim) for claim in claims}
    asked = [claim for claim in claims if evidence[claim]]
    chances = dict(zip(asked, classify([(evidence[claim], claim) for claim in asked]), strict=True))
    return [
        CheckedClaim(
            text=claim,
            evidence=evidence[claim],
            chances=chances.get(claim, Entailment(0.0, 0.0)),
            missing_numbers=numbers.missing_from(claim),
            in_passages=share_found(claim, passages.words),
            anywhere=share_found(claim, around | content_words("\n".join(c for c in claims if c != claim))),
        )
        for claim in claims
    ]


def score_of(claims: Sequence[CheckedClaim]) -> float:
    """The claims' mean support, by their length, cut down by the worst of them: a mean alone hides one bad claim."""
    lengths = [max(1, len(content_words(claim.text))) for claim in claims]
    mean = sum(length * claim.support for length, claim in zip(lengths, claims, strict=True)) / sum(lengths)
    return round(mean * min(claim.leaves for claim in claims), 4)
