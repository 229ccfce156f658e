"""Lets a replay look at a game in the midst of a move. Compiled code leaves this out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum

from balance.kit.jit import kernel


class Note(IntEnum):
    TURN_PASSES = 0
    RULE_BEGINS = 1  # the rule, and the seat
    RULE_ENDS = 2  # the same
    VALUE_SET = 3  # the same, the value's place among the points, the rival, the detail, and the old and new number
    EVENT_TURNED = 4  # the rule, and the card's place among its events


Watcher = Callable[[int, Sequence[float]], None]

_watchers: dict[int, Watcher] = {}  # not in the state, so that a policy's copies of it go unwatched


@kernel
def show(state: object, note: int, numbers: Sequence[float]) -> None:
    if watcher := _watchers.get(id(state)):
        watcher(note, numbers)


vars(show)["twin"] = lambda state, note, numbers: None


@contextmanager
def watched(state: object, watcher: Watcher) -> Iterator[None]:
    _watchers[id(state)] = watcher
    try:
        yield
    finally:
        del _watchers[id(state)]
