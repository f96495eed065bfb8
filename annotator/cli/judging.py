"""The commands that run a model judge, and improve one."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from annotator.cli.common import Db, StudyName, say, warn
from annotator.cli.outputs import check_output, write_file

Answers = Annotated[
    Path | None,
    typer.Argument(metavar="[FOLDER]", help="A folder with items.jsonl to add scores to, in place of the database."),
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="M",
        help="As litellm names it, such as openai/gpt-5.4-mini; for entailment, a hub name or a folder.",
    ),
]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="K=V", help="Such as seed=1, or temperature=none. Repeatable.")
]
ApiBase = Annotated[str | None, typer.Option("--api-base", metavar="URL", help="The address of your own server.")]
Prices = Annotated[
    tuple[float, float] | None,
    typer.Option("--price", metavar="IN OUT", help="US dollars for a million tokens, where litellm doesn't know."),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Print the calls and their estimated cost, and make none.")]
MaxCost = Annotated[float | None, typer.Option("--max-cost", metavar="USD", min=0, help="Stop before spending more.")]
Concurrency = Annotated[int, typer.Option("--concurrency", metavar="N", min=1, max=256, help="Calls at a time.")]
Timeout = Annotated[float, typer.Option("--timeout", metavar="SECONDS", min=0.1, max=3600, help="For each attempt.")]
Retries = Annotated[
    int, typer.Option("--retries", metavar="N", min=0, max=20, help="After a rate limit, server error or time-out.")
]
Kind = Literal["rubric", "claims", "passages", "declines", "pairs", "tree", "conversation", "entailment"]


def judge(
    folder: Answers = None,
    model: Model = None,
    api_base: ApiBase = None,
    criterion: Annotated[list[str] | None, typer.Option(metavar="C", help="Score this. Repeatable.")] = None,
    name: Annotated[
        str | None, typer.Option(metavar="JUDGE", help="Names a new judge, or runs one that is known.")
    ] = None,
    kind: Annotated[Kind | None, typer.Option(help="The kind of judge; else rubric. entailment needs no key.")] = None,
    definition: Annotated[Path | None, typer.Option(metavar="FILE", help="The judge, described in YAML.")] = None,
    weighted: Annotated[bool, typer.Option("--weighted", help="Weight the levels by token probabilities.")] = False,
    option: Options = None,
    rubric: Annotated[
        str | None, typer.Option(metavar="FILE_OR_BUILT_IN", help="For a folder without a rubric.yaml.")
    ] = None,
    version: Annotated[list[str] | None, typer.Option(metavar="V", help="Only this version. Repeatable.")] = None,
    rated: Annotated[bool, typer.Option("--rated", help="Only what people have rated, or been given.")] = False,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only so many answers or pairs.")] = None,
    repeats: Annotated[
        int, typer.Option(metavar="N", min=1, max=20, help="Ask N times, to see how often it contradicts itself.")
    ] = 1,
    retry_failed: Annotated[bool, typer.Option("--retry-failed", help="Pay again for unusable replies.")] = False,
    dry_run: DryRun = False,
    max_cost: MaxCost = None,
    price: Prices = None,
    concurrency: Concurrency = 8,
    timeout: Timeout = 120,
    retries: Retries = 4,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Score answers with a model. Each result is stored as it arrives, and a rerun does only what is missing."""
    from annotator.cli.judge_places import opened
    from annotator.cli.judge_runs import as_last_run, carry_out, connection_from, definition_from
    from calibration.analysis.evidence import Evidence
    from calibration.judges.plan import plan_run
    from calibration.judges.repeatability import repeatability, repeatability_sentence
    from calibration.judges.run import Run
    from calibration.judges.selection import Selection

    selection = Selection(versions=version or (), rated=rated, limit=limit, repeats=repeats, retry_failed=retry_failed)
    with opened(folder, db, study, rubric, writing=not dry_run) as place:
        answers = place.load()
        flags = {"name": name, "kind": kind, "criteria": criterion, "weighted": weighted}
        described = definition_from(answers, definition, option or (), **flags)
        connection = connection_from(model, api_base, price, timeout, retries)
        connection = as_last_run(connection, place, answers, name, described.kind)
        plan = plan_run(answers, described, connection, selection)
        for warning in plan.warnings:
            warn(warning)
        for line in plan.describe():
            say(line)
        if dry_run:
            return
        carry_out(Run(plan, place.saver(plan, connection), concurrency, max_cost))
        if repeats > 1:
            evidence = Evidence(place.load())
            for column in plan.columns:
                if found := repeatability(evidence, *column):
                    say(repeatability_sentence(found))


def improve(
    model: Annotated[str, typer.Option(metavar="M", help="As litellm names it, such as openai/gpt-5.4-mini.")],
    judge: Annotated[str, typer.Option(metavar="J", help="The judge to improve.")],
    folder: Answers = None,
    api_base: ApiBase = None,
    criterion: Annotated[str | None, typer.Option(metavar="C", help="Where the judge scores several.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Also write the new judge as YAML.")
    ] = None,
    cases: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="Disagreements to show the model.")] = 10,
    anyway: Annotated[bool, typer.Option("--anyway", help="Propose although the labels can't test it.")] = False,
    dry_run: DryRun = False,
    max_cost: MaxCost = None,
    price: Prices = None,
    concurrency: Concurrency = 8,
    timeout: Timeout = 120,
    retries: Retries = 4,
    db: Db = None,
    study: StudyName = None,
) -> None:
    """Propose a new judge from where it and people disagree. Exits 0 if it is better on held-out answers, else 1."""
    from annotator.cli.judge_places import opened
    from annotator.cli.judge_runs import carry_out, connection_from
    from calibration.errors import InputError
    from calibration.io.yaml_files import yaml_text
    from calibration.judges.run import Run
    from calibration.judges.tuning.improve import improvement_of
    from calibration.judges.tuning.split import held_out_sentences, shortfall_sentence

    check_output(output, folder)
    connection = connection_from(model, api_base, price, timeout, retries)
    with opened(folder, db, study, writing=not dry_run) as place:
        improvement, spent = improvement_of(place.load(), judge, criterion, connection, cases), 0.0
        say(improvement.tuning_split.summary)
        if shortfall := improvement.tuning_split.shortfall:
            if not anyway:
                raise InputError(f"{shortfall_sentence(shortfall)} Nothing was spent; --anyway goes ahead.")
            warn(shortfall_sentence(shortfall))
        for line in improvement.describe():
            say(line)
        if dry_run:
            return
        if not improvement.proposed:
            improvement, spent = improvement.propose(max_cost)
        plan, new = improvement.plan(), improvement.definition
        save = place.saver(plan, connection)
        save(list(map(plan.engine.as_run, plan.judges)))
        say(f"\nGuidance of {new.name}, with {len(new.examples)} of the answers as examples:", bold=True)
        say(f"{new.guidance}\n")
        if output:
            write_file(output, yaml_text(new.to_tree()))
        carry_out(Run(plan, save, concurrency, max_cost, cost=spent))
        result = improvement.result(place.load(), plan.columns[0][0])
    for line in held_out_sentences(result):
        say(line)
    if result.better:
        say(f"To score the other answers, run `judgeproof judge` with --name {new.name}.")
    raise typer.Exit(0 if result.better else 1)
