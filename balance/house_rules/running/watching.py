"""Lets a replay look at a game in the midst of a move. Compiled code leaves this out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from balance.kit.jit import kernel

TURN_PASSES = -1  # in place of an instruction
Watcher = Callable[[int, int], None]  # of the place of an instruction, and the detail of its value or moment

_watchers: dict[int, Watcher] = {}  # not in the state, so that a policy's copies of it go unwatched


@kernel
def show(state: object, place: int, detail: int) -> None:
    if watcher := _watchers.get(id(state)):
        watcher(place, detail)


vars(show)["twin"] = lambda state, place, detail: None


@contextmanager
def watched(state: object, watcher: Watcher) -> Iterator[None]:
    _watchers[id(state)] = watcher
    try:
        yield
    finally:
        del _watchers[id(state)]
