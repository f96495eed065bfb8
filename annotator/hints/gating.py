"""Hints on problems with gating."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy
from calibration.gate.requests import GateRemedy

HINTS: dict[Remedy, Hint] = {
    GateRemedy.CHOOSE_VERSION: Hint(command="Choose one with --version.", page="Type the one that you mean."),
    GateRemedy.CHOOSE_BASELINE: Hint(
        command="Name the baseline with --baseline-version.", page="Choose the baseline version."
    ),
    GateRemedy.EXPORT_NEW_JUDGE: Hint(
        command="Then `judgeproof thresholds -o FILE --judge {judge}` compares the two, and switches.",
        page="Then choose it on the Thresholds tab.",
    ),
    GateRemedy.BRING_BASELINE: Hint(
        command="Give its results with --baseline RESULTS.", page="Add its results under “The baseline's results”."
    ),
    GateRemedy.OVERRIDE: Hint(
        command="To accept it all the same, add --override.", page="To accept it all the same, tick the box."
    ),
    GateRemedy.NAME_NEW_VERSION: Hint(
        command="Give this run a name of its own with --version.", page="Give this run a name of its own."
    ),
    GateRemedy.INVITE_REVIEWERS: Hint(
        command="Invite them with `judgeproof invite NAME`, and run this again.",
        page="Invite them on the Team tab, and ask for a check here.",
    ),
    GateRemedy.USE_MUST_PASS: Hint(
        command="--per-answer is for --format deepeval, ragas or promptfoo. In `gate`, use --must-pass.",
        page="Choose must-pass tags instead.",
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
