"""Every component, every method, and every form that is rewritten for the compiler."""

# ruff: noqa: F403, F405
from typing import NamedTuple

from balance.kit.tabletop import *


class Rules(NamedTuple):
    trump: str
    gift: int


RULES, COLOURS, ODD = Rules("blue", 2), ["red", "blue"], {1, 3}
BONUS, NEXT = {"red": 1, "blue": 3}, {1: 2, 2: 0}
PLAY, CALL, WAIT = MOVES = Moves(play="plays {card}", call="calls {colour} and {number}", wait="waits")
RICH, LATE = ENDINGS = Endings(rich="Rich", late="Late")


class Table(Tabletop):
    deck, discard, market, stacks = Deck("sink.csv"), Pile(), Row(), Piles(2)
    hand, won, shared, brow = Hands(), Piles(), Hands(seen_by=TEAM), Hands(seen_by=OTHERS)
    pot, bank, score, goods = Counter(3), Counters(2), Track(), Tracks(2, start=1)
    secret = Track(low=0, high=9, seen_by=OWNER)
    dice, roll, cups = Dice(2), Die([0, 5]), Cups(2, seen_by=OWNER)
    name, colour, shape = Column(str), Column(*COLOURS), Column(str)
    power, weight, rare = Column(int), Column(float), Column(bool)
    called, mood, load, rounds = "", "calm", 0.0, 0


def set_up(t):
    t.deck.deal(t.hand, 2)
    t.deck.deal(t.shared)
    t.deck.deal(t.brow)
    t.deck.deal(t.stacks)
    t.deck.deal(t.market, 2)
    for cup in t.cups:
        cup.roll()


def strong(t, pile):
    for card in pile:
        if t.power[card] in ODD or t.colour[card] == RULES.trump:
            yield card


def moves(t):
    colour = "red"
    yield from (CALL(colour, -2) for colour in BONUS if t.hand[t.seat])
    for card in strong(t, t.hand[t.seat]):
        yield PLAY(card)
    if t.pot % 2:
        return
    yield CALL(colour, 7)


def apply(t, move):
    kind, first, second = unpack(move)
    hand = t.hand[t.seat]
    if kind == PLAY:
        hand.put(first, t.discard, under=t.rare[first])
        t.score[t.seat] += BONUS[t.colour[first]] + NEXT.get(t.power[first], 1) + (t.shape[first] == "")
        t.load += t.weight[first] + (t.name[first] == "Cat") + (second == "")
    elif kind == CALL:
        t.called = first
        t.pot += second + COLOURS.index(first) + RULES.gift + (t.mood == "calm")
    if t.deck or t.deck.refill(t.discard, keep=1):
        t.deck.deal(hand)


def reveal(t):
    t.rounds += 1
    t.hand.pass_on(-1)
    t.bank[-1] += t.dice.roll() + t.dice.roll(0) + t.roll.roll() + t.cups[0].count(6) + (6 in t.dice)
    t.bank[0] += t.power[-1] + len(t.power) + sum(t.power) + len(NEXT) + (t.called in BONUS)
    t.goods[t.seat].fill(t.rounds)
    for row in t.goods:
        row[1] += len([card for card in t.market if t.rare[card]])
    t.secret[t.seat] = min(9, t.rounds)
    best = max(t.market, key=lambda card: (t.power[card], -card), default=-1)
    if best in t.market and all(len(pile) < 3 for pile in t.won) and not any(t.rare[card] for card in t.stacks[0]):
        t.market.put(best, t.won[t.seat])
    t.pot += next((t.power[card] for card in t.discard if t.rare[card]), 0) + t.discard.count(0)
    t.pot += sum(t.power[card] for pile in t.hand for card in pile) - min(t.dice)
    t.stacks[1].put_all(t.discard)
    t.discard.shuffle()
    if max(t.score) > 19:
        end_game(t, RICH)
    elif t.rounds == 8:
        end_game(t, LATE)


def in_order(t):
    held, found = set(t.discard), 0
    held.add(16)
    for card in held:
        found = 17 * found + card
    for at, card in enumerate(sorted(t.deck, key=lambda card: card % 2, reverse=True)):
        found += at * card
    return found


def keen(t, least=2):
    usual = min(move for move in moves(t))
    return next((PLAY(card) for card in strong(t, t.hand[t.seat]) if t.power[card] >= least), usual)


GAME = Game(
    name="sink",
    players=range(2, 5),
    state=Table,
    set_up=set_up,
    moves=moves,
    apply=apply,
    otherwise=WAIT,
    move_kinds=MOVES,
    endings=ENDINGS,
    simultaneous=True,
    reveal=reveal,
    payoff=lambda t, seat: t.score[seat] + t.load,
    policies=[Policy("keen", keen)],
    options=[Option("mood", Choice("calm", "wild"), "calm", "The mood.")],
    measures=["pot", "first", "last", "goods", "order"],
    measure=lambda t: (t.pot, t.bank[0], t.bank[1], t.goods[0][1], in_order(t)),
)
