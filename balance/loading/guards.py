"""Checks on what a game's own functions give, made at every move of every game, compiled or plain."""

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfSeat, OfState
from balance.kit.state import NEVER, UNFINISHED, State

_ILLEGAL = N_("The policy {policy} chose {move}, which is not among the moves.")
_NO_SEAT = N_("The seat to move is {seat}, but seats run from 0 to {last}.")
_NOT_SEATS = N_("outcome must give a list of the winners' seats, from 0 to {last}, not {value}.")
_NOT_WHOLE = N_("measure must give a tuple with a whole number for each of the measures, not {value}.")
_NO_PAYOFF = N_("payoff must give a number, of at most a billion.")
_TOO_LARGE, _LARGEST_PAYOFF = 2**63, 10**9


def line_of(function: object) -> int:
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    return code.co_firstlineno if code else 0


def legal_only(name: str, choose: OfState[int], allows: OfSeat[bool]) -> OfState[int]:
    line = line_of(choose)

    @subroutine
    def legal_choice(state: State) -> int:
        state.copies_so_far = 0
        move = choose(state)
        if not allows(state, move):
            raise RuleError(_ILLEGAL, line, name, move)
        return move

    return legal_choice


def whole(measure: OfState[tuple[int, ...]], count: int) -> OfState[tuple[int, ...]]:
    line = line_of(measure)

    @subroutine
    def whole_measures(state: State) -> tuple[int, ...]:
        values = measure(state)
        if len(values) != max(1, count):
            raise RuleError(_NOT_WHOLE, line, values)
        for at in range(len(values)):
            if not abs(float(values[at])) < _TOO_LARGE or values[at] != int(values[at]):
                raise RuleError(_NOT_WHOLE, line, values)
        return values

    return whole_measures


def a_payoff(payoff: OfSeat[float]) -> OfSeat[float]:
    line = line_of(payoff)

    @kernel
    def finite_payoff(state: State, seat: int) -> float:
        value = float(payoff(state, seat))
        if not abs(value) <= _LARGEST_PAYOFF:
            raise RuleError(_NO_PAYOFF, line)
        return value

    return finite_payoff


def a_seat(to_move: OfState[int], apply: OfSeat[None]) -> OfState[int]:
    line = line_of(apply)

    @kernel
    def seat_to_move(state: State) -> int:
        seat = to_move(state)
        if not 0 <= seat < state.players:
            raise RuleError(_NO_SEAT, line, seat, state.players - 1)
        return seat

    return seat_to_move


def seats_among(outcome: OfState[list[int]]) -> OfState[int]:
    line = line_of(outcome)

    @kernel
    def winners(state: State) -> int:
        found = 0
        for seat in outcome(state):
            if isinstance(seat, bool) or not 0 <= seat < state.players:
                raise RuleError(_NOT_SEATS, line, state.players - 1, seat)
            found |= 1 << seat
        # An outcome is written for the end of a game, so one that is cut off with everyone still in has no winner.
        return 0 if state.ending == UNFINISHED and state.first_out_clock == NEVER else found

    return winners
