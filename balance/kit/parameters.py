"""A policy's parameters are the arguments of its function that have a number as their default."""

import inspect
from collections.abc import Callable
from typing import NamedTuple

from balance.kit.jit import kernel
from balance.kit.records import OfState
from balance.kit.state import MAX_PARAMETERS, State
from balance.kit.values import Number, Switch, Value, Whole

MOST_FOR_ONE = 4
_LARGEST = 10**9
_KINDS: dict[type, Value] = {bool: Switch(), int: Whole(-_LARGEST, _LARGEST), float: Number(-_LARGEST, _LARGEST)}


class Parameter(NamedTuple):
    policy: str
    name: str
    default: float

    @property
    def value(self) -> Value:
        return _KINDS[type(self.default)]


def parameters_of(policy: str, choose: Callable[..., int]) -> list[Parameter]:
    found: list[Parameter] = []
    arguments = (
        inspect.signature(choose, follow_wrapped=False).parameters.values() if inspect.isfunction(choose) else ()
    )
    for argument in list(arguments)[1 : 1 + MOST_FOR_ONE]:
        is_number = type(argument.default) in _KINDS and abs(argument.default) <= _LARGEST
        if not is_number or argument.kind != argument.POSITIONAL_OR_KEYWORD:
            break
        found.append(Parameter(policy, argument.name, argument.default))
    return found


def _reader(slot: int, default: float, to_move: OfState[int]) -> Callable[[State], float]:
    kind = type(default)
    return kernel(lambda state: kind(state.kit_seat_parameters[to_move(state) * MAX_PARAMETERS + slot]))


def with_parameters(choose: Callable[..., int], slots: dict[int, Parameter], to_move: OfState[int]) -> OfState[int]:
    """`choose`, given the values of the seat that is to move."""
    a, b, c, d = ([_reader(slot, each.default, to_move) for slot, each in slots.items()] * MOST_FOR_ONE)[:MOST_FOR_ONE]
    callers: list[OfState[int]] = [
        lambda state: choose(state, a(state)),
        lambda state: choose(state, a(state), b(state)),
        lambda state: choose(state, a(state), b(state), c(state)),
        lambda state: choose(state, a(state), b(state), c(state), d(state)),
    ]
    vars(caller := kernel(callers[len(slots) - 1]))["__wrapped__"] = choose
    return caller
