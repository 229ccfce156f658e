"""A board's squares, from their count or from a table. A table may have rows for the special squares alone."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from balance.chinese import SPELLINGS
from balance.errors import InputError, quoted, unknown
from balance.i18n import _, listed
from balance.kit.board import MAX_LINKS, MAX_SQUARES, Square
from balance.kit.sheets import Names, Row, Sheet, TableFile, fold
from balance.kit.values import Number, Whole, Words, as_number, tidy

SQUARE, NAME, NEXT, LEADS_TO = "square", "name", "next", "leads_to"
_TITLES = SPELLINGS["square_columns"]
_NOWHERE = ("none", "無", "无", "-", "–", "—")
_COORDINATES = Number(-1_000_000, 1_000_000)


class SquaresRead(NamedTuple):
    squares: list[Square]
    rows: list[Row | None]  # of each square, if it has one


def squares_file(own: Mapping[str, Iterable[str]], verbatim: Collection[str] = ()) -> TableFile:
    """With a game's own columns, each with its other titles. Any further column is in `Row.others`."""
    taken = {fold(title) for name, titles in own.items() for title in (name, *titles)}
    titles = {name: [title for title in each if fold(title) not in taken] for name, each in _TITLES.items()}
    return TableFile(
        Names({SQUARE: titles.pop(SQUARE)}),
        usual=Names({**titles, **own}),
        optional=(SQUARE,),
        verbatim=(NAME, NEXT, LEADS_TO, *verbatim),
        key=(SQUARE, NAME),
    )


def read_squares(sheet: Sheet | None, count: int | None, first: int = 1, loop: bool = False) -> SquaresRead:
    """With no count, the table's last square is the board's. A square links to the following one, unless its row says."""
    rows: list[Row | None] = (
        _rows_in_place(sheet, count, first) if sheet else [None] * Whole(1, MAX_SQUARES).read(count)
    )
    named = [Square(first + place, row.read(NAME, _name) if row else "") for place, row in enumerate(rows)]
    is_placed = any(row and (row.cells.get("x") or row.cells.get("y")) for row in rows)
    squares = []
    for place, (square, row) in enumerate(zip(named, rows, strict=True)):
        following = ((place + 1) % len(rows),) if loop or place + 1 < len(rows) else ()
        if row is None and sheet and is_placed:
            problem = _("Square {square} has no row. Give x and y for every square, or for none.", square=square.number)
            raise InputError(problem, file=sheet.file)
        if row is None:
            squares.append(square._replace(links=following))
            continue
        links = row.read(NEXT, partial(_places, named)) if row.cells.get(NEXT) else following
        leads_to = row.read(LEADS_TO, partial(_place_or_none, named))
        at = (row.read("x", _COORDINATES.read), row.read("y", _COORDINATES.read)) if is_placed else None
        squares.append(square._replace(links=links, leads_to=None if leads_to == place else leads_to, at=at))
    if sheet and sum(len(square.links) for square in squares) > MAX_LINKS:
        raise InputError(_("A board has up to {most} links.", most=f"{MAX_LINKS:,}"), file=sheet.file)
    return SquaresRead(squares, rows)


def place_of(squares: Sequence[Square], word: str) -> int:
    """Of the square that has this number, or else this name."""
    if as_number(word) is not None:
        return Whole(squares[0].number, squares[-1].number).read(word) - squares[0].number
    places = [place for place, square in enumerate(squares) if square.name and fold(square.name) == fold(word)]
    if len(places) > 1:
        numbers = listed(str(squares[place].number) for place in places)
        raise InputError(
            _("The squares {squares} are all named {name}. Give the number.", squares=numbers, name=quoted(word))
        )
    if not places:
        names = dict.fromkeys(square.name for square in squares if square.name)
        raise InputError(unknown(word, [f"{squares[0].number}–{squares[-1].number}", *names]))
    return places[0]


def _rows_in_place(sheet: Sheet, count: int | None, first: int) -> list[Row | None]:
    most = Whole(1, MAX_SQUARES).read(MAX_SQUARES if count is None else count)
    if not any(row.cells.get(SQUARE) for row in sheet.rows):
        if len(sheet.rows) > MAX_SQUARES:
            raise InputError(_("A board has up to {most} squares.", most=MAX_SQUARES), file=sheet.file)
        if count not in (None, len(sheet.rows)):
            problem = _(
                "The board has {squares} squares, so the table needs a row for each, or a column named square.",
                squares=count,
            )
            raise InputError(problem, file=sheet.file)
        return [*sheet.rows]
    found: dict[int, Row] = {}
    for row in sheet.rows:
        place = row.read(SQUARE, Whole(first, first + most - 1).read) - first
        if found.setdefault(place, row) is not row:
            raise row.error(SQUARE, _("This square already has a row, on line {line}.", line=found[place].line))
    return [found.get(place) for place in range(count or max(found) + 1)]


def _name(cell: str) -> str:
    return str(Words(200).read(cell)) if cell else ""


def _place_or_none(squares: Sequence[Square], cell: str) -> int | None:
    return None if tidy(cell).lower() in ("", *_NOWHERE) else place_of(squares, cell)


def _places(squares: Sequence[Square], cell: str) -> tuple[int, ...]:
    """A name may itself hold a comma, and spaces separate only numbers."""
    is_one_name = as_number(cell) is None and any(fold(square.name) == fold(cell) for square in squares if square.name)
    words = [cell] if is_one_name else re.split(r"[,;、/|\n]|(?<=\d)\s+(?=\d)", tidy(cell))
    places = (_place_or_none(squares, word.strip()) for word in words)
    return tuple(dict.fromkeys(place for place in places if place is not None))
