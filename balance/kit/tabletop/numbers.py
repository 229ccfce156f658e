"""What can be done with counters, tracks and dice."""

from collections.abc import Iterator

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.chance import roll
from balance.kit.jit import View, kernel, subroutine
from balance.kit.state import emit
from balance.kit.tabletop.storage import Storage, Told, look_at, touch, within

_BEYOND = N_(
    "A counter or a track holds only whole numbers, from its low to its high. Use min and max to keep it there."
)
_NO_DIE = N_("Only a die can be rolled.")


@kernel
def set_cell(state: Storage, cell: int, value: int) -> None:
    touch(state)
    if not (state.kit_cell[cell].low <= value <= state.kit_cell[cell].high and value == int(value)):
        raise RuleError(_BEYOND)
    if state.traced and state.kit_number[cell] != value:
        emit(state, state.kit_first_event + Told.NUMBER, state.seat, cell, state.kit_number[cell], int(value))
    state.kit_number[cell] = int(value)


@subroutine
def roll_cells(state: Storage, first: int, dice: int) -> int:
    touch(state)
    total = 0
    for cell in range(first, first + dice):
        die = state.kit_cell[cell]
        if die.faces == 0:
            raise RuleError(_NO_DIE)
        state.kit_number[cell] = face = state.kit_face[die.first_face + roll(state, die.faces)]
        emit(state, state.kit_first_event + Told.ROLL, state.seat, first, face, 0)
        total += face
    return total


class Numbers(View):
    """They read and change as a list does."""

    state: Storage

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> int:
        cell = self.first + within(index, self.length)
        look_at(self.state, self.state.kit_cell[cell])
        return self.state.kit_number[cell]

    def __setitem__(self, index: int, value: int) -> None:
        set_cell(self.state, self.first + within(index, self.length), value)

    def __iter__(self) -> Iterator[int]:
        return iter([self[index] for index in range(len(self))])

    def __contains__(self, value: int) -> bool:
        return self.count(value) > 0

    def count(self, value: int) -> int:
        found = 0
        for index in range(self.length):
            found += self[index] == value
        return found

    def fill(self, value: int) -> None:
        for cell in range(self.first, self.first + self.length):
            set_cell(self.state, cell, value)

    def roll(self, only: int = -1) -> int:
        """All the dice, or the one at that place. Gives the total of those rolled."""
        if only < 0:
            return roll_cells(self.state, self.first, self.length)
        return roll_cells(self.state, self.first + within(only, self.length), 1)


class NumbersOfEach(View):
    """`length` numbers for each seat."""

    state: Storage

    def __len__(self) -> int:
        return self.state.players

    def __getitem__(self, seat: int) -> Numbers:
        return Numbers(self.state, self.first + self.length * within(seat, self.state.players), self.length)

    def __iter__(self) -> Iterator[Numbers]:
        return iter([self[seat] for seat in range(len(self))])
