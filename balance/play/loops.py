"""The one loop that plays every game, traced or not, compiled or plain."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from balance.kit.chance import seed_streams
from balance.kit.jit import aside, kernel, subroutine
from balance.kit.metrics import COLUMNS, PAYOFF_UNIT, TRACED
from balance.kit.records import reset
from balance.kit.state import NEVER, PLAYING, STALLED, State
from balance.kit.streams import mix
from balance.loading.functions import RuleFunctions
from balance.play.card_choices import choice_of_cards
from balance.play.rematches import before_set_up, luck_after_set_up
from balance.play.tallies import BLOCKS
from balance.play.tracing import TraceStats, tracer
from balance.players.deciding import Decider

MAX_MOVES = 10_000_000  # a game whose clock stands still would otherwise never be cut off
_FIRST_MEASURE, _FIRST_REVIEW = len(COLUMNS), len(COLUMNS) + len(TRACED)

Loop = Callable[..., tuple[int, list[int]]]


@kernel
def begin(state: State, seed: int, index: int) -> None:
    """Game `index` depends on nothing that was played before it."""
    seed_streams(state, mix(seed, index))
    state.number = index + 1
    state.seat = state.turns = state.clock = state.logged = 0
    state.ending = PLAYING
    state.first_out_clock = NEVER


@subroutine
def write_values(values: tuple[int, ...], rows: NDArray[np.int64], first_row: int, column: int) -> None:
    for offset in range(len(values)):
        rows[first_row + offset, column] = values[offset]


def _extras(functions: RuleFunctions) -> Callable[[State, NDArray[np.int64], int], None]:
    """From the last row up: the named ending, whether a card was lent, and each seat's payoff."""
    payoff, has_payoff = functions.payoff or kernel(lambda state, seat: 0.0), bool(functions.payoff)

    @kernel
    def write_extras(state: State, rows: NDArray[np.int64], column: int) -> None:
        rows[-1, column], rows[-2, column] = state.kit_named_ending, state.kit_card_was_lent
        for seat in range(state.players if has_payoff else 0):
            rows[-3 - seat, column] = round(PAYOFF_UNIT * payoff(state, seat))

    return write_extras if functions.has_extras else kernel(lambda state, rows, column: None)


@aside
def _add_visits(state: State, trace: TraceStats) -> None:
    visits, first = state.kit_visits, (state.number - 1) % BLOCKS * trace.squares
    for square in range(trace.squares):
        trace.visits[first + square] += visits.at[square]
        visits.at[square] = 0


def game_loop(functions: RuleFunctions, decide: Decider) -> Loop:
    set_up, apply, outcome, measure, review = (
        functions.set_up,
        functions.apply,
        functions.winners,
        functions.measure,
        functions.review,
    )
    tabulate, write_extras = functions.tabulate, _extras(functions)
    after_deal, before_move, count_kinds, after_move, trace_results = tracer(functions)
    after_set_up, made_instead = luck_after_set_up(functions), choice_of_cards(functions)
    count_visits, has_board = functions.count_visits or kernel(lambda state: None), bool(functions.count_visits)

    @kernel
    def play_games(
        states: Sequence[State], traces: Sequence[TraceStats], seed: int, first: int, rows: NDArray[np.int64]
    ) -> tuple[int, list[int]]:
        """Fill a column of `rows` for each game: the common columns, then its measures or, if traced, its review.

        Give the number of games played, and the moves of the last if it was traced.
        """
        state, spare, fresh, trace = states[0], states[1], states[2], traces[0]
        made, leaders, history, traced = [0], [0], [0], state.traced
        squares = trace.squares if has_board else 0
        tabulate(spare)
        for column in range(rows.shape[1]):
            reset(state, fresh)
            begin(state, seed, first + column)
            if state.rematch:
                before_set_up(state, seed)
            if squares:
                state.kit_squares_counted, state.kit_visits.turns, state.kit_visits.movers = squares, -1, 0
            set_up(state)
            if squares:
                count_visits(state)
            if state.rematch:
                after_set_up(state, seed)
            if traced:
                after_deal(state, trace, made, leaders, history)
            moves_left = MAX_MOVES
            while state.ending == PLAYING and moves_left:
                moves_left -= 1
                if traced:
                    before_move(state, trace)
                move = made_instead(state, decide(state, spare, states))
                if traced:
                    count_kinds(state, trace, move)
                apply(state, move)
                if squares:
                    count_visits(state)
                if traced:
                    after_move(state, trace, move, made, leaders, history)
            if squares:
                _add_visits(state, trace)
            ending, winners = (STALLED if state.ending == PLAYING else state.ending), outcome(state)
            write_values((ending, state.turns, state.clock, state.first_out_clock, winners), rows, 0, column)
            if traced:
                write_values(trace_results(state, trace, winners, leaders, history), rows, _FIRST_MEASURE, column)
                write_values(review(state), rows, _FIRST_REVIEW, column)
            else:
                write_values(measure(state), rows, _FIRST_MEASURE, column)
                write_extras(state, rows, column)
            if ending == STALLED or (traced and trace.turns_left <= 0):
                return column + 1, made
        return rows.shape[1], made

    return play_games
