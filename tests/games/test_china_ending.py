"""The clock, and the ways in which a game ends."""

import pytest

from balance.kit.state import FINISHED, TIME_LIMIT, UNFINISHED
from tests.games.china_table import Table
from tests.games.table import A, B, C, D

# Each has its own digit, so that a total shows what was charged.
PACE = {"play": 1, "extra_card": 10, "reaction": 100, "question": 200, "draw": 300, "roll": 400, "skip": 500}
MINUTE_TURNS = {"draw": 60, "play": 60}


@pytest.mark.parametrize(
    ("hand", "moves", "by_default", "at_pace"),
    [
        ("spare", ["draw"], 8, 300),
        ("spare", ["roll", "step to hong_kong"], 10, 400),
        ("gate", ["last card"], 15, 1),
        ("question", ["last card"], 15, 1),
        ("place@macau", ["walk with place@macau"], 15, 1),
        ("bus spare", ["bus to guangdong", "let pass"], 15, 1),
        ("bus spare", ["bus to guangdong", "react"], 25, 101),
        ("rail agency scenery@hunan*2", ["rail with agency scenery@hunan scenery@hunan", "let pass"], 24, 31),
        ("rail agency scenery@hunan*2", ["rail with agency scenery@hunan scenery@hunan", "react"], 34, 131),
        ("wildlife animal@tibet*2", ["ship with animal@tibet animal@tibet wildlife"], 21, 21),
        ("gate*3", ["gate x3"], 21, 21),
        ("gate spare", ["gate x1", "skip"], 17, 501),
        ("wall spare", ["wall at B"], 15, 1),
        ("sky_eye spare", ["sky_eye at B"], 15, 1),
        ("question spare", ["question at B"], 35, 201),
        ("c919 food@tibet*2", ["c919 at B with food@tibet food@tibet"], 21, 21),
        ("belt_road food@tibet", ["belt_road at B with food@tibet"], 18, 11),
    ],
)
def test_what_a_turn_costs_in_seconds(hand, moves, by_default, at_pace):
    assert Table(hand, "delay spare", preset="house", answer_rate=0).play(*moves).seconds == by_default
    assert Table(hand, "delay spare", preset="house", answer_rate=1, pace=PACE).play(*moves).seconds == at_pace


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("food@hong_kong", "stay with food@hong_kong"),
        ("gate*2", "gate x2"),
        ("c919 food@tibet", "c919 at A with food@tibet"),
    ],
)
def test_the_first_empty_hand_wins_and_ends_the_game(hand, move):
    table = Table("spare", hand).play("draw", move)
    assert (table.state.ending, table.winners, table.state.turns) == (FINISHED, {B}, 2)


def test_on_time_the_fewest_cards_win_and_ties_share():
    table = Table("spare", "spare*3", "spare*2", time_limit=1, pace=MINUTE_TURNS).play("draw")
    assert (table.state.ending, table.winners) == (TIME_LIMIT, {A, C})


@pytest.mark.parametrize(
    ("options", "turns", "ending"),
    [
        ({"horizon": 3}, 3, UNFINISHED),
        ({"horizon": 2.5}, 3, UNFINISHED),
        ({"time_limit": 3}, 3, TIME_LIMIT),
        ({"time_limit": 3, "horizon": 3}, 3, TIME_LIMIT),
        ({"time_limit": 4, "horizon": 3}, 3, UNFINISHED),
        ({"time_limit": 2.9, "horizon": 2.1}, 3, TIME_LIMIT),  # one turn passes both
        ({"preset": "original_timed"}, 60, TIME_LIMIT),
        ({}, 180, UNFINISHED),
        ({"time_limit": 6, "pace_scale": 2}, 3, TIME_LIMIT),
        ({"horizon": 3, "pace_scale": 0.1}, 30, UNFINISHED),
    ],
)
def test_the_time_limit_comes_before_the_horizon(options, turns, ending):
    table = Table(pile="", pace=MINUTE_TURNS, **options)
    table.play_on()
    assert (table.state.turns, table.state.ending) == (turns, ending)
    assert table.winners == ({A, B, C} if ending == TIME_LIMIT else set())


def test_going_out_comes_before_the_time_limit_and_the_horizon():
    table = Table("gate", time_limit=1, horizon=1, pace=MINUTE_TURNS).play("last card")
    assert (table.state.ending, table.winners) == (FINISHED, {A})


def test_the_clock_is_not_read_within_a_turn():
    table = Table("bus spare", "delay spare", time_limit=0.1).play("bus to guangdong")
    assert table.playing
    assert table.play("react").state.ending == TIME_LIMIT


# finish: all


def test_the_others_play_on_until_one_is_left_and_the_first_out_wins():
    table = Table("spare", "gate", "place@hong_kong*2", finish="all").play("draw", "last card")
    assert (table.playing, table.still_in) == (True, {A, C})
    assert table.play("stay with place@hong_kong", "draw").to_move == C
    table.play("stay with place@hong_kong")
    assert (table.state.ending, table.winners, table.state.turns) == (FINISHED, {B}, 5)
    assert (table.state.first_out_clock, table.seconds) == (23_000, 61)


def test_a_player_who_is_out_cannot_be_aimed_at():
    table = Table("gate", "wall sky_eye question c919 belt_road food@tibet", finish="all").play("last card")
    assert {play.split()[2] for play in table.plays} == {"C"}


def test_a_gate_passes_over_a_player_who_is_out():
    table = Table("plane gate spare", "delay", players=4, finish="all")
    table.play("plane to tibet", "react", "draw", "draw", "gate x1")
    assert (table.still_in, table.to_move, table.moves) == ({A, C, D}, C, {"skip"})


def test_gates_that_empty_the_hand_still_take_effect():
    assert Table("gate*2", finish="all").play("gate x2").moves == {"skip"}


@pytest.mark.parametrize(("options", "ending"), [({"horizon": 2}, UNFINISHED), ({"time_limit": 2}, TIME_LIMIT)])
def test_the_first_out_wins_a_game_that_is_stopped_later(options, ending):
    table = Table("gate", finish="all", pace=MINUTE_TURNS, **options).play("last card", "draw")
    assert (table.state.ending, table.winners) == (ending, {A})


def test_the_second_out_does_not_share_a_win_on_time():
    table = Table("gate", "gate", players=4, finish="all", time_limit=2, pace=MINUTE_TURNS)
    table.play("last card", "last card")
    assert (table.state.ending, table.winners) == (TIME_LIMIT, {A})


def test_the_measures_count_cards_left_and_unskipped_turns_with_no_play():
    table = Table("gate spare", preset="house").play("gate x1", "skip", "roll", "step to hong_kong", "draw")
    assert [table.measured(name) for name in ("cards_left", "stuck_turns", "unskipped_turns")] == [6, 2, 3]
