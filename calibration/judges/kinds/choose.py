"""From a definition and a rubric to the scorers that do the work."""

from calibration.analysis.refusals import DECLINES
from calibration.errors import InputError
from calibration.io.columns import column_name
from calibration.judges.definition import Definition
from calibration.judges.kinds.claims import ClaimsScorer
from calibration.judges.kinds.levels import ConversationScorer, RubricScorer, TurnScorer
from calibration.judges.kinds.pairs import PairScorer
from calibration.judges.kinds.passages import PrecisionScorer, RecallScorer, RelevancyScorer
from calibration.judges.kinds.questions import DeclinesScorer, TreeScorer
from calibration.judges.kinds.scorer import PromptScorer
from calibration.study.rubric import Criterion, Rubric
from calibration.wording import listed


def scorers_of(definition: Definition, rubric: Rubric) -> list[PromptScorer]:
    if definition.kind == "declines":
        return [DeclinesScorer(definition, Criterion(name=DECLINES, question=""))]
    if definition.kind == "passages":
        return [
            kind(definition, _filed_under(rubric, kind.measures))
            for kind in (RelevancyScorer, PrecisionScorer, RecallScorer)
        ]
    return [_scorer(definition, criterion) for criterion in criteria_of(definition, rubric)]


def criteria_of(definition: Definition, rubric: Rubric) -> list[Criterion]:
    """The criteria that a definition names, or else the usual ones for its kind."""
    if not rubric.criteria:
        article = "An" if definition.kind == "entailment" else "A"
        raise InputError(
            f"{article} {definition.kind} judge needs a rubric.", "Put rubric.yaml in the folder, or give --rubric."
        )
    named = {criterion.name: criterion for criterion in map(rubric.require, definition.criteria)}
    return list(named.values()) or usual_criteria(definition.kind, rubric)


def _measured_by(rubric: Rubric, metric: str) -> Criterion | None:
    return next((c for c in rubric.rated if metric in map(column_name, (c.name, *c.metrics))), None)


def _filed_under(rubric: Rubric, metric: str) -> Criterion:
    """The bare criterion of a passage judge's scores, which need not be one of the rubric's."""
    criterion = _measured_by(rubric, metric)
    return Criterion(name=criterion.name if criterion else metric, question="")


def usual_criteria(kind: str, rubric: Rubric) -> list[Criterion]:
    """What a judge of this kind scores where the user names no criterion."""
    only = rubric.rated[0] if len(rubric.rated) == 1 else None
    faithfulness = _measured_by(rubric, "faithfulness") or only
    single = {"claims": faithfulness, "entailment": faithfulness, "pairs": rubric.overall, "tree": only}
    if kind not in single:
        return list(rubric.rated or rubric.criteria)
    if (criterion := single[kind]) is None:
        raise InputError(f"Name the criterion for this {kind} judge: {listed(c.name for c in rubric.criteria)}.")
    return [criterion]


def _scorer(definition: Definition, criterion: Criterion) -> PromptScorer:
    if definition.kind == "claims":
        return ClaimsScorer(definition, criterion)
    if definition.tree:
        return TreeScorer(definition, criterion, definition.tree)
    if definition.kind == "pairs" or criterion.scale.for_pairs:
        if definition.weighted:
            raise InputError(f"{criterion.name!r} is only for pairs, so it has no levels to weight.")
        return PairScorer(definition, criterion)
    if definition.kind == "conversation":
        scope = definition.scope or column_name((criterion.model_extra or {}).get("scope", "turn"))
        return (ConversationScorer if scope == "conversation" else TurnScorer)(definition, criterion)
    return RubricScorer(definition, criterion)
