"""How well a model's suggested failure modes sort TofuEval's notes, held against the experts' own error types.

    python -m benchmarks.suggestions openai/local http://127.0.0.1:8080/v1

The model first names the modes itself. Then it is given the experts' types, as if the lead had named them already.
"""

import sys
from collections import Counter

import numpy as np
from sklearn.metrics import adjusted_rand_score

from calibration.errors import InputError
from calibration.judges.hosted.connection import Connection
from calibration.judges.suggestions import MOST_NOTES, suggest_sorting
from calibration.study.model import Study
from calibration.study.rubric import Criterion, Rubric, failure_mode
from tests.support.shared import shared
from tests.support.studies import read_csv


def main(model: str, address: str) -> None:
    noted = [row for row in read_csv(shared("data/tofueval/notes.csv")) if row["note"]]
    rows = [noted[at] for at in np.random.default_rng(0).permutation(len(noted))[:MOST_NOTES]]
    notes = {str(at): row["note"] for at, row in enumerate(rows)}
    types = {str(at): row["error_types"].split("; ") for at, row in enumerate(rows)}
    counts = Counter(name for own in types.values() for name in own)
    print(f"{len(notes)} notes. Always guessing the commonest type is right for {max(counts.values())}.")

    for title, known in (("Its own modes", []), ("The experts' modes", list(counts))):
        overall = Criterion(name="acceptable", question="Would you send it?", levels={0: "Fail", 1: "Pass"}, accept=1)
        study = Study(name="notes", rubric=Rubric(name="notes", criteria=(overall, *map(failure_mode, known))))
        try:
            found = suggest_sorting(study, notes, Connection(model=model, api_base=address, timeout=600))
        except InputError as error:
            print(f"{title}: {error}")
            continue
        suggested = [found.get(name, ("none",))[0] for name in notes]
        right = sum(mode in own for mode, own in zip(suggested, types.values(), strict=True))
        grouping = adjusted_rand_score([own[0] for own in types.values()], suggested)
        print(f"{title}: {right} as the experts had them; adjusted Rand index {grouping:.2f}. {Counter(suggested)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
