"""Whom an effect is for, who may be aimed at, and blocks of steps."""

from collections import Counter

import pytest

from balance.errors import InputError
from tests.games.table import A, B, C, D, fits
from tests.house_rules.support import answer, china, hand_sizes, marrakech, probe, times

TEAMS = {"teams": [[1, 3], [2, 4]]}


def landing(do, *more, **options):
    return marrakech([*more, f"when: landed, do: {do}"], **options)


def gained(table):
    return tuple(coins - 30 for coins in table.coins)


@pytest.mark.parametrize(
    ("who", "options", "expected"),
    [
        ("previous", {}, (0, 0, 0, 1)),
        ("previous", {"out": [D]}, (0, 0, 1, 0)),
        ("previous", {"teams": [[1, 4], [2, 3]]}, (0, 0, 1, 0)),
        ("partner", TEAMS, (0, 0, 1, 0)),
        ("partner", {}, (0, 0, 0, 0)),
        ("rivals, where: each.seat > 2", {}, (0, 0, 1, 1)),
        ("everyone, where: each.team = team", TEAMS, (1, 0, 1, 0)),
        ("next, where: each.seat = 3", {}, (0, 0, 0, 0)),
        ("random, where: each.seat = 3", {}, (0, 0, 1, 0)),
        ("random, where: each.seat = 1", {}, (0, 0, 0, 0)),
    ],
)
def test_who(who, options, expected):
    assert gained(landing(f"{{gain: 1, who: {who}}}", **options).play("roll forward")) == expected


def test_previous_follows_a_reversed_order():
    assert gained(landing("[reverse, {gain: 1, who: previous}]").play("roll forward")) == (0, 1, 0, 0)


@pytest.mark.parametrize(("who", "seat"), [("leader", C), ("last", B)])
def test_where_comes_before_leader_and_last(who, seat):
    rule = f"{{gain: 99, who: {who}, where: 'OR(each.seat = 2, each.seat = 3)'}}"
    coins = landing(rule, "set: {coins: seat}").play("roll forward").coins
    assert coins.index(max(coins)) == seat


def test_random_is_any_rival_and_at_the_tables_moment_any_player():
    table = landing("{gain: 1, who: random}", **TEAMS)
    assert fits(Counter(gained(table.deal(at).play("roll forward")).index(1) for at in range(200)), {B, D})
    table = marrakech("when: game_start, do: {gain: 1, who: random}")
    assert fits(Counter(gained(table.deal(at)).index(1) for at in range(200)), {A, B, C, D})


def outcomes(table, read=gained):
    """Of each answer to the question that follows his move."""
    answers = table.game.moves(table.deal(0).play("roll forward").state)
    found = []
    for each in answers:
        table.deal(0).play("roll forward").apply(each)
        found.append(read(table))
    return sorted(found)


def test_chosen_asks_him_among_those_who_may_be_aimed_at():
    table = landing("{pay: 2, to: chosen, where: each.seat > 2}")
    assert outcomes(table) == [(-2, 0, 0, 2), (-2, 0, 2, 0)]
    table = landing("{pay: 2, to: chosen}", "set: {may_target: rival.seat <> 3}")
    assert outcomes(table) == [(-2, 0, 0, 2), (-2, 2, 0, 0)]


def test_a_lot_counts_as_aiming_until_the_round_ends():
    table = landing("{repeat: 5, gain: 1, who: random}", "set: {may_target: rival.targeted = 0, toll: 0}", players=3)
    assert gained(table.play("roll forward", "rug")) == (0, 1, 1)
    assert gained(table.play(*["roll forward", "rug"] * 2)) == (1, 1, 1)
    assert gained(table.play("roll forward")) == (1, 2, 2)


@pytest.mark.parametrize(
    "holds",
    [
        "COUNT(rivals.seat > 1) = 2",
        "COUNT(everyone.seat > 0) = 4",
        "COUNT(everyone.seat > 1, everyone.team = 2) = 2",
        "SUM(everyone.seat) = 10",
        "AND(partner.seat = 3, next.seat = 2, previous.seat = 4)",
    ],
)
def test_formulas_about_other_players(holds):
    assert times(marrakech(probe("landed", holds), **TEAMS).play("roll forward")) == [1]


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("{if: seat = 1, do: [{gain: 1}, {gain: 2}], otherwise: {gain: 9}}", (3, 0, 0, 0)),
        ("{if: seat = 2, gain: 1, otherwise: {gain: 9}}", (9, 0, 0, 0)),
        ("{pay: 1, to: partner, otherwise: {gain: 9}}", (9, 0, 0, 0)),
        ("{repeat: 3, gain: 2}", (6, 0, 0, 0)),
        ("{until: coins > 34, do: {gain: 2}}", (6, 0, 0, 0)),
        ("{who: rivals, where: each.seat < 4, do: [{gain: seat}, {pay: 1, to: next}]}", (0, 1, 3, 1)),
        ("{rival: rivals, do: {pay: rival.seat}}", (-9, 2, 3, 4)),
    ],
)
def test_blocks(block, expected):
    assert gained(landing(block).play("roll forward")) == expected


def test_choose_offers_each_choice_that_is_open_with_each_of_its_details():
    choices = "save: {gain: 5}, never: {if: seat = 2, gain: 9}, bribe: {rival: any, amount: [1, 2], pay: amount}"
    table = landing(f"{{choose: {{{choices}}}}}", players=3)
    assert outcomes(table) == [(-2, 0, 2), (-2, 2, 0), (-1, 0, 1), (-1, 1, 0), (5, 0, 0)]
    table = landing("{choose: {never: {if: seat = 2, gain: 9}}, otherwise: {gain: 1}}", players=3)
    assert gained(table.play("roll forward")) == (1, 0, 0)


SPARE_B = "set: {may_target: rival.seat <> 2}"


@pytest.mark.parametrize("policy", ["random", "greedy", "planner"])
@pytest.mark.parametrize("hand", ["gate wall question sky_eye new", "belt_road freight", "c919 food@tibet spare"])
def test_no_card_is_played_at_one_who_may_not_be_aimed_at(policy, hand):
    table = china([SPARE_B, "card: 1"], hand, "spare", "spare*9")
    assert table.plays and all(" at C" in play for play in table.plays)
    assert table.picks(policy) <= table.moves
    nobody = china(["set: {may_target: no}", "card: 1"], hand)
    assert nobody.moves == nobody.picks(policy) == {"draw"}


def test_a_gate_and_a_block_are_aimed_too():
    assert china("set: {may_target: rival.seat = 2}", "gate spare").plays == {"gate x1"}
    hands = "plane food@tibet spare", "delay spare", "delay spare"
    table = china("set: {may_target: seat = 3}", *hands, reaction_rate=1)
    assert {table.deal(at).play("plane with food@tibet").to_move for at in range(20)} == {C}
    assert table.play("react").state.house_rules.targeted[:3] == [1, 0, 0]


def test_targeted_starts_again_each_round():
    table = china("set: {may_target: rival.targeted = 0}", "sky_eye*2 spare", "sky_eye spare", free_draw=True).play(
        "sky_eye at C"
    )
    assert table.plays == {"sky_eye at A"}
    assert table.play("draw", "draw").plays == {"sky_eye at B", "sky_eye at C"}


def test_each_player_chooses_his_own_cards():
    table = china("when: drew, do: {give: 1, from: everyone, to: last}").play("draw")
    asked = []
    while table.state.house_rules.asked >= 0:
        asked.append(table.to_move)
        table.apply(table.choose())
    assert (asked, hand_sizes(answer(table))) == ([B, C], [5, 1, 1])


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        ("when: landed, do: {gain: 1, where: seat = 1}", "use if"),
        ("when: landed, if: COUNT(coins > 1), do: reverse", "among several"),
        ("when: landed, if: everyone.coins > 1, do: reverse", "stands for several"),
        ("when: landed, do: {pay: 1, from: rivals, to: everyone}", "cannot both"),
        ("when: landed, do: cancel", "Nothing can be cancelled"),
        ("when: landed, do: {gain: amount}", "only inside a choice"),
        ("when: landed, do: {gain: 1, of: plane}", "takes no of"),
        ("when: landed, do: {if: seat = 1}", "does nothing"),
        ("set: {may_target: no}, limit: 1", "takes no limit"),
        ("when: charged, card: 2, do: cancel", "no deck"),
    ],
)
def test_refusals(rule, problem):
    with pytest.raises(InputError, match=problem):
        marrakech(rule)
