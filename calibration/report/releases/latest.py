"""Releases in sentences: ship or not, why, and at what risk."""

from collections.abc import Sequence

from calibration.analysis.releases.rows import JudgesChange, PeoplesChange, ReasonCount, ReleaseCheck, ReleaseRow
from calibration.report.model import Plot
from calibration.report.phrases import share
from calibration.report.text_table import Cell, TextTable, table
from calibration.wording import accepted_change, counted, points

_GATE = {"passed": "Passed", "failed": "Failed", "cannot_tell": "Couldn't tell", None: ""}
_PEOPLE = {"waiting": "Waiting", "worse": "Worse", "better": "Better", "unclear": "No clear change", None: ""}
_MOST_PLOTTED = 8
_MOST_REASONS = 5


def advice_sentence(check: ReleaseCheck) -> str:
    """What the evidence says, whatever the lead has decided."""
    name = check.version
    if check.advice == "wait":
        gate = {"passed": "passed the gate", "failed": "failed the gate", "cannot_tell": "couldn't be gated"}
        return f"Hold {name}: it {gate[check.gate]}, and is waiting for people's check."
    opening = {"ship": f"Ship {name}", "dont_ship": f"Don't ship {name}", "open": f"{name} needs your judgement"}
    return f"{opening[check.advice]}: {_because(check)}."


def _because(check: ReleaseCheck) -> str:
    if check.people == "worse":
        return "people found it worse"
    if check.people == "better" and check.advice == "ship":
        return "people found it better"
    if check.gate == "cannot_tell":
        if check.people is None:
            return "the gate couldn't tell, and people haven't checked it"
        return "the gate couldn't tell, so there is only people's check to go by"
    if check.people is None:
        unchecked = "people haven't checked it" if check.changed else "no answer's text changed"
        return f"it {check.gate} the gate, and {unchecked}"
    if check.gate == "passed":
        if check.advice == "open":
            return "it passed the gate, but people's check suggests a drop"
        return "it passed the gate, and people's check shows no clear drop"
    if check.advice == "dont_ship":
        return "it failed the gate, and people's check points the same way"
    if check.advice == "open":
        return "people's check shows no drop overall, but the gate failed for a cause that the check doesn't cover"
    return "it failed the gate, but people's check doesn't bear that out"


def release_headline(check: ReleaseCheck) -> str:
    """The lead's decision, or else the advice."""
    if check.decided is None:
        return advice_sentence(check)
    return f"{check.version} was {check.decided.choice} on {check.decided.on}."


def _on(criterion: str, among: Sequence[object]) -> str:
    return f" on {criterion}" if len(among) > 1 else ""


def judge_sentences(check: ReleaseCheck, since: str = "baseline") -> list[str]:
    """The judge's estimate of the change since the baseline, or since the anchor."""
    own = [each for each in check.by_judge if each.since == since and each.change.value is not None]
    other = check.baseline_version if since == "baseline" else f"the anchor {check.anchor_version}"
    return [f"The judge{_on(each.criterion, own)}: against {other}, {accepted_change(each.change)}." for each in own]


def anchor_sentences(check: ReleaseCheck) -> list[str]:
    """What accepting gives up, counted from the last run that people stood behind."""
    if since_anchor := judge_sentences(check, "anchor"):
        return since_anchor
    if check.anchor_version != check.baseline_version:
        return [f"The change since the anchor {check.anchor_version} is not known in points of acceptance."]
    return [f"People last approved {check.baseline_version}, so the change above is all that you would accept."]


def people_sentences(check: ReleaseCheck) -> list[str]:
    if not check.changed:
        return ["No answer changed, so there is nothing for people to check."]
    rated = [each for each in check.by_people if each.change.n]
    so_far = " so far" if check.unfinished else ""
    lines = [
        f"The reviewers{so_far}{_on(each.criterion, rated)}: {accepted_change(each.change, 'are accepted')}. Of "
        f"{counted(each.change.n, 'changed question')} that they read, {each.worse} got worse and {each.better} better."
        for each in rated
    ]
    if check.even_splits:
        lines.append(
            f"That may move: reviewers split evenly on {counted(check.even_splits, 'answer')}. Until a lead decides, "
            "such an answer counts as half accepted."
        )
    if check.unfinished:
        lines.append(f"Reviewers have {counted(check.unfinished, 'changed question')} left to read.")
    return lines


def evidence_sentence(check: ReleaseCheck) -> str:
    """The evidence as it stands, to keep with a decision."""
    gate = {"passed": "The gate passed.", "failed": "The gate failed.", "cannot_tell": "The gate couldn't tell."}
    people = people_sentences(check) or ["People had not checked it."]
    return " ".join([gate[check.gate], *judge_sentences(check), *judge_sentences(check, "anchor"), *people])


def _worst(rows: Sequence[PeoplesChange | JudgesChange]) -> tuple[int, int] | None:
    """On the criterion that could be worst: how many more answers in 100 are likely unacceptable, and at most."""
    changes = [each.change for each in rows]
    known = [(change.low, change.value) for change in changes if change.low is not None and change.value is not None]
    if not known:
        return None
    low, value = min(known)
    return round(-100 * value), round(-100 * low)


def _risk(worst: tuple[int, int], baseline: str) -> str:
    likely, at_most = worst
    if at_most <= 0:
        return f"it gives no more unacceptable answers than {baseline}"
    if likely <= 0:
        return f"it probably gives no more unacceptable answers than {baseline}, and at worst {at_most} more in 100"
    return f"it gives about {likely} more unacceptable answers in 100 than {baseline}, and at worst {at_most}"


def risk_sentences(check: ReleaseCheck) -> list[str]:
    """How many more answers in 100 could be unacceptable than with the baseline, by people and by the judge."""
    if not check.changed:
        return ["No answer changed, so these questions show no new risk."]
    sources = {
        "the reviewers": _worst(check.by_people),
        "the automatic check": _worst([each for each in check.by_judge if each.since == "baseline"]),
    }
    lines = [f"Going by {who}, {_risk(worst, check.baseline_version)}." for who, worst in sources.items() if worst]
    return lines or ["The risk is not known."]


def latest_release_lines(checks: Sequence[ReleaseCheck]) -> list[str]:
    """Is the latest release good? The plain answer, then the figure that it rests on."""
    if not checks:
        return []
    check = checks[-1]
    rated = [each.change for each in check.by_people if each.change.n and not check.unfinished]
    if rated:
        lowest = min(rated, key=lambda change: change.sort_key())
        return [release_headline(check), f"The reviewers: {accepted_change(lowest, 'are accepted')}."]
    return [release_headline(check), *judge_sentences(check)[:1]]


def release_waiting(checks: Sequence[ReleaseCheck]) -> str | None:
    """Why the open tasks matter, where the latest release has no decision and its check is unfinished."""
    if not checks or checks[-1].decided or not checks[-1].unfinished:
        return None
    check = checks[-1]
    return f"The decision on {check.version} waits for ratings of {counted(check.unfinished, 'changed question')}."


def release_to_decide(checks: Sequence[ReleaseCheck]) -> str | None:
    """The lead's next step, where the latest release has its evidence and no decision."""
    if not checks or checks[-1].decided or checks[-1].advice == "wait":
        return None
    check = checks[-1]
    if check.even_splits:
        splits = counted(check.even_splits, "even split")
        return f"Decide {splits} in the check of {check.version}, then accept or reject it."
    return f"Accept or reject {check.version}."


def acceptance_plot(rows: Sequence[ReleaseRow], title: str) -> Plot:
    """One criterion's latest versions, oldest first."""
    shown = [(row.version, row.acceptance) for row in rows[-_MOST_PLOTTED:]]
    return Plot(shown, title, (0, 1), in_percent=True)


def _basis(row: ReleaseRow) -> str:
    parts = [row.judge] if row.judge else []
    if row.labels:
        parts.append(counted(row.labels, "rated answer"))
    return " and ".join(parts)


def releases_table(rows: Sequence[ReleaseRow], checks: Sequence[ReleaseCheck]) -> TextTable:
    """One criterion's versions, newest first."""
    decisions = {check.version: check.decided for check in checks}

    def cells(row: ReleaseRow) -> list[Cell | str | int]:
        decided = decisions.get(row.version)
        return [
            row.version,
            share(row.acceptance) if row.acceptance.value is not None else Cell("unknown", row.acceptance.reason),
            _basis(row),
            _GATE[row.gate],
            _PEOPLE[row.people],
            points(row.people_change) if row.people_change.n else "",
            f"{decided.choice.capitalize()} by {decided.by}, {decided.on}" if decided else "",
        ]

    header = ["Version", "Accepted", "Going by", "Gate", "People", "People's change", "Decision"]
    return table("Every version", header, map(cells, reversed(rows))).without_empty_columns()


def reasons_table(version: str, counts: Sequence[ReasonCount]) -> TextTable:
    rows = ([each.reason, f"{each.answers} of {each.rated}"] for each in counts[:_MOST_REASONS])
    return table(f"What reviewers found wrong with {version}", ["Reason", "Rated answers"], rows)
