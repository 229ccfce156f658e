"""What every game's state has: the table, the clock, the random streams and the log of events."""

from typing import Annotated

import numpy as np

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.board import MAX_SQUARES
from balance.kit.jit import kernel, never, overridable
from balance.kit.records import Fixed, Ints, Scratch
from balance.kit.streams import mix

MAX_PLAYERS = 12
MAX_CARD_KINDS = 256
MAX_PARAMETERS = 16  # of all of a game's policies
MAX_EVENTS = 512  # in one move, or in the deal
EVENT_WIDTH = 5  # its kind, the seat, and up to three numbers
NOBODY = -1
WHOLE_WIN = 27_720  # every tie among up to twelve players divides it
NEVER = 1 << 60

PLAYING, FINISHED, TIME_LIMIT, UNFINISHED, STALLED = range(5)
_LONGEST_SECONDS = 10**9
_NO_TIME = N_("pass_time needs a number of seconds, 0 or more.")
ENDINGS = {FINISHED: "out", TIME_LIMIT: "time_limit", UNFINISHED: "unfinished"}


class Order:
    """The order of play. All zeros is once round the table from seat 0. Only `turns.py` changes it."""

    is_reversed: bool
    is_own: bool  # it is in the two lists below, and not by seat
    after: Annotated[Ints, MAX_PLAYERS, np.int8]
    before: Annotated[Ints, MAX_PLAYERS, np.int8]
    skips: Annotated[Ints, MAX_PLAYERS, np.int16]  # the turns that each seat has yet to lose
    again: int  # the set of seats that have an extra turn to come
    is_extra: bool  # the turn under way
    regular: int  # the seat whose turn came before the extra ones
    chosen: int  # the seat that the game chose to follow him, if any
    rounds: int  # how many have ended
    opener: int  # a round ends when play comes back to him
    have_played: int  # the set of seats, in this round
    ends_round: bool  # the turn under way does
    together: int  # the set of seats whose turns end with this one, since they chose at once


class Visits:
    """The turns of one game that ended on each square. `visits.py` counts them."""

    at: Annotated[Ints, MAX_SQUARES]
    turns: int  # that have been counted
    movers: int  # the set of seats whose turn is under way
    lost: Annotated[Ints, MAX_PLAYERS]  # the turns that each seat has lost since
    all_lost: int


class State:
    """A game adds its own fields in a subclass. Times are milliseconds, before `pace_scale`."""

    number: int  # of this game in its scenario, from 1
    players: int
    seat: int  # whose turn it is, from 0
    turns: int  # how many have ended
    ending: int
    clock: int
    first_out_clock: int  # NEVER while everyone is still in
    time_limit: int
    horizon: int
    stop_clock: int  # the earlier of those two

    shuffle_stream: int
    dice_stream: int
    choice_stream: int
    house_rule_stream: int

    copies_so_far: int  # in this decision

    policy: Fixed[Annotated[Ints, MAX_PLAYERS]]
    budget: Fixed[Annotated[Ints, MAX_PLAYERS]]
    mistake_rate: Fixed[Annotated[list[float], MAX_PLAYERS]]

    kit_seat_parameters: Fixed[Annotated[list[float], MAX_PLAYERS * MAX_PARAMETERS]]
    kit_seat_team: Fixed[Annotated[Ints, MAX_PLAYERS]]  # from 1. With no teams, each seat is its own.
    kit_seat_partners: Fixed[Annotated[Ints, MAX_PLAYERS]]  # as a set, without himself
    kit_seats_have_partners: Fixed[bool]

    kit_order: Order
    kit_named_ending: int  # from 1

    kit_card_to_lend: Fixed[int]  # from 1: the card that is swapped into one seat's deal, to learn its worth
    kit_card_was_lent: int  # 1 if so; or, if he was made to pass it over, the one that he took, from 1
    kit_times_card_drawn: Scratch[Annotated[Ints, MAX_CARD_KINDS]]  # in traced games
    kit_times_card_played: Scratch[Annotated[Ints, MAX_CARD_KINDS]]

    kit_squares_counted: Fixed[int]  # the board's, if the visits to them are counted
    kit_visits: Scratch[Visits]

    rematch: Fixed[bool]  # the same deal, with other luck after it
    kit_rematch_number: Fixed[int]  # from 1, if the sources of luck are told apart
    kit_luck_held: Fixed[int]  # the set of sources that are the same in every such rematch
    traced: Fixed[bool]
    logged: int
    log: Scratch[Annotated[Ints, MAX_EVENTS * EVENT_WIDTH, np.int32]]

    def __getstate__(self) -> dict[str, object]:
        """A copy has luck of its own, so that trying a move on one tells nothing of the game's."""
        self.copies_so_far += 1
        key = mix(mix(self.choice_stream, self.clock + self.turns), self.copies_so_far)
        luck = {"shuffle_stream": mix(key, 1), "dice_stream": mix(key, 2), "choice_stream": mix(key, 3)}
        luck["house_rule_stream"] = mix(key, 4)
        return vars(self) | luck | {"traced": False, "kit_squares_counted": 0, "logged": 0, "log": []}


has_rules = overridable(never)  # whether a house rule is on. Compiled, this is a constant.


@kernel
def are_partners(state: State, seat: int, other: int) -> bool:
    return seat != other and state.kit_seat_team[seat] == state.kit_seat_team[other]


@kernel
def with_partners(state: State, seats: int) -> int:
    """This set of seats, and all who are in a team with one of them."""
    found = seats
    for seat in range(state.players if state.kit_seats_have_partners else 0):
        found |= state.kit_seat_partners[seat] if seats >> seat & 1 else 0
    return found


@kernel
def focal_seat(state: State) -> int:
    """The seat that gets `kit_card_to_lend`. It moves on with each game, and with each round of the tally's blocks."""
    return (state.number - 1 + (state.number - 1) // 100) % state.players


@kernel
def pass_time(state: State, seconds: float) -> None:
    if not 0 <= seconds <= _LONGEST_SECONDS:
        raise RuleError(_NO_TIME)
    state.clock += round(1000 * seconds)


@kernel
def note_player_out(state: State) -> None:
    """Call when a player leaves a game that may go on without him."""
    state.first_out_clock = min(state.first_out_clock, state.clock)
