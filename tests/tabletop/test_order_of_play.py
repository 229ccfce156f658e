"""House rules on the order of play, in games where all choose at once."""

import pytest

import balance
from tests.tabletop.support import run, small


def ruled(game, effect, condition="true"):
    rule = {"when": "turn_end", "if": condition, "do": effect}
    return run(game, house_rules={"mine": rule}, variants={"a": {"mine": True}})


@pytest.mark.parametrize("effect", ["play_again", "再玩一次", "skip", "reverse"])
def test_where_all_always_choose_at_once_there_is_no_order_to_change(tmp_path, effect):
    game = small(tmp_path, end="pass", more="simultaneous=True, reveal=end_game")
    with pytest.raises(balance.InputError, match=f'no order of play for "{effect}"'):
        ruled(game, {effect: 1})


def test_where_they_sometimes_do_an_extra_turn_belongs_to_the_other_phases(tmp_path):
    together = "simultaneous=lambda t: t.turns >= 2, reveal=end_game"
    game = small(tmp_path, end="t.turns >= 2 or next_turn(t)", more=together)
    assert ruled(game, {"play_again": True}, "AND(seat = 1, round = 1)").lengths.games.sum() > 0
    with pytest.raises(balance.InputError, match="while everyone was choosing at once"):
        ruled(game, {"play_again": True}, "round = 2")
