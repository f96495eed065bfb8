"""How many answers must turn bad for a run to fail."""

import math

from calibration.kernel.change import t_quantile
from calibration.kernel.comparisons import LEVEL, Comparison, fewest_groups

# The normal quantile for firing four times in five.
_POWER = 0.8416


def answers_to_fire(each: Comparison, max_drop: float, *, study_noise: bool = False) -> int | None:
    """By a normal approximation; None if all of the baseline's good answers wouldn't do.

    The other scores move as they do in this run or, with `study_noise`, as between the study's versions.
    """
    rule, change, level = each.rule, each.change, LEVEL * each.share
    if not (rule and rule.range and each.tested) or change.groups < 2:
        return None
    movement = rule.settings.get("curve") or rule.settings["behaviour"]
    unit = 1.0 if "curve" in rule.settings else abs(rule.range[1] - rule.range[0]) or 1.0
    fall, spread = movement["fall"] / unit, movement["fall_spread"] / unit
    noise = movement.get("noise", 0.0) / unit if study_noise else change.noise
    answers, groups, critical = change.questions, change.groups, t_quantile(1 - level, change.groups - 1)
    least_good = rule.chance(rule.settings["threshold"]) if rule.calibrated else 1e-9
    good = sum(value >= least_good for value in change.old) if change.paired else answers
    for bad in range(1, good + 1):
        # Answers that turn bad in one conversation add up before the test sees them.
        touched = groups * (1 - (1 - bad / answers) ** (answers / groups))
        by_chance = math.sqrt(answers * noise**2 + bad * spread**2)
        seen = math.sqrt(by_chance**2 + bad * fall**2 * (1 - bad / answers))
        needed = max(critical * seen, max_drop * answers) + _POWER * by_chance
        if bad * fall >= needed and touched >= fewest_groups(level) - 0.5:
            return bad
    return None
