"""The team is told at one address, here a server on loopback."""

import json
import socket
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread

import pytest

from tests.support.app import free_port


@pytest.fixture
def messages(monkeypatch):
    received = Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.put(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"])
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("JUDGEPROOF_NOTIFY_URL", f"json://127.0.0.1:{server.server_port}/")
        yield received
        server.shutdown()


def test_the_team_hears_once_that_a_check_waits_and_once_its_verdict(lead, messages):
    for _ in range(2):
        lead.release("thirty-bad.csv", code=1)
    waiting = messages.get(timeout=60)
    assert "v2 is waiting for people's check of 20 questions. That takes r1 about" in waiting
    lead.read()
    said = lead.release("thirty-bad.csv", code=1).out
    verdict = messages.get(timeout=60)
    assert verdict.removeprefix("shop: ") in " ".join(said.split())
    lead.release("six-bad.csv", version="v3", code=1)
    assert "v3 is waiting" in messages.get(timeout=60) and messages.empty()
    assert not any(word in waiting + verdict for word in ("order", "whole year", "/join", "http"))


@pytest.mark.parametrize("address", ["refuses", "hangs", "nonsense"])
def test_a_dead_address_stops_nothing(lead, monkeypatch, address):
    with closing(socket.create_server(("127.0.0.1", 0))) as silent:
        port = silent.getsockname()[1] if address == "hangs" else free_port()
        monkeypatch.setenv(
            "JUDGEPROOF_NOTIFY_URL", "not a url" if address == "nonsense" else f"json://127.0.0.1:{port}/"
        )
        lead.release("thirty-bad.csv", code=1)
        assert (lead.read(), lead.check()["advice"]) == (20, "dont_ship")
