"""Whether a threshold still errs as seldom as it did, by people's labels on random traces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.content.as_json import json_text, plain
from calibration.content.phrases import count_of, errors_sentence, share
from calibration.content.section import Plot
from calibration.errors import InputError, NoThresholdError
from calibration.gate.file import ThresholdsFile
from calibration.gate.results import results_of
from calibration.gate.rule import CalibrationLabels, Rule
from calibration.gate_kernel.checks.scores import require_scale
from calibration.identity import digest
from calibration.importers.tracing.rows import MOMENT
from calibration.monitoring.rules import calibrated_rules
from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Estimate
from calibration.stats.rates import effective_size, upper_bound
from calibration.stats.shift import chance_of_rise
from calibration.stats.thresholds import POLICIES, Policy
from calibration.study.model import Study
from calibration.study.production import only_answers, only_traces
from calibration.topics.thresholds import threshold_row
from calibration.wording import counted, listed, percent, rule_text

Status = Literal["broken", "holds", "cannot_tell"]
Error = Literal["false_pass", "false_block"]

_LEVEL = 0.05
_RECENT = timedelta(days=30)
_PROMISED: dict[str, tuple[Error, ...]] = {"cautious": ("false_pass",), "lenient": ("false_block",)}
_BOTH: tuple[Error, ...] = ("false_pass", "false_block")
_GROWTHS = np.geomspace(1, 50, 200)


@dataclass(frozen=True, kw_only=True)
class RecheckRow:
    criterion: str
    judge: str
    error: Error
    status: Status
    now: Estimate
    calibrated: Estimate
    # The promised rate; for a rule that promises none, the top of the interval that calibration gave.
    limit: float
    promised: bool
    # How many more labelled traces would settle it at the rate seen; None if no likely number would.
    labels_needed: int | None

    def describe(self) -> str:
        verb, people = ("lets through", "rejected") if self.error == "false_pass" else ("fails", "accepted")
        if self.now.value is None:
            return f"Can't tell what it {verb}: reviewers {people} none of these traces yet."
        then = (
            f"a promise of at most {percent(self.limit)}"
            if self.promised
            else f"{share(self.calibrated)} at calibration"
        )
        opening = {"broken": "No longer holds", "holds": "Holds", "cannot_tell": "Can't tell yet"}[self.status]
        more = (
            f" At this rate, {counted(self.labels_needed, 'more trace')} would settle it." if self.labels_needed else ""
        )
        return (
            f"{opening}: it {verb} {count_of(self.now)} traces that reviewers {people}, {share(self.now)}, "
            f"against {then}.{more}"
        )


def _recent_random(study: Study, batches: Sequence[str]) -> Study:
    traced = only_traces(study)
    samples = [sample for sample in traced.samples if sample.kind == "random"]
    names = list(dict.fromkeys(sample.batch for sample in samples))
    if not names:
        raise InputError("No random batch has been drawn from traces yet. Targeted ones can't support a rate.")
    if unknown := [name for name in batches if name not in names]:
        raise InputError(f"{unknown[0]!r} is not a random batch of traces. Those are: {listed(names)}.")
    if batches:
        return only_answers(traced, [sample.item_id for sample in samples if sample.batch in batches])
    # Old labels would water down a change.
    moments = {s.item_id: traced.item_by_id[s.item_id].extra.get(MOMENT) for s in samples}
    dated = {name: datetime.fromisoformat(moment) for name, moment in moments.items() if moment}
    newest = max(dated.values(), default=None)
    old = {name for name, moment in dated.items() if newest and newest - moment > _RECENT}
    return only_answers(traced, moments.keys() - old)


def _scores(evidence: Evidence, rule: Rule) -> Scores:
    """The rule's scores as the gate reads them: a panel is blended, and another judge of that name is refused."""
    criterion = evidence.study.rubric.require(rule.criterion).name
    if criterion not in evidence.labels:
        raise InputError(f"{criterion} has no levels in this study's rubric.")
    if not any(score.criterion == criterion for score in evidence.study.scores):
        raise InputError("no judge scored the random traces on it.")
    values = np.full(len(evidence.items), np.nan)
    results = results_of(evidence.study, None, {}, source="the random batch")
    for answers in results.run([rule]).answers.values():
        for answer in answers:
            if answer.row is not None and not isinstance(mark := answer.marks[rule.name], str):
                values[evidence.index[results.rows[answer.row].item.id]] = rule.sign * mark
    require_scale(rule.for_kernel(), (rule.sign * values[~np.isnan(values)]).tolist(), "the random batch")
    return Scores(criterion, rule.judge, rule.sign, values)


def _as_the_policy_counts(labelled: Labelled, rule: Rule) -> Labelled:
    return labelled.counting_splits_as(int(rule.policy == "lenient")) if rule.policy in _PROMISED else labelled


def _check(rule: Rule, error: Error, labelled: Labelled, level: float) -> RecheckRow:
    calibrated: Estimate = getattr(rule, error)
    promised = rule.policy in _PROMISED and rule.max_error is not None
    bound = rule.max_error if promised else calibrated.high
    limit = 1.0 if bound is None else bound
    earlier_errors = 0.0 if calibrated.value is None else calibrated.value * calibrated.n
    side = labelled.rejected if error == "false_pass" else labelled.accepted
    wrong = np.equal(labelled.scores[side] >= rule.sign * rule.threshold, error == "false_pass")
    # A batch from a busy week stands for more traces than one from a quiet week.
    weights = None if labelled.weights is None else labelled.weights[side]
    size = min(len(wrong), effective_size(wrong.astype(float), labelled.groups[side], weights)) if len(wrong) else 0.0

    def status(growth: float) -> Status:
        grown = size * growth
        errors = float(np.average(wrong, weights=weights)) * grown
        if promised:
            broken = 1 - float(upper_bound(grown - errors, grown, 1 - level)) > limit
        else:
            broken = chance_of_rise(errors, grown, earlier_errors, calibrated.n) <= level
        if broken:
            return "broken"
        return "holds" if upper_bound(errors, grown, 1 - _LEVEL) <= limit else "cannot_tell"

    found = status(1) if size else "cannot_tell"
    enough = (
        next((g for g in _GROWTHS if status(g) != "cannot_tell"), None) if size and found == "cannot_tell" else None
    )
    return RecheckRow(
        criterion=rule.criterion,
        judge=rule.judge,
        error=error,
        status=found,
        now=getattr(labelled.error_rates(rule.sign * rule.threshold), error),
        calibrated=calibrated,
        limit=limit,
        promised=promised,
        labels_needed=None if enough is None else int(np.ceil((enough - 1) * len(labelled.scores))),
    )


class Recheck:
    """Each rule of a thresholds file against the labels of `batches`, or else of the last 30 days of random traces."""

    def __init__(self, study: Study, file: ThresholdsFile, batches: Sequence[str] = ()) -> None:
        self.file, self._evidence = file, Evidence(_recent_random(study, batches))
        self.warnings: list[str] = []
        self._rules: list[tuple[Rule, Scores]] = []
        for rule in calibrated_rules(file):
            try:
                scores = _scores(self._evidence, rule)
                if not len(self._evidence.labelled(scores).scores):
                    raise InputError("no random trace has both its score and all of its ratings yet.")
                self._rules.append((rule, scores))
            except InputError as error:
                self.warnings.append(f"{rule.criterion} can't be checked: {error}")
        if not self._rules:
            raise InputError("\n".join(self.warnings) or "The thresholds file has no rule that rests on labels.")
        level = _LEVEL / sum(len(_PROMISED.get(rule.policy, _BOTH)) for rule, _ in self._rules)
        self.checks = [
            [
                _check(rule, error, _as_the_policy_counts(self._evidence.labelled(scores), rule), level)
                for error in _PROMISED.get(rule.policy, _BOTH)
            ]
            for rule, scores in self._rules
        ]

    @property
    def status(self) -> Status:
        found = {check.status for checks in self.checks for check in checks}
        if "broken" in found:
            return "broken"
        return "holds" if found == {"holds"} else "cannot_tell"

    @property
    def headline(self) -> str:
        which = "The thresholds that could be checked" if self.warnings else "The thresholds"
        return {
            "broken": "It is time to recalibrate: in production, a threshold errs more often than it should.",
            "holds": f"{which} hold in production.",
            "cannot_tell": "No threshold is shown to be broken, but it takes more labels to show that all hold.",
        }[self.status]

    def by_rule(self) -> Iterator[tuple[str, list[str]]]:
        """A title and sentences for each."""
        for (rule, scores), checks in zip(self._rules, self.checks, strict=True):
            labelled, labels = self._evidence.labelled(scores), self._evidence.labels[scores.criterion]
            lines = [check.describe() for check in checks]
            if splits := int(labelled.undecided.sum()):
                counting = {"cautious": "count as rejected", "lenient": "count as accepted"}.get(
                    rule.policy, "stay out"
                )
                lines.append(f"Even splits {counting} until they are decided: {splits}.")
            if waiting := int(labels.waiting.sum()):
                lines.append(f"Still waiting for a rating: {waiting}.")
            if missing := int((scores.given & ~labels.rated & ~labels.waiting).sum()):
                lines.append(f"Skipped by their reviewers, or not put to them: {missing}.")
            title = f"{rule.criterion}: {rule.judge} {rule_text(rule.threshold, rule.sign > 0)} ({rule.policy})"
            yield f"{title}, on {counted(len(labelled.scores), 'random trace')}", lines

    def plots(self) -> list[list[Plot]]:
        """For each rule, its errors in production beside those at calibration."""
        titles = {"false_pass": "Bad answers that it lets through", "false_block": "Good answers that it fails"}
        return [
            [
                Plot(
                    [("In production", check.now), ("At calibration", check.calibrated)],
                    titles[check.error],
                    (0, 0.5),
                    reference=check.limit if check.promised else None,
                    in_percent=True,
                    of_errors=True,
                )
                for check in checks
            ]
            for checks in self.checks
        ]

    def to_json(self) -> str:
        checks = [plain(check) for checks in self.checks for check in checks]
        return json_text({"format_version": 1, "status": self.status, "checks": checks})

    def recalibrated(self) -> tuple[ThresholdsFile, list[str]]:
        """The file with each broken threshold fitted to these labels. The baseline holds scores, so it still serves."""
        rules, lines, used = list(self.file.rules), [], []
        for (rule, scores), checks in zip(self._rules, self.checks, strict=True):
            if any(check.status == "broken" for check in checks):
                new = rules[rules.index(rule)] = self._refitted(rule, scores)
                rates = self._evidence.labelled(scores).error_rates(new.sign * new.threshold)
                lines.append(f"{rule.criterion}: at {rule_text(new.threshold, new.sign > 0)} {errors_sentence(rates)}.")
                used += [str(self._evidence.labelled(scores).verdicts.tolist()), *self._evidence.index]
        changes = {"rules": tuple(rules), "labels_digest": digest([self.file.labels_digest, used])}
        return self.file.model_copy(update=changes), lines

    def _refitted(self, rule: Rule, scores: Scores) -> Rule:
        policy: Policy = next((policy for policy in POLICIES if policy == rule.policy), "balanced")
        row = threshold_row(self._evidence, scores, policy, max_error=rule.max_error or 0.1, picked=False)
        if row.status != "ok":
            more = f" About {counted(row.labels_needed, 'more random trace')} would do." if row.labels_needed else ""
            raise NoThresholdError(f"These labels give no new threshold for {rule.criterion}. {row.reason}{more}")
        names = ("threshold", "policy", "max_error", "confidence", "provisional", "false_pass", "false_block")
        fitted = rule.fitted | {"threshold": row.threshold}
        counts = CalibrationLabels(accepted=row.accepted, rejected=row.rejected, undecided=row.undecided)
        return rule.model_copy(
            update={name: getattr(row, name) for name in names} | {"labels": counts, "fitted": fitted}
        )
