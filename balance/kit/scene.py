"""The shapes with which a game describes its picture. Each checks itself, so that a fault names the line that made it.

A unit of x and y is one cell of a grid, and about the width of a spot. y grows downwards.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real

from balance.errors import RuleError
from balance.i18n import N_

FARTHEST, MOST_CELLS_ACROSS, MOST_ITEMS = 1000, 50, 2500
FACINGS = ("north", "east", "south", "west")
LOOKS = ("text", "cards", "stack", "dice", "lines")

Key = str | int  # of a spot
Where = Key | tuple[float, float]

_TEXT, _WHOLE = (str, int, Real), (int, Integral)
_WRONG = N_("{shape} cannot have {field}={value}. See “Pictures” in docs/replays.md.")


def _require(shape: object, **is_right: bool) -> None:
    for name, right in is_right.items():
        if not right:
            raise RuleError(_WRONG, 0, type(shape).__name__, name, repr(getattr(shape, name)))


def _is_whole(value: object) -> bool:
    return isinstance(value, _WHOLE)


def _is_near(value: object) -> bool:
    return isinstance(value, int | float | Real) and abs(float(value)) <= FARTHEST


def _is_text(value: object) -> bool:
    """A number will do."""
    return isinstance(value, _TEXT)


def _is_where(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) == 2 and all(map(_is_near, value))
    return isinstance(value, str) or _is_whole(value)


def _is_seat(value: object) -> bool:
    return value is None or _is_whole(value)


def _as_tuple(shape: object, name: str, holds: tuple[type, ...] = _TEXT) -> bool:
    """Whether it is a list of texts. It is copied, since the state's own lists change."""
    given = getattr(shape, name)
    if isinstance(given, str) or not hasattr(given, "__iter__"):
        return False
    object.__setattr__(shape, name, items := tuple(given))
    return len(items) <= MOST_ITEMS and all(issubclass(kind, holds) for kind in set(map(type, items)))


@dataclass(frozen=True)
class Spot:
    """A named place. Without x and y, it is put near those that it has links to."""

    key: Key
    label: str | None = None  # by default, its key
    x: float | None = None
    y: float | None = None

    def __post_init__(self) -> None:
        is_free = self.x is None and self.y is None
        _require(
            self,
            key=isinstance(self.key, str) or _is_whole(self.key),
            label=self.label is None or _is_text(self.label),
            x=is_free or _is_near(self.x),
            y=is_free or _is_near(self.y),
        )


@dataclass(frozen=True)
class Link:
    start: Where
    end: Where
    dashed: bool = False
    arrow: bool = False

    def __post_init__(self) -> None:
        _require(self, start=_is_where(self.start), end=_is_where(self.end))


@dataclass(frozen=True)
class Grid:
    """Cells from (0, 0) at the top left. Without a label for each, row by row, its edges are numbered."""

    columns: int
    rows: int
    labels: Iterable[object] = ()

    def __post_init__(self) -> None:
        sides = range(1, MOST_CELLS_ACROSS + 1)
        _require(self, columns=self.columns in sides, rows=self.rows in sides, labels=_as_tuple(self, "labels"))
        _require(self, labels=len([*self.labels]) in (0, self.columns * self.rows))


@dataclass(frozen=True)
class Tile:
    """It covers cells, from its top left one, in its seat's colour."""

    x: float
    y: float
    width: float = 1
    height: float = 1
    seat: int | None = None
    text: str | None = None  # by default, the seat's number
    striped: bool = False

    def __post_init__(self) -> None:
        _require(
            self,
            x=_is_near(self.x),
            y=_is_near(self.y),
            width=_is_near(self.width) and self.width > 0,
            height=_is_near(self.height) and self.height > 0,
            seat=_is_seat(self.seat),
            text=self.text is None or _is_text(self.text),
        )


@dataclass(frozen=True)
class Token:
    at: Where
    seat: int | None = None
    text: str | None = None  # by default, the seat's number
    facing: str | None = None

    def __post_init__(self) -> None:
        _require(
            self,
            at=_is_where(self.at),
            seat=_is_seat(self.seat),
            text=self.text is None or _is_text(self.text),
            facing=self.facing is None or self.facing in FACINGS,
        )


@dataclass(frozen=True)
class Panel:
    """Words or numbers beside the board: a seat's, or the table's."""

    title: str
    items: Iterable[object] = ()
    seat: int | None = None
    look: str = "text"
    named: str = ""  # the items are numbers, which the game's `name_of` puts into words as this field
    span: tuple[int, int] | None = None  # the ends of a track, on which the first item is shown

    def __post_init__(self) -> None:
        span = self.span
        _require(
            self,
            title=_is_text(self.title),
            items=_as_tuple(self, "items", _WHOLE if self.named else _TEXT),
            seat=_is_seat(self.seat),
            look=self.look in LOOKS,
            named=isinstance(self.named, str),
            span=span is None or (isinstance(span, tuple) and len(span) == 2 and all(map(_is_whole, span))),
        )


Shape = Spot | Link | Grid | Tile | Token | Panel
