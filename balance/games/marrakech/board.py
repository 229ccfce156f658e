"""The market's geometry. Cell (x, y) is number 7 * y + x, and a pose of Assam is 4 * cell + facing."""

from collections.abc import Callable

import numpy as np

from balance.kit.bits import count, nth
from balance.kit.jit import kernel

SIDE, CELLS = 7, 49
MAX_STEPS = 12
DOWN = 64  # a rug is its left or top cell, plus this if it lies down the board
NORTH, EAST, SOUTH, WEST = range(4)
FORWARD, RIGHT, BACK, LEFT = range(4)  # quarter turns clockwise
DIRECTIONS = ("forward", "right", "back", "left")

LEFT_COLUMN = sum(1 << SIDE * y for y in range(SIDE))
RIGHT_COLUMN = LEFT_COLUMN << SIDE - 1
BOARD = (1 << CELLS) - 1
RIM, INSIDE_RIM = (
    sum(1 << SIDE * y + x for x in range(SIDE) for y in range(SIDE) if max(abs(x - 3), abs(y - 3)) == ring)
    for ring in (3, 2)
)
MIDDLE = BOARD & ~RIM & ~INSIDE_RIM

Links = tuple[int, int]  # the cells that are linked to the one on their right, and to the one below


def pose_of(x: int, y: int, facing: int) -> int:
    return 4 * (SIDE * y + x) + facing


def walker(step: Callable[[int, int, int], tuple[int, int, int]]) -> Callable[[int, int], int]:
    """Where a pose is after up to 15 steps, from a table."""
    paths = np.zeros((4 * CELLS, 16), np.uint8)
    for pose in range(4 * CELLS):
        x, y, facing = pose // 4 % SIDE, pose // 4 // SIDE, pose % 4
        for steps in range(16):
            paths[pose, steps] = pose_of(x, y, facing)
            x, y, facing = step(x, y, facing)
    return kernel(lambda pose, steps: int(np.int64(paths[pose & 255, steps & 15])))


def _rugs_beside(cell: int, dx: int, dy: int) -> int:
    """The rugs of one direction that share an edge with Assam's cell and do not lie under him."""
    assam_y, assam_x = divmod(cell, SIDE)
    return sum(
        1 << SIDE * y + x
        for y in range(SIDE - dy)
        for x in range(SIDE - dx)
        if min(abs(x - assam_x) + abs(y - assam_y), abs(x + dx - assam_x) + abs(y + dy - assam_y)) == 1
    )


_ACROSS_BESIDE = np.array([_rugs_beside(cell, 1, 0) for cell in range(CELLS)])
_DOWN_BESIDE = np.array([_rugs_beside(cell, 0, 1) for cell in range(CELLS)])


@kernel
def turned(pose: int, direction: int) -> int:
    return pose & 252 | (pose + direction) & 3


@kernel
def number_of(pose: int) -> int:
    """Of its cell."""
    return pose >> 2


@kernel
def facing_of(pose: int) -> int:
    return pose & 3


@kernel
def cell_of(pose: int) -> int:
    """As a set of one cell."""
    return 1 << (pose >> 2)


@kernel
def rugs_beside(pose: int) -> tuple[int, int]:
    """Where a rug may lie, across and down, each named by its left or top cell."""
    cell = pose >> 2 & 63
    return int(_ACROSS_BESIDE[cell]), int(_DOWN_BESIDE[cell])


@kernel
def rugs_clear_of(cells: int, across: int, down: int) -> tuple[int, int]:
    return across & ~(cells | cells >> 1), down & ~(cells | cells >> SIDE)


@kernel
def grow(cells: int) -> int:
    """With the cells that share an edge. Those past the last row are left for the caller's mask."""
    sideways = (cells & ~RIGHT_COLUMN) << 1 | (cells & ~LEFT_COLUMN) >> 1
    return cells | sideways | cells << SIDE | cells >> SIDE


@kernel
def joints(cells: int) -> int:
    """Those that touch at least two of the others."""
    left, right = (cells & ~RIGHT_COLUMN) << 1, (cells & ~LEFT_COLUMN) >> 1
    above, below = cells << SIDE, cells >> SIDE
    return cells & ((left | right) & (above | below) | left & right | above & below)


@kernel
def links_within(cells: int) -> Links:
    return cells & cells >> 1 & ~RIGHT_COLUMN, cells & cells >> SIDE


@kernel
def spread(cells: int, links: Links) -> int:
    """With the cells that they are linked to."""
    across, down = links[0] & BOARD, links[1] & BOARD  # a number known to be positive is quicker to shift
    return cells | (cells & across) << 1 | cells >> 1 & across | (cells & down) << SIDE | cells >> SIDE & down


@kernel
def spread_far(cells: int, links: Links) -> tuple[int, int]:
    """Four times, since the processor cannot foresee when to stop. Give them, and those added last."""
    before = spread(spread(spread(cells, links), links), links)
    return spread(before, links), spread(before, links) ^ before


@kernel
def nth_rug(across: int, down: int, place: int) -> int:
    lies_down = place >= count(across)
    return nth(down if lies_down else across, place - count(across) * lies_down) + DOWN * lies_down


@kernel
def cells_under(rug: int) -> int:
    return (1 | 1 << SIDE if rug >= DOWN else 3) << (rug & DOWN - 1)
