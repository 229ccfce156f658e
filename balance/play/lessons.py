"""The games that `learned` learns from. At some decisions every move is played out to the end, in the same determinizations."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from balance.kit.chance import pick, seed_streams, slips
from balance.kit.jit import kernel, subroutine
from balance.kit.records import copy_into, reset
from balance.kit.state import PLAYING
from balance.kit.streams import mix
from balance.loading.functions import RuleFunctions
from balance.play.loops import Loop, begin
from balance.play.tracing import TraceStats
from balance.players.learning.choosing import AHEAD, Learner, States
from balance.players.learning.network import ABOUT_MOVE, ITSELF, MOST_CANDIDATES, MOST_INPUTS, LearningState

UNIT = 1 << 12  # of the numbers in a lesson
PLACE, WORTH, FIRST_INPUT = range(3)  # in the row for one move
MOST_LESSONS = 24  # from one game
MOST_MOVES = 5000  # of a game, or of a playout
STRAYING, STRAYING_WITH_A_SCRIPT = 0.3, 0.08  # the chance of a random move, to meet positions that it would avoid


def with_lessons(play_games: Loop, functions: RuleFunctions, learner: Learner) -> Loop:
    set_up, apply, redeal, to_move, moves = (
        functions.set_up,
        functions.apply,
        functions.redeal,
        functions.to_move,
        functions.moves,
    )
    straying = STRAYING_WITH_A_SCRIPT if len(functions.policies) > 1 else STRAYING
    tabulate, (describe, choose, by_script, worth_of) = functions.tabulate, learner

    strongest = len(functions.policies) - 1

    @kernel
    def is_pupil(state: LearningState, pupil: int) -> bool:
        return state.rivals_policy == ITSELF or to_move(state) == pupil

    @subroutine
    def move_at_table(state: LearningState, states: States, pupil: int) -> int:
        if is_pupil(state, pupil):
            return choose(state, states)
        state.work_done += 1
        return by_script(state, state.rivals_policy)

    @subroutine
    def play_out(move: int, state: LearningState, states: States, determinization: int) -> float:
        ahead, seat = states[AHEAD], to_move(state)
        copy_into(ahead, state)
        seed_streams(ahead, determinization)
        redeal(ahead, seat)
        turns, ahead.work_done, worth = ahead.turns, 0, 0.0
        for _ in range(MOST_MOVES):
            apply(ahead, move)
            if ahead.ending != PLAYING:
                worth = worth_of(ahead, seat)[1]
                break
            if ahead.turns != turns:  # each turn has its own luck, however much the turns before it used
                turns = ahead.turns
                seed_streams(ahead, mix(determinization, -turns))
            if state.rivals_policy != ITSELF and to_move(ahead) == seat:  # far cheaper, and found to teach more
                move, ahead.work_done = by_script(ahead, strongest), ahead.work_done + 1
            else:
                move = move_at_table(ahead, states, seat)
        state.work_done += ahead.work_done + 12
        return worth

    @subroutine
    def take_lesson(state: LearningState, states: States, rows: NDArray[np.int64], row: int) -> tuple[int, int]:
        """Give the next free row, and the number of inputs."""
        candidates, known = describe(state, states)
        if candidates == 1:
            return row, 0
        tried, key, changing = (
            [state.candidate[place] for place in range(candidates)],
            pick(state, 1 << 62),
            ABOUT_MOVE + known,
        )
        for place in range(candidates):
            rows[row + place, PLACE] = place
            for at in range(changing + known):
                value = (
                    state.move_inputs[place * MOST_INPUTS + at] if at < changing else state.features_now[at - changing]
                )
                rows[row + place, FIRST_INPUT + at] = round(UNIT * value)
        for place in range(candidates):
            worth = 0.0
            for determinization in range(state.lesson_determinizations):
                worth += play_out(tried[place], state, states, mix(key, determinization))
            rows[row + place, WORTH] = round(UNIT * worth / state.lesson_determinizations)
        return row + candidates, changing + known

    @subroutine
    def teach(states: States, seed: int, first: int, games: int, rows: NDArray[np.int64]) -> tuple[int, list[int]]:
        """Give the games played, and then the rows filled, the inputs in each, the work done and the moves made."""
        state, row, inputs, work, made = states[0], 0, 0, 0, 0
        tabulate(states[1])
        for game in range(games):
            if row + MOST_LESSONS * MOST_CANDIDATES > len(rows):
                return game, [row, inputs, work, made]
            reset(state, states[2])
            begin(state, seed, first + game)
            set_up(state)
            lessons, state.work_done, pupil = 0, 0, (first + game) % state.players
            for _ in range(MOST_MOVES):
                if state.ending != PLAYING:
                    break
                if lessons < MOST_LESSONS and is_pupil(state, pupil) and slips(state, state.lesson_rate):
                    row, width = take_lesson(state, states, rows, row)
                    lessons, inputs = lessons + (width > 0), max(inputs, width)
                legal, made = moves(state), made + is_pupil(state, pupil)
                strays = is_pupil(state, pupil) and slips(state, straying)
                apply(state, legal[pick(state, len(legal))] if strays else move_at_table(state, states, pupil))
            work += state.work_done
        return games, [row, inputs, work, made]

    @kernel
    def play_or_teach(
        states: States, traces: Sequence[TraceStats], seed: int, first: int, rows: NDArray[np.int64]
    ) -> tuple[int, list[int]]:
        if states[0].lesson_determinizations:
            return teach(states, seed, first, rows[0, 0], rows)  # the number of games comes in the first cell
        return play_games(states, traces, seed, first, rows)

    return play_or_teach
