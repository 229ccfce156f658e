"""The example number_uno, in Python."""

from balance.kit.tabletop import *

PLAY, DRAW = MOVES = Moves(play="plays {card}", draw="draws")


class Table(Tabletop):
    deck, discard, hand = Deck("../../balance/examples/number_uno.csv"), Pile(), Hands()
    colour, figure = Column(str), Column(int, title="number")


def set_up(t: Table) -> None:
    t.deck.deal(t.hand, 7)
    t.deck.deal(t.discard)


def matches(t: Table, card: int) -> bool:
    return t.colour[card] == t.colour[t.discard[-1]] or t.figure[card] == t.figure[t.discard[-1]]


def moves(t: Table) -> Iterator[int]:
    for card in t.hand[t.seat]:
        if matches(t, card):
            yield PLAY(card)


def newest(t: Table) -> int:
    found = 0
    for card in t.hand[t.seat]:
        if matches(t, card):
            found = card
    return PLAY(found)


def apply(t: Table, move: int) -> None:
    kind, card, _unused = unpack(move)
    if kind == PLAY:
        t.hand[t.seat].put(card, t.discard)
    elif t.deck or t.deck.refill(t.discard, keep=1):
        card = t.deck.deal(t.hand[t.seat])
        if matches(t, card):
            t.hand[t.seat].put(card, t.discard)
    next_turn(t) if t.hand[t.seat] else end_game(t)


GAME = Game(
    name="number_uno",
    state=Table,
    set_up=set_up,
    moves=moves,
    apply=apply,
    move_kinds=MOVES,
    otherwise=DRAW,
    policies=[Policy("newest", newest)],
    standing=lambda t, seat: -len(t.hand[seat]),
)
