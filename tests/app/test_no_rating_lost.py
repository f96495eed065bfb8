from benchmarks.no_rating_lost import type_through_trouble


def test_fast_typing_through_a_reload_a_second_tab_and_a_killed_server(browser, tmp_path):
    outcome = type_through_trouble(browser, tmp_path, ratings=120, kills=1, reloads=1)
    assert outcome.on_answers == 120
    assert (outcome.lost, outcome.unaccounted, outcome.wrong_one_counts) == (0, 0, 0)
