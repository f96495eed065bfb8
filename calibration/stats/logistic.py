"""A logistic curve through scores and verdicts, for many weightings of the answers at once."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from calibration.stats.estimate import Floats


@dataclass(frozen=True)
class Curve:
    """The chance of acceptance as the logistic function of `intercept` plus `slope` times the score."""

    intercept: float
    slope: float

    def chances(self, scores: Floats) -> Floats:
        return np.asarray(expit(self.intercept + self.slope * scores))


@dataclass(frozen=True)
class Curves:
    """One curve for each weighting, over standardised scores."""

    centre: float
    spread: float
    intercepts: Floats
    slopes: Floats

    @property
    def crossings(self) -> Floats:
        """The score at which each curve crosses one half; NaN if it doesn't rise."""
        slopes = np.where(self.slopes > 1e-9, self.slopes, np.nan)
        return self.centre - self.spread * self.intercepts / slopes

    @property
    def first(self) -> Curve:
        """The first weighting's curve, on the scores' own scale."""
        slope = float(self.slopes[0] / self.spread)
        return Curve(float(self.intercepts[0]) - slope * self.centre, slope)

    def chances(self, scores: Floats) -> Floats:
        """The chance of acceptance, as weightings by scores."""
        standardised = (scores - self.centre) / self.spread
        return np.asarray(expit(self.intercepts[:, None] + self.slopes[:, None] * standardised))


def fit_curves(scores: Floats, verdicts: Floats, weights: Floats, *, counts: Floats | None = None) -> Curves:
    """Fit a ridge logistic regression (le Cessie and van Houwelingen 1992) for each row of `weights`.

    It uses Newton's method. The slope has scikit-learn's default ridge, so that a perfect split still has a fit.
    `counts` is how many answers each row stands for, where equal ones have been put together.
    """
    centre = float(np.average(scores, weights=counts))
    spread = float(np.sqrt(np.average((scores - centre) ** 2, weights=counts))) or 1.0
    x = (scores - centre) / spread
    intercepts, slopes = np.zeros(len(weights)), np.zeros(len(weights))
    for _ in range(50):
        chances = expit(intercepts[:, None] + slopes[:, None] * x)
        residuals, curvature = weights * (verdicts - chances), weights * chances * (1 - chances)
        # The gradient, and the Hessian [[a, b], [b, c]].
        by_intercept, by_slope = residuals.sum(axis=1), residuals @ x - slopes
        a, b, c = curvature.sum(axis=1) + 1e-9, curvature @ x, curvature @ x**2 + 1
        steps = np.stack([c * by_intercept - b * by_slope, a * by_slope - b * by_intercept]) / (a * c - b**2)
        steps /= np.maximum(1, np.abs(steps).max(axis=0) / 2)
        intercepts, slopes = intercepts + steps[0], slopes + steps[1]
        if np.abs(steps).max() < 1e-8:
            break
    return Curves(centre, spread, intercepts, slopes)
