"""Instructions, memory and data, as a program is written."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from balance.errors import InputError
from balance.house_rules.running.instructions import ARGUMENTS, FIELDS, Op
from balance.house_rules.running.layout import FIRST_FREE_CELL, MOST_DATA, MOST_LINES, STACK
from balance.i18n import _

UNUSED = len(ARGUMENTS)  # the register for a result that nobody reads


class Label:
    """A place in the code."""


class Written(NamedTuple):
    """A line whose jump is still to a label."""

    op: Op
    to: int = UNUSED
    reads: tuple[int, ...] = ()
    number: int | Label = 0
    length: int = 1


class Away(NamedTuple):
    """Control leaves by this line, and comes back at an entry. The registers that are still needed go on the stack."""

    line: Written
    back: int
    blamed: int


class Table(NamedTuple):
    first: int
    length: int = 1


@dataclass
class Assembly:
    lines: list[Written | Away | Label] = field(default_factory=list)
    entries: list[Label] = field(default_factory=list)  # the first is entry 1
    memory: list[float] = field(default_factory=lambda: [0.0] * FIRST_FREE_CELL)
    data: list[float] = field(default_factory=list)
    constants: dict[float, int] = field(default_factory=dict)
    registers: int = UNUSED + 1
    _tables: dict[Hashable, Table] = field(default_factory=dict)

    def register(self) -> int:
        self.registers += 1
        return self.registers - 1

    def constant(self, number: float) -> int:
        return self.constants.setdefault(float(number), -1 - len(self.constants))

    def put(self, op: Op, to: int = UNUSED, *reads: int, number: int | Label = 0, length: int = 1) -> None:
        self.lines.append(Written(op, to, reads, number, length))
        self._check(len(self.lines) <= MOST_LINES)

    def result(self, op: Op, *reads: int, number: int = 0, length: int = 1) -> int:
        self.put(op, to := self.register(), *reads, number=number, length=length)
        return to

    def _check(self, has_room: bool) -> None:
        if not has_room:
            problem = _(
                "Too much is on at once: the formulas may have about {steps} steps in all, and their tables {cells} cells.",
                steps=f"{MOST_LINES // 4:,}",
                cells=f"{MOST_DATA:,}",
            )
            raise InputError(problem)

    # Numbers

    def copy(self, register: int) -> int:
        return self.result(Op.MOVE, register)

    def variable(self, first: float = 0) -> int:
        return self.copy(self.constant(first))

    def set(self, register: int, number: float) -> None:
        self.put(Op.MOVE, register, self.constant(number))

    def plus(self, register: int, number: float) -> int:
        return self.result(Op.ADD, register, self.constant(number)) if number else register

    def add_one(self, register: int) -> None:
        self.put(Op.ADD, register, register, self.constant(1))

    def whole(self, register: int, least: float, most: float) -> int:
        return self.result(Op.WHOLE, register, self.constant(least), self.constant(most))

    def is_zero(self, register: int) -> int:
        return self.result(Op.EQUAL, register, self.constant(0))

    # Tables. One with a name is made only once.

    def cells(self, name: Hashable, first: Sequence[float]) -> Table:
        """Of the memory, which a game changes."""
        return self._table(("memory", name), self.memory, lambda: first, STACK)

    def made_cells(self, name: Hashable) -> Table | None:
        return self._tables.get(("memory", name))

    def column(self, name: Hashable, values: Callable[[], Sequence[float]]) -> Table:
        return self._table(("data", name), self.data, values, MOST_DATA)

    def _table(self, name: Hashable, among: list[float], values: Callable[[], Sequence[float]], room: int) -> Table:
        if name not in self._tables:
            found = [*map(float, values())] or [0.0]
            self._tables[name] = Table(len(among), len(found))
            among += found
            self._check(len(among) <= room)
        return self._tables[name]

    def load(self, table: Table, row: int | None = None) -> int:
        return self.result(Op.LOAD, self._row(row), number=table.first, length=table.length)

    def store(self, table: Table, value: int, row: int | None = None) -> None:
        self.put(Op.STORE, UNUSED, self._row(row), value, number=table.first, length=table.length)

    def look_up(self, table: Table, row: int | None = None) -> int:
        return self.result(Op.LOOK_UP, self._row(row), number=table.first, length=table.length)

    def _row(self, row: int | None) -> int:
        return self.constant(0) if row is None else row

    def read(self, name: str, *row: int) -> int:
        """A field of the state."""
        return self.result(Op.READ, *row, number=FIELDS.index(name))

    # Control

    def mark(self, label: Label | None = None) -> Label:
        self.lines.append(label := label or Label())
        return label

    def new_entry(self) -> int:
        self.entries.append(Label())
        return len(self.entries)

    def begin(self, entry: int = 0) -> tuple[int, list[int]]:
        """An entry here, and the registers that hold its arguments."""
        self.mark(self.entries[(entry := entry or self.new_entry()) - 1])
        return entry, [self.copy(argument) for argument in ARGUMENTS]

    def stop(self, giving: int | None = None) -> None:
        self.put(Op.STOP, UNUSED, self._row(giving))

    def jump(self, to: Label) -> None:
        self.put(Op.JUMP, number=to)

    def jump_on(self, op: Op, a: int, b: int, to: Label) -> None:
        self.put(op, UNUSED, a, b, number=to)

    def jump_if(self, register: int, to: Label) -> None:
        self.jump_on(Op.JUMP_UNLESS_EQUAL, register, self.constant(0), to)

    def jump_unless(self, register: int, to: Label) -> None:
        self.jump_on(Op.JUMP_IF_EQUAL, register, self.constant(0), to)

    @contextmanager
    def section(self) -> Iterator[Label]:
        """It gives the label of its own end."""
        yield (end := Label())
        self.mark(end)

    @contextmanager
    def when(self, holds: int) -> Iterator[Label]:
        with self.section() as end:
            self.jump_unless(holds, end)
            yield end

    def kept_unless_it_reads(self, first: int, *registers: int | None) -> bool:
        """Take back the lines from this one on, if they read any of these."""
        if reads := any(isinstance(line, Written) and {*line.reads} & {*registers} for line in self.lines[first:]):
            del self.lines[first:]
        return not reads

    @contextmanager
    def counting(self, times: int) -> Iterator[tuple[int, Label]]:
        """The code inside runs for each number below `times`. The label goes on to the next."""
        number, top, test = self.variable(0), Label(), Label()
        self.jump(test)
        self.mark(top)
        with self.section() as onward:
            yield number, onward
        self.add_one(number)
        self.mark(test)
        self.jump_on(Op.JUMP_IF_LESS, number, times, top)

    def pause(self, blamed: int) -> list[int]:
        """Until a player has answered. Give the registers of his answer."""
        back = self.new_entry()
        self.lines.append(Away(Written(Op.STOP, UNUSED, (self.constant(back),)), back, blamed))
        return [self.copy(argument) for argument in ARGUMENTS[:3]]

    def enter(self, entry: int, arguments: Sequence[int], blamed: int) -> None:
        """The entry that this register holds, which ends with `leave`."""
        for register, argument in zip(ARGUMENTS, arguments, strict=False):
            self.put(Op.MOVE, register, argument)
        self.lines.append(Away(Written(Op.GO_TO_ENTRY, UNUSED, (entry,)), self.new_entry(), blamed))
