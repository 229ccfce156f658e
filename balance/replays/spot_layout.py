"""Positions for the spots of a picture that were given none."""

from collections.abc import Iterable, Sequence

import numpy as np

_LINK = 1.35  # its length, where nothing pulls on it
_CLEAR_ACROSS, _CLEAR_DOWN = 1.1, 0.75  # one of them lies between any two spots' centres
_ROUNDS = 60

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
