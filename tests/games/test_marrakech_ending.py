"""The clock, the end and the winner."""

import pytest

from balance.kit.state import FINISHED, UNFINISHED
from tests.games.marrakech_table import Table
from tests.games.table import A, B, C, D


def winners(board, coins, **options):
    table = Table(board, players=len(coins), coins=coins, **options)
    table.state.ending = FINISHED
    return table.winners


@pytest.mark.parametrize(
    ("board", "options", "seconds"),
    [
        ("", {}, 35),
        ("a:32", {}, 35),
        ("b:32,31", {}, 41),
        ("b:32,31", {"coins": 1}, 41),
        ("b:32,31", {"pace": {"turn": 1.5, "toll": 100}}, 101.5),
        ("b:32,31", {"coins": 0, "bankruptcy": "stay"}, 35),  # no coin changes hands
    ],
)
def test_a_turn_takes_longer_if_a_toll_is_paid(board, options, seconds):
    table = Table(board, die=[1], rotate="after", **options)
    while table.state.turns == 0:
        table.play_on(1)
    assert table.seconds == seconds


@pytest.mark.parametrize(("players", "rugs", "turns"), [(4, "auto", 48), (3, "auto", 45), (2, "auto", 48), (3, 1, 3)])
def test_the_game_ends_when_every_rug_is_laid(players, rugs, turns):
    table = Table(players=players, rugs=rugs, coins=1000)
    table.play_on()
    assert (table.state.ending, table.state.turns, table.rugs_left) == (FINISHED, turns, [0] * players)


def test_one_who_is_out_takes_no_turns_and_his_rugs_are_not_waited_for():
    table = Table("b:32", die=[1], rugs=2, coins=[0, 99, 99, 99]).play("roll forward")
    order = []
    while table.playing:
        order.append(table.to_move)
        table.play("roll forward", "rug")
    assert (order, table.state.ending, table.measured("bankruptcy")) == ([B, C, D, B, C, D], FINISHED, 1)


def test_the_game_ends_when_the_last_to_lay_goes_out_instead():
    table = Table("a:30", players=3, die=[1], rugs=1, coins=[9, 9, 0])
    table.play("roll forward", "42,52", "roll forward", "11,21", "roll forward")
    assert (table.state.ending, table.still_in, table.winners) == (FINISHED, {A, B}, {A})


def test_the_game_ends_when_one_player_is_left():
    table = Table("c:32 a:00,01 a:10,11", players=3, out=[B], die=[1], coins=0).play("roll forward")
    assert (table.state.ending, table.winners, table.measured("has_margin")) == (FINISHED, {C}, 0)


def test_the_score_is_coins_plus_visible_cells():
    assert winners("a:00,01 a:66", [10, 12, 11]) == {A}
    assert winners("a:00,01 a:66", [10, 14, 11]) == {B}


def test_with_two_players_both_colours_score():
    assert winners("a:00,01 c:66,65", [10, 13]) == {A}


def test_one_who_is_out_cannot_win():
    assert winners("a:00,01 a:10,11", [0, 1, 2], out=[A]) == {C}


@pytest.mark.parametrize(("tie_break", "best"), [("coins", {B}), ("cells", {A}), ("none", {A, B})])
def test_a_tie_on_score_is_broken_by_tie_break(tie_break, best):
    assert winners("a:00,01 c:66,65 c:55", [10, 12, 8], tie_break=tie_break) == best


def test_no_number_of_coins_outweighs_a_higher_score():
    """A scores 513 and B 512."""
    assert winners("a:00,01 a:66", [510, 512, 0]) == {A}


@pytest.mark.parametrize("tie_break", ["coins", "cells", "none"])
def test_a_remaining_tie_is_shared(tie_break):
    assert winners("a:00 c:66", [10, 10, 10], tie_break=tie_break) == {A, C}


def test_a_game_cut_off_at_the_horizon_has_no_winner():
    table = Table(horizon=3, pace={"turn": 30, "toll": 0}, pace_scale=2)
    table.play_on()
    assert (table.state.ending, table.state.turns, table.winners) == (UNFINISHED, 3, set())


def test_the_last_rug_comes_before_the_horizon():
    table = Table(horizon=4, rugs=1, pace={"turn": 60, "toll": 0})
    table.play_on()
    assert table.state.ending == FINISHED


def test_the_margin_is_over_the_best_other_survivor():
    table = Table("a:00,01 a:10,11 b:66", coins=[0, 9, 2, 3], out=[A])
    table.state.ending = FINISHED
    assert [table.measured(name) for name in ("scores", "margin", "has_margin", "toll_free")] == [19, 7, 1, 1]
