"""A replay with its pictures, as data for a page."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from balance.errors import RuleError
from balance.i18n import N_, Text, _
from balance.kit.board import MAX_SQUARES, Square
from balance.kit.game import Game
from balance.kit.scene import FACINGS, Grid, Key, Link, Panel, Shape, Spot, Tile, Token, Where
from balance.kit.tabletop.components import Tabletop
from balance.kit.tabletop.telling import panels_of
from balance.kit.visits import NO_SQUARE
from balance.replays.spot_layout import board_laid_out, laid_out
from balance.replays.status import news
from balance.replays.story import Listing, Replay, Turn, sentences_of
from balance.results.recording import Recording, Step, StoredWords

MOST_TURNS, MOST_SHAPES, MOST_SPOTS = 5000, 3000, MAX_SQUARES
MOST_BYTES = 2_000_000  # of a page's data, roughly

_NOT_SHAPES = N_("A picture is a list of Spot, Link, Grid, Tile, Token and Panel, not {value}.")
_NO_SPOT = N_("No Spot with the key {value} comes before this.")
_NO_SEAT = N_("The seats of a picture are 0 to {last}, not {value}.")
_TOO_MANY = N_("A picture has up to {shapes} shapes, of which up to {spots} are spots.")

Row = list[int]


class _Texts:
    """Each is kept once, with its message, so that it can be told in another language."""

    def __init__(self) -> None:
        self.kept: list[StoredWords] = []
        self.size = 0
        self._places: dict[tuple[object, object], int] = {}

    def place(self, words: object) -> int:
        key = words, words.message if isinstance(words, Text) else type(words)
        if (place := self._places.get(key)) is None:
            kept = self._stored(words)
            place = self._places[key] = len(self.kept)
            self.kept.append(kept)
            self.size += len(str(words)) + 3
        return place

    def _stored(self, words: object) -> StoredWords:
        if isinstance(words, Text):
            values = {name: self.place(_plain(value)) for name, value in words.values.items()}
            return {"message": words.message, "values": values}
        if isinstance(words, Listing):
            return list(map(self.place, words.items))
        return words if isinstance(words, int | float) else str(words)


def _plain(value: object) -> object:
    return value if isinstance(value, str | int | float) else str(value)


def _change(before: Row, after: Row) -> Row:
    """What lies between the start and the end that they share."""
    start, end, shorter = 0, 0, min(len(before), len(after))
    while start < shorter and before[start] == after[start]:
        start += 1
    while start + end < shorter and before[-1 - end] == after[-1 - end]:
        end += 1
    return [start, len(before) - start - end, *after[start : len(after) - end]]


def _board(squares: Sequence[Square]) -> Iterator[Shape]:
    for place, (square, at) in enumerate(zip(squares, board_laid_out(squares), strict=True)):
        label = _("{number} {name}", number=square.number, name=square.name) if square.name else square.number
        yield Spot(place, str(label) if isinstance(label, int) else label, *at)
    for place, square in enumerate(squares):
        yield from (Link(place, other) for other in square.links if other > place or place not in squares[other].links)
        if square.leads_to is not None:
            yield Link(place, square.leads_to, dashed=square.leads_to < place, arrow=True)


class Recorder:
    """After a fault in the game's code, `recording` still has the turns before it."""

    def __init__(self, replay: Replay, remarks: Mapping[int, str] | None = None) -> None:
        """A remark is told before the turn of its number."""
        self._replay, self._scenario, self._remarks = replay, replay.scenario, remarks or {}
        self.declared = replay.scenario.game.declared or replay.scenario.game
        draws_itself = self.declared.scene or self.declared.backdrop
        self._square = None if draws_itself else replay.scenario.game.square
        self._texts, self._size, self._is_whole = _Texts(), 0, False
        self._steps: list[Step] = []
        self._backdrop: list[Row] = []
        self._closing: list[str] = []
        self._shapes: list[dict[str, Any]] = []
        self._shape_places: dict[object, int] = {}
        self._spots: dict[Key, int] = {}
        self._positions: list[list[float] | None] = []
        self._links: list[tuple[int, int]] = []
        self._named: dict[str, dict[object, int]] = {}

    def _draw_backdrop(self) -> None:
        with self._scenario.blaming():
            if self.declared.backdrop:
                self._backdrop = self.drawn(self.declared.backdrop, self._scenario.settings)
            elif self._square:
                squares = self._scenario.game.squares(self._scenario.settings)
                self._backdrop = self.drawn(_board, squares) if squares else []

    def play(self, most_turns: int = MOST_TURNS) -> None:
        replay, began = self._replay, 0.0
        self._draw_backdrop()
        before: list[Row] = []
        for turn in replay.turns(draw=self.scene):
            if turn.number > most_turns or self._size + self._texts.size > MOST_BYTES:
                self._closing = [_("This page stops after turn {turn}, and the game goes on.", turn=turn.number - 1)]
                return
            self._add(turn, began, before, turn.picture)
            before, began = turn.picture, turn.seconds or 0
        with self._scenario.blaming(replay.state):
            self._closing, self._is_whole = [*replay.closing()], True

    def _add(self, turn: Turn, began: float, before: list[Row], rows: list[Row]) -> None:
        pairs = enumerate(zip_longest(before[: len(rows)], rows, fillvalue=Row()))
        changes = [[number, *_change(old, new)] for number, (old, new) in pairs if old != new]
        remark = filter(None, [self._remarks.get(turn.number)])
        told = list(map(self._texts.place, [*remark, *sentences_of(turn.happenings)]))
        heading = self._texts.place(turn.heading(began))
        self._steps.append(Step(heading=heading, seat=turn.seat, told=told, rows=len(rows), changes=changes))
        self._size += 60 + 4 * (len(told) + sum(map(len, changes)))

    def scene(self) -> list[Row]:
        """The ranks, and then a row for each shape."""
        state, is_ranked = self._replay.state, self.declared.standing is not Game.standing
        rows = [self._replay.ranks if is_ranked else [], *self.drawn(self.declared.scene or self.shapes_of, state)]
        rows += map(self._row, panels_of(state) if isinstance(state, Tabletop) else ())
        return rows + [self._row(panel) for each in news(self._scenario, state) for panel in each.panels()]

    def shapes_of(self, state: Any, with_standings: bool = True) -> Iterable[Shape]:
        """The game's own scene, or else its pieces, standings and lines of text."""
        game = self.declared
        if game.scene:
            return game.scene(state)
        seats = range(state.players if with_standings and game.standing is not Game.standing else 0)
        standings = [Panel(_("Standing"), [str(self._scenario.played.standing(state, seat))], seat) for seat in seats]
        lines = [line if isinstance(line, str) else str(line) for line in game.picture(state)]
        return [*self._pieces(state), *standings, *([Panel("", lines, look="lines")] if lines else [])]

    def lone_scene(self) -> list[Row]:
        """Of the game as it stands, in place of `play`."""
        self._draw_backdrop()
        return self.scene()

    def places(self, places: Iterable[Where]) -> list[int | list[float]]:
        return [self._where(place) for place in places if isinstance(place, tuple) or place in self._spots]

    def _pieces(self, state: Any) -> Iterator[Token]:
        square = self._square
        for seat in range(state.players) if square and self._backdrop else ():
            if (place := square and square(state, seat)) not in self._spots:
                raise RuleError(NO_SQUARE, 0, len(self._spots) - 1, place)
            yield Token(int(place or 0), seat)

    def drawn(self, draw: Callable[[Any], Iterable[Shape]], of: object) -> list[Row]:
        """A shape that does not fit the others is blamed on the line that yields it, or else on the function's."""
        shapes, rows = draw(of), list[Row]()
        try:
            if isinstance(shapes, str) or not isinstance(shapes, Iterable):
                raise RuleError(_NOT_SHAPES, 0, repr(shapes))
            for shape in shapes:
                rows.append(self._row(shape))
                if len(rows) > MOST_SHAPES or len(self._spots) > MOST_SPOTS:
                    raise RuleError(_TOO_MANY, 0, MOST_SHAPES, MOST_SPOTS)
        except RuleError as error:
            if isinstance(shapes, Generator):
                shapes.throw(error)
            error.args = error.args[0], getattr(getattr(draw, "__code__", None), "co_firstlineno", 0), *error.args[2:]
            raise
        return rows

    def _row(self, shape: object) -> Row:
        if not isinstance(shape, Shape):
            raise RuleError(_NOT_SHAPES, 0, repr(shape))
        key = (shape.title, shape.seat, shape.look, shape.span) if isinstance(shape, Panel) else shape
        if (place := self._shape_places.get(key)) is None:
            self._shapes.append(described := {"kind": type(shape).__name__, **dict(self._described(shape))})
            place = self._shape_places[key] = len(self._shapes) - 1
            self._size += 12 * len(described)
        if isinstance(shape, Panel) and shape.named:
            names = self._named.setdefault(shape.named, {})
            for number in sorted(set(shape.items) - names.keys(), key=str):
                names[number] = self._texts.place(self._replay.name(shape.named, int(str(number))).words)
            return [place, *map(names.__getitem__, shape.items)]
        items = shape.items if isinstance(shape, Panel) else shape.labels if isinstance(shape, Grid) else ()
        return [place, *map(self._texts.place, items)]

    def _described(self, shape: Shape) -> Iterator[tuple[str, object]]:
        if isinstance(shape, Tile | Token | Panel) and shape.seat is not None:
            if shape.seat not in range(players := len(self._scenario.seats)):
                raise RuleError(_NO_SEAT, 0, players - 1, shape.seat)
            yield "seat", int(shape.seat) + 1
        if isinstance(shape, Tile | Token) and shape.text is not None:
            yield "text", self._texts.place(shape.text)
        match shape:
            case Spot(key, label, x, y):
                position = None if x is None or y is None else [float(x), float(y)]
                if self._spots.setdefault(key, len(self._spots)) == len(self._positions):
                    self._positions.append(position)
                yield from {"spot": self._spots[key], "at": position or self._spots[key]}.items()
                yield "text", self._texts.place(key if label is None else label)
            case Link(start, end, dashed, arrow):
                one, other = self._where(start), self._where(end)
                if isinstance(one, int) and isinstance(other, int):
                    self._links.append((one, other))
                yield from {"at": one, "to": other, "dashed": bool(dashed), "arrow": bool(arrow)}.items()
            case Grid(columns, rows):
                yield from {"at": [0, 0], "size": [int(columns), int(rows)]}.items()
            case Tile(x, y, width, height):
                yield from {"at": [float(x), float(y)], "size": [float(width), float(height)]}.items()
                yield "striped", bool(shape.striped)
            case Token(at, facing=facing):
                yield from {"at": self._where(at), "facing": FACINGS.index(facing) if facing else None}.items()
            case Panel(title, look=look, span=span):
                yield from {"text": self._texts.place(title), "look": look, "span": span and [*map(int, span)]}.items()

    def _where(self, where: Where) -> int | list[float]:
        if isinstance(where, tuple):
            return [*map(float, where)]
        if where not in self._spots:
            raise RuleError(_NO_SPOT, 0, repr(where))
        return self._spots[where]

    @property
    def picture(self) -> dict[str, Any]:
        """What the rows refer to."""
        spots = laid_out(self._positions, self._links)
        return {"texts": self._texts.kept, "shapes": self._shapes, "backdrop": self._backdrop, "spots": spots}

    @property
    def recording(self) -> Recording:
        replay, place = self._replay, self._texts.place
        game = self._scenario.game
        title = _(
            "{game}: game {number} of “{variant}”",
            game=_(game.title or game.name),
            number=replay.number,
            variant=replay.variant,
        )
        players = enumerate(self._scenario.seats, start=1)
        return Recording(
            title=place(title),
            about=place(replay.opening()),
            seats=[
                place(replay.with_team(seat, _("Player {seat} ({policy})", seat=seat, policy=str(policy))))
                for seat, policy in players
            ],
            closing=[*map(place, self._closing or [_("The game's code fails after this turn.")])],
            texts=self._texts.kept,
            shapes=self._shapes,
            backdrop=self._backdrop,
            spots=laid_out(self._positions, self._links) if self._steps else [],
            steps=self._steps,
            is_whole=self._is_whole,
        )
