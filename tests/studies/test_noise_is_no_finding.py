"""What only chance, or a small sample, gives is not told as a difference or blamed on a guess."""

import pytest

import balance
from balance.report.answer.changed import effect
from balance.report.differences import direction, telling_metrics
from balance.report.view import View
from tests.support import fault, report_of, written

# The guess uses up a roll, so it changes the luck of every game and none of the odds.
COIN = """
from balance.kit import *

class Coin(State):
    warm_up: int
    other: bool

def apply(coin, move):
    for _roll in range(coin.warm_up + 9 * coin.other):
        roll(coin, 2)
    pass_time(coin, 60 * (20 if happens(coin, 0.5) else 40))
    end_turn(coin, True)

GAME = Game(
    name="coin", state=Coin, set_up=lambda coin: None, moves=lambda coin: [0], apply=apply, outcome=lambda coin: [0],
    options=[
        Option("warm_up", Whole(0, 8), 4, "Idle rolls.", status=ASSUMED, plausible=Between(0, 8)),
        Option("other", Switch(), False, "Other luck."),
    ],
)
"""


@pytest.mark.slow
def test_the_opening_allows_for_all_that_it_compares(tmp_path):
    config = fault("noise-headline", tmp_path)
    view = View(balance.run(config, games=100, seed=2, write=False, jobs=1))
    assert any(direction(view, "warm up", table, name) for table in view.tables for name in telling_metrics(view))
    assert effect(view, "warm up", view.baseline) == ["No main figure clearly differs."]


def test_too_few_games_in_a_world_are_not_the_fault_of_the_guesses(tmp_path, undrawn):
    config = {
        "game": str(written(tmp_path / "coin.py", COIN)),
        "games": 1000,
        "players": 2,
        "every_variant": {"pace_scale": 1},
        "variants": {"a": {}, "b": {"other": True}},
        "goals": {"finished_within_30": {"min": 0.42}},
        "sensitivity": {"worlds": 30, "games": 30},
    }
    results = balance.run(config, out=tmp_path / "out", jobs=1)
    assert results.sensitivity.query("kind == 'goal'").stands.max() < 0.5
    assert not results.sensitivity.reversed.any()
    assert not results.sensitivity.overturned_by.any()
    assert not results.tornado.moved.any()
    said = report_of(results)
    assert "30 games are too few to tell" in said
    assert not any(blame in said for blame in ("leans on our guesses", "Above all, check", "The weakest stands"))
