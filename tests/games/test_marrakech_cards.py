"""The movement cards: sets, hands, the ways to play them, and card files."""

from collections import Counter
from random import Random

import pytest

from balance.errors import InputError
from balance.games.marrakech import GAME
from balance.games.marrakech.cards import other_faces
from tests.games.marrakech_table import CARD_COLUMNS, Table
from tests.games.table import A, B, fits, sheet

DIE_TWICE = Counter("122334" * 2)
YELLOW = Counter(
    ["left 1 | right 3", "left 3 | right 1", "left 2", "right 2", "forward 1", "forward 4", "back 4", "any"]
)
YELLOW += Counter(["forward 2 | left 4", "forward 2 | right 4", "forward 3 | left 2", "forward 3 | right 2"])


def with_file(*rows, **options):
    return Table(cards_file=sheet(CARD_COLUMNS, *rows), **options)


@pytest.mark.parametrize(
    ("preset", "players", "cards"),
    [
        ("grey_full_hand", 4, DIE_TWICE),
        ("grey_full_hand", 3, DIE_TWICE + Counter("223")),
        ("grey_full_hand", 2, DIE_TWICE + DIE_TWICE),
        ("yellow_full_hand", 4, YELLOW),
        ("yellow_full_hand", 3, YELLOW + Counter(["left 3", "right 3", "forward 2"])),
        ("yellow_full_hand", 2, YELLOW + YELLOW),
    ],
)
def test_each_player_has_his_own_set_and_blue_dots_only_with_fifteen_rugs(preset, players, cards):
    table = Table(preset=preset, players=players)
    assert [table.hand(seat) for seat in table.seats] == [cards] * players


@pytest.mark.parametrize(("rugs", "sets"), [(5, 1), (13, 2), (14, 2), (16, 2), (25, 3)])
def test_other_numbers_of_rugs_cut_as_many_undotted_sets_as_it_takes(rugs, sets):
    table = Table(preset="yellow_full_hand", rugs=rugs, players=2)
    hands = [table.deal(index).hand(A) for index in range(60)]
    assert {hand.total() for hand in hands} == {rugs}
    assert {face: max(hand[face] for hand in hands) for face in sum(hands, Counter())} == dict.fromkeys(YELLOW, sets)


def test_each_set_is_shuffled_fairly_and_apart_from_the_others():
    table = with_file("1,any,no", "2,any,no", "2,any,no", movement="grey", players=3, rugs=3, hand=1)
    seen = Counter("".join([*table.deal(index).hand(A), *table.hand(B)]) for index in range(400))
    assert fits(seen, {"11": 1, "12": 2, "21": 2, "22": 4})


@pytest.mark.parametrize(("hand", "held"), [(2, [2, 2, 2, 1]), (1, [1] * 4), (3, [3, 3, 2, 1]), (9, [4, 3, 2, 1])])
def test_he_plays_one_and_draws_one_until_his_cut_set_runs_out(hand, held):
    table = Table(preset="grey", players=2, rugs=4, hand=hand)
    sizes = []
    while table.playing:
        sizes.append(table.hand(A).total())
        table.play_on(4)
    assert (sizes, table.hand(A)) == (held, Counter())


def test_a_grey_card_turns_left_right_or_not_at_all_and_walks_its_number():
    table = Table(preset="grey", hand_of_a=["1", "3", "3"])
    assert table.moves == {f"[{n}] {direction} {n}" for n in (1, 3) for direction in ("left", "forward", "right")}
    assert table.play("[3] right 3").assam == (6, 3, "E")


@pytest.mark.parametrize(
    ("face", "stops"),
    [
        ("left 1 | right 3", {(3, 2, "N"), (3, 6, "S")}),
        ("forward 2 | left 4", {(5, 3, "E"), (2, 0, "S")}),
        ("right 2", {(3, 5, "S")}),
        ("back 4", {(0, 2, "E")}),
    ],
)
def test_a_yellow_card_goes_one_of_its_ways_relative_to_assams_facing(face, stops):
    def table():
        return Table(preset="yellow", assam=(3, 3, "E"), hand_of_a=[face])

    assert {table().play(move).assam for move in table().moves} == stops


@pytest.mark.parametrize(("options", "most"), [({}, 6), ({"wild_steps": 1}, 1), ({"wild_steps": 12}, 12)])
def test_the_wild_card_goes_in_any_of_four_directions_up_to_wild_steps(options, most):
    ways = {f"[any] {way} {n}" for way in ("left", "forward", "right", "back") for n in range(1, most + 1)}
    assert Table(preset="yellow", hand_of_a=["any"], **options).moves == ways


def test_a_card_is_spent_and_its_toll_is_paid():
    table = Table("b:31,41", preset="grey_full_hand").play("[2] forward 2")
    assert (table.hand(A), table.hand(B), table.coins) == (DIE_TWICE - Counter("2"), DIE_TWICE, [28, 32, 30, 30])


def test_with_die_or_card_he_may_roll_and_keep_his_cards():
    table = Table(preset="yellow", die_or_card=True, die=[1], hand_of_a=["back 4", "left 2"])
    assert table.moves == {"[back 4] back 4", "[left 2] left 2", "roll left", "roll forward", "roll right"}
    table.play("roll left")
    assert (table.assam, table.hand(A)) == ((2, 3, "W"), Counter(["back 4", "left 2"]))


def test_only_the_invented_yellow_faces_carry_a_caveat():
    tables = [Table(preset="yellow"), Table(preset="grey"), Table(), with_file("1,left 1,no", movement="yellow")]
    assert [GAME.about.caveat(table.settings) is not None for table in tables] == [True, False, False, False]


# Card files


def test_a_card_file_replaces_the_cards_and_may_be_in_chinese():
    rows = ("5,左２｜向前 12,", "7,任意,否", "1,Back 1,是")
    assert with_file(*rows, movement="grey", hand="all").hand(A) == Counter("57" * 6)
    assert with_file(*rows, movement="yellow", hand="all").hand(A) == {"left 2 | forward 12": 6, "any": 6}


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        ("0,any,no", "grey", "from 1 to 12"),
        ("13,any,no", "grey", "from 1 to 12"),
        (",any,no", "grey", "missing"),
        ("1,,no", "yellow", "A yellow side is"),
        ("1,left,no", "yellow", "A yellow side is"),
        ("1,left 1 | left 1,no", "yellow", "A yellow side is"),
        ("1,left 1 | right 1 | back 1,no", "yellow", "A yellow side is"),
        ("1,any 3,no", "yellow", "A yellow side is"),
        ("1,lefy 1,no", "yellow", 'Did you mean "left"'),
        ("1,left 13,no", "yellow", "from 1 to 12"),
        ("1,left 1.5,no", "yellow", "whole number"),
        ("1,any,perhaps", "blue_dot", "yes or no"),
    ],
)
def test_a_faulty_card_is_refused_with_its_place(row, column, words):
    with pytest.raises(InputError, match=words) as refusal:
        with_file("1,any,no", row, movement="grey")
    assert (refusal.value.file, refusal.value.line, refusal.value.key) == ("mine.csv", 3, column)


@pytest.mark.parametrize(
    ("rows", "words"), [([], "no blue dot"), (["1,any,yes"], "no blue dot"), (["1,any,no"] * 61, "at most 60")]
)
def test_a_file_that_makes_no_set_is_refused(rows, words):
    with pytest.raises(InputError, match=words) as refusal:
        with_file(*rows, movement="grey")
    assert refusal.value.file == "mine.csv"


def test_other_plausible_faces_keep_the_two_stated_cards():
    hand = Table(preset="yellow_full_hand", cards_file=other_faces(Random(1))).hand(A)
    assert (hand.total(), hand["any"], hand["back 4"]) == (12, 1, 1)
