"""The table's counters and moments, limits, decks of events, and the end of the game."""

from collections import Counter
from itertools import groupby, pairwise

import pytest

from balance.errors import InputError
from balance.replays.story import Replay
from tests.games.table import A, B, C, fits, scenario_of
from tests.house_rules.shapes import game_of, play
from tests.house_rules.support import answer, china, hand_sizes, marrakech, named, scenario_in, times


def records(*rules, game="marrakech", number=1, **options):
    usual = {"rugs": 6, "coins": 999} if game == "marrakech" else {"hand_size": 30, "horizon": 6}
    return list(Replay(scenario_of(game, house_rules=named(rules), **usual | options), number, "it").records())


def of(records, *names):
    return [each for each in records if each["event"] in names]


def gains(records):
    return [(each["seat"], each["coins"]) for each in of(records, "gained")]


def test_coins_that_go_to_the_bank_are_a_negative_gain():
    assert gains(records("when: game_start, do: {gain: -2, who: everyone}", players=2, rugs=1)) == [(1, -2), (2, -2)]


def test_a_table_counter_is_one_number_for_all():
    rule = "table_counters: {pot: 10}, when: laid, do: [{pot: pot + seat}, {gain: pot}]"
    assert gains(records(rule, rugs=1)) == [(1, 11), (2, 13), (3, 16), (4, 20)]


def test_the_tables_moments_come_once_each_and_know_their_round():
    rules = [
        f"when: {moment}, do: {{gain: {base} + round, who: everyone, where: each.seat = 2}}"
        for moment, base in (("round_end", 20), ("round_start", 10), ("game_start", 0))
    ]
    told = [each.get("coins", "rug") for each in of(records(*rules, players=3, rugs=2), "gained", "laid")]
    assert told == [1, 11, *["rug"] * 3, 21, 12, *["rug"] * 3, 22]


@pytest.mark.parametrize("game", ["marrakech", "china"])
@pytest.mark.parametrize(
    ("rule", "rounds"),
    [
        ("when: turn_end, if: 'AND(seat = 2, round = 1)', do: {skip: 1, who: everyone}", ["1234", "1234", "1234"]),
        ("when: round_start, if: round = 2, do: {skip: 1, who: everyone, where: each.seat = 1}", ["1234"] * 3),
        ("when: turn_end, if: 'AND(seat = 4, round = 1)', do: play_again", ["12344", "1234", "1234"]),
        ("when: round_end, if: round = 1, do: reverse", ["1234", "1432", "1432"]),
        ("when: turn_end, if: 'AND(seat = 3, round = 1)', limit: 1, do: reverse", ["1232", "1432", "1432"]),
    ],
)
def test_a_round_is_from_the_first_seat_to_the_first_seat_even_if_he_loses_his_turn(game, rule, rounds):
    told, seen = records("when: round_start, seconds: 0", rule, game=game), [""]
    for each in of(told, "turn_end", "house_rule_for_all"):
        if each.get("rule") == "r0":
            seen.append(each["turn"])
    seats = "".join(str(each["seat"]) for each in of(told, "turn_end"))
    assert [seats[first:last] for first, last in pairwise(seen[1:5])] == rounds


@pytest.mark.parametrize("shape", ["usual", "to the right", "given order", "sealed", "begin_turn", "tricks"])
def test_a_users_game_has_rounds_too(tmp_path, shape):
    told = play(game_of(tmp_path, shape), {"when": "round_end", "if": "round <= 2", "seconds": 0})
    runs = [len([*run]) for _event, run in groupby(each["event"] for each in of(told, "played", "house_rule_for_all"))]
    assert runs[:4] == [4, 1, 4, 1]


@pytest.mark.parametrize(
    ("limit", "acts"),
    [(2, 8), ({"per_round": 2}, 24), ({"per_turn": 1}, 12), ({"table": 5}, 5), ({"per_turn": 1, "per_game": 2}, 8)],
)
def test_limits(limit, acts):
    """There are three rounds of four turns, each with three rugs."""
    told = records("set: {rugs_laid: 3}", {"when": "laid", "limit": limit, "do": {"gain": 1}}, rugs=9)
    assert len(gains(told)) == acts


def test_a_limit_per_round_outlasts_an_extra_turn():
    rules = "when: turn_end, do: play_again", "when: laid, limit: {per_round: 1}, do: {gain: round}"
    assert gains(records(*rules, players=3, rugs=4)) == [(seat, round) for round in (1, 2) for seat in (1, 2, 3)]


WEATHER = "when: turn_start, events: {calm: 3, gale: {count: 2, do: {gain: 2}}, never: 0, flood: {do: {gain: 9}}}"


def cards_turned(told):
    return [each["card"] for each in of(told, "event_card")]


def test_a_deck_of_events_is_gone_through_and_shuffled_again():
    told = records(WEATHER)
    cards = cards_turned(told)
    passes = [tuple(cards[first : first + 6]) for first in range(0, 24, 6)]
    assert all(Counter(each) == {"calm": 3, "gale": 2, "flood": 1} for each in passes) and len(set(passes)) > 1
    assert [coins for _seat, coins in gains(told)] == [{"gale": 2, "flood": 9}[it] for it in cards if it != "calm"]


def test_the_top_card_is_any_of_them():
    table = marrakech(WEATHER, players=3)
    assert fits(Counter(table.deal(index).coins[A] - 30 for index in range(600)), {0: 3, 2: 2, 9: 1})


def test_events_leave_the_games_own_luck_as_it_was():
    assert of(records(WEATHER), "rolled") == of(records("when: laid, seconds: 0"), "rolled")


def test_an_event_lasts_until_the_next():
    told = records("when: round_start, events: {calm: 1, gale: 1}", "if: 'r0 = \"gale\"', set: {steps: 9}")
    gales = [number for number, card in enumerate(cards_turned(told)) if card == "gale"]
    assert [each["turn"] for each in of(told, "house_rule_set")] == [4 * at + k for at in gales for k in (1, 2, 3, 4)]


CONFIG = """game: marrakech
house_rules:
  weather: {when: turn_start, events: EVENTS}
variants:
  ours: {weather: true, weather.calm: 1}
"""


def test_events_are_the_same_from_a_table_and_each_count_is_an_option(tmp_path):
    (tmp_path / "weather.csv").write_text(
        '名稱,張數,效果\ncalm,5,\ngale,2,"gain: MIN(1, 2), who: rivals; skip: 1"', "utf-8"
    )
    inline = "{calm: 5, gale: {count: 2, do: [{gain: 'MIN(1, 2)', who: rivals}, {skip: 1}]}}"
    one, other = (scenario_in(CONFIG.replace("EVENTS", it), path=tmp_path / "a.yaml") for it in ("weather.csv", inline))
    assert one.program == other.program
    assert Counter(cards_turned(Replay(one, 1, "it").records())[:9]) == {"calm": 3, "gale": 6}


@pytest.mark.parametrize("cell", ["gain: coinz", "fly: 1", '"gain: 1, rivals"'])
def test_a_mistake_in_a_table_of_events_names_its_line(tmp_path, cell):
    (tmp_path / "weather.csv").write_text(f"name,count,do\ncalm,5,\ngale,2,{cell}", "utf-8")
    with pytest.raises(InputError) as raised:
        scenario_in(CONFIG.replace("EVENTS", "weather.csv"), path=tmp_path / "a.yaml")
    assert (str(raised.value.file)[-11:], raised.value.line) == ("weather.csv", 3)


def test_effects_under_another_title_are_asked_about(tmp_path):
    (tmp_path / "weather.csv").write_text("name,count,what happens\ncalm,5,\ngale,2,gain: 1", "utf-8")
    with pytest.raises(InputError, match='Is "what happens" the column "do"'):
        scenario_in(CONFIG.replace("EVENTS", "weather.csv"), path=tmp_path / "a.yaml")


@pytest.mark.parametrize(("how", "turns"), [("true", 6), ("after_round", 8)])
def test_end_game_gives_the_win_to_the_best_score(how, turns):
    ending = f"when: laid, if: 'AND(round = 2, seat = 2)', do: {{end_game: {how}}}"
    end = records(ending, "set: {score: 0 + (seat = 3)}")[-1]
    assert (end["ending"], end["turns"], end["winners"]) == ("out", turns, [3])


@pytest.mark.parametrize(("score", "winners"), [("score", {B, C}), ("cards", {A})])
def test_in_china_that_is_the_fewest_cards(score, winners):
    table = china(["when: drew, do: end_game", f"set: {{score: {score}}}"]).play("draw")
    assert not table.playing and table.winners == winners


LAST_ROUND = "when: went_out, do: {end_game: after_round}"


@pytest.mark.parametrize("finish", ["first", "all"])
def test_all_who_go_out_as_the_round_is_finished_share_the_win(finish):
    table = china(LAST_ROUND, "spare", "plane", "bus", "spare", finish=finish).play("draw", "last card", "last card")
    assert not table.play("draw").playing and table.winners == {B, C}


def test_the_last_player_left_has_his_turn_but_nobody_to_aim_at():
    table = china(LAST_ROUND, "plane", "bus", "gate wall question").play("last card", "last card")
    assert table.moves == {"draw"} and not table.play("draw").playing and table.winners == {A, B}


def test_the_round_may_be_over_as_he_goes_out_or_leave_nobody():
    assert china(LAST_ROUND, "spare", "spare", "bus").play("draw", "draw", "last card").winners == {C}
    table = china(LAST_ROUND, "bus", "bus", "bus").play(*["last card"] * 3)
    assert not table.playing and table.winners == {A, B, C}


def test_the_round_is_finished_after_a_rule_or_a_block_puts_him_out():
    table = answer(china(["when: drew, do: {discard: 9}", LAST_ROUND]).play("draw"))
    assert table.playing and table.to_move == B
    table = china(LAST_ROUND, "plane food@tibet spare", "delay", reaction_rate=1)
    assert table.play("plane with food@tibet", "react").playing and table.to_move == C


def test_one_who_went_out_before_the_last_round_was_called_wins_alone():
    rule = "when: turn_start, if: seat = 3, do: {end_game: after_round}"
    table = china(rule, "bus", "spare", "bus", "spare", finish="all").play("last card", "draw", "last card", "draw")
    assert not table.playing and table.winners == {A}


@pytest.mark.parametrize(("condition", "sizes"), [("rival.seat = 1", [0, 3, 3]), ("rival.seat = 2", [0, 2, 2])])
def test_any_other_rule_for_going_out_lets_the_game_end(condition, sizes):
    table = china(f"when: went_out, if: {condition}, do: {{draw: 1, who: everyone}}", "bus").play("last card")
    assert (table.playing, table.winners, hand_sizes(table)) == (False, {A}, sizes)


def test_a_bankrupt_goes_out_too():
    table = marrakech(LAST_ROUND, "b:32,31", players=3, coins=1).play("roll forward")
    table.assam = (0, 3, "E")
    assert times(table) == [1] and table.play("roll forward", "rug").playing
    assert not table.play("roll forward", "rug").playing


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        ("when: round_start, if: cards > 1, do: reverse", "say whose cards it is"),
        ("when: round_start, do: {draw: cards, who: everyone}", "each.cards"),
        ("when: round_end, do: {draw: 1}", "who: everyone"),
        ("when: game_start, do: {draw: 1, who: next}", "next means nobody"),
        ("when: round_end, do: {draw: 1, who: rivals}", "rivals means nobody"),
        ("when: round_end, do: {draw: 1, who: chosen}", "chosen means nobody"),
        ("when: round_end, if: rival.cards, do: reverse", "no rival"),
        ("when: round_end, optional: true, do: reverse", "nobody can choose"),
        ("when: round_end, do: {choose: {this: reverse}}", "choose means nobody"),
        ("counters: {n: 0}, when: round_end, do: {n: 1}", "who: everyone"),
        ("table_counters: {n: 0}, when: drew, do: {n: 1, who: next}", "takes no who"),
        ("table_counters: {home: 0}", "already know"),
        ("when: drew, do: {end_game: true, who: next}", "takes no who"),
        ("when: drew, limit: {per_day: 1}, do: reverse", "per_day"),
        ("events: {calm: 1}", "needs a when"),
        ("when: drew, events: {calm: 0}", "1 to 60 kinds"),
        ("when: drew, events: {calm: 1, Calm: 2}", "also named"),
        ("when: drew, events: {calm: 1}, if: 'r0 = \"clam\"'", "calm"),
    ],
)
def test_refusals(rule, problem):
    with pytest.raises(InputError, match=problem):
        china(rule)
