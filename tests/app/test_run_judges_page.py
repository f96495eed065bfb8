"""The lead starts a judge in a browser, and watches it go."""

import threading

import pytest
from playwright.sync_api import expect

from annotator.review.judge_runs import BackgroundRequest, latest_run, restrict_api_base, start_run
from calibration import InputError
from calibration.judges.hosted.connection import Connection
from tests.support import model_server
from tests.support.app import Server, choose, go_to, open_link, settle
from tests.support.judging import answers, shop
from tests.support.model_server import MODEL, Refusal, by_last_digit
from tests.support.studies import team_of

model = model_server.model
PRICED = "openai/gpt-5.4-mini"
TEXTS = [f"Answer {at} deserves 4" for at in range(20)]


def test_a_run_starts_as_shown_explains_a_wait_and_resumes_after_a_restart(tmp_path, model, browser, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-of-the-server")
    places, free = threading.Semaphore(5), threading.Event()
    model.script = lambda call: Refusal(429, "Slow down.", {"Retry-After": "1"})

    def fill(label, text, role="textbox"):
        page.get_by_role(role, name=label).fill(text)
        page.keyboard.press("Enter")
        settle(page)

    def shown(text):
        expect(page.get_by_text(text).first).to_be_visible(timeout=120_000)

    with team_of(tmp_path / "study.db", answers(tmp_path / "answers", *TEXTS), ()) as team:
        team.invite("lea", "--lead")
        with Server("serve", "--db", team.location) as server:
            page = open_link(browser, team.link(server, "lea"))
            go_to(page, "Run judges")
            fill("Address of your own server", model.url)
            fill("Stop before spending", "3", "spinbutton")
            fill("Model", PRICED)
            shown(f"To do: 20 calls to {PRICED}")
            page.get_by_text("Guidance and name").click()
            settle(page)
            start = page.get_by_role("button", name="Start")
            page.get_by_role("textbox", name="Name", exact=True).fill("mine")
            # In one go, as a quick hand does: the changed setting is sent only as its box loses the focus.
            start.evaluate("button => { document.activeElement.blur(); button.click(); }")
            shown("Judge: mine on faithfulness")
            settle(page)
            assert not model.calls
            start.click()
            shown("Trying again: the server answered 429. Slow down.")
            expect(page.get_by_role("button", name="Stop the run")).to_be_in_viewport()
            model.script = lambda call: (places.acquire(blocking=False) or free.wait(120)) and by_last_digit(call)
            shown("5 of 20 done")
            page.get_by_role("button", name="Stop the run").click()
            shown("Waiting for the calls under way")
            free.set()
            shown("lea stopped it.")
            server.kill()
            server.start()
            page.reload()
            shown(f"go to {model.url}. It stops before spending more than $3.00.")
            settle(page)
            choose(page, "Judge", "mine")
            expect(page.get_by_role("textbox", name="Address of your own server")).to_have_value(model.url)
            page.get_by_role("button", name="Resume").click()
            shown("Finished. Results: 7 ok.")
            assert [score.judge for score in team.study().scores] == ["mine"] * 20
    assert "sk-of-the-server" not in str([call.key for call in model.calls])


def test_faults_are_planted_read_and_dismissed(tmp_path, browser):
    with team_of(tmp_path / "study.db", shop(tmp_path / "shop", rated=False), ()) as team:
        team.invite("lea", "--lead")
        with Server("serve", "--db", team.location) as server:
            page = open_link(browser, team.link(server, "lea"))
            go_to(page, "Trust")
            page.get_by_role("button", name="Plant faults").click()
            expect(page.locator("details .jp-headline")).to_contain_text("misses all the negations and changed numbers")
            settle(page)
            page.get_by_text("Read the edits").click()
            expect(page.locator("mark").first).to_have_text("not")
            settle(page)
            page.get_by_role("button", name="Dismiss").first.click()
            expect(page.get_by_text("Misses 19 of 19 negations.")).to_be_visible()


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


def test_one_run_goes_at_a_time_and_outlasts_its_leads_link(tmp_path, model):
    free = threading.Event()
    model.script = lambda call: free.wait(120) and by_last_digit(call)
    with team_of(tmp_path / "study.db", answers(tmp_path / "answers", *TEXTS), ()) as team:
        for name in ("lea", "leo"):
            team.invite(name, "--lead")
        request = BackgroundRequest(model=MODEL, api_base=model.url, concurrency=2)
        plan = request.plan(team.study())
        start_run(team.lead("lea"), request, plan)
        with pytest.raises(InputError, match="lea has a run going"):
            start_run(team.lead("leo"), request, plan)
        team.run("revoke", "lea")
        free.set()
        latest = latest_run(team.lead("leo"))
        latest.thread.join(120)
        assert latest.run.stopped is None and len(team.study().scores) == len(TEXTS)
