"""What the studies' sections of a config are built from."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from balance.config.sections import Games, PolicySpec, ReadAs, Section
from balance.kit.values import Amount

Limit = Annotated[float | None, ReadAs(Amount(-(10**9), 10**9))]
Vary = Annotated[dict[str, Any], Field(min_length=1, description="Each option with a list of the values to try.")]


class GoalSpec(Section):
    min: Limit = None
    max: Limit = None


class StudySpec(Section):
    games: Games = Field(0, description="Games for each scenario of this study. By default, the config's.")


class AtOneTable(StudySpec):
    policy: PolicySpec | None = Field(None, description="Of every seat. By default, the usual table's.")


Schema = dict[str, Any]
MAY_BE_BARE = BeforeValidator(
    lambda value: {} if value is None or value is True else value
)  # a key with nothing under it
OR_A_WORD = "or_a_word"  # marks, in a section's JSON Schema, that one plain value may stand for it


class GameShapes(NamedTuple):
    """The parts of the JSON Schema that depend on the game."""

    varied: Schema  # a section with `vary`
    seats: Schema


class ConfigSection(NamedTuple):
    """A study's key in a config."""

    shape: object  # a type that pydantic reads
    description: str
    default: object = None
    for_game: Callable[[GameShapes], Schema] | None = None  # what an editor can also check, once it knows the game
