"""One game as a page shows it, in no language yet. It is plain data, and is stored as it is."""

from typing import Any, NotRequired, TypedDict

# Plain text; or the places of texts to list; or a message, with the place of each value. What a text uses is before it.
StoredWords = str | int | float | list[int] | dict[str, Any]


class Step(TypedDict):
    heading: int
    seat: int  # from 1, or 0 for the set-up
    told: list[int]
    rows: int
    changes: list[list[int]]  # each a row, where in it, how many numbers go, and those that come


class Recording(TypedDict):
    """Words are places in `texts`. A scene is rows of numbers: each seat's rank, then for each shape its place in
    `shapes` and its items. A step holds only how its scene differs from the last."""

    title: int
    about: int
    seats: list[int]
    texts: list[StoredWords]
    shapes: list[dict[str, Any]]
    backdrop: list[list[int]]
    spots: list[list[float]]  # the position of each that the game gave none
    steps: list[Step]
    closing: list[int]
    is_whole: bool


class KeptReplay(TypedDict):
    """Of one of the games that a report names, at its usual table."""

    study: NotRequired[str]  # if it is of that study's table, and not of the usual one
    variant: str
    game: int
    file: str
    recording: Recording
