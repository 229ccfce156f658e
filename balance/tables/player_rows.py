"""Finds the games, and how many played each, in a log that has a row or some columns for each player."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from balance.errors import quoted
from balance.i18n import Text, _
from balance.kit.sheets import Names, Row, fold
from balance.kit.values import as_number
from balance.tables.pages import line_ranges

_OF_THE_GAME = ("variant", "players", "minutes", "finished", "incomplete")
_PLAYER_COLUMN = re.compile(r"(?:player|玩家)(\d+)(?:name|username|姓名)?")
_NOBODY = Names({"none": ["n/a", "na", "nil", "null", "empty", "nobody", "no one", "無", "沒有", "空", "無人"]})
_BETWEEN_NAMES = re.compile(r"(?i)[,;、/&+|\n]|\band\b|(?<=\w\w)[和與与及跟](?=\w\w)| [和與与及跟] ")
# What may or may not be one person: a mark, a number, or a word for several.
_DOUBTFUL = re.compile(r"(?i)^([x?0]|etc\.?|others|\d+ .*)$|\.\.\.|等人?$|\s(und|et|y|with|vs\.?)\s")


def seat_in(title: str) -> str | None:
    """The number in a title such as Player 2."""
    return seat[1] if (seat := _PLAYER_COLUMN.fullmatch(fold(title))) else None


def one_row_a_game(rows: list[Row], note: Callable[[Text], None]) -> list[Row]:
    is_seat = len({(row.cells["play"], row.cells["player"]) for row in rows}) > len({row.cells["play"] for row in rows})
    is_count = rows[0].titles.get("player") == "玩家" and (rows[0].lacks("play") or not is_seat)
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in _continued([_with_count(row, is_count) for row in rows]):
        telling = ("play", "variant") if row.cells["play"] else _OF_THE_GAME
        groups[row.sheet, *(fold(row.cells[name]) for name in ("date", "table", *telling))].append(row)
    # Without a play's number, like rows may be chance, unless the whole table is made of them.
    is_all_alike = all(map(_rows_a_game, groups.values()))
    games, joined, doubtful = [], [], []
    for group in groups.values():
        first, size = group[0].cells, _rows_a_game(group)
        if size and (first["play"] or is_all_alike or not first["players"]):
            games += [_joined(group[at : at + size]) for at in range(0, len(group), size)]
            joined += [row.line for row in group]
        else:
            games += group
            if len(group) > 1 and (
                first["play"] or first["player"] or len(group) % (as_number(first["players"]) or 1) == 0
            ):
                doubtful += [row.line for row in group]
    if joined:
        note(
            _("These lines have a row for each player, and each game counts once: {lines}.", lines=line_ranges(joined))
        )
    if doubtful:
        note(_doubt(rows[0], line_ranges(doubtful)))
    sheets = list(dict.fromkeys(row.sheet for row in rows))
    return sorted(games, key=lambda row: (sheets.index(row.sheet), row.line))


def _doubt(row: Row, lines: str) -> Text:
    """It asks only for the columns that the table lacks."""
    if row.lacks("play") and row.lacks("player"):
        return _(
            'These lines are alike, but each counts as a game: {lines}. If they are the players of one game, add the columns "play id" and "player".',
            lines=lines,
        )
    if row.lacks("play") or row.lacks("player"):
        return _(
            "These lines are alike, but each counts as a game: {lines}. If they are the players of one game, add the column {column}.",
            lines=lines,
            column=quoted("play id" if row.lacks("play") else "player"),
        )
    return _(
        "These lines are alike, but each counts as a game: {lines}. If they are the players of one game, give each player one row, with the same play id and length.",
        lines=lines,
    )


def _with_count(row: Row, is_count: bool) -> Row:
    """The players may be listed in one cell, or each have a column. 玩家 may head a number or a name."""
    column = "player" if row.lacks("players") else "players"
    cell = row.cells[column]
    names = _BETWEEN_NAMES.split(re.sub(r"\([^()]*\)", "", cell)) if as_number(cell) is None else []
    seats = {seat: name for title, name in row.others.items() if (seat := seat_in(title)) and _is_someone(name)}
    if is_count and row.lacks("players") and as_number(cell) is not None:
        count = cell
    elif len(names := [name.strip() for name in names if _is_someone(name.strip())]) > 1:
        # 乙和丙 may be two names or one, and so may Lee, Ada where semicolons part the names too.
        is_unclear = re.search(r"^\d|.[和與与及跟].", names[-1]) or {",", ";"} <= set(cell)
        count = _count_of(names, row, column, cell if is_unclear else "")
    elif seats and row.lacks("players"):
        count = _count_of([*seats.values()], row, "players")
    else:
        return row
    return replace(row, cells={**row.cells, column: "", "players": count})


def _is_someone(name: str) -> bool:
    """A dash or a word may stand for an empty seat."""
    return bool(re.search(r"[\w?]|\.\.\.", name)) and not _NOBODY.get(name)


def _count_of(names: list[str], row: Row, column: str, unclear: str = "") -> str:
    if unclear := unclear or next(filter(_DOUBTFUL.search, names), ""):
        problem = _(
            'It is unclear how many players {value} stands for. Give their number in a column "players".',
            value=quoted(unclear),
        )
        raise row.error(column, problem)
    return str(len(names))


def _continued(rows: list[Row]) -> list[Row]:
    """What holds for the whole game may be written only beside its first player."""
    for at, row in enumerate(rows[1:], start=1):
        above, cells = rows[at - 1].cells, row.cells
        is_same_game = (
            cells["play"] == above["play"]
            if cells["play"]
            else not any(cells[name] for name in ("date", *_OF_THE_GAME))
        )
        if cells["player"] and not cells["minutes"] and is_same_game and row.sheet == rows[at - 1].sheet:
            rows[at] = replace(row, cells={name: cell or above[name] for name, cell in cells.items()})
    return rows


def _rows_a_game(group: list[Row]) -> int:
    """How many of these like rows make one game, or 0 if each is its own."""
    first, names = group[0].cells, {row.cells["player"] for row in group} - {""}
    size = as_number(first["players"])
    if len(group) == 1:
        return 0
    if first["play"] and len(names) == len(group):
        return len(group) if not size or len(group) == size or (len(group) < size and not _conflict(group)) else 0
    if _conflict(group) or not (first["play"] or len(names) > 1):
        return 0
    if not size:
        size = len(names) or len(group)
    return int(size) if size > 1 and len(group) % size == 0 and (not names or len(names) >= size) else 0


def _conflict(group: list[Row]) -> tuple[Row, Row, str] | None:
    for name in _OF_THE_GAME:
        filled = [row for row in group if row.cells[name]]
        for row in filled[1:]:
            one, other = row.cells[name], filled[0].cells[name]
            if (as_number(one) or one.casefold()) != (as_number(other) or other.casefold()):
                return filled[0], row, name
    return None


def _joined(group: list[Row]) -> Row:
    if conflict := _conflict(group):
        first, row, name = conflict
        problem = _(
            "Line {line} is of the same game, but has {value}.", line=first.line, value=quoted(first.cells[name])
        )
        raise row.error(name, problem)
    cells = {name: next((row.cells[name] for row in group if row.cells[name]), "") for name in group[0].cells}
    return replace(group[0], cells=cells | {"players": cells["players"] or str(len(group))})
