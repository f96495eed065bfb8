"""Releases replayed through the product's own code, in a database transaction that is never committed."""

from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from annotator.review.checks import check_of, go_on_with_checks, plan_check, store_check
from annotator.review.releases import decide_release, file_of_accepted
from annotator.review.team import invite
from annotator.store.database import Transaction
from annotator.store.stored_study import StoredStudy
from annotator.store.studies import create_study
from calibration.gate.results import results_of
from calibration.gate.verdict import gate_results
from calibration.releases.record import release_record
from calibration.study.model import Study
from calibration.study.records import Item, Reading, Score
from calibration.study.rubric import Rubric
from calibration.study.steps import task_steps
from calibration.study.tables import ITEMS, READINGS, RELEASES, SCORES
from calibration.topics.releases.history import check_row
from tests.support.gates import held_against

REVIEWERS = ("r0", "r1")


@dataclass(frozen=True)
class Answer:
    """`scores` has one for each rule. `accepts[criterion][reviewer]` is what that reviewer would say."""

    text: str
    scores: tuple
    accepts: tuple
    tags: tuple = ()
    conversation: str = ""


@dataclass
class Team:
    """A study whose first version is the baseline of `file`."""

    stored: StoredStudy
    rules: list
    file: object = None

    def __post_init__(self):
        self.answers = {}

    def add(self, version, answers):
        items = [
            Item(
                id=f"{version}-{at}",
                question_id=f"q{at}",
                version=version,
                question=f"Question {at}?",
                answer=each.text,
                tags=each.tags,
                conversation_id=each.conversation,
            )
            for at, each in enumerate(answers)
        ]
        self.answers |= {item.id: each for item, each in zip(items, answers, strict=True)}
        scores = [
            Score(item_id=item.id, judge=rule.judge, criterion=rule.criterion)
            if score != score
            else Score(item_id=item.id, judge=rule.judge, criterion=rule.criterion, score=float(score))
            for item, each in zip(items, answers, strict=True)
            for rule, score in zip(self.rules, each.scores, strict=True)
        ]
        self.stored.add(ITEMS, items)
        self.stored.add(SCORES, [replace(s, status="failed") if s.score is None else s for s in scores])
        return results_of(self.stored.load(), version, self.file.questions if self.file else {}, source=version)

    def bring_in(self, version, answers):
        verdict = gate_results(self.file, self.add(version, answers))
        record = release_record(verdict, self.stored.load(), version, self.file.baseline_version, datetime.now(UTC))
        self.stored.add(RELEASES, [record])
        return record

    def read(self, check, tasks):
        criteria = [rule.criterion for rule in self.rules]
        self.stored.add(
            READINGS,
            [
                Reading(
                    item_id=step.item_ids[0],
                    reviewer=task.reviewer,
                    criterion=step.criterion.name,
                    batch=task.batch,
                    value=float(
                        self.answers[step.item_ids[0]].accepts[criteria.index(step.criterion.name)][
                            REVIEWERS.index(task.reviewer)
                        ]
                    ),
                )
                for task in tasks
                for step in task_steps(check.study, task)
            ],
        )

    def release(self, version, answers, seed):
        """The release's row once people have read all that they are asked, and how many readings that was."""
        self.bring_in(version, answers)
        store_check(self.stored, plan_check(self.stored, version, seed=seed))
        readings = 0
        while tasks := (check := check_of(self.stored, version)).in_hand:
            self.read(check, tasks)
            readings += len(tasks)
            go_on_with_checks(self.stored)
        return check_row(check), readings

    def accept(self, version):
        decide_release(self.stored, check_of(self.stored, version), "accepted", "Simulated.", "lead")
        self.file = file_of_accepted(self.stored.load(), version)


@contextmanager
def team_with(database, rules, baseline):
    levels = {"levels": {0: "Fail", 1: "Pass"}, "accept": 1, "question": "Is it good?"}
    rubric = Rubric.model_validate({"name": "r", "criteria": [{"name": rule.criterion} | levels for rule in rules]})
    with database.engine.connect() as connection:
        stored = create_study(Transaction(database, connection), Study(name="replay", rubric=rubric), by="lead")
        for name in REVIEWERS:
            invite(stored, name)
        team = Team(stored, rules)
        team.file = held_against(team.add("v0", baseline), rules)
        yield team
        connection.rollback()
