"""The words of house rules that are the same in every game, each with its Chinese."""

import re
from collections.abc import Iterable
from typing import Protocol

from balance.kit.sheets import Names

KEYS = Names(
    {
        "text": ["說明", "文字"],
        "with": ["數值", "參數"],
        "set": ["設定", "改為"],
        "when": ["時機", "當"],
        "if": ["條件", "如果"],
        "do": ["效果", "執行", "then"],
        "limit": ["次數", "上限"],
        "optional": ["可選", "自願"],
        "seconds": ["秒數"],
        "counters": ["計數器"],
        "card": ["新卡", "新牌"],
    }
)
STEP_KEYS = Names({"who": ["對象"], "from": ["由", "從", "來自"], "to": ["給", "交給", "與"], "until": ["直到"]})
CARD_KEYS = Names({"count": ["張數", "數量"]})
WHO = Names(
    {
        "me": ["我", "自己"],
        "rival": ["對手"],
        "next": ["下家", "下一位"],
        "rivals": ["所有對手", "其他人"],
        "everyone": ["所有人"],
        "leader": ["領先者"],
        "last": ["最落後者", "落後者"],
    }
)
SEVERAL = ("rivals", "everyone")
WHOSE = Names({"rival": ["對手"], "rivals": ["所有對手", "其他人"], "each": ["各人", "每人"]})
WORDS = Names({"TRUE": ["是", "yes", "真"], "FALSE": ["否", "no", "假"]})
ANY_WORD = Names({"any": ["任意", "任選", "任何", "anywhere"]})
NUMBER_WORD = re.compile(
    r"(?i)once|twice|one|two|three|four|five|six|ten|half|[一二兩两三四五六七八九十半]+[張张次步格個个枚]?"
)
FUNCTIONS = Names(
    {
        "IF": ["如果"],
        "AND": ["且", "而且"],
        "OR": ["或", "或者"],
        "NOT": ["非"],
        "MIN": ["最小"],
        "MAX": ["最大"],
        "SUM": ["總和"],
        "ABS": ["絕對值"],
        "MOD": ["餘數"],
        "ROUND": ["四捨五入"],
        "ROUNDUP": ["無條件進位"],
        "ROUNDDOWN": ["無條件捨去"],
        "CHOOSE": ["選取"],
        "DIE": ["骰子"],
        "CHANCE": ["機率"],
    }
)
_MANY = 100
_ARGUMENTS = {"IF": (2, 3), "MOD": (2, 2), "CHOOSE": (2, _MANY)}
_ARGUMENTS |= dict.fromkeys(("SUM", "MIN", "MAX", "AND", "OR"), (1, _MANY))
_ARGUMENTS |= dict.fromkeys(("ROUND", "ROUNDUP", "ROUNDDOWN"), (1, 2))


def takes(function: str, values: int) -> bool:
    fewest, most = _ARGUMENTS.get(function, (1, 1))
    return fewest <= values <= most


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
