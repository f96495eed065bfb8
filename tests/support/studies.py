"""Small simulated studies, and a reviewer without a browser."""

import csv
import json
import random
import secrets
import time
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter

from annotator.review.access import Lead, desk_key, links_of
from annotator.review.desk.exchange import DeskState, Sync, sync
from annotator.store.database import Database
from annotator.store.studies import choose_study, open_study
from tests.support.app import run

VERSIONS = ("zebra-old", "zebra-new")
JUDGE = "quokka/judge"
# None of these may ever reach a reviewer.
SECRETS = ("zebra", "quokka", "walrus", "ocelot", "narwhal", "0.123457", "0.876543")
RUBRIC = """name: small
criteria:
  - name: faithfulness
    question: Is it supported?
    needs: [passages]
    levels: {1: Wrong, 2: Poor, 3: Mixed, 4: Good, 5: Right}
    anchors: {1: It goes against the passage., 5: The passage says all of it.}
    accept: 4
    reasons: [Invents a fact, Contradicts a passage]
  - name: overall
    question: Which is better?
"""


def write_csv(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write_items(folder, items, rubric=RUBRIC):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "rubric.yaml").write_text(rubric, encoding="utf-8")
    (folder / "items.jsonl").write_text("".join(json.dumps(item) + "\n" for item in items), encoding="utf-8")
    return folder


def deserved(answer):
    """Each answer's text ends in the level that it deserves, so a rating on the wrong answer shows."""
    return int(answer.strip()[-1])


def write_study(folder, questions=12, versions=VERSIONS, rubric=RUBRIC):
    rng = random.Random(0)
    items = [
        {
            "id": f"walrus-{question}-{version}",
            "question_id": f"walrus-{question}",
            "version": version,
            "question": f"Question {question}?",
            "answer": f"Reply {question}.{position} deserves {rng.choice([1, 2, 3, 4, 5, 5])}",
            "contexts": [f"First passage of {question}.", f"Second passage of {question}."],
            "tags": ["ocelot-trap" if question % 4 == 0 else "ocelot-plain"],
            "model": "narwhal",
        }
        for question in range(questions)
        for position, version in enumerate(versions)
    ]
    write_items(folder, items, rubric)
    scores = [0.123457, 0.876543] + [round(deserved(i["answer"]) / 6 + rng.gauss(0, 0.1), 4) for i in items[2:]]
    rows = ([item["id"], JUDGE, "faithfulness", score] for item, score in zip(items, scores, strict=False))
    write_csv(folder / "scores.csv", "item_id,judge,criterion,score", rows)
    return folder


@cache
def _empty_sqlite():
    with TemporaryDirectory() as folder:
        Database(f"{folder}/study.db", create=True).close()
        return Path(folder, "study.db").read_bytes()


class Team:
    """A database with a study in it, driven by the command."""

    def __init__(self, location, folder=None, reviewers=("ana", "ben"), name=None):
        self.location, self.name = str(location), name
        if "://" not in self.location and not Path(location).exists():
            Path(location).parent.mkdir(parents=True, exist_ok=True)
            Path(location).write_bytes(_empty_sqlite())
        self.database = Database(self.location)
        if folder:
            self.run("import", folder)
        self.tokens = {}
        for reviewer in reviewers if folder else ():
            self.invite(reviewer)

    def run(self, *arguments, code=0):
        return run(*arguments, "--db", self.location, *(["--study", self.name] if self.name else []), code=code)

    def invite(self, name, *options):
        self.tokens[name] = self.run("invite", name, *options).out.split()[-1].rpartition("/")[2]
        return self.tokens[name]

    def link(self, server, name):
        return f"{server.url}/join/{self.tokens[name]}"

    def study(self):
        return load(self.location, self.name)

    def desk(self, name):
        return Desk(self.database, self.tokens[name])

    def lead(self, name):
        return Lead(self.database, self.tokens[name], links_of(self.database, self.tokens[name])[0])


def load(location, name=None):
    with closing(Database(str(location))) as database, database.reading() as transaction:
        return open_study(transaction, choose_study(transaction, name)).load()


@contextmanager
def team_of(location, folder, reviewers=("ana", "ben"), name=None):
    team = Team(location, folder, reviewers, name)
    with closing(team.database):
        yield team


class Desk:
    """Speaks to the server's rules as the browser does."""

    def __init__(self, database, token):
        self.database, self.token, self.clock = database, token, 0
        self.key = desk_key(links_of(database, token)[0])

    def send(self, *events, **options):
        reply = sync(self.database, self.token, Sync(desk=self.key, events=list(events), **options))
        return TypeAdapter(DeskState).dump_python(reply, mode="json")

    def tasks(self):
        reply = self.send()
        return [task for task in reply["tasks"] if task["id"] in reply["queue"]]

    def event(self, task, kind="answer", **fields):
        self.clock = max(self.clock + 1, time.time() * 1000)
        return {"id": secrets.token_hex(8), "task": task["id"], "kind": kind, "at": self.clock, **fields}

    def answer(self, task, step, value, **fields):
        return self.event(
            task, criterion=step["criterion"], side=step["side"], passage=step["passage"], value=value, **fields
        )

    def finish(self, level=deserved, choice=None, most=None, **fields):
        """Answer every open step of the queue. Returns how many tasks that was."""
        done = 0
        while done != most and (tasks := self.tasks()[: most and most - done]):
            version = self.send()["version"]
            for task in tasks:
                levels = {side: level(answer["text"]) for side, answer in zip("ab", task["answers"], strict=False)}
                better = choice or ("tie" if len(set(levels.values())) == 1 else max(levels, key=levels.get))
                steps = [step for step in task["steps"] if step["value"] is None]
                events = [self.answer(task, s, levels.get(s["side"], better), version=version, **fields) for s in steps]
                assert self.send(*events, have=[t["id"] for t in tasks])["refused"] == {}
            done += len(tasks)
        return done
