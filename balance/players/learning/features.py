"""The numbers by which `learned` knows a position, where a game offers none of its own."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from balance.kit.game import Game
from balance.kit.jit import subroutine
from balance.kit.records import Lifetime, OfSeat, fields
from balance.kit.state import MAX_PLAYERS, State
from balance.kit.tabletop.components import NumberPart, Tabletop
from balance.loading.registry import source_of
from balance.players.learning.network import MOST_FEATURES

SEATS_SEEN = 4  # his own, and the next three
LONGEST_ROW = 16
_NUMBERS = (int, bool, float)


def _seats(game: Game) -> list[str]:
    return [f"(seat + {step}) % state.players" for step in range(min(SEATS_SEEN, game.players[-1]))]


def _of_components(game: Game, layout: type[Tabletop]) -> Iterator[str]:
    for part in layout.kit_parts.values():
        for seat in _seats(game) if part.for_each else ["0"]:
            for offset in range(min(LONGEST_ROW, part.length)):
                place = f"{part.first + offset} + {part.length} * ({seat})"
                yield f"state.kit_number[{place}]" if isinstance(part, NumberPart) else f"state.kit_size[{place}]"
    for name, column in layout.kit_columns.items():
        for part in layout.kit_parts.values() if column.kind in _NUMBERS else ():
            if part.holds_cards:
                yield f"total(state, {part.first} + {'seat' if part.for_each else 0}, state.{name})"


def _of_fields(game: Game) -> Iterator[str]:
    for name, field in fields(game.state).items():
        if (
            name in fields(State)
            or name.startswith("kit_")
            or field.lifetime > Lifetime.KEPT
            or field.kind not in _NUMBERS
        ):
            continue
        if field.length is None:
            yield f"state.{name}"
        elif field.length in (MAX_PLAYERS, game.players[-1]):
            yield from (f"state.{name}[{seat}]" for seat in _seats(game))
        elif field.length <= LONGEST_ROW:  # a square may hold a seat's mark, from 1, and his own is not a rival's
            yield from (f"mark(state.{name}[{at}], seat, state.players)" for at in range(field.length))
            yield from (f"state.{name}[{at}] == seat + 1" for at in range(field.length))


@subroutine
def _mark(value: float, seat: int, players: int) -> float:
    """With seats counted on from his own, so that a position looks the same from every seat."""
    return 1.0 * ((value - 1 - seat) % players if 1 <= value <= players else value)


@subroutine
def _total(state: Tabletop, pile: int, column: list[float]) -> float:
    total = 0.0
    for at in range(pile * state.kit_room, pile * state.kit_room + state.kit_size[pile]):
        total += column[state.kit_cards[at]]
    return total


def features_of(game: Game) -> OfSeat[Any]:
    """They are read from a copy in which all that is hidden has been dealt again, and so tell nothing of that."""
    if (own := game.features) and source_of(game):  # compiled code cannot go through a tuple of ints and floats
        return subroutine(lambda state, seat: np.array(own(state, seat), np.float64))
    if own:
        return own
    standings = [f"standing(state, {seat})" for seat in _seats(game)]
    parts = _of_components(game, game.state) if issubclass(game.state, Tabletop) else ()
    terms = islice(["seat", *standings, *_of_fields(game), *parts], MOST_FEATURES)
    names: dict[str, Any] = {"standing": game.standing, "total": _total, "mark": _mark, "__name__": __name__}
    source = f"lambda state, seat: ({''.join(f'1.0 * ({term}), ' for term in terms)})"
    return subroutine(eval(source, names))  # type: ignore[no-any-return]
