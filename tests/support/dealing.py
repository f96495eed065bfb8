"""Dealing a fully rated study's real ratings out through the product's own sampling, as if reviewers gave them."""

import random
from collections import defaultdict
from dataclasses import replace

from annotator.review.batches.assign import plan_batch
from annotator.review.batches.second_opinions import agree_poorly, readers_differ, second_opinions
from annotator.review.requests import BatchRequest
from calibration.analysis.evidence import Evidence
from calibration.study.model import Study
from calibration.study.records import Decision, Member, Rating

# The server adds second opinions at every save. Here each reviewer finishes this many tasks between two looks.
TASKS_A_TURN = 5
_ABOUT_ANSWERS = ("samples", "tasks", "ratings")


class Deck:
    """The answers of `study` that three people rated on `criterion` and that `judge` scored, with no rating yet."""

    def __init__(self, study, criterion, judge, reviewers=("ana", "ben")):
        self.criterion, self.judge, self.reviewers = criterion, judge, reviewers
        self.accept = study.rubric.require(criterion).accept
        values = defaultdict(list)
        for rating in study.current_ratings:
            if rating.criterion == criterion:
                values[rating.item_id].append(rating.value)
        scores = [s for s in study.current_scores if (s.criterion, s.judge, s.status) == (criterion, judge, "ok")]
        self.scores = {score.item_id: score.score for score in scores if len(values[score.item_id]) == 3}
        self.values = {item_id: values[item_id] for item_id in self.scores}
        whole = Study(
            name=study.name,
            rubric=study.rubric.model_copy(update={"criteria": (study.rubric.require(criterion),)}),
            items=tuple(item for item in study.items if item.id in self.scores),
            scores=tuple(score for score in scores if score.item_id in self.scores),
            members=tuple(Member(name=name) for name in reviewers),
        )
        self.evidence = Evidence(whole)
        # The aim reads the text through `evidence`. Without it, each dealt study is far quicker to work out.
        self.blank = replace(
            whole, items=tuple(replace(item, question="", answer="", contexts=(), history=()) for item in whole.items)
        )

    def accepted(self, item_id):
        """The truth: the majority of all three."""
        return sorted(self.values[item_id])[1] >= self.accept

    def deal(self, seed, *, most_ratings=None, absent=(), **draw):
        """The study after one batch. Each even split takes a third rating, which decides it.

        Rating stops after `most_ratings`, splits aside, and the `absent` reviewers rate nothing.
        """
        rng = random.Random(f"dealing {seed}")
        asked = BatchRequest(**{"unit": "answers", "seed": seed, "criteria": [self.criterion]} | draw)
        plan = plan_batch(self.blank, asked, self.reviewers, self.evidence)
        study = replace(self.blank, batches=(plan.batch,), samples=plan.samples, chances=plan.chances)
        unread = {sample.item_id: rng.sample(self.values[sample.item_id], 3) for sample in plan.samples}
        tasks, ratings, done, two_on_each = list(plan.tasks), [], set(), False

        def queue(name):
            own = [task for task in tasks if task.reviewer == name and id(task) not in done]
            return sorted(own, key=lambda task: task.position or 0)

        while turn := [t for name in self.reviewers if name not in absent for t in queue(name)[:TASKS_A_TURN]]:
            turn = rng.sample(turn, len(turn))[: None if most_ratings is None else max(0, most_ratings - len(ratings))]
            if not turn:
                break
            done |= set(map(id, turn))
            ratings += [
                Rating(item_id=each, reviewer=task.reviewer, criterion=self.criterion, value=unread[each].pop())
                for task in turn
                for each in task.item_ids
            ]
            if asked.adaptive:
                so_far = replace(study, tasks=tuple(tasks), ratings=tuple(ratings))
                news = _part(so_far, {item_id for task in turn for item_id in task.item_ids})
                if not two_on_each and readers_differ(news):
                    read = _part(so_far, {rating.item_id for rating in ratings})
                    if agree_poorly(read, plan.batch):
                        news, two_on_each = read, True
                queues = {name: [task.position for task in queue(name)] for name in self.reviewers}
                tasks += second_opinions(news, plan.batch, queues, two_on_each=two_on_each)
        return replace(study, tasks=tuple(tasks), ratings=tuple(ratings), decisions=self._decisions(ratings, unread))

    def _decisions(self, ratings, unread):
        verdicts = defaultdict(list)
        for rating in ratings:
            verdicts[rating.item_id].append(rating.value >= self.accept)
        splits = [item_id for item_id, each in verdicts.items() if sorted(each) == [False, True]]
        return tuple(Decision(item_id=each, criterion=self.criterion, value=unread[each][0]) for each in splits)


def _part(study, ids):
    """What the server reads from the database to decide on these answers."""
    tables = {name: tuple(row for row in getattr(study, name) if row.item_ids[0] in ids) for name in _ABOUT_ANSWERS}
    return replace(study, items=tuple(item for item in study.items if item.id in ids), scores=(), chances=(), **tables)


def spent(study):
    """The ratings that a dealt study took, with one for each split."""
    return len(study.ratings) + len(study.decisions)
