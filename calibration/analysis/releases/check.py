"""What people found when they checked a release, and what follows from it."""

from collections.abc import Sequence

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.releases.draw import Pair, Pairing, pair_versions
from calibration.analysis.releases.rows import Advice, Decided, JudgesChange, People, PeoplesChange, ReleaseCheck
from calibration.stats.betting import anytime_mean
from calibration.stats.estimate import Estimate, Flags, Floats, Ints, undefined, with_interval, without_interval
from calibration.study.model import Study
from calibration.study.records import JudgedChange, Release
from calibration.study.steps import open_steps

# The chance that people are ever said to find an equal version worse, on any criterion.
_RISK = 0.05
# An estimate this far down, though not established, is too much to wave through.
_DOUBTFUL_DROP = 0.1
_GRAVEST_FIRST: tuple[People, ...] = ("waiting", "worse", "unclear", "better")
_NOT_RATED = "No changed question has been rated yet."


def whole_run_change(
    differences: Floats, groups: Ints, *, changed: int, lost: int, questions: int, criteria: int = 1
) -> Estimate:
    """People's change over all `questions`, from an even draw among the `changed` ones.

    Unchanged questions count as no change, and each of the `lost`, which the run doesn't answer, as a loss.
    """
    known = -lost / questions
    if not changed:
        return without_interval(known, 0, "No answer changed.")
    mean = anytime_mean(differences, groups, risk=_RISK / max(2, criteria), empty=_NOT_RATED)
    if mean.value is None or mean.low is None or mean.high is None:
        return mean
    value, low, high = (known + end * changed / questions for end in (mean.value, mean.low, mean.high))
    return with_interval(value, low, high, mean.n)


def people_verdict(change: Estimate) -> People | None:
    if not change.n:
        return None
    if change.is_below(0):
        return "worse"
    return "better" if change.is_above(0) else "unclear"


def advise(gate: str, changes: Sequence[Estimate], matters: float, *, failed_otherwise: bool = False) -> Advice:
    """Ship or not, from the gate's verdict and people's change on each criterion.

    A failed gate stands if people's estimate also fell by what `matters`.
    """
    if any(change.is_below(0) for change in changes):
        return "dont_ship"
    drop = max((-change.value for change in changes if change.value is not None), default=None)
    if gate == "failed":
        if drop is None or (drop > 0 and drop >= matters - 1e-9):
            return "dont_ship"
        return "open" if failed_otherwise else "ship"
    if gate == "passed":
        return "open" if drop is not None and drop >= max(_DOUBTFUL_DROP, matters) - 1e-9 else "ship"
    return "ship" if changes and all(change.is_above(-matters) for change in changes) else "open"


def checked_criteria(evidence: Evidence, release: Release) -> list[str]:
    """The gated criteria that people can rate; failing those, the rubric's first."""
    gated = [each.criterion for each in release.changes if each.criterion in evidence.labels]
    return list(dict.fromkeys(gated)) or list(evidence.labels)[:1]


def checkable(evidence: Evidence, pairing: Pairing, criteria: Sequence[str]) -> list[Pair]:
    """The changed questions on which reviewers can be asked something of both answers."""
    asked = [evidence.labels[name].criterion for name in criteria]
    side_by_side = (pair for pair in pairing.changed if pair.old.question_id == pair.new.question_id)
    return [pair for pair in side_by_side if any(c.applies_to(pair.old) and c.applies_to(pair.new) for c in asked)]


def score_moves(evidence: Evidence, release: Release, pairs: Sequence[Pair]) -> list[float]:
    """How the score of the release's first judge moved on each pair; 0 where that is not known."""
    judges = (evidence.scores_of(each.criterion, each.judge) for each in release.changes)
    scores = next(filter(None, judges), None)
    if scores is None:
        return [0.0] * len(pairs)
    moves = [scores.values[evidence.index[pair.new.id]] - scores.values[evidence.index[pair.old.id]] for pair in pairs]
    return [float(move) for move in np.nan_to_num(moves)]


def drawn_ids(evidence: Evidence, version: str) -> set[str]:
    """The answers that were drawn for a version's check, in batches that still stand."""
    study = evidence.study
    batches = {batch.name for batch in study.batches if batch.release == version and not batch.cancelled}
    return {sample.item_id for sample in study.samples if sample.batch in batches}


def release_checks(evidence: Evidence, unanswered: Flags) -> list[ReleaseCheck]:
    """Every release whose answers the study has, oldest first."""
    study = evidence.study
    releases = {release.version: release for release in study.releases}.values()
    standing = [each for each in releases if {each.version, each.baseline_version} <= set(study.versions)]
    return [_check(evidence, each, unanswered) for each in sorted(standing, key=lambda each: each.opened_at)]


def _check(evidence: Evidence, release: Release, unanswered: Flags) -> ReleaseCheck:
    study, names = evidence.study, checked_criteria(evidence, release)
    pairing = pair_versions(study, release.baseline_version, release.version)
    pool, drawn_answers = checkable(evidence, pairing, names), drawn_ids(evidence, release.version)
    drawn = [pair for pair in pool if pair.new.id in drawn_answers]
    batches = {batch.name for batch in study.batches if batch.release == release.version}
    in_hand = (task for task, steps in open_steps(study) if steps and task.batch in batches and not task.skipped)
    unfinished = len({frozenset(task.item_ids) for task in in_hand})
    criteria = tuple(
        _on_criterion(evidence, name, pairing, drawn, unanswered, len(names), unfinished) for name in names
    )
    advice = advise(
        release.gate,
        [each.change for each in criteria if each.change.n],
        release.max_drop / 100,
        failed_otherwise=release.failed_otherwise,
    )
    verdicts = {each.people for each in criteria}
    return ReleaseCheck(
        version=release.version,
        baseline_version=release.baseline_version,
        anchor_version=release.anchor_version,
        opened_on=release.opened_at.date().isoformat(),
        gate=release.gate,
        gate_reasons=release.reasons,
        failed_otherwise=release.failed_otherwise,
        max_drop=release.max_drop,
        by_judge=tuple(map(_judges_change, release.changes)),
        questions=len(pairing.pairs) + len(pairing.missing),
        changed=len(pairing.changed),
        drawn=len(drawn),
        undrawn=len(pool) - len(drawn),
        unfinished=unfinished,
        by_people=criteria,
        people=next((verdict for verdict in _GRAVEST_FIRST if verdict in verdicts), None),
        advice="wait" if unfinished else advice,
        decided=_decided(study, release.version),
    )


def _judges_change(row: JudgedChange) -> JudgesChange:
    reason = None if row.low is not None else "The gate gave no interval in points of acceptance."
    change = Estimate(value=row.value, low=row.low, high=row.high, n=row.n, reason=reason)
    return JudgesChange(criterion=row.criterion, judge=row.judge, since=row.since, fired=row.fired, change=change)


def _decided(study: Study, version: str) -> Decided | None:
    row = study.decision_on_release.get(version)
    if row is None:
        return None
    return Decided(choice=row.choice, reason=row.reason, by=row.decided_by, on=row.decided_at.date().isoformat())


def _on_criterion(
    evidence: Evidence,
    criterion: str,
    pairing: Pairing,
    drawn: Sequence[Pair],
    unanswered: Flags,
    criteria: int,
    unfinished: int,
) -> PeoplesChange:
    labels, index, asked = evidence.labels[criterion], evidence.index, evidence.asked(criterion)

    def is_asked(pair: Pair) -> bool:
        return bool(asked[index[pair.old.id]] and asked[index[pair.new.id]])

    rated = [p for p in drawn if is_asked(p) and labels.settled[index[p.old.id]] and labels.settled[index[p.new.id]]]
    old = np.array([index[pair.old.id] for pair in rated], dtype=int)
    new = np.array([index[pair.new.id] for pair in rated], dtype=int)
    # As in the gate, a decline is not accepted, although reviewers may well find it faithful.
    accepted = np.where(unanswered, 0.0, np.nan_to_num(labels.verdicts, nan=0.5))
    differences = accepted[new] - accepted[old]
    missing = [index[item.id] for item in pairing.missing if asked[index[item.id]]]
    questions = sum(map(is_asked, pairing.pairs)) + len(missing)
    change = undefined(0, "The criterion applies to no question of both versions.")
    if questions:
        change = whole_run_change(
            differences,
            evidence.groups[old],
            changed=sum(map(is_asked, pairing.changed)),
            lost=int(np.sum(~unanswered[missing])),
            questions=questions,
            criteria=criteria,
        )
    return PeoplesChange(
        criterion=criterion,
        change=change,
        people="waiting" if unfinished else people_verdict(change),
        worse=int(np.sum(differences < 0)),
        better=int(np.sum(differences > 0)),
        undecided=int(np.sum(accepted[np.concatenate([old, new])] == 0.5)),
    )
