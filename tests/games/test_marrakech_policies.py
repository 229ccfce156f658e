"""The exact definitions of `random` and `greedy` in Marrakech. Assam is on (3,3) facing north unless moved."""

import pytest

from tests.games.marrakech_table import Table
from tests.games.table import B, fits

ROLLS = {"roll left", "roll forward", "roll right"}


def in_the_corner(board, **options):
    """The rugs that fit are 10,20 and 10,11 and 01,11 and 01,02."""
    return Table(board, assam=(0, 0, "N"), to_lay=True, **options)


def about_to_turn(board, rotate="after", **options):
    """A has laid his rug on (3,4) and (3,5), behind Assam."""
    return Table(board, to_lay=True, rotate=rotate, **options).play("34,35")


# random


def test_random_picks_any_facing_whatever_the_toll():
    assert fits(Table("b:32,31").choices("random"), ROLLS)
    assert Table(rotate="after").picks("random") == {"roll forward"}


def test_random_picks_any_legal_rug():
    table = Table("b:31,32 a:43,53 c:24,34", to_lay=True)
    assert len(table.moves) == 9
    assert fits(table.choices("random"), table.moves)


def test_random_picks_any_allowed_facing_at_the_end_of_the_turn():
    assert fits(about_to_turn("a:23").choices("random"), {"turn left", "turn forward", "turn right"})
    assert fits(about_to_turn("a:23", "after_forced").choices("random"), {"turn left", "turn right"})


@pytest.mark.parametrize("policy", ["random", "greedy"])  # on an empty board, every move is a tie for greedy
@pytest.mark.parametrize("die_or_card", [False, True])
def test_a_move_is_a_card_by_copy_with_one_of_its_ways_or_a_facing_with_the_die(policy, die_or_card):
    hand = ["left 2", "any", "left 1 | right 3", "left 2"]
    table = Table(preset="yellow", hand_of_a=hand, wild_steps=1, die_or_card=die_or_card)
    moves = {"[left 2] left 2": 2, "[left 1 | right 3] left 1": 1, "[left 1 | right 3] right 3": 1}
    moves |= {f"[any] {direction} 1": 1 for direction in ("left", "forward", "right", "back")}
    assert fits(table.choices(policy), moves | dict.fromkeys(ROLLS if die_or_card else (), 1))


# greedy: the move. Comments give the toll ahead, left and right, summed over the faces of the die.


@pytest.mark.parametrize(
    ("board", "options", "best"),
    [
        ("", {}, "left forward right"),
        ("b:32", {}, "left right"),
        ("b:31 c:23 d:53", {}, "left"),  # 2, 1, 2
        ("b:20 c:13 d:63", {}, "forward"),  # a 4 comes back on (2,0): 1, 2, 2
        ("b:32,22 c:13 d:43,44 d:45", {}, "left forward"),  # 2, 2, 3
        ("a:32,31 c:23 d:43", {}, "forward"),
        ("b:32,31 c:23 d:43", {"out": [B]}, "forward"),
        ("b:32,22 b:21 c:13 d:43,44 d:45", {"coins": 1}, "left"),  # 3, 2, 3: not capped by his coins
        ("b:32 d:22,21 b:13 d:53", {"players": 2}, "forward"),  # one colour's region: 1, 2, 2
        ("b:31 c:23 d:53", {"die": [1, 1, 1, 2]}, "forward right"),  # 1, 3, 1
        ("b:22 c:23 d:43", {"die": [1, 2, 3, 4, 5, 6, 6]}, "right"),  # a 6 ends on (2,2) ahead or left: 2, 3, 1
    ],
)
def test_greedy_rolls_towards_the_least_mean_toll(board, options, best):
    assert fits(Table(board, **options).choices("greedy", 120), {f"roll {direction}" for direction in best.split()})


def test_greedy_plays_the_card_with_the_least_toll():
    table = Table("b:32,31 c:23,13 d:43,44 d:45", preset="grey", hand_of_a=["1", "2"])
    assert table.picks("greedy") == {"[2] right 2"}


def test_a_cards_toll_is_not_capped_by_greedys_coins():
    """Ahead costs 2, left 1 and right 3."""
    table = Table("b:32,31 c:23 d:43,44 d:45", preset="grey", hand_of_a=["1"], coins=1)
    assert table.picks("greedy") == {"[1] left 1"}


def test_greedy_with_cards_expects_no_toll_from_a_roll_onto_his_own_rug():
    table = Table("a:32,31 b:23 b:13 c:43", preset="yellow", die_or_card=True, die=[1], hand_of_a=["left 2"])
    assert table.picks("greedy") == {"roll forward"}


def test_greedy_breaks_a_tie_between_cards_by_copy():
    table = Table("b:32,31 c:23,13", preset="grey", hand_of_a=["1", "2", "2"])
    assert fits(table.choices("greedy", 400), {"[1] right 1": 1, "[2] right 2": 2})


@pytest.mark.parametrize(
    ("board", "best"),
    [
        ("b:13 c:31 d:53", ROLLS),  # the card costs 1, and each roll a half
        ("b:13 b:23 c:32,31 d:43,53", {"[left 2] left 2"} | ROLLS),  # all cost 2
        ("b:23 c:32 d:43", {"[left 2] left 2"}),  # the card is free
    ],
)
def test_greedy_weighs_a_cards_toll_against_the_dies_mean(board, best):
    table = Table(board, preset="yellow", die_or_card=True, die=[1, 2], hand_of_a=["left 2"])
    assert fits(table.choices("greedy", 300), best)


# greedy: the rug


@pytest.mark.parametrize(
    ("board", "options", "best"),
    [
        ("", {}, "10,20 10,11 01,11 01,02"),
        ("b:20", {}, "10,20"),  # 3 against 2
        ("b:10 c:11", {}, "10,11"),  # 4 against 3
        ("b:10,11", {}, "10,20 01,11"),  # 4 is not legal
        ("a:10", {}, "01,11 01,02"),  # 2 against 1
        ("a:10 b:20 a:02", {}, "10,20 01,11"),  # his own and a rival's are worth two empty ones
        ("a:10 a:01 a:11 a:20", {}, "01,02"),  # 1 against 0
        ("a:10 a:01 a:11 a:20 a:02", {}, "10,20 10,11 01,11 01,02"),
        ("b:20", {"out": [B]}, "10,20 10,11 01,11 01,02"),
        ("c:10 d:02", {"players": 2}, "01,02"),
        ("c:10", {"players": 2}, "01,11 01,02"),
    ],
)
def test_greedy_lays_on_the_most_valuable_two_cells(board, options, best):
    assert fits(in_the_corner(board, **options).choices("greedy", 300), set(best.split()))


# greedy: the facing that he leaves


@pytest.mark.parametrize(
    ("board", "options", "best"),
    [
        ("b:32,31", {}, "left forward right"),
        ("a:32 a:13 b:43,53", {}, "left"),  # 1, 2, 0
        ("a:32,22 a:13 a:43", {}, "left forward"),  # 2, 2, 1
        ("a:32,31 a:43", {"rotate": "after_forced"}, "right"),
        ("a:32,31", {"rotate": "after_forced"}, "left right"),
        ("c:53 a:32 d:23,13", {"players": 2}, "right"),
    ],
)
def test_greedy_leaves_the_facing_with_the_highest_mean_toll_on_his_own_colours(board, options, best):
    expected = {f"turn {direction}" for direction in best.split()}
    assert fits(about_to_turn(board, **options).choices("greedy", 120), expected)
