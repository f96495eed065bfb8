"""Stand-ins for Phoenix and Langfuse on a loopback port. They page the replies that are kept in tests/data."""

import json
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.support.shared import sample


def _recorded(name):
    return json.loads(sample(f"formats/tracing/{name}").read_text(encoding="utf-8"))


class StandIn:
    """`fail` gets each request's number and path, and may return a (status, headers) to answer with."""

    page_size = 5

    def __init__(self):
        self.requests, self.written, self.fail = [], {}, lambda number, path: None
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                address = urlsplit(self.path)
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                query = parse_qs(address.query)
                stand_in.requests.append((address.path, query, self.headers.get("authorization")))
                status, headers = stand_in.fail(len(stand_in.requests), address.path) or (None, {})
                reply = {}
                if status is None:
                    status, reply = stand_in.write(json.loads(body)) if body else stand_in.read(address.path, query)
                content = json.dumps(reply).encode()
                self.send_response(status)
                for name, value in {"content-length": str(len(content)), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            do_GET = do_POST = answer  # noqa: N815

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def page(self, records, query):
        start = int(query.get("cursor", ["0"])[0])
        end = start + self.page_size
        return records[start:end], str(end) if end < len(records) else None


class PhoenixStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.spans = [span for page in (1, 2) for span in _recorded(f"phoenix/rest_spans_page{page}.json")["data"]]
        self.projects = {"default": "P1", "shop/assistant": "P2"}
        listing = next(call for call in _recorded("phoenix/rest_calls.json") if "span_ids" in call["path"])
        self.annotations = listing["response"]["data"]

    def read(self, path, query):
        said = [*self.annotations, *self.written.values()]
        records = {
            "/v1/projects": [{"name": name, "id": key} for name, key in self.projects.items()],
            "/v1/projects/P2/spans": self.spans,
            "/v1/projects/P2/span_annotations": [a for a in said if a["span_id"] in query.get("span_ids", ())],
        }.get(path)
        if records is None:
            return 404, {"detail": "Not Found"}
        data, cursor = self.page(records, query)
        return 200, {"data": data, "next_cursor": cursor}

    def write(self, body):
        known = {span["context"]["span_id"] for span in self.spans}
        if missing := [each["span_id"] for each in body["data"] if each["span_id"] not in known]:
            return 404, f"Spans with IDs {', '.join(missing)} do not exist."
        self.written |= {(each["span_id"], each["name"], each["identifier"]): each for each in body["data"]}
        return 200, {"data": []}


class LangfuseStandIn(StandIn):
    longest_range, takes_lists = None, True

    def __init__(self):
        super().__init__()
        self.spans = _recorded("langfuse/handmade_observations_v2_page.json")["data"]
        self.annotations = _recorded("langfuse/handmade_scores_v3_page.json")["data"]

    def read(self, path, query):
        is_scores = path == "/api/public/v3/scores"
        if not is_scores and path != "/api/public/v2/observations":
            return 404, {"message": "Not found"}
        if int(query["limit"][0]) > (100 if is_scores else 1000):
            return 400, {"message": "Invalid request data"}
        records = self.annotations if is_scores else self.spans
        if "traceId" in query:
            records = [each for each in records if each["traceId"] in query["traceId"]]
        elif self.longest_range and not is_scores:
            start, end = (
                query.get(name, [datetime.now(UTC).isoformat()])[0] for name in ("fromStartTime", "toStartTime")
            )
            start, end = datetime.fromisoformat(start), datetime.fromisoformat(end)
            if end - start > self.longest_range:
                return 422, {"message": "Request timed out"}
            records = [each for each in records if start <= datetime.fromisoformat(each["startTime"]) < end]
        data, cursor = self.page(records, query)
        if is_scores and "subject" not in query["fields"][0]:
            data = [{name: value for name, value in score.items() if name != "subject"} for score in data]
        meta = ({"limit": int(query["limit"][0])} if is_scores else {}) | ({"cursor": cursor} if cursor else {})
        return 200, {"data": data, "meta": meta}

    def write(self, body):
        if not self.takes_lists and (isinstance(body, list) or "timestamp" in body):
            return 400, {"message": "Invalid request data"}
        self.written |= {(each["id"], each.get("timestamp")): each for each in (body if self.takes_lists else [body])}
        return 202, {"message": "Accepted"}
