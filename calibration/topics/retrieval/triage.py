"""Which half of the system is behind each answer that people rejected."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, get_args

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.labels import Labels
from calibration.analysis.refusals import is_correct_refusal
from calibration.stats.estimate import Floats, Ints, renumber
from calibration.stats.rates import bounded_mean, rate
from calibration.stats.weights import unless_equal
from calibration.study.records import Item, Score
from calibration.topics.retrieval.marks import Marks, passages_of
from calibration.topics.retrieval.right_ids import RightIds
from calibration.topics.retrieval.rows import Fault, Half, Split, Triaged

_ON_THE_PASSAGES = ("faithfulness", "groundedness")
_TOWARDS_RETRIEVAL: dict[Fault, int] = {"never_came": 1, "misused": -1, "answered_anyway": -1, "cant_tell": 0}


def _keeps_to_passages(labels: Sequence[Labels], at: int) -> bool | None:
    verdicts = [each.verdicts[at] for each in labels if each.settled[at] and not np.isnan(each.verdicts[at])]
    return all(verdicts) if verdicts else None


def _if_unanswerable(item: Item, scores: Sequence[Score]) -> tuple[Fault, str]:
    if is_correct_refusal(item, scores):
        return "cant_tell", "The question is unanswerable and it declined, yet it was rejected."
    if not item.answer.strip() and item.declined is None:
        return "cant_tell", "The question is unanswerable, and the answer has no text."
    return "answered_anyway", "The question is tagged unanswerable."


def _by_ids(item: Item, right: frozenset[str], faithful: bool | None) -> tuple[Fault, str]:
    came = len(right.intersection(item.context_ids))
    if came == 0:
        return "never_came", "No right passage came."
    if came == len(right):
        return "misused", "The right passage came." if came == 1 else f"All {came} right passages came."
    some = f"{came} of the {len(right)} right passages came"
    if faithful is None:
        return "cant_tell", f"{some}, and it has no verdict on whether it kept to them."
    if faithful:
        return "never_came", f"Only {some}, and reviewers found that it kept to what came."
    return "misused", f"{some}, and reviewers found that it didn't keep to them."


def _by_marks(item: Item, marks: Marks) -> tuple[Fault, str]:
    if not passages_of(item):
        return "cant_tell", "It has no passages, and no right ids to show that it needed one."
    verdicts = marks.verdicts(item)
    if any(verdicts):
        return "misused", "Reviewers marked a passage that came as relevant."
    if None not in verdicts:
        return "never_came", "Reviewers marked every passage as not relevant."
    if item.id in marks.given:
        return "cant_tell", "Reviewers are split on a passage, or have yet to mark one."
    return "cant_tell", "It has no passage ids to check, and its passages are not marked."


def triaged(evidence: Evidence, right: RightIds, marks: Marks, criteria: Sequence[str]) -> list[Triaged]:
    """The answers that were rejected on any of the criteria. All their passages count, since the model saw all."""
    rejected = defaultdict(list)
    for name in criteria:
        labels = evidence.labels[name]
        for at in np.flatnonzero(labels.settled & (labels.verdicts == 0)).tolist():
            rejected[at].append(name)
    scores = defaultdict(list)
    for score in evidence.study.current_scores if rejected else ():
        scores[score.item_id].append(score)
    on_passages = [
        labels
        for name, labels in evidence.labels.items()
        if "passages" in labels.criterion.needs or name.casefold() in _ON_THE_PASSAGES
    ]
    rows = []
    for at, names in sorted(rejected.items()):
        item = evidence.items[at]
        if item.unanswerable:
            fault, why = _if_unanswerable(item, scores[item.id])
        elif item.id in right.usable and item.version not in right.never_matching:
            fault, why = _by_ids(item, right.usable[item.id], _keeps_to_passages(on_passages, at))
        else:
            fault, why = _by_marks(item, marks)
        targeted = all(evidence.labels[name].targeted[at] for name in names)
        rows.append(
            Triaged(
                item_id=item.id, version=item.version, rejected_on=tuple(names), fault=fault, why=why, targeted=targeted
            )
        )
    return rows


def _half_to_work_on(blame: Ints, groups: Ints, weights: Floats | None) -> Half | None:
    """The half that is behind more, beyond chance, even if every unexplained answer were the other half's fault."""
    halves: dict[Half, int] = {"retrieval": 1, "generation": -1}
    for half, sign in halves.items():
        if bounded_mean(np.where(blame == sign, 1.0, -1.0), groups, reach=1, empty="", weights=weights).is_above(0):
            return half
    return None


def _weight(evidence: Evidence, row: Triaged) -> float:
    """A rejected answer weighs as its lightest label, which is the one that it was likeliest to get."""
    weights = [evidence.labels[name].weights[evidence.index[row.item_id]] for name in row.rejected_on]
    return float(min(weight for weight in weights if weight > 0))


def splits(evidence: Evidence, rows: Sequence[Triaged]) -> list[Split]:
    by_version = defaultdict(list)
    for row in rows:
        if not row.targeted:
            by_version[row.version].append(row)
    found = []
    for version, own in sorted(by_version.items()):
        groups = renumber(evidence.groups[[evidence.index[row.item_id] for row in own]])
        faults, blame = np.array([row.fault for row in own]), np.array([_TOWARDS_RETRIEVAL[row.fault] for row in own])
        weights = unless_equal(np.array([_weight(evidence, row) for row in own]))
        shares: dict[str, Any] = {
            fault: rate(faults == fault, groups, empty="", weights=weights) for fault in get_args(Fault)
        }
        found.append(
            Split(
                version=version,
                rejected=len(own),
                retrieval_less_generation=bounded_mean(blame.astype(float), groups, reach=1, empty="", weights=weights),
                work_on=_half_to_work_on(blame, groups, weights),
                **shares,
            )
        )
    return found
