"""A game of plain `State` may use the names that components brought."""

import pytest

from tests.kit.tabletop.support import rows
from tests.support import written

GAME = """
from balance.kit import *
class Mine(State):
    {name}: int = 3
def apply(s, move):
    pass_time(s, 1)
    end_turn(s, s.turns + 1 == s.{name} + move)
GAME = Game(name="old", state=Mine, set_up=lambda s: None, moves=lambda s: [0, 2], apply=apply,
    standing=lambda s, seat: seat, policies=[Policy("p", lambda s, move=2, unused=None: move)], {more})
"""


@pytest.mark.parametrize("name", ["teams", "payoff", "seat_team", "named_ending"])
@pytest.mark.parametrize("is_option", [False, True])
def test_its_own_field_or_option(tmp_path, name, is_option):
    more = f'options=[Option("{name}", Whole(1, 9), 3, "Mine.")]' * is_option
    played = rows(str(written(tmp_path / "old.py", GAME.format(name=name, more=more))), 2)
    assert (list(played["turns"]), list(played["winners"])) == ([5, 5], [2, 2])
