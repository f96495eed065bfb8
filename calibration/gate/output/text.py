"""The gate's verdict in words."""

from collections.abc import Iterator, Sequence

from calibration.gate.checking.verdict import Comparison, RuleVerdict, Verdict, Worse
from calibration.gate.file import mark_text
from calibration.report.phrases import figure, rule_text, share
from calibration.report.tables import Cell, TextTable, signed, table
from calibration.wording import counted, excerpt, listed, printable

WORST_SHOWN = 10


def rule_title(criterion: str, judge: str, threshold: float, higher_is_better: bool) -> str:
    return f"{criterion}, {judge} {rule_text(threshold, higher_is_better)}"


def title_of(rule: RuleVerdict) -> str:
    return rule_title(rule.criterion, rule.judge, rule.threshold, rule.higher_is_better)


def headline(verdict: Verdict) -> str:
    if verdict.passed:
        return f"PASSED: {verdict.version} is not shown to be worse than the baseline, {verdict.baseline_version}."
    broken = listed(dict.fromkeys(rule.criterion for rule in verdict.rules if not rule.passed))
    return f"FAILED: {verdict.version} fails on {broken}, against the baseline {verdict.baseline_version}."


def rule_sentences(rule: RuleVerdict) -> Iterator[str]:
    yield from rule.failures
    overall = rule.comparisons[0]
    change = figure(overall.change, signed=True) if overall.change.value or overall.change.low else "0"
    yield (
        f"Mean score change: {change}. Pass rate: {share(rule.pass_rate)}; the baseline's is "
        f"{share(rule.baseline_pass_rate)}."
    )
    left_out = f"; {rule.not_applicable} more declined or had nothing to score" if rule.not_applicable else ""
    yield f"{rule.scored} of {rule.scored + rule.failed} scored{left_out}."
    yield from sensitivity_sentences(rule.comparisons[:1], "With scores moving as they do here")


def size_text(each: Comparison) -> str:
    within = f" in {counted(each.groups, 'conversation')}" if 0 < each.groups < each.questions else ""
    return counted(each.questions, "question") + within


def sensitivity_sentences(
    comparisons: Sequence[Comparison], opening: str, *, name_untested: bool = True
) -> Iterator[str]:
    overall, *tags = comparisons
    if not overall.tested:
        if name_untested:
            yield (
                f"With {size_text(overall)}, no drop can stand out from chance, so the comparison "
                "can't fail. Add questions, or use --min-pass-rate or --must-pass."
            )
        return
    each = [
        f"{tag.tag} {tag.answers_to_fire or 'perhaps not even all'} of {tag.questions}" for tag in tags if tag.tested
    ]
    within = f" Within a tag: {listed(each, 20)}." if each else ""
    if overall.answers_to_fire is None:
        yield f"{opening}, the gate might not fire even if all the baseline's good answers turned bad.{within}"
    else:
        yield (
            f"{opening}, it takes about {overall.answers_to_fire} newly bad answers of "
            f"{overall.questions} to fire.{within}"
        )
    if name_untested and (untested := [f"{tag.tag} ({size_text(tag)})" for tag in tags if not tag.tested]):
        yield f"Too few to test on their own: {listed(untested)}."


def tags_table(rule: RuleVerdict) -> TextTable:
    def outcome(each: Comparison) -> str:
        if each.tested:
            return "WORSE" if each.fired else "ok"
        return "too few conversations to test" if each.groups < each.questions else "too few to test"

    def needed(each: Comparison) -> str:
        if not each.tested:
            return ""
        return f"about {each.answers_to_fire}" if each.answers_to_fire else "perhaps not even all"

    def change(each: Comparison) -> Cell:
        return Cell("0") if each.change.value == 0 and each.change.low is None else signed(each.change)

    return table(
        "Within each tag",
        ["Tag", "Questions", "Change", "Result", "Newly bad answers to fire"],
        ([each.tag or "", each.questions, change(each), outcome(each), needed(each)] for each in rule.comparisons[1:]),
    )


def worst_table(rule: RuleVerdict, paired: bool) -> TextTable:
    entries = list(dict.fromkeys([*rule.must_pass_failures, *rule.worse]))

    def cells(entry: Worse) -> list[Cell | str | int]:
        flag = " (now fails)" if entry.newly_failing else ""
        if entry in rule.must_pass_failures:
            flag = " (must pass)"
        texts = (entry.question, entry.answer, entry.reason)
        return [
            excerpt(entry.question_id, 40),
            mark_text(entry.before),
            mark_text(entry.after) + flag,
            *map(excerpt, texts),
        ]

    more = f", the first {WORST_SHOWN} of {len(entries)}" if len(entries) > WORST_SHOWN else ""
    title = f"Answers that {'got worse' if paired else 'fail'}{more}"
    whole = table(
        title, ["Id", "Before", "Now", "Question", "Answer", "Judge's reason"], map(cells, entries[:WORST_SHOWN])
    )
    return whole.without_empty_columns()


def rule_tables(rule: RuleVerdict, paired: bool) -> list[TextTable]:
    return [each for each in (tags_table(rule), worst_table(rule, paired)) if each.rows]


def rule_lines(rule: RuleVerdict, paired: bool) -> Iterator[str]:
    yield from rule_sentences(rule)
    for each in rule_tables(rule, paired):
        yield f"{each.title} ({' | '.join(each.header)}):"
        yield from ("  " + " | ".join(cell.text for cell in row) for row in each.rows)


def plain_text(verdict: Verdict) -> str:
    lines = [headline(verdict)]
    for rule in verdict.rules:
        lines += ["", title_of(rule), *(f"  {line}" for line in rule_lines(rule, verdict.paired))]
    return printable("\n".join(lines))
