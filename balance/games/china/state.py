"""A game of 《桌遊識中國》 as it stands, and its moves and events as numbers."""

from typing import Annotated

import numpy as np

from balance.games.china.cards import KIND_COUNT, NO_KIND, PLANE
from balance.kit.jit import kernel
from balance.kit.records import Fixed, Ints, Kept, Scratch
from balance.kit.state import MAX_PLAYERS, State

MAX_PROVINCES = 60
MAX_DECK = 2500
MAX_OF_A_PROVINCE = 250  # so that a bundle's count fits a byte
ROUNDS_NOTED = 100

# The ways to a province. The last four need a transport card.
STAY, WALK, RIDE = range(3)
WAYS = RIDE + 4

# What the game is waiting for.
CHOOSING, AFTER_ROLL, SKIPPING, STEPPING, REACTING, OVER_LIMIT = range(6)

# What a move does. A lone ride is a trip with an empty bundle.
TRIP, SHIP, REACT, LET_PASS, DRAW, ROLL, STEP, ACT, LAST_CARD, SKIP, PASS, SWAP, TOSS = range(13)

# Events, in the order of narration.EVENTS.
(
    DEALT,
    DREW,
    PENALISED,
    RESHUFFLED,
    SKIPPED,
    ROLLED,
    MOVED,
    SET_OUT,
    SHIPPED,
    LAID,
    BLOCKED,
    DISCARDED,
    GATED,
    WALLED,
    LOOKED,
    ANSWERED,
    FAILED,
    GAVE,
    TOOK,
    WENT_OUT,
    PASSED,
    TOSSED,
    DREW_NOTHING,
) = range(23)


class Province:
    reach: Annotated[Ints, WAYS]  # the provinces that each way leads to
    rides: int  # the kinds of transport that lead anywhere
    within: Annotated[Ints, MAX_PROVINCES]  # the provinces within so many steps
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
    stuck_action: int  # DRAW, PASS or SWAP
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
    left_at_the_end: int  # the game is over when no more players than this are in
    steps_for_roll: Annotated[Ints, 100, np.int8]
    carries: Annotated[Ints, WAYS]  # a mask for the part of a bundle that each way allows
    province_count: int
    provinces: Annotated[list[Province], MAX_PROVINCES]
    deck_size: int
    deck: Annotated[Ints, MAX_DECK, np.int16]


class Player:
    cards: int
    held: int  # the kinds of which he has a card
    position: int
    skips: int
    walled_by: int  # the rivals who have walled him since his last unskipped turn
    where: Annotated[Ints, 5]  # for each kind of location card, the provinces held
    copies: Annotated[Ints, 32, np.int16]  # by kind
    bundle: Annotated[Ints, 64]  # by province


class Notes:
    hand_in_round: Annotated[Ints, ROUNDS_NOTED]
    players_in_round: Annotated[Ints, ROUNDS_NOTED]
    received: Annotated[Ints, KIND_COUNT]
    played: Annotated[Ints, KIND_COUNT]
    turns_held: Annotated[Ints, KIND_COUNT]
    opened_with: Annotated[Ints, KIND_COUNT]
    won_with: Annotated[Ints, KIND_COUNT]
    received_of: Annotated[Ints, MAX_PROVINCES]
    turns_held_of: Annotated[Ints, MAX_PROVINCES]


class Seen:
    """What watching has learnt of the game under way."""

    rounds: int
    turns: int
    turn_seat: int
    questions: int
    opening: Annotated[Ints, MAX_PLAYERS]
    visited: Annotated[Ints, MAX_PLAYERS]


class ChinaState(State):
    phase: int
    still_in: int
    first_out: int
    unskipped_turns: int
    stuck_turns: int

    # What the player whose turn it is could play.
    trips: Annotated[Ints, WAYS]  # for each way, the provinces of which it could carry a card
    leads: int  # the function cards that could start a lone ride, a shipment or an action
    can_play: bool

    steps: int  # rolled, and not yet walked
    play: int  # laid down, and open to a reaction
    reactor: int
    had_their_chance: int

    pile_size: int
    discard_size: int
    player: Kept[Annotated[list[Player], MAX_PLAYERS]]
    pile: Kept[Annotated[Ints, MAX_DECK, np.int16]]  # in no order: a draw takes any
    discards: Kept[Annotated[Ints, MAX_DECK, np.int16]]
    rules: Fixed[Rules]

    tied: Scratch[Annotated[Ints, WAYS * MAX_PROVINCES + KIND_COUNT, np.int16]]
    notes: Scratch[Notes]
    seen: Scratch[Seen]


@kernel
def transport_for(way: int) -> int:
    return PLANE + way - RIDE if way >= RIDE else NO_KIND


@kernel
def way_by(transport: int) -> int:
    return RIDE + transport - PLANE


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
