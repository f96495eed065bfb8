"""Which of a study's judges a run continues. Scores under two fingerprints are never pooled."""

from dataclasses import replace

from calibration.errors import InputError
from calibration.io.files import digest
from calibration.judges.definition import Definition, parse_definition
from calibration.study.judge_name import BASELINE_PREFIX, JudgeName
from calibration.study.model import Study
from calibration.study.records import Judge

TOOL = "judgeproof"
# One option for each criterion, so that rewording one leaves the judge of the others as it is.
PROMPT_OPTION = "prompt:"


class JudgeRegistry:
    """A study's judges, with those that a run adds or fills in."""

    def __init__(self, study: Study) -> None:
        self.known = {row.judge.casefold(): Judge(name=row.judge) for row in study.scores + study.judge_preferences}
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
        return not known.differences(judge)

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
        whole = replace(
            judge,
            name=known.name,
            options=known.options | judge.options,
            definition=known.definition or judge.definition,
            extra=known.extra,
        )
        self.known[name.casefold()] = self.entered[whole.name] = whole
        return whole.name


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


def stored_definition(study: Study, name: str) -> Definition | None:
    """What the study's judge of that name was, or is to be, run with."""
    judge = next((each for each in study.judges if each.name.casefold() == name.strip().casefold()), None)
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
