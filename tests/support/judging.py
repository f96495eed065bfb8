"""Small folders of answers, and the `judge` command on them."""

from calibration.judges.results_folder import read_results
from tests.support.app import run
from tests.support.studies import RUBRIC, write_items

POLICY = "An order can be cancelled before it ships."


def answers(folder, *texts, rubric=RUBRIC, **fields):
    """One question for each answer. A dict gives more than the answer's text."""
    items = [
        {"id": f"a{at}", "question_id": f"q{at}", "version": "v1", "question": f"Can I cancel order {at}?"}
        | {"contexts": [POLICY], **fields}
        | (text if isinstance(text, dict) else {"answer": text})
        for at, text in enumerate(texts)
    ]
    return write_items(folder, items, rubric)


def judge(folder, model, *flags, code=0):
    return run("judge", folder, *model.flags, *flags, code=code)


def scores(folder, name=None):
    """In the order of the answers."""
    study = read_results(folder, None)
    order = list(study.item_by_id)
    return sorted((s for s in study.current_scores if name in (None, s.judge)), key=lambda s: order.index(s.item_id))


def values(folder, name=None):
    return [score.score if score.status == "ok" else score.status for score in scores(folder, name)]


def described(folder, text):
    path = folder / "described.yaml"
    path.write_text(text, encoding="utf-8")
    return "--definition", path
