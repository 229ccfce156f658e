"""Cards, bundles and moves, each as one int.

A card is 64 * kind + province, and a function card's province is 0. A *bundle* is some location cards of one province:
a count for each of the five kinds, a byte each.
"""

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import reduce
from operator import or_

from balance.games.china.cards import LOCATIONS, NO_KIND, Kind
from balance.kit.bits import all_below, count, lowest, members_of, set_of
from balance.kit.jit import kernel, lookup, subroutine


class Action(IntEnum):
    """What a move does. A lone ride is a trip with an empty bundle."""

    TRIP = 0
    SHIP = 1
    REACT = 2
    LET_PASS = 3
    DRAW = 4
    ROLL = 5
    STEP = 6
    ACT = 7
    LAST_CARD = 8
    SKIP = 9
    PASS = 10
    SWAP = 11
    TOSS = 12
    INSTEAD = 13


class Way(IntEnum):
    """To a province. The rides are in the order of their cards in Kind."""

    STAY = 0
    WALK = 1
    PLANE = 2
    RAIL = 3
    BUS = 4
    CRUISE = 5


RIDE, WAYS = Way.PLANE, len(Way)  # the first way that needs a transport card, and how many ways there are


@kernel
def transport_for(way: int) -> int:
    return Kind.PLANE + way - RIDE if way >= RIDE else NO_KIND


@kernel
def way_by(transport: int) -> int:
    return RIDE + transport - Kind.PLANE


@kernel
def card_of(kind: int, province: int) -> int:
    return kind << 6 | province


@kernel
def kind_of(card: int) -> int:
    return card >> 6 & 31


@kernel
def province_of(card: int) -> int:
    return card & 63


@kernel
def one(kind: int) -> int:
    """A bundle of one card."""
    return 1 << 8 * kind


@kernel
def copies_in(bundle: int, kind: int) -> int:
    return bundle >> 8 * kind & 0xFF


@kernel
def cards_in(bundle: int) -> int:
    """The product adds up all five bytes in the fifth."""
    return bundle * 0x0101010101 >> 32 & 0xFF


@kernel
def first_kind_in(bundle: int) -> int:
    return lowest(bundle) >> 3


def filter_for(kinds: int) -> int:
    """For `part_of`."""
    return sum(0xFF << 8 * kind for kind in members_of(kinds & LOCATIONS))


@kernel
def part_of(bundle: int, kinds_filter: int) -> int:
    return bundle & kinds_filter


def partner_tables(partners: Mapping[Kind, int], companions: int) -> tuple[Callable[[int], int], ...]:
    """For a set of kinds held: the filter for its companions' partners, and the kinds that have a partner in it."""
    first, kinds = lowest(companions), all_below(count(companions))  # they are next to each other in Kind

    def of_any(held: int) -> int:
        return reduce(or_, (partners[Kind(kind)] for kind in members_of(held)), 0)

    filters = lookup({held: filter_for(of_any(held << first)) for held in range(kinds + 1)})
    partnered = lookup({held: set_of(*(kind for kind in partners if partners[kind] & held)) for held in range(32)})
    return kernel(lambda held: filters(held >> first & kinds)), kernel(lambda held: partnered(held & LOCATIONS))


@kernel
def move_of(action: int, kind: int, target: int, way: int, load: int) -> int:
    """`kind` is a companion or an action card, `target` a province or a rival.

    `load` is a trip's bundle, a number of gates, or up to two cards from `loaded`.
    """
    return action | kind << 4 | target << 9 | way << 15 | load << 18


@kernel
def loaded(load: int, card: int) -> int:
    return load << 12 | card + 1


@kernel
def top_card(load: int) -> int:
    return (load & 0xFFF) - 1


@kernel
def under_top(load: int) -> int:
    return load >> 12


@kernel
def action_of(move: int) -> int:
    return move & 15


@kernel
def kind_in(move: int) -> int:
    return move >> 4 & 31


@kernel
def target_of(move: int) -> int:
    return move >> 9 & 63


@kernel
def way_of(move: int) -> int:
    return move >> 15 & 7


@kernel
def load_of(move: int) -> int:
    return move >> 18


@kernel
def is_ride(play: int) -> bool:
    return way_of(play) >= RIDE


@kernel
def bundle_of(play: int) -> int:
    """The location cards of a trip or a shipment by kind, whatever their provinces."""
    load = load_of(play)
    if action_of(play) == Action.TRIP:
        return load
    return one(kind_of(top_card(load))) * (2 if under_top(load) else 1)  # two partners are always of one kind


@kernel
def cards_laid(play: int) -> int:
    return cards_in(bundle_of(play)) + is_ride(play) + (kind_in(play) != NO_KIND)


@subroutine
def cards_of(play: int) -> list[int]:
    """Of an action, only those that it gives."""
    kinds = (transport_for(way_of(play)), NO_KIND if action_of(play) == Action.ACT else kind_in(play))
    cards = [card_of(kind, 0) for kind in kinds if kind != NO_KIND]
    load = load_of(play)
    while load:
        if action_of(play) == Action.TRIP:
            cards.append(card_of(first_kind_in(load), target_of(play)))
            load -= one(first_kind_in(load))
        else:
            cards.append(top_card(load))
            load = under_top(load)
    return cards
