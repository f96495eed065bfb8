"""People's verdicts on the answers that came from a tracing tool, to be written back to it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from calibration.analysis.evidence import Evidence
from calibration.importers.tracing.reading import OWN_PREFIX
from calibration.importers.tracing.rows import ENVIRONMENT, MOMENT, SPAN_ID, TRACE_ID, TRACE_TOOL
from calibration.io.columns import snake_case
from calibration.study.model import Study
from calibration.study.production import only_answers, only_traces, without_traces
from calibration.wording import counted, number


@dataclass(frozen=True, kw_only=True)
class TraceVerdict:
    """What reviewers made of one trace on one criterion. It holds nobody's name or comment."""

    study: str
    trace_id: str
    span_id: str
    trace_time: str
    environment: str = ""
    name: str
    label: str
    # The decision, else the mean of the ratings.
    value: float
    explanation: str


def _label(verdict: float) -> str:
    if math.isnan(verdict):
        return "undecided"
    return "accepted" if verdict else "rejected"


def verdicts_for(study: Study, tool: str) -> list[TraceVerdict]:
    """A verdict for each of the tool's traces and each criterion, once all of its ratings are in."""
    ids = [item.id for item in study.items if item.extra.get(TRACE_TOOL) == tool and SPAN_ID in item.extra]
    own = only_answers(study, ids)
    found = {}
    # A trace can be in a study twice: imported, and drawn for review. The drawn one is put last, and so counts.
    for part in (without_traces(own), only_traces(own)):
        evidence = Evidence(part)
        for name, labels in evidence.labels.items():
            scale, settled = labels.criterion.scale.levels, labels.settled
            ends = f"{number(min(scale))} to {number(max(scale))}"
            for at, item in enumerate(evidence.items):
                if settled[at]:
                    label, value = _label(labels.verdicts[at]), float(labels.values[at])
                    found[item.extra[SPAN_ID], name] = TraceVerdict(
                        study=study.name,
                        trace_id=str(item.extra.get(TRACE_ID)),
                        span_id=str(item.extra[SPAN_ID]),
                        trace_time=str(item.extra.get(MOMENT)),
                        environment=str(item.extra.get(ENVIRONMENT, "")),
                        name=OWN_PREFIX + snake_case(name),
                        label=label,
                        value=value,
                        explanation=f"People's verdict: {label}, at {value:.3g} on a scale from {ends}.",
                    )
    return list(found.values())


def pushed_sentence(verdicts: Sequence[TraceVerdict], refused: int, server: str) -> str:
    traces = counted(len({each.trace_id for each in verdicts}), "trace")
    if not refused:
        return f"{server} now has {counted(len(verdicts), 'verdict')} on {traces}."
    return (
        f"{server} took {len(verdicts) - refused:,} of {counted(len(verdicts), 'verdict')} on {traces}. "
        "The others' traces may have been deleted there, or come from another server."
    )
