"""Which of a study's answers are copied and edited."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random

import numpy as np

from calibration.analysis.baselines import LENGTH
from calibration.analysis.evidence import Evidence
from calibration.errors import InputError
from calibration.identity import digest
from calibration.judges.entailment.claims import claims_of
from calibration.judges.planted.edits import RULES, Original, Planted, Unsuited
from calibration.judges.sentences import are_english, stated_numbers
from calibration.study.planted import EDITS, INSTRUCTION, ORIGINAL, planted_answer
from calibration.study.records import Item, PlantedAnswer
from calibration.topics.planted.sections import NOUNS
from calibration.wording import counted

USUAL_ANSWERS = 60
# One in so many is a poor answer, since an instruction can show its effect only where the judge would fail.
_POOR_ONE_IN = 4
# With fewer accepted answers than this, the unrated ones are used too.
_FEWEST_ACCEPTED = 10
_DONORS = 30


@dataclass(frozen=True)
class Planting:
    answers: tuple[PlantedAnswer, ...]
    # Whether the faults are only in answers that people accepted.
    in_accepted: bool
    # How many answers each rule left alone, and why.
    skipped: Counter[tuple[str, Unsuited]]


def plant(evidence: Evidence, criterion: str, count: int = USUAL_ANSWERS, seed: int = 0) -> Planting:
    """Copy up to `count` answers, once as they are and once for each rule that suits. A higher count only adds."""
    usable = _in_drawn_order(evidence, seed)
    verdicts = _verdicts(evidence, criterion)
    accepted = [item for item in usable if verdicts.get(item.id) == 1]
    in_accepted = len(accepted) >= _FEWEST_ACCEPTED
    sound = accepted if in_accepted else [item for item in usable if verdicts.get(item.id) != 0]
    if not sound:
        raise InputError("There is no answer to plant faults in. It takes one that says something, and isn't rejected.")
    poor = [item for item in usable if verdicts.get(item.id) == 0] or _lowest_scored(evidence, criterion, usable)
    planted: list[PlantedAnswer] = []
    skipped: Counter[tuple[str, Unsuited]] = Counter()
    sound_ids, among_english = {item.id for item in sound}, are_english(evidence.items)
    for item in _mixed(_numbers_forward(sound), poor, count):
        subject = Original(item, _donors(evidence, item, sound, seed), among_english)
        planted.append(planted_answer(item, ORIGINAL, item.answer))
        for kind in RULES if item.id in sound_ids else [INSTRUCTION]:
            edit = RULES[kind](subject, Random(f"{seed} {item.id} {kind}"))
            if isinstance(edit, Planted):
                planted.append(planted_answer(item, kind, edit.answer, edit.contexts))
            else:
                skipped[kind, edit] += 1
    return Planting(tuple(planted), in_accepted, skipped)


def _in_drawn_order(evidence: Evidence, seed: int) -> list[Item]:
    """The answers that say something, shuffled, with each question's first before any question's second."""
    turns: Counter[str] = Counter()
    places: dict[str, tuple[int, bool, int]] = {}
    for item in sorted(evidence.items, key=lambda item: digest(["plant", seed, item.id])):
        if not item.declined and claims_of(item.answer[:5000]):
            places[item.id] = (turns[item.question_id], not item.contexts, len(places))
            turns[item.question_id] += 1
    return [evidence.study.item_by_id[item_id] for item_id in sorted(places, key=places.__getitem__)]


def _verdicts(evidence: Evidence, criterion: str) -> dict[str, float]:
    if criterion not in evidence.labels:
        return {}
    return dict(zip(evidence.index, evidence.labels[criterion].verdicts.tolist(), strict=True))


def _lowest_scored(evidence: Evidence, criterion: str, usable: Sequence[Item]) -> list[Item]:
    """The quarter of the answers that the study's scores put last, for want of any that people rejected."""
    places = [evidence.index[item.id] for item in usable]
    columns = [scores.values[places] for scores in evidence.scores_for(criterion) if scores.judge != LENGTH]
    ranks = np.zeros(len(usable))
    for values in columns:
        known = np.sort(values[~np.isnan(values)])
        ranks += np.where(np.isnan(values), 0.5, np.searchsorted(known, values) / max(1, len(known)))
    return [usable[at] for at in np.argsort(ranks, kind="stable")[: len(usable) // _POOR_ONE_IN]]


def _numbers_forward(items: Sequence[Item]) -> list[Item]:
    """An answer with a number and one without in turn, or too few numbers might be drawn to tell."""
    with_number = {item.id for item in items if stated_numbers(item.answer[:5000])}
    pairs = zip_longest((i for i in items if i.id in with_number), (i for i in items if i.id not in with_number))
    return [item for pair in pairs for item in pair if item]


def _mixed(sound: Sequence[Item], poor: Sequence[Item], count: int) -> list[Item]:
    places = [((at + 1) / (_POOR_ONE_IN - 1), item) for at, item in enumerate(sound)]
    places += [(at + 1, item) for at, item in enumerate(poor)]
    in_order = {item.id: item for _, item in sorted(places, key=lambda place: place[0])}
    return list(in_order.values())[:count]


def _donors(evidence: Evidence, item: Item, sound: Sequence[Item], seed: int) -> list[Item]:
    """Some answers from other questions and conversations."""
    drawn = Random(f"{seed} {item.id}").sample(sound, min(len(sound), 2 * _DONORS))
    group = evidence.groups[evidence.index[item.id]]
    return [other for other in drawn if evidence.groups[evidence.index[other.id]] != group][:_DONORS]


def planting_sentences(planting: Planting) -> list[str]:
    """What was planted, and what each rule left alone."""
    originals = sum(each.planted == ORIGINAL for each in planting.answers)
    edited = counted(len(planting.answers) - originals, "edited copy", "edited copies")
    source = "accepted" if planting.in_accepted else "have not rejected"
    lines = [f"Planted: {edited} of {counted(originals, 'answer')}. The faults are in answers that people {source}."]
    skipped = sorted(planting.skipped.items(), key=lambda entry: EDITS.index(entry[0][0]))
    return lines + [f"Skipped for {NOUNS[kind]}: {count:,} {why.value}." for (kind, why), count in skipped]
