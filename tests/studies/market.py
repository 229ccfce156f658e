"""Cards score their points less their cost. The option `way` says how they are obtained."""

# ruff: noqa: F403, F405
from balance.kit.tabletop import *

BUY, PICK, WAIT = MOVES = Moves(buy="buys {card}", pick="picks {card}", wait="waits")
ROUNDS = 6


class Table(Tabletop):
    deck, row, discard, hand, owned = Deck("market.csv"), Row(), Pile(), Hands(), Piles()
    coins, score, dice = Track(4), Track(), Dice(2)
    cost, points = Column(int), Column(int)
    way, coins_count = "", True


def set_up(t):
    if t.way == "row":
        t.deck.deal(t.row, 4)
    elif t.way == "supply":
        t.deck.put_all(t.row)
    elif t.way == "draft":
        t.deck.deal(t.hand, ROUNDS)


def moves(t):
    for card in t.hand[t.seat]:
        yield PICK(card)
    for card in t.row:
        if t.cost[card] <= t.coins[t.seat]:
            yield BUY(card)


def gain(t, card):
    t.coins[t.seat] -= t.cost[card]
    t.score[t.seat] += t.points[card]


def apply(t, move):
    kind, card, _ = unpack(move)
    if kind == BUY:
        t.row.put(card, t.owned[t.seat])
        gain(t, card)
        if t.deck:
            t.deck.deal(t.row)
    elif kind == PICK:
        t.hand[t.seat].put(card, t.owned[t.seat])
        gain(t, card)
        if t.seat == t.players - 1:
            t.hand.pass_on()
    elif t.way == "draw" or t.way == "event":
        gain(t, t.deck.deal(t.owned[t.seat] if t.way == "draw" else t.discard))
    # Income is luck, and a cheap card adds a roll, so two games that part never meet again.
    for _roll in range(2 if kind == BUY and t.cost[card] < 4 else 1):
        t.dice.roll()
    t.coins[t.seat] += t.dice[0]
    end_game(t) if t.turns + 1 == ROUNDS * t.players else next_turn(t)


def dearest(t):
    return max(moves(t), key=lambda move: t.cost[unpack(move)[1]])


GAME = Game(
    name="market",
    state=Table,
    set_up=set_up,
    moves=moves,
    otherwise=WAIT,
    apply=apply,
    move_kinds=MOVES,
    standing=lambda t, seat: t.score[seat] + t.coins[seat] * t.coins_count,
    policies=[Policy("dearest", dearest)],
    options=[
        Option("way", Choice("row", "supply", "draft", "draw", "event"), "row", "How cards are obtained."),
        Option("coins_count", Switch(), True, "Whether coins that are left count as points."),
    ],
    players=range(2, 5),
)
