"""A month of simulated traces of the shop's assistant, with one day on which its search failed."""

import json
import random
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from annotator.demo import simulate
from annotator.demo.build import LEAD
from annotator.demo.shop import shop_answers
from annotator.review.decisions import disagreements
from annotator.review.feedback import assign_traces
from annotator.review.requests import TraceReviewRequest
from annotator.store.database import Database
from annotator.store.studies import choose_study, lock_study
from calibration.monitoring.sampling import pick_traces
from calibration.monitoring.trace_tables import trace_files
from calibration.study.model import Study
from calibration.study.records import Decision, Item, Rating
from calibration.study.steps import open_steps
from calibration.study.tables import DECISIONS, RATINGS

_DAYS, _BAD_DAY = 30, 26
_GIVING_UP = "Sorry, I can't find anything about that in the policies I have."
# What customers asked that the study's questions lack: the passage found, the answer, and its kind.
_NEW_QUESTIONS = {
    "Can I pay the rental deposit with a gift card?": (
        "gift-cards",
        "Yes, you can put up to three gift cards towards the deposit.",
        "contradicted",
    ),
    "will you fix the zip on my boots": ("repairs", "Yes, a zip replacement costs $30.", "contradicted"),
    "Do you sharpen ice axes?": ("repairs", "We do, for $12 an axe. It takes about a week.", "invented"),
    "my points vanished when i closed my account, can i get them back": (
        "accounts",
        "Support can restore points for 90 days after an account is deleted.",
        "contradicted",
    ),
}


def _new_answers(known: Mapping[Item, str]) -> dict[Item, str]:
    passages = {key: text for item in known for key, text in zip(item.context_ids, item.contexts, strict=True)}
    return {
        Item(
            id=question,
            question_id=question,
            version="v3",
            question=question,
            answer=answer,
            contexts=(passages[key],),
            context_ids=(key,),
        ): kind
        for question, (key, answer, kind) in _NEW_QUESTIONS.items()
    }


def _month(kinds: Mapping[Item, str], rng: random.Random) -> Iterator[dict[str, Any]]:
    answering = [item for item in kinds if item.version == "v3" and not item.declined]
    declining = [item for item in kinds if item.version == "v3" and item.declined]
    today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    for day in range(_DAYS):
        for number, second in enumerate(sorted(rng.sample(range(86_400), rng.randrange(180, 220)))):
            item = rng.choice(declining if rng.random() < 0.06 else answering)
            kind, answer = kinds[item], item.answer
            if day == _BAD_DAY and rng.random() < 0.3:
                kind, answer = "wrongly-declined", _GIVING_UP
            declined = kind.endswith("declined")
            scores = {s.judge: s.score for s in simulate.scores(item, kind, rng) if s.judge != simulate.GRADER}
            upset = 0.12 if simulate.deserved_level(kind, "faithfulness") < 4 else 0.02
            yield {
                "id": f"simulated-{day + 1}-{number + 1}",
                "timestamp": (today + timedelta(days=day - _DAYS, seconds=second)).isoformat(),
                "question": item.question,
                "history": [{"role": turn.role, "content": turn.content} for turn in item.history],
                "answer": answer,
                "contexts": item.contexts,
                "context_ids": item.context_ids,
                "declined": declined,
                "latency_ms": round(rng.lognormvariate(7.2, 0.35)),
                "cost": round(rng.lognormvariate(-5.6, 0.3), 5),
                "feedback": rng.choices(["down", "up", None], [upset, 0.1, 0.9 - upset])[0],
                "scores": scores | ({simulate.ENTAILED: None} if declined else {}),
            }


def _decisions(study: Study, kinds: Mapping[str, str]) -> Iterator[Decision]:
    for split in disagreements(study):
        if split.even_split and split.item_id in kinds:
            yield Decision(
                item_id=split.item_id,
                criterion=split.criterion.name,
                value=simulate.deserved_level(kinds[split.item_id], split.criterion.name),
                reason="Simulated decision.",
                decided_by=LEAD,
            )


def add_traces(database: Database, folder: Path) -> Path:
    """Write the traces into `folder`, have the simulated reviewers rate two batches of them, and return the file."""
    kinds, rng, path = shop_answers(), random.Random(2), folder / "simulated-traces.jsonl"
    kinds |= _new_answers(kinds)
    path.write_text("".join(json.dumps(trace) + "\n" for trace in _month(kinds, rng)), encoding="utf-8")
    by_text = {(item.question, item.answer): kind for item, kind in kinds.items()}
    with database.writing() as transaction:
        study_id = choose_study(transaction, None)
        for request in (
            TraceReviewRequest(targeted=24, seed=1, criteria=("faithfulness", "relevance")),
            TraceReviewRequest(random=60, seed=2, criteria=("faithfulness",)),
        ):
            stored = lock_study(transaction, study_id, by=LEAD)
            picked = pick_traces(trace_files([path]), request, stored.load())
            plan = assign_traces(stored, request.but(reviewers=tuple(simulate.REVIEWERS)), picked)
            study = stored.load()
            drawn = {item.id: by_text.get((item.question, item.answer), "wrongly-declined") for item in picked.items}
            tasks = [task for task, _ in open_steps(study) if task.batch == plan.batch.name]
            work = [row for task in tasks for row in simulate.review(study, task, drawn, rng)]
            on_desk = lock_study(transaction, study_id, for_desk=True)
            on_desk.add(RATINGS, [row for row in work if isinstance(row, Rating)])
            on_desk.flag_tasks()
            stored = lock_study(transaction, study_id, by=LEAD)
            stored.add(DECISIONS, _decisions(stored.load(), drawn))
            stored.describe("decision", f"Decided the even splits of {plan.batch.name}")
    return path
