"""The scores that cost nothing."""

import pytest

from calibration.analysis.baselines import overlap
from calibration.study.records import Item


@pytest.mark.parametrize("filler", [0, 5000])
def test_overlap_is_the_share_of_word_pairs_in_any_passage_however_long(filler):
    passages = ("Lorem ipsum. " * filler + "Returns take 30 days.", "They are free of charge.")
    item = Item(id="a", question_id="q", version="v1", answer="Returns take 60 days, free of charge", contexts=passages)
    # Found: "returns take", "free of" and "of charge". Not found: "take 60", "60 days" and "days free".
    assert overlap(item) == 3 / 6
