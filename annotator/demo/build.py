"""Filling an empty database with the demo, by the same steps that a team takes."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

from annotator.demo import simulate
from annotator.demo.planted import add_planted_faults
from annotator.demo.releases import LATEST, days_ago, gate_release, latest_answers
from annotator.demo.shop import shop_answers
from annotator.review.batches.assign import preview_batch, store_batch
from annotator.review.checks import check_of, go_on_with_checks, plan_check, store_check
from annotator.review.decisions import decide, disagreements
from annotator.review.releases import decide_release
from annotator.review.requests import BatchRequest
from annotator.review.team import invite
from annotator.store.database import Database, Transaction
from annotator.store.stored_study import StoredStudy
from annotator.store.studies import create_study, lock_study
from calibration.study import tables
from calibration.study.golden import questions_of
from calibration.study.model import Study
from calibration.study.records import Item
from calibration.study.rubric import load_built_in
from calibration.study.steps import all_work, open_steps

NOTICE = "Demo: the shop is invented, a model wrote its answers, and the reviewers, judges and traces are simulated."
VISITOR = "you"
LEAD = "simulated-lead"
_SPLITS_LEFT = 3
# Each past release: its version, its baseline, its age in days, and why it was accepted.
_PAST_RELEASES = (
    ("v2", "v1", 49, "Simulated decision: the new prompt invents less."),
    ("v3", "v2", 35, "Simulated decision: the larger model is worth its cost."),
)


class _Demo:
    """The study as it is being built. Each step is a change of its own in the history."""

    def __init__(self, transaction: Transaction) -> None:
        self.transaction, self.rng = transaction, random.Random(1)
        self.kinds: dict[str, str] = {}
        empty = Study(name="Shop assistant", rubric=load_built_in("rag"), notice=NOTICE)
        self.study_id = create_study(transaction, empty, by=LEAD).id

    @contextmanager
    def change(self) -> Iterator[StoredStudy]:
        yield lock_study(self.transaction, self.study_id, by=LEAD)

    def add_first_versions(self, answers: Mapping[Item, str]) -> None:
        self.kinds |= {item.id: kind for item, kind in answers.items()}
        with self.change() as stored:
            stored.add(tables.GOLDEN, questions_of(answers))
            stored.add(tables.ITEMS, answers)
            stored.add(tables.JUDGES, simulate.JUDGES)
            stored.add(tables.SCORES, [s for i, kind in answers.items() for s in simulate.scores(i, kind, self.rng)])
            stored.add(tables.SCORES, [simulate.passage_score(item, self.rng) for item in answers])
            for _, same_question in groupby(answers, key=lambda item: item.question_id):
                stored.add(tables.JUDGE_PREFERENCES, simulate.picks(list(same_question), self.kinds, self.rng))
            stored.describe("import", "Imported the answers of v1, v2 and v3, with their simulated scores")

    def add_latest_version(self, earlier: Mapping[Item, str]) -> None:
        """An answer that an earlier version gave has the scores that it had then."""
        answers = latest_answers(earlier, self.rng)
        self.kinds |= {item.id: kind for item, kind in answers.items()}
        ids = {(item.question_id, item.answer): item.id for item in answers}
        again = {item.id: ids.get((item.question_id, item.answer)) for item in earlier}
        with self.change() as stored:
            scores = [replace(s, item_id=new) for s in stored.load().scores if (new := again[s.item_id])]
            stored.add(tables.ITEMS, answers)
            stored.add(tables.SCORES, scores)
            gate_release(stored, LATEST, "v3", days_ago(0))

    def review(self) -> None:
        """The simulated reviewers do their open tasks, as on the desk."""
        stored = lock_study(self.transaction, self.study_id, for_desk=True)
        study = stored.load()
        done = {row.key for row in all_work(study)}
        tasks = [task for task, steps in open_steps(study) if steps and task.reviewer != VISITOR]
        work = [row for task in tasks for row in simulate.review(study, task, self.kinds, self.rng)]
        for table in tables.WORK:
            stored.add(table, [row for row in work if type(row) is table.record and row.key not in done])
        stored.flag_tasks()
        if tasks:
            go_on_with_checks(stored)
            self.review()

    def decide_most_splits(self) -> None:
        with self.change() as stored:
            splits = [each for each in disagreements(stored.load()) if each.even_split]
            splits = sorted(splits, key=lambda each: each.criterion.name != "faithfulness")[_SPLITS_LEFT:]
            for split in splits:
                level = simulate.deserved_level(self.kinds[split.item_id], split.criterion.name)
                decide(stored, LEAD, split, level, "Simulated decision.")
            stored.describe("decision", f"Decided {len(splits)} even splits")


def build_demo(database: Database) -> str:
    """Build the study, and return the token of the visitor, who leads it and has a release to check."""
    answers = shop_answers()
    with database.writing() as transaction:
        demo = _Demo(transaction)
        demo.add_first_versions(answers)
        for name in (*simulate.REVIEWERS, VISITOR):
            with demo.change() as stored:
                token = invite(stored, name, lead=name == VISITOR).token
        with demo.change() as stored:
            store_batch(
                stored,
                preview_batch(stored, BatchRequest(unit="questions", size=54, seed=1, name="main", passages=True)),
            )
        demo.review()
        for version, baseline, age, reason in _PAST_RELEASES:
            with demo.change() as stored:
                gate_release(stored, version, baseline, days_ago(age))
            with demo.change() as stored:
                store_check(stored, plan_check(stored, version, seed=1))
            demo.review()
            with demo.change() as stored:
                decide_release(stored, check_of(stored, version), "accepted", reason, LEAD, at=days_ago(age - 1))
        demo.decide_most_splits()
        with demo.change() as stored:
            add_planted_faults(stored, demo.kinds, demo.rng)
        demo.add_latest_version(answers)
        with demo.change() as stored:
            store_check(stored, plan_check(stored, LATEST, seed=1, readers=[VISITOR, next(iter(simulate.REVIEWERS))]))
        demo.review()
    return token
