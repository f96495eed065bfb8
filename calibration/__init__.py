"""Measure how far an LLM judge agrees with people, and choose thresholds whose error rates are known.

The names in `__all__` are the public interface. The modules behind them may change.
"""

from calibration.errors import InputError
from calibration.gate.testing import assert_gate
from calibration.report.build import build_report
from calibration.report.model import Report
from calibration.stats.agreement import krippendorff_alpha
from calibration.stats.estimate import Estimate
from calibration.stats.pass_rate import estimate_pass_rate
from calibration.stats.thresholds import Threshold, recommend_threshold
from calibration.study.folder import read_study
from calibration.study.model import Study

__all__ = [
    "Estimate",
    "InputError",
    "Report",
    "Study",
    "Threshold",
    "assert_gate",
    "build_report",
    "estimate_pass_rate",
    "krippendorff_alpha",
    "read_study",
    "recommend_threshold",
]
