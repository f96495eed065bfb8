"""Starting a model judge, after a look at what it will cost, and watching it go."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.hints import for_page
from annotator.review.access import Lead, NoAccessError
from annotator.review.judging import BackgroundRun, latest_run, restrict_api_base, start_run
from annotator.review.lead_view import LeadView, lead_view
from calibration.errors import InputError
from calibration.io.files import MAX_YAML_BYTES, parse_yaml
from calibration.judges.cost import Price
from calibration.judges.definition import Definition, parse_definition
from calibration.judges.fingerprints import stored_definition
from calibration.judges.hosted.client import Connection
from calibration.judges.kinds.choose import usual_criteria
from calibration.judges.plan import Selection, plan_run
from calibration.judges.repeatability import repeatability
from calibration.report.tuning import repeatability_sentence
from calibration.study.model import Study

_KINDS = {
    "rubric": "Gives each answer one of the reviewers' own levels.",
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


@dataclass(frozen=True)
class _Request:
    definition: dict[str, Any]
    tree: str
    model: str
    address: str
    price: tuple[float | None, float | None]
    selection: Selection
    concurrency: int
    max_cost: float | None


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Run judges")
    if not view.whole.items:
        parts.sentences("There are no answers to judge yet.")
        parts.page_link("import", "Import answers")
        return
    latest = latest_run(lead)
    going = bool(latest and latest.going)
    with st.container():
        if going:
            _watch(lead)
        elif latest:
            _outcome(lead, latest)
    # Also drawn during a run, or its settings, the cost limit among them, would be gone afterwards.
    request = _ask(view.whole)
    with st.container(border=True), parts.errors_shown():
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
        parts.sentences(run.plan.describe()[0], f"Model: {run.plan.engine.model}. Started by {latest.started_by}.")
        st.progress(run.done / max(1, run.total), parts.label(run.standing))
        for line in run.failures():
            parts.callout(line, "warning")
        if run.stopped:
            parts.sentences("Waiting for the calls under way…")
        else:
            st.button("Stop the run", on_click=run.stop, args=(f"{lead.name} stopped it.",))
    parts.sentences("You can leave this page. The run goes on, and each result is stored as it arrives.", quiet=True)


def _outcome(lead: Lead, latest: BackgroundRun) -> None:
    run = latest.run
    if run.stopped:
        parts.callout(
            f"Stopped at {run.standing}. {for_page(run.stopped)} With the same settings, a new run does only the rest.",
            "warning",
        )
    elif run.has_scores:
        parts.callout(" ".join(["Finished.", *run.describe()]), "success")
    else:
        parts.callout("The judge gave no usable score.", "error")
    for line in run.failures():
        parts.callout(line, "warning")
    for column in run.plan.columns if run.plan.repeats > 1 else ():
        if found := repeatability(lead_view(lead).evidence, *column):
            parts.sentences(repeatability_sentence(found))
    if run.has_scores:
        parts.page_link("judges", "See how far it agrees with your reviewers")


def _ask(study: Study) -> _Request:
    known = {judge.name: found for judge in study.judges if (found := stored_definition(study, judge.name))}
    first, second, third = st.columns([2, 3, 3])
    chosen = first.selectbox(
        "Judge", [*_KINDS, *known], key="judge kind", format_func=lambda name: name if name in known else name.title()
    )
    model = second.text_input(
        "Model",
        study.judge(chosen).model,
        placeholder="openai/gpt-4.1",
        help="As litellm names it. Its key comes from the environment where judgeproof is served.",
    )
    address = third.text_input("Address of your own server", placeholder="None: the provider's")
    definition, tree = (known[chosen].to_tree(), "") if chosen in known else _describe(study, chosen)
    left, right = st.columns([5, 3], vertical_alignment="bottom")
    rated = left.checkbox("Only the answers that reviewers have rated, or been given")
    max_cost = right.number_input("Stop before spending more than, US$", 0.0, value=None, placeholder="No limit")
    with st.expander("Versions, repeats, speed and price"):
        first, second, third = st.columns(3)
        selection = Selection(
            versions=tuple(first.multiselect("Versions", study.versions, placeholder="All")),
            repeats=second.number_input("Times to ask", 1, 20, 1, help="To see how often it contradicts itself."),
            rated=rated,
            retry_failed=st.checkbox("Pay again for replies that were unusable"),
        )
        concurrency = third.number_input("Calls at a time", 1, 64, 8)
        price = [
            column.number_input(f"US$ for a million tokens {direction}", 0.0, value=None, placeholder="litellm's list")
            for column, direction in ((first, "sent"), (second, "received"))
        ]
    return _Request(
        definition, tree, model.strip(), address.strip(), (price[0], price[1]), selection, concurrency, max_cost
    )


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
        scale = rubric.rated[0].scale
        example = _TREE.format(low=scale[0], middle=scale[(len(scale) - 1) // 2], high=scale[-1])
        tree = st.text_area("Questions, in YAML", example, height="content", max_chars=MAX_YAML_BYTES // 10)
    with st.expander("Guidance and name"):
        definition["guidance"] = st.text_area("Guidance for the judge, beyond the rubric", max_chars=20_000)
        definition["name"] = st.text_input("Name", placeholder="After what it measures").strip() or None
        if kind in ("rubric", "conversation"):
            definition["weighted"] = st.checkbox("Weight the levels by token probabilities")
    return definition, tree


def _checked(request: _Request) -> tuple[Definition, Connection]:
    tree = {"tree": parse_yaml(request.tree, "The questions")} if request.tree else {}
    if request.definition.get("criteria") == []:
        raise InputError("Choose at least one criterion.")
    sent, received = request.price
    if (sent is None) != (received is None):
        raise InputError("Give both prices, or neither.")
    price = None if sent is None or received is None else Price(sent, received)
    connection = Connection(model=request.model, api_base=request.address or None, price=price)
    return parse_definition(request.definition | tree, "The judge"), restrict_api_base(connection)


def _offer(lead: Lead, view: LeadView, request: _Request) -> None:
    definition, connection = _checked(request)
    with st.spinner("Working out the calls…", show_time=True):
        plan = plan_run(view.whole, definition, connection, request.selection)
    for line in plan.describe():
        parts.sentences(line)
    for line in plan.warnings:
        parts.callout(line, "warning")
    if plan.jobs:
        parts.sentences(f"The answers and their passages go to {request.address or 'the provider'}.", quiet=True)
        if st.button("Start", type="primary"):
            start_run(lead, plan, request.concurrency, request.max_cost)
            st.rerun()
