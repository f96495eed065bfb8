"""The report's advice, from its figures alone. There is always something concrete, and never more than a week of it."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from calibration.analysis.evidence import Evidence
from calibration.analysis.planning.effort import answers_to_beat_a_coin, effort_for
from calibration.analysis.planning.one_reading import POOR_ALPHA
from calibration.analysis.rows import LabelCounts, ThresholdRow, about
from calibration.report.findings import agree_too_little
from calibration.report.model import Report
from calibration.report.releases.latest import release_to_decide, release_waiting
from calibration.wording import counted, listed

Action = Literal["import", "wait", "draw", "plan", "decide", "talk", "exclude", "judge", "export", "release", "stress"]


@dataclass(frozen=True)
class Step:
    """A page adds a link for the `action`. The terminal and the files add the `command`, where there is one."""

    action: Action
    text: str
    command: str = ""

    def __str__(self) -> str:
        return f"{self.text.removesuffix('.')}: `judgeproof {self.command}`." if self.command else self.text


def next_steps(report: Report, evidence: Evidence) -> list[Step]:
    if not report.answers:
        return [Step("import", "Import the answers to review.", "import items.jsonl")]
    steps = [
        Step("exclude", f"Exclude {name}'s ratings, if they are careless.", f"exclude --reviewer {shlex.quote(name)}")
        for name in dict.fromkeys(row.reviewer for row in report.careless)
    ]
    if undecided := release_to_decide(report.release_checks):
        steps.append(Step("release", undecided))
    if checking := release_waiting(report.release_checks):
        steps.append(Step("wait", checking))
    if waiting := len({item_id for asked in evidence.waiting.values() for ids in asked for item_id in ids}):
        steps.append(Step("wait", f"Let the reviewers finish: ratings are to come on {counted(waiting, 'answer')}."))
    if not report.findings:
        unit = "questions" if report.answers > report.questions else "answers"
        steps = steps or [Step("draw", "Invite two reviewers and draw a pilot.", f"batch --{unit} 10")]
        if not evidence.study.planted and any(item.answer for item in evidence.items):
            steps.append(Step("stress", "See what a judge misses before anyone rates.", "stress"))
        return steps
    steps += _on_reviewers(report)
    steps += _on_missing_judges(report)
    chosen = {(finding.criterion, finding.judge) for finding in report.findings}
    rows = [row for row in report.thresholds if row.policy == "balanced" and (row.criterion, row.judge) in chosen]
    counts = {row.criterion: row for row in report.labels}
    # While ratings are to come, they may be all that it takes.
    lacking = [row for row in rows if row.status != "ok" and not evidence.waiting[row.criterion]]
    steps += [_towards_threshold(report, evidence, row, counts[row.criterion]) for row in lacking]
    steps += _on_thresholds(report, [row for row in rows if row.status == "ok"])
    if not steps:
        advice = "For a threshold, have single answers rated on a criterion with levels; pair choices can't set one."
        steps.append(Step("draw", advice))
    return steps


def _on_thresholds(report: Report, working: list[ThresholdRow]) -> Iterator[Step]:
    useless = {(each.criterion, each.judge) for each in report.verdicts if each.trust == "useless"}
    weak = {(each.criterion, each.judge) for each in report.gate_power if not each.recommended} - useless
    ready = [row.criterion for row in working if (row.criterion, row.judge) not in useless | weak]
    if ready:
        noisy = [row.criterion for row in report.agreement if agree_too_little(row)]
        sound = [name for name in ready if name not in noisy]
        # Left to itself, `thresholds` would also take a criterion that this report advises against.
        only = sound[:2] if len(sound) < len(working) else []
        named = "".join(f" --criterion {shlex.quote(name)}" for name in only)
        advice = f"{'Export' if sound else 'Once they agree, export'} thresholds for CI ({listed(sound or ready)})."
        yield Step("export", advice, f"thresholds{named} -o thresholds.json")
        plans = [
            (p.answers, p.sentence) for p in report.plans if p.answers and p.criterion in sound and not p.out_of_reach
        ]
        if plans:
            yield Step("plan", min(plans)[1])
    if misses := [row.criterion for row in working if (row.criterion, row.judge) in weak]:
        advice = "Score more questions, which needs no rating, or try another judge."
        yield Step("judge", f"A gate on {listed(misses)} would miss most real drops. {advice}")
    if others := [row.criterion for row in working if (row.criterion, row.judge) in useless]:
        yield Step("judge", f"Try another judge for {listed(others)}.")


def _on_reviewers(report: Report) -> Iterator[Step]:
    if splits := [row for row in report.labels if row.undecided]:
        total, criteria = sum(row.undecided for row in splits), listed(row.criterion for row in splits)
        yield Step("decide", f"Decide {counted(total, 'even split')} under Review, Decisions ({criteria}).")
    if alone := [row.criterion for row in report.agreement if row.raw_agreement.value is None]:
        yield Step("draw", f"Have a second reviewer rate the same answers ({listed(alone)}), to know their agreement.")
    poor = [row.criterion for row in report.agreement if row.alpha.value is not None and row.alpha.value < POOR_ALPHA]
    # A careless reviewer explains poor agreement better than the rubric does.
    if poor and not report.careless:
        yield Step(
            "talk", f"Talk through the disagreements on {listed(poor)} with the reviewers before they rate more."
        )


def _on_missing_judges(report: Report) -> Iterator[Step]:
    without_judge = {finding.criterion for finding in report.findings if not finding.judge}
    unjudged = [row for row in report.labels if row.criterion in without_judge]
    picked = [row.criterion for row in unjudged if row.targeted and not row.accepted + row.rejected + row.undecided]
    picked += [row.criterion for row in report.skews if row.criterion not in picked]
    if picked:
        yield Step("draw", f"Draw a random batch for {listed(picked)}: picked answers can't support a promise.")
    if unscored := [row.criterion for row in unjudged if row.criterion not in picked and not row.waiting]:
        yield Step(
            "import", f"Import a judge's scores of the rated answers for {listed(unscored)}.", "import scores.csv"
        )


def _towards_threshold(report: Report, evidence: Evidence, row: ThresholdRow, counts: LabelCounts) -> Step:
    have = row.accepted + row.rejected + row.undecided
    another_judge = Step(
        "judge", f"Try another judge for {row.criterion}, or check whether {row.judge} runs backwards."
    )
    missing, source = "bad", "a weaker version or harder questions"
    if row.accepted <= row.rejected:
        missing, source = "good", "a stronger version or easier questions"
    too_rare = Step(
        "import",
        f"Find more {missing} answers for {row.criterion}: of the {have} rated, too few are clearly {missing}. "
        f"Import {source}, then draw a batch.",
    )
    if row.status == "no_signal":
        (judge,) = about(report.judges, row.criterion, row.judge)
        more, aim, instead = (
            answers_to_beat_a_coin(judge.auc, have),
            f"to show whether {row.judge} beats a coin",
            another_judge,
        )
    else:
        more, aim, instead = row.labels_needed, f"for a threshold on {row.judge}", too_rare
    scores = evidence.scores_of(row.criterion, row.judge)
    if more is None or scores is None or effort_for(evidence, scores, more).out_of_reach:
        return instead
    advice = f"Rate about {counted(more, 'more answer')} on {row.criterion}, drawn at random, {aim}."
    if counts.unrated < more:
        return Step("import", f"{advice} The study has {counts.unrated:,} unrated, so import more answers first.")
    return Step("draw", advice)
