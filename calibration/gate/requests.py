"""What `thresholds`, `gate`, `baseline` and `release` are asked."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from calibration.importers.options import READ_AS, ReadRequest
from calibration.io.source import Source
from calibration.request import Flag, Request
from calibration.wording import printable

Format = Literal["json", "deepeval", "ragas", "promptfoo"]
_FORMAT = Flag(None, "For `gate`, or for that tool without judgeproof.", "--format")


class RunRequest(ReadRequest):
    """A run, and how it is read."""

    results: Annotated[
        Path | Source, Flag("RESULTS", "A tool's results, a table, or a folder with items.jsonl and scores.csv.", "")
    ]
    thresholds: Annotated[Path, Flag("FILE", "What `thresholds` wrote.")]
    max_unscored: Annotated[float, Field(ge=0, le=1), Flag("R", "The share of scores that may have failed.")] = 0.1
    tags: Annotated[Path | Source | None, Flag("FILE", "A table with the tags of new questions.")] = None

    def command(self, name: str) -> str:
        """The `baseline` or `release` command that reads the run as this does."""
        request: Request = self.as_request(BaselineRequest) if name == "baseline" else self.as_request(ReleaseRequest)
        return printable(shlex.join(["judgeproof", name, *request.words()]))


class GateRequest(RunRequest):
    baseline: Annotated[Path | Source | None, Flag("RESULTS", "Compare with these instead.")] = None
    unpaired: Annotated[bool, Flag(None, "The run is on other questions.")] = False


class BaselineRequest(RunRequest):
    format: Annotated[str | None, Flag("NAME", READ_AS, "--results-format")] = None
    output: Annotated[Path | None, Flag("FILE", "Write here, not over the thresholds.", short="-o")] = None
    written_for: Annotated[Format, _FORMAT] = "json"


class ReleaseRequest(RunRequest):
    baseline: Annotated[Path | Source | None, Flag("RESULTS", "The baseline's results, if the study lacks them.")] = (
        None
    )
    questions: Annotated[int | None, Field(ge=0), Flag("N", "Read this many, not until it is clear.")] = None
    more: Annotated[bool, Flag(None, "Add 20 questions, or that many, to a check that has begun.")] = False
    seed: Annotated[int | None, Field(ge=0, lt=2**31), Flag("S", "Repeats a draw.")] = None
    accept: Annotated[str | None, Flag("REASON", "Accept it, and move the file's baseline and anchor.")] = None
    reject: Annotated[str | None, Flag("REASON", "Reject it, and put the file back if it had moved.")] = None
    override: Annotated[bool, Flag(None, "Accept it against the advice. That is recorded.")] = False


class ThresholdsRequest(Request):
    """What a thresholds file is to hold. What is not given stays as the file has it."""

    criteria: Annotated[
        tuple[str, ...], Flag("C", "Gate on this, or on `declines` or a figure like `recall@5`.", "--criterion")
    ] = ()
    judges: Annotated[tuple[str, ...], Flag("[CRITERION=]J", "Use this judge, `panel` or `panel:A+B`.", "--judge")] = ()
    baseline_version: Annotated[
        str | None, Flag("V", "Else the file's, the last accepted release, or the one that is clearly ahead.")
    ] = None
    policy: Annotated[Literal["balanced", "cautious", "lenient"], Flag(None, "How thresholds are fitted.")] = "balanced"
    max_error: Annotated[float, Flag("R", "The promise of `cautious` or `lenient`.")] = 0.1
    max_drop: Annotated[
        float, Field(ge=0, lt=100), Flag("POINTS", "The smallest drop in accepted answers that fails a run.")
    ] = 3
    min_pass_rate: Annotated[float | None, Field(ge=0, le=1), Flag("R", "Also fail a run below this.")] = None
    must_pass: Annotated[tuple[str, ...], Flag("TAG", "One bad answer here fails a run.")] = ()
    written_for: Annotated[Format, _FORMAT] = "json"
    per_answer: Annotated[bool, Flag(None, "In a tool's format, assert on each answer and not on the run.")] = False
    # The named judges were picked by looking at these labels, as on the Thresholds page.
    judges_were_picked: bool = False
    # What the lead typed in place of a fitted `threshold` or `must_pass_threshold`, by criterion.
    typed: Mapping[str, Mapping[str, float]] = {}
