"""The commands that run a judge, improve one, and show which planted faults it misses."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli.common import Db, StudyName, say, warn
from annotator.cli.outputs import check_output, write_file
from annotator.cli.requests import takes
from calibration.errors import InputError
from calibration.judges.requests import ImproveRequest, JudgeRequest, StressRequest

if TYPE_CHECKING:
    from calibration.study.model import Study
    from calibration.study.records import PlantedAnswer
    from calibration.topics.planted.stress import Stress

Answers = Annotated[
    Path | None,
    typer.Argument(metavar="[FOLDER]", help="A folder with items.jsonl to add scores to, in place of the database."),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Print the calls and their estimated cost, and make none.")]


@takes(JudgeRequest)
def judge(
    request: JudgeRequest,
    folder: Answers = None,
    rubric: Annotated[
        str | None, typer.Option(metavar="FILE_OR_BUILT_IN", help="For a folder without a rubric.yaml.")
    ] = None,
    dry_run: DryRun = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Score answers with a model. Each result is stored as it arrives, and a rerun does only what is missing."""
    from annotator.cli.judge_runs import carry_out, opened
    from calibration.analysis.evidence import Evidence
    from calibration.judges.plan import plan_judging
    from calibration.judges.repeatability import repeatability, repeatability_sentence
    from calibration.judges.run import JudgeRun

    with opened(folder, db, study, rubric, writing=not dry_run) as place:
        plan = plan_judging(place.load(), request, place.addresses())
        for warning in plan.warnings:
            warn(warning)
        for line in plan.describe():
            say(line)
        if dry_run:
            return
        carry_out(JudgeRun(plan, place.saver(plan), request.concurrency, request.max_cost))
        if request.repeats > 1:
            evidence = Evidence(place.load())
            for column in plan.columns:
                if found := repeatability(evidence, *column):
                    say(repeatability_sentence(found))


@takes(ImproveRequest)
def improve(
    request: ImproveRequest,
    folder: Answers = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Also write the new judge as YAML.")
    ] = None,
    dry_run: DryRun = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Propose a new judge from where it and people disagree. Exits 0 if it is better on held-out answers, else 1."""
    from annotator.cli.judge_runs import carry_out, opened
    from calibration.io.yaml_files import yaml_text
    from calibration.judges.run import JudgeRun
    from calibration.judges.tuning.improve import improvement_of
    from calibration.judges.tuning.split import held_out_sentences, shortfall_sentence

    check_output(output, folder)
    with opened(folder, db, study, writing=not dry_run) as place:
        improvement, spent = improvement_of(place.load(), request), 0.0
        say(improvement.tuning_split.summary)
        if shortfall := improvement.tuning_split.shortfall:
            if not request.anyway:
                raise InputError(f"{shortfall_sentence(shortfall)} Nothing was spent; --anyway goes ahead.")
            warn(shortfall_sentence(shortfall))
        for line in improvement.describe():
            say(line)
        if dry_run:
            return
        if not improvement.proposed:
            improvement, spent = improvement.propose(request.max_cost)
        plan, new = improvement.plan(), improvement.definition
        save = place.saver(plan)
        save(list(map(plan.engine.as_run, plan.judges)))
        say(f"\nGuidance of {new.name}, with {len(new.examples)} of the answers as examples:", bold=True)
        say(f"{new.guidance}\n")
        if output:
            write_file(output, yaml_text(new.to_tree()))
        carry_out(JudgeRun(plan, save, request.concurrency, request.max_cost, cost=spent))
        result = improvement.result(place.load(), plan.columns[0][0])
    for line in held_out_sentences(result):
        say(line)
    if result.better:
        say(f"To score the other answers, run `judgeproof judge` with --name {new.name}.")
    raise typer.Exit(0 if result.better else 1)


@takes(StressRequest)
def stress(
    request: StressRequest,
    source: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE_OR_FOLDER]",
            help="In place of the database: a file of answers, of which nothing is kept, or a folder to add to.",
        ),
    ] = None,
    write: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the planted answers, for another tool to score.")
    ] = None,
    scores: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With a file of answers: that tool's results on them.")
    ] = None,
    examples: Annotated[int, typer.Option(metavar="N", min=0, help="Wrong verdicts to show of each kind.")] = 1,
    rubric: Annotated[
        str | None, typer.Option(metavar="FILE_OR_BUILT_IN", help="For a file, or a folder without one; else rag.")
    ] = None,
    dry_run: DryRun = False,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Plant faults in copies of your answers, and show which of them a judge misses. It needs no labels."""
    from annotator.cli.judge_runs import carry_out, opened
    from annotator.review import stress as action
    from annotator.review.places import InMemory
    from calibration.analysis.evidence import Evidence
    from calibration.judges.plan import plan_judging
    from calibration.judges.run import JudgeRun

    check_output(write, source, scores)
    file = source if source and not source.is_dir() else None
    if scores and not file:
        raise InputError("--scores is for a file of answers. A study takes the results with `judgeproof import`.")
    with (
        nullcontext(InMemory(action.study_of_file(file, rubric, warn)))
        if file
        else opened(source, db, study, rubric, writing=not dry_run)
    ) as home:
        before = home.load()
        place = InMemory(before) if dry_run else home
        planted, said = action.plant_faults(place, Evidence(before), request)
        for line in said:
            warn(line)
        if scores:
            place = InMemory(action.with_planted_scores(place.load(), scores, warn))
        if request.dismiss:
            action.set_dismissed(place, request.dismiss)
        if write and not dry_run:
            _write_planted(place.load(), planted, write, is_for_file=bool(file))
        shown = [request.judge] if request.judge else []
        if judging := action.judging_for(before, request, planted):
            plan = plan_judging(place.load(), judging, home.addresses())
            for line in (*plan.warnings, *plan.describe()):
                warn(line)
            if dry_run:
                return
            carry_out(JudgeRun(plan, place.saver(plan), request.concurrency, request.max_cost), warn)
            shown = [name for name, _ in plan.columns]
        if judging or not write:
            _say_stress(action.stress_results(place, request, shown), examples, is_chosen=bool(shown), file=file)


def _write_planted(study: "Study", planted: "Sequence[PlantedAnswer]", path: Path, *, is_for_file: bool) -> None:
    from calibration.study.planted import current_planted, planted_lines
    from calibration.wording import counted

    dismissed = {each.id for each in current_planted(study) if each.dismissed}
    kept = [each for each in planted if each.id not in dismissed]
    write_file(path, planted_lines(study, kept))
    say(f"Wrote {counted(len(kept), 'planted answer')} to {path}.")
    if is_for_file:
        say("Score them with your judge, and run this again with --scores RESULTS in place of --write.")
    else:
        say("Score them with your judge, `judgeproof import` its results, and run `judgeproof stress` again.")


def _say_stress(found: "Sequence[Stress]", examples: int, *, is_chosen: bool, file: Path | None) -> None:
    from calibration.topics.planted.sections import basis_sentence, example_line, kind_sentence, stress_headline
    from calibration.wording import listed

    study = found[0].evidence.study
    is_only_free = not is_chosen and all(each.scores.baseline for each in found)
    own = dict.fromkeys(score.judge for score in study.scores if score.criterion == found[0].criterion)
    if is_only_free and own:
        say(f"Not tried yet, since it has to score the planted answers itself: {listed(own)}.", bold=True)
        back = "with --scores RESULTS" if file else "once you have imported its results"
        say(f"Add --write planted.jsonl, have your judge score that file, and run this again {back}.")
    for each in (each for each in found if each.rows):
        say(f"\n{each.criterion}: {stress_headline(each.rows)}", bold=True)
        say(basis_sentence(each.rows[0]))
        for row in each.rows:
            say(f"  {kind_sentence(row)}")
            wrong = [one for one in each.outcomes if one.answer.planted == row.planted and not one.as_it_should]
            for outcome in wrong[:examples]:
                say(f"    Wrong on: {example_line(study.item_by_id[outcome.answer.item_id].answer, outcome)}")
    if is_only_free:
        say("\nThat is only a free score. To try a judge, add --kind entailment, --model M, --judge J or --write FILE.")
