"""A game of 《桌遊識中國》 as it stands."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from balance.games.china.cards import NO_KIND
from balance.games.china.packing import WAYS
from balance.kit.records import Fixed, Ints, Kept, Scratch
from balance.kit.state import MAX_PLAYERS, State

MAX_PROVINCES = 60
MAX_DECK = 2500
MAX_OF_A_PROVINCE = 250  # so that a bundle's count fits a byte
MAX_ASIDE = 100


class Phase(IntEnum):
    """What the game is waiting for."""

    CHOOSING = 0
    AFTER_ROLL = 1
    SKIPPING = 2
    STEPPING = 3
    REACTING = 4
    OVER_LIMIT = 5
    ATTACKING = 6  # house rules may cancel a card that was played against someone


class Told(IntEnum):
    """The events, which narration.py puts into words."""

    DEALT = 0
    DREW = 1
    PENALISED = 2
    RESHUFFLED = 3
    SKIPPED = 4
    ROLLED = 5
    MOVED = 6
    SET_OUT = 7
    SHIPPED = 8
    LAID = 9
    BLOCKED = 10
    DISCARDED = 11
    GATED = 12
    WALLED = 13
    LOOKED = 14
    ANSWERED = 15
    FAILED = 16
    GAVE = 17
    TOOK = 18
    WENT_OUT = 19
    PASSED = 20
    TOSSED = 21
    DREW_NOTHING = 22


class Province:
    reach: Annotated[Ints, WAYS]  # the provinces that each way leads to
    rides: int  # the kinds of transport that lead anywhere
    within: Annotated[Ints, MAX_PROVINCES + 1]  # the provinces within so many steps
    distance: Annotated[Ints, MAX_PROVINCES, np.int8]


class Rules:
    dice_move: bool
    free_draw: bool
    goods_move: bool
    transport_with_place: bool
    multi_play: bool
    companion_anywhere: bool
    blocked_companion_returns: bool
    quarantine_any_play: bool
    quarantine_keeps_move: bool
    transport_alone: bool
    play_after_roll: bool
    stuck_action: int  # an Action
    hand_limit: int
    hand_size: int
    penalty_cards: int
    dice_sides: int
    answer_rate: float
    reaction_rate: float

    pace_play: int
    pace_extra_card: int
    pace_roll: int
    pace_draw: int
    pace_skip: int
    pace_reaction: int
    pace_question: int

    start: int
    plays_on: bool  # for rank, after the first is out
    steps_for_roll: Annotated[Ints, 101, np.int8]  # by face
    carries: Annotated[Ints, WAYS]  # the filter for the part of a bundle that each way allows
    province_count: int
    provinces: Annotated[list[Province], MAX_PROVINCES]
    deck_size: int
    deck: Annotated[Ints, MAX_DECK, np.int16]


class Player:
    cards: int
    held: int  # the kinds of which he has a card
    position: int
    skips: int
    visited: int  # this and `home` are kept only for house rules
    home: int
    walled_by: int  # the rivals who have walled him since his last unskipped turn
    where: Annotated[Ints, 5]  # for each kind of location card, the provinces held
    copies: Annotated[Ints, 32, np.int16]  # by kind
    bundle: Annotated[Ints, 64]  # by province


class Notes:
    received: Annotated[Ints, NO_KIND]
    played: Annotated[Ints, NO_KIND]
    turns_held: Annotated[Ints, NO_KIND]
    opened_with: Annotated[Ints, NO_KIND]
    won_with: Annotated[Ints, NO_KIND]
    received_of: Annotated[Ints, MAX_PROVINCES]
    turns_held_of: Annotated[Ints, MAX_PROVINCES]


class Seen:
    """What watching has learnt of the game under way."""

    number: int
    turns: int
    turn_seat: int
    questions: int
    opening: Annotated[Ints, MAX_PLAYERS]
    visited: Annotated[Ints, MAX_PLAYERS]


class ChinaState(State):
    phase: int
    still_in: int
    first_out: int
    wins_alone: bool  # he, since play went on with no house rule having called the last round
    unskipped_turns: int
    stuck_turns: int

    # What the player whose turn it is could play.
    trips: Annotated[Ints, WAYS]  # for each way, the provinces of which it could carry a card
    leads: int  # the function cards that could start a lone ride, a shipment or an action
    can_play: bool

    face: int
    steps: int  # rolled, and not yet walked
    play: int  # laid down, and open to a reaction
    reactor: int
    attack: int  # the kind of card that house rules may cancel
    cards_played: int  # of that kind
    had_their_chance: int

    pile_size: int
    discard_size: int
    aside_size: int
    player: Kept[Annotated[list[Player], MAX_PLAYERS]]
    pile: Kept[Annotated[Ints, MAX_DECK, np.int16]]  # in no order: a draw takes any
    discards: Kept[Annotated[Ints, MAX_DECK, np.int16]]
    aside: Kept[Annotated[Ints, MAX_ASIDE, np.int16]]  # face up, by a rules file
    rules: Fixed[Rules]

    tied: Scratch[Annotated[Ints, WAYS * MAX_PROVINCES + NO_KIND, np.int16]]
    notes: Scratch[Notes]
    seen: Scratch[Seen]
