"""Releases in words: each one's verdict as a paragraph that can be sent as it is, and the table of all."""

from collections.abc import Iterator, Sequence

from calibration.content.phrases import share
from calibration.content.section import Cell, Plot, TextTable, table
from calibration.stats.estimate import Estimate
from calibration.topics.releases.peoples_check import gravest
from calibration.topics.releases.rows import PeoplesChange, ReasonCount, ReleaseCheckRow, VersionRow
from calibration.wording import counted, listed

_ADVICE = {"ship": "Ship", "dont_ship": "Don't ship", "open": "Too close to call", "wait": "Being checked"}
MOST_PLOTTED = 8
_MOST_REASONS = 5
_MOST_CAUSES = 2


def release_headline(check: ReleaseCheckRow) -> str:
    """The lead's decision, or else the advice."""
    name, decided = check.version, check.decided
    if decided:
        return f"{name} was {decided.choice} on {decided.on}{', against the advice' if decided.override else ''}."
    return {"open": f"{name} is too close to call.", "wait": f"Hold {name}: people are checking it."}.get(
        check.advice, f"{_ADVICE[check.advice]} {name}."
    )


def in_hundred(change: Estimate) -> str:
    """A change in acceptance, with its interval.

    >>> in_hundred(Estimate(value=-0.08, low=-0.13, high=0.02, n=20))
    'about 8 fewer acceptable answers in 100 (between 13 fewer and 2 more)'
    """

    def size(part: float | None) -> str:
        whole = round(100 * (part or 0))
        return f"{abs(whole)} {'fewer' if whole < 0 else 'more'}" if whole else "as many"

    about = f"about {size(change.value)} acceptable answers{' in 100' if round(100 * (change.value or 0)) else ''}"
    if change.low is None or size(change.low) == size(change.high):
        return about
    low, high = (round(100 * (end or 0)) for end in (change.low, change.high))
    if low * high > 0:
        return f"{about} ({min(abs(low), abs(high))} to {max(abs(low), abs(high))})"
    ends = f"{size(change.low)} and {size(change.high)}"
    return f"{about} (between {ends}{'' if about.endswith('100') else ' in 100'})"


def _deciding(check: ReleaseCheckRow) -> PeoplesChange | None:
    """The one change that the verdict quotes: the one that speaks most against the release."""
    read = [each for each in (*check.by_people, *check.parts) if each.change.n]
    worst = [each for each in read if each.advice == gravest(other.advice for other in read)]
    return min(worst, key=lambda each: (bool(each.part), each.change.value or 0), default=None)


def _what_people_found(check: ReleaseCheckRow, row: PeoplesChange) -> Iterator[str]:
    read, where = row.change.n, f" in {row.part}" if row.part else ""
    some = f"{read} of the {row.changed:,} questions"
    if read == row.changed:
        some = {1: "the one question", 2: "both questions"}.get(read, f"all {read} questions")
    if row.is_on_new_questions:
        yield f"Reviewers read the answers to {some} that the run adds, and rejected {row.worse} for {row.criterion}."
    else:
        blind = ", without knowing which was which" if check.blind else ""
        yield f"Reviewers read the old and new answers to {some} that changed{where}{blind}."
        yield f"For {row.criterion}, {row.worse} got worse and {row.better} better."
    earlier = "" if row.against == check.baseline_version else ", which later versions are still held to"
    among = "There" if row.part else "Over all questions"
    yield f"{among}, it gives {in_hundred(row.change)} against {row.against}{earlier}."
    if check.uncleared or row.advice != check.advice:
        return
    if row.advice == "open":
        yield "That neither shows a drop that matters for sure, nor rules one out."
    elif row.advice == "ship" and check.gate != "passed":
        yield "That clears the alarm which the automatic check raised."
    elif row.advice == "ship":
        yield "That rules out a large drop."


def _what_the_gate_found(check: ReleaseCheckRow) -> Iterator[str]:
    if check.gate == "passed":
        yield f"The automatic check found no drop against {check.baseline_version}."
    judged = [each for each in check.by_judge if each.since == "baseline" and each.change.value is not None]
    if not check.changed:
        yield "None of its answers changed." if check.by_people else ""
        return
    for row in sorted(judged, key=lambda each: each.change.value or 0)[:1]:
        yield f"By the judge alone, it gives {in_hundred(row.change)} for {row.criterion}."
    if check.gate == "passed" and check.advice != "ship" and not check.uncleared:
        yield f"But small drops have added up since {check.reference_version}."
    yield "People have not read it."


def verdict_sentences(check: ReleaseCheckRow) -> list[str]:
    """What follows the headline. It gives the change in one size, and holds no answer, command or statistic."""
    if check.advice == "wait":
        # Whoever is still to read must not learn what to expect.
        read = check.drawn - check.unread
        return [
            f"They have read {read} of {counted(check.drawn, 'question')} so far, and stop once the verdict is clear."
        ]
    lines = []
    if check.uncleared:
        causes = [f"{cause[:1].upper()}{cause[1:]}" for cause in check.uncleared[:_MOST_CAUSES]]
        lines += [f"The automatic check stopped it against {check.baseline_version}.", *causes]
    if check.modes_rose:
        lines.append(f"More of its answers fail in this way: {listed(check.modes_rose)}.")
    row = _deciding(check)
    lines += _what_people_found(check, row) if row else _what_the_gate_found(check)
    if row and check.unread:
        lines.append(f"They left {counted(check.unread, 'question')} unread.")
    if row and check.uncleared:
        lines.append("What they read does not clear that alarm.")
    return list(filter(None, lines))


def verdict_paragraph(check: ReleaseCheckRow) -> str:
    return " ".join([release_headline(check), *verdict_sentences(check)])


def before_accepting(check: ReleaseCheckRow) -> list[str]:
    if not check.stays_red:
        return []
    return [f"Accepting it won't turn CI green. {' '.join(check.stays_red[:_MOST_CAUSES])} Mend the run, or the rule."]


def latest_release_lines(checks: Sequence[ReleaseCheckRow]) -> list[str]:
    """Is the latest release good? The plain answer, then what it rests on."""
    return [release_headline(checks[-1]), " ".join(verdict_sentences(checks[-1]))] if checks else []


def release_waiting(checks: Sequence[ReleaseCheckRow]) -> str | None:
    """Why the open tasks matter, where the latest release has no decision and its check is unfinished."""
    if not checks or not checks[-1].unfinished:
        return None
    check = checks[-1]
    return f"The decision on {check.version} waits for ratings of {counted(check.unfinished, 'changed question')}."


def release_to_decide(checks: Sequence[ReleaseCheckRow]) -> str | None:
    """The lead's next step, where the latest release has its evidence and no decision."""
    if not checks or checks[-1].decided or checks[-1].advice == "wait":
        return None
    return f"Accept or reject {checks[-1].version}."


def waiting_message(version: str, minutes: dict[str, float], questions: int, *, may_grow: bool) -> str:
    """What the team is told when a check begins."""
    each = listed(f"{name} about {counted(max(1, round(own)), 'minute')}" for name, own in sorted(minutes.items()))
    more = " More follow if those don't settle it." if may_grow else ""
    return f"{version} is waiting for people's check of {counted(questions, 'question')}. That takes {each}.{more}"


def acceptance_plot(rows: Sequence[VersionRow], title: str) -> Plot:
    """One criterion's latest versions that have a figure, oldest first."""
    shown = [(row.version, row.acceptance) for row in rows if row.acceptance.value is not None]
    return Plot(shown[-MOST_PLOTTED:], title, (0, 1), in_percent=True)


def releases_table(rows: Sequence[VersionRow], checks: Sequence[ReleaseCheckRow]) -> TextTable:
    """One criterion's versions, newest first."""
    by_version = {check.version: check for check in checks}

    def cells(row: VersionRow) -> list[Cell | str | int]:
        check = by_version.get(row.version)
        decided = check and check.decided
        found = [each for each in (check.by_people if check else ()) if each.criterion == row.criterion]
        read = [each for each in found if each.change.n and each.people != "waiting"]
        return [
            row.version,
            share(row.acceptance) if row.acceptance.value is not None else Cell("unknown", row.acceptance.reason),
            _ADVICE[check.advice] if check else "",
            "".join(f"{in_hundred(each.change).capitalize()} against {each.against}" for each in read),
            f"{decided.choice.capitalize()} by {decided.by}, {decided.on}" if decided else "",
        ]

    header = ["Version", "Answers accepted", "Advice", "People's check", "Decision"]
    return table("Every version", header, map(cells, reversed(rows))).without_empty_columns()


def reasons_table(version: str, counts: Sequence[ReasonCount]) -> TextTable:
    rows = ([each.reason, f"{each.answers} of {each.rated}"] for each in counts[:_MOST_REASONS])
    return table(f"What reviewers found wrong with {version}", ["Failure mode", "Rated answers"], rows)
