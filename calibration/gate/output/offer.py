"""The gate's offer to ask people, where a run failed or is close."""

from dataclasses import dataclass

from calibration.analysis.planning.pace import expected_seconds
from calibration.analysis.releases.draw import CHECKED_QUESTIONS
from calibration.gate.checking.verdict import Verdict
from calibration.gate.run import Run
from calibration.wording import counted

_MOST_TIMED = 50


@dataclass(frozen=True)
class CheckOffer:
    sentence: str
    command: str


def check_offer(verdict: Verdict, run: Run, command: str) -> CheckOffer | None:
    """None where the run clearly passes, or where people have no old answer to hold a new one against."""
    if (verdict.passed and not verdict.close) or not verdict.paired or not run.has_text:
        return None
    timed = run.items[:_MOST_TIMED]
    seconds = sum(expected_seconds([item, item], 2 * len(verdict.rules)) for item in timed) / len(timed)
    questions = min(CHECKED_QUESTIONS, len(run.questions))
    minutes = counted(max(1, round(questions * seconds / 60)), "minute")
    return CheckOffer(
        f"Ask people: this gives your reviewers {questions} of the changed questions, blind, old answer beside new. "
        f"It takes each about {minutes}. Run it where the study is, with this run's results:",
        command,
    )
