"""From a seat to its policy's move, for any game."""

from collections.abc import Callable, Sequence

from balance.kit.chance import slips
from balance.kit.jit import kernel
from balance.kit.records import OfSeat, OfState
from balance.kit.state import State
from balance.loading.functions import RuleFunctions

Chooser = OfState[int]
Dispatch = OfSeat[int]  # a state and a policy's number
Decider = Callable[..., int]  # a state, a spare one to think with, and all the states for one who needs more


def dispatcher(policies: Sequence[Chooser], number: int = 0) -> Dispatch:
    """A chain of tests on the policy's number, since a function passed as an argument defeats the disk cache."""
    this = policies[number]
    if number == len(policies) - 1:
        return kernel(lambda state, policy: this(state))
    later = dispatcher(policies, number + 1)
    return kernel(lambda state, policy: this(state) if policy == number else later(state, policy))


@kernel
def policy_now(state: State, seat: int) -> int:
    """The seat's policy, or `random`, which is number 0, when he makes a mistake."""
    rate = state.mistake_rate[seat & 15]  # the mask spares compiled code a test for a negative index
    return 0 if rate > 0 and slips(state, rate) else state.policy[seat & 15]


def scripted_decider(functions: RuleFunctions, dispatch: Dispatch) -> Decider:
    to_move = functions.to_move
    return kernel(lambda state, spare, states=None: dispatch(state, policy_now(state, to_move(state))))
