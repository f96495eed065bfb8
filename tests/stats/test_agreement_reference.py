"""Each agreement statistic, against textbook examples and degenerate cases."""

import json

import numpy as np
import pytest

from calibration import build_report, krippendorff_alpha, read_study
from calibration.stats import agreement
from calibration.stats.correlation import correlations
from tests.support.shared import sample
from tests.support.studies import write_csv, write_items

REASONS = {"one_rater": agreement.ONE_REVIEWER, "no_overlap": agreement.NO_OVERLAP, "no_variation": "variation"}


def on_ratings(function, **options):
    return lambda rows, levels: function(agreement.as_ratings(rows, levels), **options)


def alpha(scale):
    def measure(rows, levels):
        if isinstance(levels[0], str) and scale in ("interval", "ratio"):
            rows = [[None if cell is None else levels.index(cell) + 1 for cell in row] for row in rows]
            levels = range(1, len(levels) + 1)
        return krippendorff_alpha(rows, levels=levels, scale=scale)

    return measure


def kendall(rows, levels):
    first, second = agreement.as_ratings(rows, levels).with_at_least(2).positions.astype(float)
    return correlations(first, second, np.arange(len(first))).kendall


OFFERED = {
    **{f"alpha_{scale}": alpha(scale) for scale in ("nominal", "ordinal", "interval", "ratio")},
    "percent_agreement": on_ratings(agreement.raw_agreement),
    "gwet_ac1": on_ratings(agreement.gwet_ac),
    "gwet_ac2_linear": on_ratings(agreement.gwet_ac, weights="linear"),
    "gwet_ac2_quadratic": on_ratings(agreement.gwet_ac, weights="quadratic"),
    "cohen_kappa": on_ratings(agreement.cohen_kappa),
    "cohen_kappa_linear": on_ratings(agreement.cohen_kappa, weights="linear"),
    "cohen_kappa_quadratic": on_ratings(agreement.cohen_kappa, weights="quadratic"),
    "kendall_tau_b": kendall,
}


@pytest.mark.parametrize("statistic", OFFERED)
def test_a_statistic_matches_the_reference(statistic):
    reference = json.loads(sample("reference/agreement.json").read_text(encoding="utf-8"))
    cases = [case for case in reference["cases"] if statistic in case["expected"]]
    assert cases
    for case in cases:
        expected, found = case["expected"][statistic], OFFERED[statistic](case["ratings"], case["scale"]["values"])
        if expected["status"] == "undefined":
            assert found.value is None and found.reason, case["name"]
            assert statistic == "kendall_tau_b" or REASONS[expected["reason"]] in found.reason, case["name"]
        else:
            assert found.value == pytest.approx(expected["value"], abs=1e-9), case["name"]


@pytest.mark.parametrize(
    ("scale", "published"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849), ("ratio", 0.797)]
)
def test_alpha_matches_the_table_in_krippendorff_2011(scale, published):
    table = [
        [1, 2, 3, 3, 2, 1, 4, 1, 2, None, None, None],
        [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, None, 3],
        [None, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, None],
        [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, None],
    ]
    assert krippendorff_alpha(table, levels=[1, 2, 3, 4, 5], scale=scale).value == pytest.approx(published, abs=5e-4)


def report_on(tmp_path, first, second, levels="{1: a, 2: b, 3: c, 4: d, 5: e}", accept=4, scores=()):
    rubric = f"name: r\ncriteria:\n  - {{name: c, question: q, levels: {levels}, accept: {accept}}}\n"
    write_items(tmp_path, [{"id": n, "question_id": n, "version": "v"} for n in range(len(first))], rubric)
    rows = [[n, who, "c", value] for who, values in (("ana", first), ("ben", second)) for n, value in enumerate(values)]
    write_csv(tmp_path / "ratings.csv", "item_id,reviewer,criterion,value", rows)
    write_csv(
        tmp_path / "scores.csv", "item_id,judge,criterion,score", ([n, "j", "c", s] for n, s in enumerate(scores))
    )
    return build_report(read_study(tmp_path))


def test_unanimity_is_neither_perfect_nor_nan(tmp_path):
    (row,) = json.loads(report_on(tmp_path, [5] * 20, [5] * 20).to_json())["agreement"]
    assert row["alpha"]["value"] is None and "no variation" in row["alpha"]["reason"]
    assert row["raw_agreement"]["value"] == 1


def test_skew_is_explained_and_not_read_as_disagreement(tmp_path):
    report = report_on(tmp_path, [1] * 20, [1] * 19 + [0], "{0: Fail, 1: Pass}", 1)
    (row,) = report.agreement
    assert (row.alpha.value, row.raw_agreement.value) == (pytest.approx(0), pytest.approx(0.95))
    assert row.gwet_ac1.value == pytest.approx(0.947, abs=5e-4)
    assert "nearly all ratings are alike" in report.to_json()


def test_an_unused_level_keeps_its_place_in_kappa(tmp_path):
    (row,) = report_on(tmp_path, [1, 2, 5, 5, 2, 1], [2, 1, 5, 2, 5, 1]).reviewer_pairs
    assert row.weighted_kappa.value == pytest.approx(0.4231, abs=5e-5)


def test_a_steady_offset_is_named_and_leaves_a_usable_threshold(tmp_path):
    people = [1, 2, 3, 4] * 15
    report = report_on(tmp_path, people, people, accept=3, scores=[value + 1 for value in people])
    judge = next(row for row in report.judges if row.judge == "j")
    assert judge.spearman.value == pytest.approx(1) and judge.offset.value == pytest.approx(1)
    assert next(row.threshold for row in report.thresholds if (row.judge, row.policy) == ("j", "balanced")) == 3.5
    assert "offset" in " ".join(report.findings[0].sentences)
