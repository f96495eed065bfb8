"""Which criteria and judges go into a thresholds file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from calibration.errors import InputError, NoThresholdError
from calibration.report.evidence import Evidence, Scores
from calibration.report.judges import best_judge, threshold_row
from calibration.report.model import ThresholdRow
from calibration.report.panels import TOO_FEW, is_panel_name, named_members, panel_of
from calibration.report.phrases import why_none
from calibration.stats.thresholds import Policy
from calibration.study.records import Judge
from calibration.wording import listed

# Every further rule takes a share of the gate's error rate from the others.
DEFAULT_RULES = 2
TOOLS = ("deepeval", "ragas", "promptfoo")


@dataclass(frozen=True, kw_only=True)
class Request:
    criteria: Sequence[str] = ()
    # Each is `JUDGE` or `CRITERION=JUDGE`. `panel` and `panel:A+B` are judges too.
    judges: Sequence[str] = ()
    baseline_version: str | None = None
    policy: Policy = "balanced"
    max_error: float = 0.1
    min_pass_rate: float | None = None
    must_pass: Sequence[str] = ()
    # The named judges were picked by looking at these labels, as on the Thresholds page.
    judges_were_picked: bool = False
    # Thresholds that the lead typed, by criterion.
    typed: Mapping[str, float] = field(default_factory=dict)
    # Pick among this tool's judges only, for an export that it will run.
    tool: str | None = None


@dataclass(frozen=True)
class Chosen:
    scores: Scores
    row: ThresholdRow
    picked: bool


def _named_judges(evidence: Evidence, request: Request) -> tuple[dict[str, list[Scores]], list[str]]:
    """The named judges by criterion, and the criteria that `CRITERION=JUDGE` asks for."""
    rubric = evidence.study.rubric
    named: dict[str, list[Scores]] = {}
    asked = []
    for text in dict.fromkeys(request.judges):
        prefix, _, rest = text.partition("=")
        criterion = rubric.find(prefix) if rest else None
        among = [criterion.name] if criterion else [rubric.require(name).name for name in request.criteria]
        available = [scores for name in among or evidence.labels for scores in evidence.scores_for(name)]
        found = [scores for scores in available if scores.judge.casefold() == (rest if criterion else text).casefold()]
        if not found and is_panel_name(rest if criterion else text):
            found = _panels(evidence, rest if criterion else text, among)
        if not found:
            where = f" for {listed(among)}" if among else ""
            names = dict.fromkeys(scores.judge for scores in available)
            raise InputError(
                f"The study has no scores of {rest if criterion else text!r}{where}. It has: {listed(names)}."
            )
        asked += [criterion.name] if criterion else []
        for scores in found:
            if all(scores.judge != other.judge for other in named.setdefault(scores.criterion, [])):
                named[scores.criterion].append(scores)
    return named, asked


def _panels(evidence: Evidence, name: str, among: Sequence[str]) -> list[Scores]:
    """The panel of each of these criteria; without any, of each criterion that can have it."""
    found, faults = [], []
    for criterion in [each for each in among or evidence.labels if each in evidence.labels]:
        try:
            if (panel := panel_of(evidence, named_members(evidence, criterion, name))) is None:
                raise NoThresholdError(f"No threshold can be given for a panel on {criterion}. {TOO_FEW}")
            found.append(panel)
        except (InputError, NoThresholdError) as error:
            faults.append(error)
    if faults and (among or not found):
        raise max(faults, key=lambda fault: isinstance(fault, NoThresholdError))
    return found


def _best(evidence: Evidence, criterion: str, tool: str | None) -> Scores | None:
    best = best_judge(evidence, criterion)
    own = [s for s in evidence.scores_for(criterion) if tool_of(evidence.study.judge(s.judge)) == tool]
    if tool is None or (best and best.judge in (scores.judge for scores in own)):
        return best
    rated = [scores for scores in own if len(evidence.labelled(scores).scores)]
    return max(rated, key=lambda scores: evidence.labelled(scores).auc.value or 0, default=None)


def tool_of(judge: Judge) -> str:
    prefix, slash, _ = judge.name.casefold().partition("/")
    return judge.tool.casefold() or (prefix if slash or prefix in TOOLS else "")


def choose(evidence: Evidence, request: Request) -> tuple[list[Chosen], list[str]]:
    """The rules, and a line for each criterion that is left out."""
    rubric = evidence.study.rubric
    named, asked = _named_judges(evidence, request)
    required = list(dict.fromkeys([*(rubric.require(name).name for name in request.criteria), *asked]))
    if for_pairs := [name for name in required if name not in evidence.labels]:
        raise InputError(f"{for_pairs[0]!r} is only for pairs, so it has no accepted answers to set a threshold by.")
    usable, refused = [], []
    for criterion in required or named or evidence.labels:
        best = _best(evidence, criterion, request.tool)
        judges = named.get(criterion) or ([best] if best else [])
        if not judges:
            rated = evidence.labels[criterion].counting.any()
            unscored = f"no {f'{request.tool} ' if request.tool else ''}judge scored its rated answers"
            refused.append(f"{criterion}: {unscored if rated else 'no answer drawn at random is fully rated'}.")
        for scores in judges:
            picked = request.judges_were_picked or criterion not in named
            row = threshold_row(evidence, scores, request.policy, max_error=request.max_error, picked=picked)
            if row.status == "ok" or criterion in request.typed:
                usable.append(Chosen(scores, row, picked))
            else:
                refused.append(f"{criterion} by {scores.judge} ({row.status.replace('_', ' ')}): {why_none(row)}")
    if not usable or (required and refused):
        reasons = refused or ["The rubric has no criterion with levels, and pair choices can't set a threshold."]
        raise NoThresholdError("\n".join([f"No {request.policy} threshold can be given.", *reasons]))
    if required:
        return usable, []
    usable.sort(key=lambda chosen: -(evidence.labelled(chosen.scores).auc.low or 0))
    refused += [
        f"{chosen.scores.criterion} by {chosen.scores.judge}: less well supported than the first {DEFAULT_RULES}. "
        "Name the criteria that you want with --criterion."
        for chosen in usable[DEFAULT_RULES:]
    ]
    return usable[:DEFAULT_RULES], refused


def scored_versions(evidence: Evidence, columns: Sequence[Scores]) -> list[str]:
    """The versions that all these judges scored, the one that people accepted most often first."""

    def standing(version: str) -> float:
        own = evidence.versions == version
        labels = [evidence.labels[scores.criterion] for scores in columns]
        verdicts = np.concatenate([np.nan_to_num(each.verdicts[own & each.counting], nan=0.5) for each in labels])
        return float(verdicts.mean()) if len(verdicts) else -1.0

    scored = [v for v in evidence.study.versions if all(s.given[evidence.versions == v].any() for s in columns)]
    return sorted(scored, key=standing, reverse=True)
