"""Hints on problems with judging."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy
from calibration.judges.remedies import JudgingRemedy

HINTS: dict[Remedy, Hint] = {
    JudgingRemedy.GIVE_RUBRIC: Hint(
        command="Put rubric.yaml in the folder, or give --rubric.", page="Give the study a rubric first."
    ),
    JudgingRemedy.SCORE_RATED: Hint(
        command="Run `judgeproof judge --rated` first.", page="Run it on the rated answers first."
    ),
    JudgingRemedy.SCORE_MORE_RATED: Hint(
        command="{judge} has yet to score some rated answers: run `judgeproof judge --rated`.",
        page="{judge} has yet to score some rated answers: run it on those.",
    ),
    JudgingRemedy.CHOOSE_CRITERION: Hint(command="Choose one with --criterion.", page="Choose one."),
    JudgingRemedy.RETRY_FAILED: Hint(
        command="--retry-failed asks again where a reply was unusable.",
        page="To ask again, tick “Pay again for replies that were unusable”.",
    ),
}
