"""What a replay makes of a move's details, and the twin of a function with functions inside it."""

from types import SimpleNamespace

import pytest

from balance.replays.story import Replay
from tests.kit.tabletop.support import scenario, small


@pytest.mark.parametrize(
    ("detail", "field", "told"),
    [
        ("player", "player", 2),
        ("other_player", "other_player", 2),
        ("seat", "the_seat", 2),
        ("kind", "the_kind", 1),
        ("turn", "the_turn", 1),
        ("player_count", "player_count", 1),
    ],
)
def test_a_detail_of_any_name_is_told_and_a_seat_counts_from_one(tmp_path, detail, field, told):
    game = small(
        tmp_path,
        top=f'(ASK,) = MOVES = Moves(ask="asks {{{detail}}}")',
        moves="[ASK(1)]",
        rule="pass",
        policy="return ASK(1)",
        more="move_kinds=MOVES",
    )
    played = scenario(game)
    assert f"  Player 1 asks {told}." in Replay(played, 1, "").lines()
    first = next(record for record in Replay(played, 1, "").records() if record["event"] == "move")
    assert first == {"event": "move", "turn": 1, "seat": 1, "kind": "ask", field: told}


INNER = """
def cost(n):
    return 100
def cheapest(t):
    def cost(n):
        return abs(n - t.turns)
    twice = lambda n: 2 * cost(n)
    return min([1, 4, 9], key=cost), sum(twice(n) for n in [1, 4] if any(cost(m) == n for m in [6]))
"""


def test_a_fold_uses_the_inner_function_and_not_its_namesake(tmp_path):
    game = small(tmp_path, top=INNER, rule="t.score[0] += cheapest(t)[0]", compiled=None)
    cheapest = scenario(game).game.declared.apply.__globals__["cheapest"]
    assert cheapest.twin(SimpleNamespace(turns=5)) == (4, 8)


def test_a_set_of_cards_is_in_the_tables_order(tmp_path):
    top = "def kinds(cards):\n    return [card for card in set(cards)], list(set(cards))"
    game = small(tmp_path, top=top, rule="kinds([1])", compiled=None)
    kinds = scenario(game).game.declared.apply.__globals__["kinds"]
    assert kinds([8, 1, 8, 17]) == ([1, 8, 17], [1, 8, 17])
