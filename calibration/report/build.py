"""The report, as a list of topics. A new figure is a topic's module, and here its field and its place in the list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from calibration.analysis.evidence import Evidence
from calibration.analysis.labels import Skew
from calibration.content.as_json import json_text, plain
from calibration.content.phrases import share
from calibration.content.section import Section, table
from calibration.report.next_steps import next_steps
from calibration.study.model import Study
from calibration.topics import (
    accuracy,
    agreement,
    best_judge,
    biases,
    categories,
    ceiling,
    errors,
    failure_modes,
    fitness,
    gate_power,
    gate_replay,
    labels,
    panels,
    plans,
    score_gaps,
    slices,
    swaps,
    thresholds,
    trust,
    versions,
)
from calibration.topics.accuracy import AccuracyRow, Pairwise
from calibration.topics.agreement import Agreement, PairAgreement, ReviewerOffset, ReviewerPair
from calibration.topics.best_judge import JudgeComparison
from calibration.topics.biases import Bias
from calibration.topics.by_column import VERSION, SliceRate, acceptance_by, column_called
from calibration.topics.careless import CarelessReviewer
from calibration.topics.categories import CategoryMatch
from calibration.topics.ceiling import Ceiling
from calibration.topics.errors import FalsePasses
from calibration.topics.failure_modes import ModeRate, counted_modes, rate_text, rates_by, slice_findings
from calibration.topics.fitness import CriterionSummary
from calibration.topics.gate_power import GatePower
from calibration.topics.gate_replay import GateReplay
from calibration.topics.labels import LabelCounts, Unused
from calibration.topics.panels import Panel
from calibration.topics.plans import Plan
from calibration.topics.planted import sections as planted
from calibration.topics.planted.stress import StressRow
from calibration.topics.releases import history as releases
from calibration.topics.releases.rows import ReleaseCheckRow, VersionRow
from calibration.topics.retrieval import sections as retrieval
from calibration.topics.retrieval.rows import Retrieval
from calibration.topics.score_gaps import GapAccuracy
from calibration.topics.slices import SliceErrors
from calibration.topics.swaps import Swap
from calibration.topics.thresholds import ThresholdRow
from calibration.topics.topic import Focus, Heading
from calibration.topics.trust import JudgeGrade
from calibration.topics.versions import PassRate, VersionComparison

FORMAT_VERSION = 1
# Each is computed from the evidence and from the rows of those before it.
TOPICS = (
    retrieval.TOPIC,
    labels.TOPIC,
    agreement.TOPIC,
    thresholds.TOPIC,
    accuracy.TOPIC,
    biases.TOPIC,
    slices.TOPIC,
    errors.TOPIC,
    trust.TOPIC,
    ceiling.TOPIC,
    gate_power.TOPIC,
    score_gaps.TOPIC,
    best_judge.TOPIC,
    panels.TOPIC,
    swaps.TOPIC,
    planted.TOPIC,
    releases.TOPIC,
    versions.TOPIC,
    gate_replay.TOPIC,
    plans.TOPIC,
    fitness.TOPIC,
    failure_modes.TOPIC,
    categories.TOPIC,
)


@dataclass(frozen=True, kw_only=True)
class Report:
    """Everything that a lead reads about a study. Each field is the list of the same name in `report --json`."""

    study: str
    notice: str
    answers: int
    questions: int
    versions: tuple[str, ...]
    findings: tuple[CriterionSummary, ...] = ()
    next_steps: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # What is wrong with the ratings themselves.
    cautions: tuple[str, ...] = ()
    labels: tuple[LabelCounts, ...] = ()
    agreement: tuple[Agreement, ...] = ()
    pair_agreement: tuple[PairAgreement, ...] = ()
    reviewer_pairs: tuple[ReviewerPair, ...] = ()
    reviewer_offsets: tuple[ReviewerOffset, ...] = ()
    judges: tuple[AccuracyRow, ...] = ()
    pairwise: tuple[Pairwise, ...] = ()
    overall_preference: tuple[Pairwise, ...] = ()
    thresholds: tuple[ThresholdRow, ...] = ()
    false_passes: tuple[FalsePasses, ...] = ()
    pass_rates: tuple[PassRate, ...] = ()
    biases: tuple[Bias, ...] = ()
    unused_scores: tuple[Unused, ...] = ()
    retrieval: Retrieval = field(default_factory=Retrieval)
    careless: tuple[CarelessReviewer, ...] = ()
    skews: tuple[Skew, ...] = ()
    verdicts: tuple[JudgeGrade, ...] = ()
    ceilings: tuple[Ceiling, ...] = ()
    gaps: tuple[GapAccuracy, ...] = ()
    slices: tuple[SliceErrors, ...] = ()
    comparisons: tuple[JudgeComparison, ...] = ()
    swaps: tuple[Swap, ...] = ()
    panels: tuple[Panel, ...] = ()
    version_comparisons: tuple[VersionComparison, ...] = ()
    gate_replays: tuple[GateReplay, ...] = ()
    gate_power: tuple[GatePower, ...] = ()
    releases: tuple[VersionRow, ...] = ()
    release_checks: tuple[ReleaseCheckRow, ...] = ()
    stress: tuple[StressRow, ...] = ()
    plans: tuple[Plan, ...] = ()
    failure_modes: tuple[ModeRate, ...] = ()
    categories: tuple[CategoryMatch, ...] = ()
    # In the JSON, these follow the versions in `pass_rates`.
    slice_rates: tuple[SliceRate, ...] = ()

    def to_json(self) -> str:
        """The text that `report --json` prints."""
        tree = plain(self)
        tree["pass_rates"] += tree.pop("slice_rates")
        return json_text({"format_version": FORMAT_VERSION, **tree})


def build_report(study: Study) -> Report:
    """Compute every figure of a study, with its interval or its reason for having none."""
    return report_from(Evidence(study))


def report_from(evidence: Evidence, progress: Callable[[float, str], object] = lambda done, doing: None) -> Report:
    """Build the report. `progress` is told the share of the work that is done, and what comes next."""
    study = evidence.study
    report = Report(
        study=study.name,
        notice=study.notice,
        answers=len(study.items),
        questions=len({item.question_id for item in study.items}),
        versions=study.versions,
    )
    for position, topic in enumerate(TOPICS):
        progress(position / len(TOPICS), f"Working out {topic.name}")
        report = topic.compute(evidence, report)
    return replace(report, next_steps=tuple(map(str, next_steps(report, evidence))))


def sliced_by(report: Report, evidence: Evidence, names: Sequence[str]) -> tuple[Report, list[Section]]:
    """The report with rates for each value of these columns, and a section on each column."""
    sections, modes = [], counted_modes(evidence)
    rated = [evidence.labels[name] for name in dict.fromkeys(row.criterion for row in report.pass_rates)]
    for column in dict.fromkeys(column_called(evidence, name) for name in names):
        accepted = [row for labels in rated for row in acceptance_by(evidence, labels, column)]
        failing = [row for labels in modes for row in rates_by(evidence, labels, column)]
        if column != VERSION:
            rates = (*report.slice_rates, *accepted)
            report = replace(report, slice_rates=rates, failure_modes=(*report.failure_modes, *failing))
        graded = [labels for labels in rated if not labels.criterion.scale.is_failure]
        names_graded = {labels.criterion.name for labels in graded}
        rows = [[r.criterion, r.value, share(r.rate), ""] for r in accepted if r.criterion in names_graded]
        rows += [[r.criterion, r.version or r.value or "", "", rate_text(r)] for r in failing]
        listing = table(f"Each {column}", ["Criterion", column, "Accepted", "Has the failure"], rows)
        sections.append(
            Section.of(f"By {column}", slice_findings(evidence, [*graded, *modes], column), tables=[listing])
        )
    return report, sections


def sections_on(focus: Focus) -> dict[Heading, Section]:
    """All that the topics say of one criterion, under each heading that has a finding."""
    sections = {heading: Section(heading) for heading in Heading}
    # A judge's grade is the plain claim that the statistics bear out.
    for topic in sorted(TOPICS, key=lambda topic: topic is not trust.TOPIC):
        if section := topic.on_criterion(focus):
            sections[Heading(section.title)] += section
    asked = Heading if focus.judge else (Heading.AGREEMENT, Heading.VERSIONS)
    return {heading: sections[heading] for heading in asked if sections[heading].findings}


def study_sections(report: Report) -> list[Section]:
    """What the topics say of the study as a whole: findings first, then plain tables."""
    sections = [each for topic in TOPICS for each in topic.on_study(report) if each.findings or each.tables]
    return sorted(sections, key=lambda section: not section.findings)
