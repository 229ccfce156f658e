"""The games that `learned` learns from. At some decisions every move is played out to the end, with the same luck."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from balance.kit.bits import count, nth
from balance.kit.chance import pick, seed_streams, slips
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfSeat, copy_into, reset
from balance.kit.state import PLAYING
from balance.kit.streams import below, mix
from balance.loading.functions import RuleFunctions
from balance.play.loops import Loop, begin
from balance.play.tracing import TraceStats
from balance.players.learning.choosing import AHEAD, Learner, States, seed_evenly
from balance.players.learning.network import (
    ABOUT_MOVE,
    ITSELF,
    MOST_CANDIDATES,
    MOST_INPUTS,
    TAKING_LESSONS,
    LearningState,
    best_candidate,
    worth_of_position,
)

UNIT = 1 << 12  # of the numbers in a lesson
PLACE, IS_CHOSEN, WORTH, FIRST_INPUT = range(4)  # in the row for one move
MOST_LESSONS = 24  # from one game
MOST_MOVES = 5000  # of a game, or of a playout
# The chance of a random move, to meet positions that it would avoid. It is less where a script or its wavering does that.
STRAYING, STRAYING_A_LITTLE = 0.3, 0.05

Rows = NDArray[np.int64]
# Given the states, the seed, the first game, their number and rows to fill. It gives the games played, and then the
# rows filled, the columns in each, the work done, its moves and all the turns.
Task = Callable[[States, int, int, int, Rows], tuple[int, list[int]]]
NextMove = Callable[
    [LearningState, States, int, int], int
]  # in the state ahead, given the seat that it is for and a key


def playout(
    functions: RuleFunctions, learner: Learner, worth_of: OfSeat[tuple[float, float]], next_move: NextMove
) -> Callable[[LearningState, States, int], tuple[float, float]]:
    to_move, describe, make = functions.to_move, learner.describe, learner.make

    @subroutine
    def play_on(state: LearningState, states: States, key: int) -> tuple[float, float]:
        """From the move that has been made in the state ahead. It gives the mover's result, and that with its margin."""
        ahead, seat, turns = states[AHEAD], to_move(state), state.turns
        for _ in range(MOST_MOVES):
            if ahead.ending != PLAYING:
                return worth_of(ahead, seat)
            if ahead.turns != turns:  # each turn has its own luck, however much the turns before it used
                turns = ahead.turns
                seed_streams(ahead, mix(key, -turns))
            if to_move(ahead) == seat and 0 < state.kit_turns_played_out <= turns - state.turns:
                candidates, known = describe(ahead, states)
                if candidates > 1:
                    worth = worth_of_position(ahead, known)
                    return worth, worth
            make(ahead, next_move(state, states, seat, key))
        return 0.0, 0.0

    return play_on


def lesson_taker(functions: RuleFunctions, learner: Learner) -> Task:
    set_up, tabulate, redeal = functions.set_up, functions.tabulate, functions.redeal
    to_move, moves, (describe, choose, by_script, make, worth_of) = functions.to_move, functions.moves, learner

    @kernel
    def is_pupil(state: LearningState, pupil: int) -> bool:
        return state.kit_rivals_policy == ITSELF or to_move(state) == pupil

    @subroutine
    def move_at_table(state: LearningState, states: States, pupil: int, is_itself: bool) -> int:
        if is_itself and is_pupil(state, pupil):
            return choose(state, states)
        state.kit_work_done += 1
        return by_script(state, state.kit_script[0] if is_pupil(state, pupil) else state.kit_rivals_policy)

    @kernel
    def stand_in(state: LearningState, lot: int) -> int:
        """The best script half of the time, and otherwise another."""
        others = state.kit_field & ~(1 << state.kit_script[0])
        return nth(others, below(mix(lot, 0), count(others))) if others and lot & 1 else state.kit_script[0]

    @kernel
    def next_move(state: LearningState, states: States, seat: int, key: int) -> int:
        ahead = states[AHEAD]
        if state.kit_field and to_move(ahead) != seat:
            ahead.kit_work_done += 1
            return by_script(ahead, stand_in(state, mix(key, MOST_MOVES + to_move(ahead))))
        return move_at_table(ahead, states, seat, state.kit_plays_out_itself)

    play_on = playout(functions, learner, worth_of, next_move)

    @subroutine
    def play_out(move: int, state: LearningState, states: States, key: int, number: int) -> float:
        """The first has the hidden cards as they are, so that it learns what its rivals' moves give away."""
        ahead, seat, determinization = states[AHEAD], to_move(state), mix(key, number)
        copy_into(ahead, state)
        if number:
            seed_streams(ahead, mix(determinization, 0))
            redeal(ahead, seat)
        seed_evenly(ahead, key, number)
        ahead.kit_work_done = 0
        make(ahead, move)
        result, with_margin = play_on(state, states, determinization)
        state.kit_work_done += ahead.kit_work_done + 12
        # A margin steadies a script's playouts, but over many rounds it would teach it to play for that.
        return result if state.kit_plays_out_itself else with_margin

    @subroutine
    def take_lesson(state: LearningState, states: States, rows: Rows, row: int) -> tuple[int, int]:
        """Give the next free row, and the number of columns."""
        candidates, known = describe(state, states)
        if candidates == 1:
            return row, 0
        tried, key = [state.kit_candidate[place] for place in range(candidates)], pick(state, 1 << 62)
        changing, (chosen, gap) = ABOUT_MOVE + known, best_candidate(state, 0, candidates, known)
        if state.kit_close_call > 0 and not slips(state, state.kit_close_call / (state.kit_close_call + gap)):
            return row, 0
        for place in range(candidates):
            rows[row + place, PLACE], rows[row + place, IS_CHOSEN] = place, place == chosen
            for at in range(changing + known):
                value = (
                    state.kit_move_inputs[place * MOST_INPUTS + at]
                    if at < changing
                    else state.kit_features_now[at - changing]
                )
                rows[row + place, FIRST_INPUT + at] = round(UNIT * value)
        for place in range(candidates):
            worth = 0.0
            for number in range(state.kit_playouts):
                worth += play_out(tried[place], state, states, key, number)
            rows[row + place, WORTH] = round(UNIT * worth / state.kit_playouts)
        return row + candidates, FIRST_INPUT + changing + known

    @subroutine
    def take_lessons(states: States, seed: int, first: int, games: int, rows: Rows) -> tuple[int, list[int]]:
        state, row, columns, work, made, turns = states[0], 0, 0, 0, 0, 0
        straying = STRAYING_A_LITTLE if state.kit_script[0] or state.kit_wavering[0] > 0 else STRAYING
        tabulate(states[1])
        for game in range(games):
            if row + MOST_LESSONS * MOST_CANDIDATES > len(rows):
                return game, [row, columns, work, made, turns]
            reset(state, states[2])
            begin(state, seed, first + game)
            set_up(state)
            lessons, state.kit_work_done, pupil = 0, 0, (first + game) % state.players
            for _ in range(MOST_MOVES):
                if state.ending != PLAYING:
                    break
                if lessons < MOST_LESSONS and is_pupil(state, pupil) and slips(state, state.kit_lesson_rate):
                    row, width = take_lesson(state, states, rows, row)
                    lessons, columns = lessons + (width > 0), max(columns, width)
                legal, made = moves(state), made + is_pupil(state, pupil)
                strays = is_pupil(state, pupil) and slips(state, straying)
                make(state, legal[pick(state, len(legal))] if strays else move_at_table(state, states, pupil, True))
            work, turns = work + state.kit_work_done, turns + state.turns
        return games, [row, columns, work, made, turns]

    return take_lessons


def with_tasks(play_games: Loop, take_lessons: Task, note_departures: Task) -> Loop:
    @kernel
    def play_or_study(
        states: States, traces: Sequence[TraceStats], seed: int, first: int, rows: Rows
    ) -> tuple[int, list[int]]:
        if not states[0].kit_task:
            return play_games(states, traces, seed, first, rows)
        games = rows[0, 0]  # their number comes in the first cell
        if states[0].kit_task == TAKING_LESSONS:
            return take_lessons(states, seed, first, games, rows)
        return note_departures(states, seed, first, games, rows)

    return play_or_study
