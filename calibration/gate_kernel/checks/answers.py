"""Do the answers say anything? A judge may give full marks to a refusal or an error message, in any language.

Each guard holds a sign against the baseline, and judges the run, never one answer. benchmarks/gate_guards.py measures
how near real versions, and merely shorter ones, come to these shares.
"""

from collections import Counter
from collections.abc import Iterator

from ...findings import Finding, Severity
from ...wording import percent
from ..case import Case, CheckResult
from ..change import Difference, binomial_tail
from ..model import UNANSWERABLE, Run
from ..texts import Traits

MOST_REPEATED, MOST_UNGROUNDED, MOST_CUT_OFF = 0.1, 0.2, 0.1
_LEVEL = 0.005
# For one text. Eight of it, where the baseline had no two alike, are enough.
_REPEAT_LEVEL = 0.02
_ADVICE = "Read them: the judge's scores can't vouch for such answers. If the change is meant, people can accept it."


def _answering(case: Case, run: Run) -> dict[str, list[Traits]]:
    """The answers that are due and that pass for answers. A known decline counts against the run as it is."""
    due = (name for name in run.answers if not case.gate.questions[name].has_tag(UNANSWERABLE))
    return {
        name: [each.traits for each in run.answers[name] if each.traits and "unanswered" not in each.marks.values()]
        for name in due
    }


def has_texts(case: Case) -> Iterator[CheckResult]:
    for run, claim in (
        (case.gate.baseline, "Guards skipped: the baseline has no digests of answers. Export it again."),
        (case.run, "Guards skipped: the run has no texts of answers."),
    ):
        if not any(answer.traits for own in run.answers.values() for answer in own):
            evidence = "Answers that say nothing, stale scores and a changed judge may go unseen."
            yield CheckResult(Finding(claim, evidence, Severity.WARNING))
            return


def repeated_text(case: Case) -> Iterator[CheckResult]:
    old, new = _answering(case, case.gate.baseline), _answering(case, case.run)
    for trait in ("text", "wording"):
        before, now = (
            Counter(text for own in run.values() for text in {getattr(a, trait) for a in own}) for run in (old, new)
        )
        if not before or not now:
            return
        # Templates, and answers such as "Yes", repeat by nature. Only what goes beyond the baseline's commonest counts.
        usual = max(before.values()) * max(1, round(len(new) / len(old)))
        beyond = {t for t, n in now.items() if n > usual and binomial_tail(n, n + usual, 0.5) <= _REPEAT_LEVEL}
        if sum(now[text] - usual for text in beyond) >= MOST_REPEATED * len(new):
            names = [name for name, own in new.items() if any(getattr(each, trait) in beyond for each in own)]
            evidence = f"The baseline gives none to more than {max(before.values()):,}."
            claim = f"{len(names):,} of {len(new):,} questions get one and the same answer, such as an error message."
            yield CheckResult(Finding(claim, evidence, Severity.CANNOT_TELL, _ADVICE), questions=names)
            return


def _lost(case: Case, trait: str, most: float, claim: str) -> Iterator[CheckResult]:
    def shares(run: Run) -> dict[str, float]:
        known = {
            n: [getattr(a, trait) for a in own if getattr(a, trait) is not None]
            for n, own in _answering(case, run).items()
        }
        return {name: sum(own) / len(own) for name, own in known.items() if own}

    old, new = shares(case.gate.baseline), shares(case.run)
    change = Difference([(name, old.get(name), new.get(name)) for name in case.gate.questions], paired=case.paired)
    if change.fell_by(most) and change.p_value <= _LEVEL:
        evidence = f"That is {percent(-change.mean)} of its {change.questions:,} answers, beyond those in the baseline."
        names = [name for name, share in new.items() if share < old.get(name, 1)]
        yield CheckResult(Finding(claim, evidence, Severity.CANNOT_TELL, _ADVICE), questions=names)


def ignored_passages(case: Case) -> Iterator[CheckResult]:
    return _lost(case, "draws_on_passages", MOST_UNGROUNDED, "Many answers no longer draw on their passages.")


def cut_off(case: Case) -> Iterator[CheckResult]:
    return _lost(case, "finished", MOST_CUT_OFF, "Many answers look cut off: they have lost their closing punctuation.")


CHECKS = (has_texts, repeated_text, ignored_passages, cut_off)
