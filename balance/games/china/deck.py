"""The deck: reading a file of cards, and changing how many there are of a group or a kind."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from balance.games.china.cards import KIND_NUMBER, KINDS, Kind
from balance.games.china.map import PROVINCE_TITLES, SHIPPED_MAP, is_a_province, read_map, real_provinces
from balance.games.china.packing import card_of, kind_of
from balance.games.china.state import MAX_DECK
from balance.kit.options import Options
from balance.kit.sheets import COUNT_TITLES, Names, Sheet, TableFile, is_a_count, shipped_sheet
from balance.kit.values import Whole
from balance.kit.words import InputError, _, bracketed, listed, quoted, spellings_beside

GROUPS = {
    group: [number for number, kind in enumerate(KINDS) if kind.group == group]
    for group in dict.fromkeys(kind.group for kind in KINDS)
}
KIND_NAMES = Names(
    {kind.name: [*kind.printed.split(), kind.label, *(name + "卡" for name in kind.printed.split())] for kind in KINDS}
)
_SPELLINGS = spellings_beside(__file__)
GROUP_NAMES = Names(_SPELLINGS["card_groups"])
PRINTED_NAMES = {f"deck.{kind.name}": kind.printed for kind in KINDS}
SHIPPED_DECK = shipped_sheet(Path(__file__).parent / "data" / "china-deck.csv")
DECK_FILE = TableFile(
    Names(_SPELLINGS["deck_columns"]),
    optional=("province", "count"),
    usual=Names({**_SPELLINGS["usual_deck_columns"], "province": PROVINCE_TITLES, "count": COUNT_TITLES}),
    could_be={
        "kind": lambda cell, _names: bool(KIND_NAMES.get(cell)),
        "province": is_a_province,
        "count": is_a_count,
    },
    grids={"kind": (lambda: KIND_NAMES, "province"), "province": (real_provinces, "kind")},
    verbatim=("province",),
    key=("kind", "province"),
    cell_in_chinese=lambda column, cell: (
        cell
        if column == "count" or not cell
        else (KIND_NAMES if column == "kind" else real_provinces()).in_chinese(cell)
    ),
)


class DeckRow(NamedTuple):
    kind: int
    province: int
    copies: int


def _kind(cell: str) -> int:
    if group := GROUP_NAMES.get(cell):
        kinds = [KINDS[kind].name for kind in GROUPS[group]]
        names = listed(kinds if cell.isascii() else map(KIND_NAMES.in_chinese, kinds))
        raise InputError(_("{name} is a group. Name one of its kinds: {kinds}.", name=quoted(cell), kinds=names))
    return KIND_NUMBER[KIND_NAMES.read(cell)]


@lru_cache(maxsize=32)
def read_deck(sheet: Sheet, map_sheet: Sheet) -> list[DeckRow]:
    names = read_map(map_sheet)[1]
    order = list(names.spellings)
    rows = []
    for row in sheet.rows:
        kind = row.read("kind", _kind)
        if kind > Kind.PLACE and row.cells["province"].strip("-—/"):
            problem = _("A {kind} card names no province. Leave the cell empty.", kind=quoted(row.cells["kind"]))
            raise row.error("province", problem)
        if sheet is SHIPPED_DECK and kind <= Kind.PLACE and not names.get(row.cells["province"]):
            name = bracketed(row.cells["province"], real_provinces().in_chinese(row.cells["province"]))
            problem = _(
                "The map has no {name}, which the built-in deck has cards of. Mend the map, or give a deck_file.",
                name=name,
            )
            raise InputError(problem, file=map_sheet.file)
        if kind <= Kind.PLACE and row.lacks("province"):
            raise row.error("kind", _('This card names a province, but there is no column "province".'))
        province = order.index(row.read("province", names.read)) if kind <= Kind.PLACE else 0
        rows.append(DeckRow(kind, province, 1 if row.lacks("count") else row.read("count", Whole(0, MAX_DECK).read)))
    return rows


def with_totals(rows: list[DeckRow], totals: Mapping[str, int]) -> Counter[int]:
    """How many of each card there are, once the totals of groups, and then of kinds, are set."""
    rows = list(rows)
    copies = [row.copies for row in rows]
    for name in sorted(totals, key=lambda name: name not in GROUPS):
        kinds = GROUPS.get(name) or [KIND_NUMBER[name]]
        if all(row.kind not in kinds for row in rows):  # function cards need no row to say what they are
            rows += [DeckRow(kind, 0, 0) for kind in kinds if kind > Kind.PLACE]
            copies += [0] * (len(rows) - len(copies))
        concerned = [at for at, row in enumerate(rows) if row.kind in kinds]
        if totals[name] and not concerned:
            problem = _("The deck file has no row of {name} cards to say which provinces they name.", name=name)
            raise InputError(problem, f"deck.{name}")
        for at, share in zip(concerned, shares([rows[at].copies for at in concerned], totals[name]), strict=True):
            copies[at] = share
    deck: Counter[int] = Counter()
    for row, count in zip(rows, copies, strict=True):
        deck[card_of(row.kind, row.province)] += count
    return +deck


def deck_for(options: Options) -> Counter[int]:
    totals = {
        name.removeprefix("deck."): total
        for name, total in options.items()
        if name.startswith("deck.") and total is not None
    }
    return with_totals(read_deck(options["deck_file"], options["map_file"]), totals)


def total_of(name: str, options: Options) -> int:
    kinds = GROUPS.get(name) or [KIND_NUMBER[name]]
    return sum(copies for card, copies in deck_for(options).items() if kind_of(card) in kinds)


def shares(counts: list[int], total: int) -> list[int]:
    """With running total c of T, a row ends at floor(N * c / T + 1/2). Where T is 0, every row counts as 1."""
    weights = counts if any(counts) else [1] * len(counts)
    whole, running, ends = sum(weights), 0, [0]
    for weight in weights:
        running += weight
        ends.append((2 * total * running + whole) // (2 * whole))
    return [ends[row + 1] - ends[row] for row in range(len(counts))]


def other_split(random: Random) -> Sheet:
    """A deck with the stated group totals, every kind at least once, and all else by chance."""
    provinces = [row.cells["province"] for row in SHIPPED_MAP.rows]
    shipped = read_deck(SHIPPED_DECK, SHIPPED_MAP)
    deck: Counter[tuple[str, str]] = Counter()
    for kinds in GROUPS.values():
        total = sum(row.copies for row in shipped if row.kind in kinds)
        weights = [random.gammavariate(3, 1) for _ in kinds]
        for kind in kinds + random.choices(kinds, weights, k=total - len(kinds)):
            deck[KINDS[kind].name, random.choice(provinces) if kind <= Kind.PLACE else ""] += 1
    records = [{"kind": kind, "province": province, "count": str(n)} for (kind, province), n in sorted(deck.items())]
    return Sheet.of("random", records)
