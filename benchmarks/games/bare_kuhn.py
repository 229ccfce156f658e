"""Kuhn poker, with no script. A rival with a fixed plan is an option of the rules, so nothing learns from him."""

from balance.kit import Fixed
from balance.kit.tabletop import *

PASS, BET = MOVES = Moves(passes="checks or folds", bet="bets or calls")


class Table(Tabletop):
    deck, hand, staked = Deck("bare_kuhn.csv"), Hands(), Track(1)
    rank = Column(int)
    fixed_seat: Fixed[int]
    plan: Fixed[int]


def moves(t):
    faces_a_bet = t.staked[t.seat] < t.staked[1 - t.seat]
    if t.seat + 1 == t.fixed_seat:
        return [BET] if t.plan >> (2 * t.rank[t.hand[t.seat][0]] + faces_a_bet) & 1 else [PASS]
    return [PASS, BET]


def apply(t, move):
    faces_a_bet = t.staked[t.seat] < t.staked[1 - t.seat]
    t.staked[t.seat] += move == BET
    if faces_a_bet or (move == PASS and t.seat == 1):
        end_game(t)
    else:
        next_turn(t)


def payoff(t, seat):
    rival = 1 - seat
    lead = t.staked[seat] - t.staked[rival] or t.rank[t.hand[seat][0]] - t.rank[t.hand[rival][0]]
    return t.staked[rival] if lead > 0 else -t.staked[seat]


GAME = Game(
    name="bare_kuhn",
    players=range(2, 3),
    state=Table,
    set_up=lambda t: t.deck.deal(t.hand),
    moves=moves,
    apply=apply,
    move_kinds=MOVES,
    payoff=payoff,
    options=[
        Option("fixed_seat", Whole(0, 2), 0, "The seat that must follow the plan, if any."),
        Option(
            "plan", Whole(0, 63), 0, "A bit for each card, with and without a bet to face: whether to put in a chip."
        ),
    ],
)
