"""The command that plants faults in answers, and shows which of them each judge misses."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from annotator.cli.common import Db, StudyName, say, warn
from annotator.cli.judging import ApiBase, Concurrency, DryRun, MaxCost, Model, Options, Prices
from annotator.cli.outputs import check_output, write_file

if TYPE_CHECKING:
    from annotator.cli.judge_places import Place
    from calibration.judges.definition import Definition
    from calibration.study.model import Study
    from calibration.study.records import PlantedAnswer
    from calibration.topics.planted.stress import Stress

Source = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE_OR_FOLDER]",
        help="In place of the database: a file of answers, of which nothing is kept, or a folder to add to.",
    ),
]
Kind = Literal["entailment", "rubric", "claims", "conversation"]


def stress(
    source: Source = None,
    judge: Annotated[
        str | None, typer.Option(metavar="J", help="A judge of the study. One that judgeproof runs is run.")
    ] = None,
    kind: Annotated[Kind | None, typer.Option(help="Run a new judge of this kind. entailment needs no key.")] = None,
    model: Model = None,
    api_base: ApiBase = None,
    option: Options = None,
    criterion: Annotated[str | None, typer.Option(metavar="C", help="Else faithfulness, or the nearest.")] = None,
    threshold: Annotated[
        float | None, typer.Option(metavar="X", help="The threshold that you use now. It is kept for this judge.")
    ] = None,
    write: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the planted answers, for another tool to score.")
    ] = None,
    answers: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10_000, help="Answers to copy and edit; else 60.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", min=0, help="Draw other answers and edits.")] = None,
    examples: Annotated[int, typer.Option(metavar="N", min=0, help="Wrong verdicts to show of each kind.")] = 1,
    dismiss: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Leave out an edit that did no harm. Repeatable.")
    ] = None,
    rubric: Annotated[
        str | None, typer.Option(metavar="FILE_OR_BUILT_IN", help="For a file, or a folder without one; else rag.")
    ] = None,
    dry_run: DryRun = False,
    max_cost: MaxCost = None,
    price: Prices = None,
    concurrency: Concurrency = 8,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Plant faults in copies of your answers, and show which of them a judge misses. It needs no labels."""
    from annotator.cli.judge_places import InMemory, opened, read_file
    from annotator.cli.judge_runs import as_last_run, carry_out, connection_from
    from calibration.errors import InputError
    from calibration.judges.plan import plan_run
    from calibration.judges.run import Run
    from calibration.judges.selection import Selection
    from calibration.topics.planted.stress import usual_criterion

    check_output(write, source)
    from_file = source is not None and not source.is_dir()
    if write and from_file:
        raise InputError("Scores can come back only to a study. `judgeproof import` the file, then use --write.")
    if threshold is not None and not math.isfinite(threshold):
        raise InputError("--threshold must be a number.")
    with (
        nullcontext(read_file(source, rubric or "rag"))
        if source and from_file
        else opened(source, db, study, rubric, writing=not dry_run)
    ) as home:
        before = home.load()
        place = InMemory(before) if dry_run else home
        about = before.rubric.require(criterion).name if criterion else usual_criterion(before.rubric)
        definition = _judge_to_run(before, judge, kind, bool(model), option or (), criterion, about)
        planted = _plant(place, before, about, answers, seed)
        if dismiss:
            place.load()
            place.dismiss(dismiss)
        if write and not dry_run:
            _write(place.load(), planted, write)
        shown = [judge] if judge else []
        if definition:
            connection = as_last_run(connection_from(model, api_base, price), home, before, judge, definition.kind)
            selection = Selection(planted=True, item_ids={each.id for each in planted})
            plan = plan_run(place.load(), definition, connection, selection)
            for line in (*plan.warnings, *plan.describe()):
                warn(line)
            if dry_run:
                return
            carry_out(Run(plan, place.saver(plan, connection), concurrency, max_cost), warn)
            shown = [name for name, _ in plan.columns]
        if definition or not write:
            _report(place, shown, about if criterion else None, threshold, examples)


def _judge_to_run(
    study: "Study",
    name: str | None,
    kind: str | None,
    has_model: bool,
    options: Sequence[str],
    named_criterion: str | None,
    usual: str,
) -> "Definition | None":
    from annotator.cli.judge_runs import definition_from
    from calibration.judges.fingerprints import stored_definition

    known = stored_definition(study, name) if name else None
    if not (known or kind or has_model):
        return None
    own = known.criteria if known and not named_criterion else ()
    criteria = [usual] if usual in own or not own else own[:1]
    if known and not known.takes("criteria"):
        criteria = []
    return definition_from(study, None, options, name=name, kind=kind, criteria=criteria)


def _plant(
    place: "Place", study: "Study", criterion: str, count: int | None, seed: int | None
) -> "Sequence[PlantedAnswer]":
    """The study's planted answers; or a new draw, if it has none or one is asked for."""
    from calibration.analysis.evidence import Evidence
    from calibration.judges.planted.draw import USUAL_ANSWERS, plant, planting_sentences
    from calibration.study.planted import current_planted

    if count is None and seed is None and (known := current_planted(study)):
        return known
    planting = plant(Evidence(study), criterion, count or USUAL_ANSWERS, seed or 0)
    place.add_planted(planting.answers)
    for line in planting_sentences(planting):
        warn(line)
    return planting.answers


def _write(study: "Study", planted: "Sequence[PlantedAnswer]", path: Path) -> None:
    from calibration.study.planted import current_planted, planted_lines
    from calibration.wording import counted

    dismissed = {each.id for each in current_planted(study) if each.dismissed}
    kept = [each for each in planted if each.id not in dismissed]
    write_file(path, planted_lines(study, kept))
    say(f"Wrote {counted(len(kept), 'planted answer')} to {path}.")
    say("Score them with your judge, `judgeproof import` its results, and run `judgeproof stress` again.")


def _report(place: "Place", judges: Sequence[str], criterion: str | None, threshold: float | None, most: int) -> None:
    from calibration.analysis.evidence import Evidence
    from calibration.errors import InputError
    from calibration.study.planted import THRESHOLDS_IN_USE, thresholds_in_use
    from calibration.topics.planted.stress import all_stress
    from calibration.wording import listed

    study = place.load()
    every = all_stress(Evidence(study))
    wanted = {name.strip().casefold() for name in judges}
    found = [s for s in every if criterion in (None, s.criterion) and (not wanted or s.judge.casefold() in wanted)]
    if not found:
        raise InputError(
            f"{judges[0] if judges else 'No judge'} has {'not ' if judges else ''}scored the planted answers. Those "
            f"that have: {listed(dict.fromkeys(each.judge for each in every))}. For a judge of another tool, use "
            "--write FILE and import its results; to run one, give --model or --kind entailment."
        )
    if threshold is not None:
        chosen = _meant_by_threshold(found)
        in_use = thresholds_in_use(study)
        own = in_use.get(chosen.criterion, {}) | {chosen.judge: threshold}
        place.set_setting(THRESHOLDS_IN_USE, in_use | {chosen.criterion: own})
        found = [each.at(threshold) if each is chosen else each for each in found]
    for each in found:
        _say_result(study, each, most)
    if all(each.scores.baseline for each in found) and not judges:
        say("\nThat is only a free score. To try a judge, add --kind entailment, --model M, --judge J or --write FILE.")


def _meant_by_threshold(found: "Sequence[Stress]") -> "Stress":
    from calibration.errors import InputError

    judges = [each for each in found if not each.scores.baseline and not each.scores.members] or found
    if len({(each.criterion, each.scores.judge.removesuffix("_not_contradicted")) for each in judges}) > 1:
        raise InputError("A threshold belongs to one judge on one criterion. Choose with --judge and --criterion.")
    return judges[0]


def _say_result(study: "Study", stress: "Stress", most: int) -> None:
    from calibration.topics.planted.sections import basis_sentence, example_line, kind_sentence, stress_headline

    if not stress.rows:
        return
    say(f"\n{stress.criterion}: {stress_headline(stress.rows)}", bold=True)
    say(basis_sentence(stress.rows[0]))
    for row in stress.rows:
        say(f"  {kind_sentence(row)}")
        wrong = [each for each in stress.outcomes if each.answer.planted == row.planted and not each.as_it_should]
        for outcome in wrong[:most]:
            say(f"    Wrong on: {example_line(study.item_by_id[outcome.answer.item_id].answer, outcome)}")
