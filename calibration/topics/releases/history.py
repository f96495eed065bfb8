"""The report's rows on releases: each one as it stands, acceptance from version to version, and what was ticked."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from calibration.analysis.evidence import Evidence
from calibration.stats.estimate import Estimate, undefined
from calibration.study.current_ratings import latest
from calibration.study.records import JudgedChange, ReleaseDecision
from calibration.topics.releases.peoples_check import EstimatedChange, ReleaseCheck, Standing, gravest
from calibration.topics.releases.rows import (
    Decided,
    JudgesChange,
    People,
    PeoplesChange,
    ReasonCount,
    ReleaseCheckRow,
    VersionRow,
)
from calibration.topics.topic import Topic

if TYPE_CHECKING:
    from calibration.topics.versions import PassRate

_NOT_READ = "People have not read this version as a release."
_GRAVEST_FIRST: tuple[People, ...] = ("waiting", "worse", "unclear", "better")


def release_checks(evidence: Evidence) -> tuple[ReleaseCheckRow, ...]:
    """Every release whose answers the study has, oldest first."""
    study = evidence.with_checks
    standing = [release for version, release in study.current_releases.items() if version in study.items_by_version]
    return tuple(check_row(ReleaseCheck(study, release, evidence.unanswered_ids)) for release in standing)


def check_row(check: ReleaseCheck) -> ReleaseCheckRow:
    release, decision = check.release, check.study.decision_on_release.get(check.release.version)
    # The release has one size: that of the comparison of the whole run which speaks most against it.
    whole = [each for each in check.outcomes if not each.scope.part]
    read = [each for each in whole if any(change.is_known for change in each.changes)] or whole
    shown = [each for each in read if each.advice == gravest(other.advice for other in read)][:1]
    by_people = tuple(_peoples(check, each, change) for each in shown for change in each.changes)
    others = (each for each in check.outcomes if not any(each is other for other in shown))
    uncleared = (cause for each in check.outcomes if not each.by_people for cause in each.scope.causes)
    return ReleaseCheckRow(
        version=release.version,
        baseline_version=release.baseline_version,
        anchor_version=release.anchor_version,
        reference_version=release.reference_version or release.baseline_version,
        opened_on=release.opened_at.date().isoformat(),
        gate=release.gate,
        gate_reasons=release.reasons,
        failed_otherwise=release.failed_otherwise,
        uncleared=tuple(dict.fromkeys(cause.claim for cause in (*check.standing_causes, *uncleared))),
        stays_red=release.stays_red,
        max_drop=release.max_drop,
        bad_drop=round(100 * check.bad_drop, 6),
        by_judge=tuple(map(_judges, release.changes)),
        questions=sum(
            len(own) for each in shown for own in (each.scope.changed, each.scope.unchanged, each.scope.missing)
        ),
        changed=sum(len(each.scope.changed) for each in shown),
        drawn=len(check.tasks),
        undrawn=len({pair.ids for scope in check.scopes for pair in check.undrawn(scope)}),
        unfinished=len({frozenset(task.item_ids) for task in check.in_hand}),
        unread=len({pair.ids for scope in check.scopes for pair in check.unread(scope)}),
        blind=all(task.drawn_for for own in check.tasks.values() for task in own),
        by_people=by_people,
        parts=tuple(_peoples(check, each, change) for each in others for change in each.changes if change.is_known),
        modes_rose=tuple(_modes_that_rose(check, by_people)),
        people=next((each for each in _GRAVEST_FIRST if any(row.people == each for row in by_people)), None),
        advice=check.advice,
        needs_override=check.needs_override,
        decided=_decided(decision) if decision else None,
    )


def _modes_that_rose(check: ReleaseCheck, by_people: Sequence[PeoplesChange]) -> list[str]:
    rose = {each.criterion: each.fired for each in check.release.changes if each.since == "baseline"}
    rose |= {
        each.criterion: each.change.is_below(0) for each in by_people if each.change.n and each.people != "waiting"
    }
    return [mode.name for mode in check.study.rubric.modes if rose.get(mode.name)]


def _decided(row: ReleaseDecision) -> Decided:
    day = row.decided_at.date().isoformat()
    return Decided(choice=row.choice, reason=row.reason, by=row.decided_by, on=day, override=row.override)


def _judges(row: JudgedChange) -> JudgesChange:
    reason = None if row.low is not None else "The gate gave no interval in points of acceptance."
    change = Estimate(value=row.value, low=row.low, high=row.high, n=row.n, reason=reason)
    return JudgesChange(criterion=row.criterion, judge=row.judge, since=row.since, fired=row.fired, change=change)


def _peoples(check: ReleaseCheck, outcome: Standing, change: EstimatedChange) -> PeoplesChange:
    estimate = change.belief.estimate(len(change.found)) if change.is_known else undefined(0, _NOT_READ)
    people: People | None = "worse" if estimate.is_below(0) else "better" if estimate.is_above(0) else "unclear"
    split = 0
    for pair in change.found:
        readers = check.verdicts[pair.ids, change.criterion].values()
        split += sum(2 * sum(each[item_id] for each in readers) == len(readers) for item_id in pair.ids)
    return PeoplesChange(
        criterion=change.criterion,
        against=outcome.scope.against,
        part=outcome.scope.part,
        change=estimate,
        people="waiting" if check.advice == "wait" else people if change.is_known else None,
        advice=outcome.advice,
        changed=len(outcome.scope.changed),
        worse=change.worse,
        better=change.better,
        undecided=split,
    )


def contradictions(rates: Sequence[PassRate], checks: Sequence[ReleaseCheckRow]) -> Iterator[tuple[str, str]]:
    """The versions whose acceptance is withheld, each with why. A check compares the same questions, so it wins."""
    shares = {(row.criterion, row.version): row.rate.value for row in rates}
    for check in checks:
        for each in check.by_people:
            new, old = (shares.get((each.criterion, version)) for version in (check.version, each.against))
            if (
                new is not None
                and old is not None
                and (each.change.is_above(new - old) or each.change.is_below(new - old))
            ):
                yield check.version, f"People's check against {each.against} contradicts what its ratings suggest."


def release_rows(
    evidence: Evidence, rates: Sequence[PassRate], checks: Sequence[ReleaseCheckRow]
) -> Iterator[VersionRow]:
    """Each version's acceptance beside the verdicts on it: by name those before any release, then releases by date."""
    by_version = {check.version: check for check in checks}

    def place(row: PassRate) -> tuple[int, int, list[str]]:
        as_release = list(by_version).index(row.version) if row.version in by_version else -1
        by_name = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", row.version.casefold())]
        return list(evidence.labels).index(row.criterion), as_release, by_name

    for row in sorted(rates, key=place):
        check = by_version.get(row.version)
        found = next((each for each in check.by_people if each.criterion == row.criterion), None) if check else None
        yield VersionRow(
            criterion=row.criterion,
            version=row.version,
            acceptance=row.rate,
            judge=row.judge,
            labels=row.rate.n,
            gate=check.gate if check else None,
            people=found.people if found else None,
            people_change=found.change if found else undefined(0, _NOT_READ),
        )


def ticked_reasons(evidence: Evidence, version: str) -> list[ReasonCount]:
    """The failure reasons on a version's rated answers, the most often ticked first."""
    study = evidence.with_checks
    ticked = [(rating.item_id, rating.reasons) for rating in (*study.current_ratings, *latest(study.readings))]
    own = {item_id for item_id, _ in ticked if study.item_by_id[item_id].version == version}
    for task in study.tasks:
        ticked += zip(task.item_ids, (task.reasons_a, task.reasons_b), strict=False)
    answers = defaultdict(set)
    for item_id, reasons in ticked:
        for reason in reasons if item_id in own else ():
            answers[study.rubric.name_today(reason)].add(item_id)
    counts = [ReasonCount(reason=reason, answers=len(ids), rated=len(own)) for reason, ids in answers.items()]
    return sorted(counts, key=lambda each: (-each.answers, each.reason))


TOPIC = Topic("releases", lambda evidence, report: replace(report, release_checks=release_checks(evidence)))
