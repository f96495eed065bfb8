"""How often each 95% interval holds the truth in an adaptive batch, finished or halfway.

uv run python -m benchmarks.adaptive_coverage [--draws 500] [--first-seed 0] [--only WORD]

Real ratings are dealt out with the product's chances and its rule for second opinions, and every cell gets the same
number of draws. Two things make it the harder case: the public studies are copied several times over, so that a batch
is a small part of its pool, and the draw is not spread along the ranking. The truth is what two reviewers on every
answer would give, with a third for each split, by scikit-learn, SciPy and krippendorff.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import permutations

import krippendorff
import numpy as np
from scipy import stats
from sklearn.metrics import accuracy_score, cohen_kappa_score, precision_score, recall_score, roc_auc_score

from annotator.review.batches.second_opinions import CHECKED
from annotator.store.queue import WINDOW
from benchmarks.real import folder_of
from calibration import read_study
from calibration.analysis.baselines import OVERLAP
from calibration.analysis.evidence import Evidence
from calibration.analysis.ranking import rank_on_pairs, rank_on_ratings
from calibration.analysis.scores import Scores
from calibration.stats.sampling import spread_sample
from calibration.study.records import Decision, Rating, Sample, Task
from calibration.topics.accuracy import judge_row
from calibration.topics.agreement import agreement_rows, offset_rows
from calibration.topics.ceiling import ceiling_on_ratings
from calibration.topics.panels import panel_of
from calibration.topics.thresholds import threshold_row
from calibration.topics.versions import pass_rates, version_rows
from tests.support.dealing import Deck, spent

RATINGS = (130, 400)
TARGET = 0.93
POOL = 1800
# The study, criterion, judge and its rival; the versions to keep, or None to take all as one; and the unit of a task.
SETTINGS = {
    "MTRAG answers": ("mtrag", "faithfulness", "ragas", OVERLAP, None, "answers"),
    "SummEval answers": ("summeval", "consistency", "gpt-4o", "gemini_pro", None, "answers"),
    "MTRAG questions": ("mtrag", "faithfulness", "ragas", OVERLAP, ("gpt-4o", "llama-3.1-405b-instruct"), "questions"),
}


def copied(study, criterion, judge, versions):
    """The answers with three ratings and a score, each copy of them under new questions."""
    scores = [s for s in study.current_scores if s.criterion == criterion]
    ratings = [rating for rating in study.current_ratings if rating.criterion == criterion]
    usable = Deck(study, criterion, judge).scores
    items = [item for item in study.items if item.id in usable and (versions is None or item.version in versions)]
    if versions:
        questions = [item.question_id for item in items]
        items = [item for item in items if questions.count(item.question_id) == len(versions)]
    ids, copies = {item.id for item in items}, range(max(1, round(POOL / len(items))))

    def again(rows):
        return tuple(replace(row, item_id=f"{n}/{row.item_id}") for n in copies for row in rows if row.item_id in ids)

    items = tuple(
        replace(
            item,
            id=f"{n}/{item.id}",
            question_id=f"{n}/{item.question_id}",
            conversation_id=item.conversation_id and f"{n}/{item.conversation_id}",
            version=item.version if versions else "all",
        )
        for n in copies
        for item in items
    )
    rubric = study.rubric.model_copy(update={"criteria": (study.rubric.require(criterion),)})
    return replace(study, rubric=rubric, items=items, ratings=again(ratings), scores=again(scores), preferences=())


class World:
    """Every answer of a deck under each order of its three ratings, which is all that a study can draw from."""

    def __init__(self, name, criterion, judge, rival, versions, unit):
        study = copied(read_study(folder_of(name)), criterion, judge, versions)
        self.deck = Deck(study, criterion, judge)
        self.criterion, self.unit, self.by_version = criterion, unit, bool(versions)
        items, accept = self.deck.evidence.items, self.deck.accept
        self.scale = self.deck.blank.rubric.require(criterion).scale
        three = np.array([self.deck.values[item.id] for item in items])
        self.first, self.second, third = np.concatenate([three[:, order] for order in permutations(range(3))]).T
        split = (self.first >= accept) != (self.second >= accept)
        self.human = np.where(split, third, (self.first + self.second) / 2)
        self.accepted = np.tile(np.median(three, axis=1) >= accept, 6)
        self.scores = np.tile([self.deck.scores[item.id] for item in items], 6)
        self.rival = Scores(criterion, rival, 1, np.nan_to_num(Evidence(study).scores_of(criterion, rival).values))
        self.versions = np.tile(self.deck.evidence.versions, 6)
        self.truths = self._of_the_judge() | self._of_the_reviewers() | (self._of_pairs() if versions else {})
        self._at = {}

    def _of_the_judge(self):
        area = roc_auc_score(self.accepted, self.scores)
        return {
            "pass rate": self.accepted[self.versions == min(self.versions)].mean(),
            "AUC": area,
            "AUC difference": area - roc_auc_score(self.accepted, np.tile(self.rival.values, 6)),
            "Pearson": stats.pearsonr(self.scores, self.human).statistic,
            "Spearman": stats.spearmanr(self.scores, self.human).statistic,
            "Kendall": stats.kendalltau(self.scores, self.human).statistic,
            "judge's offset": np.mean(self.scores - self.human),
        }

    def _of_the_reviewers(self):
        first, second, accept = self.first, self.second, self.deck.accept
        same, shares = accuracy_score(first, second), np.unique(first, return_counts=True)[1] / len(first)
        by_chance = np.sum(shares * (1 - shares)) / (len(self.scale) - 1)
        ceiling = roc_auc_score(second >= accept, first)
        return {
            "alpha": krippendorff.alpha([first, second], value_domain=self.scale, level_of_measurement="ordinal"),
            "raw agreement": same,
            "same verdict": accuracy_score(first >= accept, second >= accept),
            "Gwet's AC1": (same - by_chance) / (1 - by_chance),
            "weighted kappa": cohen_kappa_score(first, second, labels=self.scale, weights="quadratic"),
            "reviewer's offset": 0.0,
            "ceiling": ceiling,
            "judge less ceiling": roc_auc_score(second >= accept, self.scores) - ceiling,
        }

    def _of_pairs(self):
        order = np.argsort(self.deck.evidence.questions, kind="stable")
        one, other = (order[self.deck.evidence.versions[order] == name] for name in np.unique(self.versions))
        human = self.human.reshape(6, -1)
        won = np.sign(human[:, None, one] - human[None, :, other])
        picked = np.broadcast_to(np.sign(self.scores[one] - self.scores[other]), won.shape)
        return {
            "pass rate difference": self.accepted[one].mean() - self.accepted[other].mean(),
            "win share": np.mean((won + 1) / 2),
            "pairwise accuracy": np.mean((won * picked + 1)[won != 0] / 2),
            "within question": np.mean((won * picked)[won * picked != 0]),
        }

    def at(self, threshold):
        """False pass, false block, and the share of bad answers among those that pass."""
        if threshold not in self._at:
            accepted, passes = (
                self.accepted[: len(self.rival.values)],
                self.scores[: len(self.rival.values)] >= threshold,
            )
            caught, kept = recall_score(accepted, passes, average=None)
            self._at[threshold] = (1 - caught, 1 - kept, 1 - precision_score(accepted, passes))
        return self._at[threshold]

    @cache  # noqa: B019
    def _pool(self, size):
        """A batch as the product plans it, and the answers of each task that it could have drawn."""
        planned, tasks = self.deck.deal(0, size=size, unit=self.unit, adaptive=True, most_ratings=0), defaultdict(list)
        for chance in planned.chances:
            tasks[planned.item_by_id[chance.item_id].question_id if self.by_version else chance.item_id].append(chance)
        return planned, list(tasks.values())

    def deal(self, seed, size):
        """The study after a batch, with its ratings in the order that they came."""
        (planned, pool), rng = self._pool(size), np.random.default_rng(seed)
        name, order = planned.batches[0].name, rng.permutation(len(pool))
        drawn = [pool[order[at]] for at in spread_sample([pool[at][0].probability for at in order], size, rng)]
        tasks, timed, decisions = [], [], []
        for chances in drawn:
            ids, start = [chance.item_id for chance in chances], rng.uniform(0, size)
            values = np.array([rng.permutation(self.deck.values[item_id]) for item_id in ids]).T.tolist()
            reason = "doubt" if min(values[0]) < self.scale[-1] else "check"
            readers = rng.permutation(self.deck.reviewers).tolist()[
                : 2 if reason == "doubt" or rng.random() < CHECKED else 1
            ]
            for turn, reader in enumerate(readers):
                task = Task(
                    batch=name,
                    reviewer=reader,
                    item_a=ids[0],
                    item_b=ids[1] if self.by_version else None,
                    criteria=(self.criterion,),
                )
                tasks.append(replace(task, second_opinion=reason) if turn else task)
                # Each of two reviewers has a window of tasks to finish before a second opinion comes up.
                timed += [
                    (
                        start + turn * 2 * WINDOW,
                        Rating(item_id=item_id, reviewer=reader, criterion=self.criterion, value=value),
                    )
                    for item_id, value in zip(ids, values[turn], strict=True)
                ]
            decisions += [
                Decision(item_id=item_id, criterion=self.criterion, value=third)
                for item_id, first, second, third in zip(ids, *values, strict=True)
                if len(readers) == 2 and (first >= self.deck.accept) != (second >= self.deck.accept)
            ]
        return replace(
            planned,
            samples=tuple(
                Sample(item_id=c.item_id, batch=name, kind="random", probability=c.probability)
                for each in drawn
                for c in each
            ),
            tasks=tuple(tasks),
            ratings=tuple(rating for _, rating in sorted(timed, key=lambda each: each[0])),
            decisions=tuple(decisions),
        )

    def size_for(self, ratings):
        """The size of batch that takes this many ratings on average, found on other seeds than those reported."""
        return round(100 * ratings / np.mean([spent(self.deal(10**6 + seed, 100)) for seed in range(20)]))


def stopped_at(study, count):
    """The study when `count` ratings had come in. Second opinions that were asked later are merely open."""
    ratings = study.ratings[:count]
    read = Counter(rating.item_id for rating in ratings)
    return replace(study, ratings=ratings, decisions=tuple(d for d in study.decisions if read[d.item_id] > 1))


def on_the_judge(world, evidence, judge, rival):
    row, (rates, estimates) = judge_row(evidence, judge), pass_rates(evidence, world.criterion, judge)
    ranking = rank_on_ratings(evidence, world.criterion, [judge, rival])
    found = {
        "pass rate": rates[0].rate,
        "AUC": row.auc,
        "AUC difference": ranking.advantage(judge.judge, rival.judge),
        "Pearson": row.pearson,
        "Spearman": row.spearman,
        "Kendall": row.kendall,
        "judge's offset": row.offset,
    }
    if world.by_version:
        (versions,) = version_rows(evidence, world.criterion, estimates)
        turned = versions.version != rates[0].version
        for kind, estimate, even in [
            ("pass rate difference", versions.difference, 0),
            ("win share", versions.win_share, 1),
        ]:
            yield kind, estimate, even - world.truths[kind] if turned else world.truths[kind]
        on_pairs = rank_on_pairs(evidence, world.criterion)
        if judge.judge in on_pairs.judges:
            found["pairwise accuracy"] = on_pairs.standing(judge.judge)
        found["within question"] = row.within_question
    yield from ((kind, estimate, world.truths[kind]) for kind, estimate in found.items() if estimate)


def on_the_reviewers(world, evidence, judge):
    (row,), _, pairs = agreement_rows(evidence)
    ceiling, offsets = (
        ceiling_on_ratings(evidence, world.criterion, judge),
        offset_rows(evidence.labels[world.criterion]),
    )
    found = {
        "alpha": row.alpha,
        "raw agreement": row.raw_agreement,
        "same verdict": row.same_verdict,
        "Gwet's AC1": row.gwet_ac1,
        "weighted kappa": pairs and pairs[0].weighted_kappa,
        "reviewer's offset": offsets and offsets[0].offset,
        "ceiling": ceiling and ceiling.reviewer,
        "judge less ceiling": ceiling and ceiling.judge_less_reviewer,
    }
    return [(kind, estimate, world.truths[kind]) for kind, estimate in found.items() if estimate]


def on_fits(world, evidence, judge, rival, with_panel):
    """Figures at a threshold or of a panel that was fitted on the draw, each with its truth for that very fit."""
    row = threshold_row(evidence, judge, "balanced")
    if row.threshold is not None:
        estimates = (row.false_pass, row.false_block, row.bad_among_passed)
        yield from zip(
            ("false pass", "false block", "bad among passed"), estimates, world.at(row.threshold), strict=True
        )
    if with_panel and (panel := panel_of(evidence, [judge, rival])):
        blended = panel.blend.of(np.stack([judge.values, rival.values], axis=1))
        yield "panel AUC", evidence.labelled(panel).auc, roc_auc_score(world.accepted[: len(blended)], blended)


def figures(world, study, *, with_panel=True):
    """Each kind of figure, with the product's estimate and the truth."""
    evidence = Evidence(study)
    (judge,), rival = evidence.judge_scores, world.rival
    evidence.baselines = {}
    yield from on_the_judge(world, evidence, judge, rival)
    yield from on_the_reviewers(world, evidence, judge)
    yield from on_fits(world, evidence, judge, rival, with_panel)


def measure(world, ratings, seeds, *, with_panel=True):
    """For each stage and kind, a row for each interval that was given: whether it covers, its error and its width."""
    found, size = defaultdict(list), world.size_for(ratings)
    for seed in seeds:
        study = world.deal(seed, size)
        for stage, part in (("done", study), ("half", stopped_at(study, len(study.ratings) // 2))):
            for kind, estimate, truth in figures(world, part, with_panel=with_panel):
                if estimate.low is not None:
                    covers = estimate.low <= truth <= estimate.high
                    found[stage, kind].append((covers, estimate.value - truth, estimate.high - estimate.low))
    return found


def main(draws, first_seed, only, no_panel):
    for name, setting in SETTINGS.items():
        if only.casefold() not in name.casefold():
            continue
        world, seeds = World(*setting), range(first_seed, first_seed + draws)
        cells = {ratings: measure(world, ratings, seeds, with_panel=not no_panel) for ratings in RATINGS}
        columns = [(ratings, stage) for ratings in RATINGS for stage in ("done", "half")]
        print(f"\n{name:22}" + "".join(f"{f'{ratings} ratings, {stage}':^27}" for ratings, stage in columns))
        print(f"{'in %':22}" + " covers  given  bias width " * len(columns))
        for kind in dict.fromkeys(kind for _, kind in cells[RATINGS[-1]]):
            line = f"{kind:22}"
            for ratings, stage in columns:
                rows = cells[ratings][stage, kind]
                covers, bias, width = 100 * np.mean(rows, axis=0) if rows else np.full(3, np.nan)
                mark = "!" if covers < 100 * TARGET else " "
                line += f"{covers:6.1f}{mark}{100 * len(rows) / draws:7.1f}{bias:+6.1f}{width:6.1f} "
            print(line, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=500)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--only", default="", help="A word of the settings to run.")
    parser.add_argument("--no-panel", action="store_true", help="Leave out the panel, which takes most of the time.")
    main(**vars(parser.parse_args()))
