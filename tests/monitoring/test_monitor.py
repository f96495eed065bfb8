"""What `monitor` measures, and when it raises an alarm."""

from datetime import UTC, datetime

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import quantile_test
from statsmodels.stats.proportion import proportion_confint

from benchmarks.monitor_errors import DAYS, Traffic, alarms_of
from calibration.stats.shift import Mean, Sums
from tests.support.app import run
from tests.support.traces import START, day_of, measured, monitored, thresholds_file, usual_day, write_traces


@pytest.fixture
def path(tmp_path):
    return tmp_path / "traces.jsonl"


def declining(path, counts, size=200):
    days = (day_of(day, size, declined=lambda at, count=count: at < count) for day, count in enumerate(counts))
    return write_traces(path, [trace for day in days for trace in day])


def days_of(found):
    return [(datetime.fromisoformat(alarm["start"]) - START).days for alarm in found["alarms"]]


def test_a_day_at_34_percent_after_29_at_6_raises_that_one_alarm(path, tmp_path):
    rng = np.random.default_rng(0)
    quiet = [trace for day in range(29) for trace in usual_day(day, rng)]
    options = ("--thresholds", thresholds_file(tmp_path / "thresholds.json"))
    assert "No alarm: 5,800 traces in 29 windows" in run("monitor", write_traces(path, quiet), *options).out
    write_traces(path, quiet + usual_day(29, rng, declined=lambda at: at < 68))
    (alarm,) = monitored(path, *options, code=1)["alarms"]
    assert (alarm["start"], alarm["signal"], alarm["value"]) == ("2026-03-30T00:00:00+00:00", "no_answer", 0.34)
    assert "2026-03-30: No-answer rate was 34% (27.8 to 40.8), 68 of the 200" in run("monitor", path, code=1).out


@pytest.mark.parametrize("traffic", [Traffic(), Traffic(turns=5, runaway=0.04, drift=0.1)])
def test_at_most_5_percent_of_quiet_months_raise_any_alarm(traffic):
    rng = np.random.default_rng(1)
    assert np.mean([bool(alarms_of([traffic] * DAYS, rng)) for _ in range(80)]) <= 0.05


@pytest.mark.parametrize(
    ("signal", "worse", "better"),
    [
        ("latency", Traffic(slower=1.8), Traffic(slower=0.4)),
        ("cost", Traffic(dearer=1.8), Traffic(dearer=0.4)),
        ("thumbs_down", Traffic(down=0.2), Traffic(down=0)),
        ("pass_rate", Traffic(failing=0.45), Traffic(failing=0)),
    ],
)
def test_each_signal_alarms_only_for_the_worse(signal, worse, better):
    days = [*[Traffic()] * 20, worse, better]
    assert alarms_of(days, np.random.default_rng(2)) == {(20, signal)}


def test_the_figures_equal_those_of_other_libraries(path, tmp_path):
    traces = usual_day(0, np.random.default_rng(3), 333)
    options = ("--thresholds", thresholds_file(tmp_path / "thresholds.json"))
    (window,) = measured(write_traces(path, traces), *options)["windows"]

    def ends(figure):
        return [figure[end] for end in ("value", "low", "high")]

    for figure, count in (
        (window["no_answer"], sum(trace["declined"] for trace in traces)),
        (window["thumbs_down"], sum(trace["feedback"] == "down" for trace in traces)),
        (window["pass_rate"][0], sum(trace["scores"]["ragas/faithfulness"] >= 0.5 for trace in traces)),
    ):
        assert ends(figure) == pytest.approx([count / 333, *proportion_confint(count, 333, method="wilson")])
    latencies = [trace["latency_ms"] for trace in traces]
    for key, at in (("latency", 0.95), ("latency_median", 0.5)):
        interval = quantile_test(latencies, p=at).confidence_interval()
        assert ends(window[key]) == [np.quantile(latencies, at, method="inverted_cdf"), *interval]
    assert window["cost"]["value"] == pytest.approx(np.mean([trace["cost"] for trace in traces]))


@pytest.mark.parametrize(("size", "spread"), [(30, 0.6), (30, 1), (200, 1)])
def test_the_interval_of_a_skewed_cost_covers_its_mean(size, spread):
    samples = np.random.default_rng(5).lognormal(0, spread, (4000, size))
    estimates = [Mean(Sums(size, size, x.sum(), x @ x, x.sum(), size)).estimate for x in samples]
    assert np.mean([each.low <= np.exp(spread**2 / 2) <= each.high for each in estimates]) >= 0.93


def test_one_long_conversation_is_no_alarm(path):
    def month(conversation):
        quiet = [trace for day in range(20) for trace in day_of(day, declined=lambda at: at < 12)]
        return write_traces(path, quiet + day_of(20, declined=lambda at: at < 68, conversation_id=conversation))

    assert days_of(monitored(month(str), code=1)) == [20]
    assert monitored(month(lambda at: "stuck" if at < 60 else str(at)))["windows"][-1]["no_answer"]["low"] < 0.15


def test_a_bad_day_hides_no_later_one_and_a_lasting_change_becomes_usual(path):
    assert days_of(monitored(declining(path, [12] * 14 + [150, 12, 50]), code=1)) == [14, 16]
    lasting = declining(path, [12] * 14 + [68] * 16)
    assert days_of(monitored(lasting, code=1)) == list(range(14, 21))
    assert days_of(monitored(lasting, "--limit", "no_answer=20%", code=1)) == list(range(14, 30))


def test_since_keeps_an_old_alarm_from_firing_again(path):
    declining(path, [12] * 10 + [90, 12, 12])
    assert days_of(monitored(path, "--since", "2026-03-11T12:00", code=1)) == [10]
    assert len(monitored(path, "--since", "2026-03-12")["windows"]) == 2
    assert "no trace as recent" in run("monitor", path, "--since", "2026-03-14", code=2).err
    write_traces(path, [{"timestamp": datetime.now(UTC).isoformat()}, *day_of(-2000, 1)])
    assert len(measured(path, "--since", "1d")["windows"]) == 2


def test_a_limit_needs_no_history_and_is_passed_only_beyond_it(path, tmp_path):
    fields = {"declined": lambda at: at < 14, "latency_ms": 1500, "cost": 0.1, "feedback": "down"}
    write_traces(path, day_of(0, **fields, scores=lambda at: {"ragas/faithfulness": at % 2}))

    def fired(limits, code):
        options = [word for limit in limits.split() for word in ("--limit", limit)]
        found = monitored(path, *options, "--thresholds", thresholds_file(tmp_path / "t.json"), code=code)
        return [alarm["signal"] for alarm in found["alarms"]]

    assert fired("no_answer=7% latency=1.5s cost=0.1 thumbs_down=1 pass_rate=0.5", 0) == []
    signals = ["no_answer", "latency", "cost", "thumbs_down", "pass_rate"]
    assert fired("no-answer=0.069 latency=1499 cost=$0.09 thumbs_down=99% pass_rate=51%", 1) == signals


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--limit", "no_answer=15"], "0.15 or 15%"),
        (["--limit", "latency=3"], "needs its unit: 3s or 3ms"),
        (["--limit", "speed=1"], "no signal 'speed'"),
        (["--limit", "cost=1"], "needs `cost`"),
        (["--limit", "pass_rate=0.8"], "needs thresholds"),
        (["--window", "0d"], "A window is written like"),
        (["--window", "1M"], "A window is written like"),
        (["--timezone", "../Mars"], "no time zone"),
        (["--since", "lately"], "neither a date"),
        (["--column", "when=at"], "no field 'when'"),
    ],
)
def test_a_request_that_could_never_fire_is_refused(path, options, message):
    assert message in run("monitor", declining(path, [1], 5), *options, code=2).err


def test_a_window_with_too_few_traces_says_so_and_raises_nothing(path):
    quiet = [trace for day in range(10) for trace in day_of(day, declined=lambda at: at < 12)]
    write_traces(path, quiet + day_of(11, 29, declined=True))
    windows = monitored(path, "--limit", "no_answer=0.5")["windows"]
    assert [(each["traces"], each["too_few"]) for each in windows[-3:]] == [(200, False), (0, True), (29, True)]
    assert "Too few traces (under 30) to raise an alarm in 2 windows" in run("monitor", path).out
    assert days_of(monitored(path, "--min-traces", 20, code=1)) == [11]
    assert "No window could be checked" in run("monitor", declining(path, [3], 5), code=2).out


def test_where_it_cannot_check_it_exits_2(path, tmp_path):
    options = ("--thresholds", thresholds_file(tmp_path / "t.json"))
    assert "no window has 30 traces" in run("monitor", declining(path, [0] * 10, 29), code=2).err
    assert "once 3 earlier windows" in run("monitor", declining(path, [0, 190]), code=2).err
    rng = np.random.default_rng(6)
    days = [trace for day in range(5) for trace in usual_day(day, rng, 40)]
    write_traces(path, days + usual_day(5, rng, scores={}, declined=True))
    result = run("monitor", path, *options, code=2)
    assert "on 2026-03-06: none of its 200 traces has a score" in result.err and "1 alarm" in result.out
    write_traces(path, usual_day(0, rng, scores=lambda at: {"ragas/faithfulness": "not_applicable"}))
    assert "can't be" in run("monitor", path, *options, "--limit", "cost=1", code=2).err


@pytest.mark.parametrize("score", [lambda at: 5 + at % 25, lambda at: 85 if at == 7 else 0.9])
def test_scores_off_the_judges_scale_are_refused(path, tmp_path, score):
    write_traces(path, day_of(0, scores=lambda at: {"ragas/faithfulness": score(at)}))
    options = ("--thresholds", thresholds_file(tmp_path / "t.json"), "--limit", "pass_rate=80%")
    assert "scale" in run("monitor", path, *options, code=2).err


def test_a_judge_that_broke_passes_nothing_and_an_unscored_trace_is_left_out(path, tmp_path):
    marks = [0.5, 0.9, 0.1, "failed", float("nan"), float("nan"), "not_applicable", None]
    write_traces(path, day_of(0, 8, declined=lambda at: at == 5, scores=lambda at: {"Faithfulness": marks[at]}))

    def passing(**rule):
        (window,) = measured(path, "--thresholds", thresholds_file(tmp_path / "t.json", **rule))["windows"]
        return window["pass_rate"][0]["value"], window["pass_rate"][0]["n"]

    assert passing() == (2 / 5, 5)
    assert passing(direction="lower_is_better", threshold=0.1) == (1 / 5, 5)
    refusal = run("monitor", path, "--thresholds", thresholds_file(tmp_path / "t.json", judge="it's/other"), code=2)
    assert "no trace has a score of it's/other. The judges in `scores` are: Faithfulness" in refusal.err


def test_a_panel_is_blended_from_its_members(path, tmp_path):
    scores = np.random.default_rng(4).random((100, 2))
    write_traces(path, day_of(0, 100, scores=lambda at: {"a": scores[at, 0], "b": scores[at, 1]}))
    members = [{"judge": j, "direction": "higher_is_better", "weight": w} for j, w in (("a", 3.0), ("b", -1.0))]
    file = thresholds_file(tmp_path / "t.json", judge="panel:a+b", members=members, intercept=-0.5)
    (window,) = measured(path, "--thresholds", file)["windows"]
    assert window["pass_rate"][0]["value"] == np.mean(expit(scores @ [3, -1] - 0.5) >= 0.5)


def test_a_slide_too_slow_for_any_day_to_stand_out_raises_an_alarm(path):
    found = run("monitor", declining(path, [round(20 + 0.5 * day) for day in range(120)], size=400), code=1).out
    assert "a slow slide from 5." in found


def answering(path, last_day):
    def text(day, at):
        return last_day(at) if day == 9 and at < 60 else f"Order {'abcdefghij'[at % 10] * (at // 10 + 1)} has shipped."

    days = (day_of(day, question=lambda at: f"Q{at}?", answer=lambda at, day=day: text(day, at)) for day in range(10))
    return write_traces(path, [trace for day in days for trace in day])


@pytest.mark.parametrize(
    ("last_day", "said"),
    [
        (lambda at: f"I'm sorry, but I don't know about {'x' * at}.", "No-answer rate was 30%"),
        (lambda at: f"Lo sentimos, error {at}.", "One answer to many questions was 30%"),
        (lambda at: f"Order {'x' * at} has", "Answers that look cut off was 30%"),
    ],
)
def test_answers_that_say_nothing_are_noticed_without_a_declined_field(path, last_day, said):
    assert said in run("monitor", answering(path, last_day), code=1).out


def test_a_decline_that_goes_on_to_guess_is_an_answer_as_in_the_gate(path):
    run("monitor", answering(path, lambda at: f"I don't know, but {'x' * at} may help."))
