"""Small folders of answers, and the `judge` command on them."""

from calibration.judges.results_folder import read_results
from tests.support.app import run
from tests.support.studies import RUBRIC, write_csv, write_items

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


_GOODS = """
lamps oak brass; chairs birch velvet; kettles copper steel; rugs wool jute; tents nylon canvas; boots leather cork;
mugs clay enamel; desks walnut glass; scarves silk linen; knives carbon horn; bikes alloy rubber; pens resin gold;
drums maple hide; kites bamboo paper; vases crystal marble; sofas tweed foam; clocks pewter quartz; hats felt straw;
ropes hemp sisal; combs bone amber"""
SHOP = {
    thing: f"Our {thing} are made from {first} and {second} parts. {first.title()} {thing} with {second} trim "
    f"weigh {40 + at} grams. {second.title()} {thing} need {first} polish, {thing} owners say."
    for at, (thing, first, second) in enumerate(map(str.split, _GOODS.split(";")))
}


def shop(folder, *, rated):
    """20 sound answers and 10 bad ones, each to a question of its own, and scores that tell them apart."""
    texts = {f"good-{thing}": (text, text) for thing, text in SHOP.items()}
    texts |= {f"bad-{thing}": (f"A unicorn brings {thing}.", SHOP[thing]) for thing in list(SHOP)[:10]}
    items = [
        {"id": name, "question_id": name, "version": "v1", "question": f"Question {at}?"}
        | {"answer": answer, "contexts": [passage]}
        for at, (name, (answer, passage)) in enumerate(texts.items())
    ]
    write_items(folder, items)
    scored = [[name, "theirs", "faithfulness", 0.9 if "good" in name else 0.1] for name in texts]
    write_csv(folder / "scores.csv", "item_id,judge,criterion,score", scored)
    if rated:
        rows = [[name, who, "faithfulness", 5 if "good" in name else 1] for name in texts for who in ("ana", "ben")]
        write_csv(folder / "ratings.csv", "item_id,reviewer,criterion,value", rows)
    return folder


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
