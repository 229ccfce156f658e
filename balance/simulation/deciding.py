"""From a seat to its policy's move, for any game."""

from collections.abc import Callable
from typing import Any

from balance.kit.chance import pick, slips
from balance.kit.jit import inline, kernel
from balance.kit.state import State
from balance.simulation.functions import RuleFunctions

Chooser = Callable[[Any], int]
Dispatch = Callable[[Any, int], int]  # a state and a policy's number
Decider = Callable[[Any, Any], int]  # a state and a spare one to think with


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
        return inline(lambda state, policy: this(state))
    later = dispatcher(policies, number + 1)
    return inline(lambda state, policy: this(state) if policy == number else later(state, policy))


@kernel
def policy_now(state: State, seat: int) -> int:
    """The seat's policy, or `random`, which is number 0, when he makes a mistake."""
    rate = state.mistake_rate[seat & 15]  # the mask spares compiled code a test for a negative index
    return 0 if rate > 0 and slips(state, rate) else state.policy[seat & 15]


def scripted_decider(steps: RuleFunctions, dispatch: Dispatch) -> Decider:
    to_move = steps.to_move
    return inline(lambda state, spare: dispatch(state, policy_now(state, to_move(state))))
