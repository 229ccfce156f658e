"""A game's rules in words, for its rule sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Part = Literal["equipment", "set_up", "turn", "cards", "end", "notes"]


class Line(NamedTuple):
    """One rule. The sheet marks it as a house rule unless the box's rules have the same line."""

    text: str
    label: str = ""  # in bold before it, such as a card's name
    copies: int | None = None
    assumed: bool = False  # some of it is a guess, or a reading of unclear words


class Face(NamedTuple):
    """A card to cut out."""

    name: str
    copies: int
    text: str = ""


Lines = str | Line | Sequence[str | Line]


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    """A sentence may have a setting, or `players`, as a placeholder."""

    equipment: Lines = ()
    set_up: Lines = ()
    turn: Lines = ()
    cards: Lines = ()
    end: Lines = ()
    notes: Lines = ()  # on the simulation, and so never a house rule
    each_player_makes: Sequence[Face] = ()  # in place of the cards that the box lacks
