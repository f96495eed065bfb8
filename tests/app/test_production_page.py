"""The Production page, as a lead uses it."""

import json
import shlex

from playwright.sync_api import expect

from tests.review.test_feedback import traces_of
from tests.support.app import Server, go_to, open_link, run, settle, unfold
from tests.support.pages import numbers_in_view
from tests.support.studies import team_of, write_study
from tests.support.traces import write_traces
from tests.support.tracing_servers import PhoenixStandIn

ASKED = "Can I return a <b>kayak</b>?"


def set_up_and_reload(lead, path):
    go_to(lead, "Alarms", "The trace files")
    lead.locator("input[type=file]").first.set_input_files(path)
    expect(lead.get_by_text("Added 1 file.")).to_be_visible()
    settle(lead)
    unfold(lead, "How to read them")
    lead.get_by_label("Other names").fill("latency_ms=timing.total")
    lead.get_by_role("button", name="Save").click()
    expect(lead.get_by_text("Saved.")).to_be_visible()
    go_to(lead, "Alarms")
    expect(lead.get_by_text("No alarm, in traces up to 8 March.")).to_be_visible()
    lead.get_by_text("Window and limits").click()
    for typed, shown in (("3", "needs its unit: 3s or 3ms"), ("3s", "against your limit of 3,000 ms")):
        lead.get_by_label("Latency (95th), at most").fill(typed)
        lead.get_by_role("button", name="Save").click()
        expect(lead.get_by_text(shown)).to_be_visible()
    lead.reload()
    expect(lead.get_by_text("Alarm on 8 March: the slowest answers' latency was 4,000 ms")).to_be_visible()
    settle(lead)


def test_traces_and_limits_are_kept_and_a_thumbs_down_reaches_the_golden_set(tmp_path, browser, monkeypatch):
    traces = [trace for day in range(8) for trace in traces_of(day, 40, declined=False, timing={"total": 4000})]
    traces[100] |= {"feedback": "down", "question": ASKED, "answer": "Kayaks fly home by themselves."}
    path = write_traces(tmp_path / "march.jsonl", traces)
    with PhoenixStandIn() as phoenix, team_of(tmp_path / "study.db", write_study(tmp_path / "small")) as team:
        monkeypatch.setenv("JUDGEPROOF_PHOENIX_URL", phoenix.url)
        with Server("serve", "--db", team.location) as server:
            team.invite("lea", "--lead")
            lead = open_link(browser, team.link(server, "lea"))
            set_up_and_reload(lead, path)
            assert numbers_in_view(lead) <= 40
            lead.get_by_text("The same from cron or CI").click()
            command = shlex.split(lead.locator("[data-testid=stCode] code").inner_text())
            monkeypatch.chdir(tmp_path)
            assert "8 alarms: 320 traces in 8 windows" in run(*command[1:], code=1).out

            go_to(lead, "Alarms", "The trace files")
            lead.get_by_role("button", name="Pull from Phoenix").click()
            expect(lead.get_by_text("Added 21 spans of 6 traces, and 7 scores")).to_be_visible()
            settle(lead)
            lead.get_by_role("button", name="Pull from Phoenix").click()
            expect(lead.get_by_text("Nothing new since")).to_be_visible()
            go_to(lead, "Trace review")
            lead.get_by_role("button", name="Draw these traces").click()
            expect(lead.get_by_text("from traces (2 thumbs-down)")).to_be_visible()
            for name in ("ana", "ben"):
                team.desk(name).finish(level=lambda _: 1)

            go_to(lead, "Trace review", "Add the failures")
            expect(lead.get_by_text(ASKED)).to_be_visible()
            lead.get_by_label("Expected answer").first.fill("Yes, by freight.")
            lead.get_by_text("Add it", exact=True).last.click()
            lead.get_by_role("button", name="Add to the golden set").click()
            expect(lead.get_by_text("Added 1 question to the golden set. Dismissed 1 question.")).to_be_visible()
            lead.reload()
            expect(lead.get_by_text("No failure from production waits for you.")).to_be_visible()
            unfold(lead, "Send the verdicts to Phoenix")
            lead.get_by_role("button", name="Send 1 verdict to Phoenix").click()
            expect(lead.get_by_text("Phoenix now has 1 verdict on 1 trace.")).to_be_visible()

        (question,) = team.study().golden
        assert (question.question, question.reference) == (ASKED, "Yes, by freight.")
        assert (question.tags, question.source) == (("real",), "trace t2-20 of 2026-03-03")
        assert "rejected" in json.dumps(list(phoenix.written.values()))
        (kayak,) = (item for item in team.study().items if item.question == ASKED)
        assert "2 uploaded files" in team.run("erase", "--answer", kayak.id, "--yes").out
