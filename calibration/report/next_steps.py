"""What the lead should do next. There is always something concrete."""

import shlex
from collections.abc import Iterator

from calibration.analysis.evidence import Evidence
from calibration.analysis.planning.effort import answers_to_beat_a_coin
from calibration.analysis.rows import LabelCounts, ThresholdRow
from calibration.report.findings import POOR_ALPHA, agree_too_little
from calibration.report.model import Report
from calibration.wording import counted, listed


def next_steps(report: Report, evidence: Evidence) -> tuple[str, ...]:
    if not report.answers:
        return ("Import the answers to review: `judgeproof import items.jsonl`.",)
    waiting = len({item_id for asked in evidence.waiting.values() for ids in asked for item_id in ids})
    steps = [f"Let the reviewers finish: ratings are still to come on {counted(waiting, 'answer')}."] if waiting else []
    if not report.findings:
        unit = "questions" if report.answers > report.questions else "answers"
        return tuple(steps) or (f"Invite two reviewers and draw a pilot: `judgeproof batch --{unit} 10`.",)
    steps += _on_reviewers(report)
    chosen = {(finding.criterion, finding.judge) for finding in report.findings}
    rows = [row for row in report.thresholds if row.policy == "balanced" and (row.criterion, row.judge) in chosen]
    counts = {row.criterion: row for row in report.labels}
    steps += [_towards_threshold(report, row, counts[row.criterion]) for row in rows if row.status != "ok"]
    steps += _on_missing_judges(report, evidence)
    useless = {(verdict.criterion, verdict.judge) for verdict in report.verdicts if verdict.trust == "useless"}
    working = [row for row in rows if row.status == "ok"]
    steps += [f"Try another judge for {row.criterion}." for row in working if (row.criterion, row.judge) in useless]
    if ready := [row.criterion for row in working if (row.criterion, row.judge) not in useless]:
        noisy = [row.criterion for row in report.agreement if agree_too_little(row)]
        sound = [name for name in ready if name not in noisy]
        # Left to itself, `thresholds` would also take a criterion that this report advises against.
        only = sound[:2] if len(sound) < len(working) else []
        named = "".join(f" --criterion {shlex.quote(name)}" for name in only)
        steps.append(
            f"{'Export' if sound else 'Once they agree, export'} thresholds for CI ({listed(sound or ready)}): "
            f"`judgeproof thresholds{named} -o thresholds.json`."
        )
        wanted = [plan for plan in report.plans if plan.answers and plan.criterion in sound]
        steps += [plan.sentence for plan in sorted(wanted, key=lambda plan: plan.answers or 0)[:1]]
    elif not any(row.accepted + row.rejected + row.undecided + row.targeted for row in report.labels):
        steps.append(
            "For a threshold, have single answers rated on a criterion with levels; pair choices can't set one."
        )
    return tuple(steps)


def _on_reviewers(report: Report) -> Iterator[str]:
    if splits := [row for row in report.labels if row.undecided]:
        total = sum(row.undecided for row in splits)
        yield (
            f"Decide {counted(total, 'even split')} on the Decisions page ({listed(row.criterion for row in splits)})."
        )
    if alone := [row.criterion for row in report.agreement if row.raw_agreement.value is None]:
        yield f"Have a second reviewer rate the same answers ({listed(alone)}), or agreement stays unknown."
    if poor := [
        row.criterion for row in report.agreement if row.alpha.value is not None and row.alpha.value < POOR_ALPHA
    ]:
        yield f"Talk through the disagreements on {listed(poor)} with the reviewers before they rate more."


def _on_missing_judges(report: Report, evidence: Evidence) -> Iterator[str]:
    unjudged = [
        row for row in report.labels if any(f.criterion == row.criterion and not f.judge for f in report.findings)
    ]
    if targeted := [
        row.criterion for row in unjudged if row.targeted and not row.accepted + row.rejected + row.undecided
    ]:
        yield f"Draw a random batch for {listed(targeted)}: targeted answers can't support a threshold."
    if unscored := [row.criterion for row in unjudged if row.criterion not in targeted and not row.waiting]:
        yield f"Import a judge's scores of the rated answers for {listed(unscored)}: `judgeproof import scores.csv`."


def _towards_threshold(report: Report, row: ThresholdRow, counts: LabelCounts) -> str:
    have = row.accepted + row.rejected + row.undecided
    area = next(judge.auc for judge in report.judges if (judge.criterion, judge.judge) == (row.criterion, row.judge))
    if row.status == "no_signal":
        more = answers_to_beat_a_coin(area, have)
        if more is None:
            return f"Try another judge for {row.criterion}, or check the direction of {row.judge} in judges.yaml."
        aim = f"to show whether {row.judge} beats a coin"
    elif row.labels_needed is None:
        missing = "bad" if row.rejected < row.accepted else "good"
        harder = (
            "a weaker version or harder questions" if missing == "bad" else "a stronger version or easier questions"
        )
        return (
            f"Find some {missing} answers for {row.criterion}: none of the {have} rated is clearly {missing}. "
            f"Import {harder}, then rate {max(have, 30)} more."
        )
    else:
        more, aim = row.labels_needed, f"for a threshold on {row.judge}"
    supply = (
        "" if counts.unrated >= more else f" The study has {counts.unrated:,} unrated, so import more answers first."
    )
    return f"Rate about {counted(more, 'more answer')} on {row.criterion}, drawn at random, {aim}.{supply}"
