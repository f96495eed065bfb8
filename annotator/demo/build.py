"""Filling an empty database with the demo, by the same steps that a team takes."""

import random
from itertools import groupby

from annotator.demo import simulate
from annotator.demo.shop import shop_answers
from annotator.review.batches import draw_batch
from annotator.review.decisions import decide, disagreements
from annotator.review.sampling import Draw
from annotator.review.team import invite
from annotator.store.database import Database
from annotator.store.studies import StoredStudy, create_study
from calibration.study import tables
from calibration.study.golden import questions_of
from calibration.study.model import Study
from calibration.study.rubric import load_built_in
from calibration.study.steps import open_steps

NOTICE = "Demo: the shop is invented, a model wrote its answers, and the reviewers, judges and traces are simulated."
VISITOR = "you"
_SPLITS_LEFT = 3


def build_demo(database: Database) -> str:
    """Returns the token of the visitor, who leads the study and has a queue of their own."""
    answers, rng = shop_answers(), random.Random(1)
    kinds = {item.id: kind for item, kind in answers.items()}
    with database.writing() as transaction:
        stored = create_study(transaction, Study(name="Shop assistant", rubric=load_built_in("rag"), notice=NOTICE))
        stored.add(tables.GOLDEN, questions_of(answers))
        stored.add(tables.ITEMS, answers)
        stored.add(tables.JUDGES, simulate.JUDGES)
        stored.add(tables.SCORES, [s for item, kind in answers.items() for s in simulate.scores(item, kind, rng)])
        stored.add(tables.SCORES, [simulate.passage_score(item, rng) for item in answers])
        for _, same_question in groupby(answers, key=lambda item: item.question_id):
            stored.add(tables.JUDGE_PREFERENCES, simulate.picks(list(same_question), kinds, rng))
        for name in simulate.REVIEWERS:
            invite(stored, name)
        token = invite(stored, VISITOR, lead=True).token
        draw_batch(stored, Draw(unit="questions", size=54, seed=1, name="main", passages=True))
        study = stored.load()
        drawn = {study.item_by_id[sample.item_id].question_id for sample in study.samples}
        # Other questions than the report's, which would have to hide whatever is in the visitor's queue.
        rest = [item.id for item in answers if item.question_id not in drawn]
        own = Draw(
            unit="questions",
            size=6,
            seed=1,
            name="try-it",
            item_ids=rest,
            criteria=["faithfulness", "correctness", "overall"],
            reviewers=[VISITOR, next(iter(simulate.REVIEWERS))],
        )
        draw_batch(stored, own)
        _review(stored, kinds, rng)
    return token


def _review(stored: StoredStudy, kinds: dict[str, str], rng: random.Random) -> None:
    study = stored.load()
    tasks = [task for task, _ in open_steps(study) if task.reviewer != VISITOR]
    work = [row for task in tasks for row in simulate.review(study, task, kinds, rng)]
    for table in (tables.RATINGS, tables.PREFERENCES, tables.PASSAGE_MARKS):
        stored.add(table, [row for row in work if isinstance(row, table.record)])
    study = stored.load()
    stored.flag_tasks()
    splits = [each for each in disagreements(study) if each.even_split]
    for split in sorted(splits, key=lambda each: each.criterion.name != "faithfulness")[_SPLITS_LEFT:]:
        level = simulate.deserved_level(kinds[split.item_id], split.criterion.name)
        decide(stored, "simulated-lead", split, level, "Simulated decision.")
