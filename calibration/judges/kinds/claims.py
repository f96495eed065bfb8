"""Faithfulness, claim by claim."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from calibration.io.cells import AnyCase
from calibration.judges.engine import ScoreFields
from calibration.judges.failures import BadReplyError
from calibration.judges.kinds.scorer import PromptScorer, setting
from calibration.judges.prompts import Ask, Prompt, Reply, by_number, numbered
from calibration.study.records import Claim, Item, ToolCall
from calibration.wording import counted

MAX_CLAIMS = 100
NO_CLAIMS = {"status": "not_applicable", "reason": "The answer makes no claims."}
_SPLIT = (
    "Split the answer into the claims that it makes. A claim is one statement of fact that can be checked alone: "
    "replace pronouns with what they stand for, keep every condition and number, and keep the answer's language. "
    "Leave out greetings, questions, offers of help, and statements that something is not known or could not be "
    "found. Add nothing, and correct nothing. An answer that only declines has no claims."
)
_CHECK = (
    "Check each claim against the passages alone, not against what you know. It is `supported` if the passages state "
    "it or it follows from them, `contradicted` if they state something that can't be true along with it, and "
    "`not_mentioned` otherwise."
)


def _returned(step: ToolCall) -> str:
    return f"The tool {step.name} returned: {step.result}" if step.result else ""


class Claims(Reply):
    claims: list[str]


class Verdict(Reply):
    reason: str
    verdict: Annotated[Literal["supported", "contradicted", "not_mentioned"], AnyCase]


def claims_reason(claims: Sequence[Claim]) -> str:
    """How many of the claims are supported, then a line for each that isn't."""
    faults = [f"{c.verdict.replace('_', ' ').capitalize()}: {c.text}" for c in claims if c.verdict != "supported"]
    return "\n".join([f"The passages support {len(claims) - len(faults)} of {counted(len(claims), 'claim')}.", *faults])


class ClaimsScorer(PromptScorer):
    """Gives the share of claims that the passages entail, and the share that they don't contradict."""

    suffixes = ("", "_not_contradicted")

    @property
    def metric(self) -> str:
        return "claims"

    @property
    def needs(self) -> Collection[str]:
        return ("passages",)

    def _split(self, item: Item) -> Prompt[Claims]:
        # Without the passages, which would draw the claims towards what they say.
        material = setting(replace(item, steps=())) | {"answer": item.answer}
        return Prompt(self.task(_SPLIT), material, '{"claims": ["<claim>", ...]}', Claims, 20 + len(item.answer) // 3)

    def _check(self, item: Item, claims: Sequence[str]) -> Prompt[Reply]:
        # What a tool returned is as much a source as what was retrieved.
        sources = [*item.contexts, *filter(None, map(_returned, item.steps))]
        material = {"passages": by_number("passage", sources), "claims": by_number("claim", claims)}
        form = (
            '{"claim_1": {"reason": "<one short sentence>", "verdict": "supported" | "contradicted" | '
            '"not_mentioned"}, <the same for each claim>}'
        )
        return Prompt(self.task(_CHECK), material, form, numbered("claim", len(claims), Verdict), 40 * len(claims))

    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        (item,) = items
        return [self._split(item), self._check(item, re.split(r"(?<=[.!?])\s", item.answer, maxsplit=MAX_CLAIMS))]

    def judge(self, ask: Ask, *items: Item) -> list[ScoreFields]:
        (item,) = items
        texts = list(dict.fromkeys(filter(None, ask(self._split(item)).claims)))
        if not texts:
            return [NO_CLAIMS for _ in self.suffixes]
        if len(texts) > MAX_CLAIMS:
            raise BadReplyError(f"The reply had more than {MAX_CLAIMS} claims, which is the limit.")
        verdicts = (verdict for _, verdict in ask(self._check(item, texts)))
        claims = tuple(Claim(text, each.verdict, each.reason) for text, each in zip(texts, verdicts, strict=True))
        counts = Counter(claim.verdict for claim in claims)
        return [
            {"score": passing / len(claims), "reason": claims_reason(claims), "claims": claims}
            for passing in (counts["supported"], len(claims) - counts["contradicted"])
        ]
