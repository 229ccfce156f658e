"""In a Python game, every component is a fact and has its effects, with no Hooks."""

import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import balance.examples
from balance.commands.rule_words import rule_words
from balance.commands.rules_at_work import rules_at_work
from balance.errors import GameError, InputError
from balance.loading.registry import file_of
from balance.play.loops import begin
from balance.play.simulator import Simulator
from balance.replays.story import Replay
from balance.report.markdown import as_markdown
from balance.studies import config_schema
from tests.house_rules.shapes import scenario_of
from tests.house_rules.support import named
from tests.support import loaded, written

IMPORTS = "from balance.kit.house import Things\nfrom balance.kit.sheets import Names"
GAME = """
from balance.kit.tabletop import *
class Table(Tabletop):
    deck, discard, hand, basket = Deck("cards.csv"), Pile(), Hands(), Piles()
    coins, position, pot, fruit = Track(5, low=0, high=9), Track(), Counter(), Counters(3, start=2)
    dice, seen = Dice(3), Counter()
    rank, colour = Column(int), Column("red", "blue")
def set_up(t):
    for seat, cards in enumerate([(0, 1, 2), (3,), (4, 5)]):
        for card in cards:
            t.deck.put(card, t.hand[seat])
    t.deck.put(6, t.discard)
    t.dice[0], t.dice[1], t.dice[2] = 6, 2, 6
    t.coins[1] = 8
def seven(t, seat):
    return 7
def to_pot(t, seat, rival, amount):
    t.pot += amount
SPOTS = Things(lambda options: Names({{"top": (), "deck": ()}}))
GAME = Game(name="parts", state=Table, set_up=set_up, moves=lambda t: [0], apply=lambda t, move: next_turn(t),
    standing=lambda t, seat: t.coins[seat], compiled=False, {more})
"""
CARDS = "name,count,rank,colour\n" + "".join(f"c{n},1,{n},{'red' if n % 2 else 'blue'}\n" for n in range(1, 11))


def table_after(folder, rule, more=""):
    """As the first turn begins. The hands were c1 c2 c3, c4, and c5 c6; c7 was discarded. He gives the first answer."""
    (folder / "cards.csv").write_text(CARDS)
    game = str(written(folder / "parts.py", IMPORTS + GAME.format(more=more)))
    scenario = scenario_of(game, named([f"when: turn_start, limit: {{table: 1}}, {rule}"])["r0"], players=3)
    begin(state := Replay(scenario, 1, "a").state, 1, 0)
    scenario.played.set_up(state)
    while state.house_rules.asked >= 0:
        scenario.played.apply(state, min(scenario.played.moves(state)))
    return state


def ranks(pile):
    return sorted(card + 1 for card in pile)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("coins + 10 * next.coins + 100 * pot", 85),
        ("SUM(rivals.coins) + position", 13),
        ("fruit + 10 * fruit(2)", 26),
        ("dice + 100 * dice(2)", 214),
        ("COUNT(dice.face = 6) + 10 * MIN(dice.face)", 22),
        ("cards + 10 * deck + 100 * previous.hand", 233),
        ("HOLDS(red) + 10 * hand(card.rank > 2) + 100 * next.HOLDS(c4)", 112),
        ("top.rank + 10 * discard.top.rank", 77),
        ("SUM(hand.rank) + 10 * COUNT(hand.colour = top.colour)", 26),
        ("MAX(everyone.hand.rank)", 6),
        ("IF(top = c7, 1, 2)", 1),
    ],
)
def test_every_component_is_a_fact(tmp_path, formula, value):
    assert table_after(tmp_path, f"do: {{seen: '{formula}'}}").seen == value


@pytest.mark.parametrize(
    ("do", "look", "found"),
    [
        ("{coins: coins + 99}", lambda t: list(t.coins), [9, 8, 5]),
        ("{coins: each.coins - 6, who: rivals}", lambda t: list(t.coins), [5, 2, 0]),
        ("{pay: 3, of: coins, to: next}", lambda t: list(t.coins), [4, 9, 5]),
        ("{pay: 7, of: coins, to: pot}", lambda t: (t.coins[0], t.pot), (0, 5)),
        ("[{pot: 3}, {pay: all, of: coins, from: pot}]", lambda t: (t.coins[0], t.pot), (8, 0)),
        ("{fruit: 0, of: 3}", lambda t: list(t.fruit), [2, 2, 0]),
        ("{roll: dice, where: dice.face < 6}", lambda t: (t.dice[0], t.dice[2]), (6, 6)),
        ("{draw: 9, who: next}", lambda t: (ranks(t.hand[1]), len(t.deck)), ([4, 8, 9, 10], 0)),
        ("{draw: 1, of: c9}", lambda t: ranks(t.hand[0]), [1, 2, 3, 9]),
        ("{draw: 1, from: next}", lambda t: (ranks(t.hand[0]), len(t.hand[1])), ([1, 2, 3, 4], 0)),
        ("[{turn_up: 1, of: red}, {seen: drawn.rank}]", lambda t: (t.seen, ranks(t.discard)), (9, [7, 9])),
        ("{deal: 1, to: basket, who: everyone}", lambda t: [*map(len, t.basket)], [1, 1, 1]),
        ("{discard: all, of: red}", lambda t: (ranks(t.hand[0]), ranks(t.discard)), ([2], [1, 3, 7])),
        ("{play: 1, of: card.rank > 2}", lambda t: ranks(t.hand[0]), [1, 2]),
        ("{take: 1, from: discard}", lambda t: ranks(t.hand[0]), [1, 2, 3, 7]),
        ("{give: 1, of: blue, to: previous}", lambda t: ranks(t.hand[2]), [2, 5, 6]),
        ("{swap_hands: true, to: next}", lambda t: [*map(ranks, t.hand)], [[4], [1, 2, 3], [5, 6]]),
        ("{shuffle: discard, to: deck}", lambda t: (ranks(t.deck), len(t.discard)), ([7, 8, 9, 10], 0)),
    ],
)
def test_and_has_its_effects(tmp_path, do, look, found):
    assert look(table_after(tmp_path, f"do: {do}")) == found


@pytest.mark.parametrize(
    ("hooks", "rule"),
    [
        ('facts=[Fact("coins", "", seven)]', "do: {seen: coins}"),
        ('facts=[Fact("Cards", "", seven)]', "do: {seen: cards}"),
        ('facts=[Fact("round", "", seven, "手牌數")]', "do: {seen: 手牌數}"),
        ('effects=[Effect("draw", "", to_pot)]', "do: [{draw: 4}, {seen: pot + cards}]"),
        ('effects=[Effect("coins", "", to_pot)]', "do: [{coins: 2}, {seen: pot + coins}]"),
        ('effects=[Effect("feed", "", to_pot, "抽牌")]', "do: [{抽牌: 4}, {seen: pot + cards}]"),
        (
            'facts=[Fact("spot", "", lambda t, seat: 1, things=SPOTS)]',
            "if: 'AND(spot = deck, spot <> top)', do: {seen: 7}",
        ),
        ("", "with: {cards: 3}, counters: {pot: 4}, do: {seen: cards + pot}"),
    ],
)
def test_a_name_of_the_game_or_the_rule_comes_before_a_components(tmp_path, hooks, rule):
    assert table_after(tmp_path, rule, f"hooks=Hooks({hooks})").seen == 7


@pytest.mark.parametrize(
    ("do", "problem"),
    [
        ("{seen: deck.top.rank}", "face down"),
        ("{fruit: 1}", "Say which"),
        ("{pay: 1, to: next}", "coins, position"),
        ("{deal: 1}", "Say which pile"),
        ("{discard: 1, of: green}", "green"),
        ("{seen: top.weight}", "weight"),
        ("{pot: 1, who: next}", "whole table"),
    ],
)
def test_what_cannot_be_meant_is_refused(tmp_path, do, problem):
    with pytest.raises(InputError, match=problem):
        table_after(tmp_path, f"do: {do}")


def config(example, rule, **more):
    game = str(Path(balance.examples.__file__).with_name(f"{example}.py"))
    return {"game": game, "games": 5, "house_rules": named([rule]), "variants": {"a": {"r0": True}}, **more}


def test_a_rule_that_the_games_code_does_not_expect_is_named():
    given = config("goofspiel", "when: game_start, do: {discard: 1, who: everyone, to: bids}")
    with pytest.raises(GameError, match='do to its components: "r0"'):
        balance.run(given, write=False, jobs=1)


STEALING = """when: turn_end, do: [{draw: 1, from: next}, {if: drawn.suit = top.suit, give: drawn, to: chosen,
    otherwise: {choose: {dump: {card: hand, if: card.rank > 11, do: {give: card, to: next}}, keep: }}}]"""


def turns_played(games, compiled, **more):
    experiment = loaded(config("crazy_eights", STEALING, players=3, **more))
    scenario = experiment.scenario(experiment.variants["a"].options, experiment.tables[0])
    return Simulator(scenario, compiled=compiled).play(0, games)["turns"].tolist()


@pytest.mark.slow
def test_compiled_code_plays_the_same_games():
    assert turns_played(30, True) == turns_played(30, False)


@pytest.mark.slow
def test_search_answers_what_the_rules_ask():
    assert turns_played(1, False, policy={"name": "search", "budget": 4}, horizon=2)[0] > 3


def told(example, rule, **options):
    given = config(example, rule) | {"variants": {"a": {"r0": True} | options}}
    return as_markdown(rules_at_work(loaded(given))).replace("\\", "")


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("when: round_end, if: round = 2, do: {fruit: 9, of: 1}", r"\), round 2: fruit .* → 9, "),
        ("when: round_start, events: {calm: 5, wind: {do: {fruit: 9, of: 1}}}", "the card is “wind”; fruit .* → 9"),
        ("when: round_start, events: {calm: 1}", "round 1: the card is “calm”."),
        ("when: round_end, do: {end_game: true}", "round 1: The game ends as usual → now"),
        ("when: round_end, if: raven > 99, do: {raven: 0}", "never true that the “raven” is more than 99"),
        ("when: round_end, do: {skip: 1, who: everyone, where: each.seat > 9}", "no step met its if or where"),
        ("when: instead_of_turn, if: round > 99, do: {raven: 0}", "never true that the round number"),
    ],
)
def test_check_tells_what_a_rule_of_the_table_did_or_why_it_never_acted(rule, words):
    assert re.search(words, told("first_orchard", rule))


def test_the_reference_and_the_schema_know_the_components():
    game = loaded(config("crazy_eights", STEALING)).game
    text = as_markdown(rule_words(game)).replace("\\", "")
    assert all(
        word in text for word in ("discard.top", "card.rank", "turn_up", "round_start", "otherwise", "per_round")
    )
    valid, given = Draft202012Validator(config_schema([game])).is_valid, {"game": file_of(game)}
    assert valid(given | {"house_rules": named([STEALING])})
    assert not valid(given | {"house_rules": named([STEALING.replace("keep: ", "keep: {do: {who: nobody}}")])})
