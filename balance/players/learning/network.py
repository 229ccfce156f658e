"""A small network that scores a move, as it lies in a state."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from balance.kit.jit import kernel
from balance.kit.records import Fixed, Ints, Scratch
from balance.kit.state import State

MOST_FEATURES, UNITS, MOST_CANDIDATES = 48, 32, 12
# Its inputs are these few about the move, then what the move changes in each feature, then the features themselves.
IS_USUAL, IS_LUCKY, LEAD_GAINED, RESULT, THREATS, FIRST_SORT = range(6)
SORTS = 13
ABOUT_MOVE = FIRST_SORT + SORTS
MOST_INPUTS = ABOUT_MOVE + 2 * MOST_FEATURES
# A row for each input, and then the biases and the outputs. The last unit of a row is linear.
BIASES, OUTPUTS, SIZE = MOST_INPUTS * UNITS, (MOST_INPUTS + 1) * UNITS, (MOST_INPUTS + 2) * UNITS

ITSELF = -1


class LearningState(State):
    networks: Fixed[Annotated[list[float], 2 * SIZE]]
    has_network: Fixed[Annotated[Ints, 2]]  # with none, it plays as the strongest script
    is_contest: Fixed[bool]  # one seat has the first network, and the others the second
    lesson_rate: Fixed[float]
    lesson_determinizations: Fixed[int]
    rivals_policy: Fixed[int]  # in the lessons: a script's number, or ITSELF

    work_done: Scratch[int]
    candidate: Scratch[Annotated[Ints, MOST_CANDIDATES]]
    features_now: Scratch[Annotated[list[float], MOST_FEATURES]]
    move_inputs: Scratch[Annotated[list[float], MOST_CANDIDATES * MOST_INPUTS]]
    units_now: Scratch[Annotated[list[float], UNITS]]
    units: Scratch[Annotated[list[float], UNITS]]


class Learning(NamedTuple):
    """What `learned` plays with, and what it is being taught."""

    networks: Sequence[list[float]] = ()  # its own, and its rivals' if theirs is another
    lesson_rate: float = 0.0
    determinizations: int = 0  # of each lesson
    rivals: int = ITSELF  # or the number of the script that it is trained to beat

    def put_into(self, state: LearningState) -> None:
        for number, network in enumerate(self.networks):
            state.networks[number * SIZE : number * SIZE + len(network)] = network
            state.has_network[number] = int(bool(network))
        state.is_contest = len(self.networks) > 1
        state.lesson_rate, state.lesson_determinizations = self.lesson_rate, self.determinizations
        state.rivals_policy = self.rivals


@kernel
def _add_row(units: list[float], weights: list[float], at: int, value: float) -> None:
    if value != 0:
        for unit in range(UNITS):
            units[unit] += value * weights[(at + unit) & 0xFFFF]


@kernel
def best_candidate(state: LearningState, network: int, candidates: int, features: int) -> int:
    """Its place. A tie goes to the earlier, and so to the usual move."""
    weights, first, changing = state.networks, network * SIZE, ABOUT_MOVE + features
    for unit in range(UNITS):
        state.units_now[unit] = weights[first + BIASES + unit]
    for feature in range(features):
        _add_row(state.units_now, weights, first + (changing + feature) * UNITS, state.features_now[feature])
    best, highest = 0, 0.0
    for place in range(candidates):
        for unit in range(UNITS):
            state.units[unit] = state.units_now[unit]
        for at in range(changing):
            _add_row(state.units, weights, first + at * UNITS, state.move_inputs[place * MOST_INPUTS + at])
        score = state.units[UNITS - 1] * weights[first + OUTPUTS + UNITS - 1]
        for unit in range(UNITS - 1):
            score += max(0.0, state.units[unit]) * weights[first + OUTPUTS + unit]
        if place == 0 or score > highest:
            best, highest = place, score
    return best
