"""A game of Marrakech as it stands, and its moves and events as numbers."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from balance.games.marrakech.board import CELLS
from balance.kit.jit import kernel
from balance.kit.records import Fixed, Ints, Kept, Scratch
from balance.kit.state import State

SEATS = COLOURS = 4
MAX_RUGS = 60
MAX_CARDS = 60  # in a file; a set cut from several copies of it is shorter than twice that
MAX_FACES = 20
MAX_WAYS = 48  # `any`: four directions, up to twelve steps
LANES = 12  # regions that a policy works out side by side: one for each rug, or for each stop of the die


class Phase(IntEnum):
    """Of a turn."""

    MOVE = 0
    LAY = 1
    TURN = 2
    PAY = 3  # house rules may cancel the toll


class Rotate(IntEnum):
    """When Assam is turned."""

    BEFORE = 0
    AFTER = 1
    AFTER_FORCED = 2


class TieBreak(IntEnum):
    COINS = 0
    CELLS = 1
    NONE = 2


class Told(IntEnum):
    """The events, which narration.py puts into words."""

    DREW = 0
    RUG_SHOWN = 1
    ROLLED = 2
    PLAYED = 3
    WALKED = 4
    PAID = 5
    WENT_OUT = 6
    LAID = 7
    TURNED = 8
    GAINED = 9
    HANDED = 10
    LOST_RUG = 11
    PAID_BANK = 12
    LOST_COINS = 13


class Card:
    ways: int
    way: Annotated[Ints, MAX_WAYS, np.int8]  # each is `way_of(direction, steps)`


class Rules:
    uses_cards: bool
    may_roll: bool
    cover_own: bool
    bankrupt_stays: bool
    rotate: int
    tie_break: int
    rugs: int
    hand: int
    turn_time: int
    toll_time: int
    coins: Annotated[Ints, SEATS]
    faces: int
    die: Annotated[Ints, MAX_FACES]
    distances: int  # the die again, as its distinct distances, likeliest first, and how many faces show each
    distance: Annotated[Ints, MAX_FACES]
    faces_showing: Annotated[Ints, MAX_FACES]
    set_size: int
    card_set: Annotated[Ints, 2 * MAX_CARDS, np.int8]
    # For a player whose number of rugs a house rule has changed: the whole file, and the cards with no dot.
    file_size: int
    file_set: Annotated[Ints, MAX_CARDS, np.int8]
    undotted_size: int
    undotted_set: Annotated[Ints, MAX_CARDS, np.int8]
    cards: Annotated[list[Card], MAX_CARDS]


class Player:
    coins: int
    cells: int  # visible, in any of his colours
    rugs_left: int
    rugs_to_lay: int  # when he next lays, which a house rule's effect may change
    next_colour: int
    first_colour_left: int  # with two players, among the rugs under the top one
    held: int
    draws_left: int
    pile_size: int
    hand: Annotated[Ints, MAX_RUGS, np.int8]
    pile: Annotated[Ints, 2 * MAX_CARDS, np.int8]  # in no order: a draw takes any


class Notes:
    stops: Annotated[Ints, CELLS]
    walks: Annotated[Ints, 1]


class Plan:
    """A planner's scratch paper: the next player's stops, and the rugs that he could lay."""

    stop: Annotated[Ints, LANES]
    toll_before: Annotated[Ints, LANES]
    rug: Annotated[Ints, LANES]
    region: Annotated[Ints, LANES]
    worth: Annotated[Ints, LANES]


class MarrakechState(State):
    phase: int
    pose: int
    still_in: int
    laying: int  # those still in who have a rug left
    colour: Annotated[Ints, COLOURS]  # visible cells; with two players, seat s has colours s and s + 2
    charging: int  # the visible cells of players still in
    whole_across: int  # rugs with both halves visible
    whole_down: int
    tolls: int
    owed: int  # while house rules may cancel it
    more_rugs: int  # in this turn, after the one that he is to lay
    player: Kept[Annotated[list[Player], SEATS]]
    rules: Fixed[Rules]

    # A policy's scratch paper.
    flood: Scratch[Annotated[Ints, LANES]]
    cost: Scratch[Annotated[Ints, 4]]
    plan: Scratch[Plan]

    notes: Scratch[Notes]
    paid_by: Scratch[Annotated[Ints, SEATS]]  # in traced games


@kernel
def way_of(direction: int, steps: int) -> int:
    """A move with the die is a way of no steps."""
    return direction | steps << 2


@kernel
def card_move(card: int, way: int) -> int:
    return way | card << 6


@kernel
def direction_of(move: int) -> int:
    return move & 3


@kernel
def steps_of(move: int) -> int:
    return move >> 2 & 15


@kernel
def card_of(move: int) -> int:
    return move >> 6
