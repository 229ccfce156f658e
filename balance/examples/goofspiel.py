"""Goofspiel. A prize is turned up, and all bid a card in secret. The highest bid takes its value; a tie, nobody."""

from balance.kit.tabletop import *

(BID,) = MOVES = Moves(bid="bids {card}")


class Table(Tabletop):
    deck, prize, score = Deck("goofspiel.csv"), Pile(), Track()
    hand = Hands(cards="goofspiel.csv", seen_by=EVERYONE)  # a suit each, so all know what is left of it
    bids = Piles()
    value = Column(int)


def set_up(t: Table) -> None:
    t.deck.deal(t.prize)


def moves(t: Table) -> list[int]:
    return [BID(card) for card in t.hand[t.seat]]


def apply(t: Table, move: int) -> None:
    t.hand[t.seat].put(unpack(move)[1], t.bids[t.seat])


def reveal(t: Table) -> None:
    bids = [t.value[t.bids[seat][-1]] for seat in range(t.players)]
    if bids.count(max(bids)) == 1:
        t.score[bids.index(max(bids))] += t.value[t.prize[-1]]
    if t.deck:
        t.deck.deal(t.prize)
    else:
        end_game(t)


def lead(t: Table, seat: int) -> int:
    return t.score[seat] - max(t.score[rival] for rival in range(t.players) if rival != seat)


def match(t: Table, above: int = 0) -> int:
    wanted = t.value[t.prize[-1]] + above
    return BID(min(t.hand[t.seat], key=lambda card: abs(t.value[card] - wanted)))


RULEBOOK = Rulebook(
    equipment="A suit of the cards below for each player, one more for the prizes, and paper for the scores.",
    set_up="Take your suit in hand. Shuffle the prizes, and turn one up.",
    turn=[
        "All choose a card in secret, and show it. The highest scores the prize's value; after a tie, nobody does.",
        "Those cards are spent. Turn up the next prize.",
    ],
    end="When the prizes run out, the highest score wins.",
)

GAME = Game(
    name="goofspiel",
    players=range(2, 5),
    state=Table,
    set_up=set_up,
    moves=moves,
    apply=apply,
    rulebook=RULEBOOK,
    move_kinds=MOVES,
    simultaneous=True,
    reveal=reveal,
    standing=lambda t, seat: t.score[seat],
    payoff=lead,
    policies=[Policy("match", match, "Bids the card nearest to the prize's value, or to so much above it.")],
    headline=["payoff_seat_1", "win_share_seat_1", "minutes_median"],
)
