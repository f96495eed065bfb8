"""A judge for one failure mode: its draft, its trials on a development part, and its one test."""

from dataclasses import replace

from calibration.analysis.evidence import Evidence
from calibration.identity import short_digest
from calibration.io.columns import snake_case
from calibration.judges.definition import Definition
from calibration.judges.tuning.proposal import MAX_EXAMPLE_CHARACTERS
from calibration.study.model import Study
from calibration.study.records import Item, Judge
from calibration.study.rubric import Criterion, Example

DEVELOPMENT_SHARE = 0.4
_EXAMPLES = {1.0: 2, 0.0: 1}
_NO_FAULT = "A reviewer read this and did not note this fault."


class ModeJudging:
    """Questions are split once and for all into a development part and a test part. Examples enter neither."""

    def __init__(self, evidence: Evidence, mode: Criterion) -> None:
        self.evidence, self.study, self.mode = evidence, evidence.study, mode
        self.labels = evidence.mode_labels(mode)
        groups = {item.question_id: item.conversation_id or item.question_id for item in evidence.items}
        self.development = {question for question, group in groups.items() if _is_for_development(group)}
        self.labelled = [item for item, counts in zip(evidence.items, self.labels.counting, strict=True) if counts]

    @property
    def drafts(self) -> list[Judge]:
        """The versions of this mode's judge, oldest first."""
        scored = {score.judge for score in self.study.scores if score.criterion == self.mode.name}
        return [judge for judge in self.study.judges if judge.name in scored and judge.definition.get("learned_from")]

    def tested_on(self, judge: Judge) -> set[str]:
        """The labelled questions outside its development part that it has scored."""
        scored = {score.item_id for score in self.study.scores if score.judge == judge.name}
        return {item.question_id for item in self.labelled if item.id in scored} - set(judge.learned_from)

    def draft(self, guidance: str) -> Definition:
        """The next version. A test that an earlier one has taken can't test this one, so it joins its development."""
        drafts = self.drafts
        seen = self.development.union(*map(self.tested_on, drafts))
        return Definition(
            name=f"{snake_case(self.mode.name) or 'mode'}@v{len(drafts) + 1}",
            criteria=(self.mode.name,),
            guidance=guidance,
            examples=tuple(self._examples()),
            learned_from=tuple(sorted(seen)),
        )

    def _examples(self) -> list[Example]:
        def level(item: Item) -> float:
            return 1 - float(self.labels.verdicts[self.evidence.index[item.id]])

        def reason(item: Item) -> str:
            notes = (note.text for note in self.evidence.notes.written.get(item.id, ()))
            return " ".join(notes)[:MAX_EXAMPLE_CHARACTERS] if level(item) else _NO_FAULT

        own = [item for item in self.labelled if item.question_id in self.development]
        short = [item for item in own if len(item.question + item.answer) <= MAX_EXAMPLE_CHARACTERS]
        chosen: list[Item] = []
        for wanted, most in _EXAMPLES.items():
            # Each example takes its whole question out of the figures, so they share questions where they can.
            taken = {item.question_id for item in chosen}
            fitting = [item for item in short if level(item) == wanted]
            fitting.sort(key=lambda item: (item.question_id not in taken, short_digest(item.id)))
            chosen += fitting[: min(most, len(fitting) // 2)]
        return [
            Example(level=level(i), question=i.question, answer=i.answer, reason=reason(i), question_id=i.question_id)
            for i in chosen
        ]

    def to_try_on(self, definition: Definition) -> list[str]:
        """The labelled answers of its development part."""
        questions = set(definition.learned_from) - {example.question_id for example in definition.examples}
        return [item.id for item in self.labelled if item.question_id in questions]

    def left_to_test(self, definition: Definition) -> int:
        return sum(item.question_id not in definition.learned_from for item in self.labelled)

    def on_development(self, judge: Judge, definition: Definition) -> Study:
        """The study as though this judge had learned from all but its development part, so that only that counts."""
        counting = {self.study.item_by_id[item_id].question_id for item_id in self.to_try_on(definition)}
        others = tuple({item.question_id for item in self.study.items} - counting)
        scores = tuple(score for score in self.study.scores if score.judge == judge.name)
        return replace(self.study, judges=(replace(judge, learned_from=others),), scores=scores)


def _is_for_development(group: str) -> bool:
    return int(short_digest(["development", group])[-4:], 16) < DEVELOPMENT_SHARE * 16**4
