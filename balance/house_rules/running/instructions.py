"""A program of rules as plain numbers, which travel to any worker."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from balance.house_rules.running.layout import FIRST_FREE_CELL

HAIR = 1e-9  # so that 0.1 * 3 is 0.3, as in a spreadsheet
NO_MEMBER = 64
ARGUMENTS = range(4)  # the registers with which an entry begins

# The lists and numbers of a state that `READ` may look at.
FIELDS = ("players", "seat", "turns", "kit_room", "kit_size", "kit_cards", "kit_number", "kit_seat_parameters")


class Op(IntEnum):
    """a, b and c are the registers that it reads. A row outside its table is the last."""

    MOVE = 0
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MOD = auto()
    MIN = auto()
    MAX = auto()
    EQUAL = auto()
    LESS = auto()
    WHOLE = auto()  # a rounded down, and kept from b to c
    HAS = auto()  # whether the set a has the member b
    NEXT = auto()  # the least member of the set a from b up, or NO_MEMBER
    LOAD = auto()  # row a of the table at `number` in the memory
    LOOK_UP = auto()  # the same in the data, which never change
    READ = auto()  # row a of field `number`
    CALL = auto()  # function `number` of the game
    STORE = auto()  # b, where `LOAD` finds it
    NOTE = auto()  # for a replay to watch
    JUMP = auto()  # to line `number`
    JUMP_IF_EQUAL = auto()
    JUMP_IF_LESS = auto()
    JUMP_UNLESS_EQUAL = auto()
    GO_TO_ENTRY = auto()
    STOP = auto()  # and give a


class Line(NamedTuple):
    op: int
    to: int = 0
    reads: tuple[int, ...] = ()  # a negative register is a constant
    number: int = 0
    length: int = 1


class Instructions(NamedTuple):
    """All that machine code is made from. A rule's numbers are data, so that varying one makes no new code."""

    lines: tuple[Line, ...]
    starts: tuple[int, ...]  # the line of each entry, from 1
    constants: tuple[float, ...]  # the last is register -1
    registers: int


class Answer(NamedTuple):
    """What a rule may offer a player, beside the kinds of move that the game has."""

    name: str
    words: str  # they follow "Player 1", and name its details


class Program(NamedTuple):
    """The rules that are on."""

    instructions: Instructions
    memory: Sequence[float]  # as each game begins
    tables: Sequence[float]
    rules: int
    entries: Sequence[int]
    heads: Sequence[int]
    offers: Sequence[int]
    changes_order: bool
    reads_the_clock: bool
    has_rounds: bool  # or a rule for the start of the game
    places: Sequence[int] = ()  # of each rule of a rules file among those that are on, from 1, or 0

    # For people. None of it changes a game.
    counters: Sequence[tuple[str, int, bool]] = ()  # each with its first cell, and whether each player has one
    names: Sequence[str] = ()  # of event cards, and of the places in a game's file that may be at fault
    answers: Sequence[Answer] = ()

    @property
    def played(self) -> "Program":
        return self._replace(counters=(), names=(), answers=())

    @classmethod
    def from_json(cls, parts: Sequence[object]) -> "Program":
        program = cls._make(parts)
        lines, starts, constants, registers = program.instructions
        lines = tuple(Line(op, to, tuple(reads), number, length) for op, to, reads, number, length in lines)
        return program._replace(
            instructions=Instructions(lines, tuple(starts), tuple(constants), registers),
            answers=[Answer(*each) for each in program.answers],
        )


NO_RULES = Program(
    Instructions((), (), (), len(ARGUMENTS)), [0.0] * FIRST_FREE_CELL, (), 0, (), (), (), False, False, False
)
