"""The thresholds file follows the decision on a release. Only its runs move, so that the user's edits stay."""

from pathlib import Path

from calibration.errors import InputError
from calibration.gate.baseline import anchored_at_baseline
from calibration.gate.file import ThresholdsFile, parse_thresholds
from calibration.study.records import Release, ReleaseDecision


def stands_on(file: ThresholdsFile, release: Release) -> bool:
    """Whether the file is from accepting this release. One of judgeproof 0.2 has only its name."""
    if not (file.accepted and file.anchor):
        return False
    if file.accepted.release:
        return file.accepted.release == release.release_digest
    return not release.release_digest and file.anchor.version == release.version


def stored_file(release: Release, text: str) -> ThresholdsFile:
    return parse_thresholds(text, Path(f"The thresholds file of {release.version}"))


def accepted_file(release: Release, decision: ReleaseDecision) -> ThresholdsFile:
    """The file that the release was gated with, with it as baseline and anchor, and who decided on what evidence."""
    if not release.next_thresholds:
        raise InputError(f"Too few answers of {release.version} have a score for it to be a baseline.")
    file = stored_file(release, release.next_thresholds)
    return anchored_at_baseline(file.model_copy(update={"baseline_version": release.version}), decision)


def file_after(file: ThresholdsFile, release: Release, decision: ReleaseDecision | None) -> ThresholdsFile:
    """The user's file of today, as it has to be under this decision, or under none."""
    earlier = stored_file(release, release.earlier_thresholds) if release.earlier_thresholds else None
    if decision and decision.choice == "accepted":
        moved = accepted_file(release, decision)
        if stands_on(file, release):
            return file.model_copy(update={"accepted": moved.accepted})
        if not (file.answers == earlier.answers if earlier else file.baseline_version == release.baseline_version):
            raise InputError(
                f"This file's baseline is {file.baseline_version}, and {release.version} was checked against another. "
                "Bring the run in again with this file."
            )
        if not _has_rules_of(file, moved):
            raise InputError(f"This file has other rules than {release.version} was gated by. Bring the run in again.")
        return _with_runs(file, earlier or file, moved)
    if not stands_on(file, release):
        return file
    if not (earlier and _has_rules_of(file, earlier)):
        raise InputError(
            f"The file has {release.version} as its anchor, and its rules lack the scores of the baseline "
            f"before. Export it with {release.baseline_version} as its baseline first.",
            "Name the baseline with `--baseline-version`.",
        )
    return _with_runs(file, stored_file(release, release.next_thresholds), earlier)


def _has_rules_of(file: ThresholdsFile, other: ThresholdsFile) -> bool:
    """Whether the other's marks hold for the file's rules. A panel's change with its weights."""
    known = {rule.name: rule for rule in other.rules}
    return all(
        rule.name in known
        and rule.intercept == known[rule.name].intercept
        and not rule.calibrated_judge.differences(known[rule.name].calibrated_judge)
        for rule in file.rules
    )


def _with_runs(file: ThresholdsFile, before: ThresholdsFile, after: ThresholdsFile) -> ThresholdsFile:
    """The file with the runs of `after`. A question that differs from `before` was edited, and stays so."""
    theirs = {rule.name: rule for rule in after.rules}
    rules = [
        rule.model_copy(update={"baseline": theirs[rule.name].baseline, "members": theirs[rule.name].members})
        for rule in file.rules
    ]
    edited = {
        name: each
        for name, each in file.questions.items()
        if name in after.questions and each != before.questions.get(name)
    }
    runs = {name: getattr(after, name) for name in ("baseline_version", "accepted", "anchor", "answers")}
    if file.golden == before.golden:
        runs |= {"golden": after.golden, "golden_digest": after.golden_digest}
    return file.model_copy(update=runs | {"rules": tuple(rules), "questions": after.questions | edited})
