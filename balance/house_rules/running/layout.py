"""A program of house rules as it lies in a state."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import Annotated, NamedTuple

import numpy as np

from balance.kit.records import Fixed, Ints, Kept, Scratch
from balance.kit.state import MAX_PLAYERS, State

MOST_RULES, MOST_POINTS, MOST_INSTRUCTIONS, MOST_CELLS = 32, 64, 3000, 2000
WIDTH = 5  # an instruction is its operation, the cell or the place that it goes to, and three more numbers
MOST_QUEUED = 60
BLOCKS = 100


class Op(IntEnum):
    """`to`, `a`, `b` and `c` are cells of the memory, unless a comment says otherwise."""

    MOVE = 0
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()  # c is the rule, to blame for a 0
    MOD = auto()
    MIN = auto()
    MAX = auto()
    EQUAL = auto()
    LESS = auto()
    WHOLE = auto()  # a rounded down, and kept from b to c
    POWER_OF_TEN = auto()
    LOAD = auto()  # from the table that starts at a, row b
    STORE = auto()  # a, into the table that starts at `to`, row b
    JUMP_IF_EQUAL = auto()  # `to` is a place in the code
    JUMP_IF_LESS = auto()
    JUMP_UNLESS_EQUAL = auto()
    LUCK = auto()  # from 0 to 1. If b is not 0, it is the same all turn for seat a.
    FACT = auto()  # number c, of seat a, with argument b
    ACT = auto()  # rule `to` acts for seat a, and changes b to c
    FAIL = auto()  # for reason a, in rule c
    # At these the machine stops, and its caller goes on.
    END = auto()
    DEEP_FACT = auto()
    EFFECT = auto()  # number `to`, on seat a with rival b, by amount c
    ASK = auto()  # seat a, about effect `to`, or about an optional rule if b is not 0
    AFTER_RULE = auto()
    HOLDS = auto()  # a rule's condition does
    RULE = auto()  # heads a moment's rule, whose condition follows. `to` is the next rule's place, and a its effects'.


class Fault(IntEnum):
    ZERO = 0
    CHOOSE = auto()
    DIE = auto()


# The memory begins with how often each rule has acted, and then three frames, each a seat, a rival and a number.
MOMENT_FRAME, VALUE_FRAME, INNER_FRAME = MOST_RULES, MOST_RULES + 3, MOST_RULES + 6
FIRST_FREE_CELL = MOST_RULES + 9
RIVAL, NUMBER = 1, 2
ANSWER = MOMENT_FRAME + NUMBER


class Code:
    instructions: Annotated[Ints, MOST_INSTRUCTIONS * WIDTH, np.uint16]
    entries: Annotated[Ints, 2 * MOST_POINTS]  # two for each point; 0 where no rule has to do with it
    offers: Annotated[Ints, 2 * MOST_RULES]  # where each is allowed, and where it is taken
    rules: int
    cells: int
    memory: Annotated[list[float], MOST_CELLS]  # as each game begins
    pace_scale: float
    first_event: int
    is_tabulated: bool
    changes_order: bool


class Queued:
    entry: int
    seat: int
    rival: int
    detail: int


class House:
    """How the rules stand in the game under way."""

    # The moments that have happened. `untaken`, `taken` and `holds` are sets of places in the queue.
    queued: int
    untaken: int
    taken: int  # the one under way, of each player who has it
    rule: int  # the place in the code of its next rule
    body: int  # of the effects of the last rule that was tried
    holds: int  # for whom that rule has yet to act
    place: int  # in the code, while it does
    detail: int
    has_acted: bool
    were_in: int
    asked: int  # the seat that must answer, if any
    question: int
    waiting: bool  # the game, to carry on

    # What rules have brought about.
    winners: int
    is_over: bool
    put_out: int

    # The turn under way.
    stage: int
    is_acting: bool
    turns: int  # that had ended as it began
    mover: int
    movers: int  # he, or all who choose at once
    is_skipped: bool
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
    memory: Annotated[list[float], MOST_CELLS]


class Acts:
    """For each block of games, and in that for each rule."""

    times: Annotated[Ints, BLOCKS * MOST_RULES]
    games: Annotated[Ints, BLOCKS * MOST_RULES]


class RuledState(State):
    house_rules: Kept[House]
    house_code: Fixed[Code]
    house_acts: Scratch[Acts]


class Program(NamedTuple):
    """The house rules that are on, as plain numbers."""

    rules: int
    instructions: Sequence[int]
    entries: Sequence[int]
    offers: Sequence[int]
    memory: Sequence[float]
    changes_order: bool
    reads_the_clock: bool
    places: Sequence[int] = ()  # of each rule of a rules file among those that are on, from 1, or 0
    counters: Sequence[tuple[str, int]] = ()  # each with its first cell, for replays

    def put_into(self, state: RuledState, pace_scale: float, first_event: int) -> None:
        code = state.house_code
        for name in ("instructions", "entries", "offers", "memory"):
            values = getattr(self, name)
            getattr(code, name)[: len(values)] = values
        code.cells, code.rules, code.changes_order = len(self.memory), self.rules, self.changes_order
        code.pace_scale, code.first_event = pace_scale, first_event
