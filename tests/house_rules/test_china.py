"""Each value, moment, fact and effect of 《桌遊識中國》."""

from collections import Counter

import pytest

from balance.errors import BalanceError
from balance.games.china.packing import Action, action_of
from tests.games.china_table import PROVINCES, Dealt, cards
from tests.games.table import A, B, C, fits, rows_of, scenario_of
from tests.house_rules.support import answer, china, hand_sizes, named, probe, times


def dealt(*rules, **options):
    return Dealt(scenario_of("china", players=3, house_rules=named(rules), **options))


def test_hand_size_is_set_for_each_seat_and_is_at_least_one():
    assert hand_sizes(dealt("set: {hand_size: hand_size * (seat - 1) / 2}", hand_size=5)) == [1, 2, 5]


def test_a_deal_that_empties_the_deck_is_refused():
    with pytest.raises(BalanceError, match="hand_size"):
        rows_of(scenario_of("china", house_rules=named(["set: {hand_size: 100}"])), 1)


@pytest.mark.parametrize("name", ["tibet", "西藏", '"Tibet"', "=“西藏”", 'IF(seat > 0, "tibet", start)'])
def test_start_is_a_province_by_any_name(name):
    assert dealt({"set": {"start": name}}).where(B) == "tibet"


def test_a_random_province_is_any_of_them():
    table = dealt("set: {start: RANDOM_PROVINCE()}", hand_size=1)
    assert fits(Counter(table.deal(index).where(B) for index in range(500)), PROVINCES)


def test_steps_know_the_roll():
    table = china("set: {steps: roll * 2}", preset="house")
    assert all(table.deal(index).play("roll").state.steps == 2 * table.state.face for index in range(10))
    assert china("set: {steps: roll - 9}", preset="house").play("roll").moves == {"step to hong_kong"}


@pytest.mark.parametrize(("formula", "held"), [("cards_drawn + 2", 5), (0, 2), (1000, 32)])
def test_cards_drawn(formula, held):
    assert hand_sizes(china({"set": {"cards_drawn": formula}}).play("draw")) == [held, 2, 2]


def test_the_penalty_is_his_who_draws_it_and_knows_the_rival():
    rule = "set: {penalty: 3 * seat + rival.seat}"
    assert hand_sizes(china(rule, "question spare", answer_rate=0).play("question at C")) == [1, 2, 12]
    table = china(rule, "plane food@tibet spare", "delay spare", reaction_rate=1)
    assert hand_sizes(table.play("plane with food@tibet", "react")) == [7, 1, 2]


def test_may_ride_closes_and_opens_routes():
    rule = {"set": {"may_ride": 'IF(transport = "plane", AND(origin.port, destination = 西藏), destination = hainan)'}}
    table = china(rule, "plane bus spare", preset="house")
    assert (table.reached_by("plane"), table.reached_by("bus")) == ({"tibet"}, {"hainan"})
    assert table.picks("random") == {"plane to tibet", "bus to hainan"}


@pytest.mark.parametrize("policy", ["random", "greedy", "planner"])
def test_policies_obey_may_play(policy):
    hand = "food@hong_kong craft@hong_kong plane spare"
    rule = {"set": {"may_play": 'AND(PLAYED("any") = 1, destination = province)'}}
    table = china(rule, hand, preset="house")
    assert table.plays == {"stay with food@hong_kong", "stay with craft@hong_kong"}
    assert table.picks(policy) <= table.moves and table.picks("greedy") == table.plays
    assert china("set: {may_play: no}", hand, preset="house").picks(policy) <= {"roll", "draw"}


def test_no_going_out_on_a_function_card():
    rule = {"set": {"may_play": 'OR(PLAYED("any") < cards, PLAYED("location") > 0)'}}
    assert china(rule, "plane").moves == {"draw"}
    assert china(rule, "food@hong_kong").play("stay with food@hong_kong").winners == {A}


def test_the_score_decides_at_a_time_limit():
    table = china(["set: {score: -score}", "when: drew, seconds: 600"], time_limit=5).play("draw")
    assert table.winners == {A} and not table.playing


PLAYS = {
    "stay with food@hong_kong": {"any": 1, "food": 1, "location": 1, "place": 0, "scenery": 0, "function": 0},
    "walk with place@guangdong": {"any": 1, "place": 1, "location": 1, "transport": 0},
    "plane with banquet food@tibet": {"any": 3, "plane": 1, "companion": 1, "function": 2, "地點卡": 1},
    "plane to tibet": {"any": 1, "transport": 1, "location": 0},
    "ship with banquet food@tibet": {"any": 2, "food": 1, "banquet": 1, "transport": 0},
    "gate x2": {"any": 2, "action": 2, "gate": 2},
}


@pytest.mark.parametrize("move", PLAYS)
def test_played_counts_the_cards_of_a_play(move):
    rules = [probe("played", f'PLAYED("{kind}") = {count}') for kind, count in PLAYS[move].items()]
    table = china(rules, "food@hong_kong place@guangdong plane banquet food@tibet gate*2", preset="house")
    assert times(table.play(move)) == [1] * len(rules)


MOMENTS = ("turn_end", "arrived", "played", "failed", "answered", "blocked", "rolled", "drew", "turn_start")


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [
        (["draw"], {}, "drew:A"),
        (["roll", "step to hong_kong"], {}, "rolled:A"),
        (["roll", "step to guangdong"], {}, "rolled:A arrived:A"),
        (["plane to tibet"], {"reaction_rate": 0}, "played:A arrived:A"),
        (["plane to tibet", "let pass"], {"reaction_rate": 1}, "played:A arrived:A"),
        (["plane to tibet", "react"], {"reaction_rate": 1}, "blocked:A"),
        (["question at C"], {"answer_rate": 1}, "answered:C played:A"),
        (["question at C"], {"answer_rate": 0}, "failed:C played:A"),
    ],
)
def test_moments_come_in_order(moves, options, expected):
    table = china(list(map(probe, MOMENTS)), "plane question spare", "delay spare", preset="house", **options)
    state = table.play(*moves).state
    log = [state.log[5 * at : 5 * at + 3] for at in range(state.logged)]
    told = [
        f"{MOMENTS[rule]}:{'ABC'[seat]}" for event, seat, rule in log if table.game.events[event].name == "house_rule"
    ]
    assert told == [*expected.split(), "turn_end:A", "turn_start:B"]


def test_moments_know_their_details():
    blocked = probe("blocked", 'AND(rival.seat = 2, PLAYED("plane") = 1, cards = 4)')
    table = china(blocked, "plane spare*2", "delay spare", preset="house", reaction_rate=1, penalty_cards=2)
    assert times(table.play("plane to tibet", "react")) == [1]
    rules = [probe("failed", "AND(rival.seat = 1, cards = 4)"), probe("played", "rival.seat = 3")]
    assert times(china(rules, "question spare", answer_rate=0, penalty_cards=2).play("question at C")) == [1, 1]
    table = china("when: rolled, do: {draw: roll}", preset="house").play("roll", "step to hong_kong")
    assert hand_sizes(table)[A] == 2 + table.state.face


@pytest.mark.parametrize(
    "fact",
    [
        "cards = 3",
        'HOLDS("food") = 1',
        'HOLDS("transport") + HOLDS("any") = 4',
        "can_play",
        "NOT(OR(rivals.can_play))",
        "visited = 2",
        "province = 西藏",
        '"tibet" = province',
        'AND(rivals.province = "hong kong")',
        "AND(province.port = no, rivals.province.rail, rivals.province.port)",
        "AND(rivals_ahead = 1, rivals_behind = 1, players = 4, seat = 1, round = 1)",
        "AND(MAX(rivals.cards) = 5, MIN(rivals.cards) = 2, SUM(rivals.cards > cards) = 1)",
        "且(手牌數 = 3，持有(「飛機」) = 1，省份 = 西藏，到過省數 = 2)",
    ],
)
def test_facts(fact):
    hands = "plane*2 food@tibet spare", "spare*2", "spare*3", "spare*5"
    assert times(china([probe("arrived", fact)], *hands, preset="house").play("plane to tibet")) == [1]


def test_instead_of_turn_is_taken_only_by_one_who_is_stuck():
    rules = ["when: instead_of_turn, if: cards > 5, do: {draw: 9}", "when: instead_of_turn, limit: 1, do: {discard: 1}"]
    assert china(rules, "food@hong_kong spare").picks("greedy") == {"stay with food@hong_kong"}
    table = china(rules, "spare*3", pace={"play": 7})
    move = table.choose("greedy")
    assert action_of(move) == Action.INSTEAD and move in table.game.moves(table.state)
    table.apply(move)
    assert (hand_sizes(answer(table)), table.seconds, table.to_move) == ([2, 2, 2], 7, B)
    assert table.play("draw", "draw").moves == {"draw"}


@pytest.mark.parametrize(
    ("effects", "sizes"),
    [
        ("{draw: 2}", [4, 4, 1]),
        ("{discard: 1}", [1, 4, 1]),
        ("{discard: 2, who: rival}", [2, 2, 1]),
        ("{give: 1}", [1, 5, 1]),
        ("{give: 1, from: rival, to: me}", [3, 3, 1]),
        ("{swap_hands: true}", [4, 2, 1]),
        ("{swap_hands: false}", [2, 4, 1]),
        ("{draw: 1, who: next}", [2, 5, 1]),
        ("{draw: me.cards, who: rivals}", [2, 6, 3]),
        ("{draw: me.cards, who: everyone}", [4, 6, 3]),
        ("{draw: 5 - each.cards, who: everyone}", [5, 5, 5]),
        ("{draw: 1, who: leader}", [2, 4, 2]),
        ("{draw: 1, who: last}", [2, 5, 1]),
        ("{draw: 2, until: cards >= 7}", [8, 4, 1]),
        ("{draw: 1, until: cards >= 2}", [2, 4, 1]),
        ("{draw: 1, until: each.cards = 6, who: rivals}", [2, 6, 6]),
        ("{draw: 1, until: false}", [102, 4, 1]),
        ("[{discard: 9}, {draw: 3}]", [3, 4, 1]),
        ("[{draw: 1}, {draw: cards}]", [6, 4, 1]),
    ],
)
def test_effects_and_whom_they_hit(effects, sizes):
    table = china(f"when: played, do: {effects}", "sky_eye spare*2", "spare*4", "spare", pile="spare*150")
    assert hand_sizes(answer(table.play("sky_eye at B"))) == sizes and table.still_in == {A, B, C}


def test_a_tie_for_leader_is_drawn_by_lot():
    table = china("when: drew, do: {draw: 5, who: leader}")
    assert fits(table.outcomes(["draw"], lambda table: hand_sizes(table).index(7)), {B, C})


def test_a_rule_that_asks_about_a_missing_rival_does_not_act():
    rules = [probe("played", "rival.cards > 0"), "when: played, seconds: rival.cards"]
    assert times(china(rules, "food@hong_kong spare").play("stay with food@hong_kong")) == [0, 0]


def test_greedy_discards_its_farthest_card_and_moves_to_its_nearest():
    table = china("when: drew, do: [{discard: 1}, {move_to: any}]", "food@hunan", policy="greedy")
    assert (answer(table.play("draw")).hand(A), table.where(A)) == (cards("food@hunan"), "hunan")


@pytest.mark.parametrize(("where", "word"), [("province", "any"), ("省區", "任意"), ("somewhere", "any")])
def test_a_try_at_any_province_is_given_the_word(where, word):
    with pytest.raises(BalanceError, match=f"To let him choose, write {word}"):
        china(f"when: drew, do: {{move_to: {where}}}")


def test_an_effect_starts_no_moment():
    table = china(["when: drew, do: [{move_to: 西藏}, {draw: 1}]", probe("arrived")]).play("draw")
    assert (table.where(A), times(table)) == ("tibet", [1, 0])


def test_an_empty_hand_is_out_and_no_rule_acts_for_or_on_it():
    rules = ["when: drew, limit: 1, do: {discard: 9}", "when: drew, do: {draw: 1}"]
    table = answer(china(rules).play("draw"))
    assert (table.winners, table.state.turns, times(table)) == ({A}, 1, [1, 0])
    rules = ["when: drew, if: seat = 1, do: {discard: 9}", "when: turn_end, do: {draw: 1, who: everyone}"]
    table = answer(china(rules, finish="all").play("draw")).play("draw")
    assert hand_sizes(table) == [0, 4, 3]


def test_a_turn_start_rule_that_ends_the_game_uses_the_turn():
    table = china("when: turn_start, if: seat = 2, do: {win: true}").play("draw")
    assert (table.playing, table.winners, table.state.turns) == (False, {B}, 2)


def test_a_skipped_turn_has_no_moments():
    table = china(["when: drew, do: {skip: 1, who: next}", probe("turn_start", "seat = 2"), probe("turn_end")])
    assert times(table.play("draw", "skip")) == [1, 0, 1] and table.to_move == C


def test_a_gate_follows_the_reversed_order():
    table = china("when: drew, do: {reverse: true}", "spare", "spare", "gate spare").play("draw", "gate x1")
    assert (table.to_move, table.moves) == (B, {"skip"})


def test_a_new_card_joins_the_deck_and_is_aimed_like_a_question():
    card = "card: {count: 6}, if: rival.cards > 1, do: [{skip: 1, who: rival}, {draw: me.cards, who: rival}]"
    plain, table = dealt(probe("drew")), dealt(card)
    assert table.state.rules.deck_size == plain.state.rules.deck_size + 6
    table = china(
        [card, probe("played", 'PLAYED("r0") + PLAYED("action") = 2')],
        "new spare*2",
        "spare",
        "spare*2",
        "spare*3",
        policy="greedy",
    )
    assert table.plays == {"new at C", "new at D"} and table.picks("greedy") == {"new at C"}
    assert hand_sizes(table.play("new at C")) == [2, 1, 4, 3] and times(table) == [1, 1]
    assert table.play("draw").moves == {"skip"}


def test_an_optional_card_asks_before_it_acts():
    table = china("card: 1, optional: true, do: {draw: 3}", "new spare").play("new at B")
    assert len(table.game.moves(table.state)) == 2 and table.to_move == A
