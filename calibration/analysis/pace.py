"""How long reviewing takes: from the length of the text, until the team's own pace has been measured."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from calibration.gate_kernel.texts import words
from calibration.study.model import Study
from calibration.study.records import Item, Task
from calibration.study.steps import task_steps

WORDS_A_MINUTE = 250
SECONDS_A_STEP = 4
MEASURED_FROM = 5
# The most that is ever advised: what two experts can spare in a week, and the answers that this buys at a usual pace.
WEEK_IN_HOURS = 20
WEEK_IN_ANSWERS = 400
# A step that took this long was left for something else.
LONGEST_STEP = 15 * 60


def expected_seconds(items: Sequence[Item], steps: int) -> float:
    """The time that a task takes to read and answer. What two answers share is read once."""
    texts = {
        text
        for item in items
        for text in (item.question, item.reference, *item.contexts, *(turn.content for turn in item.history))
    }
    length = sum(len(words(text)) for text in (*texts, *(item.answer for item in items)))
    return 60 * length / WORDS_A_MINUTE + SECONDS_A_STEP * steps


@dataclass(frozen=True)
class Timed:
    task: Task
    steps: int
    seconds: float


def timed_tasks(study: Study) -> Iterator[Timed]:
    """The tasks whose every step was timed. Corrections add to the time."""
    spent: dict[Hashable, float] = defaultdict(float)
    for rows in (study.ratings, study.readings, study.preferences):
        for row in rows:
            if row.seconds is not None:
                spent[row.key] += min(row.seconds, LONGEST_STEP)
    for task in study.tasks if spent else ():
        keys = [step.key(task.reviewer) for step in task_steps(study, task) if not step.passage]
        if keys and all(key in spent for key in keys):
            yield Timed(task, len(keys), sum(spent.pop(key) for key in keys))


@dataclass(frozen=True)
class Pace:
    """The team's time as a multiple of the expected time, and how many tasks that rests on."""

    factor: float = 1.0
    tasks: int = 0

    def seconds(self, items: Sequence[Item], steps: int) -> float:
        return self.factor * expected_seconds(items, steps)


def team_pace(study: Study) -> Pace:
    recent = list(timed_tasks(study))[-500:]
    spent = sum(each.seconds for each in recent)
    if len(recent) < MEASURED_FROM or spent == 0:
        return Pace()
    expected = sum(expected_seconds([study.item_by_id[i] for i in each.task.item_ids], each.steps) for each in recent)
    return Pace(spent / expected, len(recent))


def pace_text(pace: Pace) -> str:
    """What an estimate of time rests on."""
    return f"at the team's pace over {pace.tasks:,} tasks" if pace.tasks else f"at {WORDS_A_MINUTE} words a minute"
