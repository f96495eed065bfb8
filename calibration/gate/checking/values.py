"""What a mark is worth in a comparison: as a raw score, as a chance of acceptance, or as a pass. Higher is better."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from calibration.gate.rule import Rule
from calibration.gate.run import Marked


@dataclass(frozen=True)
class Valuation:
    """A decline, a blank or a missing answer is the `worst`. A judge's failure has no value."""

    of_score: Callable[[float], float]
    worst: float
    best: float

    def of(self, answers: Sequence[Marked], *, refusal_is_best: bool = False) -> float | None:
        """The mean over a question's answers. A correct refusal has no value, unless `refusal_is_best`."""
        values = []
        for answer in answers:
            if not isinstance(answer.mark, str):
                values.append(self.of_score(answer.mark))
            elif answer.absent or answer.mark == "unanswered":
                values.append(self.worst)
            elif answer.mark == "declined" and refusal_is_best:
                values.append(self.best)
        return sum(values) / len(values) if values else None


def as_scores(rule: Rule) -> Valuation:
    sign = rule.sign
    return Valuation(lambda score: sign * score, sign * rule.behaviour.worst, sign * rule.behaviour.best)


def as_passes(rule: Rule) -> Valuation:
    return Valuation(lambda score: float(rule.passes(score)), 0.0, 1.0)


def as_compared(rule: Rule) -> Valuation:
    """Chances of acceptance where the rule has a curve, else raw scores."""
    if rule.curve is None:
        return as_scores(rule)
    return Valuation(rule.curve.chance, 0.0, rule.curve.chance(rule.behaviour.best))
