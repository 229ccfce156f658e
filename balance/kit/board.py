"""A board of squares, as reports and replays know it."""

from typing import NamedTuple

MAX_SQUARES, MAX_LINKS = 400, 2000


class Square(NamedTuple):
    """Other squares are given by their places on the board, from 0."""

    number: int  # as the players count
    name: str = ""
    links: tuple[int, ...] = ()  # one step on
    leads_to: int | None = None  # as a snake or a ladder does
    at: tuple[float, float] | None = None  # in a picture
