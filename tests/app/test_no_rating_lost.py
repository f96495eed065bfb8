from benchmarks.no_rating_lost import rate_through_trouble


def test_keys_clicks_taps_and_comments_through_a_reload_a_second_tab_and_a_killed_server(browser, tmp_path):
    outcome = rate_through_trouble(browser, tmp_path, ratings=60, kills=1, reloads=1)
    assert outcome.given_in_outages.keys() == {"key", "click", "tap", "comment"}
    assert outcome.faults == 0, outcome
