"""A lead's questions, each answered in sentences, then charts, then tables. The pages and the HTML file draw these."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from calibration.analysis.baselines import BASELINES
from calibration.analysis.rows import SliceErrors, ThresholdRow, about
from calibration.report import tables
from calibration.report.findings import agreement_sentence
from calibration.report.judges.comparisons import gap_sentence, panel_sentence, swap_sentences
from calibration.report.judges.stress import basis_sentence, by_judge, stress_headline, stress_plots, stress_table
from calibration.report.judges.verdicts import bias_sentence, ceiling_sentence
from calibration.report.model import CriterionSummary, Report, Verdict
from calibration.report.model import Plot as Plot
from calibration.report.phrases import highest_first, judge_label, share
from calibration.report.releases.gate_power import power_sentence
from calibration.report.releases.latest import releases_table
from calibration.report.releases.versions import replay_sentence
from calibration.report.text_table import TextTable
from calibration.stats.estimate import Estimate, negated

_MOST_NAMED = 3
_BIASES = {"length": "Length", "position": "Position", "self_preference": "Its own model's answers"}


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[str] = ()
    warnings: Sequence[str] = ()
    plots: Sequence[Plot] = ()
    tables: Sequence[TextTable] = ()


def _section(
    title: str,
    lines: Sequence[str | None],
    plots: Sequence[Plot] = (),
    details: Sequence[TextTable] = (),
    warnings: Sequence[str] = (),
) -> Section:
    return Section(
        title,
        [line for line in lines if line],
        list(dict.fromkeys(warnings)),
        [plot for plot in plots if any(estimate.value is not None for _, estimate in plot.rows)],
        [table.without_empty_columns() for table in details if table.rows],
    )


def verdicts_of(report: Report, finding: CriterionSummary) -> list[Verdict]:
    """The recommended judge, then the others that are filed under the criterion, best first."""
    filed = report.filed_under(finding.criterion)
    own = [row for row in about(report.verdicts, finding.criterion) if row.judge in {*filed, finding.judge}]
    return sorted(own, key=lambda row: (row.judge != finding.judge, highest_first(row.standing)))


def reviewers(report: Report, finding: CriterionSummary) -> Section:
    name = finding.criterion
    lines = [*map(agreement_sentence, about(report.agreement, name))]
    lines += [
        f"On pairs: {agreement_sentence(row)}" if lines else agreement_sentence(row)
        for row in about(report.pair_agreement, name)
    ]
    details = [tables.reviewer_pairs_table(report, name), tables.offsets_table(report, name)]
    return _section("Do the reviewers agree?", lines, details=details)


def trust(report: Report, finding: CriterionSummary, judge: str | None) -> Section:
    name, verdicts = finding.criterion, verdicts_of(report, finding)
    ceilings, gaps = about(report.ceilings, name), about(report.gaps, name, judge or "")
    powers = [row for row in about(report.gate_power, name) if row.catches.value is not None]
    rows = [(row.judge, row.standing) for row in verdicts]
    if rated := about(report.judges, name):
        rows += [(judge_label(row.judge), row.auc) for row in rated if row.judge in BASELINES]
    else:
        rows += [
            (judge_label(row.judge), row.accuracy) for row in about(report.pairwise, name) if row.judge in BASELINES
        ]
    rows += [("one of your reviewers", row.reviewer) for row in ceilings]
    title = (
        "Ranks a good answer above a bad one (AUC). Dashed: a coin" if rated else "Pairs where it picks people's choice"
    )
    by_gap = [(f"gap {tables.gap_text(row)}", row.accuracy) for row in gaps if len(gaps) > 1]
    return _section(
        "Can I trust this judge?",
        [
            *(row.sentence for row in verdicts),
            *map(ceiling_sentence, ceilings),
            *map(power_sentence, powers),
            gap_sentence(gaps),
        ],
        [
            Plot(rows, title, (0.5, 1), 0.5, in_percent=True),
            Plot(by_gap, "Pairs right, by the gap between its scores", (0.5, 1), 0.5, in_percent=True),
        ],
        [tables.judges_table(report, name), tables.pairwise_table(report, name), tables.gaps_table(report, name)],
        [*finding.warnings, *(line for row in verdicts for line in row.warnings)],
    )


def _slice_name(row: SliceErrors) -> str:
    return f"{row.by} {row.name}"


def _slice_lines(rows: Sequence[SliceErrors], usual: ThresholdRow) -> list[str]:
    def named(found: list[tuple[SliceErrors, Estimate]]) -> str:
        first = "; ".join(f"{_slice_name(row)}, {share(rate)}" for row, rate in found[:_MOST_NAMED])
        return first + (f"; and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else "")

    lines = []
    for does, overall, each in (
        ("passes bad answers", usual.false_pass, [(row, row.false_pass, row.passes_more) for row in rows]),
        ("fails good answers", usual.false_block, [(row, row.false_block, row.blocks_more) for row in rows]),
    ):
        each.sort(key=lambda found: math.inf if found[1].low is None else -found[1].low)
        if shown := [(row, rate) for row, rate, established in each if established]:
            lines.append(f"It {does} more often than usual: {named(shown)}.")
        elif hinted := [
            (row, rate) for row, rate, _ in each if overall.value is not None and rate.is_above(overall.value)
        ]:
            lines.append(f"Worth a look, though it may be chance: it {does} on {named(hinted)}.")
    return ["No tag or version is shown to be worse than the rest."] if rows and not lines else lines


def failures(report: Report, finding: CriterionSummary, judge: str) -> Section:
    name = finding.criterion
    slices, biases = about(report.slices, name, judge), about(report.biases, name, judge)
    usual = next((row for row in about(report.thresholds, name, judge) if row.policy == "balanced"), None)
    lines = (_slice_lines(slices, usual) if usual else []) + [bias_sentence(row) for row in biases if row.flagged]
    if clear := [_BIASES[row.kind].lower() for row in biases if not row.flagged and row.effect.low is not None]:
        lines.append(f"No bias that matters is shown for {' or '.join(clear)}.")
    plots = [
        Plot(
            [(_slice_name(row), getattr(row, error)) for row in slices],
            f"{words} (dashed: overall)",
            (0, 1),
            getattr(usual, error).value,
            in_percent=True,
            of_errors=True,
        )
        for error, words in (("false_pass", "Bad answers let through"), ("false_block", "Good answers failed"))
        if usual
    ]
    plots.append(Plot([(_BIASES[row.kind], row.effect) for row in biases], "Bias: 0 is none", (-0.5, 0.5), 0))
    details = [tables.slices_table(report, name, judge), tables.biases_table(report, name)]
    return _section(f"Where does {judge} fail?", lines, plots, details)


def choice(report: Report, finding: CriterionSummary) -> Section:
    name, best = finding.criterion, finding.judge
    panels, rows = about(report.panels, name), about(report.comparisons, name)
    lines = [finding.which_judge, *map(panel_sentence, panels), finding.panel_warning]
    lines += [" ".join(swap_sentences(row)) for row in about(report.swaps, name)]
    margins = [(judge_label(row.other), row.difference) for row in rows if row.judge == best]
    margins += [(judge_label(row.judge), negated(row.difference)) for row in rows if row.other == best]
    title = f"How far {best} is ahead of each. Dashed: level"
    return _section(
        "Which judge?",
        lines,
        [Plot(margins if any(lines) else [], title, (-0.1, 0.1), 0, in_percent=True)],
        [
            tables.costs_table(report, name),
            tables.comparisons_table(report, name),
            *(tables.thresholds_table("The panel's thresholds", panel.thresholds) for panel in panels),
        ],
    )


def versions(report: Report, finding: CriterionSummary) -> Section:
    name = finding.criterion
    rates = sorted(about(report.pass_rates, name), key=lambda row: highest_first(row.rate))
    rows = about(report.version_comparisons, name)
    differences = [(f"{row.version} less {row.other}", row.difference) for row in rows if row.difference]
    wins = [(f"{row.version} against {row.other}", row.win_share) for row in rows if len(rows) <= 6 or not differences]
    releases = releases_table(about(report.releases, name) if report.release_checks else [], report.release_checks)
    alone = [f"People accept {share(row.rate)} of {row.version}'s answers." for row in rates if len(rates) == 1]
    return _section(
        "Which version is better?",
        [finding.which_version, *alone, *map(replay_sentence, about(report.gate_replays, name))],
        [
            Plot([(row.version, row.rate) for row in rates], "Answers that people accept", (0.5, 1), in_percent=True),
            Plot(differences, "Difference in pass rate", (-0.1, 0.1), 0, in_percent=True),
            Plot(wins, "People's choice, a tie counting half", (0.3, 0.7), 0.5, in_percent=True),
        ],
        [tables.pass_rates_table(report, name), tables.versions_table(report, name), releases],
    )


def thresholds(report: Report, finding: CriterionSummary) -> Section:
    name = finding.criterion
    table = tables.thresholds_table(f"Thresholds on {name}", about(report.thresholds, name))
    lines = [*finding.on_threshold, *(plan.sentence for plan in about(report.plans, name) if plan.answers != 0)]
    return _section("Which threshold?", lines, details=[table])


def planted_faults(report: Report) -> list[Section]:
    """A section for each judge that has scored planted answers."""
    title = "What does {} miss in planted answers?"
    return [
        _section(
            title.format(judge_label(rows[0].judge)),
            [stress_headline(rows), basis_sentence(rows[0])],
            stress_plots(rows),
            [stress_table(rows)],
        )
        for rows in by_judge(report.stress)
    ]


def all_sections(report: Report, finding: CriterionSummary) -> dict[str, Section]:
    """The sections on one criterion that have something to say, by name."""
    judge = finding.judge
    found = {"reviewers": reviewers(report, finding)}
    if judge:
        found |= {
            "trust": trust(report, finding, judge),
            "thresholds": thresholds(report, finding),
            "failures": failures(report, finding, judge),
            "choice": choice(report, finding),
        }
    found["versions"] = versions(report, finding)
    return {name: section for name, section in found.items() if section.lines}
