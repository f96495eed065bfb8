"""The lead starts a judge in a browser, and watches it go."""

import threading

import pytest
from playwright.sync_api import expect

from annotator.review.judge_runs import RunRequest, latest_run, start_run
from annotator.review.judging import restrict_api_base
from calibration import InputError
from calibration.judges.hosted.connection import Connection
from tests.support import model_server
from tests.support.app import Server, go_to, open_link, settle
from tests.support.judging import answers
from tests.support.model_server import MODEL, by_last_digit
from tests.support.studies import team_of

model = model_server.model
TEXTS = [f"Answer {at} deserves 4" for at in range(20)]


def test_a_run_is_started_watched_stopped_and_finished(tmp_path, model, browser, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-of-the-server")
    places, free = threading.Semaphore(5), threading.Event()
    model.script = lambda call: (places.acquire(blocking=False) or free.wait(120)) and by_last_digit(call)

    def fill(label, text):
        page.get_by_role("textbox", name=label, exact=True).fill(text)
        page.keyboard.press("Enter")
        settle(page)

    with team_of(tmp_path / "study.db", answers(tmp_path / "answers", *TEXTS), ()) as team:
        team.invite("lea", "--lead")
        with Server("serve", "--db", team.location) as server:
            page = open_link(browser, team.link(server, "lea"))
            go_to(page, "Run judges")
            fill("Address of your own server", model.url)
            page.get_by_role("textbox", name="Model").fill(MODEL)
            page.keyboard.press("Enter")
            expect(page.get_by_text("To do: 20 calls to openai/scripted")).to_be_visible(timeout=120_000)
            assert not model.calls
            page.get_by_text("Guidance and name").click()
            fill("Name", "mine")
            expect(page.get_by_text("Judge: mine on faithfulness")).to_be_visible()
            settle(page)
            page.get_by_role("button", name="Start").click()
            expect(page.get_by_text("5 of 20 done")).to_be_visible()
            assert len(team.study().scores) == 5
            page.get_by_role("button", name="Stop the run").click()
            expect(page.get_by_text("Waiting for the calls under way")).to_be_visible()
            free.set()
            expect(page.get_by_text("lea stopped it.")).to_be_visible()
            expect(page.get_by_text("To do: 7 calls")).to_be_visible()
            settle(page)
            page.get_by_role("button", name="Start").click()
            expect(page.get_by_text("Finished. Results: 7 ok.")).to_be_visible()
        assert [score.judge for score in team.study().scores] == ["mine"] * 20 and len(model.calls) == 20
    assert "sk-of-the-server" not in str([call.key for call in model.calls])


def test_the_servers_keys_go_only_to_listed_addresses(monkeypatch):
    def allowed(address, name=MODEL):
        return restrict_api_base(Connection(model=name, api_base=address))

    monkeypatch.setenv("JUDGEPROOF_API_BASES", "https://models.example/v1/, https://other.example")
    assert allowed(None).with_key and allowed("https://models.example/v1").with_key
    assert not allowed("http://localhost:8080/v1").with_key
    for address in ("https://models.example.test/v1", "https://models.example@x.example/v1", "http://[", "models"):
        with pytest.raises(InputError, match="JUDGEPROOF_API_BASES"):
            allowed(address)
    with pytest.raises(InputError):
        allowed("http://localhost:8080", "bedrock/some-model")


def test_one_run_goes_at_a_time_and_ends_with_its_leads_link(tmp_path, model):
    free = threading.Event()
    model.script = lambda call: free.wait(120) and by_last_digit(call)
    with team_of(tmp_path / "study.db", answers(tmp_path / "answers", *TEXTS), ()) as team:
        for name in ("lea", "leo"):
            team.invite(name, "--lead")
        request = RunRequest(model=MODEL, address=model.url, concurrency=2)
        plan = request.plan(team.study())
        start_run(team.lead("lea"), request, plan)
        with pytest.raises(InputError, match="lea has a run going"):
            start_run(team.lead("leo"), request, plan)
        team.run("revoke", "lea")
        free.set()
        latest = latest_run(team.lead("leo"))
        latest.thread.join(120)
        assert "revoked" in latest.run.stopped.text and not team.study().scores
