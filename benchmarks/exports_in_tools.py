"""Runs each export inside its real tool, against a stand-in model on loopback: a good run, a bad one, and per answer.

promptfoo calls out whatever it is told, so this only runs where loopback is the one network:

    unshare -n sh -c 'ip link set lo up && uv run --offline python -m benchmarks.exports_in_tools \
        deepeval=VENV/bin/python ragas=VENV/bin/python promptfoo=node_modules/.bin/promptfoo'
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from calibration import read_study
from calibration.analysis.evidence import Evidence
from calibration.gate.actions import in_format
from calibration.gate.making.make import make_thresholds
from calibration.gate.requests import ThresholdsRequest
from tests.support.gates import answer_text, write_rated_study

QUESTIONS = 40
RUBRIC = "{model: 'openai:chat:stand-in', options: {assertion: llm-rubric, value: 'Is supported by {{context}}'}}"
JUDGES = [
    ("deepeval/faithfulness", "{model: gpt-4.1, options: {penalize_ambiguous_claims: true}}"),
    ("ragas/faithfulness", "{model: gpt-4.1, options: {temperature: 0}}"),
    ("ragas/nv_accuracy", "{model: gpt-4.1}"),
    ("ragas/nv_context_relevance", "{model: gpt-4.1, options: {temperature: 0}}"),
    ("ragas/nv_response_groundedness", "{model: gpt-4.1}"),
    ("ragas/answer_relevancy", "{model: gpt-4.1}"),
    ("promptfoo/context_faithfulness", "{model: 'openai:chat:stand-in'}"),
    ("promptfoo/grounded", RUBRIC),
]
GOOD, INVENTED, BLANK, DECLINED = "good", "invented", "blank", "declined"
# What each answer is, and whether the export is per answer. The good run has as many bad as the baseline, but others.
RUNS = {
    "good run": (lambda at: INVENTED if at % 10 == 2 else GOOD, False),
    "bad run": (lambda at: INVENTED if at % 2 == 1 else GOOD, False),
    "half marked declined": (lambda at: DECLINED if at % 2 else GOOD, False),
    "half blank": (lambda at: BLANK if at % 2 else GOOD, False),
    "per answer, all good": (lambda at: GOOD, True),
    "per answer, one bad": (lambda at: INVENTED if at == 7 else GOOD, True),
}


def reply_to(prompt):
    """An answer is unfaithful if it says INVENTED. One reply holds the fields that any of the tools asks for."""
    bad = "INVENTED" in prompt
    claim = "It is INVENTED." if bad else "It is so."
    if "rating" in prompt.casefold() or "relevance score" in prompt.casefold():
        return "0" if bad else "4" if "Reference Answer" in prompt else "2"
    if "final verdict" in prompt.casefold():
        return f"Final verdict for each statement in order: {'No' if bad else 'Yes'}."
    if "create one or more statements" in prompt.casefold():
        return claim
    judged = {"statement": claim, "reason": "Scripted.", "verdict": int(not bad)}
    return json.dumps(
        {
            "statements": [judged if "judge the faithfulness" in prompt else claim],
            "truths": ["It is so."],
            "claims": [claim],
            "verdicts": [{"verdict": "no" if bad else "yes", "reason": "Scripted."}],
            "question": "Why?",
            "noncommittal": int(bad),
            "reason": "Scripted.",
            "score": int(not bad),
            "pass": False,  # the export must go by the score alone
        }
    )


class StandIn(BaseHTTPRequestHandler):
    calls = 0

    def do_POST(self):
        StandIn.calls += 1
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = {"role": "assistant", "content": reply_to(json.dumps(request.get("messages")))}
        choices = [{"index": at, "message": message, "finish_reason": "stop"} for at in range(request.get("n") or 1)]
        texts = request.get("input", [])
        data = [{"index": at, "embedding": [1.0, 0.0]} for at in range(1 if isinstance(texts, str) else len(texts))]
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        about = {"id": "1", "object": "chat.completion", "created": 0, "model": request["model"]}
        body = json.dumps(about | {"choices": choices, "data": data, "usage": usage}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def command_for(tool, program, folder, export, kind_of):
    kinds = list(map(kind_of, range(QUESTIONS)))
    rows = [
        (
            f"Question {at}?",
            "" if kind == BLANK else answer_text(at, kind == INVENTED),
            [f"Passage {at}."],
            kind == DECLINED,
        )
        for at, kind in enumerate(kinds)
    ]
    if tool == "promptfoo":
        tests = [{"vars": {"query": q, "answer": answer, "context": passages[0]}} for q, answer, passages, _ in rows]
        (folder / "config.json").write_text(
            json.dumps({"prompts": ["{{answer}}"], "providers": ["echo"], "tests": tests})
        )
        (folder / "gate.yaml").write_text(export)
        return [program, "eval", "-c", "config.json", "-c", "gate.yaml", "--no-cache", "--no-table", "--no-write"]
    (folder / "test_gate.py").write_text(export)
    if tool == "deepeval":
        names = ("input", "actual_output", "retrieval_context", "declined")
        # As `save_as` writes it: the goldens without their answers, then the test cases.
        cases = [dict(zip(names, row, strict=True)) for row in rows]
        (folder / "answers.json").write_text(json.dumps([*(case | {"actual_output": None} for case in cases), *cases]))
    else:
        names = ("user_input", "response", "retrieved_contexts", "declined")
        lines = (json.dumps(dict(zip(names, row, strict=True)) | {"reference": "It is so."}) for row in rows)
        (folder / "answers.jsonl").write_text("\n".join(lines))
    return [program, "-m", "pytest", "-q", "test_gate.py"]


def main(programs):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit(__doc__)
    ThreadingHTTPServer.request_queue_size = 128
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    quiet = ("DEEPEVAL_TELEMETRY_OPT_OUT", "PROMPTFOO_DISABLE_TELEMETRY", "PROMPTFOO_DISABLE_UPDATE")
    environment = dict.fromkeys(quiet, "1") | {
        "RAGAS_DO_NOT_TRACK": "true",
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
        "LITELLM_MODE": "PRODUCTION",
        "OPENAI_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1",
        "OPENAI_API_KEY": "stand-in",
        "PATH": os.environ["PATH"],
    }
    for judge, about in JUDGES:
        tool = judge.partition("/")[0]
        # One metric of each tool goes through every run.
        runs = list(RUNS.items())[: 2 if tool == "ragas" and judge != "ragas/faithfulness" else None]
        for name, (kind_of, per_answer) in runs if tool in programs else ():
            with tempfile.TemporaryDirectory() as scratch:
                folder, StandIn.calls = Path(scratch), 0
                study = read_study(write_rated_study(folder / "study", judge, about, questions=QUESTIONS))
                export = in_format(
                    make_thresholds(Evidence(study), ThresholdsRequest(written_for=tool)), tool, per_answer=per_answer
                )
                command = command_for(tool, programs[tool], folder, export.text, kind_of)
                done = subprocess.run(
                    command, cwd=folder, env=environment | {"HOME": scratch}, capture_output=True, text=True
                )
            lines = (done.stdout + done.stderr).splitlines()
            said = [line.strip() for line in lines if line.startswith("E ") or "passed" in line or "Pass rate" in line]
            print(
                f"{judge}, {name}: exit {done.returncode}, {StandIn.calls} calls; {said[:2] or lines[-5:]}", flush=True
            )


if __name__ == "__main__":
    main({tool: str(Path(path).absolute()) for tool, _, path in (word.partition("=") for word in sys.argv[1:])})
