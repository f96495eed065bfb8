"""The checks that need more of a run than the kernel is given: its judges' fingerprints, its ids and its golden set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from calibration.errors import InputError
from calibration.findings import Finding, Severity
from calibration.gate.file import Golden, ThresholdsFile
from calibration.gate.results import Results
from calibration.gate_kernel.case import CheckResult
from calibration.identity import QuestionKey, canonical, match_questions, short_digest
from calibration.study.golden import golden_digest
from calibration.study.records import ANSWER_DIGEST, GoldenQuestion, Item
from calibration.wording import counted, listed

_SHORT = len(short_digest(""))
_GOLDEN_CHANGES = {
    "question": "reworded",
    "reference": "with another reference",
    "relevant_ids": "with other right passages",
}


def doubts(file: ThresholdsFile, results: Results) -> Iterator[CheckResult]:
    for check in (_golden_set, _judges, _changed_questions):
        for claim, evidence in check(file, results):
            yield CheckResult(Finding(claim, evidence, Severity.WARNING), check=check.__name__.strip("_"))
    for warning in results.warnings:
        yield CheckResult(Finding(str(warning), severity=Severity.WARNING), check="reading")


def _judges(file: ThresholdsFile, results: Results) -> Iterator[tuple[str, str]]:
    for rule in file.rules:
        if rule.provisional:
            yield f"The threshold for {rule.criterion} is provisional.", "It was exported with even splits undecided."
        for judge, own in zip(rule.judges, (kernel := rule.for_kernel()).members or [kernel], strict=True):
            if own.is_worked_out:
                continue
            scored = ((row.item, results.score_of(row, rule.criterion, judge)) for row in results.rows)
            recorded = [(item, s.extra[ANSWER_DIGEST]) for item, s in scored if s and s.extra.get(ANSWER_DIGEST)]
            if stale := [item.id for item, then in recorded if own.reads_answer and then != item.seen.digest()]:
                raise InputError(
                    f"The scores of {judge.judge} are stale: {counted(len(stale), 'answer')} ({listed(stale, 3)}) "
                    "changed after it ran. Run `judgeproof judge` on these results again."
                )
            model = judge.fingerprint.model
            if model and not results.study.judge(results.name_of(rule.criterion, judge)).model:
                yield "The judge couldn't be checked: give --judge-model.", f"It was calibrated with {model}."


def _changed_questions(file: ThresholdsFile, results: Results) -> Iterator[tuple[str, str]]:
    both = [(name, file.questions[name], now) for name, now in results.questions.items() if name in file.questions]
    worded = ((name, old, now) for name, old, now in both if old.digest and now.digest)
    if reworded := [name for name, old, now in worded if old.digest != now.digest and old.folded != now.folded]:
        yield f"Compared by id, with another text: {counted(len(reworded), 'question')}.", f"See {listed(reworded, 3)}."
    if rekeyed := [name for name, old, now in both if old.relevant_ids and {*old.relevant_ids} != {*now.relevant_ids}]:
        claim = f"The right passages differ on {counted(len(rekeyed), 'question')}."
        yield claim, f"Each run is held against its own. See {listed(rekeyed, 3)}."


def _digests(asked: GoldenQuestion | Item) -> dict[str, str]:
    return {
        "question": asked.question_digest[:_SHORT],
        "reference": short_digest(canonical(asked.reference)) if asked.reference.strip() else "",
        "relevant_ids": short_digest(sorted(set(asked.relevant_ids))) if asked.relevant_ids else "",
    }


def with_golden(file: ThresholdsFile, questions: Iterable[GoldenQuestion]) -> ThresholdsFile:
    """The file with a record of this set; unchanged if the set is empty."""
    if not (ordered := sorted(questions, key=lambda question: question.question_id)):
        return file
    golden = {question.question_id: Golden(**_digests(question)) for question in ordered}
    return file.model_copy(update={"golden_digest": golden_digest(ordered), "golden": golden})


def _golden_set(file: ThresholdsFile, results: Results) -> Iterator[tuple[str, str]]:
    """What a run's results don't hold is no difference."""
    if not file.golden:
        return
    keys = [row.key._replace(id=row.item.question_id) for row in results.rows]
    names = match_questions((QuestionKey(name, each.question) for name, each in file.golden.items()), keys)
    changes: dict[str, set[str]] = defaultdict(set)
    changes["not asked"] = file.golden.keys() - {*names, *results.unanswered}
    changes["from outside the set"] = set(names) - file.golden.keys()
    for name, row in zip(names, results.rows, strict=True):
        for kind, theirs in _digests(row.item).items() if name in file.golden else ():
            if theirs and getattr(file.golden[name], kind) not in ("", theirs):
                changes[_GOLDEN_CHANGES[kind]].add(name)
    found = [f"{counted(len(own), 'question')} {how} ({listed(sorted(own), 3)})" for how, own in changes.items() if own]
    if results.study.golden and (own_set := golden_digest(results.study.golden)) != file.golden_digest:
        found.append(f"its own set is {own_set[:_SHORT]}")
    if found:
        yield "The run used another golden set.", f"Against the file's: {'; '.join(found)}."
