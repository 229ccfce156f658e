"""The one owner of the order of play, the round, the seat to move and the end of the game.

Games and house rules both ask here, and both change them here.
"""

from collections.abc import Sequence

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.bits import all_below, has, lowest, only, without
from balance.kit.jit import kernel, never, overridable, subroutine
from balance.kit.state.table import FINISHED, NOBODY, PLAYING, TIME_LIMIT, UNFINISHED, State

MOST_SKIPS = 1000
_NO_SEAT = N_("The seat to move is {seat}, but seats run from 0 to {last}.")
_NO_ORDER = N_("set_order needs a list that names each seat once, from 0 to {last}.")


# What a game asks


@kernel
def round_of(state: State) -> int:
    return state.kit_order.rounds + 1


@kernel
def next_player(state: State, seat: int) -> int:
    """In the order of play, whether he is still in or not."""
    return beside(state, seat, state.kit_order.is_reversed)


@kernel
def next_seat(seats: int, seat: int) -> int:
    """The next of this set of seats, round the table."""
    later = seats & -2 << seat
    return lowest(later if later else seats)


@kernel
def ended_by(state: State) -> int:
    return state.kit_named_ending


# What a game changes


@kernel
def end_turn(state: State, game_over: bool) -> None:
    """Count the turn and read the clock: the end by play comes first, then the time limit, then the horizon."""
    state.turns += 1
    if game_over:
        state.ending = FINISHED
    elif state.clock >= state.stop_clock:
        state.ending = TIME_LIMIT if state.clock >= state.time_limit else UNFINISHED
    on_turn_ended(state)


@kernel
def next_turn(state: State, seat: int = NOBODY) -> None:
    """End the turn and pass it on, to this seat if one is given, unless the game has ended."""
    if seat != NOBODY:
        check_seat(state, seat)
    if state.ending == PLAYING:
        end_and_pass(state, seat)


@kernel
def next_round(state: State, seat: int) -> None:
    """End the turn and the round. This seat opens the next."""
    state.kit_order.ends_round = True
    next_turn(state, seat)


@kernel
def end_game(state: State, ending: int = 0) -> None:
    """End the turn and the game. If it is called twice, the first ending holds."""
    if state.ending == PLAYING:
        end_turn(state, True)
    if state.kit_named_ending == 0:
        state.ending, state.kit_named_ending = FINISHED, ending


@kernel
def reverse_order(state: State) -> None:
    state.kit_order.is_reversed = not state.kit_order.is_reversed


@subroutine
def set_order(state: State, seats: Sequence[int]) -> None:
    """Play goes round these seats from now on. Whose turn it is does not change."""
    order, named = state.kit_order, 0
    for seat in seats:
        named |= only(seat) if 0 <= seat < state.players else 0
    if len(seats) != state.players or named != all_below(state.players):
        raise RuleError(_NO_ORDER, 0, state.players - 1)
    for place in range(len(seats)):
        order.after[seats[place - 1]], order.before[seats[place]] = seats[place], seats[place - 1]
    order.is_own, order.is_reversed = True, False


@kernel
def skip_turns(state: State, seat: int, turns: int = 1) -> None:
    """Each is lost when it comes, and counts as a turn that takes no time."""
    check_seat(state, seat)
    state.kit_order.skips[seat] = min(MOST_SKIPS, state.kit_order.skips[seat] + max(0, turns))


@kernel
def check_seat(state: State, seat: int) -> None:
    if not 0 <= seat < state.players:
        raise RuleError(_NO_SEAT, 0, seat, state.players - 1)


# Where house rules come in. With none on, these cost a compiled game nothing.


@overridable
def end_and_pass(state: State, chosen: int) -> None:
    end_turn(state, False)
    pass_turn(state, chosen, 0)


@overridable
def on_turn_ended(state: State) -> None:
    pass


@overridable
def on_turn_given(state: State, is_lost: bool) -> None:
    pass


waits_for_round = overridable(never)


@kernel
def may_play_again(state: State, seat: int) -> bool:
    """Once after a turn, and not after that extra one."""
    return not state.kit_order.is_extra and not has(state.kit_order.again, seat)


@kernel
def play_again(state: State, seat: int) -> None:
    state.kit_order.again |= only(seat)


# Passing the turn. `absent` is the set of seats that are passed over.


@kernel
def beside(state: State, seat: int, is_backwards: bool) -> int:
    order = state.kit_order
    if order.is_own:
        return 0 + (order.before[seat] if is_backwards else order.after[seat])
    seat += -1 if is_backwards else 1
    return 0 if seat == state.players else state.players - 1 if seat < 0 else seat


@kernel
def one_step(state: State, seat: int, is_backwards: bool, absent: int) -> int:
    for _ in range(state.players):
        seat = beside(state, seat, is_backwards)
        if not has(absent, seat):
            break
    return seat


@subroutine
def pass_turn(state: State, chosen: int, absent: int) -> None:
    """From the seat whose turn has ended."""
    if not pass_in_usual_order(state, state.seat, chosen, all_below(state.players) & ~absent):
        state.seat = _whose_turn(state, chosen, absent)
    give_turn(state, absent)


@kernel
def pass_in_usual_order(state: State, seat: int, chosen: int, present: int) -> bool:
    """Move on from this seat, if play just goes round the table to one who loses no turn. Give whether it does."""
    if chosen != NOBODY or present == 0:
        return False
    order, following = state.kit_order, next_seat(present, seat)
    if (
        order.again | order.skips[following & 15]
        or order.is_extra | order.ends_round | order.is_own | order.is_reversed
    ):
        return False
    opener = order.opener if order.have_played else seat
    opens = int((opener - seat - 1) & 15 <= (following - seat - 1) & 15)  # as at a table with 16 seats
    order.have_played = (order.have_played | only(seat)) & opens - 1 | opens << opener  # a branch would not be foreseen
    order.rounds, order.opener, order.regular, order.chosen = order.rounds + opens, opener, seat, NOBODY
    state.seat = following
    return True


@kernel
def give_turn(state: State, absent: int) -> None:
    """To the seat whose turn it is, or else to the first after him who does not lose his."""
    skips = state.kit_order.skips
    while state.ending == PLAYING and not waits_for_round(state):
        on_turn_given(state, skips[state.seat] > 0)
        if skips[state.seat] == 0:
            return
        skips[state.seat] -= 1
        if state.kit_squares_counted:
            state.kit_visits.lost[state.seat] += 1
            state.kit_visits.all_lost += 1
        end_turn(state, False)
        state.seat = _whose_turn(state, NOBODY, absent)


@kernel
def _whose_turn(state: State, chosen: int, absent: int) -> int:
    """The game's own extra turn comes first, then those that rules gave, then the seat that the game chose."""
    order, seat = state.kit_order, state.seat
    is_alone = absent | only(seat) == all_below(state.players)
    if chosen == seat and not (has(absent, seat) or is_alone or order.ends_round):
        return seat
    _note_turn_taken(state, chosen)
    order.again &= ~absent
    order.is_extra = order.again != 0
    if order.is_extra:
        seat = order.regular if has(order.again, order.regular) else _step_on(state, order.regular, ~order.again)
        order.again = without(order.again, seat)
        return seat
    if order.chosen == NOBODY:
        return _walk(state, order.is_reversed, absent)
    return _go_to(state, _step_on(state, order.chosen, absent) if has(absent, order.chosen) else order.chosen, absent)


@kernel
def _step_on(state: State, seat: int, absent: int) -> int:
    return one_step(state, seat, state.kit_order.is_reversed, absent)


@kernel
def _note_turn_taken(state: State, chosen: int) -> None:
    order, seat = state.kit_order, state.seat
    if order.ends_round:
        order.rounds, order.opener, order.have_played, order.together = order.rounds + 1, NOBODY, 0, 0
        order.regular, order.chosen, order.ends_round = seat, chosen, False
    elif not order.is_extra:
        order.opener = order.opener if order.have_played else seat
        order.regular, order.chosen, order.have_played = seat, chosen, order.have_played | only(seat)
    elif seat == order.regular and chosen != NOBODY:
        order.chosen = chosen


@kernel
def _walk(state: State, is_backwards: bool, absent: int) -> int:
    order, seat = state.kit_order, state.kit_order.regular
    for _ in range(state.players):
        seat = beside(state, seat, is_backwards)
        if seat == order.opener:
            order.rounds, order.have_played = order.rounds + 1, only(seat)
        if not has(absent, seat):
            break
    return seat


@subroutine
def _go_to(state: State, chosen: int, absent: int) -> int:
    """A jump to one who has played in this round opens the next, as does any choice once all have."""
    order = state.kit_order
    have_all_played = order.have_played | absent == all_below(state.players)
    for is_backwards in (order.is_reversed, not order.is_reversed):
        if not have_all_played and chosen == one_step(state, order.regular, is_backwards, absent):
            return _walk(state, is_backwards, absent)
    if has(order.have_played, chosen):
        order.rounds, order.have_played = order.rounds + 1, 0
    return chosen
