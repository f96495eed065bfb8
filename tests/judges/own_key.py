"""A check of your own provider and key. It makes six paid calls, so it runs only when it is named:

JUDGEPROOF_TEST_MODEL=openai/gpt-5.4-mini uv run pytest tests/judges/own_key.py

JUDGEPROOF_TEST_FLAGS adds flags of `judge`, such as "--api-base http://127.0.0.1:8080/v1".
"""

import os
import shlex

import pytest

from tests.support.app import run
from tests.support.judging import answers, scores

RIGHT, WRONG = "You can cancel an order before it ships.", "You can cancel an order for 90 days after it has shipped."


@pytest.mark.parametrize(("kind", "name"), [("rubric", "judgeproof/faithfulness"), ("claims", "judgeproof/claims")])
def test_the_model_replies_in_form_and_prefers_the_right_answer(tmp_path, kind, name):
    assert "JUDGEPROOF_TEST_MODEL" in os.environ, "Name the model in JUDGEPROOF_TEST_MODEL."
    flags = ["--model", os.environ["JUDGEPROOF_TEST_MODEL"], *shlex.split(os.environ.get("JUDGEPROOF_TEST_FLAGS", ""))]
    run("judge", answers(tmp_path, RIGHT, WRONG), "--kind", kind, *flags)
    right, wrong = scores(tmp_path, name)
    assert (right.status, wrong.status) == ("ok", "ok"), f"{right.reason}\n{wrong.reason}"
    assert right.score > wrong.score, "The calls work, but this model can't tell a plain contradiction."
