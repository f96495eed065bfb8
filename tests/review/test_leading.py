"""What a lead does: decisions, rewording, handing over, and staying blind."""

from dataclasses import replace

import pytest

from annotator.review.access import NoAccessError
from annotator.review.decisions import decide, disagreements
from annotator.review.lead_view import lead_view, record_unblinding, without_own_queue
from annotator.review.team import first_lead_token, is_local
from calibration import InputError, build_report
from calibration.analysis.evidence import Evidence
from calibration.report.next_steps import next_steps
from calibration.study.records import Rating
from calibration.topics.reviewers import agreement_with_others, rounds
from tests.support.studies import RUBRIC, Team, deserved, team_of, write_csv, write_study


def one_lower(text):
    return max(1, deserved(text) - 1)


@pytest.fixture
def reviewed(team):
    team.invite("lea", "--lead")
    team.run("batch", "--questions", 12, "--seed", 1, "--name", "pilot")
    team.desk("ana").finish()
    team.desk("ben").finish(one_lower)
    return team


def reword(team, tmp_path, *options, rubric=RUBRIC):
    (tmp_path / "new.yaml").write_text(rubric.replace("Is it supported?", "Is it true?"))
    return team.run("rubric", tmp_path / "new.yaml", *options).out


def test_even_splits_come_first_and_a_decision_keeps_the_ratings(reviewed):
    before = reviewed.study()
    queue, splits = disagreements(before), sum(deserved(item.answer) == 4 for item in before.items)
    assert splits and [each.even_split for each in queue] == [True] * splits + [False] * (len(queue) - splits)
    with reviewed.lead("lea").writing() as stored:
        decide(stored, "lea", queue[0], 2, "It invents.")
    after = reviewed.study()
    assert after.ratings == before.ratings and disagreements(after) == queue[1:]
    assert build_report(after).labels[0].undecided == splits - 1
    assert build_report(after).agreement == build_report(before).agreement
    same_verdict = agreement_with_others(Evidence(after), "faithfulness")["ana"]
    assert same_verdict.value == pytest.approx(1 - splits / 24)


def test_a_lead_who_has_seen_the_scores_cannot_decide(reviewed):
    lead = reviewed.lead("lea")
    view, split = lead_view(lead), disagreements(reviewed.study())[0]
    record_unblinding(lead, view, split.item_id)
    assert lead_view(lead) is view
    with pytest.raises(InputError, match="another lead"), lead.writing() as stored:
        decide(stored, "lea", split, 2)


def test_a_decision_becomes_an_example_and_its_question_leaves_the_rates(reviewed):
    split = disagreements(reviewed.study())[0]
    with reviewed.lead("lea").writing() as stored:
        decide(stored, "lea", split, 2, "It invents.", as_example=True)
    study, reply = reviewed.study(), reviewed.desk("ana").send()
    (example,) = reply["criteria"][0]["levels"][1]["examples"]
    assert example["answer"] == study.item_by_id[split.item_id].answer and "walrus" not in str(reply)
    assert (study.rubric.version, len(study.current_ratings), build_report(study).labels[0].targeted) == (2, 48, 2)


def test_rewording_keeps_ratings_with_their_version_and_reopens_no_task(reviewed, tmp_path):
    assert "no longer count" in reword(reviewed, tmp_path)
    assert (len(reviewed.study().ratings), reviewed.study().current_ratings, reviewed.desk("ana").tasks()) == (
        48,
        (),
        [],
    )
    reviewed.run("batch", "--questions", 12, "--name", "again")
    assert [reviewed.desk(name).finish() for name in ("ana", "ben")] == [12, 12]
    study = reviewed.study()
    found = [(each.batch, each.rubric_version, each.counts_now, each.alpha.value == 1) for each in rounds(study)]
    assert found == [("pilot", 1, False, False), ("again", 2, True, True)]
    assert len(study.current_ratings) == 48 and len(study.preferences) == 24


def test_ratings_are_pooled_where_the_lead_says_that_the_meaning_is_the_same(reviewed, tmp_path):
    reword(reviewed, tmp_path, "--same-meaning", "faithfulness")
    assert (reviewed.study().rubric.version, len(reviewed.study().current_ratings)) == (2, 48)
    (tmp_path / "new.yaml").write_text(RUBRIC.replace("3: Mixed, ", ""))
    assert "other levels" in reviewed.run("rubric", tmp_path / "new.yaml", "--same-meaning", "faithfulness", code=2).err


def test_a_rating_given_on_the_old_wording_is_stored_under_it(team, tmp_path):
    team.run("batch", "--answers", 2)
    ana = team.desk("ana")
    task = ana.tasks()[0]
    reword(team, tmp_path, rubric=RUBRIC.replace("3: Mixed, ", ""))
    assert ana.send(ana.answer(task, task["steps"][0], 3, version=1))["saved"]
    assert [(r.value, r.rubric_version) for r in team.study().ratings] == [(3, "1")]
    team.run("report")


def test_a_file_without_versions_counts_under_todays_rubric_and_only_once(team, tmp_path):
    def rated(question):
        row = [f"walrus-{question}-zebra-old", "ana", "faithfulness", 5]
        return team.run("import", write_csv(tmp_path / "ratings.csv", "item_id,reviewer,criterion,value", [row])).out

    rated(0)
    reword(team, tmp_path)
    assert "nothing new" in rated(0) and "1 rating" in rated(1) and "nothing new" in rated(1)
    assert [rating.item_id for rating in team.study().current_ratings] == ["walrus-1-zebra-old"]


def test_tasks_are_handed_over_and_a_save_still_on_its_way_is_kept(team):
    team.run("batch", "--questions", 6)
    team.invite("cara")
    ana = team.desk("ana")
    ana.finish(most=2)
    late = ana.tasks()[0]
    assert "No task was handed over" in team.run("hand-over", "ana", "--to", "ben").out
    assert "Handed 4 tasks" in team.run("hand-over", "ana", "--to", "cara").out
    assert (ana.tasks(), len(team.desk("cara").tasks())) == ([], 4)
    assert ana.send(ana.answer(late, late["steps"][0], 3))["saved"]
    team.desk("ben").finish()
    assert build_report(team.study()).labels[0].waiting == 8
    assert "Withdrew 4 tasks" in team.run("hand-over", "cara", "--withdraw").out
    assert build_report(team.study()).labels[0].waiting == 0


def test_a_lead_sees_no_results_on_their_own_queue(team):
    team.invite("lea", "--lead")
    team.run("batch", "--questions", 6, "--reviewer", "ana", "--reviewer", "ben", "--reviewer", "lea", "--overlap", 3)
    team.desk("ana").finish()
    team.desk("ben").finish(one_lower)
    team.desk("lea").finish(most=2)
    view = lead_view(team.lead("lea"))
    assert len(view.hidden_ids) == 8 and view.report.agreement[0].answers == 4
    assert view.hidden_ids.isdisjoint(rating.item_id for rating in view.study.ratings)
    assert lead_view(team.lead("lea")) is view
    team.desk("lea").finish()
    assert lead_view(team.lead("lea")).report.agreement[0].answers == 12


def test_a_lead_sees_no_results_on_another_versions_answer_in_the_same_words(team):
    team.invite("lea", "--lead")
    team.run("batch", "--answers", 1, "--reviewer", "lea", "--overlap", 1)
    study = team.study()
    queued = study.item_by_id[study.tasks[0].item_a]
    twin = replace(queued, id="twin", version="another")
    rating = Rating(item_id="twin", reviewer="ana", criterion="faithfulness", value=2)
    shown, hidden = without_own_queue(replace(study, items=(*study.items, twin), ratings=(rating,)), "lea")
    assert (hidden, shown.ratings) == ({queued.id, "twin"}, ())


def test_only_a_lead_with_a_working_link_reads_or_writes(team):
    team.invite("lea", "--lead")
    lead = team.lead("lea")
    lead_view(lead)
    team.run("revoke", "lea")
    for person in (lead, team.lead("ana")):
        with pytest.raises(NoAccessError):
            lead_view(person)
        with pytest.raises(NoAccessError), person.writing():
            pass


def test_the_first_link_leads_the_first_study_however_that_is_made(location, tmp_path):
    team = Team(location)
    team.tokens["lead"] = first_lead_token(team.database)
    team.run("import", write_study(tmp_path / "small"))
    assert lead_view(team.lead("lead")).study.name == "small" and first_lead_token(team.database) is None


def test_the_way_leads_from_the_pilot_to_thresholds_and_warns_of_a_poor_pilot(tmp_path):
    with team_of(tmp_path / "db", write_study(tmp_path / "small", 40)) as team:

        def stage():
            study = team.study()
            step = next_steps(build_report(study), Evidence(study))[0]
            return step.stage or step.action

        stages = [stage()]
        team.run("batch", "--questions", 10, "--seed", 1)
        team.desk("ana").finish()
        team.desk("ben").finish(lambda text: max(1, deserved(text) - 3))
        stages.append(stage())
        assert "different levels in the pilot" in team.run("batch", "--questions", 30, "--dry-run").err
        reword(team, tmp_path)
        stages.append(stage())
        team.run("batch", "--questions", 30, "--seed", 1)
        stages.append(stage())
        [team.desk(name).finish() for name in ("ana", "ben")]
        assert [*stages, stage()] == ["Pilot", "Talk", "Main batch", "Main batch", "export"]


def test_an_invitation_warns_when_its_link_works_only_here(team):
    assert "only work on this computer" in team.run("invite", "cara").err
    elsewhere = team.run("invite", "dan", "--url", "https://review.example.org/")
    assert not elsewhere.err and elsewhere.out.splitlines()[-1].startswith("https://review.example.org/join/")
    assert all(map(is_local, ["localhost:8501", "http://[::1]:1", "http://0.0.0.0", "http://127.0.0.2"]))
    assert "without a path" in team.run("invite", "eve", "--url", "https://example.org/review", code=2).err
