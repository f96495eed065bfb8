"""The server: its settings, its routes, and two processes on one database."""

import json
import logging
import socket
import sys
from http.client import HTTPConnection

import psycopg
import pytest
from streamlit import config

from annotator.app.launch import streamlit_config
from annotator.app.logs import record_without_messages
from tests.support.app import Server, open_link, run
from tests.support.desk import all_saved, rate_all, rate_task
from tests.support.postgres import fresh_postgres
from tests.support.studies import deserved, team_of, write_study


def test_streamlit_still_knows_every_setting_and_those_that_call_out_are_off():
    settings = streamlit_config("127.0.0.1", 8501, None)
    assert [name for name in settings if name not in config.get_config_options()] == []
    assert settings["runner.postScriptGC"] is settings["browser.gatherUsageStats"] is False
    assert settings["logger.hideWelcomeMessage"] is True


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in run("serve", "--port", port, "--db", tmp_path / "a.db", code=2).err


@pytest.fixture(scope="module")
def shared_database(tmp_path_factory):
    with fresh_postgres() as url, team_of(url, write_study(tmp_path_factory.mktemp("small"))) as team:
        team.run("batch", "--questions", 6)
        # The second is set up by its environment, for a user whose other Streamlit apps are under a path.
        home = tmp_path_factory.mktemp("home")
        (home / ".streamlit").mkdir()
        (home / ".streamlit/config.toml").write_text('[server]\nbaseUrlPath = "apps"\n', encoding="utf-8")
        settings = {"JUDGEPROOF_DB": url, "JUDGEPROOF_FIRST_LINK": "off"}
        with Server("serve", "--db", url) as first, Server("serve", cwd=home, env=settings) as second:
            yield team, first, second


def test_two_processes_share_postgresql(shared_database, browser):
    team, first, second = shared_database
    ana, ben = open_link(browser, team.link(first, "ana")), open_link(browser, team.link(second, "ben"))
    for _ in range(3):
        rate_task(ana)
        rate_task(ben)
    all_saved(ana)
    all_saved(ben)
    rate_all(open_link(browser, team.link(second, "ana")), 3)
    rate_all(open_link(browser, team.link(first, "ben")), 3)
    study = team.study()
    assert len(study.ratings) == 24
    assert all(row.value == deserved(study.item_by_id[row.item_id].answer) for row in study.ratings)


def test_the_routes_refuse_what_is_not_a_reviewers_own_desk(shared_database):
    team, server, _ = shared_database

    def status(method, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        return connection.getresponse().status

    anas, bens = (json.dumps({"desk": team.desk(name).key}) for name in ("ana", "ben"))
    cookie = f"judgeproof={team.tokens['ana']}"
    assert f"at http://127.0.0.1:{server.port}" in server.output
    assert status("POST", "/desk/sync", anas, Cookie=cookie, X_Judgeproof="desk") == 200
    assert status("POST", "/desk/sync", bens, Cookie=cookie, X_Judgeproof="desk") == 401
    assert status("POST", "/desk/sync", anas, X_Judgeproof="desk") == 401
    assert status("POST", "/desk/sync", anas, Cookie=cookie) == 403
    assert status("POST", "/desk/sync", "[" * 10_000, Cookie=cookie, X_Judgeproof="desk") == 400
    assert status("POST", "/desk/sync", " " * (2**24 + 1), Cookie=cookie, X_Judgeproof="desk") == 413
    assert status("GET", "/join/guess") == 403
    assert status("POST", "/sign-out", Cookie=cookie, Origin="http://localhost:1") == 403


def test_health_follows_the_database_the_log_holds_no_token_and_sigterm_is_a_clean_stop(shared_database, browser):
    team, _, server = shared_database
    page = open_link(browser, team.link(server, "ana"))
    all_saved(page)
    assert page.request.get(f"{server.url}/health").json() == {"status": "ok"}
    address, _, name = team.location.rpartition("/")
    with psycopg.connect(f"{address}/postgres", autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        assert page.request.get(f"{server.url}/health").status == 503
        assert page.request.get(team.link(server, "ben")).status == 503
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert page.request.get(f"{server.url}/health").ok
    server.process.terminate()
    assert server.process.wait(30) == 0
    assert server.output.endswith("Stopped.\n")
    assert [secret for secret in ("/join/", *team.tokens.values()) if secret in server.output] == []


def test_a_logged_exception_keeps_its_type_and_place_and_loses_its_message():
    secret = "a customer's words"
    try:
        raise KeyError(secret)
    except KeyError as error:
        record = record_without_messages("any", logging.ERROR, "", 0, "Failed: %s", (error,), sys.exc_info())
    text = logging.Formatter().format(record)
    assert "Failed: KeyError" in text and "test_serving.py" in text and secret not in text
