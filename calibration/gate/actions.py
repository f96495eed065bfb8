"""Writing a thresholds file: from a study, or with a new baseline."""

from pathlib import Path

from calibration.analysis.evidence import Evidence
from calibration.errors import InputError, NoThresholdError, Problem
from calibration.gate.baseline import gate_as_baseline, with_baseline
from calibration.gate.exports.write import Written, in_format
from calibration.gate.file import read_thresholds
from calibration.gate.making.describe import baseline_warnings, describe
from calibration.gate.making.make import Export, make_thresholds
from calibration.gate.output.text import said_of
from calibration.gate.reading import import_options, read_results
from calibration.gate.requests import BaselineRequest, ThresholdsRequest
from calibration.io.files import write_whole
from calibration.study.model import Study


def export_thresholds(study: Study, request: ThresholdsRequest, path: Path) -> Written:
    """Write thresholds from a study. A file that is there already must be one, and what the user set in it is kept."""
    has_earlier = request.written_for == "json" and path.is_file() and path.stat().st_size > 0
    export = make_thresholds(Evidence(study), request, read_thresholds(path) if has_earlier else None)
    written = in_format(export, request.written_for, per_answer=request.per_answer)
    write_whole(path, written.text)
    return written


def move_baseline(request: BaselineRequest) -> Written:
    """Make a run the baseline, if it passes the gate."""
    output = request.output or request.thresholds
    if request.written_for != "json" and output.resolve() == request.thresholds.resolve():
        raise InputError(f"--format {request.written_for} needs a file of its own. Name it with -o.")
    file = read_thresholds(request.thresholds)
    results = read_results(request.results, file.questions, import_options(request), tags=request.tags)
    verdict = gate_as_baseline(file, results, request.max_unscored)
    if not verdict.passed:
        refusal = NoThresholdError if verdict.outcome == "failed" else InputError
        raise refusal(f"The baseline stays, since only people lower the bar.\n{said_of(verdict, request)}")
    moved = with_baseline(file, results, verdict.case.completed.run)
    shown = ("new_questions", "enough_scores", "judges", "reading")
    warnings = [Problem(verdict.sentence(each)) for each in verdict.found if each.check in shown]
    export = Export(moved, tuple(describe(moved)), (*warnings, *baseline_warnings(moved)))
    written = in_format(export, request.written_for)
    write_whole(output, written.text)
    return written
