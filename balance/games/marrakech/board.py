"""The market's geometry. Cell (x, y) is number 7 * y + x, and a pose of Assam is 4 * cell + facing."""

from typing import Any

import numpy as np

from balance.kit.jit import kernel

SIDE, CELLS, CENTRE = 7, 49, 24
MAX_STEPS = 12
NORTH, EAST, SOUTH, WEST = range(4)
FORWARD, RIGHT, BACK, LEFT = range(4)  # quarter turns clockwise
DIRECTIONS = ("forward", "right", "back", "left")

LEFT_COLUMN = sum(1 << SIDE * y for y in range(SIDE))
RIGHT_COLUMN = LEFT_COLUMN << SIDE - 1
RIM, INSIDE_RIM = (
    sum(1 << SIDE * y + x for x in range(SIDE) for y in range(SIDE) if max(abs(x - 3), abs(y - 3)) == ring)
    for ring in (3, 2)
)

_TOP_AND_LEFT_PARTNER = {0: 1, 1: 0, 2: 3, 3: 2, 4: 5, 5: 4}
_BOTTOM_AND_RIGHT_PARTNER = {1: 2, 2: 1, 3: 4, 4: 3, 5: 6, 6: 5}


def step(x: int, y: int, facing: int) -> tuple[int, int, int]:
    """Leaving the board and coming back is one step."""
    dx, dy = ((0, -1), (1, 0), (0, 1), (-1, 0))[facing]
    if 0 <= x + dx < SIDE and 0 <= y + dy < SIDE:
        return x + dx, y + dy, facing
    if (x, y) == (6, 0):
        return x, y, WEST if facing == NORTH else SOUTH
    if (x, y) == (0, 6):
        return x, y, EAST if facing == SOUTH else NORTH
    if facing == NORTH:
        return _TOP_AND_LEFT_PARTNER[x], y, SOUTH
    if facing == SOUTH:
        return _BOTTOM_AND_RIGHT_PARTNER[x], y, NORTH
    if facing == WEST:
        return x, _TOP_AND_LEFT_PARTNER[y], EAST
    return x, _BOTTOM_AND_RIGHT_PARTNER[y], WEST


def pose_of(x: int, y: int, facing: int) -> int:
    return 4 * (SIDE * y + x) + facing


def _path(pose: int) -> list[int]:
    y, x = divmod(pose // 4, SIDE)
    facing, poses = pose % 4, [pose]
    for _ in range(15):
        x, y, facing = step(x, y, facing)
        poses.append(pose_of(x, y, facing))
    return poses


def _rugs_beside(cell: int, dx: int, dy: int) -> int:
    """The rugs of one direction that share an edge with Assam's cell and do not lie under him."""
    assam_y, assam_x = divmod(cell, SIDE)
    return sum(
        1 << SIDE * y + x
        for y in range(SIDE - dy)
        for x in range(SIDE - dx)
        if min(abs(x - assam_x) + abs(y - assam_y), abs(x + dx - assam_x) + abs(y + dy - assam_y)) == 1
    )


_WALK: Any = np.array([_path(pose) for pose in range(4 * CELLS)], np.uint8)
_ACROSS_BESIDE: Any = np.array([_rugs_beside(cell, 1, 0) for cell in range(CELLS)])
_DOWN_BESIDE: Any = np.array([_rugs_beside(cell, 0, 1) for cell in range(CELLS)])


@kernel
def turned(pose: int, direction: int) -> int:
    return pose & 252 | (pose + direction) & 3


@kernel
def walked(pose: int, steps: int) -> int:
    return int(np.int64(_WALK[pose & 255, steps & 15]))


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
def region(seed: int, colour: int) -> int:
    """The edge-connected cells of one colour."""
    while True:
        for _ in range(3):  # several rings for each test, whose outcome the processor cannot foresee
            seed = grow(seed) & colour
        before, seed = seed, grow(seed) & colour
        if seed == before:
            return seed
