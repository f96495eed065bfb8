"""Starting a model judge, after a look at what it will cost, and watching it go."""

from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.hints import for_page
from annotator.app.options import ask_for_the_rest
from annotator.review.access import Lead, NoAccessError
from annotator.review.judge_runs import (
    BackgroundRequest,
    BackgroundRun,
    forget_unfinished,
    latest_run,
    start_run,
    unfinished_request,
)
from annotator.review.lead_view import LeadView, lead_view
from annotator.review.places import InDatabase
from calibration.errors import InputError
from calibration.io.yaml_files import MAX_YAML_BYTES, parse_yaml
from calibration.judges.cost import dollars
from calibration.judges.definition import OPTIONS
from calibration.judges.entailment.engine import DEFAULT_MODEL
from calibration.judges.fingerprints import stored_definition
from calibration.judges.kinds.choose import usual_criteria
from calibration.judges.plan import RunPlan
from calibration.judges.repeatability import repeatability, repeatability_sentence
from calibration.judges.run import PATIENCE_SECONDS
from calibration.request import parse_pairs
from calibration.study.model import Study
from calibration.study.plain import json_text
from calibration.wording import counted, listed

_KINDS = {
    "rubric": "Gives each answer one of the reviewers' own levels.",
    "entailment": "Checks each sentence against the passages, with a small model on this machine. It needs no key.",
    "claims": "Splits each answer into claims, and checks each against the passages.",
    "passages": "Says which passages are relevant and, given a reference, their recall and precision.",
    "declines": "Says whether each answer says that it doesn't know, for a gate on unanswerable questions.",
    "pairs": "Picks the better of two answers, in both orders.",
    "conversation": "Rates each turn, or the conversation so far, as the criterion asks.",
    "tree": "Follows your yes/no questions to a level.",
}
_TREE = """question: Does the answer go against the passages?
yes: {low:g}
no:
  question: Does it state anything that they don't?
  yes: {middle:g}
  no: {high:g}
"""
_ANSWERS = {"all": "All", "rated": "Those that reviewers have rated, or been given", "planted": "The planted ones"}
# The options that have fields of their own here, or go into the judge's definition.
_ASKED_APART = "model api_base max_cost price rated planted criteria name kind definition weighted options".split()
_TRY = "Try one answer first"


def show(lead: Lead) -> None:
    view = parts.open_page(lead)
    if not view.whole.items:
        parts.headline("There are no answers to judge yet.")
        parts.page_link("import", "Import answers")
        return
    latest = latest_run(lead)
    going = bool(latest and latest.going)
    unfinished = None if going else unfinished_request(lead)
    with st.container():
        if going:
            _watch(lead)
        elif latest:
            _outcome(lead, latest)
        elif not unfinished:
            parts.headline("Have a judge score your answers. You see the cost before anything is sent.")
        if unfinished:
            _offer_to_resume(lead, view, unfinished)
    with parts.errors_shown():
        # Also drawn during a run, or its settings would be gone afterwards.
        request = _ask(lead, view.whole)
        with st.container(border=True):
            if going:
                parts.sentences("The next run can start when this one has ended.")
            elif request.model:
                _offer(lead, view, request)
            else:
                parts.sentences("Name a model to see what the run would cost. Nothing is sent until you start it.")
    parts.sentences(
        "Once reviewers have rated, `judgeproof improve` proposes a better judge from where it and they disagree.",
        quiet=True,
    )


def show_latest_run(lead: Lead) -> bool:
    """On another screen: a run that is going, or what went wrong with the last. Whether one is going."""
    if (latest := latest_run(lead)) and latest.going:
        _watch(lead)
    elif latest and (latest.run.stopped or latest.run.failures()):
        _outcome(lead, latest)
    return bool(latest and latest.going)


def offer_run(lead: Lead, view: LeadView, request: BackgroundRequest, words: str) -> None:
    if (plan := _describe_plan(view, request)).jobs:
        _start_button(lead, request, plan, words)


@st.fragment(run_every=1)
def _watch(lead: Lead) -> None:
    try:
        latest = latest_run(lead)
    except NoAccessError:
        latest = None
    if latest is None or not latest.going:
        st.rerun()
    run = latest.run
    with st.container(border=True):
        parts.sentences(run.plan.describe()[0], f"Model: {run.engine.model}. Started by {latest.started_by}.")
        st.progress(run.done / max(1, run.total), parts.label(run.standing))
        if run.stopped:
            parts.sentences("Waiting for the calls under way…")
        else:
            st.button("Stop the run", on_click=lambda: run.stop(f"{lead.name} stopped it.", patience=PATIENCE_SECONDS))
        parts.sentences(*filter(None, [run.forecast]))
        for line in filter(None, [delay.sentence if (delay := run.delay) else "", *map(for_page, run.failures())]):
            parts.callout(line, "warning")
    parts.sentences("You can leave this page. The run goes on, and each result is stored as it arrives.", quiet=True)


def _outcome(lead: Lead, latest: BackgroundRun) -> None:
    run = latest.run
    if run.stopped:
        parts.callout(f"Stopped at {run.standing}. {for_page(run.stopped)}", "warning")
    elif run.has_scores:
        parts.callout(" ".join(["Finished.", *run.describe()]), "warning" if run.failures() else "success")
    else:
        parts.callout("The judge gave no usable score.", "error")
    for problem in run.failures():
        parts.callout(for_page(problem), "warning")
    for column in run.plan.columns if run.plan.repeats > 1 else ():
        if found := repeatability(lead_view(lead).evidence, *column):
            parts.sentences(repeatability_sentence(found))
    if run.has_scores and run.plan.planted:
        parts.page_link("judges#faults", "See which planted faults it misses")
    elif run.has_scores:
        parts.page_link("judges", "See how far it agrees with your reviewers")


def _offer_to_resume(lead: Lead, view: LeadView, request: BackgroundRequest) -> None:
    with st.container(border=True):
        parts.heading("The last run didn't finish")
        with parts.errors_shown():
            plan = _describe_plan(view, request)
            if request.max_cost is not None:
                parts.sentences(f"It has spent {dollars(request.spent)} of that.")
            if plan.jobs and request.can_pay_for_more(plan):
                _start_button(lead, request, plan, "Resume")
            elif plan.jobs:
                parts.callout("The next judging could pass the limit. To spend more, start a new run below.")
        st.button("Leave it", type="tertiary", on_click=forget_unfinished, args=(lead,))


def _offer(lead: Lead, view: LeadView, request: BackgroundRequest) -> None:
    plan = _describe_plan(view, request)
    if not plan.jobs:
        return
    _start_button(lead, request, plan, "Start")
    if plan.engine.remote and not plan.kept and len(plan.jobs) > 1:
        one = request.but(limit=1)
        _start_button(lead, one, one.plan(view.whole), _TRY)


def _describe_plan(view: LeadView, request: BackgroundRequest) -> RunPlan:
    with st.spinner("Working out the calls…", show_time=True):
        plan = request.plan(view.whole)
    for line in plan.describe():
        parts.sentences(line)
    for line in plan.warnings:
        parts.callout(line, "warning")
    if plan.jobs and plan.engine.remote:
        limit = [] if request.max_cost is None else [f"It stops before spending more than {dollars(request.max_cost)}."]
        parts.sentences(f"The answers and their passages go to {request.api_base or 'the provider'}.", *limit)
    return plan


def _start_button(lead: Lead, request: BackgroundRequest, plan: RunPlan, words: str) -> None:
    """A click counts only for the offer that was on the screen. It can arrive together with a changed setting."""
    offer, clicked = request.offer_id(plan), f"offer taken by {words}"
    tone: Any = "secondary" if words == _TRY else "primary"
    st.button(words, type=tone, key=f"{words} {offer}", on_click=st.session_state.update, args=({clicked: offer},))
    taken = st.session_state.pop(clicked, None)
    if taken == offer:
        with st.spinner("Getting the model ready…", show_time=True):
            start_run(lead, request, plan)
        parts.after_rerun(f"Started: {counted(plan.size.calls, 'call' if plan.engine.remote else 'answer')}.", "info")
        st.rerun()
    if taken:
        parts.callout("Nothing was started, because the settings have just changed. Check the new estimate.", "warning")


def _ask(lead: Lead, study: Study) -> BackgroundRequest:
    known = {judge.name: found for judge in study.judges if (found := stored_definition(study, judge.name))}
    first, second, third = st.columns([2, 3, 3])
    chosen = first.selectbox(
        "Judge", [*_KINDS, *known], key="judge kind", format_func=lambda name: name if name in known else name.title()
    )
    local = (known[chosen].kind if chosen in known else chosen) == "entailment"
    model = second.text_input(
        "Model",
        study.judge(chosen).model or (DEFAULT_MODEL if local else ""),
        placeholder="openai/gpt-5.4-mini",
        help="As litellm names it. Its key comes from the environment where judgeproof is served.",
        disabled=local,
    ).strip()
    address = "" if local else _ask_address(lead, third, model)
    definition, tree = (known[chosen].to_tree(), "") if chosen in known else _describe(study, chosen)
    choices: list[Any] = [name for name in _ANSWERS if name != "planted" or study.planted]
    asked = st.query_params.get("answers")
    start = choices.index(asked) if asked in choices else 0
    answers = st.radio("Answers", choices, start, format_func=_ANSWERS.__getitem__, horizontal=True)
    request = BackgroundRequest.of(
        model=model, api_base=address, rated=answers == "rated", planted=answers == "planted"
    )
    request = request if local else _ask_of_hosted(study, request, definition)
    if definition.get("criteria") == []:
        raise InputError("Choose at least one criterion.")
    if tree:
        definition["tree"] = parse_yaml(tree, "The questions")
    return request.but(definition=definition)


def _ask_address(lead: Lead, column: Any, model: str) -> str:
    """It starts as the address that the model last ran on, so that its answers don't go to a provider by mistake."""
    last = InDatabase(lead).addresses().get(model, "")
    if last and st.session_state.get("address is of") != model and not st.session_state.get("judge address"):
        st.session_state["judge address"] = last
    st.session_state["address is of"] = model
    typed: str = column.text_input(
        "Address of your own server", key="judge address", placeholder="None: the provider's"
    )
    if last and not typed.strip():
        parts.callout(f"{model} last ran at {last}. Without an address, the answers go to its provider.", "warning")
    return typed.strip()


def _ask_of_hosted(study: Study, request: BackgroundRequest, definition: dict[str, Any]) -> BackgroundRequest:
    """The settings that only a model behind an API has. The model's options go into `definition`."""
    max_cost = st.number_input(
        "Stop before spending more than, US$", 0.0, value=None, placeholder="No limit", width=300
    )
    with st.expander("The model's options"):
        stored = "\n".join(f"{name}={_as_typed(value)}" for name, value in definition.get("options", {}).items())
        options = st.text_area("One to a line, as name=value", stored, placeholder="max_tokens=8192", max_chars=2000)
        parts.sentences(
            f"They are {listed(OPTIONS)}. Unless set, temperature is 0 and max_tokens is 2048.",
            "The value `none` leaves either out.",
            quiet=True,
        )
    with st.expander("Versions, repeats, speed and price"):
        request = ask_for_the_rest(request, besides=_ASKED_APART, choices={"versions": study.versions})
        sent, received = (
            column.number_input(f"US$ for a million tokens {way}", 0.0, value=None, placeholder="litellm's list")
            for column, way in zip(st.columns(3), ("sent", "received"), strict=False)
        )
    if (sent is None) != (received is None):
        raise InputError("Give both prices, or neither.")
    definition["options"] = _options_in(options)
    return request.but(price=None if sent is None else (sent, received), max_cost=max_cost)


def _as_typed(value: Any) -> str:
    return json_text(value) if isinstance(value, dict) else str(value)


def _options_in(text: str) -> dict[str, str]:
    return parse_pairs("Each of the model's options", [line for line in text.splitlines() if line.strip()])


def _describe(study: Study, kind: str) -> tuple[dict[str, Any], str]:
    parts.sentences(_KINDS[kind], quiet=True)
    definition: dict[str, Any] = {"kind": kind}
    tree, rubric = "", study.rubric
    if kind not in ("passages", "declines"):
        names = [c.name for c in (rubric.criteria if kind in ("rubric", "pairs") else rubric.rated)]
        try:
            usual = [criterion.name for criterion in usual_criteria(kind, rubric)]
        except InputError:
            usual = names[:1]
        definition["criteria"] = st.multiselect("Criteria", names, [name for name in usual if name in names])
    if kind == "tree" and rubric.rated:
        scale = rubric.rated[0].scale.levels
        example = _TREE.format(low=scale[0], middle=scale[(len(scale) - 1) // 2], high=scale[-1])
        tree = st.text_area("Questions, in YAML", example, height="content", max_chars=MAX_YAML_BYTES // 10)
    if kind == "entailment":
        return definition, tree
    with st.expander("Guidance and name"):
        definition["guidance"] = st.text_area("Guidance for the judge, beyond the rubric", max_chars=20_000)
        definition["name"] = st.text_input("Name", placeholder="After what it measures").strip() or None
        if kind in ("rubric", "conversation"):
            definition["weighted"] = st.checkbox("Weight the levels by token probabilities")
    return definition, tree
