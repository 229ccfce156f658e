"""Marks the functions that compiled code may call. Called from Python, each stays plain Python."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from enum import Enum
from functools import wraps
from typing import Any, ClassVar, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., object])
Number = TypeVar("Number", bound=int)


class Way(Enum):
    KERNEL, SUBROUTINE, CHECKED, OVERRIDABLE, ASIDE = range(5)


unregistered: list[tuple[Callable[..., object], Way]] = []  # Numba is not imported until something is compiled


def _marked(function: F, way: Way) -> F:
    if "compiled_as" not in vars(function):
        vars(function)["compiled_as"] = way
        unregistered.append((function, way))
    return function


def kernel(function: F) -> F:
    """Small, and copied into each caller."""
    return _marked(function, Way.KERNEL)


def subroutine(function: F) -> F:
    """Large or seldom run, so that the compiler need not copy it into every caller."""
    return _marked(function, Way.SUBROUTINE)


def aside(function: F) -> F:
    """Not run in most games, so never copied into a caller, whose registers it would take."""
    return _marked(function, Way.ASIDE)


def checked(function: F) -> F:
    """A subroutine that raises as Python does on a bad index or a division by zero."""
    return _marked(function, Way.CHECKED)


def only_in_python(function: F) -> F:
    """A check on a state that compiled code leaves out."""
    vars(function)["twin"] = lambda *given: None
    return kernel(function)


def overridable(usual: F) -> F:
    """A kernel whose first argument is a state. A subclass of the state that has a `__mark__` may replace it."""
    overrides: dict[str, Callable[..., object]] = {}

    @wraps(usual)
    def call(state: object, *given: object, **named: object) -> object:
        return overrides.get(getattr(state, "__mark__", ""), usual)(state, *given, **named)

    vars(call)["overrides"] = overrides
    return cast(F, _marked(call, Way.OVERRIDABLE))


def override(function: Callable[..., object], mark: str, replacement: Callable[..., object]) -> None:
    vars(function)["overrides"][mark] = replacement


def version_for(function: Callable[..., object], marks: Container[str]) -> Callable[..., object]:
    """Of an `overridable` one, what is compiled for a state with these marks."""
    own = vars(function)
    found = (each for mark, each in own.get("overrides", {}).items() if mark in marks)
    return next(found, own["__wrapped__"] if "overrides" in own else function)


def never(state: object) -> bool:
    """Where `overridable(never)` is not replaced, the code that depends on it is not compiled."""
    return False


def seldom(holds: bool) -> bool:
    """A test that fails in most games. The compiler then puts what depends on it out of the way."""
    return holds


def lookup(table: Mapping[Number, int]) -> Callable[[int], int]:
    """A table as a kernel. Its keys are from 0 to 63, and what it lacks is 0."""
    values = np.zeros(64, np.int64)
    values[list(table)] = list(table.values())
    return kernel(lambda key: int(values[key & 63]))


class View:
    """A window on a state, whose methods compiled code can call: `length` of something, from number `first`."""

    __slots__ = ("first", "length", "state")
    kinds: ClassVar[list[type["View"]]] = []

    def __init_subclass__(cls, is_base: bool = False) -> None:
        View.kinds += [] if is_base else [cls]

    def __init__(self, state: Any, first: int, length: int) -> None:
        self.state, self.first, self.length = state, first, length


def sequence(items: Iterable[int]) -> Sequence[int]:
    """A kind of move is called, so one that lacks its details is refused. Compiled, nothing is copied."""
    return [item() if callable(item) else item for item in items]
