"""One version's results, lined up with the questions of a thresholds file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from calibration.analysis.baselines import BASELINES, OVERLAP
from calibration.analysis.gate.questions import folded_digest
from calibration.analysis.refusals import is_correct_refusal, is_unanswered
from calibration.errors import InputError, Problem
from calibration.gate.file import Question
from calibration.gate.fixed import Figure
from calibration.gate.remedies import GateRemedy
from calibration.gate.rule import Gap, Mark, Rule, StoredMarks, mark_text
from calibration.gate.scale import check_member_scale, check_scale
from calibration.importers.parsed import ROW_NAME
from calibration.importers.values import MAX_SCORE
from calibration.io.columns import snake_case
from calibration.stats.panel import Blend
from calibration.study.judge_name import JudgeName
from calibration.study.model import Study, independent_groups, latest
from calibration.study.records import Item, Judge, Score
from calibration.wording import listed

_DIGEST_LENGTH = len("sha256:") + 16
# Where a panel's members have different gaps, the first of these is the panel's.
_GAPS: tuple[Gap, ...] = ("declined", "unanswered", "failed", "not_applicable")


@dataclass(frozen=True)
class Marked:
    """An answer with what one judge made of it. A baseline read from the thresholds file has no `item`."""

    mark: Mark
    item: Item | None = None
    reason: str = ""
    # The judge's own number, which an answer that declines may have too.
    score: float | None = None
    # The run has no answer at all. The mark is `failed`, and it counts against the run.
    absent: bool = False


Column = dict[str, list[Marked]]


def stored_column(marks: StoredMarks) -> Column:
    """Marks as the thresholds file holds them."""
    return {name: [Marked(mark) for mark in (own if isinstance(own, list) else [own])] for name, own in marks.items()}


def answers_of(column: Column) -> list[Marked]:
    return [answer for answers in column.values() for answer in answers]


@dataclass(frozen=True)
class Run:
    """The answers of one version, with their scores."""

    source: str
    version: str
    results: Study
    # The version's answers, under the question ids and with the tags of the thresholds file.
    items: tuple[Item, ...]
    # Another tool's file names its metrics, but no criteria.
    has_criteria: bool = True
    # Questions on which the system under test gave no answer.
    unanswered: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()
    # The results have a place for the answers' texts, so an empty one is blank and not just unknown.
    has_text: bool = False
    # The right passages of each question, for the answers that don't name theirs.
    right_ids: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def _right_ids(self, item: Item) -> tuple[str, ...]:
        return item.relevant_ids or self.right_ids.get(item.question_id, ())

    @cached_property
    def questions(self) -> dict[str, Question]:
        members = defaultdict(list)
        for item, group in zip(self.items, independent_groups(self.items), strict=True):
            members[item.question_id].append((item, group))
        return {
            name: Question(
                tags=tuple(dict.fromkeys(tag for item, _ in answers for tag in item.tags)),
                group=answers[0][1].removeprefix("c:") if answers[0][1].startswith("c:") else None,
                digest=answers[0][0].question_digest[:_DIGEST_LENGTH],
                relevant_ids=next((ids for item, _ in answers if (ids := self._right_ids(item))), ()),
            )
            for name, answers in sorted(members.items())
        }

    @cached_property
    def _first_answers(self) -> dict[str, Item]:
        return {item.question_id: item for item in reversed(self.items)}

    def folded(self, question_id: str) -> str:
        """A question's digest that ignores letter case and spacing."""
        return folded_digest(self._first_answers[question_id])[:_DIGEST_LENGTH]

    def unchecked_judges(self, rule: Rule) -> list[Judge]:
        """The rule's judges whose model the file names, and these results don't."""
        judges = [member.fingerprint.judge(member.judge, member.direction) for member in rule.members or ()]
        return [
            judge
            for judge in judges or [rule.calibrated_judge]
            if judge.model and not self.results.judge(self._name_here(rule.criterion, judge)).model
        ]

    @cached_property
    def _scores(self) -> Mapping[str, list[Score]]:
        own = {item.id: item for item in self.items}
        scores = defaultdict(list)
        for score in latest(self.results.scores):
            if score.item_id in own:
                scores[score.item_id].append(score.read_for(own[score.item_id]))
        return scores

    def column(self, rule: Rule) -> Column:
        """The mark of every answer that a rule is about."""
        marks: Iterable[Marked | None]
        if rule.figure:
            marks = self._retrieved(rule.figure)
        elif not rule.calibrated:
            marks = self._declining(rule)
        elif rule.members:
            marks = self._blended(rule)
        else:
            marks = self._marks(rule.criterion, rule.calibrated_judge)
        column = defaultdict(list)
        for item, marked in zip(self.items, marks, strict=True):
            if marked:
                column[item.question_id].append(marked)
        if extremes := _extremes(answers_of(column)):
            check_scale(rule, *extremes, self.source)
        return dict(column)

    def _retrieved(self, figure: Figure) -> Iterator[Marked | None]:
        if not any(item.context_ids for item in self.items):
            raise InputError(f"{figure.name} needs each answer's `context_ids`, which {self.source} lacks.")
        for given in self.items:
            item = replace(given, relevant_ids=self._right_ids(given))
            if not figure.applies_to(item):
                yield None
            elif (score := figure.of(item)) is None:
                yield Marked("failed", item, "The passages have no ids.")
            else:
                came = item.context_ids[: figure.k]
                lost = [name for name in dict.fromkeys(item.relevant_ids) if name not in came]
                yield Marked(round(score, 8), item, f"Not retrieved: {listed(lost, 5)}." if lost else "")

    def _declining(self, rule: Rule) -> Iterator[Marked | None]:
        for item, marked in zip(self.items, self._marks(rule.criterion, rule.calibrated_judge), strict=True):
            scored = replace(marked, mark=1.0) if marked.mark == "declined" else marked
            yield scored if item.unanswerable else None

    def _blended(self, rule: Rule) -> Iterator[Marked]:
        """A panel's marks. It has no score where one of its members has none."""
        members = rule.members or ()
        blend = Blend(rule.intercept or 0, tuple(member.weight for member in members))
        columns = [list(self._marks(rule.criterion, m.fingerprint.judge(m.judge, m.direction))) for m in members]
        for member, column in zip(members, columns, strict=True):
            if extremes := _extremes(column):
                check_member_scale(member, *extremes, self.source)
        for answers in zip(*columns, strict=True):
            marks = [answer.mark for answer in answers]
            gap = next((gap for gap in _GAPS if gap in marks), None)
            said = ", ".join(f"{member.judge} {mark_text(mark)}" for member, mark in zip(members, marks, strict=True))
            reason = " ".join([f"{said}.", *(answer.reason for answer in answers if answer.reason)])
            yield Marked(gap or round(float(blend.of(np.array(marks))), 8), answers[0].item, reason)

    def _marks(self, criterion: str, judge: Judge) -> Iterator[Marked]:
        """One judge's mark for each answer. An answer that it didn't score counts as failed."""
        name = judge.name if judge.name in BASELINES else self._name_here(criterion, judge)
        if name in BASELINES and all(BASELINES[name](item) is None for item in self.items):
            texts = "answers and their passages" if name == OVERLAP else "answers"
            raise InputError(f"{name} is worked out from the text of the {texts}, which {self.source} lacks.")
        asked = self.results.rubric.find(criterion)
        for item in self.items:
            scores = self._scores.get(item.id, [])
            own = next((s for s in scores if s.judge == name and self._is_under(s, criterion)), None)
            mark: Mark = "failed"
            if name in BASELINES:
                mark = "not_applicable" if (score := BASELINES[name](item)) is None else score
            elif own is not None:
                mark = own.score if own.status == "ok" and own.score is not None else own.status  # type: ignore[assignment]
            elif asked and not asked.applies_to(item):
                mark = "not_applicable"
            if not isinstance(mark, str) and abs(mark) > MAX_SCORE:
                raise InputError(f"{self.source}: {mark} by {name} is too large to be a score.")
            number = None if isinstance(mark, str) else mark
            if is_correct_refusal(item, scores):
                mark = "declined"
            elif is_unanswered(item, scores, has_text=self.has_text):
                mark = "unanswered"
            yield Marked(mark, item, own.reason if own else "", number)

    def _is_under(self, score: Score, criterion: str) -> bool:
        return not self.has_criteria or score.criterion.casefold() == criterion.casefold()

    def _name_here(self, criterion: str, judge: Judge) -> str:
        """The calibrated judge's name in these results, where its `@label` may be another or none."""
        present = sorted({s.judge for scores in self._scores.values() for s in scores if self._is_under(s, criterion)})
        wanted = judge.name.casefold()
        unlabelled = JudgeName.parse(wanted)
        kin = [name for name in present if JudgeName.parse(name.casefold()).base == unlabelled.base]
        kin.sort(key=lambda name: name.casefold() != wanted)
        if not kin and not self.has_criteria:
            # A table that names no tool may have a column of the metric's or the judge's name.
            spelled = {snake_case(unlabelled.base), snake_case(unlabelled.metric)}
            spelled |= {name.removesuffix("_score") for name in spelled}
            kin = [name for name in present if "/" not in name and snake_case(name) in spelled]
            # A judge that is called just `ragas` is that tool's metric of the criterion's name.
            kin += [name for name in present if name == f"{wanted}/{snake_case(criterion)}"]
        if not kin and not self.has_criteria and unlabelled.tool is None:
            # An earlier judgeproof read this table without knowing its tool.
            same_metric = [name for name in present if JudgeName.parse(name).metric in spelled]
            kin = same_metric if len(same_metric) == 1 else []
        if not kin:
            hint = "".join(f" {warning}" for warning in self.warnings)
            raise InputError(
                f"{self.source} has no scores of {judge.name!r} for {criterion}. Its judges there are: "
                f"{listed(present)}.{hint}"
            )
        for name in kin:
            known = self.results.judge(name)
            # Under another label, only a fingerprint that is known to match will do.
            comparable = (known.model and judge.model) or (known.options.keys() & judge.options.keys())
            vouched = name.casefold() == wanted or JudgeName.parse(name).label is None or comparable
            if vouched and not _differences(judge, known):
                return name
        differences = _differences(judge, self.results.judge(kin[0])) or [f"name is {kin[0]!r}"]
        raise InputError(
            f"{judge.name} in {self.source} is not the judge that was calibrated: its {'; its '.join(differences)}. "
            "A threshold doesn't carry over. Score the study's answers with the new judge, import them, "
            "and export again."
        )


def _differences(calibrated: Judge, found: Judge) -> list[str]:
    """How a run's judge differs from the calibrated one. Another limit on the length of a reply is no difference."""
    if not calibrated.differences(found) or not found.definition:
        return calibrated.differences(found)
    from calibration.judges.fingerprints import under_limit_of  # slow to import, and seldom needed

    return calibrated.differences(under_limit_of(calibrated, found))


def _extremes(answers: Iterable[Marked]) -> tuple[float, float] | None:
    scores = [answer.mark for answer in answers if not isinstance(answer.mark, str)]
    return (min(scores), max(scores)) if scores else None


def run_of(
    results: Study, version: str | None, questions: Mapping[str, Question], *, source: str, has_criteria: bool = True
) -> Run:
    """One version of the results, with its questions matched to `questions` by their text, or else by id."""
    if not results.items:
        raise InputError(f"{source} holds no answers.")
    if version is None and len(results.versions) > 1:
        raise InputError(
            f"{source} holds several versions ({listed(results.versions)}).", remedy=GateRemedy.CHOOSE_VERSION
        )
    if version is not None and version not in results.versions:
        raise InputError(f"{source} has no version {version!r}. It has: {listed(results.versions)}.")
    version = version or results.versions[0]
    by_digest, by_folded = defaultdict(list), defaultdict(list)
    for name, question in questions.items():
        by_digest[question.digest].append(name)
        if question.folded:
            by_folded[question.folded].append(name)

    def lined_up(item: Item) -> Item:
        digest = item.question_digest[:_DIGEST_LENGTH]
        same_text = by_digest.get(digest, []) if digest else []
        if by_folded and not same_text:
            same_text = by_folded.get(folded_digest(item)[:_DIGEST_LENGTH], [])
        name = same_text[0] if len(same_text) == 1 else item.question_id
        if len(same_text) > 1 and name not in same_text and item.extra.get(ROW_NAME) in same_text:
            name = item.extra[ROW_NAME]
        tags = tuple(dict.fromkeys(questions[name].tags + item.tags)) if name in questions else item.tags
        return item if (name, tags) == (item.question_id, item.tags) else replace(item, question_id=name, tags=tags)

    own = sorted((item for item in results.items if item.version == version), key=lambda item: item.id)
    has_text = any(item.answer.strip() for item in own)
    right_ids = {name: question.relevant_ids for name, question in questions.items()}
    right_ids |= {i.question_id: i.relevant_ids for i in results.items if i.relevant_ids and not questions}
    return Run(
        source, version, results, tuple(map(lined_up, own)), has_criteria, has_text=has_text, right_ids=right_ids
    )
