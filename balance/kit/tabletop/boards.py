"""What a game gets from its `Board`: an option for its table, its squares in the state, and `squares` and `square`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from balance.errors import InputError
from balance.i18n import N_, _
from balance.kit.board import Square
from balance.kit.game import Game, Settings
from balance.kit.jit import kernel
from balance.kit.options import Option, Options
from balance.kit.square_tables import read_squares, squares_file
from balance.kit.tabletop.card_tables import read_cell
from balance.kit.tabletop.components import Board, Tabletop
from balance.kit.text_codes import Word

SQUARE_ROWS, SQUARE_COLUMNS = "square_rows", "square_columns"  # among a scenario's settings


def _squares(settings: Settings) -> Sequence[Square]:
    """Settings may have been through JSON, which has no tuples."""
    rows = (Square(*row) for row in settings[SQUARE_ROWS])
    return [
        square._replace(links=tuple(square.links), at=square.at and (square.at[0], square.at[1])) for square in rows
    ]


def _fill(state: Any, board: Board, settings: Settings) -> None:
    squares, kept, first, links = _squares(settings), state.kit_board, board.low, 0
    kept.first, kept.last, kept.is_loop = first, squares[-1].number, board.loop
    for cell in state.kit_cell[board.first : board.first + board.room]:
        cell.high = kept.last
    for square in squares:
        kept.name[square.number] = Word(square.name)
        kept.leads_to[square.number] = square.number if square.leads_to is None else first + square.leads_to
        kept.links[links : (links := links + len(square.links))] = [first + place for place in square.links]
        kept.first_link[square.number + 1] = links
    for name, values in settings[SQUARE_COLUMNS].items():
        getattr(state, name)[first : first + len(values)] = map(state.kit_square_columns[name].kind, values)


def with_board(game: Game, layout: type[Tabletop]) -> Game:
    """`game` has all else that its components give it."""
    boards, columns = [each for each in layout.kit_parts.values() if isinstance(each, Board)], layout.kit_square_columns
    if boards[1:] or (columns and not (boards and boards[0].table)):
        raise ValueError('a game has one Board at most, and a SquareColumn needs its table, as in Board("board.csv")')
    if not boards:
        return game
    board, cell, first, key = boards[0], boards[0].first, boards[0].low, f"{boards[0].name}_file"
    verbatim = [name for name, column in columns.items() if issubclass(column.kind, str)]
    table = squares_file({name: [column.title] for name, column in columns.items()}, verbatim)
    option = Option(key, table, board.table, N_("The table of the board's squares."))
    if key in game.all_options:
        raise ValueError(f"the board already has an option named {key!r}; choose another")

    def resolve(options: Options, players: int) -> Settings:
        sheet = options.get(key)
        squares, rows = read_squares(sheet, board.squares, first, board.loop)
        if lacking := [name for name in columns if sheet and sheet.rows[0].lacks(name)]:
            raise InputError(_("The table of squares has no column {column}.", column=lacking[0]), key)
        if board.start > squares[-1].number:
            raise InputError(_("The pieces start on {square}, past the last square.", square=board.start), key)
        cells = {
            name: [row.read(name, partial(read_cell, column)) if row else read_cell(column, "") for row in rows]
            for name, column in columns.items()
        }
        own = game.resolve({name: value for name, value in options.items() if name != key}, players)
        return {**own, SQUARE_ROWS: squares, SQUARE_COLUMNS: cells}

    def prepare(state: Tabletop, settings: Settings) -> None:
        game.put_settings(state, settings)
        _fill(state, board, settings)

    return replace(
        game,
        options=[*game.options, *([option] if board.table else [])],
        resolve=resolve,
        prepare=prepare,
        squares=_squares,
        square=kernel(lambda state, seat: state.kit_number[cell + seat] - first),
    )
