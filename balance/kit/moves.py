"""Moves that have a kind and up to two details, and endings that have names."""

import re
from string import Formatter
from typing import Any, Self

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.jit import kernel
from balance.kit.text_codes import FIRST_CODE, coded, decoded, is_word

MAX_KINDS = 60
_KIND_BITS, _DETAIL_BITS = 8, 28
_HALF = 1 << _DETAIL_BITS - 1
_TAKEN = re.compile(r"(?<=\{)(?=(?:seat|kind|turn|event)[}:!])")  # every move in a replay has fields of these names
_DETAILS = N_("The move {move} takes as many details as its words have: {fields}.")
_NO_KIND = N_("This compares a whole move with a kind of move. Take it apart first, with unpack(move).")
_NO_DETAIL = N_("A move's details are words, cards, or whole numbers of at most 30 million.")


class Move(int):
    """A kind of move. Called with its details, it gives one move; with none, it is one already."""

    name: str
    words: str
    fields: tuple[str, ...]

    @classmethod
    def of(cls, number: int, name: str, words: str) -> Self:
        kind, words = cls(number), _TAKEN.sub("the_", words)
        kind.name, kind.words = name, words
        kind.fields = tuple(dict.fromkeys(field for _text, field, *_ in Formatter().parse(words) if field is not None))
        if len(kind.fields) > 2 or not all(field.isidentifier() for field in kind.fields):
            raise ValueError(f"the move {name!r} may have up to two details, each a name such as {{card}}")
        return kind

    def __call__(self, *details: int | str) -> int:
        if len(details) != len(self.fields):
            raise RuleError(_DETAILS, 0, self.name, self.words)
        return packed(int(self), *details)  # type: ignore[arg-type]

    def __eq__(self, other: object) -> bool:
        if self.fields and type(other) is int and other >> _KIND_BITS:
            raise RuleError(_NO_KIND)
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


def Moves(**kinds: str) -> tuple[Move, ...]:
    """Each kind with its words, which follow "Player 1": `Moves(play="plays {card}", draw="draws")`."""
    if len(kinds) > MAX_KINDS:
        raise ValueError(f"a game may have up to {MAX_KINDS} kinds of move")
    return tuple(Move.of(number, name, words) for number, (name, words) in enumerate(kinds.items()))


@kernel
def _detail(value: int) -> int:
    if not is_word(value) and not -FIRST_CODE < value < FIRST_CODE:
        raise RuleError(_NO_DETAIL)
    return coded(value)


@kernel
def packed(kind: int, first: int = 0, second: int = 0) -> int:
    return kind + (_detail(first) << _KIND_BITS) + (_detail(second) << _KIND_BITS + _DETAIL_BITS)


@kernel
def unpack(move: int) -> tuple[int, Any, Any]:
    """Its kind and its two details. One that it lacks is 0."""
    rest = (move >> _KIND_BITS) + _HALF
    return move & (1 << _KIND_BITS) - 1, decoded((rest & 2 * _HALF - 1) - _HALF), decoded(rest >> _DETAIL_BITS)


class Ending(int):
    name: str
    words: str


def Endings(**endings: str) -> tuple[Ending, ...]:
    """Each with its words: `Endings(out="A hand is empty", blocked="Nobody can play")`."""
    made = tuple(Ending(number + 1) for number in range(len(endings)))
    for ending, (name, words) in zip(made, endings.items(), strict=True):
        ending.name, ending.words = name, words
    return made
