"""The functions that make a game one that can be stepped."""

from collections.abc import Callable
from typing import Any, NamedTuple

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.jit import kernel
from balance.kit.state import UNFINISHED, State

_NOT_SEATS = N_("outcome must give a list of the winners' seats, from 0 to {last}, not {value}.")


class RuleFunctions(NamedTuple):
    """The functions of a game that the loops call. `Game` says what each does."""

    set_up: Callable[[Any], None]
    to_move: Callable[[Any], int]
    moves: Callable[[Any], list[int]]
    has_choice: Callable[[Any], bool]
    apply: Callable[[Any, int], None]
    redeal: Callable[[Any, int], None]
    outcome: Callable[[Any], int]
    standing: Callable[[Any, int], int]
    measure: Callable[[Any], tuple[int, ...]]
    watch: Callable[[Any], None]
    review: Callable[[Any], tuple[int, ...]]


@kernel
def _seats_in(seats: list[int], players: int) -> int:
    found = 0
    for seat in seats:
        if not 0 <= seat < players:
            raise RuleError(_NOT_SEATS, 0, players - 1, seat)
        found |= 1 << seat
    return found


def winners_from(outcome: Callable[[Any], Any] | None, standing: Callable[[Any, int], int]) -> Callable[[Any], int]:
    """An `outcome` that gives a bit set. Where a game has none, the highest standing wins unless it was cut off."""
    if outcome:
        return kernel(lambda state: _seats_in(outcome(state), state.players))

    @kernel
    def highest(state: State) -> int:
        best, winners = standing(state, 0), 0
        for seat in range(state.players):
            if standing(state, seat) > best:
                best, winners = standing(state, seat), 0
            winners |= (standing(state, seat) == best) << seat
        return 0 if state.ending == UNFINISHED else winners

    return highest
