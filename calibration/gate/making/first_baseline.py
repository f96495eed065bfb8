"""Which version a first thresholds file holds runs against."""

from collections.abc import Sequence

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.gate.acceptance import acceptance_chances
from calibration.errors import InputError
from calibration.gate.remedies import GateRemedy
from calibration.stats.estimate import Estimate
from calibration.stats.rates import rate
from calibration.study.model import Study


def accepted_releases(study: Study) -> list[str]:
    """The versions that a lead accepted as releases, the latest last."""
    accepted = (each for each in study.decision_on_release.values() if each.choice == "accepted")
    opened = {release.version: release.opened_at for release in study.releases}
    return sorted((each.version for each in accepted if each.version in opened), key=opened.__getitem__)


def _by_people(evidence: Evidence, columns: Sequence[Scores], version: str) -> Estimate:
    rated = [evidence.labels[scores.criterion] for scores in columns if scores.criterion in evidence.labels]
    parts = [(labels, (evidence.versions == version) & labels.counting) for labels in rated or evidence.labels.values()]
    verdicts = np.concatenate([np.nan_to_num(labels.verdicts[own], nan=0.5) for labels, own in parts] or [[]])
    weights = np.concatenate([labels.weights[own] for labels, own in parts] or [[]])
    groups = np.concatenate([evidence.groups[own] for _, own in parts] or [[]]).astype(int)
    return rate(verdicts, groups, weights=weights, empty="")


def _by_judges(evidence: Evidence, columns: Sequence[Scores], version: str) -> float:
    curved = (acceptance_chances(evidence, s) if s.criterion in evidence.labels else s.values for s in columns)
    return float(
        np.mean([np.nanmean(each[evidence.versions == version]) for each in curved if each is not None] or [0])
    )


def scored_versions(evidence: Evidence, columns: Sequence[Scores]) -> list[str]:
    """The versions that all these judges scored, the fittest to be the baseline first.

    That is the latest accepted release, and else the version that people accepted most often, at the cautious end. A
    release that wasn't accepted comes last. Without ratings, the scores settle it.
    """
    as_release = {release.version: -1 for release in evidence.study.releases}
    as_release |= {version: place for place, version in enumerate(accepted_releases(evidence.study), start=1)}

    def standing(version: str) -> tuple[int, tuple[float, float], float]:
        by_people = _by_people(evidence, columns, version).sort_key()
        return as_release.get(version, 0), by_people, _by_judges(evidence, columns, version)

    scored = [v for v in evidence.study.versions if all(s.given[evidence.versions == v].any() for s in columns)]
    return sorted(scored, key=standing, reverse=True)


def first_baseline(evidence: Evidence, columns: Sequence[Scores], max_drop: float) -> str:
    """The fittest version, unless the judges put another rated one well ahead and people haven't shown otherwise."""
    if not (versions := scored_versions(evidence, columns)):
        raise InputError("No one version has scores of every rule's judge, so none can be the baseline.")
    first, releases = versions[0], {release.version for release in evidence.study.releases}
    leader = _by_people(evidence, columns, first)
    for other in () if first in releases else (each for each in versions[1:] if each not in releases):
        rival = _by_people(evidence, columns, other)
        is_shown_behind = rival.is_below(leader.sort_key()[1]) and leader.is_above(rival.sort_key()[1])
        lead = _by_judges(evidence, columns, other) - _by_judges(evidence, columns, first)
        if rival.n and not is_shown_behind and lead > max_drop:
            raise InputError(
                f"No version is clearly ahead: people's ratings favour {first}, and the judge's scores {other}.",
                remedy=GateRemedy.CHOOSE_BASELINE,
            )
    return first
