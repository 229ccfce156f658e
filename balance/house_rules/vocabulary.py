"""The words of house rules that are the same in every game."""

import re
from collections.abc import Iterable
from typing import Protocol

from balance.chinese import SPELLINGS
from balance.i18n import Text, in_either_language
from balance.kit.house import Point
from balance.kit.sheets import Names

KEYS = Names(SPELLINGS["rule_keys"])
STEP_KEYS = Names(SPELLINGS["step_keys"])
CARD_KEYS = Names(SPELLINGS["card_keys"])
WHO = Names(SPELLINGS["who"])
SEVERAL = ("rivals", "everyone")
NEIGHBOURS = {
    "next": "plays_next",
    "previous": "plays_before",
    "partner": "partner",
}  # and the function that finds each
FOLDING = ("SUM", "COUNT", "MIN", "MAX", "AND", "OR")
BLOCK_KEYS = Names(SPELLINGS["block_keys"])
CHOICE_KEYS = Names(SPELLINGS["choice_keys"])
EVENT_KEYS = Names(SPELLINGS["event_keys"])
LIMIT_KEYS = Names(SPELLINGS["limit_keys"])
AMOUNT_WORDS = Names(SPELLINGS["amount_words"])
PART_WORDS = Names(SPELLINGS["part_words"])
PLACEHOLDER = re.compile(r"[{｛]\s*([^{}｛｝]*?)\s*[}｝]")
WHOSE = Names(SPELLINGS["whose"])
WORDS = Names(SPELLINGS["truth"])
ANY_WORD = Names(SPELLINGS["any"])
NUMBER_WORD = re.compile(
    r"(?i)once|twice|one|two|three|four|five|six|ten|half|[一二兩两三四五六七八九十半]+[張张次步格個个枚]?"
)
FUNCTIONS = Names(SPELLINGS["functions"])
_MANY = 100
_ARGUMENTS = {"IF": (2, 3), "MOD": (2, 2), "CHOOSE": (2, _MANY)}
_ARGUMENTS |= dict.fromkeys(FOLDING, (1, _MANY))
_ARGUMENTS |= dict.fromkeys(("ROUND", "ROUNDUP", "ROUNDDOWN"), (1, 2))


def takes(function: str, values: int) -> bool:
    fewest, most = _ARGUMENTS.get(function, (1, 1))
    return fewest <= values <= most


def called(point: Point) -> Text:
    """For a message, in its reader's language."""
    return in_either_language(name := point.name.strip(), next(iter(point.chinese.split()), name))


def all_spellings(*lists: Names) -> list[str]:
    return [word for names in lists for words in names.spellings.values() for word in words]


def spelt_like(typed: object, names: Names, name: str) -> str:
    """In the script of what the user typed."""
    return name if str(typed).isascii() else names.in_chinese(name)


class Declared(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def chinese(self) -> str: ...


def names_of(declared: Iterable[Declared]) -> Names:
    return Names({each.name: each.chinese.split() for each in declared if not each.name.startswith(" ")})
