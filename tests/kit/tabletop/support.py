"""A small game of components with holes to fill, played as plain Python."""

from pathlib import Path

import balance
from balance.analysis.comparison import main_scenarios
from balance.play.simulator import Simulator
from tests.support import loaded, written

SINK = str(Path(__file__).with_name("sink.py"))
CARDS = "name,count,power\nAnt,6,1\nBee,4,2\nDragon,2,9\n"
GAME = """import copy
from balance.kit.tabletop import *
{top}
class Table(Tabletop):
    deck, hand, score, power = Deck("cards.csv"), Hands(), Track(), Column(int, title="力量")
    {parts}
def set_up(t):
    t.deck.deal(t.hand)
def apply(t, move):
    {rule}
    {end}
def mine(t, at=0):
    {policy}
GAME = Game(name="small", state=Table, set_up=set_up, moves=lambda t: {moves}, apply=apply, compiled={compiled},
    standing=lambda t, seat: t.score[seat], policies=[Policy("mine", mine)], {more})
"""
RULE_LINE, POLICY_LINE = 10, 13
USUAL = {
    **dict.fromkeys(("top", "parts", "more"), ""),
    "rule": "t.score[t.seat] += move + t.power[t.hand[t.seat][0]]",
    "end": "end_game(t) if t.turns == t.players - 1 else next_turn(t)",
    "moves": "[0, 1]",
    "policy": "return at",
    "compiled": False,
}


def small(folder, cards=CARDS, **holes):
    written(folder / "cards.csv", cards)
    return str(written(folder / "small.py", GAME.format(**USUAL | holes)))


def scenario(game, **config):
    return main_scenarios(loaded({"game": game} | ({} if "seats" in config else {"players": 2}) | config))[0]


def rows(game, games=20, **config):
    return Simulator(scenario(game, **config), compiled=False).play(0, games)


def run(game, **config):
    return balance.run({"game": game, "games": 20, "players": 2} | config, jobs=1, write=False)
