"""Where the components of a game lie in its state. Only the kit touches this, so no card can be lost."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.jit import kernel
from balance.kit.records import Fixed, Ints, Scratch
from balance.kit.state import MAX_CARD_KINDS, MAX_PLAYERS, State

MAX_CARDS = 500  # in a game
MAX_MOVES_OFFERED = 2000
MAX_FACES = 400  # of all the dice
LARGEST = 2_000_000_000
UNROLLED = -LARGEST - 1  # a die that was left out of the last roll

_UNSEEN = N_("This reads what the seat that is choosing cannot see.")
_CHANGED = N_("Choosing a move changed the state. Only apply may do that; a policy takes its own luck from pick.")
_NO_PLACE = N_("There is nothing at this place. Is the pile empty? Places and seats count from 0.")


class Sight(IntEnum):
    EVERYONE = 0
    NO_ONE = 1
    OWNER = 2
    TEAM = 3
    OTHERS = 4


class Told(IntEnum):
    """The kit's events, which follow the game's own."""

    CARD = 0
    SHUFFLE = 1
    NUMBER = 2
    ROLL = 3


class Place:
    """A pile, or one number."""

    seen_by: int  # a set of seats
    owner: int
    is_hand: bool
    is_spread: bool
    mixes_with: int  # a hidden card can only be in the piles that have the same number here
    low: int
    high: int
    first_face: int
    faces: int


class Storage(State):
    """The lists with no length here get it from the components."""

    kit_looker: int  # a set of the one seat that is choosing, or of none
    kit_is_dealt: bool
    kit_may_lend: bool
    kit_is_on_offer: bool  # the card to lend
    kit_is_stacking: bool  # this is the set-up of a game whose face-down piles will be shuffled again
    kit_shuffles: int  # in that set-up
    kit_is_choosing: bool  # simultaneously
    kit_have_chosen: int  # a set of seats
    kit_first_chooser: int
    kit_choice: Annotated[Ints, MAX_PLAYERS]
    kit_size: Ints
    kit_number: Ints
    kit_cards: Ints  # for each pile, `kit_room` places, from the bottom up

    kit_lending: Fixed[int]
    kit_is_draft: Fixed[bool]  # the cards on offer to a seat are those of the hand that he was passed
    kit_card_detail: Fixed[Annotated[Ints, 256, np.int8]]  # for each kind of move, which detail is a card, from 1
    kit_room: Fixed[int]
    kit_kinds: Fixed[int]  # of card
    kit_first_event: Fixed[int]
    kit_move_seconds: Fixed[float]
    kit_pile: list[Place]
    kit_cell: list[Place]
    kit_face: Fixed[Annotated[Ints, MAX_FACES]]
    kit_first_number: Ints
    kit_first_pile: Fixed[Annotated[Ints, MAX_CARDS]]  # of each card in the box
    kit_first_card: Fixed[Annotated[Ints, MAX_CARDS]]
    kit_table_of: Fixed[Annotated[Ints, MAX_CARD_KINDS]]

    kit_marks: Ints  # one for each of `kit_cards`
    kit_hands_passed: Scratch[int]  # in traced games
    kit_offers: Scratch[int]
    kit_offered: Scratch[Annotated[Ints, MAX_MOVES_OFFERED]]


@kernel
def top_of(state: Storage, pile: int) -> int:
    return pile * state.kit_room + state.kit_size[pile] - 1


@kernel
def look_at(state: Storage, place: Place) -> None:
    if state.kit_looker & ~place.seen_by:
        raise RuleError(_UNSEEN)


@kernel
def touch(state: Storage) -> None:
    if state.kit_looker:
        raise RuleError(_CHANGED)


@kernel
def within(index: int, length: int) -> int:
    """As in a list, -1 is the last."""
    if not -length <= index < length:
        raise RuleError(_NO_PLACE)
    return index + length if index < 0 else index
