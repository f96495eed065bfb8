"""How many times the present labels an interval needs in order to narrow."""

import numpy as np

from calibration.stats.estimate import Estimate, critical_value


def growth_for_width(estimate: Estimate, width: float, *, is_rate: bool) -> float:
    """The factor by which the labels must grow for the interval to be `width` wide; 1 where there is no interval.

    A rate follows Wilson's formula. Any other width is taken to fall with the square root of the labels.
    """
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is None or low is None or high is None or high - low <= width:
        return 1.0
    if not is_rate:
        return ((high - low) / width) ** 2

    def size(share: float, span: float) -> float:
        """Wilson's (1927) interval, solved for the sample size at which it has this width."""
        spread, squared = 4 * share * (1 - share), span**2
        shrinkage = (2 * squared - spread + np.sqrt(spread**2 + 4 * squared * (1 - spread))) / (2 * (1 - squared))
        return float(critical_value(0.95) ** 2 / shrinkage)

    # A rate seen near 0 or 1 tends to move inwards, where it takes more labels. The interval's middle allows for that.
    return size((low + high) / 2, width) / size(value, min(high - low, 0.999))
