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
    JudgingRemedy.RAISE_MAX_TOKENS: Hint(
        command="Reasoning counts too: add --option max_tokens={tokens}. The good scores are kept.",
        page="Reasoning counts too: put max_tokens={tokens} under “The model's options”. The good scores are kept.",
    ),
    JudgingRemedy.WIDEN_WINDOW: Hint(
        command="Give the server a wider window: for ollama_chat/NAME, add --option num_ctx={tokens}.",
        page="Give the server a wider window: for ollama_chat/NAME, put num_ctx={tokens} under “The model's options”.",
    ),
    JudgingRemedy.USE_OTHER_MODEL: Hint(
        command="Use a model, or a server, that can be held to JSON.",
        page="Use a model, or a server, that can be held to JSON.",
    ),
    JudgingRemedy.INSTALL_VERTEX: Hint(
        command="Install the extra `vertex`: in judgeproof's folder, `uv sync --extra vertex`.",
        page="Whoever serves judgeproof can install it, as the extra `vertex`.",
    ),
    JudgingRemedy.INSTALL_LOCAL: Hint(
        command="Install the extra `local`. In judgeproof's folder: `uv tool install --force '.[local]'`, or for "
        "`uv run`, `uv sync --extra local`.",
        page="Whoever serves judgeproof can install them, as the extra `local`.",
    ),
    JudgingRemedy.NAME_MODEL: Hint(
        command="Give --model, such as openai/gpt-5.4-mini, or --kind entailment for a judge that needs no key.",
        page="Name one, or choose the entailment judge, which needs no key.",
    ),
}
