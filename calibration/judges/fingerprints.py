"""Which of a study's judges a run continues. Scores under two fingerprints are never pooled."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from calibration.errors import InputError
from calibration.identity import digest
from calibration.judges.definition import WINDOW, Definition, parse_definition
from calibration.study.judge_name import BASELINE_PREFIX, JudgeName
from calibration.study.model import Study
from calibration.study.records import Judge, JudgePreference, Score

TOOL = "judgeproof"
# One option for each criterion, so that rewording one leaves the judge of the others as it is.
PROMPT_OPTION = "prompt:"
# The option that holds the model which really answered. An alias or a deployment may move to another.
ANSWERED_BY = "answered_by"
# What only a run shows, and so is in no digest.
_LEARNED = (ANSWERED_BY, "top_logprobs")
_LIMITS = ("max_tokens", WINDOW)
# Every ending by which a scorer names one of its scores.
_SUFFIXES = ("", "_not_contradicted", "_precision", "_recall")


def settings_digest(definition: Definition, options: Mapping[str, Any], suffix: str) -> str:
    """A model judge's `prompt_digest`: all that makes it, but for its model and its criteria's wording."""
    own = definition.model_dump(mode="json", exclude_defaults=True, exclude={"name", "criteria", "options", "improves"})
    # The options are digested too, since one that only one side has counts as no difference.
    numbers = {name: float(value) if type(value) is int else value for name, value in options.items()}
    return digest([own, numbers, suffix])


def under_limit_of(known: Judge, judge: Judge) -> Judge:
    """`judge` as it would be with `known`'s max_tokens, so that the two can be compared.

    A limit decides whether a reply is finished, not what it says, and so makes no other judge. But it is in the
    digests that have been stored, which is why it is swapped here and not left out.
    """
    limit = known.options.get("max_tokens")
    if judge.tool != TOOL or not known.prompt_digest or judge.options.get("max_tokens") == limit:
        return judge
    definition = parse_definition(judge.definition, f"The definition of {judge.name}")
    sent = {name: value for name, value in judge.options.items() if not name.startswith((PROMPT_OPTION, *_LEARNED))}
    # A default temperature that the provider turned down is in the digest, but not among the options.
    for options, suffix in product((sent, {"temperature": 0} | sent), _SUFFIXES):
        if settings_digest(definition, options, suffix) == judge.prompt_digest:
            swapped = settings_digest(definition, _with_limit(options, limit), suffix)
            return replace(judge, options=_with_limit(judge.options, limit), prompt_digest=swapped)
    return judge


def _with_limit(options: Mapping[str, Any], limit: int | None) -> dict[str, Any]:
    return {name: value for name, value in {**options, "max_tokens": limit}.items() if value is not None}


class JudgeRegistry:
    """A study's judges, with those that a run adds or fills in."""

    def __init__(self, study: Study) -> None:
        results: list[Score | JudgePreference] = [*study.scores, *study.planted_scores, *study.judge_preferences]
        self.known = {row.judge.casefold(): Judge(name=row.judge) for row in results}
        self.with_rows = set(self.known)
        self.known |= {judge.name.casefold(): judge for judge in study.judges}
        self.entered: dict[str, Judge] = {}
        self.warnings: list[str] = []

    def _can_take(self, name: str, judge: Judge) -> bool:
        """Whether the name is free, or already this judge's."""
        known = self.known.get(name.casefold(), Judge(name=name))
        # Scores of unknown make are another judge's, and so is another definition that has yet to be run.
        if not known.prompt_digest and (name.casefold() in self.with_rows or _described_otherwise(known, judge)):
            return False
        return not known.differences(under_limit_of(known, judge))

    def _names_for(self, judge: Judge, holder: Judge) -> list[str]:
        """Its own name, then the known names with another label, then new labels."""
        name = JudgeName.parse(judge.name)
        known = [JudgeName.parse(each.name) for each in self.known.values()]
        labelled = [each for each in known if each.label is not None and each.base.casefold() == name.base.casefold()]
        mark = digest([judge.model, judge.prompt_digest, judge.options]).partition(":")[2]
        labels = [mark[:8], mark]
        if judge.model and holder.model != judge.model:
            labels.insert(0, judge.model)
        return [str(each) for each in (name, *labelled, *map(name.with_label, labels))]

    def enter(self, judge: Judge) -> str:
        """Record a judge, and give the name that its scores go under."""
        if JudgeName.parse(judge.name).is_baseline:
            raise InputError(f"Judge names that start with {BASELINE_PREFIX!r} are kept for the built-in baselines.")
        holder = self.known.get(judge.name.casefold(), judge)
        name = next(name for name in self._names_for(judge, holder) if self._can_take(name, judge))
        if name != judge.name and name.casefold() not in self.known:
            self.warnings.append(f"{holder.name} is another judge ({_change(holder, judge)}), so this one is {name}.")
        known = self.known.get(name.casefold(), Judge(name=name))
        whole = _continued(known, judge) if known.prompt_digest else _first_run(known, judge)
        self.known[name.casefold()] = self.entered[whole.name] = whole
        return whole.name


def _first_run(known: Judge, judge: Judge) -> Judge:
    """The judge, with whatever the study had already been told of it."""
    definition = known.definition or judge.definition
    options = known.options | judge.options
    return replace(judge, name=known.name, options=options, definition=definition, extra=known.extra)


def _continued(known: Judge, judge: Judge) -> Judge:
    """The known judge with any further criteria. Its definition takes this run's limits, for the next run by name."""
    prompts = {name: value for name, value in judge.options.items() if name.startswith(PROMPT_OPTION)}
    limits = {name: value for name, value in judge.definition.get("options", {}).items() if name in _LIMITS}
    definition = dict(known.definition or judge.definition)
    if limits:
        definition["options"] = definition.get("options", {}) | limits
    return replace(known, options=known.options | prompts, definition=definition)


def _described_otherwise(known: Judge, judge: Judge) -> bool:
    if not known.definition:
        return False
    described = parse_definition(known.definition, f"The definition of {known.name}").to_store()
    return described | {"name": ""} != judge.definition | {"name": ""}


def _change(old: Judge, new: Judge) -> str:
    """Why the two are not one judge."""
    if new.tool != TOOL:
        return "its code differs" if old.tool == new.tool else "it is not this function"
    if not old.prompt_digest or old.tool != TOOL:
        return "judgeproof didn't run it"
    if old.model != new.model:
        return f"its model is {old.model}"
    return "its options, prompt or rubric wording differ"


def stored_judge(study: Study, name: str) -> Judge | None:
    return next((each for each in study.judges if each.name.casefold() == name.strip().casefold()), None)


def stored_definition(study: Study, name: str) -> Definition | None:
    """What the study's judge of that name was, or is to be, run with."""
    judge = stored_judge(study, name)
    if judge is None or not (judge.definition or judge.tool == TOOL):
        return None
    definition = parse_definition(judge.definition, f"The definition of {judge.name}")
    if not judge.prompt_digest:
        return definition.model_copy(update={"name": judge.name})
    criteria = tuple(option.removeprefix(PROMPT_OPTION) for option in judge.options if option.startswith(PROMPT_OPTION))
    update = {"criteria": criteria if definition.takes("criteria") else ()}
    # The second score of a claims or passage judge is named after the first.
    named = {} if definition.name or definition.kind in ("claims", "passages") else {"name": judge.name}
    return definition.model_copy(update=update | named)
