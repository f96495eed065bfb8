"""The mistakes that a lead makes, each put right by command."""

import json

import pytest

from annotator.review import history
from annotator.review.access import links_of
from annotator.review.decisions import decide, decided, disagreements
from annotator.review.golden import edit_question, remove_questions, typed_ids
from annotator.review.team import remove_member
from annotator.store import uploads
from calibration import InputError, read_study
from calibration.study.export import study_files
from tests.support.app import run
from tests.support.studies import JUDGE, RUBRIC, Team, deserved, read_csv, team_of, write_csv, write_items, write_study

RATINGS = "item_id,reviewer,criterion,value"
FIRST = "walrus-0-zebra-old"


@pytest.fixture
def team(tmp_path):
    """On SQLite. The stateful test and the round trip cover PostgreSQL."""
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small", 6)) as made:
        yield made


def changes(team):
    return json.loads(team.run("history", "--json").out)["changes"]


def last(team):
    return changes(team)[-1]["number"]


def undo_last(team):
    return team.run("undo", last(team)).out


def values(team):
    return {(rating.item_id, rating.reviewer): rating.value for rating in team.study().current_ratings}


def run_file(path, flavour, score="faithfulness"):
    rows = [[f"Question {n}?", f"{flavour} reply {n} deserves {1 + n}", f"Passage {n}.", n / 5] for n in range(4)]
    return write_csv(path, f"user_input,response,retrieved_contexts,{score}", rows)


def test_the_history_says_who_did_what_and_when(team):
    team.invite("lea", "--lead")
    with team.lead("lea").writing() as stored:
        history.exclude(stored, history.Subject.JUDGE, JUDGE)
    undo_last(team)
    listed = changes(team)
    assert [(each["number"], each["kind"], each["undone"]) for each in listed] == [
        (1, "import", False), (2, "invite", False), (3, "invite", False), (4, "invite", False), (5, "exclude", True),
        (6, "undo", False),
    ]  # fmt: skip
    assert set(listed[4]) == {"number", "kind", "summary", "by", "at", "undone"}
    assert (listed[4]["by"], listed[4]["summary"]) == ("lea", f"Excluded the judge {JUDGE}")
    assert "undone by 6" in team.run("history").out


def test_what_cannot_be_undone_says_why(team):
    assert "no change 9" in team.run("undo", 9, code=2).err
    team.run("revoke", "ben")
    assert "never works again" in team.run("undo", last(team), code=2).err
    assert "nothing was undone" in team.run("undo", 1, "--dry-run").out and len(team.study().items) == 12
    team.run("undo", 1)
    assert f"judgeproof undo {last(team)}" in team.run("undo", 1, code=2).err


@pytest.mark.parametrize(
    ("header", "row", "counting"),
    [(RATINGS, "ana", "current_ratings"), ("item_id,judge,criterion,score", "mine", "current_scores")],
)
def test_the_last_import_counts(team, tmp_path, header, row, counting):
    name = f"{counting.removeprefix('current_')}.csv"
    for folder, value in (("right", 5), ("wrong", 1)):
        (tmp_path / folder).mkdir()
        write_csv(tmp_path / folder / name, header, [[FIRST, row, "faithfulness", value]])
    for folder in ("right", "wrong", "right"):
        assert "nothing new" not in team.run("import", tmp_path / folder / name).out
    newest = getattr(team.study(), counting)[-1]
    assert 5 in (getattr(newest, "value", None), getattr(newest, "score", None))
    assert "nothing new" in team.run("import", tmp_path / "right" / name).out


def test_importing_a_file_again_leaves_a_later_rating_from_the_desk(team, tmp_path):
    team.run("batch", "--answers", 12, "--seed", 1)
    ana = team.desk("ana")
    task = next(task for task in ana.tasks() if "Reply 0.0" in task["answers"][0]["text"])
    sheet = write_csv(tmp_path / "ratings.csv", RATINGS, [[FIRST, "ana", "faithfulness", 1]])
    team.run("import", sheet)
    ana.send(ana.answer(task, task["steps"][0], 5))
    assert "later time" in team.run("import", sheet).err
    assert values(team) == {(FIRST, "ana"): 5}


@pytest.mark.parametrize("undo_first", [True, False])
def test_ratings_follow_answers_that_were_imported_under_the_wrong_version(team, tmp_path, undo_first):
    team.run("import", run_file(tmp_path / "two.csv", "Second"), "--version", "v2")
    third = run_file(tmp_path / "three.csv", "Third")
    team.run("import", third, "--version", "v2")
    wrong = last(team)
    team.run("batch", "--answers", 8, "--version", "v2", "--seed", 1)
    team.desk("ana").finish()
    if undo_first:
        said = team.run("undo", wrong).out
        assert "4 answers, 4 ratings" in said and f"change {wrong + 1} (batch)" in said
        assert len(values(team)) == len(team.desk("ben").tasks()) == 4
    team.run("import", third, "--version", "v3")
    if not undo_first:
        team.run("undo", wrong)
    study = team.study()
    rated = [(study.item_by_id[rating.item_id], rating.value) for rating in study.current_ratings]
    assert sorted((item.version, item.answer[:5]) for item, _ in rated) == [("v2", "Secon")] * 4 + [("v3", "Third")] * 4
    assert all(deserved(item.answer) == value for item, value in rated) and len(study.items) == 20
    assert {sample.item_id for sample in study.samples} == {item.id for item, _ in rated}
    assert team.desk("ben").finish() == 8


def test_ratings_imported_under_the_wrong_version_count_once(team, tmp_path):
    team.run("import", run_file(tmp_path / "two.csv", "Second"), "--version", "v2")
    sheet = run_file(tmp_path / "rated.csv", "Second", "ana")
    rows = [row | {"ana": 4} for row in read_csv(sheet)]
    write_csv(sheet, ",".join(rows[0]), [row.values() for row in rows])
    team.run("import", sheet, "--version", "v1", "--ratings", "ana=faithfulness")
    wrong = last(team)
    team.run("import", sheet, "--version", "v2", "--ratings", "ana=faithfulness")
    assert len(values(team)) == 8
    team.run("undo", wrong)
    assert [team.study().item_by_id[item_id].version for item_id, _ in values(team)] == ["v2"] * 4


def test_ratings_stay_off_another_version_that_shares_some_answers(team, tmp_path):
    team.run("import", run_file(tmp_path / "two.csv", "Same"), "--version", "v2")
    second = last(team)
    changed = tmp_path / "three.csv"
    changed.write_text((tmp_path / "two.csv").read_text().replace("Same reply 3", "Other reply 3"))
    team.run("import", changed, "--version", "v3")
    team.run("batch", "--answers", 4, "--version", "v2")
    team.desk("ana").finish()
    team.run("undo", second)
    assert values(team) == {}
    undo_last(team)
    assert len(values(team)) == 4


def test_answers_that_two_imports_brought_outlast_an_undo_of_the_first(team, tmp_path):
    team.run("import", run_file(tmp_path / "a.csv", "Second"), "--version", "v2")
    first = last(team)
    team.run("import", run_file(tmp_path / "b.csv", "Second", "answer_relevancy"), "--version", "v2")
    assert f"change {first + 1} (import) brought the same: 4 answers" in team.run("undo", first).out
    study = team.study()
    assert len(study.items) == 16 and {score.judge for score in study.scores} == {JUDGE, "ragas/answer_relevancy"}


def test_an_id_is_free_again_once_its_import_is_undone_and_takes_no_ratings_along(team, tmp_path):
    def answer(text):
        return [
            {"id": "a1", "question_id": "q", "version": "v9", "question": "Why?", "answer": text, "contexts": ["P"]}
        ]

    team.run("import", write_items(tmp_path / "wrong", answer("Wrong, deserves 1")))
    wrong = last(team)
    team.run("batch", "--answers", 1, "--version", "v9")
    team.desk("ana").finish()
    team.run("undo", wrong)
    undone = last(team)
    team.run("import", write_items(tmp_path / "right", answer("Right, deserves 5")))
    assert team.study().item_by_id["a1"].answer == "Right, deserves 5" and values(team) == {}
    team.run("undo", undone)
    study = team.study()
    assert [study.item_by_id[rating.item_id].answer for rating in study.ratings] == ["Wrong, deserves 1"]


def test_a_rating_on_its_way_survives_an_undo_of_its_import(team):
    team.run("batch", "--answers", 1)
    ana = team.desk("ana")
    (task,) = ana.tasks()
    team.run("undo", 1)
    reply = ana.send(ana.answer(task, task["steps"][0], 3))
    assert reply["saved"] and not reply["queue"] and not team.study().ratings
    undo_last(team)
    assert list(values(team).values()) == [3]


def test_a_careless_reviewer_is_excluded_and_brought_back(team):
    team.invite("cy")
    team.run("batch", "--answers", 12, "--overlap", 3)
    team.desk("ana").finish()
    team.desk("ben").finish()
    team.desk("cy").finish(lambda text: 6 - deserved(text), most=10)

    def alpha():
        return json.loads(team.run("report", "--json").out)["agreement"][0]["alpha"]["value"]

    careless = alpha()
    assert "10 ratings" in team.run("exclude", "--reviewer", "CY").out
    assert careless < 0.5 and alpha() == 1 and team.desk("cy").tasks() == []
    undo_last(team)
    assert alpha() == careless and len(team.desk("cy").tasks()) == 2


def test_excluding_a_batch_takes_only_its_own_ratings(team):
    team.run("batch", "--answers", 3, "--version", "zebra-old", "--name", "pilot")
    team.desk("ana").finish()
    pilot = values(team)
    team.run("batch", "--answers", 12, "--name", "rushed")
    team.desk("ana").finish()
    team.run("exclude", "--batch", "rushed")
    assert values(team) == pilot and len(team.desk("ben").tasks()) == 3
    assert {sample.batch for sample in team.study().samples} == {"pilot"}


@pytest.mark.parametrize("command", ["undo", "cancel"])
def test_a_wrong_batch_goes_alone_and_its_ratings_keep_their_design(team, tmp_path, command):
    team.run("batch", "--answers", 3, "--version", "zebra-old", "--name", "pilot")
    team.desk("ana").finish()
    before = study_files(team.study())
    for rated in (0, 1):
        team.run("batch", "--answers", 2, "--version", "zebra-new", "--tag", "ocelot-trap", "--name", "wrong")
        team.desk("ana").finish(most=rated)
        team.run("export", tmp_path / "out")
        team.run(command, last(team) if command == "undo" else "wrong")
        assert (len(team.desk("ana").tasks()), len(team.desk("ben").tasks())) == (0, 3)
        assert rated or study_files(team.study()) == before
    study = team.study()
    assert len(study.current_ratings) == 4 and study.targeted_ids == {study.current_ratings[-1].item_id}
    undo_last(team)
    assert len(team.desk("ben").tasks()) == 5


def test_a_decision_is_listed_changed_and_taken_back(team):
    team.invite("lea", "--lead")
    team.run("batch", "--answers", 1)
    team.desk("ana").finish(lambda _: 5)
    team.desk("ben").finish(lambda _: 1)
    with team.lead("lea").writing() as stored:
        decide(stored, "lea", disagreements(stored.load())[0], 1, as_example=True)
    with team.lead("lea").writing() as stored:
        decide(stored, "lea", decided(stored.load())[0], 5)

    def levels():
        study = team.study()
        return [each.decision.value for each in decided(study)], [e.level for e in study.rubric.criteria[0].examples]

    assert levels() == ([5], [5]) and "from 1 to 5" in changes(team)[-1]["summary"]
    undo_last(team)
    assert levels() == ([1], [1])


def test_a_misspelt_name_and_a_wrong_role_are_put_right(team):
    team.invite("Cary", "--lead")
    team.run("batch", "--answers", 2, "--reviewer", "Cary", "--overlap", 1)
    desk = team.desk("Cary")
    desk.finish(most=1)
    team.run("rename", "--reviewer", "cary", "Carey")
    renamed = last(team)
    team.run("role", "Carey", "reviewer")
    (link,) = links_of(team.database, team.tokens["Cary"])
    assert (link.name, link.role) == ("Carey", "reviewer")
    # The tab that was open all along goes on.
    assert desk.finish() == 1 and {reviewer for _, reviewer in values(team)} == {"Carey"}
    assert "already" in team.run("rename", "--reviewer", "Carey", "ANA", code=2).err
    team.run("rename", "--reviewer", "Carey", "Carrie")
    team.run("undo", renamed)
    assert {reviewer for _, reviewer in values(team)} == {"Carrie"}
    team.run("undo", last(team) - 1)
    assert {reviewer for _, reviewer in values(team)} == {"Cary"}


def test_a_removed_person_has_no_link_until_that_is_undone(team):
    team.invite("lea", "--lead")
    invited = last(team)
    team.run("batch", "--answers", 2)
    with team.lead("lea").writing() as stored:
        remove_member(stored, "ana")
        with pytest.raises(InputError, match="another lead"):
            history.plan_undo(stored, invited, lead="lea")
    assert links_of(team.database, team.tokens["ana"]) == []
    undo_last(team)
    assert len(team.desk("ana").tasks()) == 2


def test_a_renamed_version_is_the_same_run_and_is_never_pooled_with_an_undone_one(team, tmp_path):
    team.run("import", run_file(tmp_path / "wrong.csv", "Wrong"), "--version", "v3")
    undo_last(team)
    undone = last(team)
    right = run_file(tmp_path / "right.csv", "Right")
    team.run("import", right, "--version", "v3x")
    team.run("rename", "--version", "v3x", "v3")
    assert "nothing new" in team.run("import", right, "--version", "v3").out
    team.run("undo", undone)
    assert {item.answer[:5] for item in team.study().items if item.version == "v3"} == {"Right"}


WITHOUT = RUBRIC[: RUBRIC.index("  - name: faithfulness")] + RUBRIC[RUBRIC.index("  - name: overall") :]
OTHER_MEANING = RUBRIC.replace("Is it supported?", "Is it kind?")
OTHER_SCALE = RUBRIC.replace("4: Good, 5: Right", "4: Good, 5: Right, 6: Perfect")


@pytest.mark.parametrize(("edited", "counting"), [(WITHOUT, 2), (OTHER_MEANING, 3), (OTHER_SCALE, 2)])
def test_undoing_a_rubric_edit_brings_its_ratings_back(team, tmp_path, edited, counting):
    team.run("batch", "--answers", 4)
    team.desk("ana").finish(most=2)
    (tmp_path / "new.yaml").write_text(edited)
    team.run("rubric", tmp_path / "new.yaml")
    assert values(team) == {}
    team.desk("ben").finish(most=1)
    undo_last(team)
    assert len(values(team)) == counting and team.study().rubric.criteria[0].question == "Is it supported?"
    team.run("export", tmp_path / "out")
    assert len(read_study(tmp_path / "out").current_ratings) == counting


def test_a_criterion_that_is_put_back_word_for_word_has_its_ratings_again(team, tmp_path):
    team.run("batch", "--answers", 2)
    team.desk("ana").finish()
    for rubric in (WITHOUT, RUBRIC):
        (tmp_path / "new.yaml").write_text(rubric)
        team.run("rubric", tmp_path / "new.yaml")
    assert len(values(team)) == 2


def test_undoing_a_golden_edit_reaches_the_answers_that_took_it(team, tmp_path):
    team.invite("lea", "--lead")
    team.run("golden", "--add", write_csv(tmp_path / "set.csv", "question,relevant_ids", [["Question 0?", "p1"]]))
    with team.lead("lea").writing() as stored:
        (old,) = stored.load().golden
        edit_question(stored, old, question=old.question, reference="", relevant_ids=typed_ids("x1, C", ()), tags=())
    edit = last(team)
    team.run("import", run_file(tmp_path / "later.csv", "Later"), "--version", "v3")

    def right_ids():
        return [item.relevant_ids for item in team.study().items if item.question == "Question 0?"]

    assert right_ids() == [("x1", "C")] * 3
    team.run("undo", edit)
    assert right_ids() == [("p1",)] * 3
    with team.lead("lea").writing() as stored:
        remove_questions(stored, [old.question_id])
    undo_last(team)
    assert team.study().golden == (old,)


def test_settings_and_uploads_are_kept_and_undone(team):
    team.invite("lea", "--lead")
    lead = team.lead("lea")
    for limit in (0, 3):
        with lead.writing() as stored:
            stored.set_setting("production", {"limit": limit})
            uploads.remove_uploads(stored, uploads.uploads(stored, "traces"))
            uploads.add_upload(stored, "traces", f"{limit}.csv", b"\x00%d" % limit)
    undo_last(team)
    with lead.reading() as stored:
        (upload,) = uploads.uploads(stored, "traces")
        assert (stored.setting("production"), uploads.read_upload(stored, upload)) == ({"limit": 0}, b"\x000")


def test_the_history_survives_export_and_import(team, location, tmp_path):
    team.run("import", run_file(tmp_path / "three.csv", "Third"), "--version", "v2")
    wrong = last(team)
    team.run("batch", "--answers", 16, "--name", "all")
    team.desk("ana").finish()
    team.desk("ben").finish(most=5)
    team.run("export", tmp_path / "out")
    team.run("undo", wrong)
    team.run("import", tmp_path / "three.csv", "--version", "v3")
    team.run("rename", "--reviewer", "ana", "anna")
    team.run("cancel", "all")
    team.run("exclude", "--reviewer", "ben")
    team.run("export", tmp_path / "out")
    assert study_files(read_study(tmp_path / "out")) == study_files(team.study())

    copy = Team(location.replace("study.db", "copy.db"))
    copy.run("import", tmp_path / "out")
    assert changes(copy) == changes(team)
    for number in range(last(team), wrong + 1, -1):
        assert study_files(copy.study()) == study_files(team.study())
        assert copy.run("undo", number).out == team.run("undo", number).out
    assert len(copy.study().ratings) == 21 and copy.study().versions == ("v2", "zebra-new", "zebra-old")
    copy.database.close()


def test_an_export_that_was_edited_imports_as_edited(team, tmp_path):
    team.run("batch", "--answers", 2)
    team.desk("ana").finish()
    team.run("export", tmp_path / "out")
    write_csv(tmp_path / "out/ratings.csv", RATINGS, [[FIRST, "cy", "faithfulness", 2]])
    run("import", tmp_path / "out", "--db", tmp_path / "copy.db")
    assert values(Team(tmp_path / "copy.db")) == {(FIRST, "cy"): 2}
    (tmp_path / "out/history/changes.jsonl").write_text('{"number": 7}\n')
    assert "changes.jsonl, line 1" in run("import", tmp_path / "out", "--db", tmp_path / "bad.db", code=2).err
