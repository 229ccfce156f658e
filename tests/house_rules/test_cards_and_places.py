"""Cards by kind, swaps and cards out of turn; the map's places and Marrakech's tolls and rugs."""

import pytest

import balance
from balance.errors import InputError
from balance.games.china import hands
from balance.kit.sheets import Sheet
from balance.kit.state import FINISHED
from balance.play.scenario import Seat
from balance.replays.story import Replay
from tests.games.china_table import cards
from tests.games.table import A, B, C, fits, rows_of, scenario_of
from tests.house_rules import shapes
from tests.house_rules.support import answer, china, hand_sizes, marrakech, named, probe, scenario_in, times
from tests.house_rules.test_cookbook import EVERY_RECIPE, own_map
from tests.support import ROOT, loaded, written

# 《桌遊識中國》


def with_own_map(folder, rule):
    """A column `zone` shares the word south with `region`."""
    header, *rows = own_map().splitlines()
    written(
        folder / "map.csv", "\n".join([f"{header},zone", *(f"{row},{'south' * ('hainan,' in row)}" for row in rows)])
    )
    variant = {"r": True, "map_file": str(folder / "map.csv")}
    experiment = loaded({"game": "china", "house_rules": {"r": rule}, "variants": {"a": variant}})
    return experiment.scenario(experiment.variants["a"].options, experiment.tables[0])


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ('PROVINCES("east")', 2),
        ('provinces("South", "region")', 3),
        ("PROVINCES(airport)", 8),
        ('省區數("港口")', 14),
        ('PROVINCES("西藏")', 1),
        ("PROVINCES(home.region)", 3),
        ('VISITED("east")', 0),
        ("VISITED(province.region)", 1),
        ('VISITED("Hong Kong") + VISITED(next.home) + visited', 3),
        ('SUM(rivals.VISITED("port"))', 3),
        ('DISTANCE(home, "hunan")', 2),
        ("MAX(DISTANCE(province, rivals.province))", 0),
    ],
)
def test_facts_about_places(tmp_path, formula, value):
    scenario = with_own_map(tmp_path, probe("turn_start", f"{formula} = {value}"))
    assert any(each.event.name == "house_rule" for each in [*Replay(scenario, 1, "a").turns()][1].happenings)


@pytest.mark.parametrize(
    ("formula", "problem"),
    [
        ('VISITED("south")', "region, zone"),
        ('VISITED("eest")', "east"),
        ('VISITED("east", "zone")', "south"),
        ("VISITED(3)", "belongs a name"),
        ("PROVINCES", "in brackets"),
        ("DISTANCE(home)", "cannot take 1"),
        ("DISTANCE(home, 2)", "belongs a name"),
    ],
)
def test_a_place_that_is_unclear_is_refused(tmp_path, formula, problem):
    with pytest.raises(InputError, match=problem):
        with_own_map(tmp_path, probe("turn_start", f"{formula} > 1"))


def test_the_last_province_of_the_largest_map_counts():
    rows = [{"province": f"p{at}", "rail": "no", "port": "no"} for at in range(60)]
    rows = [row | {"land_neighbours": f"p{(at - 1) % 60} p{(at + 1) % 60}"} for at, row in enumerate(rows)]
    deck = Sheet.of("deck.csv", [{"kind": "place", "province": "p0", "count": "99"}])
    options = {"map_file": Sheet.of("map.csv", rows), "deck_file": deck, "start": "p59", "time_limit": 1}
    rule = probe("turn_start", 'AND(VISITED("p59"), VISITED(home.port) = visited, DISTANCE(home, "p29") = 30)')
    told = Replay(scenario_of("china", house_rules=named([rule]), macau_link=False, **options), 1, "a").records()
    assert any(each["event"] == "house_rule" for each in told)


def test_a_ride_may_be_limited_by_distance():
    table = china("set: {may_ride: 'DISTANCE(origin, destination) = 1'}", "plane spare")
    assert table.reached_by("plane") <= {"guangdong", "macau"} and "guangdong" in table.reached_by("plane")


def test_home_is_each_players_own_start():
    start = {"set": {"start": 'CHOOSE(seat, "tibet", "hunan", "macau")'}}
    moves = "when: drew, do: [{move_to: jilin, who: everyone}, {move_to: each.home, who: rivals}]"
    assert [*map(china([start, moves], free_draw=True).play("draw").where, (A, B, C))] == ["jilin", "hunan", "macau"]


def test_first_visit():
    table = china(probe("arrived", "first_visit"), "plane*3 spare", preset="house", players=2)
    assert times(table.play("plane to tibet", "draw", "plane to hong_kong", "draw", "plane to tibet")) == [1]


def test_answer_rate_is_his_who_answers():
    rule = "if: seat = 2, set: {answer_rate: answer_rate * 30% * rival.seat}"
    table = china(rule, "question spare", answer_rate=1, penalty_cards=1)
    assert fits(table.outcomes(["question at B"], lambda table: hand_sizes(table)[B], 600), {2: 3, 3: 7})
    assert table.outcomes(["question at C"], lambda table: hand_sizes(table)[C], 20) == {2: 20}


@pytest.mark.parametrize(
    ("of", "left"),
    [
        ("plane", "bus new gate spare"),
        ("交通卡", "new gate spare"),
        ("r1", "plane bus gate spare"),
        ("food", "plane bus new gate spare"),
    ],
)
@pytest.mark.parametrize("effect", ["discard: 9", "give: 9, to: next"])
def test_of_limits_what_he_parts_with(effect, of, left):
    table = china([f"when: drew, do: {{{effect}, of: {of}}}", "card: 1"], "plane bus new gate", free_draw=True)
    assert answer(table.play("draw")).hand(A) == cards(left)


def test_of_names_a_new_card_as_it_is_written():
    rules = "{u-turn: {card: 99}, r: {when: game_start, do: {draw: 2, of: u-turn, who: everyone}}}"
    scenario = scenario_in(f"{{game: china, house_rules: {rules}, variants: {{ours: {{u-turn: true, r: true}}}}}}")
    drawn = [
        each.names["card"].code for each in next(Replay(scenario, 1, "a").turns()).happenings if "card" in each.names
    ]
    assert drawn[-8:] == ["u-turn"] * 8


def test_draw_of_looks_through_the_pile():
    rules = ["set: {cards_drawn: 0}", "when: drew, do: {draw: 3, of: transport}"]
    table = china(rules, "gate spare", pile="spare*9 plane bus", discards="rail", free_draw=True).play("draw")
    assert (table.hand(A), table.pile) == (cards("gate spare plane bus"), cards("spare*9"))


def test_in_a_swap_both_choose_before_either_card_moves():
    table = china(
        ["set: {cards_drawn: 0}", "when: drew, do: {swap: 1, to: next}"], "plane bus", "wall gate", free_draw=True
    ).play("draw")
    table.apply(table.number("plane"))
    assert (table.to_move, table.names(table.game.moves(table.state))) == (B, cards("wall gate"))
    table.apply(table.number("wall"))
    assert (table.hand(A), table.hand(B)) == (cards("wall bus"), cards("plane gate"))


def test_there_is_no_swap_unless_both_have_such_a_card():
    assert times(china("when: drew, do: {swap: 1, to: next, of: plane}", "plane bus", free_draw=True).play("draw")) == [
        0
    ]


def test_a_swap_is_off_if_search_deals_away_what_the_other_was_to_choose_from():
    table = china("when: drew, do: {swap: 1, to: next, of: plane}", "plane bus", "plane bus", free_draw=True)
    hands.take(table.play("draw").state.player[B], table.number("plane"))
    assert answer(table).hand(A) == cards("plane bus spare")


def test_a_game_of_components_has_swap_too():
    rule = {"when": "turn_start", "limit": {"table": 1}, "do": {"swap": 1, "to": "next"}}
    told = shapes.play(str(ROOT / "balance/examples/crazy_eights.py"), rule)
    moved = [(it["from_pile"], it["to_pile"]) for it in told if it["event"] == "card_moved" and it["turn"] == 1]
    assert moved[:2] == [("hand[0]", "hand[1]"), ("hand[1]", "hand[0]")]


PASSPORT = "card: 1, when: attacked, do: cancel"
ACCEPT, DECLINE = 1, 0


def answered(table, move, *answers):
    table.play(*move.split(", "))
    for each in answers:
        table.apply(each)
    return table


@pytest.mark.parametrize("move", ["gate x2", "wall at B", "question at B", "c919 at B with food@tibet", "new at B"])
def test_a_cancelled_card_is_spent_and_does_nothing(move):
    rules = [PASSPORT, "card: 1, do: {skip: 1, who: rival}", probe("played")]
    held = "gate*2 wall question c919 food@tibet new", "new24 spare*2"  # cards for a turn are numbered first
    table = answered(china(rules, *held, answer_rate=0), move, ACCEPT)
    assert (table.hand(B), table.state.player[B].skips, times(table)) == (cards("spare*2"), 0, [1, 0, 0])
    assert table.hand(A)["food@tibet"] and table.discards[move.split()[0]] and table.to_move == B
    declined, usual = answered(table.deal(0), move, DECLINE), china(rules[1:], held[A], "spare*3", answer_rate=0)
    usual.play(move)
    for read in (hand_sizes, lambda it: it.state.player[B].skips, lambda it: it.seconds, lambda it: times(it)[-2:]):
        assert read(declined) == read(usual)


def test_after_a_cancelled_block_another_rival_may_block():
    table = china(PASSPORT, "plane food@tibet new spare", "delay spare", reaction_rate=1)
    assert answered(table, "plane with food@tibet, react", ACCEPT).where(A) == "tibet" and hand_sizes(table) == [
        1,
        1,
        2,
    ]
    table = china(PASSPORT, "plane food@tibet new spare", "delay spare", "delay spare", reaction_rate=1)
    answered(table, "plane with food@tibet, react", ACCEPT).play("react")
    assert (table.where(A), table.discards["delay"], table.hand(A)["food@tibet"]) == ("hong_kong", 2, 1)


def test_a_card_for_out_of_turn_is_no_move_but_may_be_his_last():
    assert china(PASSPORT, "new spare").moves == {"draw"}
    assert answered(china(PASSPORT, "wall spare", "new"), "wall at B", ACCEPT).winners == {B}


def test_no_rule_acts_on_what_is_cancelled_already():
    table = china(["when: attacked, do: cancel", PASSPORT], "wall spare", "new spare").play("wall at B")
    assert (times(table), table.state.house_rules.asked) == ([1, 0], -1)


def test_a_play_whose_cards_a_rule_has_taken_comes_to_nothing():
    table = china("when: attacked, do: swap_hands", "plane food@tibet", "delay bus", reaction_rate=1)
    table.play("plane with food@tibet", "react")
    assert (table.hand(A), table.hand(B), table.to_move) == (cards("bus"), cards("plane food@tibet"), B)


# Marrakech


def test_row_and_column_are_as_a_replay_numbers_them():
    assert times(marrakech(probe("landed", "AND(column = 5, row = 1)"), assam=(5, 2, "N")).play("roll forward")) == [1]


@pytest.mark.parametrize(
    ("board", "options", "coins"),
    [
        ("b:31 c:41", {}, [28, 31, 31, 30]),
        ("b:31,30 b:41", {}, [28, 32, 30, 30]),
        ("a:31 c:41", {"teams": [[1, 3], [2, 4]]}, [30] * 4),
        ("b:31", {"out": [B]}, [30] * 4),
    ],
)
def test_covered_comes_for_each_rug_of_a_rival(board, options, coins):
    assert marrakech("when: covered, do: {pay: 1}", board, **options).play("roll forward", "31,41").coins == coins


@pytest.mark.parametrize("preset", ["dice", "dice_rotate_after", "grey"])
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("rule", ["set: {rugs_laid: 'MOD(round, 3)'}", "when: landed, do: {lay: 'MOD(round, 3)'}"])
def test_a_turn_may_have_any_number_of_rugs_and_uses_up_at_least_one(preset, players, rule):
    scenario = scenario_of("marrakech", preset, players, "planner", house_rules=named([rule]), rugs=6, coins=999)
    told = [each["event"] for each in Replay(scenario, 1, "a").records() if each.get("seat") == 2]
    turns = "".join({"laid": "r", "lost_rug": "-", "turn_end": " "}.get(event, "") for event in told)
    assert turns.split() == ["r", "rr", "-", "r", "r"]


def test_a_refused_toll_bankrupts_nobody():
    table = marrakech("when: charged, if: owed = 2, optional: true, do: cancel", "b:32,31", coins=1)
    assert (answered(table, "roll forward", ACCEPT).coins, table.to_move) == ([1] * 4, A)
    table = marrakech("when: charged, if: owed = 2, optional: true, do: cancel", "b:32,31", coins=1)
    assert (answered(table, "roll forward", DECLINE).coins, table.still_in) == ([0, 2, 1, 1], {1, 2, 3})


def test_the_pot_gets_even_a_bankrupts_last_coins():
    table = marrakech(EVERY_RECIPE["tolls into a pot"][1], "b:32,31", coins=1).play("roll forward")
    [(_name, cell, _for_each)] = table.scenario.program.counters
    assert (table.coins, table.state.house_rules.memory[cell]) == ([0, 1, 1, 1], 1)


# Players who look ahead. Each compiles a build of its own.


def recipes(*names):
    return {name: EVERY_RECIPE[name][1] for name in names}


@pytest.mark.slow
def test_search_plays_under_them_as_it_would_in_plain_python():
    rules = recipes("weather", "teamwork", "meeting", "fair play", "last round", "home time", "passport", "a hard time")
    seats, options = [Seat("search", budget=8), Seat("greedy")] * 2, {"hand_size": 5, "deck": {"blocker": 80}}
    scenario = scenario_of("china", "house", policy=seats, house_rules=rules, teams=[[1, 3], [2, 4]], **options)
    rows = rows_of(scenario, 100, compiled=True)
    assert set(rows[0]) == {FINISHED} and rows[:, :1].tolist() == rows_of(scenario, 1).tolist()


@pytest.mark.slow
def test_learned_trains_under_them_and_beats_random_players():
    rules = recipes("refuse a toll", "tolls into a pot", "jackpot", "ground rent", "two rugs")
    config = {"game": "marrakech", "house_rules": rules, "variants": {"a": dict.fromkeys(rules, True)}, "games": 400}
    results = balance.run(config | {"seats": ["learned", *["random"] * 3], "training": 0.1}, write=False)
    assert results.summary.set_index("metric").loc["win_share_seat_1"].low > 0.25
