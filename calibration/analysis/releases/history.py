"""Acceptance from version to version, and the failure reasons that reviewers ticked."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.gating import acceptance_chances
from calibration.analysis.judges.recommended import best_judge, candidates
from calibration.analysis.releases.rows import ReasonCount, ReleaseCheck, ReleaseRow
from calibration.analysis.scores import Scores
from calibration.stats.acceptance import Correction, Errors, correction, estimate_acceptance
from calibration.stats.estimate import Estimate, Flags, Floats, undefined
from calibration.stats.rates import rate

# A judge speaks for a version if it scored at least this share of the answers that were given.
_SCORED_ENOUGH = 0.5
_UNKNOWN = "No calibrated judge has scored this version, and none of its answers drawn at random has been rated."
_NOT_CHECKED = "People have not checked this version as a release."


def version_order(versions: Sequence[str], checks: Sequence[ReleaseCheck]) -> list[str]:
    """The versions that came before any release by name, with numbers as numbers, and then the releases by date."""

    def by_name(name: str) -> list[str]:
        return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())]

    released = [check.version for check in checks]
    return sorted(set(versions) - set(released), key=by_name) + released


def release_rows(evidence: Evidence, checks: Sequence[ReleaseCheck], unanswered: Flags) -> list[ReleaseRow]:
    """A row for each version, under each criterion that has ratings or a release."""
    by_version = {check.version: check for check in checks}
    checked = {each.criterion for check in checks for each in check.by_people}
    rows = []
    for criterion, labels in evidence.labels.items():
        if not labels.rated.any() and criterion not in checked:
            continue
        estimator = _Estimator(evidence, criterion, unanswered)
        for version in version_order(evidence.study.versions, checks):
            own = (evidence.versions == version) & evidence.asked(criterion)
            check = by_version.get(version)
            judge, acceptance = estimator.acceptance(version, own, check)
            found = next((each for each in check.by_people if each.criterion == criterion), None) if check else None
            rows.append(
                ReleaseRow(
                    criterion=criterion,
                    version=version,
                    acceptance=acceptance,
                    judge=judge,
                    labels=int(np.sum(own & labels.counting)),
                    gate=check.gate if check else None,
                    people=found.people if found else None,
                    people_change=found.change if found else undefined(0, _NOT_CHECKED),
                )
            )
    return rows


def _calibrated_judges(evidence: Evidence, criterion: str) -> list[tuple[Scores, Floats]]:
    """The judges that have a curve, with their chances of acceptance, the best first."""
    best = best_judge(evidence, criterion)
    judges = sorted(candidates(evidence, criterion), key=lambda s: evidence.labelled(s).auc.sort_key(), reverse=True)
    judges.sort(key=lambda scores: best is None or scores.judge != best.judge)
    found = ((scores, acceptance_chances(evidence, scores)) for scores in judges)
    return [(scores, chances) for scores, chances in found if chances is not None]


class _Estimator:
    """Acceptance on one criterion, version after version.

    Each judge has its own curve to people's verdicts, so versions under different judges can be compared.
    """

    def __init__(self, evidence: Evidence, criterion: str, unanswered: Flags) -> None:
        self.labels, self.groups, self.unanswered = evidence.labels[criterion], evidence.groups, unanswered
        self.verdicts = np.where(unanswered, 0.0, np.nan_to_num(self.labels.verdicts, nan=0.5))
        self.judges = [
            (scores, chances)
            for scores, chances in _calibrated_judges(evidence, criterion)
            if self._fitted(scores).any()
        ]
        self.corrections: dict[tuple[str, str], Correction] = {}

    def _fitted(self, scores: Scores) -> Flags:
        return self.labels.counting & scores.given & ~self.unanswered

    def acceptance(self, version: str, own: Flags, check: ReleaseCheck | None) -> tuple[str | None, Estimate]:
        """The judge that speaks for a version, if any, and the estimate. `own` marks the version's answers."""
        labels, answered = self.labels, own & ~self.unanswered
        for scores, chances in self.judges if own.any() else ():
            if np.sum(answered & scores.given) >= _SCORED_ENOUGH * answered.sum():
                return scores.judge, self._with_judge(version, own, check, scores, chances)
        rated = own & labels.counting
        if rated.any() and not labels.in_pool[own].all():
            return None, undefined(0, "No calibrated judge has scored this version, and only a part could be rated.")
        return None, rate(self.verdicts[rated], self.groups[rated], empty=_UNKNOWN, weights=labels.weights_of(rated))

    def _with_judge(
        self, version: str, own: Flags, check: ReleaseCheck | None, scores: Scores, chances: Floats
    ) -> Estimate:
        labels, fitted, rated = self.labels, self._fitted(scores), own & self.labels.counting
        usual = np.average(self.verdicts[fitted], weights=labels.weights[fitted])
        filled = np.where(self.unanswered, 0.0, np.nan_to_num(chances, nan=usual))
        own_errors, every = (
            Errors((self.verdicts - filled)[some], labels.weights[some], self.groups[some]) for some in (rated, fitted)
        )
        changed, before = 1.0, None
        if check:
            changed = check.changed / max(1, check.questions)
            before = self.corrections.get((check.baseline_version, scores.judge))
        if rated.any():
            changed = float(labels.in_pool[own].mean())
        off_by = self.corrections[version, scores.judge] = correction(own_errors, every, changed, before)
        return estimate_acceptance(filled[own], self.groups[own], own_errors, every, off_by)


def ticked_reasons(evidence: Evidence, version: str) -> list[ReasonCount]:
    """The failure reasons on a version's rated answers, the most often ticked first."""
    study = evidence.study
    own = {rating.item_id for rating in study.current_ratings if study.item_by_id[rating.item_id].version == version}
    ticked = [(rating.item_id, rating.reasons) for rating in study.current_ratings]
    for task in study.tasks:
        ticked += zip(task.item_ids, (task.reasons_a, task.reasons_b), strict=False)
    answers = defaultdict(set)
    for item_id, reasons in ticked:
        for reason in reasons if item_id in own else ():
            answers[reason].add(item_id)
    counts = [ReasonCount(reason=reason, answers=len(ids), rated=len(own)) for reason, ids in answers.items()]
    return sorted(counts, key=lambda each: (-each.answers, each.reason))
