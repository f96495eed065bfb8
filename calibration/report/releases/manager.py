"""The latest release in a manager's words."""

from dataclasses import dataclass

from calibration.analysis.releases.rows import ReleaseCheck
from calibration.report.releases.latest import risk_sentences
from calibration.wording import counted

_ADVICE = {
    "ship": "Ship {}.",
    "dont_ship": "Don't ship {}.",
    "wait": "Don't ship {} yet: reviewers are still checking it.",
    "open": "Don't ship {} yet: the evidence doesn't settle it.",
}
_GATE = {
    "passed": "The automatic check found no drop that matters",
    "failed": "The automatic check raised an alarm",
    "cannot_tell": "The automatic check had too little to go on",
}
_PEOPLE = {
    "worse": "They found the new version worse, by more than chance explains.",
    "better": "They found the new version better, by more than chance explains.",
    "unclear": "That is no clear difference either way.",
}


@dataclass(frozen=True)
class ManagerSummary:
    answer: str
    why: tuple[str, ...]
    risk: tuple[str, ...] = ()


def summary_for_manager(check: ReleaseCheck | None) -> ManagerSummary:
    if check is None:
        return ManagerSummary("No release has been checked yet.", ("So there is no advice on whether to ship.",))
    answer, why = _ADVICE[check.advice].format(check.version), []
    if check.decided:
        is_accepted = check.decided.choice == "accepted"
        answer = _ADVICE["ship" if is_accepted else "dont_ship"].format(check.version)
        if is_accepted and check.advice == "dont_ship":
            answer = f"{check.version} is to ship, against the evidence."
        why.append(f"The team {check.decided.choice} it on {check.decided.on}{_against_advice(check, is_accepted)}.")
    why.append(f"{_GATE[check.gate]}, on {counted(check.questions, 'test question')} against {check.baseline_version}.")
    why += _reviewers(check)
    limit = "This holds for the test questions. What customers ask may differ."
    return ManagerSummary(answer, tuple(why), (*risk_sentences(check), limit))


def _against_advice(check: ReleaseCheck, is_accepted: bool) -> str:
    if check.advice == "wait":
        return ", before reviewers had finished"
    if check.advice == ("dont_ship" if is_accepted else "ship"):
        return ", although the evidence points the other way"
    return ""


def _reviewers(check: ReleaseCheck) -> list[str]:
    rated = [each for each in check.by_people if each.change.n]
    if not rated:
        return ["Reviewers have not read it yet." if check.changed else "None of its answers changed."]
    lines = ["Reviewers read old and new answers side by side, without knowing which was which."]
    for each in rated:
        counts = f"{each.worse} got worse and {each.better} got better"
        verdict = _PEOPLE.get(each.people or "", "They have more to read.")
        lines.append(f"For {each.criterion}, of {counted(each.change.n, 'changed question')}, {counts}. {verdict}")
    return lines
