"""A scripted model behind an OpenAI-style server on loopback."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

MODEL = "openai/scripted"


@dataclass
class Call:
    body: dict
    key: str
    at: float = field(default_factory=time.time)

    @property
    def rules(self):
        return self.body["messages"][0]["content"]

    @property
    def data(self):
        return json.loads(self.body["messages"][1]["content"])

    @property
    def fields(self):
        return list(self.body["response_format"]["json_schema"]["schema"]["properties"])


@dataclass
class Said:
    """A reply that is more than its content."""

    content: object
    finish_reason: str = "stop"
    logprobs: list | None = None


@dataclass
class Refusal:
    status: int
    message: str = "No."
    headers: dict = field(default_factory=dict)


def by_last_digit(call):
    return {"reason": "As it says.", "level": int(call.data["answer"].strip()[-1])}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        call = Call(json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.headers["Authorization"])
        self.server.calls.append(call)
        reply = self.server.script(call)
        if isinstance(reply, Refusal):
            self._send(reply.status, {"error": {"message": reply.message}}, reply.headers)
            return
        reply = reply if isinstance(reply, Said) else Said(reply)
        content = reply.content if isinstance(reply.content, str) else json.dumps(reply.content)
        choice = {
            "index": 0,
            "finish_reason": reply.finish_reason,
            "message": {"role": "assistant", "content": content},
        }
        choice |= {"logprobs": {"content": reply.logprobs}} if reply.logprobs else {}
        usage = {"prompt_tokens": 200, "completion_tokens": 20, "total_tokens": 220}
        about = {"id": "1", "object": "chat.completion", "created": 0, "model": call.body["model"]}
        self._send(200, about | {"choices": [choice], "usage": usage}, {})

    def _send(self, status, tree, headers):
        body = json.dumps(tree).encode()
        with suppress(OSError):
            self.send_response(status)
            for name, value in (headers | {"Content-Type": "application/json", "Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    """`script` turns a `Call` into a reply's content, a `Said` or a `Refusal`."""

    request_queue_size = 128

    def __init__(self, script=by_last_digit):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.calls = script, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.flags = ("--model", MODEL, "--api-base", self.url)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


@pytest.fixture
def model(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with ModelServer() as server:
        yield server
