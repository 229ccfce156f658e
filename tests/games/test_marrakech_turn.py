"""Moving Assam, paying, laying a rug, and turning him for the next player. A one-faced die fixes the roll."""

from collections import Counter

import pytest

from tests.games.marrakech_table import Table
from tests.games.table import A, B, C, D, fits

AROUND_THE_CENTRE = {"22,32", "32,42", "31,32", "24,34", "34,44", "34,35"}
AROUND_THE_CENTRE |= {"22,23", "23,24", "13,23", "42,43", "43,44", "43,53"}


def walk(start, steps):
    return Table(assam=start, die=[steps]).play("roll forward").assam


def step_onto_32(board, **options):
    return Table(board, die=[1], **options).play("roll forward")


# 1. Move


@pytest.mark.parametrize(
    ("facing", "left", "forward", "right"),
    [
        ("N", (1, 3, "W"), (3, 1, "N"), (5, 3, "E")),
        ("E", (3, 1, "N"), (5, 3, "E"), (3, 5, "S")),
        ("S", (5, 3, "E"), (3, 5, "S"), (1, 3, "W")),
        ("W", (3, 5, "S"), (1, 3, "W"), (3, 1, "N")),
    ],
)
def test_he_keeps_the_facing_or_turns_left_or_right_and_then_walks(facing, left, forward, right):
    def table():
        return Table(assam=(3, 3, facing), die=[2])

    assert {move: table().play(move).assam for move in table().moves} == {
        "roll left": left,
        "roll forward": forward,
        "roll right": right,
    }


@pytest.mark.parametrize(("options", "faces"), [({}, {1: 1, 2: 2, 3: 2, 4: 1}), ({"die": [6, 1, 6]}, {1: 1, 6: 2})])
def test_every_face_of_the_die_is_as_likely(options, faces):
    table = Table(**options)

    def distance(index):
        table.deal(index).assam = (0, 3, "E")
        return table.play("roll forward").assam[0]

    assert fits(Counter(map(distance, range(600))), faces)


@pytest.mark.parametrize(("one", "other"), [(0, 1), (1, 0), (2, 3), (3, 2), (4, 5), (5, 4)])
def test_leaving_by_the_top_or_the_left(one, other):
    assert walk((one, 0, "N"), 1) == (other, 0, "S")
    assert walk((0, one, "W"), 1) == (0, other, "E")


@pytest.mark.parametrize(("one", "other"), [(1, 2), (2, 1), (3, 4), (4, 3), (5, 6), (6, 5)])
def test_leaving_by_the_bottom_or_the_right(one, other):
    assert walk((one, 6, "S"), 1) == (other, 6, "N")
    assert walk((6, one, "E"), 1) == (6, other, "W")


@pytest.mark.parametrize(
    ("x", "y", "out", "back"), [(6, 0, "N", "W"), (6, 0, "E", "S"), (0, 6, "S", "E"), (0, 6, "W", "N")]
)
def test_leaving_by_a_corner_loop(x, y, out, back):
    assert walk((x, y, out), 1) == (x, y, back)


def test_a_long_walk_may_leave_the_board_twice():
    """Three up, round to (2,0), six down, round to (1,6), one up."""
    assert walk((3, 3, "N"), 12) == (1, 5, "N")


# 2. Pay


@pytest.mark.parametrize(
    ("board", "toll"),
    [
        ("", 0),
        ("a:32,31", 0),
        ("b:33,34 b:31,30", 0),  # where he starts, and what lies ahead
        ("b:32", 1),
        ("b:32,31 b:41,51 b:52", 5),
        ("b:32,31 b:43,53 b:20", 2),  # corners do not connect
        ("b:32 c:42 b:52,62", 1),
        ("b:32,42 b:52,62 b:03,13", 4),  # nor does the end of a row with the start of the next
        ("b:32,31 b:30 b:36,35", 3),
    ],
)
def test_he_pays_a_rival_for_the_connected_region_on_which_he_stops(board, toll):
    table = step_onto_32(board)
    assert (table.coins, table.measured("tolls")) == ([30 - toll, 30 + toll, 30, 30], toll)


def test_rugs_that_he_passes_over_cost_nothing():
    assert Table("b:32 d:31,41", die=[2]).play("roll forward").coins == [28, 30, 30, 32]


def test_with_two_players_a_region_is_of_one_colour():
    assert step_onto_32("d:32,31 b:42,41", players=2).coins == [28, 32]
    assert step_onto_32("c:32,31", players=2).coins == [30, 30]


def test_paying_down_to_exactly_nothing_keeps_him_in():
    table = step_onto_32("b:32,31", coins=2)
    assert (table.coins, table.still_in, table.to_move) == ([0, 4, 2, 2], {A, B, C, D}, A)


@pytest.mark.parametrize("rotate", ["before", "after", "after_forced"])
def test_one_who_cannot_pay_gives_what_he_has_and_is_out_without_laying_or_turning(rotate):
    table = step_onto_32("b:32,31", coins=1, rotate=rotate)
    assert (table.coins, table.still_in, table.rugs_left) == ([0, 2, 1, 1], {B, C, D}, [12] * 4)
    assert (table.to_move, table.state.turns, table.assam) == (B, 1, (3, 2, "N"))
    assert "roll forward" in table.moves


@pytest.mark.parametrize("bankruptcy", ["out", "stay"])
def test_only_the_coins_that_change_hands_count_as_tolls(bankruptcy):
    assert step_onto_32("b:32,31 b:30", coins=1, bankruptcy=bankruptcy).measured("tolls") == 1


def test_the_rugs_of_one_who_is_out_stay_but_charge_nothing():
    table = step_onto_32("b:32 a:31,30", coins=[0, 30, 30, 30]).play("roll forward")
    assert (table.board[3, 1], table.coins) == ("a", [0, 30, 30, 30])


def test_with_bankruptcy_stay_he_pays_what_he_has_and_plays_on():
    table = step_onto_32("b:32,31", coins=1, bankruptcy="stay").play("22,23")
    assert (table.coins, table.still_in) == ([0, 2, 1, 1], {A, B, C, D})
    assert table.play("roll left").coins == [2, 0, 1, 1]


# 3. Lay a rug


@pytest.mark.parametrize(
    ("assam", "rugs"),
    [
        ((3, 3, "N"), AROUND_THE_CENTRE),
        ((0, 0, "N"), {"10,20", "10,11", "01,11", "01,02"}),
        ((6, 6, "N"), {"46,56", "55,56", "55,65", "64,65"}),
        ((6, 3, "N"), {"61,62", "52,62", "52,53", "43,53", "53,54", "54,64", "64,65"}),
    ],
)
def test_a_rug_lies_beside_assam_and_not_under_him(assam, rugs):
    assert Table(assam=assam, to_lay=True).moves == rugs


@pytest.mark.parametrize(
    ("board", "options", "barred"),
    [
        ("b:31,32 c:43,53 a:24,34", {}, {"31,32", "43,53", "24,34"}),
        ("b:31,32 c:43,53 a:24,34", {"cover_own": True}, {"31,32", "43,53"}),
        ("b:31,32", {"out": [B]}, {"31,32"}),
        ("b:31,21 b:32,42", {}, {"32,42"}),
        ("b:31 b:32", {}, set()),
        ("c:31,32 d:43,53", {"players": 2}, {"31,32", "43,53"}),
        ("c:31,32 d:43,53", {"players": 2, "cover_own": True}, {"43,53"}),
    ],
)
def test_a_rug_may_not_cover_both_visible_halves_of_one_rug(board, options, barred):
    assert Table(board, to_lay=True, **options).moves == AROUND_THE_CENTRE - barred


def test_a_rug_covers_what_lay_there_and_ends_the_turn():
    table = Table("b:31,32 c:42,43", to_lay=True).play("32,42")
    assert table.board == {(3, 1): "b", (3, 2): "a", (4, 2): "a", (4, 3): "c"}
    assert (table.rugs_left, table.to_move, table.state.turns) == ([11, 12, 12, 12], B, 1)


def test_a_new_rug_is_protected_and_a_half_covered_one_no_longer_is():
    table = Table("c:31,32", to_lay=True, die=[1]).play("32,42")
    table.assam = (3, 4, "N")
    assert table.play("roll forward").moves == AROUND_THE_CENTRE - {"32,42"}


# rotate: after


@pytest.mark.parametrize(
    ("rotate", "facings"),
    [
        ("after", {"turn left": "W", "turn forward": "N", "turn right": "E"}),
        ("after_forced", {"turn left": "W", "turn right": "E"}),
    ],
)
def test_he_walks_straight_on_and_turns_assam_for_the_next_player(rotate, facings):
    assert Table(rotate=rotate).moves == {"roll forward"}
    for move, facing in facings.items():
        table = step_onto_32("", rotate=rotate).play("rug")
        assert (table.to_move, table.moves) == (A, set(facings))
        table.play(move)
        assert (table.assam, table.to_move, table.moves, table.state.turns) == ((3, 2, facing), B, {"roll forward"}, 1)
