"""A search on the Answers page at 100,000 answers, against pandas looking for one word in the same texts."""

import time

import pandas as pd

from calibration.analysis.evidence import Evidence
from calibration.report.answer_search import AnswerIndex, PeopleSaid, Search
from tests.support.reports import CRITERION, Planted

ON = {"criterion": CRITERION, "judge": "judge"}
SEARCHES = {
    "every answer": Search(**ON),
    "two words": Search(**ON, text="w11 4711"),
    "rejected, with a tag": Search(**ON, verdict=PeopleSaid.REJECTED, tag="trap"),
    "got worse": Search(**ON, version="new", against="old", got_worse=True),
}


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def main():
    study = Planted(50_000, rated=200).judge("judge").study
    texts = pd.Series([f"{item.question}\n{item.answer}" for item in study.items], dtype=object)
    scan = min(seconds(lambda: texts.str.contains("4711", case=False, regex=False)) for _ in range(5))
    index = AnswerIndex(Evidence(study))
    print(f"pandas: {scan * 1000:.0f} ms")
    for name, search in SEARCHES.items():
        first, *later = (seconds(lambda search=search: index.find(search)) for _ in range(6))
        print(f"{name}: {min(later) / scan:.2f} times that (first search {first / scan:.1f})")


if __name__ == "__main__":
    main()
