"""From a judge to a proposed successor, scored on the held-out answers."""

import threading
from dataclasses import dataclass, replace

from calibration.analysis.evidence import Evidence, Scores
from calibration.errors import InputError
from calibration.judges.cost import Usage, dollars, estimate_sentence, tokens_in
from calibration.judges.definition import Definition
from calibration.judges.failures import BadReplyError, NoReplyError
from calibration.judges.fingerprints import stored_definition
from calibration.judges.hosted.client import Asker
from calibration.judges.hosted.connection import Connection
from calibration.judges.hosted.engine import HostedEngine
from calibration.judges.kinds.choose import scorers_of
from calibration.judges.plan import RunPlan, plan_run
from calibration.judges.prompts import Prompt
from calibration.judges.requests import ImproveRequest, Selection
from calibration.judges.tuning.proposal import Proposal, next_name, proposal_prompt, revised
from calibration.judges.tuning.split import MIN_CASES, HeldOutResult, TuningSplit, compare_held_out, split_for_tuning
from calibration.study.judge_name import JudgeName
from calibration.study.model import Study
from calibration.wording import counted, listed

_KINDS = ("rubric", "conversation", "tree", "claims")
# As long as guidance and examples tend to get, for the estimate.
_STAND_IN_GUIDANCE = "word " * 800


@dataclass(frozen=True)
class Improvement:
    study: Study
    connection: Connection
    old: Scores
    tuning_split: TuningSplit
    prompt: Prompt[Proposal]
    # The new judge, which has the old one's guidance and examples until it is `proposed`.
    definition: Definition
    proposed: bool

    def plan(self) -> RunPlan:
        definition = self.definition
        if not self.proposed:
            definition = definition.model_copy(update={"guidance": _STAND_IN_GUIDANCE})
        return plan_run(
            self.study, definition, self.connection, Selection(item_ids=frozenset(self.tuning_split.held_out))
        )

    def describe(self) -> list[str]:
        plan = self.plan()
        if self.proposed:
            return [f"{self.definition.name} was already proposed from these questions.", *plan.describe()[1:]]
        price = plan.engine.price
        cost = price.of(tokens_in(self.prompt.text), self.prompt.reply_tokens) + (plan.cost or 0) if price else None
        return [
            f"To do: 1 call to {plan.engine.model} for the proposal, then up to "
            f"{counted(plan.size.calls, 'call')} to test it. {estimate_sentence(cost)}"
        ]

    def propose(self, max_cost: float | None) -> tuple["Improvement", float]:
        """Ask the model for the new guidance and examples. Also gives what that cost."""
        engine = HostedEngine(self.definition.model_copy(update={"weighted": False}), self.study, self.connection)
        engine.prepare()
        if max_cost is not None:
            if engine.price is None:
                raise InputError(f"The price of {engine.model} is not known, so a cost limit needs it given.")
            if (most := engine.price.of(len(self.prompt.text.encode()), engine.request.most_reply_tokens)) > max_cost:
                raise InputError(f"The proposal alone could cost {dollars(most)}, which is over the limit.")
        asker = Asker(engine.client, threading.Event(), Usage())
        try:
            definition = revised(self.definition, asker(self.prompt), self.tuning_split.cases)
        except (BadReplyError, NoReplyError) as error:
            raise InputError(f"{engine.model} gave no proposal, so nothing has changed: {error}") from None
        return replace(self, definition=definition, proposed=True), asker.usage.cost or 0

    def result(self, study: Study, new: str) -> HeldOutResult:
        """How the new judge did, once `study` holds its scores."""
        evidence = Evidence(study)
        before, after = (evidence.scores_of(self.old.criterion, name) for name in (self.old.judge, new))
        if before is None or after is None:
            raise InputError(f"{new} has no scores.")
        return compare_held_out(evidence, before, after)


def _improvable(study: Study, judge: str) -> Definition | None:
    definition = stored_definition(study, judge)
    return definition if definition and definition.kind in _KINDS else None


def improvement_of(study: Study, request: ImproveRequest) -> Improvement:
    """Prepare to improve a judge, or raise `InputError` with why it can't be. No call is made."""
    judge, cases, connection = request.judge, request.cases, Connection.of(request)
    definition = _improvable(study, judge)
    if definition is None:
        able = [each.name for each in study.judges if _improvable(study, each.name)]
        raise InputError(
            f"Only a {', '.join(_KINDS[:-1])} or {_KINDS[-1]} judge that judgeproof has run can be improved, which "
            f"{judge!r} is not. The study has: {listed(able)}."
        )
    # Evidence hides a judge's scores of what taught it, and a further round learns from just those.
    evidence = Evidence(replace(study, judges=tuple(replace(each, learned_from=()) for each in study.judges)))
    old = _scores_to_improve(evidence, judge, request.criterion)
    definition = definition.model_copy(update={"criteria": (old.criterion,)})
    (scorer,) = scorers_of(definition, study.rubric)
    if scorer.suffixes[-1] and JudgeName.parse(old.judge).base.endswith(scorer.suffixes[-1]):
        raise InputError(f"{old.judge} is the second score of a claims judge. Improve the first, and both change.")
    passing = 1 if definition.kind == "claims" else scorer.criterion.scale.threshold or 0
    tuning_split = split_for_tuning(evidence, old, study.judge(old.judge).learned_from, passing, cases)
    if len(tuning_split.cases) < min(cases, MIN_CASES):
        unscored = (evidence.labels[old.criterion].settled & ~old.given).sum() > old.failed + old.not_applicable
        hint = f"{old.judge} has yet to score some rated answers. Run it with `judgeproof judge --rated`."
        raise InputError(
            f"{tuning_split.summary} It takes {MIN_CASES} disagreements to learn from. Nothing was spent.",
            hint if unscored else "",
        )
    wanted = {"improves": old.judge, "learned_from": tuning_split.questions, "criteria": (old.criterion,)}
    # Asking again until a proposal wins would make the test worthless, and would pay twice.
    earlier = (stored_definition(study, each.name) for each in study.judges if each.model == connection.model)
    found = next((d for d in earlier if d and all(getattr(d, field) == wanted[field] for field in wanted)), None)
    new = found or definition.model_copy(update=wanted | {"name": next_name(study, old.judge)})
    return Improvement(
        study, connection, old, tuning_split, proposal_prompt(scorer, tuning_split.cases), new, bool(found)
    )


def _scores_to_improve(evidence: Evidence, judge: str, criterion: str | None) -> Scores:
    wanted = evidence.study.rubric.require(criterion).name if criterion else None
    found = [
        scores
        for scores in evidence.judge_scores
        if scores.judge.casefold() == judge.strip().casefold()
        and wanted in (None, scores.criterion)
        and scores.criterion in evidence.labels
        and (evidence.labels[scores.criterion].settled & scores.given).any()
    ]
    if not found:
        raise InputError(
            f"{judge} has scored no answer that people have rated.",
            "Score the rated answers first, with `judgeproof judge --rated`.",
        )
    if len(found) > 1:
        raise InputError(f"{judge} scores {listed(s.criterion for s in found)}.", "Choose one, as in `--criterion C`.")
    return found[0]
