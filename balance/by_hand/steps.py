"""A move in words is a few steps, from the general to the particular. Moves that begin alike are offered as one."""

from typing import NamedTuple

from balance.kit.scene import Where


class Step(NamedTuple):
    words: str
    places: tuple[Where, ...] = ()  # on the board
