"""Picnic, a drafting game. All keep a card in secret and pass the rest on, until the hands are empty.

Each card in a basket then scores its points, each two alike their pair bonus, and having more of a kind than anyone
else its most bonus. All the cards are shuffled for the next round. The highest total wins.
"""

from balance.kit.tabletop import *

(KEEP,) = MOVES = Moves(keep="keeps {card}")


class Table(Tabletop):
    deck, hand, basket = Deck("picnic.csv"), Hands(), Piles()
    score, rounds_played = Track(), Counter()
    points, pair_bonus, most_bonus = Column(int), Column(int), Column(int)
    hand_size: int  # an option fills the field of its name
    rounds: int


def deal(t: Table) -> None:
    t.deck.deal(t.hand, min(t.hand_size, len(t.deck) // t.players))


def moves(t: Table) -> list[int]:
    return [KEEP(card) for card in t.hand[t.seat]]


def apply(t: Table, move: int) -> None:
    t.hand[t.seat].put(unpack(move)[1], t.basket[t.seat])


def worth(t: Table, seat: int, card: int, copies: int) -> int:
    has_most = all(t.basket[rival].count(card) < copies for rival in range(t.players) if rival != seat)
    bonus = copies // 2 * t.pair_bonus[card] + has_most * t.most_bonus[card]
    return int(copies * t.points[card] + bonus)


def standing(t: Table, seat: int) -> int:
    basket = t.basket[seat]
    return t.score[seat] + sum(worth(t, seat, card, basket.count(card)) for card in set(basket))


def reveal(t: Table) -> None:
    if t.hand[0]:
        t.hand.pass_on()
        return
    for seat in range(t.players):
        t.score[seat] = standing(t, seat)
    for seat in range(t.players):
        t.deck.refill(t.basket[seat])
    t.rounds_played += 1
    end_game(t) if t.rounds_played == t.rounds else deal(t)


def gain(t: Table, card: int) -> int:
    held = t.basket[t.seat].count(card)
    return worth(t, t.seat, card, held + 1) - worth(t, t.seat, card, held)


def greedy(t: Table) -> int:
    return KEEP(max(t.hand[t.seat], key=lambda card: gain(t, card)))


RULEBOOK = Rulebook(
    equipment="The cards below, and paper for the scores.",
    set_up="For each round, shuffle all the cards and deal {hand_size} each, or as many as go round.",
    turn=[
        "All choose a card in secret, lay it face up in their baskets, and pass their hands to the next player.",
        "When the hands are empty, each card scores its points, and each two alike their pair bonus.",
        "Whoever has more of a kind than anyone else scores its most bonus.",
    ],
    end="After round {rounds}, the highest total wins.",
)

GAME = Game(
    name="picnic",
    players=range(2, 6),
    state=Table,
    set_up=deal,
    moves=moves,
    apply=apply,
    rulebook=RULEBOOK,
    move_kinds=MOVES,
    simultaneous=True,
    reveal=reveal,
    standing=standing,
    policies=[Policy("greedy", greedy, "Keeps the card that adds most to its basket at once.")],
    options=[
        Option("hand_size", Whole(1, 12), 7, "The cards dealt to each player in a round, if there are enough."),
        Option("rounds", Whole(1, 10), 3, "The rounds in a game."),
    ],
)
