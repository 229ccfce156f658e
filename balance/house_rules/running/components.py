"""What a program does to a game's components. Whatever numbers it is given, nothing is lost or overrun."""

from collections.abc import Callable

from balance.kit.bits import has
from balance.kit.state import NOBODY
from balance.kit.tabletop import numbers, piles
from balance.kit.tabletop.storage import UNROLLED, Storage


def set_number(state: Storage, cell: int, value: int) -> None:
    place = state.kit_cell[cell]
    numbers.set_cell(state, cell, max(place.low, min(place.high, value)))


def roll_dice(state: Storage, first: int, dice: int, rolled: int, kept: int) -> None:
    """So many of them, but for a set that is kept. The rest are put aside."""
    for die in range(dice):
        if die >= rolled:
            state.kit_number[first + die] = UNROLLED
        elif not has(kept, die):
            numbers.roll_cells(state, first + die, 1)


def sort_dice(state: Storage, first: int, dice: int) -> None:
    faces = state.kit_number
    for top in range(first + 1, first + dice):
        at = top
        while at > first and faces[at - 1] < faces[at]:
            faces[at - 1], faces[at], at = faces[at], faces[at - 1], at - 1


def deal_card(state: Storage, source: int, target: int) -> int:
    return piles.deal(state, source, target, 1, 1) if state.kit_size[source] else NOBODY


def put_card(state: Storage, card: int, source: int, target: int) -> bool:
    is_there = piles.find(state, source, card) >= 0
    if is_there:
        piles.put(state, card, source, target, False)
    return is_there


def place_of_card(state: Storage, card: int, pile: int) -> int:
    """From 1 at the bottom, or 0."""
    return max(0, piles.find(state, pile, card) - pile * state.kit_room + 1)


def shuffle_in(state: Storage, source: int, target: int, keep: int) -> None:
    if source != target:
        piles.put_all(state, source, target, keep)
    piles.shuffle_openly(state, target)


def swap_piles(state: Storage, one: int, other: int) -> None:
    held = state.kit_size[other]
    piles.put_all(state, one, other, 0)
    piles.put_all(state, other, one, state.kit_size[other] - held)


FUNCTIONS: tuple[Callable[..., object], ...] = (
    *(set_number, roll_dice, sort_dice),
    *(deal_card, put_card, place_of_card, shuffle_in, swap_piles),
)
