"""What people read of a release: the whole run against its reference, and whatever the gate failed it for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from calibration.identity import canonical, match_questions
from calibration.study.model import Study
from calibration.study.records import Cause, Item, Release
from calibration.study.rubric import Criterion
from calibration.topics.releases.rows import NEW_QUESTIONS

# A limit holds whatever the baseline did, so no comparison with it can clear one.
_LIMITS = ("min_pass_rate", "must_pass")


@dataclass(frozen=True)
class Pair:
    """Two answers to a question. A new question has no `old` one."""

    old: Item | None
    new: Item

    @property
    def items(self) -> tuple[Item, ...]:
        return (self.old, self.new) if self.old else (self.new,)

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(item.id for item in self.items)

    def can_be_read(self, criterion: Criterion) -> bool:
        has_text = any(item.answer or item.steps for item in self.items)
        is_one_question = len({item.question_id for item in self.items}) == 1
        return has_text and is_one_question and all(map(criterion.applies_to, self.items))


@dataclass(frozen=True)
class Scope:
    """One comparison: of the whole run or of a `part` of it, with the version that it is held `against`."""

    name: str
    against: str
    changed: Sequence[Pair]
    unchanged: Sequence[Pair]
    # The baseline's answers to the questions that the run lacks.
    missing: Sequence[Item]
    part: str = ""
    # What the gate found here. It stands unless people clear it.
    causes: Sequence[Cause] = ()


def checked_criteria(study: Study, release: Release) -> list[Criterion]:
    """The gated criteria that people can rate; failing those, the rubric's first."""
    gated = {each.criterion for each in release.changes}
    return [each for each in study.rubric.rated if each.name in gated] or list(study.rubric.rated[:1])


def is_unchanged(old: Item, new: Item) -> bool:
    """Whether a reviewer would see no difference. Answers whose texts were not kept may differ."""
    if not (old.answer or new.answer or old.question) or canonical(old.answer) != canonical(new.answer):
        return False
    first, second = (item.seen._replace(question="", reference="") for item in (old, new))
    return first == second or first.digest() == second.digest()


def _first_answers(items: Sequence[Item]) -> dict[str, Item]:
    """Where a version answered a question several times, one answer stands for it."""
    return {item.question_id: item for item in sorted(items, key=lambda item: item.id, reverse=True)}


def _lined_up(items: Sequence[Item], run: Mapping[str, Item]) -> tuple[dict[str, Item], list[Item]]:
    """A version's answers by the run's question ids, and those to questions that the run lacks."""
    own = list(_first_answers(items).values())
    names = match_questions((item.question_key for item in run.values()), [item.question_key for item in own])
    matched = {name: item for name, item in zip(names, own, strict=True) if name in run}
    return matched, [item for name, item in zip(names, own, strict=True) if name not in run]


def _causes(release: Release) -> Sequence[Cause]:
    """A release of judgeproof 0.2 has only the gate's sentences."""
    if release.causes or release.gate == "passed":
        return release.causes
    claim, fails = " ".join(release.reasons), release.gate == "failed"
    return [Cause(_LIMITS[0] if release.failed_otherwise and fails else "overall_drop", claim, fails)]


def scopes_of(study: Study, release: Release) -> tuple[list[Scope], list[Cause]]:
    """The comparisons, those that the gate failed first, and the causes that no reading can clear."""
    held = study.items_by_version
    run = dict(sorted(_first_answers(held.get(release.version, ())).items()))
    # A question that an older version lacks is read against the next one that has it.
    versions = {
        "reference": release.reference_version or release.baseline_version,
        "anchor": release.anchor_version,
        "baseline": release.baseline_version,
    }
    lined_up = {version: _lined_up(held[version], run) for version in {*versions.values()} if version in held}
    if not lined_up.keys() >= {versions["reference"], versions["baseline"]}:
        return [], [*_causes(release), Cause("", "The answers that it was checked against no longer count.", False)]
    line = [lined_up[version][0] for version in versions.values() if version in lined_up]
    missing = lined_up[release.baseline_version][1]

    def whole_run(name: str) -> Scope:
        start, pairs = lined_up[versions[name]][0], []
        for question, new in run.items():
            olds = [each[question] for each in line if question in each]
            if olds:
                own = start.get(question, olds[-1] if name == "anchor" else olds[0])
                # The oldest answer in the same words, so that one reading serves several comparisons.
                pairs.append(Pair(next(old for old in olds if old is own or is_unchanged(old, own)), new))
        alike = {pair.new.id for pair in pairs if pair.old and is_unchanged(pair.old, pair.new)}
        changed, unchanged = ([pair for pair in pairs if (pair.new.id in alike) == same] for same in (False, True))
        return Scope(name, versions[name], changed, unchanged, missing)

    def scope_for(cause: Cause) -> Scope:
        against = versions["anchor" if cause.check == "anchor_drop" else "baseline"]
        scope = whole_run(next(name for name, version in versions.items() if version == against))
        if not cause.part:
            return scope
        asked = set(cause.questions)
        changed, unchanged = (
            [p for p in pairs if p.new.question_id in asked] for pairs in (scope.changed, scope.unchanged)
        )
        if cause.part == NEW_QUESTIONS:
            changed, unchanged = [Pair(None, item) for name, item in run.items() if name in asked], []
        return Scope(
            cause.part, against, changed, unchanged, [i for i in missing if i.question_id in asked], cause.part
        )

    scopes: dict[tuple[str, ...], Scope] = {}
    standing, rated = [], {"", *(criterion.name for criterion in study.rubric.rated)}
    for cause in _causes(release):
        lacks_anchor = cause.check == "anchor_drop" and release.anchor_version not in lined_up
        if cause.check in _LIMITS or cause.criterion not in rated or lacks_anchor:
            standing.append(cause)
            continue
        scope = scope_for(cause)
        key = (scope.name, *cause.questions)
        scopes[key] = replace(scope, causes=(*scopes.get(key, scope).causes, cause))
    if ("reference",) not in scopes:
        scopes["reference",] = whole_run("reference")
    return list(scopes.values()), standing
