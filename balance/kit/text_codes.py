"""Compiled code holds a word as a number, which is the same in every process."""

from typing import NoReturn
from zlib import crc32

from balance.errors import RuleError
from balance.i18n import N_

FIRST_CODE = 1 << 25
_UNORDERED = N_("Words such as {word} have no order, and cannot be added. Give the cards a column of numbers.")
_ALIKE = N_("The words {word} and {other} cannot be told apart. Spell one of them differently.")
_words: dict[int, "Word"] = {}


class Word(str):
    """It allows only what its code does too, so that a game plays the same when it is compiled."""

    def __lt__(self, other: object) -> NoReturn:
        raise RuleError(_UNORDERED, 0, repr(self))

    __le__ = __gt__ = __ge__ = __add__ = __lt__

    def __deepcopy__(self, memo: object) -> "Word":
        return self


class _Nothing(int):
    """A move's detail that is 0, or no word: compiled, they are one."""

    def __eq__(self, other: object) -> bool:
        return other in (0, "")

    def __ne__(self, other: object) -> bool:
        return other not in (0, "")

    __hash__ = int.__hash__


def code_of(word: str) -> int:
    code = FIRST_CODE + crc32(word.encode()) % FIRST_CODE if word else 0
    if _words.setdefault(code, Word(word)) != word:
        raise RuleError(_ALIKE, 0, repr(word), repr(_words[code]))
    return code


def decoded(number: int) -> int:
    """The word that a number stands for, if it does. Compiled, the number itself."""
    return _words.get(number, number) if number else _Nothing()  # type: ignore[return-value]


def coded(value: int | str) -> int:
    return code_of(value) if isinstance(value, str) else value


def is_word(value: object) -> bool:
    """Compiled, any number may be one."""
    return isinstance(value, str)
