"""Searching and filtering a study's answers."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from statistics import fmean

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.stats.estimate import Flags, Floats, Ints
from calibration.study.current_ratings import latest
from calibration.study.records import Reading
from calibration.study.scale import NOT_APPLICABLE
from calibration.topics.by_column import VERSION, columns_of, slice_name

NO_PARTNER = -1


class PeopleSaid(Enum):
    """What people made of an answer on one criterion."""

    ACCEPTED = "accepted"
    REJECTED = "rejected"
    UNDECIDED = "undecided"
    UNRATED = "not rated"


@dataclass(frozen=True, kw_only=True)
class Search:
    """What an answer must match. Verdicts, reasons and scores are those on `criterion`."""

    criterion: str | None = None
    judge: str | None = None
    text: str = ""
    version: str | None = None
    # The version whose answer to the same question is set beside each.
    against: str | None = None
    tag: str | None = None
    verdict: PeopleSaid | None = None
    reason: str | None = None
    among: str | None = None
    # From and to, on the judge's own scale.
    score: tuple[float, float] | None = None
    commented: bool = False
    got_worse: bool = False

    @property
    def reveals(self) -> bool:
        """Whether matching it tells something of an answer's version or score."""
        return bool(self.version or self.among or self.against or self.score or self.got_worse)


@dataclass(frozen=True)
class Matches:
    """Positions in the evidence's answers. A partner is the answer of the version compared with, or `NO_PARTNER`."""

    answers: Ints
    partners: Ints


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


class AnswerIndex:
    """A study's answers, ready to be searched many times."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._values = cache(self._mean_levels)

    @cached_property
    def criteria(self) -> list[str]:
        """Those with ratings come first, and among them those with a judge."""
        labels, judged = self.evidence.labels, {scores.criterion for scores in self.evidence.judge_scores}
        return sorted(labels, key=lambda name: (not labels[name].reviewers, name not in judged))

    def judges(self, criterion: str | None) -> list[str]:
        """A criterion's judges, those that agree best with people first."""
        own = [scores for scores in self.evidence.judge_scores if scores.criterion == criterion]
        own.sort(key=lambda scores: self.evidence.labelled(scores).auc.sort_key(), reverse=True)
        return [scores.judge for scores in own]

    def _flags(self, item_ids: Iterable[str]) -> Flags:
        index = self.evidence.index
        flags = np.zeros(len(index), dtype=bool)
        flags[[index[item_id] for item_id in item_ids if item_id in index]] = True
        return flags

    @cached_property
    def _readings(self) -> tuple[Reading, ...]:
        return latest(self.evidence.with_checks.readings)

    def _mean_levels(self, criterion: str) -> Floats:
        """People's mean level for each answer: from releases' checks where it has no rating."""
        read, scale = defaultdict(list), self.evidence.labels[criterion].criterion.scale
        for reading in (each for each in self._readings if each.criterion == criterion):
            if reading.value != NOT_APPLICABLE:
                read[reading.item_id].append(scale.merit(reading.value))
        values = self.evidence.labels[criterion].values
        return np.where(
            np.isnan(values), [fmean(read.get(item.id) or [np.nan]) for item in self.evidence.items], values
        )

    def remarks(self, item_id: str) -> list[str]:
        """What people wrote on an answer, each with who wrote it."""
        written = self.evidence.comments.get(item_id, ())
        return list(dict.fromkeys(f"{who}: {text}" for _, who, text in written))

    @cached_property
    def _texts(self) -> list[str]:
        return [
            _folded("\n".join([item.question, item.answer, *self.remarks(item.id)])) for item in self.evidence.items
        ]

    @cached_property
    def tags(self) -> dict[str, list[str]]:
        """Each tag, in lower case, with the ids of its answers."""
        found = defaultdict(list)
        for item in self.evidence.items:
            for tag in item.tags:
                found[tag.casefold()].append(item.id)
        return dict(sorted(found.items()))

    @cached_property
    def reasons(self) -> dict[str, list[str]]:
        """Each failure mode, with the answers that people say have it, sorted into it or ticked."""
        evidence, found = self.evidence, defaultdict(list)
        for mode in evidence.study.rubric.modes:
            labels = evidence.rated_labels.get(mode.name)
            asked = np.flatnonzero(labels.rated & (labels.verdicts != 1)) if labels else ()
            found[mode.name] = [*evidence.notes.having(mode), *(evidence.items[at].id for at in asked)]
        rubric = evidence.study.rubric
        for reading in self._readings:
            for reason in reading.reasons:
                found[rubric.name_today(reason)].append(reading.item_id)
        for item_id, ticks in evidence.notes.ticked.items():
            for reason in (each for each in ticks if not rubric.mode(each)):
                found[reason].append(item_id)
        return {name: ids for name, ids in sorted(found.items()) if ids}

    @cached_property
    def slices(self) -> dict[str, Flags]:
        """By the name of each column's value."""
        columns = {name: values for name, values in columns_of(self.evidence).items() if name != VERSION}
        return {slice_name(name, value): among for name, values in columns.items() for value, among in values.items()}

    def verdicts(self, criterion: str | None) -> dict[PeopleSaid, Flags]:
        if criterion is None:
            return {verdict: np.full(len(self.evidence.items), verdict is PeopleSaid.UNRATED) for verdict in PeopleSaid}
        labels = self.evidence.labels[criterion]
        values = self._values(criterion)
        only_read = ~labels.rated & ~np.isnan(values)
        verdicts = np.where(
            only_read,
            values
            >= min(
                labels.criterion.scale.merit(v) for v in labels.criterion.scale if labels.criterion.scale.accepts(v)
            ),
            labels.verdicts,
        )
        return {
            PeopleSaid.ACCEPTED: verdicts == 1,
            PeopleSaid.REJECTED: verdicts == 0,
            PeopleSaid.UNDECIDED: labels.rated & np.isnan(verdicts),
            PeopleSaid.UNRATED: np.isnan(values),
        }

    def verdict_counts(self, criterion: str | None, answers: Ints) -> Counter[PeopleSaid]:
        return Counter({verdict: int(flags[answers].sum()) for verdict, flags in self.verdicts(criterion).items()})

    def scores(self, search: Search) -> Scores | None:
        wanted = (search.criterion, search.judge)
        return next((each for each in self.evidence.judge_scores if (each.criterion, each.judge) == wanted), None)

    def score_range(self, search: Search) -> tuple[float, float] | None:
        """The lowest and the highest score of the search's judge, if they differ."""
        scores = self.scores(search)
        if scores is None or not scores.given.any():
            return None
        given = scores.sign * scores.values[scores.given]
        return (float(given.min()), float(given.max())) if given.min() < given.max() else None

    def find(self, search: Search, *, hidden: Collection[str] = (), sealed: Collection[str] = ()) -> Matches:
        """The answers that match: question by question, or else what people found worse first, by how far.

        `hidden` answers never show. `sealed` ones show only where that tells nothing of their version or score.
        """
        shown = ~self._flags([*hidden, *sealed] if search.reveals else hidden)
        partners = self._partners(search.against, shown)
        matching = shown & self._matching(search)
        if search.against:
            matching &= self.evidence.versions != search.against
        order = self._by_question
        if search.got_worse:
            drop, by_people = self._drop(search, partners)
            matching &= drop > 0
            order = np.lexsort((-drop, ~by_people))
        answers = order[matching[order]]
        return Matches(answers, partners[answers])

    @cached_property
    def _by_question(self) -> Ints:
        """Within a question by text, since an order by id would give versions away."""
        items = self.evidence.items
        return np.array(sorted(range(len(items)), key=lambda at: (items[at].question_id, items[at].answer)), dtype=int)

    def _matching(self, search: Search) -> Flags:
        evidence = self.evidence
        matching = np.ones(len(evidence.items), dtype=bool)
        if search.version:
            matching &= evidence.versions == search.version
        if search.tag:
            matching &= self._flags(self.tags.get(search.tag.casefold(), ()))
        if search.reason:
            matching &= self._flags(self.reasons.get(search.reason, ()))
        if search.among:
            matching &= self.slices.get(search.among, False)
        if search.commented:
            matching &= self._flags(evidence.comments)
        if search.verdict:
            matching &= self.verdicts(search.criterion)[search.verdict]
        if search.score and (scores := self.scores(search)):
            own = scores.sign * scores.values
            matching &= (own >= search.score[0]) & (own <= search.score[1])
        for word in _folded(search.text).split():
            left = np.flatnonzero(matching)
            matching[left] = [word in self._texts[at] for at in left.tolist()]
        return matching

    def _partners(self, version: str | None, shown: Flags) -> Ints:
        questions = self.evidence.questions
        of_question = np.full(questions.max(initial=0) + 1, NO_PARTNER)
        if version:
            theirs = np.flatnonzero(shown & (self.evidence.versions == version))
            of_question[questions[theirs]] = theirs
        return of_question[questions]

    def _drop(self, search: Search, partners: Ints) -> tuple[Floats, Flags]:
        """How far each answer fell below its partner, as a share of the scale, and whether people said so.

        People decide where they rated both. Elsewhere a new decline is the whole scale, and the judge gives the rest.
        """
        drop = by_people = np.full(len(partners), np.nan)
        scores, ends = self.scores(search), self.score_range(search)
        if scores and ends:
            drop = (scores.values[partners] - scores.values) / (ends[1] - ends[0])
        unanswered = self.evidence.unanswered
        drop = np.where(unanswered[partners], 0.0, drop)
        drop = np.where(unanswered & ~unanswered[partners], 1.0, drop)
        if search.criterion:
            scale, values = (
                self.evidence.labels[search.criterion].criterion.scale.levels,
                self._values(search.criterion),
            )
            by_people = (values[partners] - values) / abs(scale[-1] - scale[0])
            drop = np.where(np.isnan(by_people), drop, by_people)
        return np.where(partners == NO_PARTNER, 0.0, np.nan_to_num(drop).round(9)), ~np.isnan(by_people)
