"""The components that a game declares in its subclass of `Tabletop`."""

import copy
from collections.abc import Mapping, Sequence
from inspect import get_annotations
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, Generic, Self, TypedDict, TypeVar, Unpack, get_args, get_origin

import numpy as np

from balance.kit.bits import lowest
from balance.kit.board import MAX_SQUARES
from balance.kit.jit import View
from balance.kit.records import Fixed, Ints, Kept, Lifetime, Scratch, lasting
from balance.kit.state import MAX_CARD_KINDS, MAX_PLAYERS, State
from balance.kit.tabletop.hidden import imagine
from balance.kit.tabletop.numbers import Numbers, NumbersOfEach
from balance.kit.tabletop.pieces import BY_NUMBER, Pieces, Squares
from balance.kit.tabletop.piles import Cards, CardsOfEach
from balance.kit.tabletop.storage import LARGEST, MAX_CARDS, Place, Sight, Storage
from balance.kit.text_codes import Word

EVERYONE, NO_ONE, OWNER, TEAM, OTHERS = Sight
MAX_PILES, MAX_NUMBERS = 200, 3000
T = TypeVar("T", covariant=True)


class _Shown(TypedDict, total=False):
    seen_by: Sight
    label: str


class _Bounded(_Shown, total=False):
    low: int
    high: int


class Part(Generic[T]):
    """It takes `length` piles or numbers, from `first`; or as many for each seat."""

    view: type[View]
    holds_cards = False

    def __init__(self, length: int, for_each: bool, seen_by: Sight, label: str) -> None:
        if not isinstance(seen_by, Sight) or (seen_by > NO_ONE and not for_each):
            raise ValueError("seen_by must be EVERYONE or NO_ONE; or, for what each seat has, OWNER, TEAM or OTHERS")
        if not (isinstance(length, int) and 1 <= length <= MAX_CARDS):
            raise ValueError(f"a component has 1 to {MAX_CARDS} places")
        self.length, self.for_each, self.seen_by, self.label = length, for_each, seen_by, label
        self.name, self.first = "", 0

    @property
    def room(self) -> int:
        return self.length * (MAX_PLAYERS if self.for_each else 1)

    @property
    def spans_the_seats(self) -> bool:
        """Whether its view is as long as the table."""
        return self.for_each and self.view is not NumbersOfEach

    def __get__(self, state: Any, owner: object = None) -> T:
        view = state and self.view(state, self.first, state.players if self.spans_the_seats else self.length)
        return self if state is None else view  # type: ignore[return-value]

    def __set__(self, state: Storage, value: int) -> None:
        raise TypeError(f"{self.name} is a component and cannot be replaced; change what it holds")


CardTable = str | Mapping[str, object]  # a file's name, or {"file": …, "columns": {…}}


class PilePart(Part[T]):
    holds_cards, is_hand, is_spread = True, False, False
    cards: CardTable = ""
    own_cards = False


class Pile(PilePart[Cards]):
    """With `cards`, the name of a table, it begins with that table's cards."""

    view = Cards

    def __init__(self, *, cards: CardTable = "", seen_by: Sight = EVERYONE, label: str = "") -> None:
        super().__init__(1, False, seen_by, label)
        self.cards = cards


class Row(Pile):
    """Face up, side by side."""

    is_spread = True


class Deck(Pile):
    def __init__(self, cards: CardTable, *, label: str = "") -> None:
        super().__init__(cards=cards, seen_by=NO_ONE, label=label)


class Piles(PilePart[CardsOfEach]):
    """One for each seat, or so many that are nobody's. `own_cards` never hold what another seat has hidden."""

    view, is_spread = CardsOfEach, True

    def __init__(
        self,
        count: int = 0,
        *,
        cards: CardTable = "",
        seen_by: Sight = EVERYONE,
        own_cards: bool = False,
        label: str = "",
    ) -> None:
        super().__init__(count or 1, not count, seen_by, label)
        self.cards, self.own_cards = cards, own_cards


class Hands(Piles):
    is_hand = True

    def __init__(
        self, *, cards: CardTable = "", seen_by: Sight = OWNER, own_cards: bool = False, label: str = ""
    ) -> None:
        super().__init__(cards=cards, seen_by=seen_by, own_cards=own_cards, label=label)


class NumberPart(Part[T]):
    view: type[View] = Numbers
    is_for_each = False
    faces: tuple[int, ...] = ()
    words: tuple[str, ...] = ()  # if it holds these, each as its `word_code`
    is_of_squares: bool = False  # it has a number for each square, and a player's is that of the one he is on

    def __init__(
        self,
        length: int = 1,
        /,
        *,
        start: int = 0,
        low: int = -LARGEST,
        high: int = LARGEST,
        seen_by: Sight = EVERYONE,
        label: str = "",
    ) -> None:
        super().__init__(length, self.is_for_each, seen_by, label)
        if not (
            all(isinstance(each, int) for each in (start, low, high)) and -LARGEST <= low <= start <= high <= LARGEST
        ):
            raise ValueError("a counter needs whole numbers, with low <= start <= high")
        if seen_by != EVERYONE and LARGEST in (-low, high):
            raise ValueError("a hidden number needs a low and a high, between which other players imagine it")
        self.start, self.low, self.high = start, low, high

    @property
    def is_personal(self) -> bool:
        return self.for_each or self.is_of_squares


class Counter(NumberPart[int]):
    """One number, which belongs to the table."""

    def __init__(self, start: int = 0, **more: Unpack[_Bounded]) -> None:
        super().__init__(start=start, **more)

    def __get__(self, state: Storage | None, owner: object = None) -> int:
        return self if state is None else Numbers(state, self.first, 1)[0]  # type: ignore[return-value]

    def __set__(self, state: Storage, value: int) -> None:
        Numbers(state, self.first, 1)[0] = value


class Counters(NumberPart[Numbers]):
    """So many of those."""


class Track(NumberPart[Numbers]):
    """A number for each seat."""

    is_for_each = True

    def __init__(self, start: int = 0, **more: Unpack[_Bounded]) -> None:
        super().__init__(start=start, **more)


class Tracks(NumberPart[NumbersOfEach]):
    """So many numbers for each seat."""

    view, is_for_each = NumbersOfEach, True


class Board(NumberPart[Pieces]):
    """The square of each seat's piece: on so many squares, on those of a table, or on so many of which it has some."""

    view, is_for_each = Pieces, True

    def __init__(
        self,
        squares: int | CardTable,
        table: CardTable = "",
        *,
        first: int = 1,
        start: int | None = None,
        loop: bool = False,
        label: str = "",
    ) -> None:
        self.squares = squares if isinstance(squares, int) else None
        self.table = table if isinstance(squares, int) else squares
        self.loop, most = bool(loop), MAX_SQUARES if self.squares is None else self.squares
        start, is_named_once = first if start is None else start, self.squares or (squares and not table)
        if not (is_named_once and 1 <= most <= MAX_SQUARES and first in (0, 1) and start in range(first, first + most)):
            raise ValueError(
                f"a Board has 1 to {MAX_SQUARES} squares, from first=0 or first=1, and start is one of them"
            )
        super().__init__(start=start, low=first, high=first + most - 1, label=label)


class DicePart(NumberPart[T]):
    def __init__(
        self, count: int, faces: int | Sequence[int] = 6, *, seen_by: Sight = EVERYONE, label: str = ""
    ) -> None:
        self.faces = tuple(range(1, min(faces, MAX_CARDS) + 1) if isinstance(faces, int) else faces)
        if not (self.faces and all(isinstance(face, int) for face in self.faces)):
            raise ValueError("a die needs a number of faces, or a list of whole numbers")
        super().__init__(
            count, start=self.faces[0], low=min(self.faces), high=max(self.faces), seen_by=seen_by, label=label
        )


class Dice(DicePart[Numbers]):
    """Their faces count from 1."""


class Die(Dice):
    def __init__(self, faces: int | Sequence[int] = 6, **more: Unpack[_Shown]) -> None:
        super().__init__(1, faces, **more)


class Cups(DicePart[NumbersOfEach]):
    """So many dice for each seat."""

    view, is_for_each = NumbersOfEach, True


class Column:
    """Of the card table: `int`, `float`, `bool`, `str`, or the only words that it may hold."""

    is_field = True  # of the state
    is_aside = False  # it is no part of a card's name

    def __init__(self, *holds: type | str, title: str = "") -> None:
        self.words, self.title = tuple(each for each in holds if isinstance(each, str)), title
        kinds: list[Any] = [each for each in holds if not isinstance(each, str)] or [str if holds else int]
        if kinds not in ([int], [float], [bool], [str]) or (self.words and len(self.words) < len(holds)):
            raise ValueError('a Column holds int, float, bool or str, or some words: Column("red", "blue")')
        self.kind = Word if kinds[0] is str else kinds[0]

    def __getitem__(self, card: int) -> Any:
        """In a state, a list stands in its place."""


class SquareColumn(Column):
    """Of the board's table. It is read by a square's number."""


def _with_words(hint: object) -> object:
    if get_origin(hint) is Annotated:
        return Annotated[_with_words(get_args(hint)[0]), *get_args(hint)[1:]]
    return Word if hint is str else list[Word] if hint == list[str] else hint


class Tabletop(Storage):
    """The state of a game that is made of components."""

    kit_parts: ClassVar[Mapping[str, Part[object]]] = MappingProxyType({})
    kit_columns: ClassVar[Mapping[str, Column]] = MappingProxyType({})
    kit_takes_new_cards: ClassVar[bool] = False
    kit_square_columns: ClassVar[Mapping[str, Column]] = MappingProxyType({})

    def __init_subclass__(cls) -> None:
        hints = {name: _with_words(hint) for name, hint in get_annotations(cls, eval_str=True).items()}
        parts, columns = dict(cls.kit_parts), dict(cls.kit_columns)
        for name, value in (dict.fromkeys(hints) | vars(cls)).items():
            if name in State.__annotations__ or name.startswith("kit_"):
                raise ValueError(f"balance itself uses the name {name!r}; choose another")
            if isinstance(value, Part):
                parts[name] = part = copy.copy(value)  # `red = blue = Pile()` is two piles
                part.name = name
                part.first = (
                    sum(each.room for each in parts.values() if each.holds_cards == part.holds_cards) - part.room
                )
                setattr(cls, name, part)
                hints.pop(name, None)
                hints |= {"kit_board": Fixed[Squares]} if isinstance(part, Board) else {}
            elif isinstance(value, SquareColumn):
                cls.kit_square_columns = MappingProxyType({**cls.kit_square_columns, name: value})
                hints[name] = Fixed[Annotated[list[value.kind], BY_NUMBER]]  # type: ignore[name-defined]
                delattr(cls, name)
            elif isinstance(value, Column):
                columns[name], hints[name] = value, Fixed[Annotated[list[value.kind], MAX_CARD_KINDS]]  # type: ignore[name-defined]
                delattr(cls, name)
            elif type(value) in (int, float, bool, str) and not name.startswith("__"):
                hints.setdefault(name, _with_words(type(value)))
        cls.kit_parts, cls.kit_columns = MappingProxyType(parts), MappingProxyType(columns)
        cls.__annotations__ = hints | _room_for(cls)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """In a copy that a policy makes, all that its seat cannot see is imagined."""
        imagined = memo[id(self)] = type(self).__new__(type(self))
        shared = {name: vars(self)[name] for name in lasting(type(self), Lifetime.FIXED)}
        values = self.__getstate__()
        own = {name: value for name, value in values.items() if name not in shared}
        vars(imagined).update(values | copy.deepcopy(own, memo) | {"kit_looker": 0})
        if self.kit_looker:
            imagine(imagined, lowest(self.kit_looker))
        return imagined


def _room_for(layout: type[Tabletop]) -> dict[str, object]:
    piles, cells = (
        max(1, sum(part.room for part in layout.kit_parts.values() if part.holds_cards == holds_cards))
        for holds_cards in (True, False)
    )
    if piles > MAX_PILES or cells > MAX_NUMBERS:
        raise ValueError(f"a game has up to {MAX_PILES} piles and {MAX_NUMBERS} numbers, counting {MAX_PLAYERS} seats")
    setattr(layout, "kit_cards", bytearray(piles * MAX_CARDS))  # noqa: B010
    return {
        "kit_size": Annotated[Ints, piles],
        "kit_number": Kept[Annotated[Ints, cells]],
        "kit_cards": Kept[Annotated[Ints, piles * MAX_CARDS, np.uint8]],
        "kit_marks": Scratch[Annotated[Ints, piles * MAX_CARDS, np.int16]],
        "kit_pile": Fixed[Annotated[list[Place], piles]],
        "kit_cell": Fixed[Annotated[list[Place], cells]],
        "kit_first_number": Fixed[Annotated[Ints, cells]],
    }
