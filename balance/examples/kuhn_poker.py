"""Kuhn poker. Each antes a chip and gets one card. There may be one bet. Unless one folds, the higher card wins."""

from balance.kit.tabletop import *

JACK, QUEEN, KING = 1, 2, 3
CHECK, BET, CALL, FOLD = MOVES = Moves(check="checks", bet="bets", call="calls the bet", fold="folds")
SHOWDOWN, FOLDED = ENDINGS = Endings(showdown="The cards are shown", folded="A player folds")


class Table(Tabletop):
    deck, hand, staked = Deck("kuhn_poker.csv"), Hands(), Track(1)
    rank = Column(int)
    bet: int  # an option fills the field of its name


def set_up(t: Table) -> None:
    t.deck.deal(t.hand)


def faces_a_bet(t: Table) -> bool:
    return t.staked[t.seat] < t.staked[1 - t.seat]


def moves(t: Table) -> list[int]:
    return [CALL, FOLD] if faces_a_bet(t) else [CHECK, BET]


def apply(t: Table, move: int) -> None:
    if move in (BET, CALL):
        t.staked[t.seat] += t.bet
    if move == FOLD:
        end_game(t, FOLDED)
    elif move == CALL or (move == CHECK and t.seat == 1):
        end_game(t, SHOWDOWN)
    else:
        next_turn(t)


def payoff(t: Table, seat: int) -> int:
    rival = 1 - seat
    lead = t.rank[t.hand[seat][0]] - t.rank[t.hand[rival][0]]
    if ended_by(t) == FOLDED:
        lead = t.staked[seat] - t.staked[rival]
    return t.staked[rival] if lead > 0 else -t.staked[seat] if lead < 0 else 0


def equilibrium(t: Table, bluff: float = 1 / 3) -> int:
    """Kuhn's solution for the three cards and a bet of 1. `bluff` is the chance of betting on a jack."""
    rank, luck = t.rank[t.hand[t.seat][0]], pick(t, 3000) / 3000
    if faces_a_bet(t):
        return CALL if rank >= KING or (rank == QUEEN and luck < (2 / 3 if t.seat == 0 else 1 / 3)) else FOLD
    return BET if rank >= KING or (rank == JACK and luck < bluff) else CHECK


RULEBOOK = Rulebook(
    equipment="Chips, and the cards below.",
    set_up="Each puts a chip in the pot, and is dealt one card, which he keeps hidden.",
    turn="If nobody has bet, check or bet {bet}. If your rival has bet, call with as much, or fold.",
    end="Whoever folds loses the pot. After a call or two checks, the higher card takes it; equal cards share it.",
)

GAME = Game(
    name="kuhn_poker",
    players=range(2, 3),
    state=Table,
    set_up=set_up,
    moves=moves,
    apply=apply,
    rulebook=RULEBOOK,
    move_kinds=MOVES,
    endings=ENDINGS,
    payoff=payoff,
    policies=[Policy("equilibrium", equilibrium, "Bets on a king and bluffs with some jacks, as in Kuhn's solution.")],
    options=[Option("bet", Whole(1, 100), 1, "The chips in a bet.")],
    headline=["payoff_seat_1", "ending_showdown_share"],
)
