"""Which of a study's judges a run continues. Scores under two fingerprints are never pooled."""

from dataclasses import replace

from calibration.errors import InputError
from calibration.io.files import digest
from calibration.judges.client import Client
from calibration.judges.definition import Definition, parse_definition
from calibration.judges.kinds.scorer import Scorer
from calibration.study.merge import BASELINE_PREFIX
from calibration.study.model import Study
from calibration.study.records import Item, Judge, Turn

TOOL = "judgeproof"
# One option for each criterion, so that rewording one leaves the judge of the others as it is.
_PROMPT = "prompt:"
# Prompts are digested as they would be sent for these, so no change of wording or layout can go unnoticed.
_SPECIMENS = tuple(
    Item(
        id=side,
        question_id="\0",
        version=side,
        history=(Turn("user", "\0"), Turn("assistant", "\0")),
        question="\0",
        answer=f"\0{side}",
        contexts=(side,),
        reference="\0",
    )
    for side in "ab"
)


def fingerprint(scorer: Scorer, suffix: str, client: Client) -> Judge:
    definition = scorer.definition
    name, at, label = (definition.name or f"{TOOL}/{scorer.metric}").partition("@")
    if name.casefold().startswith(BASELINE_PREFIX):
        raise InputError(f"Judge names that start with {BASELINE_PREFIX!r} are kept for the built-in baselines.")
    own = definition.model_dump(mode="json", exclude_defaults=True, exclude={"name", "criteria", "options", "improves"})
    wording = scorer.criterion.model_dump(mode="json", include={"question", "guidance", "needs", "levels", "anchors"})
    prompts = [prompt.text for prompt in scorer.prompts(*_SPECIMENS[: 1 + scorer.on_pairs])]
    # The options are digested too, since one that only one side has counts as no difference.
    options = {name: float(value) if type(value) is int else value for name, value in client.options.items()}
    taught = [*definition.learned_from, *(example.question_id for example in definition.examples)]
    return Judge(
        name=name + suffix + at + label,
        higher_is_better=True,
        tool=TOOL,
        model=client.model,
        options=client.options | {_PROMPT + scorer.criterion.name: digest([wording, prompts])},
        prompt_digest=digest([own, options, suffix]),
        definition=definition.to_store(),
        learned_from=tuple(dict.fromkeys(filter(None, taught))),
    )


class JudgeRegistry:
    """A study's judges, with those that a run adds or fills in."""

    def __init__(self, study: Study) -> None:
        self.known = {row.judge.casefold(): Judge(name=row.judge) for row in study.scores + study.judge_preferences}
        self.with_rows = set(self.known)
        self.known |= {judge.name.casefold(): judge for judge in study.judges}
        self.entered: dict[str, Judge] = {}
        self.warnings: list[str] = []

    def _is(self, name: str, judge: Judge) -> bool:
        known = self.known.get(name.casefold(), Judge(name=name))
        if not known.prompt_digest:
            # Scores of unknown make are another judge's, and so is a definition that has yet to be run.
            described = known.definition and parse_definition(known.definition, f"The definition of {name}").to_store()
            other = described and described | {"name": ""} != judge.definition | {"name": ""}
            if other or name.casefold() in self.with_rows:
                return False
        return not known.differences(judge)

    def enter(self, judge: Judge) -> str:
        """The name that this judge's scores go under."""
        base = judge.name.partition("@")[0]
        taken = self.known.get(judge.name.casefold(), judge)
        kin = [known.name for key, known in self.known.items() if key.startswith(base.casefold() + "@")]
        mark = digest([judge.model, judge.prompt_digest, judge.options])
        labels = [judge.model] * (taken.model != judge.model) + [mark[7:15], mark[7:]]
        name = next(n for n in (judge.name, *kin, *(f"{base}@{label}" for label in labels)) if self._is(n, judge))
        if name != judge.name and name.casefold() not in self.known:
            self.warnings.append(f"{taken.name} is another judge ({_change(taken, judge)}), so this one is {name}.")
        known = self.known.get(name.casefold(), Judge(name=name))
        whole = replace(
            judge,
            name=known.name,
            options=known.options | judge.options,
            definition=known.definition or judge.definition,
            extra=known.extra,
        )
        self.known[name.casefold()] = self.entered[whole.name] = whole
        return whole.name


def _change(old: Judge, new: Judge) -> str:
    if not old.prompt_digest or old.tool != TOOL:
        return "judgeproof didn't run it"
    if old.model != new.model:
        return f"its model is {old.model}"
    return "its options, prompt or rubric wording differ"


def stored_definition(study: Study, name: str) -> Definition | None:
    """What the study's judge of that name was, or is to be, run with."""
    judge = next((each for each in study.judges if each.name.casefold() == name.strip().casefold()), None)
    if judge is None or not (judge.definition or judge.tool == TOOL):
        return None
    definition = parse_definition(judge.definition, f"The definition of {judge.name}")
    if not judge.prompt_digest:
        return definition.model_copy(update={"name": judge.name})
    criteria = tuple(option.removeprefix(_PROMPT) for option in judge.options if option.startswith(_PROMPT))
    update = {"criteria": criteria if definition.takes("criteria") else ()}
    # The second score of a claims or passage judge is named after the first.
    named = {} if definition.name or definition.kind in ("claims", "passages") else {"name": judge.name}
    return definition.model_copy(update=update | named)
