"""Checks on what a game's own functions give, made at every move of every game, compiled or plain."""

from collections.abc import Callable
from typing import Any

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.jit import kernel, subroutine
from balance.kit.state import State
from balance.simulation.functions import RuleFunctions

_ILLEGAL = N_("The policy {policy} chose {move}, which is not among the moves.")
_NO_SEAT = N_("The seat to move is {seat}, but seats run from 0 to {last}.")
_NO_MOVES = N_("moves must give a list of one or more whole numbers, not {value}.")
_NOT_WHOLE = N_("measure must give a tuple with a whole number for each of the measures, not {value}.")
_TOO_LARGE = 2**63


def line_of(function: object) -> int:
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code else 0


def legal_only(name: str, choose: Callable[[Any], int], moves: Callable[[Any], list[int]]) -> Callable[[Any], int]:
    line = line_of(choose)

    @subroutine
    def legal_choice(state: State) -> int:
        state.copies_so_far = 0
        move = choose(state)
        if move not in moves(state):
            raise RuleError(_ILLEGAL, line, name, move)
        return move

    return legal_choice


def _whole(measure: Callable[[Any], tuple[int, ...]], count: int) -> Callable[[Any], tuple[int, ...]]:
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


def guarded(steps: RuleFunctions, measures: int, reviewed: int) -> RuleFunctions:
    to_move, moves, apply_line, moves_line = steps.to_move, steps.moves, line_of(steps.apply), line_of(steps.moves)

    @kernel
    def seat_to_move(state: State) -> int:
        seat = to_move(state)
        if not 0 <= seat < state.players:
            raise RuleError(_NO_SEAT, apply_line, seat, state.players - 1)
        return seat

    @kernel
    def some_moves(state: State) -> list[int]:
        legal = moves(state)
        if len(legal) == 0:
            raise RuleError(_NO_MOVES, moves_line, "[]")
        return legal

    measure, review = _whole(steps.measure, measures), _whole(steps.review, reviewed)
    return steps._replace(to_move=seat_to_move, moves=some_moves, measure=measure, review=review)
