"""A scripted model behind an OpenAI-style server on loopback. providers.py has the other formats."""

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
    # The system's message and the user's.
    rules: str
    text: str
    at: float = field(default_factory=time.time)

    @property
    def data(self):
        return json.loads(self.text)

    @property
    def fields(self):
        return list(self.body["response_format"]["json_schema"]["schema"]["properties"])


@dataclass
class Said:
    """A reply that is more than its content."""

    content: object
    finish_reason: str = "stop"
    logprobs: list | None = None
    refusal: str | None = None
    reply_tokens: int = 20

    @property
    def text(self):
        return self.content if isinstance(self.content, str | None) else json.dumps(self.content)


@dataclass
class Refusal:
    status: int
    message: str = "No."
    headers: dict = field(default_factory=dict)
    # What the provider's error object holds beside the message.
    fields: dict = field(default_factory=dict)


def by_last_digit(call):
    return {"reason": "As it says.", "level": int(call.data["answer"].strip()[-1])}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if server.path not in self.path:
            self._send(404, {"error": "Not found."}, {})
            return
        call = Call(body, self.headers[server.key_header], *server.messages(body))
        server.calls.append(call)
        reply = server.broken_rule(call) or server.script(call)
        if isinstance(reply, Refusal):
            self._send(reply.status, server.error(reply), reply.headers)
        else:
            self._send(200, server.response(call, reply if isinstance(reply, Said) else Said(reply)), {})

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
    model, prefix, path, key_header = MODEL, "/v1", "/chat/completions", "Authorization"

    def __init__(self, script=by_last_digit):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.calls = script, []
        self.url = f"http://127.0.0.1:{self.server_port}{self.prefix}"
        self.flags = ("--model", self.model, "--api-base", self.url)

    def messages(self, body):
        return [message["content"] for message in body["messages"]]

    def broken_rule(self, call):
        """The provider's refusal of a request that breaks its rules."""

    def error(self, refusal):
        return {"error": {"message": refusal.message, **refusal.fields}}

    def response(self, call, said):
        message = {"role": "assistant", "content": said.text, "refusal": said.refusal}
        choice = {"index": 0, "finish_reason": said.finish_reason, "message": message}
        choice |= {"logprobs": {"content": said.logprobs}} if said.logprobs else {}
        sent = self.prompt_tokens(call)
        usage = {"prompt_tokens": sent, "completion_tokens": said.reply_tokens}
        about = {"id": "1", "object": "chat.completion", "created": 0, "model": call.body.get("model", "")}
        return about | {"choices": [choice], "usage": usage | {"total_tokens": sent + said.reply_tokens}}

    def prompt_tokens(self, call):
        return 200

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
