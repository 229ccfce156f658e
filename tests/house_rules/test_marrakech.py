"""Each value, moment, fact and effect of Marrakech, and with them the order of play and the keys of a rule."""

from collections import Counter

import pytest

from balance.errors import InputError
from balance.games.marrakech.state import Told
from balance.house_rules.running.questions import ACCEPT, DECLINE
from balance.kit.state import logged_event
from tests.games.table import A, B, C, D, fits
from tests.house_rules.support import marrakech, probe, times
from tests.support import loaded

AHEAD = "b:32,31 b:21,22"  # four cells of B's, one step on
TURN = ("roll forward", "rug")


def order_of_play(rules, turns=8, **options):
    table, seats = marrakech(rules, **options), ""
    while table.playing and len(seats) < turns:
        seats += "ABCD"[table.to_move]
        table.play(*TURN)
    return seats, table


def test_rules_for_one_value_build_on_each_other_and_each_is_rounded_down():
    rules = ["set: {coins: coins + seat / 2}", "set: {錢幣: 錢幣 * 2}"]
    assert marrakech(rules).coins == [60, 62, 62, 64]
    assert marrakech(["set: {coins: coins - 35}", "set: {coins: coins + 1}"]).coins == [1] * 4


def test_a_player_with_no_rug_is_passed_over_and_the_rounds_go_on():
    seats, table = order_of_play(["set: {rugs: seat - 1}", probe("laid", "round = 3")], 20)
    assert (seats, table.state.turns, times(table)[1]) == ("ABCDCDD", 7, 1)
    assert times(order_of_play(["set: {rugs: 'IF(seat = 1, 4, 1)'}", probe("laid", "round = 4")], 20)[1])[1] == 1


@pytest.mark.parametrize(("formula", "assam"), [("roll + steps", (3, 1, "N")), (0, (3, 2, "N")), (13, (1, 4, "N"))])
def test_steps(formula, assam):
    assert marrakech({"set": {"steps": formula}}).play("roll forward").assam == assam


def test_the_toll_knows_the_owner():
    assert marrakech("set: {toll: toll + 10 * rival.seat}", AHEAD).play("roll forward").coins == [6, 54, 30, 30]
    assert times(marrakech(["set: {toll: 0}", probe("paid")], AHEAD).play("roll forward")) == [1, 0]


@pytest.mark.parametrize(
    ("gets", "coins", "told"),
    [
        (0, [26, 30], [(Told.PAID_BANK, A, B, 0, 4)]),
        (3, [26, 33], [(Told.PAID_BANK, A, B, 3, 4)]),
        (6, [26, 36], [(Told.PAID, A, B, 4, 4), (Told.GAINED, B, 2, 0, 0)]),
    ],
)
def test_a_payment_credits_the_owner_with_only_what_he_gets(gets, coins, told):
    table = marrakech(f"set: {{owner_gets: {gets}}}", AHEAD).play("roll forward")
    events = [tuple(logged_event(table.state, at)) for at in range(table.state.logged)]
    assert (table.coins[:2], events[-len(told) :]) == (coins, told)


@pytest.mark.parametrize("policy", ["greedy", "planner"])
def test_policies_weigh_the_toll_and_the_steps_as_rules_set_them(policy):
    board = f"{AHEAD} c:43 d:23"
    assert marrakech("set: {toll: 'IF(rival.seat = 2, 0, 20)'}", board).picks(policy) == {"roll forward"}
    assert marrakech("set: {steps: 2}, if: true", "b:13,12 b:14,15 c:53,52 c:54,55 d:32").picks(policy) == {
        "roll forward"
    }


def test_greedy_leaves_luck_out_of_its_weighing_and_draws_none():
    for rule in ("set: {toll: 0}, if: CHANCE(1)", "set: {toll: 0}, limit: DIE(3)"):
        table = marrakech(rule, f"{AHEAD} c:43 d:23")
        luck = table.state.house_rule_stream
        assert table.picks("greedy") == {"roll left", "roll right"} and table.state.house_rule_stream == luck


@pytest.mark.parametrize("policy", ["random", "greedy", "planner"])
def test_may_cover_protects_a_rival_and_gives_way(policy):
    table = marrakech("set: {may_cover: rival.seat <> 2}", "b:32 c:43", to_lay=True)
    assert not any("32" in rug for rug in table.moves) and any("43" in rug for rug in table.moves)
    assert table.picks(policy) <= table.moves
    assert len(marrakech("set: {may_cover: no}", "b:32 b:43 c:23 d:34", to_lay=True).moves) == 12


def test_the_score_decides():
    assert order_of_play("set: {score: 'IF(seat = 3, -1, -score)'}", rugs=1)[1].winners == {C}


@pytest.mark.parametrize(
    ("board", "moment", "fact"),
    [
        (AHEAD, "paid", "AND(paid = 4, rival.seat = 2, coins = 26, rival.coins = 34, rival.cells = 4)"),
        (AHEAD, "landed", "AND(NOT(on_own), NOT(on_empty), coins = 26, rugs_left = 12, rivals_ahead = 3)"),
        ("a:32", "landed", "AND(on_own, NOT(on_empty), rivals_behind = 3)"),
        ("", "landed", "AND(on_empty, NOT(on_own), minutes = 0.5)"),
        ("a:66,65 a:56 a:00", "laid", "AND(cells = 6, largest_region = 3, rugs_left = 11)"),
    ],
)
def test_facts(board, moment, fact):
    assert times(marrakech(probe(moment, fact), board, pace={"turn": 30}).play(*TURN)) == [1]


@pytest.mark.parametrize(
    ("effect", "coins"),
    [
        ("gain: 29 / 10", [28, 34, 30, 30]),
        ("gain: -99", [0, 34, 30, 30]),
        ("pay: 99", [0, 60, 30, 30]),
        ("pay: paid / 2, from: rival, to: me", [28, 32, 30, 30]),
        ("pay: 1 - paid", [26, 34, 30, 30]),
    ],
)
def test_effects_put_nobody_out_and_are_no_toll(effect, coins):
    table = marrakech(f"when: paid, do: {{{effect}}}", AHEAD).play("roll forward")
    assert (table.coins, table.still_in, table.state.tolls) == (coins, {A, B, C, D}, 4)


@pytest.mark.parametrize(
    ("rule", "seats", "turns"),
    [
        ("when: laid, do: {play_again: true}", "AABBCCDD", 8),
        ("when: laid, do: [{play_again: true}, {play_again: true}]", "AABBCCDD", 8),
        ("when: laid, if: seat = 1, do: {play_again: true, who: rivals}", "ABCDBCDA", 8),
        ("when: turn_end, if: seat = 3, limit: 1, do: {reverse: true}", "ABCBADCB", 8),
        ("when: turn_start, if: seat = 2, limit: 1, do: {skip: 1}", "ABCDACDA", 9),
        ("when: laid, if: seat = 1, limit: 1, do: {skip: 2, who: next}", "ACDACDAB", 10),
        ("when: landed, if: round = 2, do: {gain: 1}", "ABCDABCD", 8),
    ],
)
def test_the_order_of_play(rule, seats, turns):
    played, table = order_of_play(rule)
    assert (played, table.state.turns, sum(table.rugs_left)) == (seats, turns, 40)


def test_a_skipped_turn_takes_no_time_and_seconds_come_once_an_act():
    rule = "when: laid, seconds: 2.5, do: {skip: 1, who: rivals}"
    table = marrakech(rule, pace={"turn": 10}).play(*TURN)
    assert (table.to_move, table.state.turns, table.seconds) == (A, 4, 12.5)


def test_win_ends_the_game_at_once():
    table = marrakech(["when: landed, do: [{win: true, who: next}, {gain: 5}]", probe("landed")]).play("roll forward")
    assert (table.playing, table.winners, table.coins[A], times(table), table.state.turns) == (
        False,
        {B},
        30,
        [1, 0],
        1,
    )


def test_a_limit_is_for_each_player_in_each_game():
    table = order_of_play("when: laid, limit: seat - 1, do: {gain: 1}", 12)[1]
    assert times(table) == [6] and times(table.deal(1).play(*TURN, *TURN)) == [1]


def test_counters_are_kept_for_each_player_and_read_by_any_rule():
    rules = [
        probe("turn_end", "AND(stamps = 7, MAX(rivals.stamps) = 6)"),
        "counters: {stamps: 5}, when: laid, do: {stamps: stamps + 1}",
    ]
    assert times(order_of_play(rules)[1]) == [1, 8]


def test_an_optional_rule_is_a_choice_and_declining_uses_none_of_its_limit():
    table = marrakech("when: landed, optional: true, limit: 1, do: {gain: 3}").play("roll forward")
    assert fits(Counter(table.choose("random") for _ in range(400)), {ACCEPT, DECLINE})
    assert {table.choose("greedy") for _ in range(20)} == {ACCEPT}
    table.apply(DECLINE)
    assert (table.coins[A], times(table)) == (30, [0])
    table.deal(0).play("roll forward").apply(ACCEPT)
    assert (table.coins[A], times(table)) == (33, [1])


def test_an_optional_value_is_a_coin_toss_for_random():
    for policy, expected in (("random", {30, 40}), ("greedy", {40})):
        table = marrakech("set: {coins: 40}, optional: true", policy=policy)
        assert fits(Counter(table.deal(index).coins[A] for index in range(100)), expected)


def test_a_rule_in_chinese():
    rule = "數值: {獎金: 2}, 時機: 停下後, 條件: 在空格, 次數: 1, 效果: {獲得: 獎金 × 各人.座位, 對象: 所有對手}"
    assert marrakech(rule).play("roll forward").coins == [30, 34, 36, 38]


@pytest.mark.parametrize("policy", ["pile_on", "planner"])
def test_a_policy_draws_lots_between_rivals_who_are_level(policy):
    table = marrakech([], "b:22 b:23 c:42 c:43 d:00 d:66", to_lay=True)
    assert {"22,23", "42,43"} <= table.picks(policy)


@pytest.mark.parametrize(
    "rule",
    [
        {"when": "instead_of_turn", "do": {"gain": 3}},
        {"when": "代替回合", "do": {"gain": 3}},
        {"when": "turn_start", "do": "end_turn"},
    ],
)
def test_a_turn_cannot_be_given_up_and_the_message_says_what_to_write(rule):
    with pytest.raises(InputError, match=r"plays each turn whole.*when: turn_end and optional: true, and add skip: 1"):
        loaded({"game": "marrakech", "house_rules": {"rest": rule}})
    advised = {"when": "turn_end", "optional": True, "do": [{"gain": 3}, {"skip": 1}]}
    assert loaded({"game": "marrakech", "house_rules": {"rest": advised}}).book.rules[0].optional
