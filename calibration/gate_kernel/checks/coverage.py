"""Does the run cover the baseline's questions, with enough scores to compare?"""

from __future__ import annotations

from collections.abc import Iterator

from ...errors import InputError
from ...findings import Finding, Severity
from ...wording import counted, percent
from ..case import Case, CheckResult
from ..model import LEFT_OUT, RETRIEVAL, UNANSWERABLE, scores_in
from .failures import LIMITS

# Past this share of a run, new questions could hide a good deal.
MOST_NEW = 0.1
_MOST_UNSCORED_IN_BASELINE = 0.5
WEAKNESSES = {
    "one_reviewer": "one reviewer",
    "poor_agreement": "reviewers who disagree",
    "notes": "sorted notes alone",
    "weak_judge": "a judge that may miss most drops",
}


def enough_scores(case: Case) -> Iterator[CheckResult]:
    for rule in case.gate.rules:
        column = case.marks(rule)
        marks = [mark for own in column.values() for mark in own if mark not in LEFT_OUT]
        if not marks and not rule.calibrated:
            needs = "has `relevant_ids`" if rule.judge == RETRIEVAL else f"is tagged `{UNANSWERABLE}`"
            raise InputError(f"{rule.criterion} can't be checked: no question of the run {needs}.")
        missing = [name for name, own in column.items() if "missing" in own]
        lacks = f"The run lacks {counted(len(missing), 'question')}{' of the baseline' if case.paired else ''}."
        unscored = marks.count("failed") + len(missing)
        if unscored < len(marks) and unscored <= case.max_unscored * len(marks) + 1e-9:
            if missing:
                yield CheckResult(Finding(lacks, "They count against it.", Severity.WARNING), questions=missing)
            continue
        counts = (
            f"{len(marks) - unscored} of {len(marks)} scored, and only {percent(case.max_unscored)} may be missing."
        )
        claim = f"{rule.name} has too few scores."
        advice = "Give every answer its `context_ids`." if rule.judge == RETRIEVAL else "Run the judge on the rest."
        if missing and case.paired:
            claim, advice = lacks, "Ask them again, or use --unpaired for a run on other questions."
        yield CheckResult(Finding(claim, counts, Severity.CANNOT_TELL, advice), rule, questions=missing)


def scored_baseline(case: Case) -> Iterator[CheckResult]:
    for rule in case.gate.rules:
        column = case.gate.baseline.marks(rule)
        unseen = [name for name, own in column.items() if set(own) == {"failed"}]
        if len(unseen) > max(case.max_unscored, _MOST_UNSCORED_IN_BASELINE) * len(column):
            raise InputError(
                f"{rule.name}: the baseline has {len(column) - len(unseen)} of {len(column)} scored, which is too few. "
                "Run the judge on the rest."
            )
        if unseen:
            claim = f"Not compared, for want of a baseline score: {counted(len(unseen), 'question')}."
            yield CheckResult(Finding(claim, severity=Severity.WARNING), rule, questions=unseen)


def sound_rules(case: Case) -> Iterator[CheckResult]:
    for rule in case.gate.rules:
        if weaknesses := [WEAKNESSES[name] for name in rule.settings.get("rests_on", ())]:
            claim = f"The {rule.criterion} rule rests on {' and '.join(weaknesses)}."
            yield CheckResult(Finding(claim, severity=Severity.WARNING), rule)


def new_questions(case: Case) -> Iterator[CheckResult]:
    new = [name for name in case.run.answers if name not in case.gate.baseline.answers]
    if not new or not case.paired:
        return
    evidence = []
    for rule in case.gate.rules:
        column = case.run.marks(rule)
        if marks := [mark for name in new for mark in column.get(name, ()) if mark not in LEFT_OUT]:
            evidence.append(f"On {rule.criterion}, {sum(map(rule.passes, marks))} of {len(marks)} reach the threshold.")
    claim = f"Not compared: {counted(len(new), 'new question')} of {len(case.run.answers):,}."
    finding = Finding(claim, " ".join(evidence), Severity.WARNING)
    if len(new) > MOST_NEW * len(case.run.answers):
        advice = f"That is over {percent(MOST_NEW)} of the run. If they are to stay, add them to the baseline."
        finding = finding._replace(severity=Severity.CANNOT_TELL, advice=advice)
    yield CheckResult(finding, questions=new, way_on="baseline")


def enough_questions(case: Case) -> Iterator[CheckResult]:
    """A rule that no run of this size can fail has checked nothing.

    One that is as small in the file itself was written with a warning, and doesn't stop the others.
    """
    overall = [each for each in case.comparisons if each.kind == "baseline"]
    for rule, each in zip(case.gate.rules, overall):
        has_limits = case.gate.must_pass or LIMITS.keys() & rule.settings.keys()
        if each.tested or (has_limits and each.change.groups):
            continue
        in_baseline = sum(bool(scores_in(own)) for own in case.gate.baseline.marks(rule).values())
        if each.change.questions < max(1, in_baseline) or not any(other.tested for other in overall):
            size = counted(
                each.change.groups, "separate question or conversation", "separate questions or conversations"
            )
            evidence = f"With {size} to compare, no drop can stand out from chance."
            finding = Finding(f"{rule.name} can't be checked.", evidence, Severity.CANNOT_TELL, "Add questions.")
            yield CheckResult(finding, rule)


CHECKS = (enough_scores, scored_baseline, sound_rules, new_questions, enough_questions)
