"""judgeproof from a notebook or a script: DataFrames in and out, any function as a judge, the report and the gate.

    study = judgeproof.open("judgeproof.db")
    study.add(frame, version="v3")
    study.report()

The names in `__all__` are the public interface. The statistics on plain arrays are in `calibration`.
"""

from calibration.errors import InputError, NoThresholdError
from calibration.study.records import Item as Answer
from judgeproof._gate import GateResult, gate
from judgeproof._inputs import JudgeproofWarning
from judgeproof._report import Report
from judgeproof._study import Study, open

__all__ = [
    "Answer",
    "GateResult",
    "InputError",
    "JudgeproofWarning",
    "NoThresholdError",
    "Report",
    "Study",
    "gate",
    "open",
]
