"""Any mix of changes and undos leaves the report of a study that was only ever given the remaining changes.

The fresh study is built in memory, from what the test remembers, with none of the history's code.
$JUDGEPROOF_STATEFUL_RUNS sets how many mixes are tried.
"""

import os
import secrets
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from annotator.review import history, team
from annotator.review.batches.assign import preview_batch, store_batch
from annotator.review.decisions import Disagreement, decide
from annotator.review.requests import BatchRequest
from annotator.review.rubrics import change_rubric
from annotator.store.database import Database
from annotator.store.studies import create_study, lock_study
from calibration import InputError, build_report
from calibration.content.as_json import plain
from calibration.io.yaml_files import parse_yaml
from calibration.study.exclusions import what_counts
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.production import only_answers
from calibration.study.records import Exclusion, Item, Rating, Score, Subject
from calibration.study.rubric import parse_rubric
from calibration.study.tables import DESIGN, ITEMS, RATINGS, SCORES, Rows
from tests.support.studies import Desk, deserved

RUBRIC = parse_rubric(
    parse_yaml(
        """name: small
criteria:
  - {name: faithfulness, question: "Supported?", levels: {1: a, 2: b, 3: c, 4: d, 5: e}, accept: 4}
  - {name: tone, question: "Polite?", levels: {1: a, 2: b, 3: c, 4: d, 5: e}, accept: 4}
""",
        "rubric",
    ),
    "rubric",
)
VERSIONS, REVIEWERS, JUDGES = ("v1", "v2", "v3"), ("ana", "ben"), ("tool/one", "tool/two")
FIGURES = ("agreement", "judges", "pairwise", "thresholds", "pass_rates", "biases", "labels")


def files(version, judge, shift, *, rated):
    """A run's answers with one judge's scores, and perhaps a colleague's ratings."""
    levels = [1 + (question * 2 + VERSIONS.index(version)) % 5 for question in range(5)]
    items = [
        Item(id=f"{version}-{q}", question_id=f"q{q}", version=version, question=f"{q}?", answer=f"Deserves {level}")
        for q, level in enumerate(levels)
    ]
    values = {item.id: 1 + (level + shift) % 5 for item, level in zip(items, levels, strict=True)}
    scores = [Score(item_id=i, judge=judge, criterion="faithfulness", score=value / 5) for i, value in values.items()]
    ratings = [Rating(item_id=i, reviewer="cy", criterion="tone", value=value) for i, value in values.items() if rated]
    tables = {ITEMS: items, SCORES: scores, RATINGS: ratings}
    return [Rows(table, Path(table.file), rows, list(range(len(rows)))) for table, rows in tables.items()]


@dataclass
class Made:
    """A change, or a sitting at the desk, as the test remembers it."""

    number: int | None
    kind: str
    content: object
    # The last change of meaning that stood at the time.
    meaning: int


class Lead(RuleBasedStateMachine):
    def __init__(self, database):
        super().__init__()
        self.database, self.made, self.undoes = database, [], {}
        with database.writing() as transaction:
            stored = create_study(transaction, Study(name=secrets.token_hex(4), rubric=RUBRIC))
            self.study_id, tokens = stored.id, {name: team.invite(stored, name).token for name in REVIEWERS}
            self.members = stored.load().members
        self.desks = {name: Desk(database, token) for name, token in tokens.items()}

    @contextmanager
    def writing(self):
        with self.database.writing() as transaction:
            yield lock_study(transaction, self.study_id)

    def remember(self, stored, kind, content):
        if stored.journal.number or kind == "desk":
            self.made.append(Made(stored.journal.number, kind, content, self.meaning()))

    def stands(self, number):
        return not any(target == number and self.stands(undo) for undo, target in self.undoes.items())

    def meaning(self):
        return max((m.number for m in self.made if m.kind == "meaning" and self.stands(m.number)), default=0)

    @initialize()
    def start_as_a_study_does(self):
        self.import_run("v1", JUDGES[0], 4, rated=True)
        self.draw(3, 0)
        self.rate("ana", 3, 0)
        self.rate("ben", 2, 1)

    @rule(
        version=st.sampled_from(VERSIONS), judge=st.sampled_from(JUDGES), shift=st.integers(3, 4), rated=st.booleans()
    )
    def import_run(self, version, judge, shift, rated):
        with self.writing() as stored:
            stored.describe("import", "Imported")
            stored.apply(merge(stored.load(with_excluded=True), files(version, judge, shift, rated=rated)))
            self.remember(stored, "import", files(version, judge, shift, rated=rated))

    @rule(size=st.integers(1, 4), seed=st.integers(0, 3))
    def draw(self, size, seed):
        with self.writing() as stored:
            before, name = stored.load(with_excluded=True), f"batch {len(self.made)}"
            try:
                store_batch(
                    stored,
                    preview_batch(stored, BatchRequest(unit="answers", size=size, overlap=2, seed=seed, name=name)),
                )
            except InputError:
                return  # nothing to draw, or nobody to ask
            after = stored.load(with_excluded=True)
            self.remember(
                stored, "batch", {t.name: getattr(after, t.name)[len(getattr(before, t.name)) :] for t in DESIGN}
            )

    @rule(reviewer=st.sampled_from(REVIEWERS), tasks=st.integers(1, 3), lower=st.integers(0, 1))
    def rate(self, reviewer, tasks, lower):
        self.desks[reviewer].finish(lambda text: max(1, deserved(text) - lower), most=tasks)
        with self.writing() as stored:
            at_desk = [rating for rating in stored.read(RATINGS) if rating.rated_at]
            self.remember(stored, "desk", at_desk[len(self.desk_ratings()) :])

    def desk_ratings(self):
        return [rating for made in self.made if made.kind == "desk" for rating in made.content]

    @rule(place=st.integers(0, 9), level=st.sampled_from([2, 5]))
    def decide(self, place, level):
        with self.writing() as stored:
            study = stored.load()
            if study.items:
                item = study.items[place % len(study.items)]
                decide(stored, "lea", Disagreement(item.id, study.rubric.criteria[0], ()), level)
                self.remember(stored, "decision", stored.load().decisions[-1:])

    @rule(same_meaning=st.booleans())
    def reword(self, same_meaning):
        with self.writing() as stored:
            first, second = stored.rubric().criteria
            reworded = first.model_copy(update={"question": f"Supported, {len(self.made)}?"})
            new = RUBRIC.model_copy(update={"criteria": (reworded, second)})
            change_rubric(stored, new, ["faithfulness"] if same_meaning else [])
            self.remember(stored, "wording" if same_meaning else "meaning", None)

    @rule(subject=st.sampled_from(Subject), place=st.integers(0, 3))
    def exclude(self, subject, place):
        with self.writing() as stored:
            if names := history.names_of(stored.load(), subject):
                name = names[place % len(names)]
                history.exclude(stored, subject, name)
                self.remember(stored, "exclusion", Exclusion(subject=subject, name=name))

    @rule(place=st.integers(0, 30))
    def undo_any(self, place):
        self.undo([made.number for made in self.made if made.number] + list(self.undoes), place)

    @rule(place=st.integers(0, 1))
    def undo_a_late_one(self, place):
        self.undo([made.number for made in reversed(self.made) if made.number], place)

    @precondition(lambda self: self.undoes)
    @rule(place=st.integers(0, 3))
    def undo_an_undo(self, place):
        self.undo(list(self.undoes), place)

    def undo(self, numbers, place):
        if not (standing := [number for number in numbers if self.stands(number)]):
            return
        with self.writing() as stored:
            plan = history.plan_undo(stored, standing[place % len(standing)])
            history.store_undo(stored, plan)
            self.undoes[stored.journal.number] = plan.change.number
            study, kept = stored.load(), stored.read(RATINGS)
        assert [rating for rating in kept if rating.rated_at] == self.desk_ratings()
        assert figures(study) == figures(self.fresh_study())

    def fresh_study(self):
        second = RUBRIC.criteria[0].model_copy(update={"since": 2})
        rubric = RUBRIC.model_copy(
            update={"version": 2, "criteria": (second, RUBRIC.criteria[1]), "earlier": (RUBRIC,)}
        )
        study = Study(name="fresh", rubric=rubric, members=self.members)
        for made in self.made:
            study = self.given(study, made)
        gone = {(each.subject, each.name) for each in study.exclusions}
        study = what_counts(replace(study, exclusions=[e for e in study.exclusions if e.subject is Subject.BATCH]))
        study = only_answers(study, [item.id for item in study.items if ("version", item.version) not in gone])
        return replace(
            study,
            ratings=tuple(rating for rating in study.ratings if ("reviewer", rating.reviewer) not in gone),
            tasks=tuple(task for task in study.tasks if ("reviewer", task.reviewer) not in gone),
            scores=tuple(score for score in study.scores if ("judge", score.judge) not in gone),
        )

    def given(self, study, made):
        stands = made.number is None or self.stands(made.number)
        if made.kind == "batch":
            design = made.content | {"batches": [replace(b, cancelled=not stands) for b in made.content["batches"]]}
            design["tasks"] = [replace(task, rubric_version="1") for task in design["tasks"]]
            return replace(study, **{name: (*getattr(study, name), *rows) for name, rows in design.items()})
        if not stands or made.kind in ("wording", "meaning"):
            return study
        if made.kind == "import":
            return merge(study, made.content).study
        if made.kind == "exclusion":
            return replace(study, exclusions=(*study.exclusions, made.content))
        name, version = (
            "ratings" if made.kind == "desk" else "decisions",
            "2" if made.meaning >= self.meaning() else "1",
        )
        labels = [replace(label, rubric_version=version) for label in made.content]
        return replace(study, **{name: (*getattr(study, name), *labels)})


def figures(study):
    report = plain(build_report(study))
    rows = (*study.current_ratings, *study.current_decisions)
    counting = sorted((str(row.key), row.value) for row in rows)
    return {name: report[name] for name in FIGURES}, counting, sorted(study.item_by_id)


def test_after_any_undo_the_report_is_that_of_a_fresh_study(location):
    runs = int(os.environ.get("JUDGEPROOF_STATEFUL_RUNS", "3"))
    options = settings(max_examples=runs, stateful_step_count=20, suppress_health_check=list(HealthCheck))
    with closing(Database(location, create=True)) as database:
        run_state_machine_as_test(lambda: Lead(database), settings=options)
