"""A rule in Python, with state and moves of its own, for a built-in game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from balance.kit.records import OfSeat, OfState, OwnState

USUAL = -1  # from `choose`: he makes the move that he would have made


@dataclass(frozen=True, eq=False)
class Extension:
    """Its moves are its own whole numbers, from 0. docs/rules-file.md explains each part."""

    name: str
    text: str
    state: type | None = None
    set_up: OfState[None] | None = None
    moves: OfState[list[int]] | None = None
    apply: OfSeat[None] | None = None
    choose: OfSeat[int] | None = None
    comes_first: bool = False  # while it has moves, they are the only ones
    to_move: OfState[int] | None = None  # who makes them then
    redeal: OfSeat[None] | None = None
    when: str = ""
    do: Callable[[OwnState, int, int], None] | None = None
    set: Mapping[str, Callable[[OwnState, int, int], int]] = field(default_factory=dict)
