"""The movement cards of the expansion, as a file has them."""

import re
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from balance.games.marrakech.board import MAX_STEPS
from balance.games.marrakech.state import MAX_CARDS
from balance.kit.sheets import COUNT_TITLES, Names, Sheet, TableFile, is_a_count, is_yes_or_no, shipped_sheet, yes_or_no
from balance.kit.values import Whole, tidy
from balance.kit.words import InputError, _, quoted, spellings_beside

_STEPS = Whole(1, MAX_STEPS)
_SPELLINGS = spellings_beside(__file__)
_WORDS = Names(_SPELLINGS["directions"])
CARDS_FILE = TableFile(
    Names(_SPELLINGS["columns"]),
    optional=("blue_dot",),
    usual=Names({**_SPELLINGS["usual_columns"], "count": COUNT_TITLES}),
    could_be={
        "grey": is_a_count,
        "yellow": lambda cell, _names: bool(_read_yellow(cell)),
        "blue_dot": is_yes_or_no,
        "count": is_a_count,
    },
    cell_in_chinese=lambda column, cell: re.sub(
        "[a-z]+", lambda word: {"yes": "是", "no": "否"}.get(word[0]) or _WORDS.in_chinese(word[0]), cell
    ),
)
SHIPPED_CARDS = shipped_sheet(Path(__file__).parent / "data" / "marrakech-cards.csv")


class PrintedCard(NamedTuple):
    grey: int
    yellow: str  # such as "left 1 | right 3", or "any"
    blue_dot: bool


@lru_cache(maxsize=32)
def read_cards(sheet: Sheet) -> list[PrintedCard]:
    copies = [1 if row.lacks("count") else row.read("count", Whole(0, MAX_CARDS).read) for row in sheet.rows]
    if sum(copies) > MAX_CARDS:
        raise InputError(_("A set has at most {most} cards.", most=MAX_CARDS), file=sheet.file)
    cards = [
        PrintedCard(
            row.read("grey", _STEPS.read),
            row.read("yellow", _read_yellow),
            row.read("blue_dot", lambda cell: bool(cell) and yes_or_no(cell)),
        )
        for row, count in zip(sheet.rows, copies, strict=True)
        for _copy in range(count)
    ]
    if all(card.blue_dot for card in cards):
        raise InputError(_("At least one card must have no blue dot."), file=sheet.file)
    return cards


def _read_yellow(cell: str) -> str:
    if _WORDS.get(cell) == "any":
        return "any"
    parts = [
        re.fullmatch(r"(\D+?)\s*(\d[\d.]*) ?步?", part.strip()) for part in re.split(r"\||,? ?或|,? or ", tidy(cell))
    ]
    ways = [(_WORDS.read(part[1]), _STEPS.read(part[2])) for part in parts if part]
    if len(ways) != len(parts) or len(ways) > 2 or len(set(ways)) < len(ways) or "any" in dict(ways):
        raise InputError(
            _(
                'A yellow side is "any", or one or two different ways such as "left 1 | right 3", not {value}.',
                value=quoted(cell),
            )
        )
    return " | ".join(f"{direction} {steps}" for direction, steps in ways)


def other_faces(random: Random) -> Sheet:
    """Cards that fit what is stated: one or two directions with distances of 1 to 4, and the two special ones."""
    records = []
    for card in read_cards(SHIPPED_CARDS):
        directions = random.sample(["forward", "left", "right"], random.choice([1, 2]))
        yellow = " | ".join(f"{direction} {random.randint(1, 4)}" for direction in directions)
        records.append(
            {
                "grey": str(random.choice([1, 2, 2, 3, 3, 4])),
                "yellow": card.yellow if card.yellow in ("any", "back 4") else yellow,
                "blue_dot": str(card.blue_dot),
            }
        )
    return Sheet.of("random", records)
