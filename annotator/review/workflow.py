"""The stages of a first study, which of them the team is at, and so the one next step that Home advises."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.review.batches.sampling import PILOT, Draw, usual_unit
from annotator.review.team import tallies
from calibration.analysis.evidence import Evidence
from calibration.analysis.planning.effort import rates_adaptively
from calibration.analysis.planning.one_reading import POOR_ALPHA
from calibration.analysis.reviewers import Round
from calibration.report.model import Report
from calibration.report.next_steps import Action, next_steps
from calibration.report.releases.latest import release_to_decide
from calibration.study.model import Study
from calibration.study.production import without_traces
from calibration.study.readings import without_checks
from calibration.study.records import Batch
from calibration.wording import counted, listed

STAGES = ("Answers", "Reviewers", "Pilot", "Talk", "Rubric", "Main batch", "Splits", "Thresholds")
PILOT_SIZE = 10
_PILOT_CRITERIA = 2
_LARGEST_PILOT = 15
_MAIN_MINUTES = 120
# Where each of the report's next steps is taken, with the words of the link.
_PAGES: dict[Action, tuple[str, str]] = {
    "import": ("import", "Import files"),
    "wait": ("batches", "See their progress"),
    "draw": ("batches#draw", "Draw a batch"),
    "plan": ("batches#labels", "Plan the batch"),
    "decide": ("decisions", "Decide them"),
    "talk": ("decisions", "See the disagreements"),
    "exclude": ("agreement", "See the agreement"),
    "judge": ("run-judges", "Run a judge"),
    "export": ("thresholds", "Choose a threshold"),
    "stress": ("judges#faults", "See what a judge misses, before anyone rates"),
    "release": ("releases", "Open the release"),
}


@dataclass(frozen=True)
class NextStep:
    stage: str
    advice: str
    # The pages where it is done, each with the words of its link.
    pages: tuple[tuple[str, str], ...] = ()
    # Whether it is to wait for open tasks.
    waits: bool = False


def pilots(study: Study) -> list[Batch]:
    """The pilot batches: those called so, and a small first one."""
    return [
        batch
        for position, batch in enumerate(without_traces(study).batches)
        if batch.name.casefold().startswith(PILOT)
        or (position == 0 and batch.size <= _LARGEST_PILOT and not batch.adaptive and not batch.release)
    ]


def has_main_batch(study: Study) -> bool:
    """Whether the main batch was drawn. Ratings that were imported without any batch stand in for it."""
    study = without_checks(without_traces(study))
    drawn = any(batch.kind == "random" and batch not in pilots(study) for batch in study.batches)
    return drawn or (not study.batches and bool(study.ratings or study.preferences))


def _first_criteria(study: Study) -> list[str]:
    """Two criteria: first those that a judge scores, then those that most answers can be asked."""
    items = without_traces(study).items
    judged = {score.criterion for score in study.scores}
    askable = [c for c in study.rubric.rated if any(c.applies_to(item) for item in items)]
    return [c.name for c in sorted(askable, key=lambda c: c.name not in judged)[:_PILOT_CRITERIA]]


def main_draw(study: Study) -> Draw:
    """Two adaptive hours each, on those of the pilot's criteria that a judge scores.

    Each further criterion makes more tasks doubtful, and so costs second opinions as well as its own time.
    """
    first, judged = _first_criteria(study), {score.criterion for score in study.scores}
    criteria = [name for name in first if name in judged] or first
    return Draw(unit=usual_unit(study), minutes=_MAIN_MINUTES, adaptive=bool(criteria), criteria=criteria)


def more_labels_draw(study: Study, criterion: str, answers: int, reviewers: int, *, evenly: bool) -> Draw:
    """The batch that brings a plan's new answers, rated as the team has rated so far.

    For a promise it is drawn `evenly`: false passes lie among the high scores, which an aimed draw thins.
    """
    adaptive = rates_adaptively(study) and reviewers == 2
    return Draw(
        unit=usual_unit(study),
        new_answers=answers,
        criteria=[criterion],
        overlap=max(1, reviewers),
        adaptive=adaptive,
        strata="score" if adaptive and evenly else None,
    )


def pilot_draw(study: Study) -> Draw:
    """Ten questions on two criteria, each read by two reviewers."""
    taken = {batch.name for batch in study.batches}
    name = next(n for n in (PILOT, *(f"{PILOT}-{i}" for i in range(2, len(taken) + 3))) if n not in taken)
    return Draw(unit=usual_unit(study), size=PILOT_SIZE, count_new=True, criteria=_first_criteria(study), name=name)


def pilot_warning(study: Study, rounds: Sequence[Round]) -> str | None:
    """What to know before the main batch, if the reviewers agreed poorly in their last pilot on a criterion."""
    piloted = {batch.name for batch in pilots(study)}
    last = {each.criterion: each for each in rounds if each.batch in piloted and study.rubric.find(each.criterion)}
    poor = [each for each in last.values() if each.alpha.value is not None and each.alpha.value < POOR_ALPHA]
    if not poor or has_main_batch(study):
        return None
    names = listed(each.criterion for each in poor)
    if all(not each.counts_now for each in poor):
        return f"Reviewers agreed poorly in the pilot ({names}). Another pilot would show if the new wording helps."
    return (
        f"Reviewers agreed poorly in the pilot ({names}): even if most verdicts match, their levels match little more "
        "than chance gives. A main batch now would spend their hours on labels that no judge can be held to. Talk, "
        "reword the rubric, and run another pilot first."
    )


def _waiting(study: Study, stage: str) -> NextStep | None:
    if left := {name: tally.left for name, tally in tallies(study, "reviewer").items() if tally.left}:
        names = listed(f"{counted(tasks, 'task')} for {name}" for name, tasks in sorted(left.items()))
        return NextStep(
            stage,
            f"Let the reviewers finish. Still open: {names}.",
            (("batches", "See the progress, or stop early"),),
            waits=True,
        )
    return None


def _before_main_batch(study: Study, splits: int, warning: str | None) -> NextStep:
    if waiting := _waiting(study, "Pilot"):
        return waiting
    reworded = all(task.rubric_version != str(study.rubric.version) for task in study.tasks)
    if splits:
        advice = (
            "The pilot is in. Talk through its disagreements with the reviewers, and decide "
            f"{counted(splits, 'even split')}."
        )
        return NextStep("Talk", advice, (("decisions", "See the disagreements"), ("agreement", "See the agreement")))
    if warning and not reworded:
        advice = "Reword what the reviewers read differently, or add examples. Then run another pilot."
        return NextStep("Rubric", advice, (("study#rubric", "Edit the rubric"), ("batches", "Draw a batch")))
    advice = "Mend any wording that the pilot showed to be unclear, then draw the main batch."
    return NextStep("Main batch", advice, (("batches", "Draw the main batch"), ("study#rubric", "Edit the rubric")))


def next_step(
    study: Study, report: Report, reviewers: int, warning: str | None, evidence: Evidence | None = None
) -> NextStep:
    """The one thing to do now. `reviewers` is how many people have a link that works."""
    splits = sum(row.undecided for row in report.labels)
    if not study.items:
        advice = "Bring in the answers to review, with your judge's scores."
        return NextStep("Answers", advice, (("import", "Import files"),))
    if report.careless:
        names = listed(row.reviewer for row in report.careless)
        advice = f"Look into the ratings of {names}, and exclude them if they are careless."
        return NextStep("Careless", advice, (_PAGES["exclude"], _PAGES["talk"]))
    if undecided := release_to_decide(report.release_checks):
        return NextStep("Release", undecided, (_PAGES["release"],))
    if report.release_checks and (waiting := _waiting(study, "Release")):
        return waiting
    if not has_main_batch(study):
        if pilots(study):
            return _before_main_batch(study, splits, warning)
        if reviewers < 2:
            advice = "Invite two reviewers. You can be one of them."
            return NextStep("Reviewers", advice, (("team", "Invite reviewers"), _PAGES["stress"]))
        advice = "Draw a pilot of ten on two criteria, to find out cheaply whether the reviewers read the rubric alike."
        return NextStep("Pilot", advice, (("batches", "Draw the pilot"), _PAGES["stress"]))
    if waiting := _waiting(study, "Main batch"):
        return waiting
    if splits:
        advice = f"Decide {counted(splits, 'even split')}. Until then, thresholds are provisional."
        return NextStep("Release" if report.release_checks else "Splits", advice, (("decisions", "Decide them"),))
    if report.release_checks:
        return NextStep(
            "Release", "Nothing is waiting. Check the next run when CI asks for it.", (("releases", "Releases"),)
        )
    steps = next_steps(report, evidence or Evidence(study))
    if any(step.action == "export" for step in steps):
        return NextStep("Thresholds", "Take a threshold to CI.", (_PAGES["export"],))
    return NextStep("Thresholds", steps[0].text, (_PAGES[steps[0].action],))
