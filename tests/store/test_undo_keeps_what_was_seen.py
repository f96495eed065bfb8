"""Whatever is imported, reworded and undone, no rating counts on anything but what its reviewer saw.

The simulated reviewers copy down what they are shown: the number in the tool's result, in the reference, and in the
criterion's question, or 1 where there is none. So a rating that has moved to something else shows at once.
"""

import json
import os
import re
import secrets
from contextlib import suppress

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from openpyxl import load_workbook

from annotator.review import history
from calibration import InputError
from tests.support.studies import Team

LEVELS = {level: f"Number {level}" for level in range(1, 10)}
SHOWN = st.sampled_from([None, 2, 3])


def rubric(wording):
    questions = {"calls": "Which result?", "reference": "Which reference?", "wording": f"Which wording, {wording}?"}
    criteria = [{"name": name, "question": text, "levels": LEVELS, "accept": 2} for name, text in questions.items()]
    return json.dumps({"name": "copying", "criteria": criteria})


def number_in(*texts):
    return int(found[0]) if (found := re.search(r"\d", " ".join(texts))) else 1


class Study(RuleBasedStateMachine):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.wordings, self.sent = folder / secrets.token_hex(4), 1, []
        self.team = Team(self.folder / "study.db")
        (self.folder / "rubric.yaml").write_text(rubric(1))
        self.team.run("init", "copying", "--rubric", self.folder / "rubric.yaml")
        for name in ("ana", "ben"):
            self.team.invite(name)
        self.team.invite("lea", "--lead")

    def teardown(self):
        self.team.database.close()

    @initialize(result=SHOWN, reference=SHOWN)
    def start(self, result, reference):
        self.import_run("v1", result, reference)
        self.draw()
        self.send_a_workbook()

    @rule(version=st.sampled_from(["v1", "v2"]), result=SHOWN, reference=SHOWN)
    def import_run(self, version, result, reference):
        shown = {"reference": f"Reference {reference}"} if reference else {}
        shown |= {"steps": [{"name": "look", "result": f"Result {result}"}]} if result else {}
        rows = [{"question": f"{name}?", "answer": f"About {name}.", **shown} for name in ("Lamps", "Rugs")]
        (self.folder / "run.json").write_text(json.dumps(rows))
        self.team.run("import", self.folder / "run.json", "--version", version)

    @rule()
    def draw(self):
        self.team.run("batch", "--answers", 2, "--reviewer", "ana", "--reviewer", "ben", "--seed", 1, code=None)

    @rule()
    def rate_at_the_desk(self):
        desk = self.team.desk("ana")
        reply = desk.send()
        for task in (task for task in reply["tasks"] if task["id"] in reply["queue"]):
            seen = {each["name"]: number_in(each["question"]) for each in reply["criteria"]}
            seen["calls"] = number_in(*(call["result"] for call in task["answers"][0]["calls"]))
            seen["reference"] = number_in(task["context"]["reference"])
            desk.send(*(desk.answer(task, s, seen[s["criterion"]], version=reply["version"]) for s in task["steps"]))

    @rule()
    def send_a_workbook(self):
        path = self.folder / f"ben-{secrets.token_hex(4)}.xlsx"
        if self.team.run("workbook", "ben", "-o", path, code=None).code:
            return
        book, seen = load_workbook(path), {}
        for what, text, entry, key in book["Tasks"].iter_rows(min_row=2):
            title = str(what.value).strip()
            if title.startswith("Task "):
                seen = {"calls": 1, "reference": 1}
            elif name := {"Result": "calls", "Reference answer": "reference"}.get(title):
                seen[name] = number_in(text.value)
            elif key.value and title != "comment":
                entry.value = seen.get(title) or number_in(text.value)
        book.save(path)
        self.sent.append(path)

    @precondition(lambda self: self.sent)
    @rule()
    def take_a_workbook_back(self):
        self.team.run("import", self.sent.pop(0))

    @precondition(lambda self: self.wordings < 9)
    @rule()
    def give_a_criterion_another_meaning(self):
        self.wordings += 1
        (self.folder / "rubric.yaml").write_text(rubric(self.wordings))
        self.team.run("rubric", self.folder / "rubric.yaml")

    @rule(place=st.integers(0, 5))
    def undo(self, place):
        lead = self.team.lead("lea")
        with lead.reading() as stored:
            numbers = [change.number for change in reversed(stored.changes()) if change.kind != "invite"]
        with suppress(InputError):  # it is undone already
            history.undo(lead, numbers[place % len(numbers)], lead="lea")

    @invariant()
    def every_rating_is_on_what_was_seen(self):
        study = self.team.study()
        for rating in study.current_ratings:
            item = study.item_by_id[rating.item_id]
            now = {
                "calls": number_in(*(call.result for call in item.steps)),
                "reference": number_in(item.reference),
                "wording": number_in(study.rubric.require("wording").question),
            }
            # A later file may add to an answer what nobody was shown, but never change what was.
            was_not_shown = rating.value == 1 and rating.criterion != "wording"
            assert was_not_shown or rating.value == now[rating.criterion]


def test_no_rating_ever_counts_on_anything_but_what_its_reviewer_saw(tmp_path):
    runs = int(os.environ.get("JUDGEPROOF_STATEFUL_RUNS", "12"))
    options = settings(max_examples=runs, stateful_step_count=25, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Study(tmp_path), settings=options)
