"""The traces that reviewers confirmed as failures, on their way into the golden set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.identity import canonical
from calibration.importers.tracing.rows import MOMENT, TRACE_ID
from calibration.study.golden import GoldenSet, gist, made_id, with_tags
from calibration.study.model import Study
from calibration.study.production import only_traces
from calibration.study.records import GoldenQuestion, Item
from calibration.wording import counted


@dataclass(frozen=True)
class FailedTrace:
    """A trace that reviewers rejected."""

    item: Item
    rejected_on: Sequence[str]
    # Whether the golden set already asks its question.
    known: bool
    # What the lead did with its question, in this trace or another: `promoted`, `dismissed`, or nothing yet.
    choice: str | None

    @property
    def source(self) -> str:
        named = f"trace {self.item.extra.get(TRACE_ID, self.item.id)}"
        return f"{named} of {self.item.extra[MOMENT][:10]}" if MOMENT in self.item.extra else named

    def as_question(self, reference: str = "") -> GoldenQuestion:
        """Its question for the golden set. Neither the bad answer nor its passages go along."""
        item = self.item
        return GoldenQuestion(
            question_id=made_id(item.history, item.question),
            question=item.question,
            history=item.history,
            reference=canonical(reference.replace("\x00", "")) or item.reference,
            tags=with_tags(item.tags, ["real"]),
            source=self.source,
        )


@dataclass(frozen=True)
class Reviewed:
    """What became of the traces drawn. Counts only, since most of them were picked for looking bad."""

    drawn: int
    # Neither rejected nor cleared: a rating or a decision has yet to come.
    waiting: int
    failures: Sequence[FailedTrace]

    @property
    def new(self) -> list[FailedTrace]:
        """One for each question that the golden set lacks, and that the lead has not dealt with."""
        return self._one_for_each_question(None)

    @property
    def dismissed(self) -> list[FailedTrace]:
        return self._one_for_each_question("dismissed")

    def _one_for_each_question(self, choice: str | None) -> list[FailedTrace]:
        fitting = (failure for failure in self.failures if not failure.known and failure.choice == choice)
        return list({gist(failure.item): failure for failure in fitting}.values())

    def describe(self) -> str:
        known = sum(failure.known for failure in self.failures)
        parts = [f"Of {counted(self.drawn, 'trace')} drawn, reviewers rejected {len(self.failures):,}."]
        parts += [f"The golden set already asks the question of {known:,}."] if known else []
        if dealt_with := sum(bool(failure.choice) and not failure.known for failure in self.failures):
            parts.append(f"Dismissed, or added and since changed or removed: {dealt_with:,}.")
        parts += [f"Still waiting for a rating or a decision: {self.waiting:,}."] if self.waiting else []
        return " ".join(parts)


def reviewed_traces(study: Study) -> Reviewed:
    """Find the traces that are rejected on any criterion, once all of their ratings there are in."""
    evidence, golden = Evidence(only_traces(study)), GoldenSet(study.golden)
    failures, waiting = [], 0
    sources = {question.source for question in study.golden}
    # In the order they were made, so the last choice on a question counts.
    choices = {gist(study.item_by_id[each.item_id]): each.choice for each in study.failure_choices}
    rejected = {name: labels.settled & (labels.verdicts == 0) for name, labels in evidence.labels.items()}
    unsettled = [labels.waiting | (labels.rated & np.isnan(labels.verdicts)) for labels in evidence.labels.values()]
    for at, item in enumerate(evidence.items):
        if criteria := [name for name, flags in rejected.items() if flags[at]]:
            failure = FailedTrace(item, criteria, known=bool(golden.like(item)), choice=choices.get(gist(item)))
            # A study may be older than the record of choices. Its golden questions still name their traces.
            failures.append(replace(failure, known=True) if failure.source in sources else failure)
        elif any(flags[at] for flags in unsettled):
            waiting += 1
    return Reviewed(len(evidence.items), waiting, sorted(failures, key=lambda each: each.item.extra.get(MOMENT, "")))
