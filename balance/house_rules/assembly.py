"""Instructions and memory, as a program is written."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from balance.house_rules.running.layout import FIRST_FREE_CELL, WIDTH, Op
from balance.kit.sheets import Names


@dataclass(eq=False)
class Label:
    place: int = 0


@dataclass
class Assembly:
    lines: list[tuple[Op, int | Label, int | Label, int, int]] = field(default_factory=lambda: [(Op.END, 0, 0, 0, 0)])
    memory: list[float] = field(default_factory=lambda: [0.0] * FIRST_FREE_CELL)
    kinds: dict[Hashable, Names] = field(default_factory=dict)  # one object for each, so that they can be told apart
    facts_read: set[str] = field(default_factory=set)
    _shared: dict[Hashable, int] = field(default_factory=dict)

    @property
    def place(self) -> int:
        return WIDTH * len(self.lines)

    def table(self, values: Sequence[float], name: Hashable = None) -> int:
        """Its first cell. One with a name is made only once."""
        if name is None or name not in self._shared:
            self._shared[name] = len(self.memory)
            self.memory += map(float, values)
        return self._shared[name]

    def first_cell(self, name: Hashable) -> int | None:
        return self._shared.get(name)

    def cell(self) -> int:
        return self.table([0])

    def constant(self, number: float) -> int:
        return self.table([number], float(number))

    def put(self, op: Op, to: int | Label = 0, a: int | Label = 0, b: int = 0, c: int = 0) -> None:
        self.lines.append((op, to, a, b, c))

    def result(self, op: Op, a: int = 0, b: int = 0, c: int = 0) -> int:
        self.put(op, to := self.cell(), a, b, c)
        return to

    def whole(self, cell: int, least: float, most: float) -> int:
        return self.result(Op.WHOLE, cell, self.constant(least), self.constant(most))

    def jump(self, to: Label) -> None:
        self.put(Op.JUMP_IF_EQUAL, to, self.constant(0), self.constant(0))

    def jump_if(self, cell: int, to: Label) -> None:
        self.put(Op.JUMP_UNLESS_EQUAL, to, cell, self.constant(0))

    def jump_unless(self, cell: int, to: Label) -> None:
        self.put(Op.JUMP_IF_EQUAL, to, cell, self.constant(0))

    def add_one(self, cell: int) -> None:
        self.put(Op.ADD, cell, cell, self.constant(1))

    def mark(self, label: Label | None = None) -> Label:
        label = label or Label()
        label.place = self.place
        return label

    def instructions(self) -> list[int]:
        return [part.place if isinstance(part, Label) else int(part) for line in self.lines for part in line]
