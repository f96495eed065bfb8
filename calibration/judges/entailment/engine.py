"""The entailment judge, as something to plan and run."""

import threading
import time
from collections.abc import Collection, Sequence

from calibration.identity import digest
from calibration.judges.cost import Size, Usage
from calibration.judges.definition import Definition
from calibration.judges.engine import Engine, Input, ScoreFields, Scorer
from calibration.judges.entailment import model as models
from calibration.judges.entailment.check import RECIPE, check_claims, score_of
from calibration.judges.entailment.claims import claims_of
from calibration.judges.failures import BadReplyError
from calibration.judges.fingerprints import PROMPT_OPTION, TOOL, settings_digest
from calibration.judges.kinds.choose import criteria_of
from calibration.judges.kinds.claims import MAX_CLAIMS, NO_CLAIMS, claims_reason
from calibration.judges.sentences import are_english, is_english
from calibration.study.failure import Failure
from calibration.study.model import Study
from calibration.study.records import Item, Judge

DEFAULT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
_MOST_REMEMBERED = 5000


class _EntailmentScorer(Scorer):
    @property
    def needs(self) -> Collection[str]:
        return ("passages",)


class EntailmentEngine(Engine[Scorer]):
    def __init__(self, definition: Definition, study: Study, model: str) -> None:
        scorers = [_EntailmentScorer(criterion) for criterion in criteria_of(definition, study.rubric)]
        super().__init__(model.strip() or DEFAULT_MODEL, scorers)
        self.definition = definition
        self.only_english = self.model == DEFAULT_MODEL
        self._among_english = are_english(study.items)
        self._classifier: models.Classifier | None = None
        # Answers to one question share sentences, and a planted answer shares nearly all with its original.
        self._remembered: dict[tuple[str, str], models.Entailment] = {}

    def fingerprint(self, scorer: Scorer, suffix: str) -> Judge:
        return Judge(
            name=self.definition.name or f"{TOOL}/entailment",
            higher_is_better=True,
            tool=TOOL,
            model=self.model,
            options={PROMPT_OPTION + scorer.criterion.name: digest(["entailment", RECIPE])},
            prompt_digest=settings_digest(self.definition, {}, suffix),
            definition=self.definition.to_store(),
        )

    def input_of(self, scorer: Scorer, items: Sequence[Item]) -> Input:
        (item,) = items
        earlier = [turn.content for turn in item.history]
        return Input([earlier, item.question, item.answer, item.contexts], Size(calls=1))

    def describe(self, size: Size, *, exact: bool) -> str:
        if self.only_english:
            languages = "It knows only English, and leaves other answers unscored."
        else:
            languages = "Its model card says which languages it knows; the rules around it were made for English."
        return f"{super().describe(size, exact=exact)} {languages}"

    def prepare(self) -> None:
        self._classifier = self._classifier or models.load_classifier(self.model)

    def judge(self, scorer: Scorer, items: Sequence[Item], usage: Usage, stop: threading.Event) -> list[ScoreFields]:
        started = time.monotonic()
        usage.calls += 1
        usage.answered_by = getattr(self._classifier, "revision", "")
        finding = self._finding(items[0])
        usage.seconds += time.monotonic() - started
        return [finding]

    def _finding(self, item: Item) -> ScoreFields:
        count = len(claims_of(item.answer))
        if not count:
            return NO_CLAIMS
        if self.only_english and not is_english(item.answer, among_english=self._among_english):
            return {"status": "not_applicable", "reason": Failure.MISSING_INPUT.reason("the model knows only English.")}
        if count > 5 * MAX_CLAIMS:
            raise BadReplyError(f"The answer has more than {5 * MAX_CLAIMS} sentences, which is the limit.")
        checked = check_claims(item, self._classify)
        claims = tuple(claim.as_claim() for claim in checked)
        return {"score": score_of(checked), "reason": claims_reason(claims), "claims": claims}

    def _classify(self, pairs: Sequence[tuple[str, str]]) -> list[models.Entailment]:
        assert self._classifier, "prepare() comes first"
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered.clear()
        if new := [pair for pair in pairs if pair not in self._remembered]:
            self._remembered.update(zip(new, self._classifier(new), strict=True))
        return [self._remembered[pair] for pair in pairs]
