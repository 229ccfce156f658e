"""Tic-tac-toe, with no script, no standing and no features."""

from typing import Annotated

from balance.kit import Game, Ints, State, end_turn, pass_time

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class Grid(State):
    cell: Annotated[Ints, 9]  # empty, or a seat's mark from 1
    winner: int  # likewise


def moves(grid):
    return [at for at in range(9) if grid.cell[at] == 0]


def apply(grid, move):
    mark = grid.cell[move] = grid.seat + 1
    for a, b, c in LINES:
        if grid.cell[a] == mark and grid.cell[b] == mark and grid.cell[c] == mark:
            grid.winner = mark
    pass_time(grid, 3)
    end_turn(grid, game_over=grid.winner > 0 or grid.turns == 8)
    grid.seat = 1 - grid.seat


GAME = Game(
    name="tic_tac_toe",
    players=range(2, 3),
    state=Grid,
    set_up=lambda grid: None,
    moves=moves,
    apply=apply,
    outcome=lambda grid: [seat for seat in range(2) if grid.winner == seat + 1],
    compiled=True,
)
