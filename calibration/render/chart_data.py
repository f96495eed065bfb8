"""The points and lines of the two charts on a judge's scores, which the pages and the HTML file each draw."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.stats.cuts import between
from calibration.stats.estimate import Estimate, Floats, Ints
from calibration.wording import number, printable

ERRORS = ("Bad answers let through", "Good answers failed")
_MOST_CUTS = 120
_MOST_POINTS = 2000


@dataclass(frozen=True)
class Corner:
    """One end of a stretch of thresholds over which an error rate stays level. `at` is on the judge's own scale."""

    at: float
    rate: Estimate


def error_lines(evidence: Evidence, scores: Scores, marked: Iterable[float]) -> dict[str, list[Corner]]:
    """Each of `ERRORS` against the threshold. Of many cuts some are left out, but never a `marked` one."""
    labelled = evidence.labelled(scores)
    gaps = labelled.gaps
    if len(gaps) > _MOST_CUTS:
        kept = np.searchsorted(gaps[:, 1], [scores.sign * at for at in marked]).clip(0, len(gaps) - 1)
        gaps = gaps[np.union1d(np.linspace(0, len(gaps) - 1, _MOST_CUTS).astype(int), kept)]
    lines: dict[str, list[Corner]] = {name: [] for name in ERRORS}
    for below, above in gaps:
        rates = labelled.error_rates(between(below, above))
        for name, rate in zip(ERRORS, (rates.false_pass, rates.false_block), strict=True):
            if rate.value is not None:
                lines[name] += [Corner(float(scores.sign * at), rate) for at in (below, above)]
    return lines


def threshold_labels(marks: Mapping[str, float]) -> dict[float, str]:
    """A label for each marked threshold, lowest first. Policies that chose the same one share it."""
    together: dict[float, list[str]] = {}
    for name, at in sorted(marks.items(), key=lambda mark: mark[1]):
        together.setdefault(at, []).append(name)
    return {at: f"{', '.join(names)} {number(at)}" for at, names in together.items()}


def threshold_title(scores: Scores) -> str:
    return f"Threshold (an answer passes at this score {'or above' if scores.sign > 0 else 'or below'})"


@dataclass(frozen=True)
class Point:
    """A rated answer, by its position in the evidence. `x` and `y` are its score and human value, moved a little."""

    at: int
    score: float
    people: float
    x: float
    y: float
    accepted: bool


def _decided(evidence: Evidence, scores: Scores) -> Ints:
    labels = evidence.labels[scores.criterion]
    return np.flatnonzero(labels.settled & scores.given & ~np.isnan(labels.verdicts))


def answer_points(evidence: Evidence, scores: Scores, most: int = _MOST_POINTS) -> list[Point]:
    """The decided answers that a judge scored, or a random `most` of them."""
    labels, rng, shown = evidence.labels[scores.criterion], np.random.default_rng(0), _decided(evidence, scores)
    if len(shown) > most:
        shown = np.sort(rng.choice(shown, most, replace=False))

    def scattered(values: Floats) -> Floats:
        """Equal values are moved a little apart, so that each can be clicked."""
        steps = np.diff(np.unique(values))
        return values + rng.uniform(-0.3, 0.3, len(values)) * (steps.min() if len(steps) else 0.1)

    own, human = scores.sign * scores.values[shown], labels.criterion.scale.sign * labels.values[shown]
    columns = (shown, own, human, scattered(own), scattered(human), labels.verdicts[shown] == 1)
    return [Point(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def score_title(evidence: Evidence, scores: Scores, shown: int) -> str:
    title, every = printable(f"Score of {scores.judge}"), len(_decided(evidence, scores))
    return f"{title} ({shown:,} of the {every:,} answers)" if shown < every else title
