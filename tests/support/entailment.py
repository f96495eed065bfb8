"""A scripted entailment model, so that no test needs torch."""

import pytest

from calibration.judges.entailment import model
from calibration.judges.entailment.model import Entailment
from calibration.judges.sentences import content_words


def by_words(evidence, claim):
    """Like a small real model, it sees a "not" and no numbers."""
    if (" not " in claim or "cannot" in claim) != (" not " in evidence):
        return Entailment(0.0, 0.99)
    own = {word for word in content_words(claim) if not word.isdigit()}
    return Entailment(0.95 if own <= content_words(evidence) else 0.02, 0.01)


@pytest.fixture
def pairs_asked(monkeypatch):
    asked = []

    def classify(pairs):
        asked.extend(pairs)
        return [by_words(*pair) for pair in pairs]

    monkeypatch.setattr(model, "load_classifier", lambda name: classify)
    return asked
