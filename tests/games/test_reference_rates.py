"""Both games against independent simulators of the same rules."""

import math

import pytest

from tests.support import play, row, shared_cases


def agrees(case, games=20_000, **config):
    results = play(case["game"], games=games, seats=case["seats"], variants={"case": case["variant"]}, **config)
    for metric, expected in case["metrics"].items():
        found = row(results, metric)
        allowed = 4 * expected["sd"] * math.sqrt(1 / expected["games"] + 1 / found.games) + 3 / found.games
        assert found.value == pytest.approx(expected["value"], abs=allowed), (case["variant"], metric)


@pytest.mark.parametrize("game", ["china", "marrakech"])
@pytest.mark.slow
def test_every_rate_agrees(game):
    cases = [case for case in shared_cases("rates.jsonl") if case["game"] == game]
    assert cases
    for case in cases:
        agrees(case)


@pytest.mark.parametrize("game", ["china", "marrakech"])
@pytest.mark.slow
def test_every_rate_under_house_rules_agrees(game):
    cases = [case for case in shared_cases("house-rule-rates.jsonl") if case["game"] == game]
    assert cases
    for case in cases:
        agrees(case, 20_000, house_rules=case["house_rules"])
