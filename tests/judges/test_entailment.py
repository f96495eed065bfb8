"""The local judge's own rules, around a scripted model. benchmarks/entailment.py runs the real one."""

import pytest

from calibration import InputError, read_study
from calibration.judges.entailment import model
from calibration.judges.entailment.check import check_claims, score_of
from calibration.judges.entailment.claims import GivenNumbers, claims_of
from calibration.judges.sentences import is_english, sentences
from calibration.study.records import Item
from tests.support import entailment
from tests.support.app import run
from tests.support.judging import answers, scores, values

pairs_asked = entailment.pairs_asked
PASSAGE = "Refunds are paid within 14 days. Shipping is free for members. Gift cards are valid for a year."
SOUND = "Refunds are paid within 14 days. Shipping is free for members."


def test_one_wrong_sentence_sinks_an_answer_and_is_named_among_its_claims(tmp_path, pairs_asked):
    texts = [SOUND, f"Thanks for asking! {SOUND} Anything else?", SOUND.replace("is free", "is not free")]
    texts += [SOUND.replace("14", "30"), f"{SOUND} Our parrots speak fluent Latin.", "Sorry, I don't know."]
    texts += ["Die Erstattung wird in 14 Tagen gezahlt, und der Versand ist frei."]
    out = run("judge", answers(tmp_path, *texts, contexts=[PASSAGE]), "--kind", "entailment").out
    sound, polite, *faulty, declined, german = values(tmp_path, "judgeproof/entailment")
    assert sound == polite == 1 and max(faulty) < 0.5 and declined == german == "not_applicable"
    negated, changed, invented = ([claim.verdict for claim in score.claims] for score in scores(tmp_path)[2:5])
    assert negated == ["supported", "contradicted"] and changed[0] == invented[2] == "not_mentioned"
    assert "No passage gives 30" in scores(tmp_path)[3].claims[0].reason
    assert "It knows only English" in out and len(pairs_asked) == len(set(pairs_asked))
    assert "No calls are needed" in run("judge", tmp_path, "--name", "judgeproof/entailment").out
    run("judge", tmp_path, "--kind", "entailment", "--model", "other/model", "--limit", 1)
    assert [judge.name for judge in read_study(tmp_path).judges][1] == "judgeproof/entailment@other/model"


def test_a_doubtful_contradiction_counts_only_with_a_not_that_the_evidence_lacks():
    def checked(answer, passage=PASSAGE):
        item = Item(id="a", question_id="q", version="v", question="What is free?", answer=answer, contexts=(passage,))
        return check_claims(item, lambda pairs: [model.Entailment(0.1, 0.6) for _ in pairs])

    denial = "Shipping is not free for members."
    assert checked(denial)[0].as_claim().verdict == "contradicted" and score_of(checked(denial)) == 0
    assert score_of(checked(denial, denial)) == score_of(checked("Shipping is free for members.")) == 1


def test_evidence_is_found_at_the_end_of_a_long_passage_and_stays_short(tmp_path, pairs_asked):
    long = " ".join(f"Aisle {at} holds lamps" for at in range(20_000)) + f". {PASSAGE}"
    run("judge", answers(tmp_path, SOUND, contexts=[long]), "--kind", "entailment")
    assert values(tmp_path) == [1] and max(len(evidence) for evidence, _ in pairs_asked) < 1400


def test_without_the_extra_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setattr(model, "is_installed", lambda: False)
    assert "--extra local" in run("judge", answers(tmp_path, SOUND), "--kind", "entailment", code=2).err
    assert not (tmp_path / "judges.yaml").exists()


def test_a_models_labels_are_found_by_name():
    assert model.label_places("m", {0: "ENTAILMENT", 1: "neutral", 2: "Contradiction"}) == (0, 2)
    assert model.label_places("m", {0: "not_entailment", 1: "entailment"}) == (1, None)
    with pytest.raises(InputError, match="no entailment model"):
        model.label_places("m", {0: "NEGATIVE", 1: "POSITIVE"})


@pytest.mark.parametrize(
    ("claim", "missing"),
    [
        ("It costs $14,000, or 14K, for 30 days.", []),
        ("About 2,300 miles, since 1863.", []),
        ("It is 2,341 miles long, since 1860.", ["2,341", "1860"]),
        ("See `step 9`, v2 and https://example.org/77 [4].", []),
        ("1. It takes 31 days.", ["31"]),
    ],
)
def test_a_number_must_be_given_or_be_a_rounding_of_one(claim, missing):
    assert GivenNumbers(["14000 dollars, thirty days, 2,320 miles in 1863"]).missing_from(claim) == missing


def test_sentences_end_where_a_reader_would_end_them():
    text = "Dr. Li paid $3.50 in the U.S. today. Then:\n- **Wait** a day\nDo this: 1. Call us 2. Pay. 退款。好的"
    assert sentences(text) == [
        *("Dr. Li paid $3.50 in the U.S. today.", "Then:", "**Wait** a day", "Do this:", "Call us", "Pay."),
        *("退款。", "好的"),
    ]
    assert claims_of("I don't know, but it is usually free.") and not claims_of("The documents do not say. Sorry!")
    texts = ("Yes.", "Vous pouvez annuler la commande.", "可以取消")
    assert [is_english(text, among_english=True) for text in texts] == [True, False, False]
