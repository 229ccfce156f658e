"""Counts the squares on which a game's turns end. One move may end several turns, and begin the next."""

from typing import Any, NamedTuple

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.bits import lowest, only, rest
from balance.kit.game import Game
from balance.kit.jit import aside, kernel
from balance.kit.records import OfState
from balance.kit.state import PLAYING, State, has_rules

NO_SQUARE = N_("square must give a place among the squares, from 0 to {last}, not {value}.")


class VisitCounter(NamedTuple):
    between_turns: OfState[None]  # once the rules of one turn have acted, and before those of the next do
    after_move: OfState[None]


def visit_counter(game: Game) -> VisitCounter:
    if (square := game.square) is None:
        return VisitCounter(kernel(lambda state: None), kernel(lambda state: None))
    line = getattr(getattr(square, "__code__", None), "co_firstlineno", 0)
    is_choosing = kernel(lambda state: state.kit_is_choosing) if game.simultaneous else kernel(lambda state: False)

    @kernel
    def add(state: State, seat: int, turns: int) -> None:
        place = square(state, seat)
        if not 0 <= place < state.kit_squares_counted:
            raise RuleError(NO_SQUARE, line, state.kit_squares_counted - 1, place)
        state.kit_visits.at[place] += turns

    @aside
    def count(state: State) -> None:
        visits = state.kit_visits
        movers = visits.movers if state.turns - visits.turns > visits.all_lost else 0
        while movers:
            add(state, lowest(movers), 1)
            movers = rest(movers)
        for seat in range(state.players if visits.all_lost else 0):
            add(state, seat, visits.lost[seat])
            visits.lost[seat] = 0
        visits.turns, visits.all_lost, visits.movers = state.turns, 0, only(state.seat)

    @kernel
    def between_turns(state: Any) -> None:
        if state.kit_squares_counted and not is_choosing(state):
            count(state)

    @kernel
    def after_move(state: Any) -> None:
        """House rules may yet take back the end of a turn, so they say when it is over."""
        if is_choosing(state) and state.ending == PLAYING:
            state.kit_visits.movers |= only(state.seat)
        elif state.turns > state.kit_visits.turns and not (has_rules(state) and state.ending == PLAYING):
            count(state)

    return VisitCounter(between_turns, after_move)
