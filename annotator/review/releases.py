"""The weekly release: bringing a run in, deciding, and moving the thresholds file with the decision."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

from annotator.review.checks import check_of, go_on_with_checks, plan_check, store_check
from annotator.review.importing import remembered_names
from annotator.review.notify import why_nobody_is_told
from annotator.store.access import Access
from annotator.store.notes import read_note, write_note
from annotator.store.stored_study import StoredStudy
from calibration.errors import InputError, Problem
from calibration.gate.baseline import is_run, version_in
from calibration.gate.file import ThresholdsFile, read_thresholds
from calibration.gate.requests import GateRequest, ReleaseRequest
from calibration.gate.results import Results
from calibration.gate.verdict import GateVerdict, gate_results, import_options, read_runs
from calibration.identity import canonical, digest
from calibration.importers.options import ImportOptions
from calibration.io.files import drafted
from calibration.releases.decided_file import accepted_file, file_after, stands_on
from calibration.releases.record import is_release_of, release_record
from calibration.releases.run_rows import answer_key, run_rows
from calibration.study.merge import Merged, merge
from calibration.study.model import Study
from calibration.study.records import Release, ReleaseDecision, Subject
from calibration.study.tables import RELEASE_DECISIONS, RELEASES
from calibration.topics.releases.history import check_row
from calibration.topics.releases.peoples_check import ReleaseCheck
from calibration.topics.releases.sentences import before_accepting, verdict_paragraph

_LONGEST_REASON = 2000
# For each release, where the thresholds file is that `release` moved.
_MOVED_FILES = "moved thresholds files"


@dataclass(frozen=True)
class OpenedRelease:
    """A run that the study now has as a release. It has no `verdict` where the file has moved on to it already."""

    release: Release
    verdict: GateVerdict | None
    warnings: tuple[Problem, ...]
    # What there was to store.
    merges: Sequence[Merged] = ()
    is_news: bool = False


@dataclass
class _Part:
    """As much of the study as one release needs, with the other releases' heads."""

    study: Study
    # The version of each answer that it lacks, by id.
    left_out: Mapping[str, str]
    merges: list[Merged] = field(default_factory=list)

    def take_in(self, run: Results, options: ImportOptions, name: str, like: str | None = None) -> list[Problem]:
        rows, warnings = run_rows(run, options, self.study, name, like, self.left_out)
        self.merges.append(merged := merge(self.study, rows))
        self.study = merged.study
        return list(dict.fromkeys([*warnings, *merged.warnings]))


def open_release(access: Access, file: ThresholdsFile, request: ReleaseRequest) -> OpenedRelease:
    """Gate a run, import it and record the verdict. Doing so again with the same files changes nothing.

    What the gate refuses as bad input, such as scores on another scale, stays out of the study.
    """
    with access.planning(partial(_plan, file=file, request=request)) as (stored, opened):
        release = opened.release
        stored.describe("import", f"Brought in the release {release.version}, against {release.baseline_version}")
        for merged in opened.merges:
            stored.apply(merged)
        stored.add(RELEASES, [release] if opened.is_news else [])
    return opened


def _part_for(stored: StoredStudy, file: ThresholdsFile, runs: list[Results], *names: str | None) -> _Part:
    """The versions in use, those that the file or the runs name, and those with no other texts than a run's."""
    own_texts = [{canonical(row.item.answer) for row in run.rows} for run in runs]
    texts, version_of = defaultdict(set), {}
    for item_id, version, answer in stored.answer_texts():
        texts[version].add(canonical(answer))
        version_of[item_id] = version
    wanted = {*names, *(run.version for run in runs), file.baseline_version, file.anchor and file.anchor.version}
    wanted |= {version for version, own in texts.items() if own in own_texts}
    heads = stored.release_heads()
    versions = stored.versions_in_use(stored.past_releases() - wanted)
    study = stored.load_part(versions, with_excluded=True)
    if len(runs) == 1 and not version_in(study, file, file.gate().baseline, file.rules):
        # The baseline may be an old release under another name.
        return _Part(stored.load(with_excluded=True), {})
    releases = (*(each for each in heads.releases if each.version not in versions), *study.releases)
    study = replace(study, releases=releases, release_decisions=heads.release_decisions)
    return _Part(study, {item_id: version for item_id, version in version_of.items() if version not in versions})


def _plan(stored: StoredStudy, file: ThresholdsFile, request: ReleaseRequest) -> OpenedRelease:
    options = import_options(request, file).but(remembered=remembered_names(stored))
    run, old = read_runs(file, request.as_request(GateRequest), options)
    part, warnings = _part_for(stored, file, [run, old] if old else [run], options.version), []
    study = part.study
    same = [each for each in study.current_releases.values() if _is_same_run(study, each, run)]
    if own := next((each for each in same if stands_on(file, each)), None):
        return OpenedRelease(own, None, tuple(_renamed(own, options)))
    other_baseline = old if old and not is_run(file.gate().baseline, old, file.rules) else None
    if other_baseline:
        warnings.append(Problem(f"{other_baseline.source} is not the file's baseline. The run is compared with it."))
    verdict = gate_results(file, run, other_baseline, max_unscored=request.max_unscored)
    name = options.version or (same[-1].version if same else _name_for(study, run, file))
    if old:
        held = (v for v in study.versions if old.has_text and _answers(study, v) == _answers_of(old))
        wanted = old.version if other_baseline else file.baseline_version
        baseline = next(held, None) or _free_name(study, old, wanted, {name, *part.left_out.values()})
        warnings += part.take_in(old, options.but(version=None), baseline)
    else:
        baseline = _required_baseline(study, file)
        if baseline != file.baseline_version:
            warnings.append(Problem(f"{baseline} is the same run as the file's baseline, so it is taken as that."))
    for known in [each for each in same if each.baseline_version == baseline][-1:]:
        name, warnings = known.version, [*warnings, *_renamed(known, options)]
    _require_own_name(study, run, name, baseline, same)
    warnings += part.take_in(run, options, name, baseline)
    release = release_record(verdict, part.study, name, baseline, datetime.now(UTC))
    warnings += [*map(Problem, verdict.warnings()), *_file_is_behind(study, file, release)]
    return OpenedRelease(
        release, verdict, tuple(warnings), part.merges, is_news=release != study.current_releases.get(name)
    )


def _is_same_run(study: Study, release: Release, run: Results) -> bool:
    texts = {canonical(item.answer) for item in study.items_by_version.get(release.version, ())}
    # The texts alone rule most out, and are quick to compare.
    if texts != {canonical(row.item.answer) for row in run.rows}:
        return False
    return _answers(study, release.version) == _answers_of(run) and is_release_of(release, run)


def _renamed(release: Release, options: ImportOptions) -> Iterator[Problem]:
    if options.version not in (None, release.version):
        yield Problem(f"The study has this run already, as {release.version}.")


def _file_is_behind(study: Study, file: ThresholdsFile, release: Release) -> Iterator[Problem]:
    for version, known in study.current_releases.items():
        if stands_on(file, known) and version not in study.accepted_releases:
            yield Problem(f"The file's anchor, {version}, is no longer accepted. Reject it to put the file back.")
    for latest in study.accepted_releases[-1:]:
        if latest not in (release.version, release.anchor_version, release.baseline_version):
            yield Problem(
                f"People last accepted {latest}, but this file's baseline is {file.baseline_version}. It may be old."
            )


def _name_for(study: Study, run: Results, file: ThresholdsFile) -> str:
    """Its own name if that is like `v4` and free. CI's file may be called `results` every week."""
    is_free = run.version != file.baseline_version and not _holds_other_answers(study, run.version, run)
    if is_free and any(map(str.isdigit, run.version)):
        return run.version
    return f"{run.version}-{digest(sorted(_answers_of(run)))[-6:]}"


def _required_baseline(study: Study, file: ThresholdsFile) -> str:
    if (found := version_in(study, file, file.gate().baseline, file.rules)) is None:
        other = " Its own version of that name has other scores." if file.baseline_version in study.versions else ""
        raise InputError(
            f"The study lacks the file's baseline, {file.baseline_version}, whose answers are to be shown beside the "
            f"new ones.{other}",
            "Give its results with `--baseline RESULTS`.",
        )
    return found.version


def _answers(study: Study, version: str) -> set[tuple[str, str]]:
    return set(map(answer_key, study.items_by_version.get(version, ())))


def _answers_of(run: Results) -> set[tuple[str, str]]:
    return _answers(run.study, run.rows[0].item.version)


def _holds_other_answers(study: Study, version: str, run: Results) -> bool:
    return not _answers(study, version) <= _answers_of(run)


def _free_name(study: Study, run: Results, wanted: str, taken: set[str]) -> str:
    """CI's file may be called `results` every week."""
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(name for name in names if name not in taken and not _holds_other_answers(study, name, run))


def _require_own_name(study: Study, run: Results, name: str, baseline: str, same: list[Release]) -> None:
    if name == baseline:
        raise InputError(f"{name} is the file's baseline already.", "Give this run a name of its own with `--version`.")
    if _holds_other_answers(study, name, run):
        raise InputError(
            f"The study already has other answers as {name}.", "Give this run a name of its own with `--version`."
        )
    if name in study.accepted_releases and all(each.version != name for each in same):
        raise InputError(
            f"{name} was accepted with other scores or questions.", "Give this run a name of its own with `--version`."
        )
    if excluded := {name, baseline} & study.excluded(Subject.VERSION):
        raise InputError(f"The version {min(excluded)} is excluded, so nobody can read it. Bring it back first.")


def begin_check(access: Access, version: str, request: ReleaseRequest) -> tuple[str | None, list[Problem]]:
    """What was asked of people, and the warnings. A study without reviewers keeps the release all the same."""
    with access.reading() as stored:
        check = check_of(stored, version)
    if check.tasks:
        with access.writing() as stored:
            go_on_with_checks(stored, news_in={task.batch for own in check.tasks.values() for task in own})
    if request.questions == 0 or ((check.tasks or version in check.study.decision_on_release) and not request.more):
        return None, []
    work_out = partial(plan_check, version=version, questions=request.questions, seed=request.seed, more=request.more)
    try:
        with access.planning(work_out) as (stored, deal):
            asked = store_check(stored, deal)
    except InputError as error:
        return None, [error.problem]
    warning = why_nobody_is_told() if asked else request.more and "No changed question is left to read."
    return asked, [Problem(warning)] if warning else []


def decide_release(
    stored: StoredStudy,
    check: ReleaseCheck,
    choice: Literal["accepted", "rejected"],
    reason: str,
    by: str,
    *,
    override: bool = False,
    at: datetime | None = None,
) -> ReleaseDecision:
    """Record the lead's decision with the verdict as it stands. A later one replaces it, and the same again is none."""
    version, reason, accepting = check.release.version, " ".join(reason.split()), choice == "accepted"
    if not 0 < len(reason) <= _LONGEST_REASON:
        raise InputError(f"Give a reason, of up to {_LONGEST_REASON:,} characters. It is kept with the decision.")
    standing = check.study.decision_on_release.get(version)
    if standing and (standing.choice, standing.reason) == (choice, reason):
        return standing
    row = replace(check_row(check), advice=check.advice_so_far, decided=None)
    if accepting and check.needs_override and not override:
        waiting = " People's check is not finished." if check.advice == "wait" else ""
        said = " ".join([f"{verdict_paragraph(row)}{waiting}", *before_accepting(row)])
        raise InputError(
            f"{version} was not accepted, as the advice is not to. {said}",
            "You can accept it all the same with `--override`.",
        )
    decision = ReleaseDecision(
        version=version,
        choice=choice,
        reason=reason,
        decided_by=by,
        decided_at=at or datetime.now(UTC),
        evidence=verdict_paragraph(row),
        release_digest=check.release.release_digest,
        override=accepting and check.needs_override,
        is_reference=accepting and (override or check.is_shown_no_worse),
    )
    if accepting:
        accepted_file(check.release, decision)  # refuses a run that can't be a baseline
    stored.describe("release_decision", f"{choice.capitalize()} the release {version}")
    stored.add(RELEASE_DECISIONS, [decision])
    return decision


def move_file(stored: StoredStudy, path: Path, release: Release, decision: ReleaseDecision | None) -> str | None:
    """Have the thresholds file follow a decision, and say so. It is written now, and put in place with the commit."""
    file = read_thresholds(path)
    if (moved := file_after(file, release, decision)).to_text() == file.to_text():
        return None
    stored.transaction.ending.enter_context(drafted(path, moved.to_text()))
    write_note(stored, _MOVED_FILES, read_note(stored, _MOVED_FILES) | {release.release_digest: str(path.resolve())})
    return f"Wrote {path}, with {moved.baseline_version} as its baseline. Commit it."


def move_files_after_undo(stored: StoredStudy, before: Study, after: Study) -> Iterator[str]:
    """The same for the files that `release` moved, where an undo has changed what is accepted."""
    paths, releases = read_note(stored, _MOVED_FILES), {**before.current_releases, **after.current_releases}
    lost = [version for version in reversed(before.accepted_releases) if version not in after.accepted_releases]
    for version in [*lost, *(each for each in after.accepted_releases if each not in before.accepted_releases)]:
        release = before.current_releases[version] if version in lost else releases[version]
        if (path := paths.get(release.release_digest)) and Path(path).is_file():
            try:
                yield move_file(stored, Path(path), release, after.decision_on_release.get(version)) or ""
            except InputError as error:
                yield f"{path} stays as it is. {error}"


def file_of_accepted(study: Study, version: str) -> ThresholdsFile | None:
    """The thresholds file as it was when the release was accepted; None unless it is."""
    if version not in study.accepted_releases:
        return None
    return accepted_file(study.current_releases[version], study.decision_on_release[version])
