"""The functions that make a game one that can be stepped."""

from collections.abc import Callable
from typing import Any, NamedTuple

from balance.games.toolkit.bits import as_set
from balance.games.toolkit.jit import kernel
from balance.games.toolkit.state import UNFINISHED, State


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


def winners_from(outcome: Callable[[Any], Any] | None, standing: Callable[[Any, int], int]) -> Callable[[Any], int]:
    """An `outcome` that gives a bit set. Where a game has none, the highest standing wins unless it was cut off."""
    if outcome:
        return kernel(lambda state: as_set(outcome(state)))

    @kernel
    def highest(state: State) -> int:
        best, winners = standing(state, 0), 0
        for seat in range(state.players):
            if standing(state, seat) > best:
                best, winners = standing(state, seat), 0
            winners |= (standing(state, seat) == best) << seat
        return 0 if state.ending == UNFINISHED else winners

    return highest
