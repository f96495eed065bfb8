"""How far each judge can be trusted, and what speaks against it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from calibration.analysis.baselines import BASELINES, judge_label
from calibration.analysis.evidence import Evidence
from calibration.analysis.ranking import JudgeRanking, Measure, ranking_of, standing_text
from calibration.analysis.scores import Scores
from calibration.content.phrases import by_sign, figure, highest_first
from calibration.content.section import Plot, Section, as_warnings
from calibration.findings import Finding
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.correlation import within_shuffled_questions
from calibration.stats.estimate import Estimate
from calibration.topics.accuracy import AccuracyRow, filed_under
from calibration.topics.biases import bias_sentence
from calibration.topics.planted.sections import blind_spot_warning
from calibration.topics.topic import Focus, Heading, Topic, about
from calibration.wording import counted, number, points

if TYPE_CHECKING:
    from calibration.report.build import Report


Trust = Literal["useful", "weak", "unproven", "useless"]
# A judge that can't be above the first is of no use, and one under the second is weak. Accuracy counts the judge's
# ties as halves and rests on closer calls, so less is asked of it.
_BARS: dict[Measure, tuple[float, float]] = {"auc": (0.6, 0.7), "accuracy": (0.55, 0.65)}
_MUCH_WORSE = 0.15
# What `gate` puts up with by default.
_MOST_FAILED = 0.1


@dataclass(frozen=True, kw_only=True)
class JudgeGrade:
    criterion: str
    judge: str
    trust: Trust
    measure: Measure
    standing: Estimate
    sentence: str
    warnings: tuple[str, ...]


def trust_level(standing: Estimate, measure: Measure) -> Trust:
    """Grade a judge by its AUC, or by its accuracy on pairs."""
    useless, weak = _BARS[measure]
    if standing.is_below(useless):
        return "useless"
    if standing.value is None or not standing.is_above(0.5):
        return "unproven"
    return "weak" if standing.value < weak else "useful"


def constant_score(evidence: Evidence, ranking: JudgeRanking, scores: Scores | None) -> float | None:
    """The one score that a judge gives, if the labels show that answers do differ."""
    if scores is None or not scores.given.any():
        return None
    given = scores.values[scores.given]
    if np.ptp(given) > 0:
        return None
    if ranking.accepted is None:
        credits = ranking.columns[scores.judge]
        differing = int(np.sum(credits == 0.5)) if np.nanstd(credits) == 0 else 0
    else:
        labelled = evidence.labelled(scores)
        differing = min(labelled.accepted.sum(), labelled.rejected.sum())
    return float(scores.sign * given[0]) if differing >= MIN_EACH_SIDE else None


def strongest_free_score(ranking: JudgeRanking, judge: str) -> str | None:
    """The free score that does best against a judge, on what both scored."""
    margins = {name: ranking.advantage(judge, name).value for name in ranking.columns if name in BASELINES}
    known = {name: margin for name, margin in margins.items() if margin is not None}
    return min(known, key=known.__getitem__, default=None)


def attempts(scores: Scores) -> int:
    """How many answers the judge scored or broke on."""
    return scores.failed + int(scores.given.sum())


def breaks_often(scores: Scores) -> bool:
    """Whether it breaks on more answers than the gate puts up with."""
    return scores.failed > _MOST_FAILED * attempts(scores)


def sees_mostly_difficulty(evidence: Evidence, row: AccuracyRow, scores: Scores) -> bool:
    """Whether a judge tells hard questions from easy ones much better than it ranks the answers to one."""
    across, within = row.spearman, row.within_question
    if across.value is None or within.value is None or not across.is_above(0):
        return False
    if not within.is_below(across.value) or across.value - within.value < _MUCH_WORSE:
        return False
    # Any correlation shrinks when it is taken over two or three answers, so that alone must not explain the fall.
    labels = evidence.labels[scores.criterion]
    both = labels.counting & scores.given
    return within.is_below(
        within_shuffled_questions(scores.values[both], labels.values[both], evidence.questions[both])
    )


def _against_free_scores(ranking: JudgeRanking, judge: str) -> str:
    rival = strongest_free_score(ranking, judge)
    if rival is None:
        return ""
    margin, name = ranking.advantage(judge, rival), judge_label(rival)
    claim = by_sign(margin, f"It beats {name}", f"It does worse than {name}", f"Against {name} it is too close to call")
    return f"{claim}: {points(margin)}."


def _free_blind_spot(evidence: Evidence, ranking: JudgeRanking, judge: str) -> str | None:
    """What the free score misses in planted answers, where it looks as good as the judge."""
    rival = strongest_free_score(ranking, judge)
    if rival is None or ranking.advantage(judge, rival).is_above(0):
        return None
    scores = evidence.scores_of(ranking.criterion, rival)
    return blind_spot_warning(evidence, scores) if scores else None


def _cautions(evidence: Evidence, row: AccuracyRow, scores: Scores) -> Iterator[str]:
    if breaks_often(scores):
        yield (
            f"{scores.judge} broke on {scores.failed:,} of {counted(attempts(scores), 'answer')}, which its figures "
            "leave out. On a run like that, the gate can't tell."
        )
    if sees_mostly_difficulty(evidence, row, scores):
        yield (
            f"{row.judge} mostly sees question difficulty: it ranks the answers to one question much worse than "
            f"answers overall, with a correlation of {figure(row.within_question)} against {figure(row.spearman)}."
        )


def _claim(trust: Trust, standing: Estimate, measure: Measure) -> str:
    """A judge is called weak or useful only if its whole interval says so."""
    if standing.is_below(0.5):
        return "does worse than a coin"
    if trust == "useless":
        return "does little or no better than a coin"
    if trust == "unproven":
        return "is not shown to beat a coin"
    weak = _BARS[measure][1]
    return f"is {trust}" if standing.is_above(weak) or standing.is_below(weak) else "beats a coin"


def _graded(evidence: Evidence, criterion: str, judge: str) -> tuple[Trust, Finding]:
    ranking = ranking_of(evidence, criterion)
    standing = ranking.standing(judge)
    if (constant := constant_score(evidence, ranking, evidence.scores_of(criterion, judge))) is not None:
        return "useless", Finding(f"{judge} is useless.", f"It gives every answer the same score, {number(constant)}.")
    trust = trust_level(standing, ranking.measure)
    if standing.low is None:
        return trust, Finding(f"{judge} can't be judged yet.", standing.reason or "")
    facts: list[str | None] = [f"It {standing_text(standing, ranking.measure)}."]
    if trust in ("weak", "useful"):
        facts += [_against_free_scores(ranking, judge), _free_blind_spot(evidence, ranking, judge)]
    return trust, Finding(f"{judge} {_claim(trust, standing, ranking.measure)}.", " ".join(filter(None, facts)))


def _grade(evidence: Evidence, report: Report, criterion: str, judge: str) -> JudgeGrade:
    ranking, scores = ranking_of(evidence, criterion), evidence.scores_of(criterion, judge)
    trust, finding = _graded(evidence, criterion, judge)
    against = [bias_sentence(row) for row in about(report.biases, criterion, judge) if row.flagged]
    for row in about(report.judges, criterion, judge):
        against += _cautions(evidence, row, scores) if scores else ()
    return JudgeGrade(
        criterion=criterion,
        judge=judge,
        trust=trust,
        measure=ranking.measure,
        standing=ranking.standing(judge),
        sentence=str(finding),
        warnings=tuple(against),
    )


def _compute(evidence: Evidence, report: Report) -> Report:
    judges = ((name, judge) for name in evidence.assessed_criteria for judge in ranking_of(evidence, name).judges)
    return replace(report, verdicts=tuple(_grade(evidence, report, *each) for each in judges))


def grades_of(focus: Focus) -> list[JudgeGrade]:
    """The judge in focus, then the others that are filed under the criterion, best first."""
    filed = {*filed_under(focus.report, focus.criterion), focus.judge}
    rows = [row for row in focus.rows(focus.report.verdicts) if row.judge in filed]
    return sorted(rows, key=lambda row: (row.judge != focus.judge, highest_first(row.standing)))


def grade_finding(evidence: Evidence, row: JudgeGrade) -> Finding:
    return _graded(evidence, row.criterion, row.judge)[1]


def _section(focus: Focus) -> Section:
    grades, ranking = grades_of(focus), ranking_of(focus.evidence, focus.criterion)
    rows = [(row.judge, row.standing) for row in grades]
    rows += [(judge_label(name), ranking.standing(name)) for name in ranking.columns if name in BASELINES]
    rows += [("one of your reviewers", row.reviewer) for row in focus.rows(focus.report.ceilings)]
    measured = "Ranks a good answer above a bad one (AUC)" if ranking.measure == "auc" else "Picks people's choice"
    findings = [grade_finding(focus.evidence, row) for row in grades]
    findings += as_warnings(line for row in grades for line in row.warnings)
    plot = Plot(rows, f"{measured}. Dashed: a coin", (0.5, 1), 0.5, in_percent=True)
    return Section.of(Heading.CLOSENESS, findings, [plot])


TOPIC = Topic("how far each judge can be trusted", _compute, _section)
