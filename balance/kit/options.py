"""An option of a game, with where it comes from and how far it can be doubted."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from balance.errors import InputError
from balance.i18n import N_, _, listed, written
from balance.kit.values import Either, Number, Unset, Value

Options = Mapping[str, Any]

STATED, READING, ASSUMED, PROPOSED = N_("stated"), N_("a reading"), N_("assumed"), N_("proposed")


class ByPlayers(dict[int, Any]):
    """An option's value for each number of players. A game never sees one: it gets `options_at` its table."""

    def at(self, players: int, option: str) -> object:
        if players not in self:
            problem = _(
                "A table of {players} is played, but {option} has a value only for tables of {sizes}. Add one for {players}.",
                option=option,
                players=players,
                sizes=listed(self),
            )
            raise InputError(problem, option)
        return self[players]


def each_value(value: object) -> list[object]:
    """An option's one value, or those for each number of players."""
    return list(value.values()) if isinstance(value, ByPlayers) else [value]


def options_at(options: Options, players: int) -> dict[str, Any]:
    """Raises InputError if one of them differs by the number of players, and has no value for this many."""
    return {name: value.at(players, name) if isinstance(value, ByPlayers) else value for name, value in options.items()}


@dataclass(frozen=True)
class Between:
    """A plausible range."""

    low: float
    high: float

    def extremes(self, random: Random) -> list[float]:
        return [self.low, self.high]

    def draw(self, random: Random) -> float:
        return round(random.uniform(self.low, self.high), 2)

    @property
    def summary(self) -> dict[str, Any]:
        return {"low": written(self.low), "high": written(self.high)}


class OneOf:
    """Plausible values, all as likely."""

    def __init__(self, *values: object) -> None:
        self.values = values

    def extremes(self, random: Random) -> list[object]:
        return list(self.values)

    def draw(self, random: Random) -> Any:
        return random.choice(self.values)

    @property
    def summary(self) -> dict[str, Any]:
        return {"values": [written(value) for value in self.values]}


@dataclass(frozen=True)
class Redrawn:
    """A table that could have been printed in many ways. It has no two ends, so several are tried."""

    draw: Callable[[Random], Any]

    def extremes(self, random: Random) -> list[object]:
        return [self.draw(random) for _ in range(10)]

    @property
    def summary(self) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Option:
    """A dotted name, such as `pace.play`, may also be written as a mapping in a config."""

    name: str
    value: Value
    default: Any
    meaning: str
    label: str = ""  # a few words, for figures
    status: str = STATED
    source: str = ""
    plausible: Between | OneOf | Redrawn | None = None
    doubted_in: tuple[str, ...] = ()  # the presets in which it is a guess; all, if none is named
    matters: Callable[[Options], bool] = lambda options: True
    ignored_by: tuple[str, ...] = ()  # policies that play the same whatever its value
    in_effect: Callable[[Options], object] | None = None  # the value that holds while the option is unset
    # For the rule sheet: what to tell the players, given the value. By default, its meaning and its value.
    instruction: Callable[[Any], str | None] | None = None

    def is_guess(self, preset: str) -> bool:
        return self.status in (READING, ASSUMED) and (not self.doubted_in or preset in self.doubted_in)


def unspoken(value: object) -> None:
    """The instruction of an option that the rule sheet shows in some other way."""


PACE_SCALE = Option(
    "pace_scale",
    Number(0.1, 20),
    1,
    N_("Everything takes this many times as long."),
    N_("Overall pace"),
    ASSUMED,
    plausible=Between(0.75, 2),
)

# The loops read the clock, so a game that has this option gets its time limit from them.
TIME_LIMIT_VALUE = Either(Number(0.1, 1440), Unset())
