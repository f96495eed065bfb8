"""Asking a model for a better version of a judge, from the answers on which it and people disagree."""

from collections.abc import Sequence
from dataclasses import dataclass

from calibration.judges.definition import Definition
from calibration.judges.kinds.levels import scale_text
from calibration.judges.kinds.scorer import PromptScorer, setting
from calibration.judges.prompts import Prompt, Reply
from calibration.study.judge_name import JudgeName
from calibration.study.model import Study
from calibration.study.records import Item
from calibration.study.rubric import Example
from calibration.wording import number

MAX_NEW_EXAMPLES = 4
MAX_EXAMPLES = 8
# An example is sent with every answer that the judge scores.
MAX_EXAMPLE_CHARACTERS = 1500
_TASK = (
    "A model judge scores answers on the criterion below. In each case in the data, it and the people who reviewed "
    "the answer disagree, and the people are right. Work out what they attend to that the judge does not, and write "
    "guidance that would bring it into line on other answers: at most 200 words of general rules, which keep what is "
    "sound in the present guidance, and neither quote nor refer to any case. Then choose up to "
    f"{MAX_NEW_EXAMPLES} cases as examples. For each, say why it deserves the people's level, so that a reader who "
    "doesn't have its passages can follow."
)
_FORM = '{"guidance": "<the rules>", "examples": [{"case": <its number>, "reason": "<one or two sentences>"}, ...]}'


@dataclass(frozen=True)
class JudgeMiss:
    item: Item
    judge_score: float
    judge_reason: str
    level: float
    # The reviewers' comments, ticked reasons and marked words, and the lead's reason for a decision.
    remarks: tuple[str, ...]


class Chosen(Reply):
    case: int
    reason: str


class Proposal(Reply):
    guidance: str
    examples: list[Chosen]


def proposal_prompt(scorer: PromptScorer, cases: Sequence[JudgeMiss]) -> Prompt[Proposal]:
    told = [
        {"case": position, **setting(case.item, scorer.sees), "answer": case.item.answer}
        | {"judge_score": number(case.judge_score), "judge_reason": case.judge_reason}
        | {"people_level": number(case.level), "people_remarks": case.remarks}
        for position, case in enumerate(cases, start=1)
    ]
    material = {"present_guidance": scorer.definition.guidance, "cases": told}
    return Prompt(f"{_TASK}\n\n{scale_text(scorer.criterion)}", material, _FORM, Proposal, 500)


def revised(old: Definition, proposal: Proposal, cases: Sequence[JudgeMiss]) -> Definition:
    """The definition with the proposal's guidance and examples.

    An example's text and level come from the study. The model only chooses and explains.
    """
    reasons = {each.case: each.reason for each in proposal.examples}
    new = [
        Example(
            level=case.level,
            question=case.item.question,
            answer=case.item.answer,
            reason=reasons[position],
            question_id=case.item.question_id,
        )
        for position, case in enumerate(cases, start=1)
        if position in reasons and len(case.item.question + case.item.answer) <= MAX_EXAMPLE_CHARACTERS
    ][:MAX_NEW_EXAMPLES]
    kept = [example for example in old.examples if example.answer not in {each.answer for each in new}]
    examples = tuple(kept + new)[-MAX_EXAMPLES:] if old.takes("examples") else ()
    return old.model_copy(update={"guidance": proposal.guidance or old.guidance, "examples": examples})


def next_name(study: Study, judge: str) -> str:
    taken = {each.name.casefold() for each in study.judges}
    names = (str(JudgeName.parse(judge).with_label(f"v{version}")) for version in range(2, len(taken) + 3))
    return next(name for name in names if name.casefold() not in taken)
