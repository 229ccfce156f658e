"""A small network that scores a move, as it lies in a state."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from balance.kit.chance import pick
from balance.kit.jit import kernel, subroutine
from balance.kit.records import Fixed, Ints, Scratch
from balance.kit.state import State

MOST_FEATURES, UNITS, MOST_CANDIDATES = 48, 32, 12
# Its inputs are these few about the move, then what the move changes in each feature, then the features themselves.
IS_USUAL, IS_LUCKY, LEAD_GAINED, RESULT, THREATS, FIRST_SORT = range(6)
SORTS, MARKS = 16, 24  # a move sets one of the first by its kind, and two of the others by its details
FIRST_MARK = FIRST_SORT + SORTS
ABOUT_MOVE = FIRST_MARK + MARKS
MOST_INPUTS = ABOUT_MOVE + 2 * MOST_FEATURES
# A row for each input, and then the biases and the outputs. The last unit of a row is linear.
BIASES, OUTPUTS, SIZE = MOST_INPUTS * UNITS, (MOST_INPUTS + 1) * UNITS, (MOST_INPUTS + 2) * UNITS

ITSELF = -1
PLAYING_GAMES, TAKING_LESSONS, NOTING_DEPARTURES = range(3)
_LOTS, _HUGE = 1 << 20, 1e300


class LearningState(State):
    """Its names begin with `kit_`, as a game's own cannot."""

    kit_networks: Fixed[Annotated[list[float], 2 * SIZE]]
    kit_has_network: Fixed[Annotated[Ints, 2]]
    kit_script: Fixed[Annotated[Ints, 2]]
    kit_wavering: Fixed[Annotated[list[float], 2]]
    kit_is_contest: Fixed[bool]  # one seat is the first player, and the others the second
    kit_task: Fixed[int]
    kit_lesson_rate: Fixed[float]
    kit_close_call: Fixed[float]
    kit_playouts: Fixed[int]
    kit_rivals_policy: Fixed[int]
    kit_plays_out_itself: Fixed[bool]
    kit_field: Fixed[int]
    kit_turns_played_out: Fixed[int]
    kit_kinds_of_card: Fixed[int]

    kit_work_done: Scratch[int]
    kit_candidate: Scratch[Annotated[Ints, MOST_CANDIDATES]]
    kit_features_now: Scratch[Annotated[list[float], MOST_FEATURES]]
    kit_move_inputs: Scratch[Annotated[list[float], MOST_CANDIDATES * MOST_INPUTS]]
    kit_units_now: Scratch[Annotated[list[float], UNITS]]
    kit_units: Scratch[Annotated[list[float], UNITS]]


class Player(NamedTuple):
    script: int = 0  # the number of the one whose moves it starts from
    weights: Sequence[float] = ()  # with none, it plays as that script
    wavering: float = 0.0  # up to so much is added to each move's score by lot, so that it cannot be read


class Learning(NamedTuple):
    """What `learned` plays with, and what it is being taught."""

    players: Sequence[Player] = ()  # itself, and its rivals if they are another
    rivals: int = ITSELF  # or the number of the script that it is trained to beat
    task: int = PLAYING_GAMES
    lesson_rate: float = 0.0  # the share of its decisions
    playouts: int = 0  # of each move that is tried
    plays_out_itself: bool = False  # or else its script makes its moves in them, which is far cheaper
    field: int = 0  # then the set of scripts that stand in for its rivals, if those are itself
    turns_played_out: int = 0  # if not all; and then the second player's network says what the position is worth
    close_call: float = 0.0  # a decision that it thinks so much clearer than a toss-up is half as often a lesson

    def put_into(self, state: LearningState) -> None:
        for number, (script, weights, wavering) in enumerate(self.players):
            state.kit_networks[number * SIZE : number * SIZE + len(weights)] = weights
            state.kit_has_network[number], state.kit_script[number] = int(bool(weights)), script
            state.kit_wavering[number] = wavering
        state.kit_is_contest, state.kit_rivals_policy, state.kit_task = (
            len(self.players) > 1 and not self.task,
            self.rivals,
            self.task,
        )
        state.kit_lesson_rate, state.kit_playouts = self.lesson_rate, self.playouts
        state.kit_plays_out_itself, state.kit_field = self.plays_out_itself, self.field
        state.kit_turns_played_out, state.kit_close_call = self.turns_played_out, self.close_call


@kernel
def _add_row(units: list[float], weights: list[float], at: int, value: float) -> None:
    if value != 0:
        first = at & 0x3FFF  # known to be small and positive, so that the compiler takes the row in vectors
        for unit in range(UNITS):
            units[unit] += value * weights[first + unit]


@kernel
def _take_position(state: LearningState, player: int, features: int) -> None:
    weights, first = state.kit_networks, player * SIZE
    for unit in range(UNITS):
        state.kit_units_now[unit] = weights[first + BIASES + unit]
    for feature in range(features):
        _add_row(
            state.kit_units_now,
            weights,
            first + (ABOUT_MOVE + features + feature) * UNITS,
            state.kit_features_now[feature],
        )


@kernel
def _output(state: LearningState, player: int, units: list[float]) -> float:
    first = player * SIZE + OUTPUTS & 0x3FFF
    score = units[UNITS - 1] * state.kit_networks[first + UNITS - 1]
    for unit in range(UNITS - 1):
        score += max(0.0, units[unit]) * state.kit_networks[first + unit]
    return score


@subroutine
def worth_of_position(state: LearningState, features: int) -> float:
    _take_position(state, 1, features)
    return _output(state, 1, state.kit_units_now)


@subroutine
def best_candidate(state: LearningState, player: int, candidates: int, features: int) -> tuple[int, float]:
    """Its place, and its lead over the next. A tie goes to the earlier, and so to the usual move."""
    _take_position(state, player, features)
    best, highest, second = 0, -_HUGE, -_HUGE
    for place in range(candidates):
        for unit in range(UNITS):
            state.kit_units[unit] = state.kit_units_now[unit]
        for at in range(ABOUT_MOVE + features):
            value = state.kit_move_inputs[place * MOST_INPUTS + at & 0xFFF]
            _add_row(state.kit_units, state.kit_networks, player * SIZE + at * UNITS, value)
        score = _output(state, player, state.kit_units)
        if state.kit_wavering[player] > 0:
            score += state.kit_wavering[player] * pick(state, _LOTS) / _LOTS
        best = place if score > highest else best
        highest, second = max(highest, score), max(second, min(highest, score))
    return best, highest - second
