"""Every key, effect and fact of a game's file, seen in the replay of a game that luck cannot change."""

import pytest

from balance.config.document import parse
from tests.support import loaded
from tests.yaml_games.support import ONE_TURN, config_of, ended, records, seats, told, with_rule

COUNTERS = """
counters:
  coins: {start: 5, min: 0, max: 9}
table_counters:
  pot: 2
  seen: 0
  wind: [north, south]
dice:
  die: [3, 3]
  pair: {count: 2, faces: [4, 4]}
  sign: {count: 2, faces: [sun, sun]}
  cup: {each: true, faces: [2, 2], seen_by: owner}
with:
  fee: 2
  double: coins * 2
actions:
  bonus: {coins: coins + fee}
score: coins + seat
"""
CARDS = """
cards: deck.csv
piles:
  shop: {cards: shop.csv, seen_by: everyone}
  luck: luck.csv
  kept: {each: true}
counters: {coins: 0}
table_counters: {seen: 0}
set_up: {draw: 1, who: everyone}
"""
BOARD = """
board: {table: board.csv, last: 9, MORE}
counters: {coins: 0}
table_counters: {seen: 0, well: 0}
square_counters: {owner: 0}
"""
TABLES = {
    "deck.csv": "name,count,value,do\na,5,2,coins: coins + card.value\n",
    "shop.csv": "name,value,rare\nb,3,no\nc,7,yes\n",
    "luck.csv": "name,do\nd,coins: 8\n",
    "board.csv": "square,name,leads_to,rent,do\n2,Inn,,4,\n3,,7,,\n4,,,,move: 1\n5,Well,,1,coins: 6\n8,Inn,,2,\n",
}
FORKED = {"board.csv": "square,name,next,risk\n0,,,0\n1,Fork,2 4,0\n2,,,5\n3,,5,0\n4,,,1\n5,Goal,none,0\n"}


def turn(game, steps, more=""):
    return f"{game.replace('MORE', more)}turn: {steps}\n{ONE_TURN}"


@pytest.mark.parametrize(
    ("steps", "story"),
    [
        ("[coins: coins + fee]", "coins[0]=7"),
        ("[coins: 50, coins: coins - 50]", "coins[0]=9; coins[0]=0"),
        ("[bonus]", "coins[0]=7"),
        ("{bonus: true, who: rivals}", "coins[1]=7; coins[2]=7"),
        ("{coins: each.coins + each.seat, who: everyone, where: each.seat > 1}", "coins[1]=7; coins[2]=8"),
        ("{pay: 2, to: next}", "coins[0]=3; coins[1]=7"),
        ("{pay: all, to: previous}", "coins[0]=1; coins[2]=9"),
        ("{pay: 1, from: leader, to: last}", "coins[2]=4; coins[0]=6"),
        ("[{pay: 1, to: pot}, {pay: all, from: pot}]", "coins[0]=4; pot=3; pot=0; coins[0]=7"),
        ("[seen: die + 1, roll: die, seen: die]", "seen=1; rolls 3; seen=3"),
        ("[roll: pair, seen: pair + pair(1)]", "rolls 4; rolls 4; seen=12"),
        ("[{roll: 1, of: pair}, seen: pair]", "rolls 4; seen=4"),
        ("[{roll: 1, of: pair}, {roll: pair, where: pair.face < 4}]", "rolls 4; rolls 4"),
        ('[roll: sign, seen: COUNT(sign.face = "sun")]', "rolls sun; rolls sun; seen=2"),
        ("[{roll: cup, who: rivals}, seen: SUM(everyone.cup)]", "rolls 2; rolls 2; seen=4"),
        ("[wind: south, {if: wind = south, seen: 1}]", "wind=south; seen=1"),
        ("{if: coins > 5, seen: 1, otherwise: {seen: 2}}", "seen=2"),
        ("{repeat: fee, do: {seen: seen + 1}}", "seen=1; seen=2"),
        ("{until: seen = 3, do: {seen: seen + 1}}", "seen=1; seen=2; seen=3"),
        ("{rival: rivals, do: {seen: rival.seat}}", "seen=2; seen=3"),
        ("{rival: rivals, where: each.seat = 3, pay: 1}", "coins[0]=4; coins[2]=6"),
        ("[end_turn, seen: 1]", ""),
        ("{choose: {rest: {if: coins > 5, seen: 1}, work: {seen: 2}}}", "1 work; seen=2"),
        ("{choose: {rest: {if: coins > 5}}, otherwise: {seen: 4}}", "seen=4"),
        ("{choose: {bid: {amount: [fee, 2], seen: amount}}}", "1 bid 2; seen=2"),
        ("{choose: {rob: {rival: any, if: rival.seat = 3, seen: rival.seat}}}", "1 rob 3; seen=3"),
        ("{coins: 0, who: chosen, where: each.seat = 2}", "1 chosen 2; coins[1]=0"),
        ("{coins: 0, who: random, where: each.seat = 3}", "coins[2]=0"),
    ],
)
def test_counters_dice_and_choices(steps, story):
    assert told(turn(COUNTERS, steps)) == story


@pytest.mark.parametrize(
    ("steps", "story"),
    [
        ("{draw: 1}", "a:deck>hand[0]"),
        ("{draw: 1, from: next}", "a:hand[1]>hand[0]"),
        ("[draw: luck, discard: drawn]", "d:luck>hand[0]; d:hand[0]>discard"),
        ("{play: 1}", "1 play a; a:hand[0]>discard; coins[0]=2"),
        ("{play: 1, to: kept}", "1 play a; a:hand[0]>kept[0]; coins[0]=2"),
        ("{play: 1, of: card.value > 2, otherwise: {seen: 1}}", "seen=1"),
        ("{discard: 1}", "1 discard a; a:hand[0]>discard"),
        ("{deal: 1, to: shop}", "a:deck>shop"),
        ("{take: 1, from: shop, of: rare}", "1 take c; c:shop>hand[0]"),
        ("{give: 1, to: next}", "1 give a; a:hand[0]>hand[1]"),
        ("[discard: all, {swap_hands: true, to: next}]", "a:hand[0]>discard; a:hand[1]>hand[0]"),
        ("{turn_up: luck}", "d:luck>luck_discard; coins[0]=8"),
        ("{turn_up: 2, from: luck}", "d:luck>luck_discard; coins[0]=8; d:luck_discard>luck; shuffles luck; d:luck>luck_discard"),
        ("[discard: all, {shuffle: discard, to: deck}]", "a:hand[0]>discard; a:discard>deck; shuffles deck"),
        ("{choose: {buy: {card: shop, if: card.value < 5, do: [seen: card.value, {take: card, to: kept}]}}}", "1 buy b; seen=3; b:shop>kept[0]"),
    ],
)  # fmt: skip
def test_cards(steps, story):
    assert told(turn(CARDS, steps), TABLES) == story


@pytest.mark.parametrize(
    ("refill", "reads_the_top", "drawn"),
    [("true", False, 2), ("true", True, 1), ("false", False, 0), ("spare", False, 1)],
)
def test_an_empty_deck_is_refilled_but_for_a_top_card_that_matters(refill, reads_the_top, drawn):
    text = f"""
piles:
  deck: {{cards: deck.csv, refill: {refill}}}
  hand:
  spare:
set_up: [{{deal: 1, to: spare}}, turn_up: 2]
turn: {{draw: 5}}
measures: {{held: MAX(everyone.cards){" + 0 * top.value" * reads_the_top}}}
"""
    assert ended(text + ONE_TURN, {"deck.csv": "value,count\n1,3\n"})["measures"] == {"own.held": 1000 * drawn}


def test_each_player_may_have_a_deck_and_discards_of_his_own():
    text = "piles: {deck: {cards: deck.csv, each: true}, hand: }\nturn: [draw: 1, discard: all, draw: 1]\n" + ONE_TURN
    story = "a:deck[0]>hand[0]; a:hand[0]>discard[0]; a:discard[0]>deck[0]; shuffles deck[0]; a:deck[0]>hand[0]"
    assert told(text, {"deck.csv": "name\na\n"}) == story


@pytest.mark.parametrize(
    ("table", "cards"),
    [
        ("suit,rank\nred,1\nred,2\n", ["red 1", "red 2"]),
        ("suit,do\nred,\nblue,skip: 1\n", ["blue", "red"]),
        ("suit,rank,count\nred,A,2\n", ["red A", "red A"]),
    ],
)
def test_a_table_of_cards_may_have_just_columns_of_its_own(table, cards):
    story = records(config_of("cards: deck.csv\nturn: {draw: 9}\n" + ONE_TURN, {"deck.csv": table}))
    assert sorted(each["card"] for each in story if each["event"] == "card_moved") == cards


@pytest.mark.parametrize(
    ("more", "steps", "story"),
    [
        ("", "{move: 1}", "square[0]=1"),
        ("", "{move: 3}", "square[0]=3; square[0]=7"),
        ("", "{move: 4}", "square[0]=4; square[0]=5; coins[0]=6"),
        ("", "{move_to: Well, who: next}", "square[1]=5; coins[1]=6"),
        ("", "[well: 8, move_to: Well, move_to: well + 0]", "well=8; square[0]=5; coins[0]=6; square[0]=8"),
        ("", "[seen: 1, move_to: seen]", "seen=1; square[0]=1"),
        ("", "{square: 5}", "square[0]=5"),
        ("", "{move: 12}", "square[0]=9"),
        ("first: 1", "{move: 1}", "square[0]=2"),
        ("start: Well", "{move: -9}", "square[0]=0"),
        ("past_the_end: stay", "[move: 10, move: 9]", "square[0]=9"),
        ("past_the_end: bounce", "{move: 10}", "square[0]=8"),
        ("past_the_end: round, each_lap: {coins: coins + 1}", "{move: 21}", "square[0]=1; coins[0]=1; coins[0]=2"),
        ("past_the_end: round, each_lap: {coins: 1}, start: 6", "{move_to: 1}", "square[0]=1; coins[0]=1"),
        ("past_the_end: round, each_lap: {coins: 1}", "{move: -1}", "square[0]=9"),
        ("each_landing: {seen: square}", "{move: 3}", "square[0]=3; square[0]=7; seen=7"),
        ("start: 2", "[owner: 3, {owner: 1, of: 8}, seen: owner + owner(8)]", "owner[2]=3; owner[8]=1; seen=4"),
        ("first: 1", "{owner: squares.rent, of: 'AND(squares.rent > 1, squares.name = Inn)'}", "owner[2]=4; owner[8]=2"),
    ],
)  # fmt: skip
def test_a_track(more, steps, story):
    assert told(turn(BOARD, steps, more), TABLES) == story


@pytest.mark.parametrize(
    ("more", "steps", "story"),
    [
        ("policies: {p: {go: choice.risk}}", "{move: 2}", "square[0]=1; 1 go 2; square[0]=2"),
        ("policies: {p: {go: '-DISTANCE(choice, Goal)'}}", "{move: 9}", "square[0]=1; 1 go 4; square[0]=4; square[0]=5"),
        ("policies: {p: {go: -choice}}", "[square: 5, move: -1]", "square[0]=5; 1 go 3; square[0]=3"),
    ],
)  # fmt: skip
def test_at_a_fork_he_chooses(more, steps, story):
    assert told(turn(f"board: {{table: board.csv}}\n{more}\n", steps), FORKED) == story


@pytest.mark.parametrize(
    ("game", "formula", "value"),
    [
        *((COUNTERS, *each) for each in {"seat + team + players + round": 6, "double": 10, "next.double": 10}.items()),
        *((COUNTERS, *each) for each in {"score": 6, "rivals_ahead": 2, "1 + rivals_behind + targeted": 1}.items()),
        (COUNTERS, "ROUND(minutes * 60)", 10),
        *((CARDS, *each) for each in {"cards + deck + shop": 5, "HOLDS(a)": 1, "shop(rare)": 1}.items()),
        *((CARDS, *each) for each in {"SUM(shop.value)": 10, "MAX(hand.value)": 2, "1 + top.value": 1}.items()),
        *((BOARD, *each) for each in {"square + square.rent": 6, "square.rent(8)": 2, "NEXT(Inn)": 8}.items()),
        *((BOARD, *each) for each in {"DISTANCE(Well)": 3, "DISTANCE(6, Inn)": 2, "squares": 10}.items()),
        (BOARD, "SUM(squares.rent * (squares.owner = 0))", 7),
        (BOARD, "COUNT(squares.name = square.name, squares.number > square)", 1),
    ],
    ids=lambda given: str(given)[:40].strip(),
)
def test_facts(game, formula, value):
    assert told(turn(game, f"{{seen: '{formula}'}}", "start: 2"), TABLES) == f"seen={value}"


@pytest.mark.parametrize(
    ("steps", "order"),
    [
        ("{seen: 1}", [1, 2, 3, 1, 2]),
        ("{if: turns < 3, play_again: true}", [1, 1, 1, 2, 3]),
        ("{if: turns = 1, skip: 1, who: next}", [1, 2, 3, 1, 2, 3]),  # a lost turn is told too
        ("{if: turns = 2, reverse: true}", [1, 2, 1, 3, 2]),
        ("{if: turns = 1, plays_next: true, who: previous}", [1, 3, 1, 2, 3]),
        ("{if: turns = 2, lose: true}", [1, 2, 3, 1, 3]),
        ("{if: turns = 1, end_game: after_round}", [1, 2, 3]),
    ],
)
def test_the_order_of_play(steps, order):
    text = "table_counters: {turns: 0, seen: 0}\nend: {if: turns = 5, end_game: true}\n"
    assert seats(f"{text}turn: [turns: turns + 1, {steps}]") == order


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("end: {if: seat > 1, win: true, ending: A dead heat}", {"winners": [2, 3], "ended_by": "A_dead_heat"}),
        ("end: [{if: seat = 3, win: true}, {if: seat = 1, win: true}]", {"winners": [3]}),
        ("end: {if: seat <> 2, lose: true, ending: alone}", {"winners": [2], "ended_by": "alone"}),
        ("end: lose", {"winners": []}),
        ("end: end_game", {"winners": [], "seconds": 10}),
        ("end: end_game\nscore: -seat\nseconds: 2.5", {"winners": [1], "seconds": 2.5}),
        ("end: {if: round > 2, end_game: true}\nscore: coins", {"winners": [1, 2, 3], "turns": 6}),
        ("end: {if: seat = 2, win: true}\ncooperative: true", {"winners": [1, 2, 3]}),
        ("end: {if: seat = 2, lose: true}\ncooperative: true\nscore: coins", {"winners": []}),
        ("time_limit: 0.5\nscore: seat", {"winners": [3], "ending": "time_limit", "turns": 3}),
        ("end: end_game\nmeasures: {Richest: MAX(everyone.coins) / 2, any: OR(everyone.coins = 1)}", {"measures": {"own.Richest": 500, "own.any": 1}}),
        ("end: {if: coins > 0, end_game: true}\nrules: {slow: {when: turn_start, do: {seconds: 5}}}", {"seconds": 15}),
    ],
)  # fmt: skip
def test_the_end(more, expected):
    end = ended(f"counters: {{coins: 0}}\nturn: {{coins: coins + 1}}\n{more}")
    assert {key: end.get(key) for key in expected} == expected


def test_partners_win_together_and_are_no_rivals():
    text = turn(COUNTERS, "[{coins: 0, who: rivals}, {pay: 1, to: partner}, win]")
    teams = {"players": 4, "every_variant": {"teams": [[1, 3], [2, 4]]}}
    assert told(text, **teams) == "coins[1]=0; coins[3]=0; coins[0]=4; coins[2]=6"
    assert ended(text, **teams)["winners"] == [1, 3]


def test_the_name_the_text_and_the_players():
    game = loaded(config_of("name: Race\ntext: A short one.\nplayers: 3 to 5\nturn: win")).game
    assert (game.title, game.name, game.players) == ("Race", "game", range(3, 6))


@pytest.mark.parametrize(
    ("game", "steps", "policy", "story"),
    [
        (COUNTERS, "{choose: {a: , b: , c: }}", "{b: 2, c: 1}", "1 b"),
        (COUNTERS, "{choose: {bid: {amount: [1, 9]}}}", "{with: {aim: 4}, bid: -ABS(amount - aim)}", "1 bid 4"),
        (COUNTERS, "{seen: 0, if: FALSE, otherwise: {coins: 5, who: chosen}}", "{chosen: rival.seat}", "1 chosen 3"),
        (COUNTERS, "{wind: any}", '{wind: choice = "south"}', "1 wind south; wind=south"),
        ("counters: {side: [red, blue]}\n", "{side: any, who: rivals}", "{side: (choice = red) = (seat = 2)}", "2 side red; side[1]=red; 3 side blue; side[2]=blue"),
        (CARDS, "{take: 1, from: shop}", "{take: card.value}", "1 take c; c:shop>hand[0]"),
    ],
    ids=["kinds", "amount", "rival", "word", "a word each", "card"],
)  # fmt: skip
def test_a_policy_makes_the_choice_with_the_highest_formula(game, steps, policy, story):
    assert told(turn(game, steps) + f"policies: {{p: {policy}}}", TABLES) == story


def test_position_counts_from_the_card_that_came_first():
    text = turn(CARDS, "[draw: luck, discard: 1]")
    assert "1 discard d" in told(text + "policies: {p: {discard: position}}", TABLES)
    assert "1 discard a" in told(text + "policies: {p: {discard: -position}}", TABLES)


@pytest.mark.parametrize(
    ("game", "steps", "rule", "story"),
    [
        (COUNTERS, "[bonus]", "set: {fee: fee + 1}", "coins[0]=8"),
        (COUNTERS, "{seen: double}", "set: {double: double + 1}", "seen=11"),
        (COUNTERS, "{seen: rivals_behind + 1}", "set: {score: -score}", "seen=3"),
        (COUNTERS, "{choose: {a: , b: }}", "set: {may_a: false}", "1 b"),
        (COUNTERS, "{coins: 0, who: chosen}", "set: {may_target: rival.seat = 3}", "1 chosen 3; coins[2]=0"),
        (COUNTERS, "{choose: {a: }}", "when: a, do: [bonus]", "1 a; coins[0]=7"),
        (COUNTERS, "{roll: die}", "when: rolled, do: {seen: die}", "rolls 3; seen=3"),
        (COUNTERS, "{coins: 0, who: rivals}", "when: hit, if: seat = 2, do: [cancel]", "coins[2]=0"),
        (COUNTERS, "[lose]", "when: out, do: [cancel, coins: 1]", "coins[0]=1"),
        (COUNTERS, "{seen: 1}", "when: turn_start, do: {seen: 2}", "seen=2; seen=1"),
        (COUNTERS, "{seen: pot}", "when: game_start, do: {pot: 7}", "seen=7"),
        (COUNTERS, "{seen: pot}", "when: round_start, do: {pot: 7}", "seen=7"),
        (CARDS, "{draw: 1}", "when: drew, do: {seen: card.value}", "a:deck>hand[0]; seen=2"),
        (CARDS, "{play: 1}", "when: played, do: [cancel]", "1 play a; a:hand[0]>discard"),
        (CARDS, "{play: 1}", "set: {may_play: card.value > 2}", ""),
        (CARDS, "{turn_up: luck}", "when: turned_up, do: [cancel]", "d:luck>luck_discard"),
        (BOARD, "{move: 3}", "set: {steps: steps - 2}", "square[0]=1"),
        (BOARD, "{move: 3}", "when: landed, do: [cancel]", "square[0]=3"),
        (BOARD, "{move: 3}", "when: landed, do: {move: 2}", "square[0]=3; square[0]=5; coins[0]=6"),
    ],
    ids=lambda given: str(given)[:30].strip(),
)
def test_values_and_moments_serve_house_rules_and_the_games_own(game, steps, rule, story):
    text = turn(game, steps)
    assert told(text, TABLES, **with_rule(parse(f"{{{rule}}}").data)) == story
    own = f"{text}rules: {{mine: {{{rule}}}}}"
    assert told(own, TABLES) == story
    assert told(own, TABLES, variants={"off": {"mine": False}}) == told(text, TABLES)


def test_rules_of_the_round_and_in_place_of_a_turn():
    text = "table_counters: {seen: 0}\nturn: {seen: seen + 1}\nend: {if: seen > 9, end_game: true}\n"
    assert told(text, **with_rule({"when": "round_end", "do": {"seen": 10}})) == "seen=1; seen=2; seen=3; seen=10"
    assert told(text, **with_rule({"when": "instead_of_turn", "do": {"seen": 20}})).endswith("seen=20")


def test_a_house_rule_may_add_a_card_and_a_deck_of_events():
    text = "cards: deck.csv\ncounters: {coins: 0}\nset_up: {draw: 9, who: random}\nturn: {coins: coins}\n"
    text += "end: {if: round > 1, end_game: true}"
    assert "=7" in told(text.replace("> 1", "> 9"), TABLES, **with_rule({"card": 1, "do": {"coins": 7}}))
    events = {"when": "turn_end", "events": {"gift": {"do": {"coins": 4}}}}
    assert told(text, TABLES, **with_rule(events)) == "coins[0]=4; coins[1]=4; coins[2]=4"


@pytest.mark.parametrize(
    ("game", "steps", "variant", "story"),
    [
        (COUNTERS, "[bonus]", {"fee": 1}, "coins[0]=6"),
        (COUNTERS, "[bonus]", {"fee": {2: 0, 3: 3}}, "coins[0]=8"),
        (COUNTERS, "{seen: coins + pot}", {"start.coins": 1, "start.pot": 3}, "seen=4"),
        (CARDS, "{seen: deck}", {"count.a": 9}, "seen=6"),
        (CARDS, "{seen: SUM(shop.value)}", {"value.b": 1}, "seen=8"),
        (CARDS, "{turn_up: luck}", {"luck_file": "other.csv"}, "e:luck>luck_discard; coins[0]=1"),
        (BOARD, "{move: 1}", {"start.square": 5}, "square[0]=6"),
        (BOARD, "{move: 1}", {"board_file": "short.csv"}, "square[0]=1; square[0]=9"),
    ],
    ids=lambda given: str(given)[:30].strip(),
)
def test_a_variant_changes_numbers_starts_cards_and_tables(game, steps, variant, story):
    tables = TABLES | {"other.csv": "name,do\ne,coins: 1\n", "short.csv": "square,leads_to\n1,9\n"}
    assert told(turn(game, steps), tables, variants={"it": variant}) == story
