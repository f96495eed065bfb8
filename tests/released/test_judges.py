"""A judge of the first release is still the same judge, so a rerun pays for nothing and splits no scores."""

import pytest

from tests.released.fixtures import FIRST, assert_folder_kept, assert_kept, copy_of, read, recorded
from tests.support.app import run
from tests.support.model_server import ModelServer, Refusal, Said

KINDS = recorded("judges/fingerprints.json")


@pytest.fixture
def model(tmp_path, monkeypatch):
    """Replies only to the requests that the release made."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.chdir(copy_of("judges", tmp_path))
    with ModelServer(replay) as server:
        yield server


def replay(call):
    for kind in KINDS.values():
        for old in kind["calls"]:
            if old["request"] == call.body:
                return Said(old["reply"], logprobs=old["logprobs"])
    return Refusal(400, "The release never made this request.")


@pytest.mark.parametrize("kind", KINDS)
def test_the_same_options_give_the_same_requests_and_fingerprint(kind, model, tmp_path):
    old = KINDS[kind]
    run("judge", "answers", *model.flags, *old["flags"], code=None)
    requests = [call.body for call in model.calls]
    assert len(requests) == len(old["calls"])
    for call in old["calls"]:
        assert call["request"] in requests
    judges = read(tmp_path / "judges/answers/judges.yaml")
    assert judges.keys() == old["judges"].keys()
    assert_kept(old["judges"], judges, kind)


def test_a_rerun_on_a_folder_asks_nothing(model, tmp_path):
    for old in KINDS.values():
        run("judge", "judged", *model.flags, *old["flags"])
    assert model.calls == []
    assert_folder_kept(FIRST / "judges/judged", tmp_path / "judges/judged")


def test_a_rerun_on_the_database_asks_nothing(model, tmp_path):
    database = copy_of("study.db", tmp_path)
    run("judge", *model.flags, "--db", database)
    assert model.calls == []
    run("export", tmp_path / "exported", "--db", database)
    assert read(tmp_path / "exported/judges.yaml").keys() == recorded("study/judges.yaml").keys()
