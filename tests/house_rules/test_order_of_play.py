"""Games and house rules share one order of play, one round and one end."""

from pathlib import Path

import pytest

import balance
from tests.house_rules.shapes import game_of, play, turns_of
from tests.support import fault, row, written

AGAIN = {"when": "turn_end", "if": "seat = 1", "limit": 1, "do": {"play_again": True}}
NAP = {"when": "turn_end", "if": "seat = 1", "limit": 1, "do": {"skip": 1, "who": "next"}}
BACK = {"when": "turn_end", "if": "seat = 1", "limit": 1, "do": {"reverse": True}}


@pytest.mark.parametrize(
    ("name", "variant", "right"),
    [
        ("idle-rule-flips-winner/config", "idle", {"win_share_seat_2": 1}),
        ("rule-after-the-end/config", "head wind", {"win_share_seat_1": 1}),
        ("win-in-coop/config", "rescue", {"table_win_share": 1}),
        ("own-turn-order/config", "bell", {"win_share_seat_1": 1, "turns_played_mean": 5}),
        ("own-turn-order/next", "baton", {"win_share_seat_4": 1}),
        ("own-turn-order/skip", "nap", {"win_share_seat_4": 1, "turns_played_mean": 10}),
        ("extra-turn-draw/config", "encore", {"win_share_seat_1": 1}),
        ("limit-used-up/config", "encore", {"turns_played_mean": 10}),
        ("sealed-turn-end/config", "interest", {"win_share_seat_1": pytest.approx(0.5, abs=0.09)}),
        ("dead-heat/config", "sprint", {"win_share_seat_1": pytest.approx(0.5, abs=0.09)}),
    ],
)
@pytest.mark.slow
def test_the_small_faults(tmp_path, name, variant, right):
    folder, _slash, config = name.partition("/")
    games = 300 if folder in ("sealed-turn-end", "dead-heat") else 10
    results = balance.run(fault(folder, tmp_path).with_stem(config), games=games, jobs=1, write=False)
    assert {metric: row(results, metric, variant).value for metric in right} == right


@pytest.mark.parametrize(
    ("shape", "rule", "seats"),
    [
        ("usual", AGAIN, "1 1 2 3 4 1"),
        ("usual", NAP, "1 3 4 1 2 3"),
        ("usual", BACK, "1 4 3 2 1 4"),
        ("to the right", AGAIN, "1 1 4 3 2 1"),
        ("to the right", NAP, "1 3 2 1 4 3"),
        ("to the right", BACK, "1 2 3 4 1 2"),
        ("given order", AGAIN, "1 1 3 2 4 1"),
        ("given order", NAP, "1 2 4 1 3 2"),
        ("given order", BACK, "1 4 2 3 1 4"),
        ("given order", AGAIN | {"optional": True}, "1 1 3 2 4 1"),
        ("usual", AGAIN | {"do": {"play_again": True, "who": "rivals"}}, "1 2 3 4 2 3"),
        ("jumps", AGAIN, "1 1 3 1 3 1"),
        ("jumps", NAP, "1 4 2 4 2 4"),
        ("sets a jump", AGAIN, "1 1 3 1 3 1"),
    ],
)
def test_rules_change_the_games_own_order(tmp_path, shape, rule, seats):
    assert turns_of(play(game_of(tmp_path, shape), rule))[:6] == [*map(int, seats.split())]


@pytest.mark.parametrize(
    "shape", ["usual", "to the right", "given order", "sealed", "late start", "tricks", "tricks by seat"]
)
@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_each_has_one_turn_in_a_round(tmp_path, shape, number):
    rule = {"when": "turn_start", "if": "round = 2", "do": {"gain": 1}}
    acts = [
        (each["turn"], each["seat"])
        for each in play(game_of(tmp_path, shape), rule, number)
        if each["event"] == "house_rule"
    ]
    assert sorted(seat for _turn, seat in acts) == [1, 2, 3, 4]
    assert {turn for turn, _seat in acts} <= {5, 6, 7, 8}


@pytest.mark.parametrize("rule", [NAP, BACK])
def test_where_a_game_keeps_its_order_to_itself_a_rule_that_needs_it_is_refused(tmp_path, rule):
    with pytest.raises(balance.InputError, match=r"next_turn\(t, seat\)"):
        play(game_of(tmp_path, "sets a jump"), rule)


@pytest.mark.parametrize("rule", [AGAIN, NAP, BACK, AGAIN | {"optional": True}])
@pytest.mark.parametrize("shape", ["draws first", "begin_turn", "sets the seat and draws"])
def test_the_draw_that_starts_a_turn_is_his_who_plays_it_or_the_run_stops(tmp_path, shape, rule):
    if shape == "sets the seat and draws" or (shape == "draws first" and "optional" in rule):
        with pytest.raises(balance.InputError, match="begin_turn"):
            play(game_of(tmp_path, shape), rule)
    else:
        records = play(game_of(tmp_path, shape), rule)
        assert [each["seat"] for each in records if each["event"] == "began"] == turns_of(records)


def test_a_game_skips_and_reverses_by_the_same_calls(tmp_path):
    end = "t.turns == 0 and skip_turns(t, next_player(t, t.seat)); round_of(t) == 2 == t.seat + 1 and reverse_order(t)"
    assert turns_of(play(game_of(tmp_path, "usual", end=f"{end}; next_turn(t)")))[:7] == [1, 3, 4, 1, 2, 1, 4]


@pytest.mark.parametrize(
    ("holes", "message"),
    [
        ({"end": "reverse_order(t); next_turn(t); t.seat = 0"}, r"uses reverse_order chooses who is next with"),
        ({"set_up": "set_order(t, [0, 1, 1, 2])"}, "names each seat once"),
        ({"end": "next_turn(t, 4)"}, "seats run from 0 to 3"),
    ],
)
def test_an_order_that_cannot_be_kept_is_refused(tmp_path, holes, message):
    with pytest.raises(balance.InputError, match=message):
        play(game_of(tmp_path, "usual", **holes))


@pytest.mark.parametrize("effect", ["play_again", "再玩一次", "skip", "reverse"])
def test_where_all_always_choose_at_once_there_is_no_order_to_change(tmp_path, effect):
    with pytest.raises(balance.InputError, match=f'no order of play for "{effect}"'):
        play(game_of(tmp_path, "sealed"), {"when": "turn_end", "do": {effect: 1}})


def test_where_they_sometimes_do_an_extra_turn_belongs_to_the_other_phases(tmp_path):
    game = game_of(tmp_path, "sometimes sealed")
    assert turns_of(play(game, AGAIN))[:3] == [1, 1, 2]
    with pytest.raises(balance.InputError, match="while everyone was choosing at once"):
        play(game, AGAIN | {"if": "round = 2"})


@pytest.mark.parametrize("moment", ["turn_start", "turn_end", "scored"])
def test_all_who_meet_a_rule_at_once_share_the_win(tmp_path, moment):
    rule = {"when": moment, "if": "AND(round = 2, seat > 1)", "do": {"win": True}}
    assert play(game_of(tmp_path, "sealed"), rule)[-1]["winners"] == [2, 3, 4]


def test_for_whom_a_rule_holds_is_settled_before_it_acts_for_any_of_them(tmp_path):
    rule = {"when": "turn_start", "if": "AND(round = 1, rivals_ahead = 0)", "do": {"gain": 1}}
    assert sum(each["event"] == "house_rule" for each in play(game_of(tmp_path, "sealed"), rule)) == 4


@pytest.mark.parametrize("moment", ["turn_start", "scored"])
@pytest.mark.parametrize("shape", ["usual", "to the right"])
def test_an_effect_may_end_the_game(tmp_path, shape, moment):
    game = Path(game_of(tmp_path, shape))
    written(game, game.read_text().replace("t.points[seat] += amount", "end_game(t)"))
    rule = {"when": moment, "if": "round = 2", "do": {"gain": 1}}
    assert play(str(game), rule)[-1]["turns"] == 5
