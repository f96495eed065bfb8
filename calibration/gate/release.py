"""The gate's part in a release: finding its baseline in a study, its verdict as a record, and the file to accept."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from calibration.errors import InputError
from calibration.gate.checking.sides import TooLittleError
from calibration.gate.checking.verdict import Comparison, RuleVerdict, Verdict
from calibration.gate.file import ThresholdsFile, parse_thresholds
from calibration.gate.making.baseline import anchored_at_baseline, with_baseline
from calibration.gate.rule import Rule
from calibration.gate.run import Marked, Run, run_of, stored_column
from calibration.study.model import Study
from calibration.study.records import JudgedChange, Release, ReleaseDecision


def is_files_baseline(file: ThresholdsFile, run: Run) -> bool:
    """Whether a run has the very scores that the file holds as its baseline."""
    for rule in file.rules:
        try:
            own = run.column(rule)
        except InputError:
            return False
        for name, stored in stored_column(rule.baseline).items():
            possible = [score for answer in own.get(name, []) for score in _as_stored(answer, rule)]
            for answer in stored:
                if not isinstance(answer.mark, str) and not any(abs(answer.mark - each) < 1e-6 for each in possible):
                    return False
    return True


def _as_stored(answer: Marked, rule: Rule) -> list[float]:
    """The numbers that a file may hold for an answer. Version 1 has a decline under its score, or as the worst."""
    if not isinstance(answer.mark, str):
        return [answer.mark]
    return [rule.behaviour.worst] if answer.score is None else [rule.behaviour.worst, answer.score]


def baseline_in(study: Study, file: ThresholdsFile) -> str | None:
    """The study's version that is the file's baseline. Its scores tell, since a name such as `results` doesn't."""
    for version in sorted(study.versions, key=lambda name: name != file.baseline_version):
        if is_files_baseline(file, run_of(study, version, file.questions, source=study.name)):
            return version
    return None


def _change(rule: RuleVerdict, since: Literal["baseline", "anchor"], each: Comparison) -> JudgedChange:
    found = each.acceptance_change
    value, low, high = (None if end is None else round(end, 8) for end in (found.value, found.low, found.high))
    return JudgedChange(
        criterion=rule.criterion,
        judge=rule.judge,
        since=since,
        fired=each.fired,
        n=found.n,
        value=value,
        low=low,
        high=high,
    )


def _fails_beyond_a_check(rule: RuleVerdict, rated: set[str]) -> bool:
    """Whether a rule failed for a cause that people's check of all questions against the baseline doesn't speak to."""
    if rule.passed:
        return False
    overall, *tags = rule.comparisons
    if rule.criterion not in rated or rule.under_min_pass_rate or rule.must_pass_failures:
        return True
    anchor_fired = rule.since_anchor is not None and rule.since_anchor.fired
    return not overall.fired and (anchor_fired or any(each.fired for each in tags))


def release_record(
    file: ThresholdsFile, run: Run, outcome: Verdict | TooLittleError, study: Study, baseline: str, at: datetime
) -> Release:
    """What the study keeps of a gated run. `outcome` is the verdict, or why there is none."""
    next_thresholds = ""
    with suppress(InputError):  # with no score at all, the run can't be a baseline
        next_thresholds = anchored_at_baseline(with_baseline(file, run, max_unscored=0.5)).to_text()
    release = Release(
        version=run.version,
        baseline_version=baseline,
        anchor_version=file.anchor.version if file.anchor and file.anchor.marks else baseline,
        opened_at=at,
        gate="cannot_tell",
        max_drop=100 * file.drop_that_matters,
        next_thresholds=next_thresholds,
    )
    if isinstance(outcome, TooLittleError):
        unknown = (
            JudgedChange(criterion=r.criterion, judge=r.judge, since="baseline", fired=False, n=0) for r in file.rules
        )
        return replace(
            release, reasons=(outcome.problem.text.replace(run.source, run.version),), changes=tuple(unknown)
        )
    changes = [_change(rule, "baseline", rule.comparisons[0]) for rule in outcome.rules]
    changes += [_change(rule, "anchor", rule.since_anchor) for rule in outcome.rules if rule.since_anchor]
    rated = {criterion.name for criterion in study.rubric.rated}
    return replace(
        release,
        gate="passed" if outcome.passed else "failed",
        reasons=tuple(f"{rule.criterion}: {failure}" for rule in outcome.rules for failure in rule.failures),
        changes=tuple(changes),
        failed_otherwise=any(_fails_beyond_a_check(rule, rated) for rule in outcome.rules),
    )


def accepted_file(release: Release, decision: ReleaseDecision) -> ThresholdsFile:
    """The thresholds file with the release as its baseline and anchor, and with who decided on what evidence."""
    if not release.next_thresholds:
        raise InputError(f"Too few answers of {release.version} have a score for it to be a baseline.")
    file = parse_thresholds(release.next_thresholds, Path(release.version))
    return anchored_at_baseline(file.model_copy(update={"baseline_version": release.version}), decision)
