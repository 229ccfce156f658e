"""The example snakes, in Python."""

from balance.kit.tabletop import *

JUMPS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
JUMPS |= {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
LEADS_TO = tuple(JUMPS.get(square, square) for square in range(101))


class Table(Tabletop):
    die, piece = Die(), Board(101, first=0)


def apply(t: Table, move: int) -> None:
    square = t.piece[t.seat] + t.die.roll()
    if square <= 100:
        t.piece[t.seat] = LEADS_TO[square]
    end_game(t) if t.piece[t.seat] == 100 else next_turn(t)


GAME = Game(name="snakes", state=Table, moves=lambda t: [0], apply=apply, standing=lambda t, seat: t.piece[seat])
