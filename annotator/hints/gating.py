"""Hints on problems with gating."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy
from calibration.gate.remedies import GateRemedy

HINTS: dict[Remedy, Hint] = {
    GateRemedy.CHOOSE_VERSION: Hint(command="Choose one with --version.", page="Type the one that you mean."),
    GateRemedy.RUN_UNPAIRED: Hint(
        command="The run lacks {lacking}; use --unpaired for a run on other questions.",
        page="The run lacks {lacking}. Run the new version on the baseline's questions.",
    ),
    GateRemedy.RATE_AT_RANDOM: Hint(
        command="Have a `batch` rated, or `import` ratings.", page="Have a batch rated, or import ratings."
    ),
    GateRemedy.JUDGE_DECLINES: Hint(command="`judgeproof judge --kind declines`.", page="a judge of refusals."),
    GateRemedy.NAME_CRITERIA: Hint(
        command="Name the criteria that you want with --criterion.", page="Choose the criteria that you want."
    ),
    GateRemedy.ADD_FREE_RULES: Hint(command="{options}.", page="{names}."),
    GateRemedy.EASE_MUST_PASS: Hint(
        command="Tag fewer questions, lower --max-error, or rely on the test within each tag.",
        page="Tag fewer questions, lower the promised error, or rely on the test within each tag.",
    ),
    GateRemedy.GATE_TOOL_RESULTS: Hint(
        command="Export it without --format, and run `judgeproof gate` on {tool}'s results.",
        page="Download thresholds.json, and run judgeproof's gate on {tool}'s results.",
    ),
    GateRemedy.NAME_JUDGE_MODEL: Hint(
        command="{how}, or import its scores with --judge-model.",
        page="{how}, or name the model when you import its scores.",
    ),
}
