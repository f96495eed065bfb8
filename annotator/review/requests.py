"""What `batch` and `review-traces` are asked."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from calibration.monitoring.requests import TraceSample
from calibration.request import Flag, Request
from calibration.wording import listed

Unit = Literal["questions", "answers"]
Strata = Literal["tag", "version", "score"]
Aim = Literal["disagreement", "threshold"]


class Assignment(Request):
    """Who reads what is drawn, and what they are asked."""

    overlap: Annotated[int, Field(ge=1, title="Reviewers for each task"), Flag("K", "Reviewers for each task.")] = 2
    criteria: Annotated[tuple[str, ...], Flag("C", "Ask only this.", "--criterion")] = ()
    reviewers: Annotated[tuple[str, ...], Flag("NAME", "Only these people.", "--reviewer")] = ()


class TraceReviewRequest(Assignment, TraceSample):
    """Traces to draw from production, and who reads them."""


class BatchRequest(Assignment):
    """A batch of the study's answers. One of `size`, `minutes` and `new_answers` is given."""

    unit: Unit | None = None
    size: int | None = None
    # Go on drawing until `size` of those drawn still need rating.
    count_new: bool = False
    # This many answers that have no label at random yet, whatever the unit.
    new_answers: int | None = None
    minutes: Annotated[int | None, Field(ge=1), Flag("N", "As much as each reviewer does in this time.")] = None
    # The draw is aimed, unless `strata` spread it evenly.
    adaptive: Annotated[
        bool, Flag(None, "Favour answers that look bad, and ask a second opinion only where it matters.")
    ] = False
    seed: Annotated[int | None, Field(ge=0, le=2**31 - 1), Flag("S", "Repeats a draw.")] = None
    passages: Annotated[bool, Flag(None, "Also ask whether each passage is relevant.")] = False
    versions: Annotated[tuple[str, ...], Flag("V", "Only these versions.", "--version")] = ()
    strata: Annotated[Strata | None, Flag(None, "Spread it in proportion.", "--stratify")] = None
    tags: Annotated[tuple[str, ...], Flag("T", "Target this tag.", "--tag")] = ()
    aim: Annotated[
        Aim | None,
        Flag(None, "Target judges that disagree, or scores near the threshold.", "--target"),
    ] = None
    name: Annotated[str | None, Field(title="Name of the batch"), Flag("NAME", "The batch's name.")] = None
    # Only these answers, which the lead picked.
    item_ids: Sequence[str] = ()

    @property
    def targeted(self) -> bool:
        return bool(self.tags or self.aim or self.item_ids)

    @property
    def only_new(self) -> bool:
        return self.adaptive or self.new_answers is not None

    @property
    def aimed(self) -> bool:
        return self.adaptive and not self.strata

    @property
    def method(self) -> str:
        aims = {"disagreement": "judges that disagree", "threshold": "near the threshold"}
        parts = [f"tagged {listed(self.tags)}"] if self.tags else []
        parts += [aims[self.aim]] if self.aim else []
        parts += [f"spread by {self.strata}"] if self.strata else []
        parts += ["likelier where answers look bad"] if self.aimed else []
        parts += ["second opinions where they matter"] if self.adaptive else []
        return ", ".join(parts + ([f"of {listed(self.versions)}"] if self.versions else []))
