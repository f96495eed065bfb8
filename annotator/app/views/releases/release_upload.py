"""Bringing a run in as a release, by upload."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.hints import for_page
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from annotator.review.releases import begin_check, file_of_accepted, open_release
from calibration.errors import InputError, Problem
from calibration.gate.file import ThresholdsFile, read_thresholds
from calibration.gate.requests import ReleaseRequest
from calibration.importers.formats import SUFFIXES
from calibration.study.tables import ITEMS
from calibration.topics.releases.rows import ReleaseCheckRow

_SEVERAL = "One file of results, or items.jsonl with scores.csv."


def bring_in_a_run(lead: Lead, view: LeadView, checks: Sequence[ReleaseCheckRow]) -> None:
    accepted = [check.version for check in checks if check.decided and check.decided.choice == "accepted"]
    otherwise = f"Without one, the file from accepting {accepted[-1]} is used." if accepted else None
    with st.form(f"new-release-{len(view.releases)}", border=False, enter_to_submit=False):
        left, right = st.columns(2)
        results = left.file_uploader("The run's results", SUFFIXES, accept_multiple_files=True, help=_SEVERAL)
        thresholds = right.file_uploader("The thresholds file that CI uses", ["json"], help=otherwise)
        with st.container(horizontal=True):
            version = st.text_input("The new version's name", max_chars=200, width=260)
            questions = st.number_input(
                "Questions for people to check", 0, 500, None, placeholder="Until it is clear", width=220
            )
            model = st.text_input("The judge's model, if the file doesn't say", width=300)
        baseline = st.file_uploader(
            "The baseline's results", SUFFIXES, accept_multiple_files=True, help="Only if the study lacks them."
        )
        tags = st.file_uploader("The tags of new questions", SUFFIXES, help="As `gate --tags` takes them.")
        if not st.form_submit_button("Gate it and ask people", type="primary"):
            return
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            run = _saved(results, folder / "run")
            if run is None:
                raise InputError("Add the run's results.")
            file = _thresholds(thresholds, folder, view, accepted)
            request = ReleaseRequest.of(
                results=run,
                thresholds=folder / "thresholds",
                version=version.strip() or None,
                judge_model=model.strip() or None,
                baseline=_saved(baseline, folder / "baseline"),
                tags=_saved([tags] if tags else [], folder / "tags"),
                questions=questions,
            )
            with st.spinner("Gating the run…"):
                messages = _open(lead, file, request)
        except InputError as error:
            parts.callout(_without_folder(for_page(error.problem), folder), "error")
            return
    for message in messages:
        parts.after_rerun(_without_folder(for_page(message), folder), "warning")
    st.rerun()


def _without_folder(message: str, folder: Path) -> str:
    """Name files as the lead does."""
    for part in ("run", "baseline", "thresholds", "tags"):
        message = message.replace(f"{folder / part}/", "").replace(str(folder / part), f"the {part}")
    return message


def _file_name(name: str) -> str:
    """A name that stays in its folder. It tells what the file is."""
    return re.sub(r"[^\w. -]", "_", name)[-60:].lstrip(".") or "results"


def _saved(uploads: Sequence[Any], folder: Path) -> Path | None:
    """The one file, or the folder that holds items.jsonl and the rest."""
    if not uploads:
        return None
    folder.mkdir()
    paths = [folder / _file_name(upload.name) for upload in uploads]
    for path, upload in zip(paths, uploads, strict=True):
        path.write_bytes(upload.getvalue())
    if any(path.name.casefold() == ITEMS.file for path in paths):
        return folder
    if len(uploads) > 1:
        raise InputError(f"There are {len(uploads)} files of results. {_SEVERAL}")
    return paths[0]


def _thresholds(upload: Any, folder: Path, view: LeadView, accepted: Sequence[str]) -> ThresholdsFile:
    if path := _saved([upload] if upload else [], folder / "thresholds"):
        return read_thresholds(path)
    if accepted and (file := file_of_accepted(view.whole, accepted[-1])):
        return file
    raise InputError("Add the thresholds file. If you have none yet, download one from Judges, under Thresholds.")


def _open(lead: Lead, file: ThresholdsFile, request: ReleaseRequest) -> list[Problem]:
    """Open the release and draw its check. Returns the warnings."""
    opened = open_release(lead, file, request)
    asked, warnings = begin_check(lead, opened.release.version, request)
    if asked:
        parts.after_rerun(asked)
    return [*opened.warnings, *warnings]
