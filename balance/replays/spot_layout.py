"""Positions for the spots of a picture that were given none, and for the squares of a board."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from balance.kit.board import Square

_LINK = 1.35  # its length, where nothing pulls on it
_CLEAR_ACROSS, _CLEAR_DOWN = 1.1, 0.75  # one of them lies between any two spots' centres
_ROUNDS = 60
_LONGEST_ROW, _LONGEST_RING, _WIDEST = 10, 64, 30  # in squares

Position = Sequence[float]


def laid_out(given: Sequence[Position | None], links: Iterable[tuple[int, int]]) -> list[list[float]]:
    """Stress majorisation: distances on the page come near to those along the links. Then none overlaps another."""
    free = np.array([position is None for position in given], bool)
    at = np.array([complex(*position or ()) for position in given], complex)  # x + iy
    if free.any() and len(given) > 1:
        far = _LINK * _steps_apart(len(given), links)
        weights = np.divide(1, far**2, out=np.zeros_like(far), where=far > 0)
        at[free] = _first_guess(far)[free] + (0 if free.all() else at[~free].mean())
        for _round in range(_ROUNDS):
            apart = at[free, None] - at
            wanted = at + far[free] * apart / np.maximum(abs(apart), 1e-9)
            at[free] = (at[free] + np.average(wanted, axis=1, weights=weights[free])) / 2
        _part(at, free)
    return [[round(each.real, 2), round(each.imag, 2)] for each in at.tolist()]


def board_laid_out(squares: Sequence[Square]) -> list[list[float]]:
    if any(square.at for square in squares):
        given = _spaced([square.at for square in squares])
    elif all(square.links == (place + 1,) for place, square in enumerate(squares[:-1])):
        is_ring = squares[-1].links == (0,) and 4 <= len(squares) <= _LONGEST_RING
        return _round_a_rectangle(len(squares)) if is_ring else _winding(len(squares), squares[0].number == 0)
    else:
        given = [None] * len(squares)
    return laid_out(given, ((place, other) for place, square in enumerate(squares) for other in square.links))


def _spaced(given: Sequence[Position | None]) -> list[Position | None]:
    """Whatever their unit, the nearest two come to lie side by side, unless the board would then be too large to read."""
    at = np.array([position for position in given if position], float)
    gaps = (abs(at[:, None] - at) / (1, _CLEAR_DOWN)).max(axis=2)
    unit = max(gaps[gaps > 0].min(), np.ptp(at, axis=0).max() / _WIDEST) if gaps.any() else 1
    return [position and ((position - at.min(axis=0)) / unit).tolist() for position in given]


def _winding(count: int, has_start: bool) -> list[list[float]]:
    """Up from the bottom left, as snakes and ladders does. A square 0 lies below the rest."""
    if count <= _LONGEST_ROW + has_start:
        return [[place, 0] for place in range(count)]
    width = max(6, math.ceil(math.sqrt(count - has_start)))
    cells = (divmod(place, width) for place in range(-has_start, count - has_start))
    return [[width - 1 - along if row % 2 else along, -row] for row, along in cells]


def _round_a_rectangle(count: int) -> list[list[float]]:
    """Clockwise from the bottom right."""
    down = (count + 1) // 4
    across = (count + 1) // 2 - down
    steps = [(-1, 0)] * across + [(0, -1)] * down + [(1, 0)] * across + [(0, 1)] * down
    return [*np.cumsum([(0, 0), *steps[: count - 1]], axis=0).tolist()]


def _steps_apart(spots: int, links: Iterable[tuple[int, int]]) -> np.ndarray:
    steps = np.full((spots, spots), np.inf)
    for one, other in links:
        steps[one, other] = steps[other, one] = 1
    np.fill_diagonal(steps, 0)
    for via in range(spots):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return np.where(np.isfinite(steps), steps, steps[np.isfinite(steps)].max() + 1)


def _first_guess(far: np.ndarray) -> np.ndarray:
    """Down the page, along the longest way through the links, with no two in one place."""
    top = far[0].argmax()
    down = far[top] - far[top].mean()
    side = np.minimum(far[top], far[far[top].argmax()]).argmax()
    across = far[side] - far[side].mean()
    return np.asarray(across + 1j * down + 0.3 * np.exp(2.4j * np.arange(len(far))))


def _part(at: np.ndarray, free: np.ndarray) -> None:
    """Each free spot takes the nearest clear position on a spiral round its own."""
    turn = np.arange(8000)
    spiral = 0.15 * np.sqrt(turn) * np.exp(2.4j * turn)
    settled = ~free
    for spot in np.flatnonzero(free):
        for tried in np.split(at[spot] + spiral, 80):
            apart = tried[:, None] - at[settled]
            if (clear := ((abs(apart.real) >= _CLEAR_ACROSS) | (abs(apart.imag) >= _CLEAR_DOWN)).all(axis=1)).any():
                at[spot] = tried[clear.argmax()]
                break
        settled[spot] = True
