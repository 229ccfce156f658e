"""Marrakech's presets, defaults and set-up."""

from collections import Counter

import pytest

from balance.errors import InputError
from balance.games.marrakech import GAME
from tests.games.marrakech_table import Dealt, Table
from tests.games.table import A, B, fits, scenario_of

DEFAULTS = {
    "movement": "die",
    "hand": 2,
    "die_or_card": False,
    "rotate": "before",
    "die": [1, 2, 2, 3, 3, 4],
    "coins": 30,
    "rugs": None,
    "cover_own": False,
    "bankruptcy": "out",
    "tie_break": "coins",
    "wild_steps": 6,
    "pace.turn": 35,
    "pace.toll": 6,
    "pace_scale": 1,
}


@pytest.mark.parametrize(
    ("preset", "changes"),
    [
        ("dice", {}),
        ("dice_rotate_after", {"rotate": "after"}),
        ("grey", {"movement": "grey"}),
        ("yellow", {"movement": "yellow"}),
        ("grey_full_hand", {"movement": "grey", "hand": "all"}),
        ("yellow_full_hand", {"movement": "yellow", "hand": "all"}),
    ],
)
def test_a_preset_changes_only_what_its_name_says(preset, changes):
    assert {
        name: value for name, value in GAME.preset(preset).items() if name not in ("cards_file", "teams")
    } == DEFAULTS | changes


def test_the_box_is_played_with_the_die_by_two_to_four():
    assert (GAME.box_preset, list(GAME.players)) == ("dice", [2, 3, 4])


@pytest.mark.parametrize(("players", "rugs"), [(4, 12), (3, 15), (2, 24)])
def test_the_set_up(players, rugs):
    table = Dealt(scenario_of("marrakech", players=players))
    assert (table.assam, table.board, table.to_move) == ((3, 3, "N"), {}, A)
    assert (table.coins, table.rugs_left) == ([30] * players, [rugs] * players)


def test_coins_are_one_number_or_one_a_seat():
    assert Table(players=3, coins=5).coins == [5, 5, 5]
    assert Table(players=3, coins=[33, 0, 30]).coins == [33, 0, 30]
    with pytest.raises(InputError, match="2 numbers, but the table has 3 players"):
        Table(players=3, coins=[30, 30])


def colours_laid(table):
    laid = dict.fromkeys(table.seats, "")
    while table.playing:
        seat, shown = table.to_move, table.next_colour(table.to_move)
        x, y = min(table.play("roll forward").moves)[:2]
        assert table.play("rug").board[int(x), int(y)] == shown
        laid[seat] += shown
    return laid


def test_with_two_players_each_lays_twelve_rugs_of_each_of_two_colours_from_a_visible_top():
    laid = colours_laid(Table(players=2, coins=1000))
    assert (Counter(laid[A]), Counter(laid[B])) == ({"a": 12, "c": 12}, {"b": 12, "d": 12})


def test_the_two_colours_are_shuffled_into_one_stack():
    table = Table(players=2, rugs=4)

    def stack(index):
        table.deal(index)
        shown = ""
        while table.playing:
            shown += table.next_colour(A)
            table.play_on(4)
        return shown

    assert fits(Counter(map(stack, range(300))), {"aacc", "acac", "acca", "caac", "caca", "ccaa"})


def test_with_more_players_each_has_one_colour():
    assert colours_laid(Table(players=3, rugs=2)) == {0: "aa", 1: "bb", 2: "cc"}


@pytest.mark.parametrize("movement", ["grey", "yellow"])
@pytest.mark.parametrize("rotate", ["after", "after_forced"])
def test_turning_afterwards_is_refused_with_cards_naming_the_conflict(movement, rotate):
    with pytest.raises(InputError, match=f"rotate: {rotate} conflicts with movement: {movement}"):
        Table(movement=movement, rotate=rotate)


@pytest.mark.parametrize(
    ("players", "options", "notes"),
    [(4, {"rugs": 15}, 0), (2, {"rugs": 30, "coins": 60}, 0), (4, {"coins": 31}, 1), (3, {"rugs": 16}, 1)],
)
def test_more_coins_or_rugs_than_the_box_has_are_noted(players, options, notes):
    assert len(GAME.about.beyond_box(scenario_of("marrakech", players=players, **options).settings, players)) == notes
