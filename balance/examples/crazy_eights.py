"""Crazy Eights. Match the suit or the rank, or play an eight and name a suit; if you cannot, draw. First out wins."""

from balance.kit.tabletop import *

SUITS = ("clubs", "diamonds", "hearts", "spades")
PLAY, EIGHT, DRAW = MOVES = Moves(play="plays {card}", eight="plays {card} and names {suit}", draw="draws")


class Table(Tabletop):
    deck, discard, hand = Deck("crazy_eights.csv"), Pile(), Hands()
    rank, suit, suit_to_follow = Column(int), Column(*SUITS), ""


def set_up(t: Table) -> None:
    t.deck.deal(t.hand, 7 if t.players == 2 else 5)
    t.suit_to_follow = t.suit[t.deck.deal(t.discard)]


def moves(t: Table) -> Iterator[int]:
    for card in t.hand[t.seat]:
        if t.rank[card] == 8:
            yield from (EIGHT(card, suit) for suit in SUITS)
        elif t.rank[card] == t.rank[t.discard[-1]] or t.suit[card] == t.suit_to_follow:
            yield PLAY(card)


def apply(t: Table, move: int) -> None:
    kind, card, suit = unpack(move)
    if kind != DRAW:
        t.hand[t.seat].put(card, t.discard)
        t.suit_to_follow = suit or t.suit[card]
    elif t.deck or t.deck.refill(t.discard, keep=1):
        t.deck.deal(t.hand[t.seat])
    next_turn(t) if t.hand[t.seat] else end_game(t)


GAME = Game(name="crazy_eights", state=Table, set_up=set_up, moves=moves, apply=apply, move_kinds=MOVES,
            otherwise=DRAW, standing=lambda t, seat: -len(t.hand[seat]))  # fmt: skip
