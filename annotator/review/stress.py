"""Planting faults, the lead's word on them, and putting a judge to them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from annotator.review.places import Place
from calibration.analysis.evidence import Evidence
from calibration.errors import InputError
from calibration.importers.formats import read_files
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.io.source import Source
from calibration.judges.fingerprints import stored_definition
from calibration.judges.planted.draw import USUAL_ANSWERS, plant, planting_sentences
from calibration.judges.requests import JudgeRequest, PlantRequest, StressRequest
from calibration.study.model import Study
from calibration.study.planted import THRESHOLDS_IN_USE, current_planted, dismissal, thresholds_in_use, unstored
from calibration.study.records import PlantedAnswer, Setting
from calibration.study.rubric import NO_RUBRIC, load_rubric
from calibration.study.tables import ITEMS, PLANTED, SETTINGS, Rows
from calibration.topics.planted.stress import Stress, all_stress, usual_criterion
from calibration.wording import counted, listed


def study_of_file(path: Path, rubric: str | None, warn: Callable[[str], None]) -> Study:
    """The answers and scores in any file that `import` takes, as a study of their own."""
    found = list(read_files([Source.of(path)], ImportOptions(), NO_RUBRIC))
    rows = [row for each in found if not isinstance(each, Rows) for row in each.rows]
    if not any(row.answer for row in rows) and not any(isinstance(f, Rows) and f.table is ITEMS for f in found):
        raise InputError(
            f"{path}: it holds no answers' texts to plant faults in.",
            "Give a file with the questions, the answers and their passages.",
        )
    empty = Study(name=path.stem, rubric=load_rubric(rubric or "rag"))
    try:
        merged = plan_import(empty, [path], ImportOptions()).merged
    except InputError as error:
        if rubric or error.problem.hint:
            raise
        hint = "It was read by the built-in rubric. If it holds ratings by another, give that with `--rubric`."
        raise InputError(error.problem.text, hint) from None
    # Their hints name options of `import`.
    for warning in merged.warnings:
        warn(warning.text)
    return merged.study


def with_planted_scores(study: Study, results: Path, warn: Callable[[str], None]) -> Study:
    """The study with another tool's results on its planted answers."""
    merged = plan_import(study, [results], ImportOptions()).merged
    if not merged.study.planted_scores:
        raise InputError(
            f"{results}: it holds no score of these planted answers.",
            "Score the file that --write gives, and keep the answers, --answers and --seed the same.",
        )
    for warning in merged.warnings:
        warn(warning.text)
    return merged.study


def _criterion(study: Study, request: PlantRequest) -> str:
    return study.rubric.require(request.criterion).name if request.criterion else usual_criterion(study.rubric)


def plant_faults(place: Place, evidence: Evidence, request: PlantRequest) -> tuple[Sequence[PlantedAnswer], list[str]]:
    """The study's planted answers; or a new draw, if it has none or one is asked for. Also sentences on what is new."""
    study = evidence.study
    if request.answers is None and request.seed is None and (known := current_planted(study)):
        return known, []
    planting = plant(evidence, _criterion(study, request), request.answers or USUAL_ANSWERS, request.seed or 0)
    new = unstored(study.planted, planting.answers)
    place.add(PLANTED, new, "stress", f"Planted {counted(len(new), 'answer')}")
    return planting.answers, planting_sentences(planting) if new else ["These answers have their faults already."]


def set_dismissed(place: Place, ids: Sequence[str], *, dismissed: bool = True) -> None:
    """Take planted answers out of every figure, or put them back."""
    rows = dismissal(place.load(), ids, dismissed=dismissed)
    summary = f"{'Dismissed' if dismissed else 'Restored'} {counted(len(rows), 'planted answer')}"
    place.add(PLANTED, rows, "dismissal", summary)


def keep_threshold(place: Place, stress: Stress, threshold: float | None) -> None:
    """Note the threshold at which this judge is used today, or that there is none."""
    in_use = thresholds_in_use(stress.evidence.study)
    own = {judge: value for judge, value in in_use.get(stress.criterion, {}).items() if judge != stress.judge}
    if threshold is not None:
        own[stress.judge] = threshold
    if own != in_use.get(stress.criterion, {}):
        setting = Setting(name=THRESHOLDS_IN_USE, value=in_use | {stress.criterion: own})
        place.add(SETTINGS, [setting], "stress", f"Set the {THRESHOLDS_IN_USE}")


def judging_for(study: Study, request: StressRequest, planted: Sequence[PlantedAnswer]) -> JudgeRequest | None:
    """The run that scores these planted answers. None if the request names no judge that judgeproof can run."""
    known = stored_definition(study, request.judge) if request.judge else None
    if not (known or request.kind or request.model):
        return None
    usual, own = _criterion(study, request), known.criteria if known and not request.criterion else ()
    criteria = (usual,) if usual in own or not own else own[:1]
    return request.as_request(JudgeRequest).but(
        name=request.judge,
        criteria=() if known and not known.takes("criteria") else criteria,
        planted=True,
        item_ids=frozenset(each.id for each in planted),
    )


def stress_results(place: Place, request: StressRequest, judges: Sequence[str]) -> list[Stress]:
    """What these judges, or else all, made of the planted answers. The request's threshold is used, and kept."""
    study = place.load()
    every, criterion = all_stress(Evidence(study)), _criterion(study, request) if request.criterion else None
    wanted = {name.strip().casefold() for name in judges}
    found = [s for s in every if criterion in (None, s.criterion) and (not wanted or s.judge.casefold() in wanted)]
    if not found:
        others = f" Those that have: {listed(dict.fromkeys(each.judge for each in every))}." if every else ""
        raise InputError(
            f"{f'{judges[0]} has not' if judges else 'No judge has'} scored the planted answers.{others}",
            "For a judge of another tool, use --write FILE and have it score that; to run one, give --model or --kind "
            "entailment.",
        )
    if request.threshold is None:
        return found
    chosen = _meant_by_threshold(found)
    keep_threshold(place, chosen, request.threshold)
    return [each.at(request.threshold) if each is chosen else each for each in found]


def _meant_by_threshold(found: Sequence[Stress]) -> Stress:
    judges = [each for each in found if not each.scores.baseline and not each.scores.members] or found
    if len({(each.criterion, each.scores.judge.removesuffix("_not_contradicted")) for each in judges}) > 1:
        raise InputError("A threshold belongs to one judge on one criterion. Choose with --judge and --criterion.")
    return judges[0]
