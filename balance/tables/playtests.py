"""Reads the table of games that people really played."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from balance.chinese import SPELLINGS
from balance.errors import InputError, quoted, unknown
from balance.i18n import N_, Text, _, labelled, listed, speaking, spelt
from balance.kit.game import Game
from balance.kit.sheets import Names, Row, Sheet, TableFile, fold, is_yes_or_no, yes_or_no
from balance.kit.values import Whole, as_number
from balance.tables.durations import SECONDS, UNITS, minutes_in, unit_in
from balance.tables.files import TableFiles
from balance.tables.pages import line_ranges
from balance.tables.player_rows import one_row_a_game, seat_in
from balance.tables.sheets import left_out

BEST_RULES, SMALLEST_FIX = N_("best rules"), N_("smallest fix")  # the form's names for the winner of `tune`

COLUMNS = Names(SPELLINGS["playtest_columns"])
_PARTS = ("hours", "seconds")  # beside the minutes, they may hold a part of the length
_LENGTHS = SPELLINGS["playtest_lengths"]["minutes"]
_UNIT_WORDS = [word for words in UNITS.spellings.values() for word in words]
_TITLES_OF_MINUTES = [
    *_LENGTHS,
    *(length + joint + unit for length in _LENGTHS for joint in ("", "in") for unit in _UNIT_WORDS),
    *(word for unit in SECONDS for word in UNITS.spellings[unit] if word not in ("h", "m", "s")),
    *SPELLINGS["usual_playtest_columns"]["minutes"],
]
_USUAL = Names(SPELLINGS["usual_playtest_columns"] | {"minutes": _TITLES_OF_MINUTES})
_ENDINGS = Names(SPELLINGS["playtest_endings"])
_TIME_OF_DAY = re.compile(r"(0?[7-9]|1\d|2[0-3]):\d\d(:00)?( ?[ap]m)?", re.IGNORECASE)


class Playtest(NamedTuple):
    variant: str
    players: int
    minutes: float
    finished: bool
    row: Row


class Log(NamedTuple):
    playtests: list[Playtest]
    idle_titles: list[str]  # of the known columns that were of no use


def log_layout(variants: list[str]) -> TableFile:
    names = {*map(fold, variants)}
    return TableFile(
        COLUMNS,
        optional=("variant", "players", "finished"),
        usual=_USUAL,
        could_be={
            "variant": lambda cell, _names: fold(cell) in names,
            "minutes": lambda cell, _names: bool(re.search(r"\d", cell)) and not _TIME_OF_DAY.fullmatch(cell),
            "finished": lambda cell, _names: _is_an_ending(cell),
        },
        opposites={"finished": "incomplete"},
        stand_ins={"hours": "minutes", "seconds": "minutes", "incomplete": "finished"},
        also_reads=lambda title: bool(seat_in(title)),
        is_a_name=lambda cell: fold(cell) in names,
        verbatim=("variant", "minutes", "play", "game"),
        asides=("play", "game", "date", "table", "comments"),
        key=(*COLUMNS.spellings, "play", "date"),
        unit=lambda column, title: unit_in(title) if column == "minutes" else column if column in _PARTS else None,
    )


def read_log(sheet: Sheet, game: Game, variants: list[str], files: TableFiles, variants_key: str) -> Log:
    """Of a sheet that was read by `log_layout`. `variants_key` is the config's own word for `variants`."""
    name, sizes, layout = sheet.name.file, game.players, log_layout(variants)

    def note(text: Text) -> None:
        files.note(name, text)

    def variant(cell: str) -> str:
        alike = [name for name in variants if name == cell] or [name for name in variants if fold(name) == fold(cell)]
        with speaking("zh-Hant"):  # as a Chinese report calls the variants that a config gets by default
            alike = alike or [name for name in variants if fold(cell) in map(fold, (_(name), spelt(name)))]
        if not alike and _is_tuned(cell):
            problem = _(
                "{name} was found by tuning, and is not yet a variant. Copy the last line of tuned.yaml, in the report's folder, into the config under {key}, lined up with the other variants.",
                name=quoted(cell),
                key=quoted(variants_key),
            )
            raise InputError(problem)
        if len(alike) != 1:
            raise InputError(unknown(cell, variants))
        return alike[0]

    def finished(row: Row) -> bool:
        try:
            return _finished(row)
        except InputError as error:
            line = layout.line(
                sheet.name, {"finished": next((title for title, cell in row.others.items() if _is_an_ending(cell)), "")}
            )
            problem = _(
                "{problem} If this column does not say whether the game was finished: {line}",
                problem=error.problem,
                line=line,
            )
            raise InputError(problem, error.key, error.file, error.line) from None

    if not (filled := [_with_minutes(row) for row in sheet.rows if not _is_blank(row)]):
        raise InputError(_("No game is filled in yet. Add one, or take the file out of the config."), file=sheet.file)
    own_rows = _of_this_game(filled, game, note)
    parts = [part for part in _PARTS if _is_part(part, own_rows)]
    if titles := [title for name, title in filled[0].titles.items() if parts and name in ("minutes", *parts)]:
        note(_("A game's length is the sum of the columns {columns}.", columns=listed(map(quoted, titles))))
    rows = one_row_a_game([_with_whole_length(row, parts) for row in own_rows], note)
    if rows[0].lacks("players") and not any(row.cells["players"] for row in rows):
        problem = _('Nothing says how many played. Add a column "players".')
        if titles := [title for title, cell in rows[0].others.items() if as_number(cell) in sizes]:
            line = layout.line(sheet.name, {"players": titles[0]})
            problem = _("{problem} Or choose one in the config: {line}", problem=problem, line=line)
        raise rows[0].error("players", problem)
    playtests = [
        Playtest(
            row.read("variant", variant),
            row.read("players", Whole(sizes[0], sizes[-1]).read),
            _minutes(row, parts),
            finished(row),
            row,
        )
        for row in _usable(rows, variants, note)
    ]
    if not playtests:
        problem = _("No playtest can be used. {reasons}", reasons=" ".join(files.notes[name]))
        raise InputError(problem, file=sheet.file)
    if idle := _idle_titles(filled[0], parts, rows_were_joined=len(rows) < len(own_rows)):
        note(labelled(_("Columns not read"), listed(map(quoted, idle))))
    if any(test.row.lacks("finished") and test.row.lacks("incomplete") for test in playtests):
        note(_('There is no column "finished", so every game counts as finished.'))
    return Log(playtests, idle)


def _is_tuned(name: str) -> bool:
    with speaking("zh-Hant"):
        names = (BEST_RULES, SMALLEST_FIX, _(BEST_RULES), _(SMALLEST_FIX))
    return fold(name.rstrip("0123456789 ")) in map(fold, names)


def _is_blank(row: Row) -> bool:
    """As the form's rows are at first, with nothing but a variant's name."""
    return not any(row.others.values()) and not any(cell for name, cell in row.cells.items() if name != "variant")


def _idle_titles(row: Row, parts: list[str], rows_were_joined: bool) -> list[str]:
    """Columns that are known, but that this table has no use for."""
    stand_ins = {"comments": "variant", "incomplete": "finished", **({} if rows_were_joined else {"player": "players"})}
    idle = [name for name, column in stand_ins.items() if not row.lacks(column)]
    idle += [part for part in _PARTS if part not in parts]
    seats = [] if row.lacks("players") else [title for title in row.others if seat_in(title)]
    return seats + [
        title
        for name, title in row.titles.items()
        if name in idle or (name in ("play", "date", "table") and not rows_were_joined)
    ]


def _with_minutes(row: Row) -> Row:
    """Without minutes, the column of hours or else of seconds holds the length."""
    if not row.lacks("minutes"):
        return row
    titles, unit = dict(row.titles), next(part for part in _PARTS if not row.lacks(part))
    title = titles.pop(unit)
    titles["minutes"] = title if unit_in(title) == unit else f"{title} ({unit})"
    return replace(row, cells={**row.cells, "minutes": row.cells[unit], unit: ""}, titles=titles)


def _pieces(row: Row, parts: list[str]) -> list[tuple[str, str]]:
    """Each unit with its cell, the largest first."""
    pieces = [(part, row.cells[part]) for part in parts if not row.lacks(part)]
    pieces.append((unit_in(row.titles["minutes"]) or "minutes", row.cells["minutes"]))
    return sorted(pieces, key=lambda piece: -SECONDS.get(piece[0], 0))


def _is_part(part: str, rows: list[Row]) -> bool:
    """As 5 and 50 are of 5 min 50 s. Other numbers are something else, such as the whole length over again."""
    pairs = [_pieces(row, [part]) for row in rows if not row.lacks(part)]
    return bool(pairs) and all(
        SECONDS.get(large, 0) > SECONDS.get(small, math.inf)
        and re.fullmatch(r"\d*(\.0+)?", whole)
        and re.fullmatch(r"([0-5]?\d(\.\d+)?)?", rest)
        for (large, whole), (small, rest) in pairs
    )


def _with_whole_length(row: Row, parts: list[str]) -> Row:
    if not any(as_number(row.cells[part]) for part in parts):
        return row
    length = " ".join(f"{cell} {unit}" for unit, cell in _pieces(row, parts) if cell)
    return replace(row, cells={**row.cells, "minutes": length})


def _minutes(row: Row, parts: list[str]) -> float:
    minutes = float(row.read("minutes", lambda cell: minutes_in(cell, unit_in(row.titles["minutes"]))))
    for part in (part for part in _PARTS if part not in parts and not row.lacks(part)):
        size = SECONDS[part]
        is_larger = size > SECONDS.get(unit_in(row.titles["minutes"]) or "", 60)
        if is_larger and (as_number(row.cells[part]) or 0) >= 1 and 60 * minutes < size:
            title = quoted(row.titles[part])
            problem = _("Part of the length is in the column {title}. Put all of it in one column.", title=title)
            raise row.error("minutes", problem)
    return minutes


def _is_an_ending(cell: str) -> bool:
    with suppress(InputError):
        return bool(cell) and is_yes_or_no(_ENDINGS.get(cell) or cell)
    return False


def _finished(row: Row) -> bool:
    if row.lacks("finished"):
        return not row.read("incomplete", lambda cell: bool(cell) and yes_or_no(cell))
    return bool(row.read("finished", lambda cell: yes_or_no(_ENDINGS.get(cell) or cell)))


def _of_this_game(rows: list[Row], game: Game, note: Callable[[Text], None]) -> list[Row]:
    """A log may hold other games too. Where its column `game` has numbers, they tell the plays apart."""
    with speaking("zh-Hant"):
        names = {fold(name).strip("《》") for name in (game.name, game.title, _(game.title or game.name)) if name}
    titles = list(dict.fromkeys(row.cells["game"] for row in rows if row.cells["game"]))
    mine = [title for title in titles if fold(title).strip("《》") in names]
    if all(re.search(r"\d", title) for title in titles) and not mine and rows[0].lacks("play"):
        return [replace(row, cells={**row.cells, "play": row.cells["game"]}) for row in rows]
    if not mine and len(titles) > 1 and rows[0].lacks("variant"):
        problem = _(
            "The file has plays of several games, and none is called {name}: {games}. Keep only the one that is meant.",
            name=quoted(game.title or game.name),
            games=listed(map(quoted, titles[:10])),
        )
        raise InputError(problem, file=rows[0].file)
    if not mine:
        if titles:
            note(_("These are taken to be plays of this game: {games}.", games=listed(map(quoted, titles[:10]))))
        return rows
    if others := [row.line for row in rows if row.cells["game"] not in ("", *mine)]:
        note(next(left_out({N_("another game"): others})))
    return [row for row in rows if row.cells["game"] in ("", *mine)]


def _usable(rows: list[Row], variants: list[str], note: Callable[[Text], None]) -> Iterator[Row]:
    """A log that was exported from elsewhere has no variants, and many plays without a length."""
    reasons, inferred = defaultdict(list), defaultdict(list)
    for row in rows:
        is_export = row.lacks("variant")
        if (as_number(row.cells["quantity"]) or 1) > 1:
            reasons[N_("several games with one length")].append(row.line)
        elif not is_export:
            yield row
        elif not row.cells["minutes"].strip("0.:"):
            reasons[N_("no length")].append(row.line)
        elif not row.cells["players"]:
            reasons[N_("no players")].append(row.line)
        elif variant := _variant_of(row, variants):
            inferred[variant].append(row.line)
            yield replace(row, cells={**row.cells, "variant": variant})
        else:
            reasons[N_('no variant is named, in a column "variant" or as the whole comment')].append(row.line)
    for text in left_out(reasons):
        note(text)
    for variant, lines in inferred.items():
        note(
            _(
                "These lines are taken to be games of {variant}: {lines}.",
                variant=quoted(variant),
                lines=line_ranges(lines),
            )
        )


def _variant_of(row: Row, variants: list[str]) -> str | None:
    """The only one that there is, or the one whose name is all that the comments, or else the sheet's name, say."""
    if len(variants) == 1:
        return variants[0]
    for text in map(fold, (row.cells["comments"], row.sheet)):
        for said in (text, re.sub("(rules?|variant|version|规则|版本)?[!。]?$", "", text)):
            if len(named := [name for name in variants if fold(name) == said]) == 1:
                return named[0]
    return None
