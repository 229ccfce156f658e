"""From a seat to its policy's move, for any game."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from balance.kit.chance import slips
from balance.kit.jit import kernel
from balance.kit.records import OfSeat
from balance.kit.state import State
from balance.loading.functions import RuleFunctions

T = TypeVar("T")
Dispatch = OfSeat[int]  # a state and a policy's number
Decider = Callable[..., int]  # a state, a spare one to think with, and all the states for one who needs more


def dispatcher(functions: Sequence[Callable[..., T]], number: int = 0) -> Callable[..., T]:
    """A chain of tests on the function's number, since a function passed as an argument defeats the disk cache."""
    this = functions[number]
    if number == len(functions) - 1:
        return kernel(lambda state, which, *more: this(state, *more))
    later = dispatcher(functions, number + 1)
    return kernel(lambda state, which, *more: this(state, *more) if which == number else later(state, which, *more))


@kernel
def policy_now(state: State, seat: int) -> int:
    """The seat's policy, or `random`, which is number 0, when he makes a mistake."""
    rate = state.mistake_rate[seat & 15]  # the mask spares compiled code a test for a negative index
    return 0 if rate > 0 and slips(state, rate) else state.policy[seat & 15]


def scripted_decider(functions: RuleFunctions, dispatch: Dispatch) -> Decider:
    to_move = functions.to_move
    return kernel(lambda state, spare, states=None: dispatch(state, policy_now(state, to_move(state))))
