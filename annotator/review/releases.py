"""The weekly release: bringing a run in, asking people to check it, and deciding."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count
from typing import Literal

from annotator.review.batches.assign import BatchPlan, plan_drawn, store_plan
from annotator.review.batches.sampling import Candidate, Draw
from annotator.review.importing import remembered_names
from annotator.review.lead_view import without_own_queue
from annotator.review.team import with_links
from annotator.store.studies import StoredStudy
from calibration.analysis.evidence import Evidence
from calibration.analysis.gating import unanswered_flags
from calibration.analysis.releases.check import checkable, checked_criteria, drawn_ids, release_checks, score_moves
from calibration.analysis.releases.draw import pair_versions, spread_draw
from calibration.analysis.releases.rows import ReleaseCheck
from calibration.errors import InputError, Problem
from calibration.gate.baseline import is_run, version_in
from calibration.gate.file import ThresholdsFile
from calibration.gate.release import accepted_file, answer_key, release_record, run_rows
from calibration.gate.requests import GateRemedy, GateRequest, ReleaseRequest
from calibration.gate.results import Results
from calibration.gate.verdict import Verdict, gate_results, import_options, read_runs
from calibration.identity import digest
from calibration.importers.options import ImportOptions
from calibration.report.releases.latest import evidence_sentence
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.records import Release, ReleaseDecision
from calibration.study.tables import RELEASE_DECISIONS, RELEASES
from calibration.wording import counted

_READERS = 2
_LONGEST_REASON = 2000


@dataclass(frozen=True)
class Opened:
    """A run that the study now has as a release."""

    release: Release
    verdict: Verdict
    warnings: tuple[Problem, ...]


def release_of(study: Study, version: str) -> Release | None:
    return next((each for each in reversed(study.releases) if each.version == version), None)


def open_release(stored: StoredStudy, file: ThresholdsFile, request: ReleaseRequest) -> Opened:
    """Gate a run, import it and record the verdict. Doing so again with the same files changes nothing.

    What the gate refuses as bad input, such as scores on another scale, stays out of the study.
    """
    options = replace(import_options(request), remembered=remembered_names(stored))
    run, old = read_runs(file, request.as_request(GateRequest), options)
    warnings = []
    other_baseline = old if old and not is_run(file.gate().baseline, old, file.rules) else None
    if other_baseline:
        warnings.append(Problem(f"{other_baseline.source} is not the file's baseline. The run is compared with it."))
    verdict = gate_results(file, run, other_baseline, max_unscored=request.max_unscored)
    study = stored.load(with_excluded=True)
    name = options.version or _name_for(study, run, file)
    if old:
        held = (v for v in study.versions if old.has_text and _answers(study, v) == _answers_of(old))
        wanted = old.version if other_baseline else file.baseline_version
        baseline_version = next(held, None) or _free_name(study, old, wanted, name)
        warnings += _import_run(stored, old, replace(options, version=None), baseline_version)
    else:
        baseline_version = _required_baseline(study, file)
        if baseline_version != file.baseline_version:
            warnings.append(
                Problem(f"{baseline_version} is the same run as the file's baseline, so it is taken as that.")
            )
    _require_own_name(study, run, name, baseline_version)
    warnings += _import_run(stored, run, options, name, baseline_version)
    known = release_of(study, name)
    release = release_record(verdict, study, name, baseline_version, known.opened_at if known else _now())
    if release != known:
        stored.add(RELEASES, [release])
    stored.describe("import", f"Brought in the release {name}, against {baseline_version}")
    return Opened(release, verdict, tuple(warnings))


def _name_for(study: Study, run: Results, file: ThresholdsFile) -> str:
    """Its own name if that is like `v4` and free. CI's file may be called `results` every week."""
    is_free = run.version != file.baseline_version and not _holds_other_answers(study, run.version, run)
    if is_free and any(map(str.isdigit, run.version)):
        return run.version
    return f"{run.version}-{digest(sorted(_answers_of(run)))[-6:]}"


def _now() -> datetime:
    return datetime.now(UTC)


def _required_baseline(study: Study, file: ThresholdsFile) -> str:
    if (found := version_in(study, file, file.gate().baseline, file.rules)) is None:
        other = " Its own version of that name has other scores." if file.baseline_version in study.versions else ""
        raise InputError(
            f"The study lacks the file's baseline, {file.baseline_version}, whose answers are to be shown beside the "
            f"new ones.{other}",
            remedy=GateRemedy.BRING_BASELINE,
        )
    return found.version


def _answers(study: Study, version: str) -> set[tuple[str, str]]:
    return {answer_key(item) for item in study.items if item.version == version}


def _answers_of(run: Results) -> set[tuple[str, str]]:
    return _answers(run.study, run.rows[0].item.version)


def _holds_other_answers(study: Study, version: str, run: Results) -> bool:
    return not _answers(study, version) <= _answers_of(run)


def _free_name(study: Study, run: Results, wanted: str, taken: str) -> str:
    """CI's file may be called `results` every week."""
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(name for name in names if name != taken and not _holds_other_answers(study, name, run))


def _require_own_name(study: Study, run: Results, name: str, baseline_version: str) -> None:
    known = release_of(study, name)
    if name == baseline_version:
        raise InputError(f"{name} is the file's baseline already.", remedy=GateRemedy.NAME_NEW_VERSION)
    if _holds_other_answers(study, name, run):
        raise InputError(f"The study already has other answers as {name}.", remedy=GateRemedy.NAME_NEW_VERSION)
    if known and known.baseline_version != baseline_version:
        raise InputError(
            f"{name} is already a release against {known.baseline_version}, not {baseline_version}.",
            remedy=GateRemedy.NAME_NEW_VERSION,
        )


def _import_run(
    stored: StoredStudy, run: Results, options: ImportOptions, name: str, like: str | None = None
) -> list[Problem]:
    study = stored.load(with_excluded=True)
    rows, warnings = run_rows(run, options, study, name, like)
    merged = merge(study, rows)
    stored.apply(merged)
    return list(dict.fromkeys([*warnings, *merged.warnings]))


def ask_people(
    stored: StoredStudy, version: str, questions: int, seed: int | None = None, reviewers: Sequence[str] = ()
) -> BatchPlan | None:
    """Give reviewers blind tasks on changed questions that the check doesn't have yet. None if there are none."""
    study, linked = stored.load(), with_links(stored)
    evidence, release = Evidence(study), _required(study, version)
    criteria, drawn = checked_criteria(evidence, release), drawn_ids(evidence, version)
    frame = checkable(evidence, pair_versions(study, release.baseline_version, version), criteria)
    pool = [pair for pair in frame if pair.new.id not in drawn]
    if not pool:
        return None
    readers = sum(member.name in linked for member in study.members)
    if not readers:
        raise InputError("The study has no reviewers to check the release.", remedy=GateRemedy.INVITE_REVIEWERS)
    size, seed = min(questions, len(pool)), secrets.randbelow(10**6) if seed is None else seed
    picked = spread_draw(pool, score_moves(evidence, release, pool), size, random.Random(seed))
    taken = {batch.name for batch in stored.load(with_excluded=True).batches}
    name = next(name for number in count(1) if (name := f"check-{version[:100]}-{number}") not in taken)
    draw = Draw(
        unit="questions",
        size=size,
        seed=seed,
        name=name,
        criteria=criteria,
        reviewers=reviewers,
        overlap=min(_READERS, readers),
    )
    chances = {item.id: size / len(pool) for pair in frame for item in (pair.old, pair.new)}
    plan = plan_drawn(study, draw, linked, [Candidate((pair.old, pair.new)) for pair in picked], chances)
    method = f"among those that changed from {release.baseline_version} to {version}"
    plan = replace(plan, batch=replace(plan.batch, release=version, method=method))
    store_plan(stored, plan)
    stored.describe("batch", f"Drew {name}: {counted(size, 'question')} to check the release {version}")
    return plan


def _required(study: Study, version: str) -> Release:
    release = release_of(study, version)
    if release is None or not {version, release.baseline_version} <= set(study.versions):
        raise InputError(f"The study has no release {version!r}, or no longer has its answers or its baseline's.")
    return release


def current_check(study: Study, version: str, lead: str | None = None) -> ReleaseCheck:
    """A release as it stands, without what is in this lead's own queue."""
    _required(study, version)
    evidence = Evidence(without_own_queue(study, lead)[0] if lead else study)
    return next(each for each in release_checks(evidence, unanswered_flags(evidence)) if each.version == version)


def decide_release(
    stored: StoredStudy,
    version: str,
    choice: Literal["accepted", "rejected"],
    reason: str,
    by: str,
    at: datetime | None = None,
) -> None:
    """Record the lead's decision with the evidence as it stands. A later decision replaces it."""
    study, reason = stored.load(), " ".join(reason.split())
    if not 0 < len(reason) <= _LONGEST_REASON:
        raise InputError(f"Give a reason, of up to {_LONGEST_REASON:,} characters. It is kept with the decision.")
    evidence = evidence_sentence(current_check(study, version, by))
    decision = ReleaseDecision(
        version=version, choice=choice, reason=reason, decided_by=by, decided_at=at or _now(), evidence=evidence
    )
    if choice == "accepted":
        accepted_file(_required(study, version), decision)  # refuses a run that can't be a baseline
    stored.add(RELEASE_DECISIONS, [decision])
    stored.describe("release_decision", f"{choice.capitalize()} the release {version}")


def file_of_accepted(study: Study, version: str) -> ThresholdsFile | None:
    """The thresholds file to commit; None unless the release is accepted."""
    decision = study.decision_on_release.get(version)
    if decision is None or decision.choice != "accepted":
        return None
    return accepted_file(_required(study, version), decision)
