"""The judges of a file under their names in the study, and the criterion that each one measures."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from calibration.errors import InputError
from calibration.identity import digest
from calibration.importers.declared import completed
from calibration.importers.metrics import could_run_either_way
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile, ParsedScore
from calibration.io.columns import snake_case
from calibration.study.judge_name import JudgeName
from calibration.study.model import Study
from calibration.study.records import Judge
from calibration.study.rubric import Rubric


def spellings(score: ParsedScore) -> list[str]:
    """The names by which an option or a rubric can mean this metric, the most exact first."""
    return [snake_case(score.judge.name), *score.names]


def _said_of(score: ParsedScore, options: Mapping[str, str]) -> str | None:
    said = {snake_case(name): value for name, value in options.items()}
    # An option for `llm-rubric` doesn't reach the assertions of that type that have a `metric` of their own.
    names = spellings(score)[: 2 if score.judge.tool == "promptfoo" else None]
    return next((said[name] for name in names if name in said), None)


def criteria_for(score: ParsedScore, options: ImportOptions, rubric: Rubric) -> list[str]:
    """The criteria that a metric measures. One that none claims goes under its own name, and is listed as unused."""
    if score.criterion:
        return [score.criterion]
    if rubric.criteria and (said := _said_of(score, options.metrics) or _said_of(score, options.remembered.metrics)):
        return [rubric.require(said).name]
    for name in spellings(score):
        claiming = [each.name for each in rubric.criteria if name in map(snake_case, each.metrics)]
        if found := claiming or [each.name for each in rubric.criteria if name == snake_case(each.name)]:
            return found
    return [score.names[0]]


def _with_direction(score: ParsedScore, options: ImportOptions, parsed: ParsedFile) -> Judge:
    judge, said = score.judge, _said_of(score, options.directions)
    if said is None:
        return judge
    if said.casefold() not in ("higher", "lower"):
        raise InputError(f"The direction of {judge.name} must be higher or lower, not {said!r}.")
    higher = said.casefold() == "higher"
    if judge.tool == "deepeval" and judge.higher_is_better not in (None, higher):
        raise InputError(f"{parsed.source}: the file's own verdicts show that {said} is not better for {judge.name}.")
    return replace(judge, higher_is_better=higher)


def _combined(known: Judge, new: Judge) -> Judge:
    return replace(
        known,
        tool=known.tool or new.tool,
        model=known.model or new.model,
        options={**new.options, **known.options},
        prompt_digest=known.prompt_digest or new.prompt_digest,
        higher_is_better=new.higher_is_better if known.higher_is_better is None else known.higher_is_better,
    )


def _labels(first: Judge, judge: Judge) -> Iterable[str]:
    """What sets the judge apart from the first of its name, or else its fingerprint."""
    if first.model and judge.model not in ("", first.model):
        yield judge.model
    if first.higher_is_better is not None and judge.higher_is_better not in (None, first.higher_is_better):
        yield "higher_is_better" if judge.higher_is_better else "lower_is_better"
    if (mode := judge.options.get("mode")) and first.options.get("mode") != mode:
        yield str(mode)
    fingerprint = digest([judge.tool, judge.model, judge.options, judge.prompt_digest, judge.higher_is_better])
    yield from (fingerprint[7:15], fingerprint)


class JudgeNamer:
    """Names a file's judges. Two of one name, such as two modes of a metric, are told apart by a label."""

    def __init__(self, study: Study, options: ImportOptions, parsed: ParsedFile) -> None:
        self.options, self.parsed = options, parsed
        self.known = {judge.name: judge for judge in study.judges}
        self.used: dict[str, Judge] = {}
        self.has_criteria = bool(study.rubric.criteria)
        self._names: dict[str, str | None] = {}

    def name_of(self, score: ParsedScore) -> str | None:
        """The name of the score's judge, or None where its scores must wait to be told which way is better."""
        key = repr((score.judge, score.names))
        if key not in self._names:
            judge = completed(self.options, _with_direction(score, self.options, self.parsed), self.parsed.source)
            self._names[key] = None if self._waits(judge, score) else self._register(judge)
        return self._names[key]

    def _waits(self, judge: Judge, score: ParsedScore) -> bool:
        # A gate has no criteria, and takes the direction from its thresholds file.
        is_settled = judge.higher_is_better is not None or judge.name in self.known or not self.has_criteria
        if is_settled or not could_run_either_way(score.names[0]):
            return False
        self.parsed.warn(
            f"{judge.name} was left out: a high score could mean much of that fault or little.",
            f"Say which is better with `--direction {score.names[0]}=lower` or `{score.names[0]}=higher`.",
        )
        return True

    def _register(self, judge: Judge) -> str:
        name = self._free_name(judge)
        self.used[name] = self.known[name] = _combined(self.known.get(name, replace(judge, name=name)), judge)
        return name

    def _free_name(self, judge: Judge) -> str:
        first = self.known.get(judge.name, judge)
        if not (differences := first.differences(judge)):
            return judge.name
        kin = [name for name in self.known if name != judge.name and JudgeName.parse(name).base == judge.name]
        names = [*kin, *(str(JudgeName(judge.name, label)) for label in _labels(first, judge))]
        name = next(name for name in names if not self.known.get(name, judge).differences(judge))
        self.parsed.warn(f"{judge.name} is kept apart as {name}, since its {'; its '.join(differences)}.")
        return name
