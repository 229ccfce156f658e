"""The one build that plays every such game. All that tells them apart is data, so that an edit never waits for Numba."""

from enum import IntEnum

from balance.house_rules.running.common import halt
from balance.house_rules.running.layout import FIRST_ANSWER, Question, RuledState
from balance.house_rules.running.turns import Stage
from balance.i18n import N_
from balance.kit.bits import all_below, has, lowest, only, only_if
from balance.kit.chance import pick
from balance.kit.game import Event, Game, Policy
from balance.kit.house import Hooks, Moment, Value, among, waits_for_rules
from balance.kit.jit import kernel, subroutine
from balance.kit.metrics import HAND, MAX_GAUGES, Gauge
from balance.kit.moves import Endings, Moves, unpack
from balance.kit.records import Fixed, OfSeat
from balance.kit.state import (
    FINISHED,
    MAX_PLAYERS,
    NEVER,
    NOBODY,
    UNFINISHED,
    emit,
    end_turn,
    note_player_out,
    pass_time,
)
from balance.kit.tabletop import piles, telling
from balance.kit.tabletop.components import Counters, Piles, Tabletop
from balance.kit.tabletop.hidden import imagine, lay_out

MOST_PILES, MOST_NUMBERS = 64, 1200  # counting twelve of what each player has
MOST_POLICIES, MOST_MEASURES = 5, 6
MEASURE_UNIT = 1000

# The readings of a program are its measures, then its gauges, then what `learned` knows a position by.
FIRST_GAUGE, FIRST_FEATURE = MOST_MEASURES, MOST_MEASURES + MAX_GAUGES

# The program's entries. Those of a value are about the rival, since a player who is out has no values.
SET_UP, TURN = Moment(" set_up", "", of_table=True), Moment(" turn", "")
SCORE, BEST, READING = (Value(name, "", rival=True, fractional=True) for name in (" score", " policies", " measures"))


class Told(IntEnum):
    OUT = 0
    LANDED = 1


EVENTS = (
    Event("lost", N_("Player {seat} is out.")),
    Event("landed", N_("Player {seat} lands on {named_square}."), ("named_square",)),
)


class Table(Tabletop):
    room_for_cards = Piles(MOST_PILES)
    room_for_numbers = more_room = yet_more_room = Counters(MOST_NUMBERS // 3)

    out: int  # a set of seats

    is_cooperative: Fixed[bool]
    has_score: Fixed[bool]
    asks_first: Fixed[bool]
    first_policy: Fixed[int]  # those before it play at random
    features: Fixed[int]
    first_hand: Fixed[int]  # or -1
    first_piece: Fixed[int]  # its cell, or -1
    first_square: Fixed[int]  # its number
    card_comes_first: Fixed[int]  # the set of kinds of move whose first detail is a card
    card_comes_second: Fixed[int]


class Playing(Table, RuledState):
    """As the ruled build has it."""


_is_in = among(lambda state: all_below(state.players) & ~state.out)


@kernel
def _are_one_side(state: Table, seats: int) -> bool:
    return seats & ~(only(lowest(seats)) | state.kit_seat_partners[lowest(seats)]) == 0


@kernel
def _is_last_side(state: Table) -> bool:
    everyone = all_below(state.players)
    are_in = everyone & ~state.out
    return are_in == 0 or (_are_one_side(state, are_in) and not _are_one_side(state, everyone))


# What a program calls


def put_out(state: Playing, seat: int) -> None:
    rules = state.house_rules
    state.out, rules.has_acted = state.out | only(seat), True
    note_player_out(state)
    emit(state, Told.OUT, seat, 0, 0, 0)
    rules.has_ended |= state.is_cooperative or _is_last_side(state)
    if rules.has_ended or (seat == state.seat and rules.stage == Stage.IN_TURN):
        halt(state)


def all_win(state: Playing) -> None:
    state.house_rules.winners = all_below(state.players)


def is_decided(state: Playing) -> bool:
    return state.house_rules.has_ended or state.house_rules.winners != 0


def name_ending(state: Table, ending: int) -> None:
    state.kit_named_ending = ending


def choose_next(state: Playing, seat: int) -> None:
    state.house_rules.chosen = seat


def note_dealt(state: Table) -> None:
    state.kit_is_dealt = True


def put_under(state: Table, card: int, source: int, target: int) -> None:
    if piles.find(state, source, card) >= 0:
        piles.put(state, card, source, target, True)


def tell_landing(state: Table, seat: int, square: int) -> None:
    emit(state, Told.LANDED, seat, square, 0, 0)


# What the loops call


@kernel
def _set_up(state: Table) -> None:
    lay_out(state)
    SET_UP.happens(state, NOBODY)


@kernel
def _begin_turn(state: Playing, is_skipped: bool) -> None:
    """Every turn has a move, so that it can be watched, and played by hand."""
    rules = state.house_rules
    pass_time(state, state.kit_move_seconds)
    TURN.happens(state, state.seat)
    waits_for_rules(state)
    if not state.asks_first:
        rules.asked, rules.question, rules.answers[0], rules.listed = state.seat, Question.LISTED, FIRST_ANSWER, 1


@kernel
def standing(state: Table, seat: int) -> int:
    return int(SCORE.foreseen(state, NOBODY, 0.0, seat, 0))


@subroutine
def winners(state: Table) -> int:
    """If no rule has said who wins: the best score among those still in, or the last side left."""
    if state.ending == UNFINISHED or state.is_cooperative or not (state.has_score or _is_last_side(state)):
        return 0
    best, found = -1.0 * NEVER, 0
    for seat in range(state.players):
        if _is_in(state, seat):
            score = SCORE.of(state, NOBODY, 0.0, seat, 0)
            best, found = max(best, score), (0 if score > best else found) | only_if(score >= best, seat)
    return found


@kernel
def _best_answer(state: Playing, policy: int) -> int:
    if policy < state.first_policy:
        return pick(state, state.house_rules.listed)
    return int(BEST.of(state, NOBODY, 0.0, state.house_rules.asked, policy - state.first_policy))


@subroutine
def _reading(state: Table, seat: int, number: int) -> float:
    return READING.of(state, NOBODY, 0.0, seat, number)


@kernel
def _measured(state: Table, number: int) -> int:
    return round(_reading(state, 0, number))


@subroutine
def measure(state: Table) -> tuple[int, ...]:
    state.kit_named_ending *= state.ending == FINISHED  # the last round may have been cut off
    first = _measured(state, 0), _measured(state, 1), _measured(state, 2)
    return first + (_measured(state, 3), _measured(state, 4), _measured(state, 5))  # noqa: RUF005


def gauge(number: int) -> OfSeat[float]:
    return kernel(lambda state, seat: _reading(state, seat, FIRST_GAUGE + number))


@subroutine
def _features(state: Table, seat: int) -> list[float]:
    return [_reading(state, seat, FIRST_FEATURE + number) for number in range(state.features)]


@subroutine
def _hand(state: Table, seat: int) -> list[int]:
    pile = max(0, state.first_hand + seat)
    bottom, cards = pile * state.kit_room, state.kit_size[pile] if state.first_hand >= 0 else 0
    return [state.kit_cards[at] + 0 for at in range(bottom, bottom + cards)]


@kernel
def square(state: Table, seat: int) -> int:
    return state.kit_number[state.first_piece + seat] - state.first_square if state.first_piece >= 0 else 0


@kernel
def _uses_card(state: Table, move: int, card: int) -> bool:
    kind, first, second = unpack(move)
    is_first, is_second = has(state.card_comes_first, kind & 63), has(state.card_comes_second, kind & 63)
    return bool((is_first and first == card) or (is_second and second == card))


_unasked = kernel(lambda state: 0)  # every move is the answer to a question of the program

BUILD = Game(
    name="tabletop",
    players=range(1, MAX_PLAYERS + 1),
    compiled=True,
    guarded=False,
    state=Table,
    set_up=_set_up,
    moves=kernel(lambda state: [0]),
    apply=kernel(lambda state, move: None),
    redeal=imagine,
    winners=winners,
    standing=standing,
    features=_features,  # type: ignore[arg-type]
    move_kinds=Moves(any=""),
    endings=Endings(any=""),
    uses_card=_uses_card,
    policies=[Policy(name, _unasked) for name in ("random", *map(str, range(MOST_POLICIES)))],
    measures=[str(number) for number in range(MOST_MEASURES)],
    measure=measure,
    hand=_hand,
    square=square,
    gauges=[Gauge(str(number or HAND), "", gauge(number)) for number in range(MAX_GAUGES)],
    events=[*EVENTS, *telling.EVENTS],
    picture=lambda state: [*telling.picture_of(state)],
    hooks=Hooks(
        values=[SCORE, BEST, READING],
        moments=[SET_UP, TURN],
        is_in=_is_in,
        has_turns=_is_in,
        begin_turn=_begin_turn,
        carry_on=kernel(lambda state: end_turn(state, False)),
        functions=[put_out, all_win, is_decided, name_ending, choose_next, note_dealt, put_under, tell_landing],
        best_answer=_best_answer,
        standing_reads_values=True,
        takes_new_cards=True,
    ),
)
