"""All that the report says of releases."""

from calibration.analysis.evidence import Evidence
from calibration.analysis.gating import unanswered_flags
from calibration.analysis.releases.check import release_checks
from calibration.analysis.releases.history import release_rows
from calibration.analysis.releases.rows import ReleaseCheck, ReleaseRow


def releases_from(evidence: Evidence) -> tuple[tuple[ReleaseRow, ...], tuple[ReleaseCheck, ...]]:
    """Each version's acceptance, and each release as it stands, oldest first."""
    unanswered = unanswered_flags(evidence)
    checks = release_checks(evidence, unanswered)
    return tuple(release_rows(evidence, checks, unanswered)), tuple(checks)
