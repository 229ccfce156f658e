"""A seed plays the games that it played in every release. tests/stored/games.jsonl is never edited."""

import json

import pytest

import balance
from tests.support import ROOT

CASES = [json.loads(line) for line in (ROOT / "tests" / "stored" / "games.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["config"]["game"])
def test_random_and_greedy_play_the_released_games(case):
    for number, expected in enumerate(case["ends"], start=1):
        end = balance.replay(case["config"], game=number)[-1]
        assert [end["ending"], end["turns"], end["seconds"], end["winners"], *end["measures"].values()] == expected
