"""The loops that serve every game, written once as factories."""

from collections.abc import Callable
from typing import Any, NamedTuple

from balance.games.toolkit.chance import mix, pick, seed_streams, slips
from balance.games.toolkit.jit import glue, kernel
from balance.games.toolkit.state import NEVER, PLAYING, STALLED, State

MAX_MOVES = 10_000_000  # a game whose clock stands still would otherwise never be cut off
COLUMNS = ("ending", "turns", "clock", "first_out_clock", "winners")
_FIRST_MEASURE = len(COLUMNS)

Chooser = Callable[[Any], int]
Dispatch = Callable[[Any, int], int]  # a state and a policy's number
Decider = Callable[[Any, Any], int]  # a state and a spare one to think with


class Steps(NamedTuple):
    """The functions of a game that the loops call. `Game` says what each does."""

    set_up: Callable[[Any], None]
    to_move: Callable[[Any], int]
    moves: Callable[[Any], list[int]]
    apply: Callable[[Any, int], None]
    redeal: Callable[[Any, int], None]
    outcome: Callable[[Any], int]
    standing: Callable[[Any, int], int]
    measure: Callable[[Any], tuple[int, ...]]
    watch: Callable[[Any], None]
    review: Callable[[Any], tuple[int, ...]]


def uniform_policy(moves: Callable[[Any], list[int]]) -> Chooser:
    @kernel
    def any_move(state: State) -> int:
        legal = moves(state)
        return legal[pick(state, len(legal))]

    return any_move


def dispatcher(policies: list[Chooser], number: int = 0) -> Dispatch:
    """A chain of tests on the policy's number, since a function passed as an argument defeats the disk cache."""
    this = policies[number]
    if number == len(policies) - 1:
        return glue(lambda state, policy: this(state))
    later = dispatcher(policies, number + 1)
    return glue(lambda state, policy: this(state) if policy == number else later(state, policy))


@kernel
def policy_now(state: State, seat: int) -> int:
    """The seat's policy, or `random`, which is number 0, when he makes a mistake."""
    rate = state.mistake_rate[seat]
    return 0 if rate > 0 and slips(state, rate) else state.policy[seat]


def scripted_decider(steps: Steps, dispatch: Dispatch) -> Decider:
    to_move = steps.to_move
    return glue(lambda state, spare: dispatch(state, policy_now(state, to_move(state))))


@kernel
def begin(state: State, seed: int, index: int) -> None:
    """Game `index` depends on nothing that was played before it."""
    seed_streams(state, mix(seed, index))
    state.seat = state.turns = state.clock = state.logged = 0
    state.ending = PLAYING
    state.first_out_clock = NEVER


@kernel
def write_result(state: State, winners: int, rows: Any, column: int) -> None:
    rows[0, column] = STALLED if state.ending == PLAYING else state.ending
    rows[1, column] = state.turns
    rows[2, column] = state.clock
    rows[3, column] = state.first_out_clock
    rows[4, column] = winners


@kernel
def write_values(values: tuple[int, ...], rows: Any, first_row: int, column: int) -> None:
    for offset in range(len(values)):
        rows[first_row + offset, column] = values[offset]


def batch_loop(steps: Steps, decide: Decider) -> Callable[..., None]:
    set_up, apply, outcome, measure = steps.set_up, steps.apply, steps.outcome, steps.measure

    @glue
    def play_games(states: Any, seed: int, first: int, rows: Any, rematch: bool) -> None:
        """Fill one column of `rows` for each game. A rematch has the same deal and other luck after it."""
        state, spare = states[0], states[1]
        for column in range(rows.shape[1]):
            begin(state, seed, first + column)
            set_up(state)
            if rematch:
                seed_streams(state, state.dice_stream)
            for _ in range(MAX_MOVES):
                if state.ending != PLAYING:
                    break
                apply(state, decide(state, spare))
            write_result(state, outcome(state), rows, column)
            write_values(measure(state), rows, _FIRST_MEASURE, column)

    return play_games
