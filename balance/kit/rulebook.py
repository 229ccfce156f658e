"""A game's rules in words, for its rule sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Part = Literal["equipment", "set_up", "turn", "cards", "end", "notes"]
# Among the settings from which words are made:
RULED = "ruled_values"  # the names of the values that house rules set
OWN_BOX = "own_box"  # the settings of the game as this user has it


class Line(NamedTuple):
    """One rule. The sheet marks it as a house rule unless the box's rules have the same line."""

    text: str
    label: str = ""  # in bold before it, such as a card's name
    copies: int | None = None
    assumed: bool = False  # some of it is a guess, or a reading of unclear words
    outline: tuple[tuple[int, str], ...] = ()  # more lines of it, each with how far it is indented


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


@dataclass(frozen=True)
class Phrase:
    """How people say a word of house rules, where its meaning reads badly in a sentence.

    Its first "he", "his" or "him" becomes whomever it is about. `{to}` is a receiver. `{kind}` is a name in quotes
    that a fact takes, or an effect's `of`; `{a}` and `{b}` are the formulas that a fact `takes`.
    """

    words: str = ""  # a noun for a number or a name, and otherwise a clause
    counted: Callable[[float], str] | None = None  # a clause with {count}, in the form that fits the number
    opposite: Callable[[float], str] | None = None  # the same, for an effect whose amount is below 0
    none: str = ""  # a clause for 0, or for no
    rival: str = ""  # who that is, at a moment or a value


@dataclass(frozen=True, kw_only=True)
class Phrases:
    """By name."""

    facts: Mapping[str, Phrase] = field(default_factory=dict)
    values: Mapping[str, Phrase] = field(default_factory=dict)
    moments: Mapping[str, Phrase] = field(default_factory=dict)
    effects: Mapping[str, Phrase] = field(default_factory=dict)
    kind: Callable[[str], str] = str  # a fact's argument, from what the user typed
    standing: str = ""  # a sentence on who is ahead
