"""Runs a program, a line at a time. Compiled code calls the same lines as machine code, which `native/emitting.py` makes."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from balance.house_rules.running.instructions import FIELDS, HAIR, NO_MEMBER, Instructions, Op
from balance.house_rules.running.layout import RuledState
from balance.house_rules.running.watching import show
from balance.kit.bits import lowest


class Function(NamedTuple):
    """One that a program calls with the state and so many whole numbers."""

    call: Callable[..., Any]
    takes: int


FUNCTIONS: dict[str, Sequence[Function]] = {}  # by the mark of the states that they are for

_WORKED_OUT: dict[int, Callable[..., float]] = {
    Op.MOVE: float,
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: operator.truediv,
    Op.MOD: lambda a, b: a - b * math.floor(share) if math.isfinite(share := a / b) else math.nan,
    Op.MIN: min,
    Op.MAX: max,
    Op.EQUAL: lambda a, b: float(abs(a - b) < HAIR),
    Op.LESS: lambda a, b: float(a < b - HAIR),
    Op.WHOLE: lambda a, least, most: float(math.floor(min(a, most) + HAIR)) if a > least else least,
    Op.HAS: lambda members, member: float(int(members) >> (int(member) & 63) & 1),
    Op.NEXT: lambda members, least: float(lowest(int(members) & -1 << int(least) | 1 << NO_MEMBER)),
}
_JUMPS: dict[int, Callable[..., bool]] = {
    Op.JUMP: lambda: True,
    Op.JUMP_IF_EQUAL: operator.eq,
    Op.JUMP_IF_LESS: operator.lt,
    Op.JUMP_UNLESS_EQUAL: operator.ne,
}


class Machine:
    """Every copy of a plain state shares it, since no register outlasts a stop."""

    def __init__(self, instructions: Instructions) -> None:
        self.instructions = instructions
        self.registers = [0.0] * instructions.registers + list(instructions.constants)

    def __deepcopy__(self, memo: object) -> "Machine":
        return self


def _row(row: float, length: int) -> int:
    return int(row) if 0 <= row < length else length - 1


def link(state: RuledState) -> None:
    """Compiled, this tells the machine code where the game's functions are."""


def run(state: RuledState, entry: int, a: float, b: float, c: float, d: float) -> float:
    machine: Machine = vars(state.house_code)["machine"]
    (lines, starts, *_sizes), registers = machine.instructions, machine.registers
    functions, memory = FUNCTIONS[getattr(state, "__mark__", "")], state.house_rules.memory
    registers[:4], place = (a, b, c, d), starts[entry - 1]
    while True:
        op, to, reads, number, length = lines[place]
        given, place = [registers[each] for each in reads], place + 1
        if work := _WORKED_OUT.get(op):
            registers[to] = work(*given)
        elif jumps := _JUMPS.get(op):
            place = number if jumps(*given) else place
        elif op == Op.CALL:
            registers[to] = float(functions[number].call(state, *map(int, given)) or 0)
        elif op == Op.READ:
            held = getattr(state, FIELDS[number])
            registers[to] = float(held[_row(given[0], len(held))] if given else held)
        elif op == Op.LOOK_UP:
            registers[to] = state.house_code.tables[number + _row(given[0], length)]
        elif op == Op.LOAD:
            registers[to] = memory[number + _row(given[0], length)]
        elif op == Op.STORE:
            memory[number + _row(given[0], length)] = given[1]
        elif op == Op.NOTE:
            kept = registers.copy()  # a watcher's picture may read a value
            show(state, number, given)
            registers[:] = kept
        elif op == Op.GO_TO_ENTRY:
            place = starts[int(given[0]) - 1]
        else:
            return given[0]
