"""The map: reading a file of provinces, and the distances on it."""

import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from balance.games.china.state import MAX_PROVINCES
from balance.kit.bits import members_of, set_of
from balance.kit.sheets import Names, Row, Sheet, TableFile, fold, is_yes_or_no, shipped_sheet, yes_or_no
from balance.kit.values import tidy
from balance.kit.words import InputError, _, listed, quoted, spellings_beside

SHIPPED_MAP = shipped_sheet(Path(__file__).parent / "data" / "china-map.csv")
_OTHER_NAMES = shipped_sheet(Path(__file__).parent / "data" / "province-names.csv")
_SUFFIXES = ("", "省", "市", "自治區", "特別行政區", "壯族自治區", "回族自治區", "維吾爾自治區", " province")
_SEPARATORS = ",;、|/"
_SPELLINGS = spellings_beside(__file__)
PROVINCE_TITLES = _SPELLINGS["usual_map_columns"]["province"]
_MOST_WORDS = 20  # in a name
_NO_NEIGHBOURS = Names({"none": ["—", "–", "無", "无", "沒有", "没有", "n/a"]})


class Place(NamedTuple):
    """A province. Its neighbours are sets of row numbers."""

    name: str
    name_zh: str
    rail: bool
    port: bool
    land: int
    sea: int


def _spellings(*names: str) -> list[str]:
    return [name + suffix for suffix in _SUFFIXES for name in names if name]


@cache
def real_provinces() -> Names:
    others = {row.cells["province"]: row.cells["names"].split("|") for row in _OTHER_NAMES.rows}
    chinese = {row.cells["province"]: row.cells["name_zh"] for row in SHIPPED_MAP.rows}
    return Names({name: _spellings(chinese[name], name, *others[name]) for name in chinese})


def is_a_province(cell: str, names: object = ()) -> bool:
    return bool(real_provinces().get(cell))


def _lists_provinces(cell: str, names: Collection[str]) -> bool:
    first = re.split(f"[{_SEPARATORS}]", cell)[0]
    return any(fold(word) in names or is_a_province(word) for word in [first, *first.split()[:1]])


def _in_chinese(column: str, cell: str) -> str:
    if column in ("rail", "port"):
        return "是" if yes_or_no(cell) else "否"
    return cell if column == "name_zh" else "、".join(map(real_provinces().in_chinese, cell.split()))


MAP_FILE = TableFile(
    Names(_SPELLINGS["map_columns"]),
    optional=("name_zh", "sea_neighbours"),
    cell_in_chinese=_in_chinese,
    usual=Names(_SPELLINGS["usual_map_columns"]),
    could_be={
        "name_zh": lambda cell, names: not cell.isascii() and is_a_province(cell) and fold(cell) not in names,
        **dict.fromkeys(("rail", "port"), is_yes_or_no),
        **dict.fromkeys(("land_neighbours", "sea_neighbours"), _lists_provinces),
    },
    verbatim=("province", "name_zh", "land_neighbours", "sea_neighbours"),
    key=("province",),
)


@lru_cache(maxsize=32)
def read_map(sheet: Sheet) -> tuple[tuple[Place, ...], Names]:
    if not 2 <= len(sheet.rows) <= MAX_PROVINCES:
        problem = _("A map has 2 to {most} provinces, not {given}.", most=MAX_PROVINCES, given=len(sheet.rows))
        raise InputError(problem, file=sheet.file)
    names = _read_names(sheet)
    order = list(names.spellings)
    places = tuple(
        Place(
            name,
            names.spellings[name][1],
            row.read("rail", yes_or_no),
            row.read("port", yes_or_no),
            *(
                set_of(*map(order.index, row.read(column, lambda cell: list(_provinces_in(cell, names)))))
                for column in ("land_neighbours", "sea_neighbours")
            ),
        )
        for name, row in zip(order, sheet.rows, strict=True)
    )
    written = [row.cells["province"] for row in sheet.rows]
    for number, row in enumerate(sheet.rows):
        _check_links(row, number, "land_neighbours", [place.land for place in places], written)
        _check_links(row, number, "sea_neighbours", [place.sea for place in places], written)
    _check_in_one_piece(sheet, [place.land | place.sea for place in places], written)
    return places, names


def _check_in_one_piece(sheet: Sheet, links: list[int], names: list[str]) -> None:
    mainland = max((spread(1 << start, links, len(links)) for start in range(len(links))), key=int.bit_count)
    if cut_off := [number for number in range(len(links)) if number not in members_of(mainland)]:
        problem = _(
            "The map is in pieces, with {names} cut off from the rest. To add a sea link, write each of its two provinces in the other's {column}.",
            names=listed(names[number] for number in cut_off),
            column=quoted(sheet.rows[cut_off[0]].titles.get("sea_neighbours", "sea_neighbours")),
        )
        raise sheet.rows[cut_off[0]].error("province", problem)


def _read_names(sheet: Sheet) -> Names:
    spellings: dict[str, list[str]] = {}
    taken: set[str] = set()
    for row in sheet.rows:
        written, chinese = row.cells["province"], row.cells.get("name_zh", "")
        if not written:
            raise row.error(
                "province", _("The cell is empty. If it is merged with another, unmerge them and fill in each.")
            )
        real = real_provinces().get(written)
        known = real_provinces().spellings[real][1:] if real else ()
        if real and real_provinces().get(chinese) == real:
            chinese = ""  # the same name, perhaps in the other script
        words = [chinese or (known[0] if known else written), written, *known, *_spellings(chinese)]
        if taken & (folded := {fold(word) for word in words}):
            raise row.error("province", _("{name} is on the map twice.", name=quoted(written)))
        taken |= folded
        spellings[real or written] = words
    return Names(spellings)


def _provinces_in(cell: str, names: Names) -> Iterator[str]:
    """Spaces and marks separate names, but a name may hold them too, so the longest that is known is taken."""
    if not names.get(cell) and (not fold(cell) or _NO_NEIGHBOURS.get(cell)):
        return
    words, at = re.findall(rf"[{_SEPARATORS}]|[^\s{_SEPARATORS}]+", tidy(cell)), 0
    while at < len(words):
        lengths = range(min(_MOST_WORDS, len(words) - at), 0, -1)
        length = next((n for n in lengths if names.get(" ".join(words[at : at + n]))), 0)
        if length or words[at] not in _SEPARATORS:
            yield names.read(" ".join(words[at : at + (length or 1)]))
        at += length or 1


def _check_links(row: Row, number: int, column: str, links: list[int], names: list[str]) -> None:
    for other in members_of(links[number]):
        if other == number:
            raise row.error(column, _("{name} cannot be its own neighbour.", name=names[number]))
        if number not in members_of(links[other]):
            problem = _(
                "{name} lists {other}, but {other} does not list {name}.", name=names[number], other=names[other]
            )
            raise row.error(column, problem)


def spread(provinces: int, links: list[int], steps: int) -> int:
    """The provinces within so many links of these."""
    frontier = provinces
    while steps and frontier:
        reached = 0
        for province in members_of(frontier):
            reached |= links[province]
        frontier, provinces, steps = reached & ~provinces, provinces | reached, steps - 1
    return provinces
