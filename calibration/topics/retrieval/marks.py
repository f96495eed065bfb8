"""What reviewers' marks on passages say of the retriever, and of the judges of passages."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.scores import Scores
from calibration.stats.agreement import krippendorff_alpha
from calibration.stats.correlation import correlations
from calibration.stats.estimate import Estimate, renumber
from calibration.stats.rates import rate
from calibration.stats.retrieval import at_k
from calibration.study.records import Item
from calibration.study.steps import open_steps
from calibration.topics.retrieval.rows import PassageJudge

NO_RECALL = (
    "Marks cover only the passages that came, so they can't show what was missed. Recall is at most the hit rate; "
    "to measure it, give the questions right passage ids."
)
# Ragas's context_precision, DeepEval's contextual_relevancy, promptfoo's context-relevance, and their kin.
_JUDGES_PASSAGES = re.compile(r"(?:context|contextual|passage)s?[\W_](?:precision|relevanc|utilization)", re.IGNORECASE)


def passages_of(item: Item) -> Sequence[str]:
    return item.contexts or item.context_ids


class Marks:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        # For each answer and reviewer, the mark on each passage, counted from 0.
        self.given: dict[str, dict[str, dict[int, bool]]] = {}
        for mark in evidence.study.current_passage_marks:
            self.given.setdefault(mark.item_id, {}).setdefault(mark.reviewer, {})[mark.passage - 1] = mark.relevant
        self.retrieving = {item.version for item in evidence.items if passages_of(item)}
        self.at_random = [item for item, aimed in zip(evidence.items, evidence.targeted, strict=True) if not aimed]

    def verdicts(self, item: Item) -> list[bool | None]:
        """What most reviewers said of each passage. None for an even split, or no mark."""
        marks = self.given.get(item.id, {}).values()
        margins = (sum(2 * own[at] - 1 for own in marks if at in own) for at in range(len(passages_of(item))))
        return [margin > 0 if margin else None for margin in margins]

    def _in_full(self, item: Item, first: int) -> list[list[bool]]:
        """The marks of each reviewer who has marked all of the first passages."""
        places = range(min(first, len(passages_of(item))))
        marks = self.given.get(item.id, {}).values()
        return [[own[at] for at in places] for own in marks if all(at in own for at in places)]

    def _reviewed_questions(self) -> set[str]:
        study = self.evidence.study
        finished = (task.item_a for task, steps in open_steps(study) if task.passages and not steps)
        return {study.item_by_id[item_id].question_id for item_id in (*self.given, *finished)}

    def figures(self, k: int, without: Collection[str]) -> dict[str, Sequence[float]]:
        """Each answer's retrieval figures from the marks, but for the answers in `without`.

        Each reviewer's marks give an answer's figures, and these are averaged, so that a split needs no settling.
        """
        if not self.given:
            return {}
        found: dict[str, Sequence[float]] = {}
        reviewed, nothing = self._reviewed_questions(), at_k((), "-", k)
        for item in self.at_random:
            if item.id in without or item.unanswerable:
                continue
            if not passages_of(item) and item.version in self.retrieving and item.question_id in reviewed:
                found[item.id] = nothing
            elif marks := self._in_full(item, k):
                ranked = passages_of(item)
                right = [{passage for passage, relevant in zip(ranked, own, strict=False) if relevant} for own in marks]
                found[item.id] = np.mean([at_k(ranked, own, k) if own else nothing for own in right], axis=0).tolist()
        return found

    def _group(self, item: Item) -> int:
        return int(self.evidence.groups[self.evidence.index[item.id]])

    def _distinct(self, items: Sequence[Item]) -> Iterator[tuple[Item, int]]:
        """Each marked passage once, with an answer that has it.

        Versions often retrieve the same passage for a question, which is then one passage to judge.
        """
        seen = set()
        for item in items:
            marked = {at for own in self.given.get(item.id, {}).values() for at in own}
            for at in sorted(marked):
                if (key := (item.question_id, passages_of(item)[at])) not in seen:
                    seen.add(key)
                    yield item, at

    def alpha(self) -> Estimate | None:
        if not (passages := list(self._distinct(self.evidence.items))):
            return None
        reviewers = sorted({name for marks in self.given.values() for name in marks})
        table = [[self.given[item.id].get(name, {}).get(at, np.nan) for item, at in passages] for name in reviewers]
        groups = [self._group(item) for item, _ in passages]
        return krippendorff_alpha(np.array(table, dtype=float), levels=[0, 1], scale="nominal", groups=groups)

    def judges(self) -> list[PassageJudge]:
        if not self.given:
            return []
        flags: dict[tuple[str, str], dict[str, Sequence[bool]]] = defaultdict(dict)
        for score in self.evidence.study.current_scores:
            if score.status == "ok" and score.relevant_passages:
                flags[score.criterion, score.judge][score.item_id] = score.relevant_passages
        rows = {
            scores.judge: self._judge(scores, flags.get((scores.criterion, scores.judge), {}))
            for scores in self.evidence.judge_scores
            if (scores.criterion, scores.judge) in flags
            or _JUDGES_PASSAGES.search(f"{scores.judge} {scores.criterion}")
        }
        return [row for row in rows.values() if row.answers or (row.alpha and row.alpha.n)]

    def _judge(self, scores: Scores, flags: dict[str, Sequence[bool]]) -> PassageJudge:
        shares = {
            self.evidence.index[item.id]: float(np.mean(marks))
            for item in self.at_random
            if (marks := self._in_full(item, len(passages_of(item))))
        }
        given = scores.given
        both = np.array([at for at in shares if given[at]], dtype=int)
        human = np.array([shares[at] for at in both])
        spearman = correlations(scores.values[both], human, renumber(self.evidence.groups[both])).spearman
        return PassageJudge(
            criterion=scores.criterion,
            judge=scores.judge,
            answers=len(both),
            spearman=spearman,
            **(self._errors(flags) if flags else {}),
        )

    def _errors(self, flags: dict[str, Sequence[bool]]) -> dict[str, Estimate]:
        judged = [item for item in self.at_random if len(flags.get(item.id, ())) == len(passages_of(item))]
        rows = [
            (verdict, flags[item.id][at], self._group(item))
            for item, at in self._distinct(judged)
            if (verdict := self.verdicts(item)[at]) is not None
        ]
        people, judge, groups = np.array(rows, dtype=int).reshape(-1, 3).T

        def wrong(relevant: bool, words: str) -> Estimate:
            among = people == relevant
            empty = f"Reviewers marked none of the passages that it judged as {words}."
            return rate(judge[among] != relevant, renumber(groups[among]), empty=empty)

        return {
            "alpha": krippendorff_alpha(np.array([people, judge]), levels=[0, 1], scale="nominal", groups=groups),
            "false_pass": wrong(False, "not relevant"),
            "false_block": wrong(True, "relevant"),
        }
