"""Where a judge fails: its error rates by tag and by version, and the rejected answers that it passes."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.rows import Comment, FalsePass, FalsePasses, SliceErrors
from calibration.analysis.scores import Scores
from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Flags, Ints

MAX_LISTED = 25
MAX_SLICES = 30


@dataclass(frozen=True)
class Slice:
    by: Literal["tag", "version"]
    name: str
    answers: Ints


def slices(evidence: Evidence) -> list[Slice]:
    """The largest tags and versions. One that holds every answer says nothing new."""
    members: dict[tuple[Literal["tag", "version"], str], list[int]] = defaultdict(list)
    spelling: dict[str, str] = {}
    for at, item in enumerate(evidence.items):
        members["version", item.version].append(at)
        for tag in {spelling.setdefault(tag.casefold(), tag) for tag in item.tags}:
            members["tag", tag].append(at)
    kept = []
    for by in ("tag", "version"):
        keys = sorted(key for key in members if key[0] == by and len(members[key]) < len(evidence.items))
        kept += sorted(sorted(keys, key=lambda key: -len(members[key]))[:MAX_SLICES])
    return [Slice(*key, np.array(members[key])) for key in kept]


def slice_rows(evidence: Evidence, among: list[Slice], scores: Scores, threshold: float) -> list[SliceErrors]:
    """The judge's error rates within each slice."""
    labels, cut = evidence.labels[scores.criterion], scores.sign * threshold
    counting, settled, given = labels.counting, labels.settled, scores.given
    overall = evidence.labelled(scores).error_rates(cut)
    rows = []
    for part in among:
        scored = part.answers[given[part.answers]]
        # Where every answer of a tag was rated, as with traps, it doesn't matter how they were picked.
        in_full = settled[scored].all()
        used = scored if in_full else scored[counting[scored]]
        if len(used) == 0:
            continue
        labelled = evidence.labelled_among(scores, used)
        if in_full:
            labelled = replace(labelled, weights=None)
        rates, passes = labelled.error_rates(cut), labelled.scores >= cut
        rows.append(
            SliceErrors(
                criterion=scores.criterion,
                judge=scores.judge,
                by=part.by,
                name=part.name,
                threshold=threshold,
                false_pass=rates.false_pass,
                false_block=rates.false_block,
                passes_more=_above(labelled, passes, labelled.rejected, overall.false_pass.value, len(among)),
                blocks_more=_above(labelled, ~passes, labelled.accepted, overall.false_block.value, len(among)),
            )
        )
    return rows


def _above(labelled: Labelled, wrong: Flags, side: Flags, usual: float | None, looks: int) -> bool:
    """Whether a slice's error rate is shown to be above the usual one.

    One slice in many is bound to look bad, so they share the 5%.
    """
    if usual is None or wrong[side].sum() <= 2:
        return False
    return labelled.error_rate(side, wrong, confidence=1 - 0.05 / looks).is_above(usual)


def comments_on(evidence: Evidence, criterion: str, item_id: str) -> tuple[Comment, ...]:
    """What reviewers wrote on an answer: about this criterion, or about the answer as a whole."""
    written = evidence.comments.get(item_id, ())
    own = {(who, text) for on, who, text in written if on == criterion}
    # A task's comment is also copied to its ratings.
    own |= {(who, text) for on, who, text in written if not on and not any(w == who and text in t for w, t in own)}
    return tuple(Comment(reviewer=who, text=text) for who, text in sorted(own))


def false_passes(evidence: Evidence, scores: Scores, threshold: float) -> FalsePasses:
    """The rejected answers that pass the threshold, with what was said of them."""
    items, human = evidence.let_through(scores, threshold), evidence.labels[scores.criterion].values
    listed = [(item.id, evidence.index[item.id]) for item in items[:MAX_LISTED]]
    return FalsePasses(
        criterion=scores.criterion,
        judge=scores.judge,
        threshold=threshold,
        count=len(items),
        answers=tuple(
            FalsePass(
                item_id=item_id,
                score=float(scores.sign * scores.values[at]),
                human_value=float(human[at]),
                reason=scores.reasons.get(item_id, ""),
                comments=comments_on(evidence, scores.criterion, item_id),
            )
            for item_id, at in listed
        ),
    )
