"""What to do next: the one adviser, for Home, the terminal and the files. It never advises more than a week's work."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from calibration.analysis.evidence import Evidence
from calibration.study.model import Study
from calibration.study.production import without_traces
from calibration.study.readings import without_checks
from calibration.study.records import Batch
from calibration.study.steps import open_steps
from calibration.topics.agreement import POOR_ALPHA, agree_by_chance
from calibration.topics.failure_modes import commonest_first, saturation
from calibration.topics.fitness import FIT_TO_GATE
from calibration.topics.gate_power import RECOMMENDED_FROM, USUAL_RUN
from calibration.topics.plans import answers_to_beat_a_coin, answers_to_show_above, effort_for
from calibration.topics.releases.sentences import release_to_decide
from calibration.topics.reviewers import Round, rounds
from calibration.topics.topic import Focus
from calibration.wording import counted, listed

if TYPE_CHECKING:
    from calibration.report.build import Report

STAGES = ("Answers", "Reviewers", "Pilot", "Talk", "Rubric", "Main batch", "Splits", "Thresholds")
# How the names of these batches start.
PILOT, NOTES = "pilot", "notes"
_WORTH_SORTING = 5
_LARGEST_PILOT = 15

Action = Literal[
    "import",
    "notes",
    "sort",
    "ask",
    "draft",
    "invite",
    "wait",
    "draw",
    "plan",
    "decide",
    "talk",
    "reword",
    "exclude",
    "misses",
    "judge",
    "export",
    "release",
    "stress",
]


@dataclass(frozen=True)
class NextStep:
    """A page adds a link for the `action`. The terminal and the files add the `command`, where there is one."""

    action: Action
    text: str
    command: str = ""
    # Which of `STAGES` a first study is at.
    stage: str = ""
    # The failure mode that it concerns.
    about: str = ""

    def __str__(self) -> str:
        return f"{self.text.removesuffix('.')}: `judgeproof {self.command}`." if self.command else self.text


def pilots(study: Study) -> list[Batch]:
    """The pilot batches: those called so, and a small first one."""
    return [
        batch
        for position, batch in enumerate(without_traces(study).batches)
        if batch.name.casefold().startswith(PILOT)
        or (
            position == 0
            and batch.size <= _LARGEST_PILOT
            and not (batch.adaptive or batch.release or batch.name.startswith(NOTES))
        )
    ]


def has_main_batch(study: Study) -> bool:
    """Whether the main batch was drawn. Ratings that were imported without any batch stand in for it."""
    study = without_checks(without_traces(study))
    drawn = any(batch.kind == "random" and batch not in pilots(study) for batch in study.batches)
    return drawn or (not study.batches and bool(study.ratings or study.preferences))


def pilot_warning(study: Study, rounds: Sequence[Round]) -> str | None:
    """What to know before the main batch, if the reviewers agreed poorly in their last pilot on a criterion."""
    piloted = {batch.name for batch in pilots(study)}
    last = {each.criterion: each for each in rounds if each.batch in piloted and study.rubric.find(each.criterion)}
    poor = [each for each in last.values() if each.alpha.value is not None and each.alpha.value < POOR_ALPHA]
    if not poor or has_main_batch(study):
        return None
    names = listed(each.criterion for each in poor)
    if all(not each.counts_now for each in poor):
        return f"Reviewers often differed in the pilot ({names}). Another pilot would show if the new wording helps."
    return (
        f"Reviewers often chose different levels in the pilot ({names}), even if most verdicts match. A pilot is too "
        "small to be sure, but a main batch now may spend their hours on labels that no judge can be held to. Talk, "
        "reword the rubric, and run another pilot first."
    )


def next_steps(
    report: Report, evidence: Evidence, study: Study | None = None, reviewers: int | None = None
) -> list[NextStep]:
    """The most pressing first.

    `study` is the whole one, where the report leaves out some work. `reviewers` is how many people can sign in.
    """
    study = study or evidence.with_checks
    if not study.items:
        return [
            NextStep("import", "Bring in the answers to review, with your judge's scores.", "import FILE", "Answers")
        ]
    steps = []
    for name in dict.fromkeys(row.reviewer for row in report.careless):
        advice = f"Look into the ratings of {name}, and exclude them if they are careless."
        steps.append(NextStep("exclude", advice, f"exclude --reviewer {shlex.quote(name)}"))
    if undecided := release_to_decide(report.release_checks):
        steps.append(NextStep("release", undecided))
    is_under_way = has_main_batch(study)
    if left := Counter(task.reviewer for task, open_ones in open_steps(study) if open_ones and not task.skipped):
        names = listed(f"{counted(tasks, 'task')} for {name}" for name, tasks in sorted(left.items()))
        stage = "" if report.release_checks else "Main batch" if is_under_way else "Pilot"
        steps.append(NextStep("wait", f"Let the reviewers finish. Still open: {names}.", stage=stage))
    on_modes = list(_on_modes(report, evidence))
    is_led_by_notes = not any(row.judge for row in report.findings)
    steps += on_modes if is_led_by_notes else []
    if is_under_way:
        steps += [
            *_on_splits(report),
            *_on_judges(report, evidence),
            *([] if is_led_by_notes else on_modes),
            *_on_reviewers(report, evidence),
            *_on_missing_judges(report, evidence),
        ]
    elif not left:
        steps += _before_main_batch(report, study, len(study.members) if reviewers is None else reviewers)
    if not report.findings and not study.planted and any(item.answer for item in study.items):
        steps.append(NextStep("stress", "See what a judge misses, before anyone rates.", "stress"))
    advice = "For a threshold, have single answers rated on a criterion with levels; pair choices can't set one."
    return steps or [NextStep("draw", advice)]


def _before_main_batch(report: Report, study: Study, reviewers: int) -> Iterator[NextStep]:
    if not pilots(study):
        if any(each.asks_note for each in study.rubric.criteria) or not (
            study.scores or study.judge_preferences or reviewers > 1
        ):
            yield NextStep(
                "notes", "Find out how it fails: in the app, pass or fail some answers, and note what is wrong."
            )
        if reviewers < 2:
            yield NextStep("invite", "Invite two reviewers. You can be one of them.", "invite NAME", "Reviewers")
        advice = "Draw a pilot of ten on two criteria, to find out cheaply whether the reviewers read the rubric alike."
        yield NextStep(
            "draw", advice, f"batch --{'questions' if report.answers > report.questions else 'answers'} 10", "Pilot"
        )
    elif splits := sum(row.undecided for row in report.labels):
        advice = f"Talk through its disagreements with the reviewers, and decide {counted(splits, 'even split')}."
        yield NextStep("talk", f"The pilot is in. {advice}", stage="Talk")
    elif any(task.rubric_version == str(study.rubric.version) for task in study.tasks) and pilot_warning(
        study, rounds(study)
    ):
        advice = "Reword what the reviewers read differently, or add examples. Then run another pilot."
        yield NextStep("reword", advice, stage="Rubric")
    else:
        advice = "Mend any wording that the pilot showed to be unclear, then draw the main batch."
        yield NextStep("draw", advice, "batch --minutes 120 --adaptive", "Main batch")


def is_for_notes(evidence: Evidence, criterion: str) -> bool:
    """Whether a criterion serves to find failure modes, or is one. One reviewer and no judge are enough for that."""
    asked = evidence.study.rubric.require(criterion)
    return asked.asks_note or asked.scale.is_failure


def _on_modes(report: Report, evidence: Evidence) -> Iterator[NextStep]:
    unsorted, modes = len(evidence.notes.unsorted), commonest_first(report)
    is_saturated = saturation(evidence) is not None
    if unsorted >= (_WORTH_SORTING if modes or evidence.judge_scores else 1) and not is_saturated:
        yield NextStep("sort", f"Sort {counted(unsorted, 'note')} into failure modes, under Answers, Failure modes.")
    is_being_asked = any(evidence.waiting.get(row.criterion) for row in modes)
    if any(row.at_least for row in modes) and not is_being_asked:
        yield NextStep("ask", "Ask the modes of the failed answers and of some accepted ones, to get their true rates.")
    judged = {row.criterion for row in report.findings if row.judge}
    for row in [row for row in modes if row.criterion not in judged][:1]:
        yield NextStep(
            "draft", f"Draft a judge for the failure mode “{row.criterion}”, and test it.", about=row.criterion
        )
    if (
        not modes
        and not unsorted
        and any(each.asks_note for each in evidence.study.rubric.criteria)
        and evidence.study.ratings
        and not any(evidence.waiting.values())
    ):
        yield NextStep("notes", "No note names a failure mode yet. Read more answers.")


def _on_splits(report: Report) -> Iterator[NextStep]:
    if splits := sum(row.undecided for row in report.labels):
        advice = (
            f"Decide {counted(splits, 'even split')} under Review, Decisions. Until then, thresholds are provisional."
        )
        yield NextStep("decide", advice, stage="" if report.release_checks else "Splits")


def _on_judges(report: Report, evidence: Evidence) -> Iterator[NextStep]:
    rated = [row for row in report.findings if row.criterion in evidence.rated_criteria]
    ready = [row.criterion for row in rated if row.fitness in FIT_TO_GATE]
    if report.release_checks:
        yield NextStep("release", "Check the next run when CI asks for it.")
    elif ready:
        # Left to itself, `thresholds` could also take a criterion that this report advises against.
        only = ready[:2] if len(ready) < sum(row.judge is not None for row in rated) else []
        named = "".join(f" --criterion {shlex.quote(name)}" for name in only)
        yield NextStep("export", f"Take a threshold to CI ({listed(ready)}).", f"thresholds{named} -o thresholds.json")
    if small := [row.criterion for row in rated if row.fitness == "larger_releases"]:
        advice = f"Score {USUAL_RUN} questions or more in each run, which needs no rating."
        yield NextStep("import", f"{advice} On fewer, a gate on {listed(small)} may miss most real drops.")
    within_reach = [p for p in report.plans if p.answers and p.criterion in ready and not p.out_of_reach]
    if within_reach:
        yield NextStep("plan", min(within_reach, key=lambda plan: plan.answers or 0).sentence)
    if missing := [row.criterion for row in rated if row.fitness == "misses_most"]:
        yield NextStep(
            "misses", f"Mend the judge of {listed(missing)}: read its misses, then change its prompt or model."
        )
    for row in rated:
        # While ratings are to come, they may be all that it takes.
        if row.fitness in ("too_early", "no_signal") and not evidence.waiting[row.criterion]:
            yield _towards_trust(Focus(report, evidence, row.criterion, row.judge))
    if weak := [row.criterion for row in rated if row.fitness == "too_weak"]:
        advice = "Score more questions, which needs no rating, or try another judge."
        yield NextStep("judge", f"A gate on {listed(weak)} would miss most real drops. {advice}")
    if useless := [row.criterion for row in rated if row.fitness == "useless"]:
        yield NextStep("judge", f"Try another judge for {listed(useless)}.")


def _towards_trust(focus: Focus) -> NextStep:
    """The labels that would settle it or, where those are out of reach, what to try instead."""
    row = next(each for each in focus.own(focus.report.thresholds) if each.policy == "balanced")
    have, name = row.accepted + row.rejected + row.undecided, row.criterion
    if row.status == "no_signal":
        more = answers_to_beat_a_coin(focus.own(focus.report.judges)[0].auc, have)
        aim = f"to show whether {row.judge} beats a coin"
        instead = NextStep("judge", f"Try another judge for {name}, or check whether {row.judge} runs backwards.")
    elif row.status == "ok":
        more = answers_to_show_above(focus.own(focus.report.gate_power)[0].catches, RECOMMENDED_FROM, have)
        aim = f"to show whether {row.judge} can gate releases"
        advice = "Score more questions, which needs no rating, or try another judge."
        instead = NextStep("judge", f"A gate on {name} may miss most real drops. {advice}")
    else:
        more, aim = row.labels_needed, f"for a threshold on {row.judge}"
        kind, source = "bad", "a weaker version or harder questions"
        if row.accepted <= row.rejected:
            kind, source = "good", "a stronger version or easier questions"
        rare = f"Find more {kind} answers for {name}: of the {have} rated, too few are clearly {kind}."
        instead = NextStep("import", f"{rare} Import {source}, then draw a batch.")
    if more is None or focus.scores is None or effort_for(focus.evidence, focus.scores, more).out_of_reach:
        return instead
    advice = f"Rate about {counted(more, 'more answer')} on {name}, drawn at random, {aim}."
    if (unrated := focus.rows(focus.report.labels)[0].unrated) < more:
        return NextStep("import", f"{advice} The study has {unrated:,} unrated, so import more answers first.")
    return NextStep("draw", advice)


def _on_reviewers(report: Report, evidence: Evidence) -> Iterator[NextStep]:
    once = (row.criterion for row in report.agreement if row.raw_agreement.value is None)
    if alone := [name for name in once if not is_for_notes(evidence, name)]:
        yield NextStep(
            "draw", f"Have a second reviewer rate the same answers ({listed(alone)}), to know their agreement."
        )
    poor = [row.criterion for row in report.agreement if row.alpha.value is not None and row.alpha.value < POOR_ALPHA]
    by_chance = {row.criterion for row in report.agreement if agree_by_chance(row)}
    if vague := [row.criterion for row in commonest_first(report) if row.criterion in by_chance]:
        advice = f"People don't agree on {listed(vague)}. Sharpen the question, or split the mode, and ask it again."
        yield NextStep("draft", advice, about=vague[0])
    poor = [name for name in poor if name not in vague]
    # A careless reviewer explains poor agreement better than the rubric does.
    if poor and not report.careless:
        yield NextStep(
            "talk", f"Talk through the disagreements on {listed(poor)} with the reviewers before they rate more."
        )


def _on_missing_judges(report: Report, evidence: Evidence) -> Iterator[NextStep]:
    without_judge = {finding.criterion for finding in report.findings if not finding.judge}
    without_judge = {name for name in without_judge if not is_for_notes(evidence, name)}
    unjudged = [row for row in report.labels if row.criterion in without_judge]
    picked = [row.criterion for row in unjudged if row.targeted and not row.accepted + row.rejected + row.undecided]
    picked += [row.criterion for row in report.skews if row.criterion not in picked]
    if picked:
        yield NextStep("draw", f"Draw a random batch for {listed(picked)}: picked answers can't support a promise.")
    if unscored := [row.criterion for row in unjudged if row.criterion not in picked and not row.waiting]:
        yield NextStep(
            "import", f"Import a judge's scores of the rated answers for {listed(unscored)}.", "import scores.csv"
        )
