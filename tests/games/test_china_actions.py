"""Action cards and skipped turns."""

import pytest

from tests.games.china_table import Table, cards
from tests.games.table import A, B, C, fits


def test_belt_road_may_give_any_other_card_to_any_rival():
    gifts = {f"belt_road at {rival} with {card}" for rival in "BC" for card in ("delay", "food@tibet")}
    assert Table("belt_road delay food@tibet").plays == gifts
    assert Table("belt_road*2", players=2).plays == {"belt_road at B with belt_road"}


def test_belt_road_is_one_swap_so_a_rival_with_one_card_does_not_go_out():
    table = Table("belt_road food@tibet", "gate").play("belt_road at B with food@tibet")
    assert (table.hand(A), table.hand(B), table.discards) == (cards("gate"), cards("food@tibet"), cards("belt_road"))
    assert table.still_in == {A, B, C}


def test_belt_road_takes_a_random_card_other_than_the_gift():
    table = Table("belt_road food@tibet", "gate craft@jilin*2 craft@hunan")
    taken = table.outcomes(["belt_road at B with food@tibet"], lambda table: max(table.hand(A)))
    assert fits(taken, {"gate": 1, "craft@jilin": 2, "craft@hunan": 1})


def test_sky_eye_changes_no_hand_but_his_own():
    table = Table("sky_eye spare", "gate wall")
    assert table.plays == {"sky_eye at B", "sky_eye at C"}
    table.play("sky_eye at B")
    assert (table.hand(A), table.hand(B), table.discards) == (cards("spare"), cards("gate wall"), cards("sky_eye"))


def test_c919_gives_one_or_two_products():
    assert Table("c919 food@tibet*3 craft@jilin scenery@tibet spare", players=2).plays == {
        "c919 at B with food@tibet",
        "c919 at B with craft@jilin",
        "c919 at B with food@tibet food@tibet",
        "c919 at B with craft@jilin food@tibet",
    }
    assert Table("c919 scenery@tibet spare").plays == set()


def test_c919_puts_the_products_in_the_rivals_hand():
    table = Table("c919 food@tibet animal@jilin spare").play("c919 at C with animal@jilin food@tibet")
    assert (table.hand(A), table.hand(C)) == (cards("spare"), cards("spare*2 food@tibet animal@jilin"))
    assert table.discards == cards("c919")


@pytest.mark.parametrize("move", ["c919 at B with food@tibet", "belt_road at B with food@tibet", "question at B"])
def test_an_action_cannot_be_blocked(move):
    table = Table("c919 belt_road question food@tibet", "delay*2 quarantine*2", preset="house").play(move)
    assert table.state.turns == 1
    assert "react" not in table.moves


@pytest.mark.parametrize("gates", [1, 2, 3])
def test_the_next_player_skips_one_turn_for_each_gate(gates):
    table = Table("gate*3 spare", free_draw=True)
    assert table.plays == {"gate x1", "gate x2", "gate x3"}
    table.play(f"gate x{gates}", *["skip", "draw", "draw"] * gates)
    assert (table.to_move, table.moves, table.discards) == (B, {"draw"}, cards(f"gate*{gates}"))


def test_a_skipping_player_may_not_play_roll_or_draw_and_it_counts_as_a_turn():
    table = Table("gate spare", "place@hong_kong", preset="house").play("gate x1")
    assert table.moves == {"skip"}
    table.play("skip")
    assert (table.state.turns, table.to_move, table.hand(B)) == (2, C, cards("place@hong_kong"))


def test_a_wall_costs_any_rival_two_turns():
    table = Table("wall spare")
    assert table.plays == {"wall at B", "wall at C"}
    table.play("wall at C", "draw", "skip", "draw", "draw", "skip", "draw", "draw")
    assert (table.to_move, table.moves) == (C, {"draw"})


def test_skips_add_up():
    table = Table("wall spare", "gate spare").play("wall at C", "gate x1", *["skip", "draw", "draw"] * 3)
    assert (table.to_move, table.moves) == (C, {"draw"})


def test_a_wall_adds_to_the_skips_already_owed():
    table = Table("wall spare", "wall spare").play("wall at C", "wall at C", *["skip", "draw", "draw"] * 4)
    assert (table.to_move, table.moves) == (C, {"draw"})


def test_he_may_not_wall_a_rival_again_until_that_rival_has_had_an_unskipped_turn():
    table = Table("wall*2 spare", players=2).play("wall at B", "skip")
    assert table.moves == {"draw"}
    assert table.play("draw", "skip").moves == {"draw"}
    assert table.play("draw", "draw").moves == {"wall at B"}


def test_a_reaction_is_no_turn_and_does_not_lift_the_bar_on_a_second_wall():
    table = Table("wall*2 plane spare", "delay spare", players=2)
    table.play("wall at B", "skip", "plane to tibet", "react", "skip")
    assert (table.to_move, table.moves) == (A, {"draw"})


def test_the_bar_on_a_second_wall_binds_only_that_player_and_that_rival():
    table = Table("wall*2 spare", "wall spare").play("wall at C")
    assert table.plays == {"wall at A", "wall at C"}
    assert table.play("wall at C", "skip").plays == {"wall at B"}


@pytest.mark.parametrize(
    ("options", "drawn"),
    [
        ({"answer_rate": 1}, {0: 1}),
        ({"answer_rate": 0}, {3: 1}),
        ({"answer_rate": 0, "penalty_cards": 5}, {5: 1}),
        ({"answer_rate": 0.8}, {0: 4, 3: 1}),
    ],
)
def test_a_rival_who_fails_a_question_draws_the_penalty(options, drawn):
    table = Table("question spare", **options)
    assert fits(table.outcomes(["question at C"], lambda table: table.hand(C).total() - 2, 150), drawn)
    assert (table.hand(A), table.hand(B), table.to_move) == (cards("spare"), cards("spare*2"), B)
