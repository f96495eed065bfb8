"""The batches that are offered by default: the pilot, the main batch, and more labels."""

from annotator.review.batches.sampling import usual_unit
from annotator.review.requests import BatchRequest
from calibration.report.next_steps import PILOT
from calibration.study.model import Study
from calibration.study.production import without_traces
from calibration.topics.plans import rates_adaptively

PILOT_SIZE = 10
_PILOT_CRITERIA = 2
_MAIN_MINUTES = 120


def _first_criteria(study: Study) -> list[str]:
    """Two criteria: first those that a judge scores, then those that most answers can be asked."""
    items = without_traces(study).items
    judged = {score.criterion for score in study.scores}
    askable = [c for c in study.rubric.rated if any(c.applies_to(item) for item in items)]
    return [c.name for c in sorted(askable, key=lambda c: c.name not in judged)[:_PILOT_CRITERIA]]


def main_draw(study: Study) -> BatchRequest:
    """Two adaptive hours each, on those of the pilot's criteria that a judge scores.

    Each further criterion makes more tasks doubtful, and so costs second opinions as well as its own time.
    """
    first, judged = _first_criteria(study), {score.criterion for score in study.scores}
    criteria = [name for name in first if name in judged] or first
    return BatchRequest(
        unit=usual_unit(study), minutes=_MAIN_MINUTES, adaptive=bool(criteria), criteria=tuple(criteria)
    )


def more_labels_draw(study: Study, criterion: str, answers: int, reviewers: int, *, evenly: bool) -> BatchRequest:
    """The batch that brings a plan's new answers, rated as the team has rated so far.

    For a promise it is drawn `evenly`: false passes lie among the high scores, which an aimed draw thins.
    """
    adaptive = rates_adaptively(study) and reviewers == 2
    return BatchRequest(
        unit=usual_unit(study),
        new_answers=answers,
        criteria=(criterion,),
        overlap=max(1, reviewers),
        adaptive=adaptive,
        strata="score" if adaptive and evenly else None,
    )


def pilot_draw(study: Study) -> BatchRequest:
    """Ten questions on two criteria, each read by two reviewers."""
    taken = {batch.name for batch in study.batches}
    name = next(n for n in (PILOT, *(f"{PILOT}-{i}" for i in range(2, len(taken) + 3))) if n not in taken)
    return BatchRequest(
        unit=usual_unit(study), size=PILOT_SIZE, count_new=True, criteria=tuple(_first_criteria(study)), name=name
    )
