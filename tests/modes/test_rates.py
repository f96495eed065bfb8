"""Failure modes on d2t, whose expected figures come from krippendorff, pandas and scikit-learn."""

import json
from dataclasses import replace

import numpy as np
import pytest

from calibration.analysis.evidence import Evidence
from calibration.planning.follow_up import follow_up_chances
from calibration.study.records import Batch, Rating, Sample, Task
from calibration.study.rubric import load_built_in
from calibration.topics.by_column import worse_than_the_rest
from calibration.topics.failure_modes import counted_modes, overall_rate, rates_by
from tests.support.app import run
from tests.support.reports import Planted
from tests.support.shared import shared
from tests.support.studies import load


@pytest.fixture(scope="module")
def d2t(tmp_path_factory):
    db = tmp_path_factory.mktemp("d2t") / "study.db"
    run("init", "d2t", "--rubric", shared("data/d2t/rubric.yaml"), "--db", db)
    for sheet in ("answers", "people", "judges"):
        run("import", shared(f"data/d2t/{sheet}.csv"), "--db", db)
    return db


def row(rows, **wanted):
    (found,) = (each for each in rows if wanted.items() <= each.items())
    return found


def test_alphas_rates_and_counts_are_the_expected_ones(d2t):
    report = json.loads(run("report", "--json", "--by", "Topic", "--db", d2t).out)
    for mode, expected in json.loads(shared("data/d2t/expected.json").read_text()).items():
        assert row(report["agreement"], criterion=mode)["alpha"]["value"] == pytest.approx(expected["alpha"], abs=1e-6)
        counts = row(report["labels"], criterion=mode)
        assert [counts[n] for n in ("rejected", "accepted", "undecided")] == [
            expected[n] for n in ("present", "absent", "split")
        ]
        rates = [each for each in report["failure_modes"] if each["criterion"] == mode and not each["at_least"]]
        everywhere = row(rates, version=None, column=None, value=None)["rate"]["value"]
        assert everywhere == pytest.approx((expected["present"] + expected["split"] / 2) / 1200)
        for version, share in expected["rate_by_version"].items():
            assert row(rates, version=version)["rate"]["value"] == pytest.approx(share, abs=1e-4)
        for topic, share in expected["rate_by_topic"].items():
            assert row(rates, column="topic", value=topic)["rate"]["value"] == pytest.approx(share, abs=1e-4)
            accepted = row(report["pass_rates"], criterion=mode, column="topic", value=topic)["rate"]["value"]
            assert accepted == pytest.approx(1 - share, abs=1e-4)
        for judge, confusion in expected["judges"].items():
            assert row(report["judges"], criterion=mode, judge=judge)["confusion"] == confusion


def test_the_report_says_where_people_disagree_and_where_a_judge_is_blind(d2t):
    out = run("report", "--db", d2t).out
    assert "On misleading, your reviewers don't agree, so sharpen this mode" in out
    assert "o3-mini misses nearly all" in out.partition("On not_checkable")[2].partition("\nOn ")[0]
    assert "misleading" not in next(line for line in out.splitlines() if "Mend the judge" in line)
    assert "They have: version, topic" in run("report", "--by", "language", "--db", d2t, code=2).err


def followed_up(study, rng):
    """100 answers read by one annotator. Those that the product then draws get all their annotators' yes and no."""
    faulted = {r.item_id for r in study.ratings if r.reviewer == "a0" and r.value == 1}
    read = [study.items[at].id for at in rng.choice(len(study.items), 100, replace=False)]
    (acceptable,) = load_built_in("notes").criteria
    first = replace(
        study,
        rubric=study.rubric.model_copy(update={"criteria": (acceptable, *study.rubric.criteria)}),
        scores=(),
        batches=(Batch(name="notes", kind="random", unit="answers", size=100, overlap=1, seed=0),),
        samples=tuple(Sample(item_id=each, batch="notes", kind="random", probability=100 / 1200) for each in read),
        tasks=tuple(Task(batch="notes", reviewer="a0", item_a=each, criteria=("acceptable",)) for each in read),
        ratings=tuple(
            Rating(item_id=i, reviewer="a0", criterion="acceptable", value=float(i not in faulted)) for i in read
        ),
    )
    evidence, modes = Evidence(first), tuple(each.name for each in study.rubric.criteria)
    chances = follow_up_chances(evidence, evidence.read_for(), ())
    return replace(
        first,
        batches=(*first.batches, replace(first.batches[0], name="modes", follows="acceptable")),
        samples=(
            *first.samples,
            *(Sample(item_id=i, batch="modes", kind="random", probability=p) for i, p in chances.items()),
        ),
        tasks=(*first.tasks, *(Task(batch="modes", reviewer="a0", item_a=each, criteria=modes) for each in chances)),
        ratings=(*first.ratings, *(rating for rating in study.ratings if rating.item_id in chances)),
    )


def test_an_import_says_that_lower_is_better_for_a_modes_judges(tmp_path):
    db = ("--db", tmp_path / "study.db")
    run("init", "d2t", "--rubric", shared("data/d2t/rubric.yaml"), *db)
    run("import", shared("data/d2t/answers.csv"), *db)
    words = run("import", shared("data/d2t/judges.csv"), *db).out.split()
    assert (words.count("lower"), words.count("higher")) == (4 * 5, 0)


def test_a_modes_interval_from_100_read_answers_covers_overall_and_by_version(d2t):
    study, expected = load(d2t), json.loads(shared("data/d2t/expected.json").read_text())
    rng, covered = np.random.default_rng(0), {"overall": [], "by version": []}
    for _ in range(120):
        evidence = Evidence(followed_up(study, rng))
        for labels in counted_modes(evidence):
            truth = expected[labels.criterion.name]
            rates = [("overall", overall_rate(evidence, labels), (truth["present"] + truth["split"] / 2) / 1200)]
            rates += [
                ("by version", r, truth["rate_by_version"][r.version]) for r in rates_by(evidence, labels, "version")
            ]
            for name, found, share in rates:
                assert not found.at_least
                covered[name] += [] if found.rate.low is None else [found.rate.low <= share <= found.rate.high]
    assert len(covered["by version"]) > 0.95 * 120 * 20
    assert min(map(np.mean, covered.values())) >= 0.93, {name: np.mean(each) for name, each in covered.items()}


def test_a_slice_that_differs_only_by_chance_is_seldom_a_finding():
    named = []
    for seed in range(30):
        world = Planted(100, seed=seed)
        items = [replace(item, extra={"topic": f"t{world.rng.integers(8)}"}) for item in world.study.items]
        evidence = Evidence(world.having(items=tuple(items)).study)
        named.append(bool(worse_than_the_rest(evidence, evidence.labels["faithfulness"], "topic")))
    assert sum(named) <= 2
