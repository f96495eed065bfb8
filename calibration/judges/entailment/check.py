"""From an answer and its passages to a verdict on each claim, and one score.

The limits and weights were tuned on one half of MTRAG's conversations: see benchmarks/entailment.py. A change to
them, or to how claims and evidence are found, makes another judge, so it must raise `RECIPE`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from calibration.judges.entailment.claims import claims_of
from calibration.judges.entailment.evidence import Passages
from calibration.judges.entailment.model import Chances, Classifier
from calibration.judges.entailment.numbers import GivenNumbers
from calibration.judges.sentences import content_words, share_found
from calibration.study.records import Claim, Item
from calibration.wording import excerpt, listed, percent

RECIPE = 1
_LIKELY = 0.5
# A small model also sees contradictions between sentences that are about different things.
_SURELY_CONTRADICTED, _SAME_SUBJECT = 0.9, 0.6
# A claim that the model doesn't find entailed is still called supported with so many of its words in the passages.
_NEARLY_ALL = 0.8
# What is left of the score of an answer with a wrong claim, or one that has strayed from everything around it.
_WRONG, _STRAY = 0.6, 0.6
# A claim strays by degrees, as the share of its words that are found anywhere else falls from the one to the other.
_AT_HOME, _FOREIGN = 0.5, 0.3
_FEWEST_WORDS_TO_STRAY = 4


@dataclass(frozen=True)
class CheckedClaim:
    text: str
    evidence: str
    chances: Chances
    missing_numbers: Sequence[str]
    # The shares of its content words that are in the passages; and in those, the conversation or the other claims.
    in_passages: float
    anywhere: float

    @property
    def contradicted(self) -> bool:
        same_subject = share_found(self.text, content_words(self.evidence)) >= _SAME_SUBJECT
        return same_subject and self.chances.contradicted > _SURELY_CONTRADICTED

    @property
    def wrong(self) -> bool:
        return self.contradicted or bool(self.missing_numbers)

    @property
    def support(self) -> float:
        """From 0 to 1. Shared words count too, since a small model misses what is pieced together from far apart."""
        return 0.0 if self.wrong else max(self.chances.entailed, self.in_passages)

    @property
    def leaves(self) -> float:
        """The share of the answer's score that this claim leaves standing."""
        if self.wrong:
            return _WRONG
        if self.chances.entailed >= _LIKELY or len(content_words(self.text)) < _FEWEST_WORDS_TO_STRAY:
            return 1.0
        strayed = min(1.0, max(0.0, (_AT_HOME - self.anywhere) / (_AT_HOME - _FOREIGN)))
        return 1 - strayed * (1 - _STRAY)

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
            chances=chances.get(claim, Chances(0.0, 0.0)),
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
