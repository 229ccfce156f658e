"""A program of rules as it lies in a state."""

from enum import IntEnum, auto
from typing import Annotated

from balance.kit.records import Fixed, Ints, Kept, Scratch
from balance.kit.state import MAX_PLAYERS, State

MOST_RULES, MOST_POINTS, MOST_LINES, MOST_CELLS, MOST_DATA = 32, 64, 20_000, 2000, 12_000
MOST_QUEUED, MOST_ANSWERS, MOST_OWN_HEADS = 60, 300, 3
MOST_LAPS = 10_000  # of all loops, in one turn
BLOCKS = 100
ENTRIES_OF_A_POINT = 3  # a value has `of`, `foreseen` and `in_force`

# The memory begins with how often each rule has acted, and ends with the stack.
HALTED, LAPS, STACKED, FIRST_FREE_CELL = range(MOST_RULES, MOST_RULES + 4)
STACK_ROOM = 400
STACK = MOST_CELLS - STACK_ROOM

FIRST_ANSWER = 64  # the kind of `Program.answers[0]`, beyond any kind of move


class Fault(IntEnum):
    ZERO = 0
    CHOOSE = auto()
    DIE = auto()
    ENDLESS = auto()
    TOO_MANY = auto()


class Question(IntEnum):
    """One from 0 up is about that effect, which lists the answers itself."""

    OPTIONAL = -1  # whether a rule is to act. A script says yes.
    OPEN = -2  # the same, but a script tosses a coin
    LISTED = -3  # which of `House.answers`
    MOVE = -4  # the same, where they are moves of the game


class Code:
    address: int  # of its machine code
    entries: Annotated[Ints, ENTRIES_OF_A_POINT * MOST_POINTS]  # 0 where no rule has to do with it
    heads: Annotated[
        Ints, 3 * (MOST_RULES + MOST_OWN_HEADS + 1)
    ]  # for each rule of a moment: its condition, its effects, the next head
    offers: Annotated[Ints, 2 * MOST_RULES]  # where each is allowed, and its head
    rules: int
    cells: int
    memory: Annotated[list[float], MOST_CELLS]  # as each game begins
    tables: Annotated[list[float], MOST_DATA]
    pace_scale: float
    first_event: int
    is_tabulated: bool
    changes_order: bool
    has_rounds: bool  # a rule acts between them, or before the first


class Queued:
    head: int
    seat: int
    rival: int
    detail: int


class House:
    """How the rules stand in the game under way."""

    calls: int  # the address of the table of the game's functions

    # The moments that have happened. `untaken`, `taken` and `holds` are sets of places in the queue.
    queued: int
    untaken: int
    taken: int  # the one under way, of each player who has it
    head: int  # of its next rule
    body: int  # the entry of the effects of the last rule that was tried
    holds: int  # for whom that rule has yet to act
    entry: int  # at which it goes on, while it does
    given: Annotated[Ints, 3]  # to that entry
    has_acted: bool
    were_in: int
    waiting: bool  # the game, to carry on

    asked: int  # the seat that must answer, if any
    question: int
    about: int  # the rule that asks
    kinds: int  # of card, to which the effect under way is limited
    listed: int

    # What rules have brought about.
    winners: int
    has_ended: bool  # by `end_game`
    is_last_round: bool
    is_over: bool
    end_is_open: bool  # a moment that may prolong the game has happened, and the rules have not all acted
    put_out: int
    is_cancelled: bool
    targeted_in: int  # the round
    targeted: Annotated[Ints, MAX_PLAYERS]

    # The round and the turn under way.
    round: int  # the last whose start the rules have seen
    round_is_over: bool  # and they have seen its end
    turn_is_given: bool  # the first of that round
    stage: int
    is_acting: bool
    turns: int  # that had ended as it began
    idle_turns: int  # since a move was last made
    mover: int
    movers: int  # he, or all who choose at once
    is_skipped: bool
    is_given_up: bool
    turn_luck: int
    follower: int  # the seat that the game itself passed the turn to
    chosen: int  # that seat, unless it is just the next in the order
    is_by_order: bool
    ending: int  # and the clock, as the game ended the turn
    clock: int

    # Of a game that sets the seat itself.
    direction: int  # 0 until it has shown one
    order_is_unknown: bool
    order_was_needed: bool
    begun: int  # the set of seats whose things it touched after it ended the turn
    belongings: Annotated[Ints, MAX_PLAYERS]

    queue: Annotated[list[Queued], MOST_QUEUED]
    answers: Annotated[Ints, MOST_ANSWERS]
    memory: Annotated[list[float], MOST_CELLS]


class Acts:
    """For each block of games, and in that for each rule."""

    times: Annotated[Ints, BLOCKS * MOST_RULES]
    games: Annotated[Ints, BLOCKS * MOST_RULES]


class RuledState(State):
    house_rules: Kept[House]
    house_code: Fixed[Code]
    house_acts: Scratch[Acts]
