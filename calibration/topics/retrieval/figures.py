"""From each answer's figures to those of versions and tags, with intervals and paired differences."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.stats.estimate import Floats, renumber, undefined
from calibration.stats.rates import bounded_mean, rate
from calibration.stats.retrieval import MEASURES
from calibration.topics.retrieval.rows import Figures, Measured

# With more versions than this, each is held against the best alone.
_ALL_PAIRS_UP_TO = 4
_MOST_TAGS = 100


@dataclass
class _Questions:
    """Each version's figures on each question. Several answers to one question count as one, by their mean."""

    evidence: Evidence
    unknown: Mapping[str, str]
    by_version: dict[str, dict[int, Floats]] = field(default_factory=dict)
    groups: dict[int, int] = field(default_factory=dict)
    by_tag: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))

    def gather(self, by_answer: Mapping[str, Sequence[float]]) -> None:
        found: dict[tuple[str, int], list[Sequence[float]]] = defaultdict(list)
        for item_id, figures in by_answer.items():
            at = self.evidence.index[item_id]
            question = int(self.evidence.questions[at])
            found[self.evidence.items[at].version, question].append(figures)
            self.groups[question] = int(self.evidence.groups[at])
        for (version, question), rows in found.items():
            mean = np.array(rows[0]) if len(rows) == 1 else np.mean(rows, axis=0)
            self.by_version.setdefault(version, {})[question] = mean
        spellings: dict[str, str] = {}
        for item, question in zip(self.evidence.items, self.evidence.questions.tolist(), strict=True):
            for tag in item.tags if question in self.groups else ():
                self.by_tag[spellings.setdefault(tag.casefold(), tag)].add(question)

    def row(self, version: str, *, tag: str | None = None, other: str | None = None, empty: str = "") -> Figures:
        own, theirs = self.by_version.get(version, {}), self.by_version.get(other or "", {})
        wanted: Iterable[int] = own if tag is None else self.by_tag[tag]
        questions = sorted(each for each in wanted if each in own and (other is None or each in theirs))
        values = np.array([own[each] - theirs.get(each, 0) for each in questions]).reshape(-1, len(MEASURES))
        groups = renumber(np.array([self.groups[each] for each in questions], dtype=int))
        estimates: dict[str, Any] = {
            name: bounded_mean(column, groups, reach=1, empty=empty) if other else rate(column, groups, empty=empty)
            for name, column in zip(MEASURES, values.T, strict=True)
        }
        estimates |= {name: undefined(len(questions), reason) for name, reason in self.unknown.items()}
        return Figures(version=version, tag=tag, other=other, questions=len(questions), **estimates)


def _standing(row: Figures) -> list[float]:
    return [0.0 if figure.value is None else figure.value for figure in (row.recall, row.hit_rate)]


def measured(
    evidence: Evidence,
    by_answer: Mapping[str, Sequence[float]],
    why_none: Mapping[str, str],
    unknown: Mapping[str, str],
) -> Measured:
    """Average the answers' figures by version and by tag, and compare the versions.

    `why_none` names the versions that get a row even without a question; `unknown`, the measures to withhold.
    """
    questions = _Questions(evidence, unknown)
    questions.gather(by_answer)
    commonest = sorted(questions.by_tag, key=lambda tag: (-len(questions.by_tag[tag]), tag))[:_MOST_TAGS]
    names, tags = sorted(questions.by_version), sorted(commonest, key=str.casefold)
    rows = {name: questions.row(name, empty=why_none.get(name, "")) for name in sorted({*names, *why_none})}
    ranked = sorted(names, key=lambda name: _standing(rows[name]), reverse=True)
    pairs = [pair for pair in combinations(ranked, 2) if len(ranked) <= _ALL_PAIRS_UP_TO or pair[0] == ranked[0]]
    by_tag = (questions.row(name, tag=tag) for tag in tags for name in names)
    differences = (questions.row(first, tag=tag, other=second) for tag in (None, *tags) for first, second in pairs)
    return Measured(
        versions=tuple(rows.values()),
        tags=tuple(row for row in by_tag if row.questions),
        differences=tuple(row for row in differences if row.questions),
    )
