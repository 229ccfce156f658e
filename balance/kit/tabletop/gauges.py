"""What a report follows through a game of components, unless the game says otherwise."""

from collections.abc import Callable
from typing import Any

from balance.kit.game import Game
from balance.kit.jit import kernel, subroutine
from balance.kit.metrics import HAND, HAND_LABEL, MAX_GAUGES, Gauge
from balance.kit.tabletop.components import Board, NumberPart, PilePart, Tabletop
from balance.kit.tabletop.storage import Storage


def _hands(firsts: tuple[int, ...]) -> tuple[Callable[[Storage, int], list[int]], Gauge]:
    @subroutine
    def hand(state: Storage, seat: int) -> list[int]:
        cards = [0][:0]
        for first in firsts:
            bottom = (first + seat) * state.kit_room
            for at in range(bottom, bottom + state.kit_size[first + seat]):
                cards.append(state.kit_cards[at] + 0)
        return cards

    @kernel
    def size(state: Storage, seat: int) -> int:
        cards = 0
        for first in firsts:
            cards += state.kit_size[first + seat]
        return cards

    return hand, Gauge(HAND, HAND_LABEL, size)


def _total_of(part: NumberPart[object]) -> Gauge:
    first, length, step = part.first, part.length, part.length * part.for_each

    @kernel
    def total(state: Storage, seat: int) -> int:
        found = 0
        for cell in range(first + seat * step, first + seat * step + length):
            found += state.kit_number[cell]
        return found

    return Gauge(part.name, part.label or part.name.replace("_", " "), total)


def followed(game: Game, layout: type[Tabletop]) -> dict[str, Any]:
    """Its hands; then its own gauges, or else its tracks, or else its counters."""
    parts = layout.kit_parts.values()
    numbers = [part for part in parts if isinstance(part, NumberPart) and not part.faces and part.name != HAND]
    numbers = [part for part in numbers if not (isinstance(part, Board) and part.loop)]  # which has no mean
    tracks = [part for part in numbers if part.for_each]
    gauges = [*game.gauges]
    if not any(gauge.is_drawn for gauge in gauges):
        gauges += map(_total_of, (tracks or numbers)[: MAX_GAUGES - 1])
    firsts = tuple(part.first for part in parts if isinstance(part, PilePart) and part.is_hand)
    if game.hand or not firsts:
        return {"gauges": gauges}
    hand, size = _hands(firsts)
    return {"hand": hand, "gauges": [size, *gauges]}
