"""What an imagined game is worth to a seat, for the players who look ahead."""

from balance.kit.bits import count, has, only
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfSeat
from balance.kit.state import NEVER, UNFINISHED, State, with_partners
from balance.loading.functions import RuleFunctions

NO_WINNER = 0.5  # what that is worth, as a part of a win shared by all
CLEAR_LEAD = 16  # in `standing`, a margin that is worth half a win; none is worth a whole one


def ending_worth(functions: RuleFunctions, no_winner: float = NO_WINNER) -> OfSeat[tuple[float, float]]:
    outcome, standing = functions.winners, functions.standing
    payoff, has_payoff = functions.payoff or kernel(lambda state, seat: 0.0), bool(functions.payoff)

    @subroutine
    def worth_of(end: State, seat: int) -> tuple[float, float]:
        """The result or the payoff of his side, and that with its margin added."""
        side, paid, ours, theirs = with_partners(end, only(seat)), 0.0, -NEVER, -NEVER
        for other in range(end.players):
            if has(side, other):
                paid, ours = paid + payoff(end, other), max(ours, standing(end, other))
            else:
                theirs = max(theirs, standing(end, other))
        if has_payoff:
            return paid, paid
        winners = outcome(end)
        result = _result(end, winners, side, no_winner)
        return result, result + _margin(end, winners, side, ours - theirs)

    return worth_of


def lead_over_rivals(functions: RuleFunctions) -> OfSeat[float]:
    standing = functions.standing

    @subroutine
    def lead_of(state: State, seat: int) -> float:
        """His side's mean standing less his rivals', which is steadier than the lead over the best of them."""
        side, ours, theirs = with_partners(state, only(seat)), 0.0, 0.0
        for other in range(state.players):
            if has(side, other):
                ours += standing(state, other)
            else:
                theirs += standing(state, other)
        return ours / count(side) - theirs / max(1, state.players - count(side))

    return lead_of


@kernel
def _result(end: State, winners: int, side: int, no_winner: float) -> float:
    """The share that these seats take of the win. No winner is better than a loss, and worse than a win by the whole table."""
    if winners == 0:
        return 0.0 if end.ending == UNFINISHED else no_winner / end.players
    return count(winners & side) / count(winners)


@kernel
def _margin(end: State, winners: int, side: int, lead: int) -> float:
    """A lead adds only to a win over every rival, and a lag takes only from a loss."""
    counts = lead < 0 if not winners & side else lead > 0 and winners == side
    return lead / (abs(lead) + CLEAR_LEAD) if counts and winners != 0 and end.players > count(side) else 0.0
