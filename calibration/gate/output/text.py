"""The gate's verdict in words."""

from collections.abc import Iterator, Sequence

from calibration.gate.checking.verdict import Comparison, RuleVerdict, Verdict, Worse
from calibration.gate.rule import mark_text
from calibration.report.phrases import figure, points, rule_text, share
from calibration.report.releases.acceptance import accepted_change
from calibration.report.text_table import Cell, TextTable, signed, table
from calibration.wording import counted, excerpt, listed, printable

WORST_SHOWN = 10


def rule_title(criterion: str, judge: str, threshold: float, higher_is_better: bool) -> str:
    return f"{criterion}, {judge} {rule_text(threshold, higher_is_better)}"


def title_of(rule: RuleVerdict) -> str:
    return rule_title(rule.criterion, rule.judge, rule.threshold, rule.higher_is_better)


def headline(verdict: Verdict) -> str:
    if verdict.close:
        return f"PASSED, but it is close: {verdict.version} may be worse than the baseline, {verdict.baseline_version}."
    if verdict.passed:
        by = f"{verdict.max_drop:g} or more points " if verdict.max_drop else ""
        return f"PASSED: {verdict.version} is not shown to be {by}worse than the baseline, {verdict.baseline_version}."
    broken = listed(dict.fromkeys(rule.criterion for rule in verdict.rules if not rule.passed))
    return f"FAILED: {verdict.version} fails on {broken}, against the baseline {verdict.baseline_version}."


def rule_sentences(rule: RuleVerdict, verdict: Verdict) -> Iterator[str]:
    """Why a rule failed, then its figures."""
    yield from rule.failures
    overall = rule.comparisons[0]
    if rule.acceptance_change.value is not None:
        if not overall.fired:
            yield f"Against the baseline, {accepted_change(rule.acceptance_change)}.{_why_it_passes(overall, verdict)}"
        if rule.since_anchor and not rule.since_anchor.fired:
            since = accepted_change(rule.since_anchor.acceptance_change)
            yield f"Against the anchor {verdict.anchor_version}, {since}.{_why_it_passes(rule.since_anchor, verdict)}"
        yield "That is an estimate from the judge, which tends to understate what people would find."
    change = figure(overall.change, signed=True) if overall.change.value or overall.change.low else "0"
    yield (
        f"Mean score change: {change}. Pass rate: {share(rule.pass_rate)}; the baseline's is "
        f"{share(rule.baseline_pass_rate)}."
    )
    counts = [f"{rule.scored} of {rule.scored + rule.failed + rule.unanswered} scored"]
    if rule.unanswered:
        counts.append(f"{rule.unanswered} declined or were blank, and count as not accepted")
    if rule.not_applicable:
        counts.append(f"{rule.not_applicable} more rightly declined or had nothing to score")
    yield f"{'; '.join(counts)}."
    yield from sensitivity_sentences(rule.comparisons[:1], "With scores moving as they do here")


def _why_it_passes(each: Comparison, verdict: Verdict) -> str:
    """For a drop whose figures, read alone, might look like a failure."""
    change = each.acceptance_change
    if change.value is None or verdict.max_drop is None:
        return ""
    if -100 * change.value < verdict.max_drop:
        return f" That is under the {verdict.max_drop:g} points that matter." if change.is_below(0) else ""
    return " With all the tests that the gate makes, that could be chance." if change.value < 0 else ""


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
                "can't fail. Add questions, or set a minimum pass rate or must-pass tags."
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
        if each.change.value == 0 and each.change.low is None:
            return Cell("0")
        return signed(each.change) if each.acceptance_change.value is None else Cell(points(each.acceptance_change))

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


def rule_lines(rule: RuleVerdict, verdict: Verdict) -> Iterator[str]:
    yield from rule_sentences(rule, verdict)
    for each in rule_tables(rule, verdict.paired):
        yield f"{each.title} ({' | '.join(each.header)}):"
        yield from ("  " + " | ".join(cell.text for cell in row) for row in each.rows)


def plain_text(verdict: Verdict) -> str:
    """The whole verdict, for an assertion's message."""
    lines = [headline(verdict)]
    for rule in verdict.rules:
        lines += ["", title_of(rule), *(f"  {line}" for line in rule_lines(rule, verdict))]
    return printable("\n".join(lines))
