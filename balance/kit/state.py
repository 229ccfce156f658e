"""What every game's state has: the table, the clock, the random streams and the log of events."""

from typing import Annotated

import numpy as np

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.bits import lowest
from balance.kit.jit import aside, kernel, never, overridable
from balance.kit.records import Fixed, Ints, Scratch, is_guarded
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
_NO_EVENT = N_("emit needs an event's number, a seat from 0, and only whole numbers, of at most two billion.")
ENDINGS = {FINISHED: "out", TIME_LIMIT: "time_limit", UNFINISHED: "unfinished"}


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

    kit_named_ending: int  # from 1

    kit_card_to_lend: Fixed[int]  # from 1: the card that is swapped into one seat's deal, to learn its worth
    kit_card_was_lent: bool
    kit_times_card_drawn: Scratch[Annotated[Ints, MAX_CARD_KINDS]]  # in traced games
    kit_times_card_played: Scratch[Annotated[Ints, MAX_CARD_KINDS]]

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
        return vars(self) | luck | {"traced": False, "logged": 0, "log": []}


has_rules = overridable(never)  # whether a house rule is on. Compiled, this is a constant.


@kernel
def end_turn(state: State, game_over: bool) -> None:
    """Count the turn and read the clock: the end by play comes first, then the time limit, then the horizon."""
    state.turns += 1
    if game_over:
        state.ending = FINISHED
    elif state.clock >= state.stop_clock:
        state.ending = TIME_LIMIT if state.clock >= state.time_limit else UNFINISHED


@kernel
def next_turn(state: State) -> None:
    """End the turn and pass it to the next seat, unless the game has ended."""
    if state.ending == PLAYING:
        end_turn(state, False)
        state.seat = (state.seat + 1) % state.players


@kernel
def end_game(state: State, ending: int = 0) -> None:
    """End the turn and the game. If it is called twice, the first ending holds."""
    if state.ending == PLAYING:
        end_turn(state, True)
    if state.kit_named_ending == 0:
        state.ending, state.kit_named_ending = FINISHED, ending


@kernel
def ended_by(state: State) -> int:
    return state.kit_named_ending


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
def borrower(state: State) -> int:
    """The seat that gets `kit_card_to_lend`. It moves on with each game, and with each round of the tally's blocks."""
    return (state.number - 1 + (state.number - 1) // 100) % state.players


@kernel
def next_seat(seats: int, seat: int) -> int:
    """The next of this set of seats, round the table."""
    later = seats & -2 << seat
    return lowest(later if later else seats)


@kernel
def pass_time(state: State, seconds: float) -> None:
    if not 0 <= seconds <= _LONGEST_SECONDS:
        raise RuleError(_NO_TIME)
    state.clock += round(1000 * seconds)


@kernel
def note_player_out(state: State) -> None:
    """Call when a player leaves a game that may go on without him."""
    state.first_out_clock = min(state.first_out_clock, state.clock)


@kernel
def emit(state: State, event: int, seat: int, a: int = 0, b: int = 0, c: int = 0) -> None:
    """Log an event, if this game is being traced."""
    if state.traced:
        _log(state, event, seat, a, b, c)


@kernel
def _fits(number: int) -> bool:
    return number == int(number) and -(1 << 31) <= number < 1 << 31


@aside
def _log(state: State, event: int, seat: int, a: int, b: int, c: int) -> None:
    is_event = event >= 0 and NOBODY <= seat < state.players and _fits(a) and _fits(b) and _fits(c)
    if is_guarded(state) and not is_event:
        raise RuleError(_NO_EVENT)
    # The last place is overwritten rather than overrun; a replay refuses a full log.
    at = EVENT_WIDTH * min(state.logged, MAX_EVENTS - 1)
    state.log[at], state.log[at + 1] = event, seat
    state.log[at + 2], state.log[at + 3], state.log[at + 4] = a, b, c
    state.logged = min(state.logged + 1, MAX_EVENTS)


@kernel
def logged_event(state: State, index: int) -> tuple[int, int, int, int, int]:
    at = EVENT_WIDTH * index
    return state.log[at], state.log[at + 1], state.log[at + 2], state.log[at + 3], state.log[at + 4]
