"""What a study keeps of a gated run, which is all that people's check needs of the gate."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from calibration.errors import InputError
from calibration.findings import Severity
from calibration.gate.baseline import anchored_at_baseline, is_run, version_in, with_baseline
from calibration.gate.file import ThresholdsFile, parse_thresholds
from calibration.gate.results import Results, results_of
from calibration.gate.verdict import GateVerdict, gate_results
from calibration.gate_kernel.case import CheckResult
from calibration.gate_kernel.model import scores_in
from calibration.identity import short_digest
from calibration.releases.run_rows import answer_key
from calibration.study.model import Study
from calibration.study.records import Cause, JudgedChange, Release
from calibration.topics.releases.rows import NEW_QUESTIONS

# Where a guard doubts over this share of the answers, people read the whole run for it.
_LARGEST_PART = 0.5


def release_record(verdict: GateVerdict, study: Study, version: str, baseline: str, at: datetime) -> Release:
    """The release of a version that the study has. If it has the same run against the same baseline, that goes on."""
    file, case = verdict.file, verdict.case
    anchor = version_in(study, file, case.gate.anchor, (), whole=False) if case.gate.anchor else None
    anchor_version = anchor.version if anchor else case.gate.anchor.version if case.gate.anchor else baseline
    reference = _reference(study, anchor.version if anchor else baseline, version)
    compared = dict.fromkeys(filter(None, (version, baseline, anchor.version if anchor else None, reference)))
    runs = [results_of(study, name, file.questions, source=name) for name in compared]
    stopping = [each for each in verdict.found if each.finding.severity >= Severity.FAILURE]
    rated, moved = {criterion.name for criterion in study.rubric.rated}, _as_baseline(verdict)
    marks = [sorted(answer.marks.items()) for own in case.run.answers.values() for answer in own]
    release = Release(
        version=version,
        baseline_version=baseline,
        anchor_version=anchor_version,
        reference_version=reference,
        run_digest=short_digest([sorted(map(answer_key, study.items_by_version[version])), marks]),
        baseline_digest=short_digest(sorted(map(answer_key, study.items_by_version[baseline]))),
        check_id=secrets.token_hex(4),
        opened_at=at,
        gate=verdict.outcome,
        reasons=tuple(f"{each.finding.claim} {each.finding.evidence}".strip() for each in stopping),
        changes=tuple(_judged_changes(verdict)),
        causes=tuple(_cause(verdict, each, runs) for each in stopping),
        chances=_chances(verdict, runs),
        failed_otherwise=any(
            each.check not in ("overall_drop", "pass_rate_drop") or (each.rule and each.rule.criterion not in rated)
            for each in stopping
        ),
        max_drop=file.max_drop,
        earlier_thresholds=file.to_text(),
        next_thresholds=moved.to_text() if moved else "",
        stays_red=tuple(_still_found(moved, verdict)) if moved and stopping else (),
    )
    return _going_on(release, study, verdict.results)


def _going_on(release: Release, study: Study, run: Results) -> Release:
    """The same answers keep their check. With the same scores too, they keep their decision."""
    for known in (each for each in reversed(study.releases) if each.version == release.version):
        if known.baseline_version == release.baseline_version and known.baseline_digest in (
            "",
            release.baseline_digest,
        ):
            kept = {"check_id": known.check_id, "reference_version": known.reference_version}
            if known.run_digest == release.run_digest or is_release_of(known, run):
                kept |= {"run_digest": known.run_digest, "baseline_digest": known.baseline_digest}
            is_latest = known is study.current_releases[release.version]
            return replace(release, opened_at=known.opened_at if is_latest else release.opened_at, **kept)  # type: ignore[arg-type]
    return release


def is_release_of(release: Release, run: Results) -> bool:
    """Whether results have a release's answers, and its scores as far as both know them."""
    if not release.next_thresholds:
        return False
    file = parse_thresholds(release.next_thresholds, Path(release.version))
    lined_up = results_of(run.study, run.rows[0].item.version, file.questions, source=run.source)
    lined_up = replace(lined_up, has_criteria=run.has_criteria, has_text=run.has_text)
    return lined_up.questions.keys() == file.answers.keys() and is_run(file.gate().baseline, lined_up, file.rules)


def _reference(study: Study, anchor: str, version: str) -> str:
    """Accepting moves the anchor. People go on reading against an earlier version, or small drops would add up."""
    release, decision = study.current_releases.get(anchor), study.decision_on_release.get(anchor)
    if release and not (decision and decision.is_reference) and release.reference_version in study.items_by_version:
        return anchor if release.reference_version == version else release.reference_version
    return anchor


def _judged_changes(verdict: GateVerdict) -> Iterator[JudgedChange]:
    for each in verdict.case.comparisons:
        if each.rule and each.kind in ("baseline", "anchor"):
            found = each.change.interval()
            is_known = "curve" in each.rule.settings and verdict.outcome != "cannot_tell"
            ends = (round(end, 8) if is_known and end is not None else None for end in found[:3])
            yield JudgedChange(each.rule.criterion, each.rule.judge, each.kind, each.fired, found.n, *ends)


def _cause(verdict: GateVerdict, found: CheckResult, runs: Sequence[Results]) -> Cause:
    fails, part, names = found.finding.severity == Severity.FAILURE, "", set(found.questions)
    if found.tag is not None:
        part, names = f"the tag {found.tag!r}", set(verdict.case.tags[found.tag])
    elif found.check == "new_questions":
        part = NEW_QUESTIONS
    elif not fails and 0 < len(names & verdict.case.run.answers.keys()) <= _LARGEST_PART * len(
        verdict.case.run.answers
    ):
        part = f"the {len(names):,} that the gate doubted"
    # The study may know a question by another id than the thresholds file does.
    asked = {
        run.study.item_by_id[r.item.id].question_id for run in runs for r in run.rows if r.item.question_id in names
    }
    criterion = found.rule.criterion if found.rule else ""
    return Cause(found.check, found.finding.claim, fails, criterion, part, sorted(asked) if part else [])


def _chances(verdict: GateVerdict, runs: Sequence[Results]) -> dict[str, dict[str, float]]:
    """A score that the gate doubts says nothing, and nor does one by another judge."""
    doubts = verdict.of_severity(Severity.CANNOT_TELL)
    doubted = {name for each in doubts for name in each.questions or verdict.case.run.answers}
    found: dict[str, dict[str, float]] = {}
    for rule, own in zip(verdict.file.rules, verdict.case.gate.rules, strict=True):
        for run in runs if rule.calibrated else ():
            with suppress(InputError):
                for row, mark in zip(run.rows, run.marks(rule), strict=True):
                    chance = own.chance(mark) if isinstance(mark, float | int) else 1.0 if mark == "declined" else None
                    if chance is not None and not (run is runs[0] and row.item.question_id in doubted):
                        found.setdefault(rule.criterion, {}).setdefault(row.item.id, round(min(chance, 1.0), 3))
    return found


def _as_baseline(verdict: GateVerdict) -> ThresholdsFile | None:
    """The file with the run as its baseline and anchor; None if too few of its answers have a score."""
    run = verdict.case.completed.run
    columns = ([mark for own in run.marks(rule).values() for mark in own] for rule in verdict.case.gate.rules)
    if all(marks.count("failed") <= len(marks) / 2 and scores_in(marks) for marks in columns):
        return anchored_at_baseline(with_baseline(verdict.file, verdict.results, run))
    return None


def _still_found(moved: ThresholdsFile, verdict: GateVerdict) -> Iterator[str]:
    try:
        again = gate_results(moved, verdict.results, max_unscored=verdict.case.max_unscored)
    except InputError as error:
        yield str(error)
    else:
        yield from (each.finding.claim for each in again.found if each.finding.severity >= Severity.FAILURE)
