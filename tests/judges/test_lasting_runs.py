"""Runs that keep to one limit and stop when told, and judges that know which model answered."""

import threading
import time

import pytest

from annotator.review.judge_runs import BackgroundRequest, latest_run, start_run, unfinished_request
from annotator.store.notes import write_note
from calibration.judges.hosted.connection import Connection, HostedModel
from calibration.judges.hosted.options import RequestOptions
from calibration.judges.results_folder import read_results
from calibration.judges.sentences import are_english, is_english
from calibration.study.records import Item
from tests.support.judging import answers, judge, values
from tests.support.model_server import MODEL, ModelServer, Refusal, Said, by_last_digit, model

__all__ = ["model"]


@pytest.fixture
def location(tmp_path):
    return str(tmp_path / "study.db")


@pytest.fixture
def lead(team):
    team.invite("lea", "--lead")
    return team.lead("lea")


def started(team, lead, request):
    start_run(lead, request, request.plan(team.study()))
    return latest_run(lead)


def request_to(model, **choices):
    return BackgroundRequest(definition={"criteria": ["faithfulness"]}, model=MODEL, api_base=model.url, **choices)


def test_the_cost_limit_covers_a_run_however_often_it_is_resumed(team, lead, model):
    model.script = lambda call: Said(by_last_digit(call), reply_tokens=1000)
    request = request_to(model, price=(0, 10), max_cost=0.1)
    for _ in range(3):
        started(team, lead, request).thread.join(60)
        request = unfinished_request(lead)
    assert 0.05 < len(model.calls) * 0.01 <= 0.1 and not request.can_pay_for_more(request.plan(team.study()))


def test_an_unfinished_run_that_an_earlier_version_noted_is_not_offered(lead):
    with lead.writing() as stored:
        write_note(stored, "unfinished judge run", {"model": MODEL, "address": "", "answers": "all"})
    assert unfinished_request(lead) is None


def test_a_run_whose_model_hangs_stops_without_its_reply(team, lead, model):
    released = threading.Event()
    model.script = lambda call: released.wait(60) and by_last_digit(call)
    running = started(team, lead, request_to(model))
    while not model.calls:
        time.sleep(0.02)
    running.run.stop("lea stopped it.", patience=0.1)
    running.thread.join(30)
    assert not running.going and running.run.stopped and unfinished_request(lead)
    released.set()


class Alias(ModelServer):
    points_to = "scripted-2026-01"

    def response(self, call, said):
        return super().response(call, said) | {"model": self.points_to}


def test_an_alias_that_moves_is_another_judge(tmp_path):
    with Alias() as alias:
        judge(answers(tmp_path, "Level 5"), alias)
        assert read_results(tmp_path, None).judges[0].options["answered_by"] == "scripted-2026-01"
        alias.points_to = "scripted-2026-09"
        refusal = judge(answers(tmp_path, "Level 5", "Level 1"), alias, code=2).err
        assert "now answered by scripted-2026-09, and was by scripted-2026-01" in refusal and values(tmp_path) == [5]
        judge(tmp_path, alias, "--name", "newer")
    old, new = read_results(tmp_path, None).judges
    assert "option answered_by is 'scripted-2026-09', not 'scripted-2026-01'" in old.differences(new)


def test_comments_in_a_folders_judges_are_kept(tmp_path, model):
    text = "# Ask before you change this.\ntheirs: {tool: ragas}\n"
    (answers(tmp_path, "Level 5") / "judges.yaml").write_text(text)
    assert "kept as judges.kept-1.yaml" in judge(tmp_path, model).err
    assert "kept" not in judge(tmp_path, model, "--name", "second").err
    assert (tmp_path / "judges.kept-1.yaml").read_text() == text


def test_a_model_that_allows_five_alternatives_gets_five_and_the_fingerprint_says_so(tmp_path, model):
    def script(call):
        if call.body["top_logprobs"] > 5:
            message = "Invalid value for 'top_logprobs': must be less than or equal to 5."
            return Refusal(400, message, fields={"param": "top_logprobs"})
        texts = ('{"reason": "So.", "level": ', "5", "}")
        tokens = [{"token": text, "logprob": 0.0, "bytes": None} for text in texts]
        return Said("".join(texts), logprobs=[token | {"top_logprobs": [token]} for token in tokens])

    model.script = script
    judge(answers(tmp_path, "Level 5"), model, "--weighted")
    judge(answers(tmp_path, "Level 5", "Also 5"), model, "--weighted")
    assert [call.body["top_logprobs"] for call in model.calls] == [10, 5, 5] and values(tmp_path) == [5, 5]
    assert read_results(tmp_path, None).judges[0].options["top_logprobs"] == 5


def options_for(name, **asked):
    return RequestOptions(HostedModel(Connection(model=name)), asked).options


@pytest.mark.parametrize("alias", ["gemini-pro-latest", "gemini-flash-latest"])
def test_geminis_aliases_keep_their_own_temperature(alias):
    assert "temperature" not in options_for(f"gemini/{alias}")


@pytest.mark.parametrize("name", ["anthropic/claude-opus-4-7", "gemini/gemini-2.5-pro"])
def test_a_model_that_thinks_has_room_to(name):
    assert options_for(name, reasoning_effort="high")["max_tokens"] >= 4096 + 2048


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Zwrot jest darmowy.", "Paczka dotrze jutro, to pewne.", "Tak, przez 30 dni."], False),
        (["Tienes 30 días.", "Cuesta 5 euros.", "Llega pronto."], False),
        (["You have 30 days.", "Costs 5 euros.", "It arrives on the day that you choose."], True),
    ],
)
def test_english_takes_evidence_over_the_whole_file(texts, expected):
    among = are_english([Item(id=text, question_id=text, version="v", answer=text) for text in texts])
    assert [is_english(text, among_english=among) for text in texts] == [expected] * 3
