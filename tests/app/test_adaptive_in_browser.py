"""Two reviewers go through an adaptive batch, and their browsers learn nothing of its design."""

import json
from collections import defaultdict

from playwright.sync_api import expect

from annotator.store.queue import WINDOW
from tests.support.app import Server
from tests.support.desk import all_saved, rate_task
from tests.support.studies import SECRETS, team_of, write_study

BATCH = "ibex"
TELLTALES = (*SECRETS, BATCH, "second_opinion", "doubt", "fallback", "stratum", "probability", "adaptive")


def listening(browser, link):
    """A reviewer's page, with the server's replies to the desk and all that comes over Streamlit's socket."""
    page, responses, frames = browser.new_context().new_page(), [], []
    page.on("response", lambda each: responses.append(each) if each.request.method == "POST" else None)
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    page.goto(link)
    return page, responses, frames


def without_text(task):
    """All of a task but its id and the words to read."""
    assert isinstance(task["id"], str)
    shape = {name: value for name, value in task.items() if name not in ("id", "answers", "context")}
    words = ("text", "formatted", "context")
    answers = [{name: value for name, value in each.items() if name not in words} for each in task["answers"]]
    return json.dumps([len(task["id"]), shape, answers, sorted(task["context"])])


def test_a_second_opinion_comes_without_a_reload_and_looks_like_any_task(browser, tmp_path):
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small", 40)) as team:
        team.run("batch", "--answers", 22, "--adaptive", "--seed", 3, "--name", BATCH)
        with Server("serve", "--db", team.location) as server:
            desks = {name: listening(browser, team.link(server, name)) for name in ("ana", "ben")}
            while waiting := [name for name in desks if team.desk(name).tasks()]:
                for name in waiting:
                    page = desks[name][0]
                    expect(page.get_by_text("All done")).to_be_hidden()
                    rate_task(page)
                    all_saved(page)
            received = {name: [each.json() for each in list(desk[1]) if each.ok] for name, desk in desks.items()}
            frames = [frame for _, _, own in desks.values() for frame in own]
            for page, _, _ in desks.values():
                page.context.close()
        study = team.study()
    kind_of = {(task.reviewer, study.item_by_id[task.item_a].answer): task.second_opinion for task in study.tasks}
    shapes = defaultdict(set)
    for name, replies in received.items():
        arrived = {}
        for reply in replies:
            assert len(reply["queue"]) <= WINDOW
            for task in reply["tasks"]:
                arrived.setdefault(task["id"], task)
            # Nothing ever jumps the queue: a task's place is the order in which it came.
            assert reply["queue"] == [uid for uid in arrived if uid in reply["queue"]]
        kinds = [bool(kind_of[name, task["answers"][0]["text"]]) for task in arrived.values()]
        assert True in kinds
        for kind, task in zip(kinds, arrived.values(), strict=True):
            shapes[kind].add(without_text(task))
    assert shapes[True] == shapes[False] and len(shapes[True]) == 1
    assert len(study.current_ratings) == len(study.tasks) > 30
    everything = json.dumps(received) + " ".join(map(str, frames))
    assert [
        word for word in TELLTALES if word in json.dumps(received) or (word in SECRETS and word in everything)
    ] == []
