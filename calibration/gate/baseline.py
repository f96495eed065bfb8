"""Putting a run into a thresholds file as its baseline or anchor, and finding the file's runs in a study."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from calibration.errors import InputError
from calibration.findings import Severity
from calibration.gate.doubts import with_golden
from calibration.gate.file import Acceptance, Anchor, ThresholdsFile, with_groups_hidden
from calibration.gate.results import Results, results_of
from calibration.gate.rule import Rule
from calibration.gate.verdict import GateVerdict, gate_results
from calibration.gate_kernel.decide import decide, gravest_first
from calibration.gate_kernel.model import Answer, Run, scores_in
from calibration.io.credentials import without_secrets
from calibration.study.model import Study
from calibration.study.records import ReleaseDecision

# What a new baseline is there to mend.
_WAIVED = ("new_questions", "enough_questions")


def _marks(run: Run, rule: str) -> dict[str, Any]:
    marks = {name: [answer.marks[rule] for answer in own if rule in answer.marks] for name, own in run.answers.items()}
    return {name: own[0] if len(own) == 1 else own for name, own in marks.items() if own}


def _traits(run: Run) -> dict[str, Any]:
    return {name: tuple(answer.traits for answer in own if answer.traits) for name, own in run.answers.items()}


def _with_marks(rule: Rule, run: Run) -> Rule:
    members = tuple(
        each.model_copy(update={"baseline": _marks(run, f"{rule.criterion} by {each.judge}")})
        for each in rule.members or ()
    )
    return rule.model_copy(update={"baseline": _marks(run, rule.name), "members": members or None})


def with_baseline(file: ThresholdsFile, results: Results, run: Run | None = None) -> ThresholdsFile:
    """The same rules, held against another run: by default the results' own, with its marks as they came.

    The anchor stays where it is, and forgets no question. It takes a new one in at its first answer.
    """
    run, anchor, held = run or results.run(file.rules), Anchor(version=results.version), {}
    if file.anchor:
        gate = file.gate()
        held = dict(sorted({**run.answers, **(gate.anchor or gate.baseline).answers}.items()))
        kept = Run(file.anchor.version, held)
        marks = {rule.name: _marks(kept, rule.name) for rule in file.rules}
        has_moved = _traits(kept) != _traits(run) or any(own != _marks(run, name) for name, own in marks.items())
        anchor = file.anchor.model_copy(
            update={"marks": marks, "answers": _traits(kept)} if has_moved else {"marks": None, "answers": None}
        )
    questions = {name: file.questions[name] for name in held.keys() & file.questions.keys()}
    for name, own in results.questions.items():
        known = file.questions.get(name, own)
        right_ids = own.relevant_ids if any(rule.figure for rule in file.rules) else ()
        texts = {"digest": own.digest, "folded": own.folded} if own.digest else {}
        changes = {"tags": own.tags, "group": own.group or known.group, "relevant_ids": right_ids}
        questions[name] = known.model_copy(update=changes | texts)
    for tag in file.must_pass:
        if not any(tag.casefold() == own.casefold() for each in results.questions.values() for own in each.tags):
            raise InputError(f"The must-pass tag {tag!r} matches no question of {results.source}.")
    moved = {
        "baseline_version": results.version,
        "rules": tuple(_with_marks(rule, run) for rule in file.rules),
        "anchor": anchor,
        "questions": with_groups_hidden(dict(sorted(questions.items()))),
        "answers": _traits(run),
    }
    return with_golden(file.model_copy(update=moved), results.study.golden)


def anchored_at_baseline(file: ThresholdsFile, decision: ReleaseDecision | None = None) -> ThresholdsFile:
    """The file with its baseline as the run that people stand behind, and with the decision, if that accepted it."""
    accepted = None
    if decision and decision.choice == "accepted":
        at, reason = decision.decided_at.isoformat(timespec="seconds"), without_secrets(decision.reason)
        judged = {"override": decision.override or None, "release": decision.release_digest or None}
        accepted = Acceptance.model_validate(
            judged | {"by": decision.decided_by, "at": at, "reason": reason, "evidence": decision.evidence}
        )
    questions = {name: each for name, each in file.questions.items() if name in file.answers}
    anchor = Anchor(version=file.baseline_version)
    return file.model_copy(update={"anchor": anchor, "accepted": accepted, "questions": questions})


def gate_as_baseline(file: ThresholdsFile, results: Results, max_unscored: float) -> GateVerdict:
    """The verdict on a run that is to be the baseline. Only people lower the bar, so it must pass.

    It may bring any number of new questions. It is also held against the anchor by every check, so that a tag's
    drops, or answers that say nothing, can't add up in small steps.
    """
    verdict = gate_results(file, results, max_unscored=max_unscored)
    found, gate = list(verdict.found), verdict.case.gate
    if gate.anchor:
        for each in decide(replace(verdict.case, gate=replace(gate, baseline=gate.anchor, anchor=None))):
            if each.finding.severity > Severity.WARNING and each.check not in _WAIVED:
                claim = f"Against the anchor {gate.anchor.version}: {each.finding.claim}"
                found.append(each._replace(finding=each.finding._replace(claim=claim)))
    for at, each in enumerate(found):
        if each.check in _WAIVED:
            found[at] = each._replace(finding=each.finding._replace(severity=Severity.WARNING, advice=""))
    return replace(verdict, found=gravest_first(found))


def is_run(stored: Run, results: Results, rules: Sequence[Rule], *, whole: bool = True) -> bool:
    """Whether results have a stored run's answers, and its scores under `rules`. Unless `whole`, it may have more."""

    def is_like(old: Answer, new: Answer) -> bool:
        same_text = not (old.traits and new.traits) or old.traits.text == new.traits.text
        both = (scores_in([old.marks.get(name, "failed"), mark]) for name, mark in new.marks.items())
        return same_text and all(abs(scores[0] - scores[1]) < 1e-6 for scores in both if len(scores) == 2)

    with suppress(InputError):  # another judge scored them
        own = results.run(rules).answers
        shared = own.keys() & stored.answers.keys()
        if shared and not (whole and len(shared) < len(stored.answers)):
            return all(any(is_like(old, new) for old in stored.answers[name]) for name in shared for new in own[name])
    return False


def version_in(
    study: Study, file: ThresholdsFile, stored: Run, rules: Sequence[Rule], *, whole: bool = True
) -> Results | None:
    """The study's version that is one of the file's runs. Its content tells, since a name such as `results` doesn't."""
    by_content = rules or any(answer.traits for own in stored.answers.values() for answer in own)
    for version in sorted(study.versions, key=lambda name: name != stored.version):
        results = results_of(study, version, file.questions, source=f"version {version!r} of the study")
        if (by_content or version == stored.version) and is_run(stored, results, rules, whole=whole):
            return results
    return None
