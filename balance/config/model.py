"""The shape of a config. What depends on the game is checked afterwards, against the game's declarations."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError, create_model

from balance.config.classroom import ClassroomSpec
from balance.config.document import Document
from balance.config.sections import LANGUAGE, SEED, Games, Line, Name, OneOrMore, PolicySpec, ReadAs, Section
from balance.config.studies import MAY_BE_BARE, ConfigSection, GoalSpec
from balance.errors import InputError
from balance.i18n import _
from balance.kit.state import MAX_PLAYERS
from balance.kit.values import Number, Whole, Words
from balance.play.tallies import MAX_MINUTES


class Config(Section):
    title: Annotated[str, ReadAs(Words(200))] = Field("", description="The question that the report answers.")
    game: Line = Field(description="A built-in game's name, or a Python file of your own, which is run.")
    games: Games = Field(100_000, description="How many games to play of each scenario.")
    precision: Annotated[dict[str, Any], Field(min_length=1)] = Field(
        {}, description="In place of games: the width that each metric's interval may have, and max_games."
    )
    language: Annotated[str, ReadAs(LANGUAGE)] = Field("en", description="The language of the report and of messages.")
    seed: Annotated[int, ReadAs(SEED)] = Field(1, description="The same seed gives the same games.")
    players: OneOrMore[Annotated[int, ReadAs(Whole(1, MAX_PLAYERS))]] = Field(
        [], description="The size of the table, or a list of sizes. The default is 4."
    )
    policy: OneOrMore[PolicySpec] = Field([], description="How the whole table plays; a list tries each.")
    seats: OneOrMore[PolicySpec] = Field([], description="A policy for each seat, in place of players and policy.")
    horizon: Annotated[float, ReadAs(Number(1, MAX_MINUTES))] = Field(
        180, description="Minutes, after which a game is cut off as unfinished."
    )
    training: Annotated[float, ReadAs(Number(0.01, 100))] = Field(
        1, description="How long learned trains for each rule set, as a multiple of the usual."
    )
    house_rules: Annotated[dict[str, Any], BeforeValidator(lambda given: given or {})] = Field(
        {}, description="Rules of your own, by name. Each is an option, off unless a variant turns it on."
    )
    rules_file: Line = Field("", description="A Python file that extends a built-in game, and is run.")
    every_variant: Annotated[dict[str, Any], BeforeValidator(lambda given: {} if given is None else given)] = Field(
        {}, description="Options that hold under every variant, such as your own deck and pace. They count as the box."
    )
    variants: Annotated[dict[str, Any], Field(min_length=1)] = Field(
        {}, description="The rule sets to compare, by name. By default, every preset."
    )
    baseline: Name = Field("", description="The variant that the others are compared with. By default, the first.")

    goals: dict[Name, GoalSpec] = Field({}, description="What good means: a min or a max for each metric.")
    classroom: Annotated[ClassroomSpec | None, MAY_BE_BARE] = Field(
        None, description="Your class and lesson. They give the tables, and the goal that all are over in time."
    )


def with_sections(sections: Mapping[str, ConfigSection]) -> type[Config]:
    fields: dict[str, Any] = {
        name: (section.shape, Field(section.default, description=section.description))
        for name, section in sections.items()
    }
    return create_model("Config", __base__=Config, **fields)


def validated(document: Document, model: type[Config]) -> Config:
    try:
        return model.model_validate(document.data)
    except ValidationError as failure:
        # A mistyped key is also a missing one, and the first is the better message.
        error = min(failure.errors(), key=lambda error: error["type"] == "missing")
    keys = [key for key in error["loc"] if key != "[key]"]
    cause = error.get("ctx", {}).get("error")
    if cause and isinstance(inner := cause.args[0], InputError):
        keys, problem = [*keys, *([inner.key] if inner.key else [])], inner.problem
    elif error["type"] == "missing":
        problem = _("This key is required.")
    elif error["type"] == "too_short":
        problem = _("It must not be empty.")
    elif error["type"] == "list_type":
        problem = _("It must be a list, such as [a, b].")
    else:
        problem = _("Here belong names with their values, each as name: value.")
    raise document.error(_as_written(document.data, keys), problem)


def _as_written(data: Any, keys: list[str | int]) -> list[str | int]:
    """Without the list or the `name` or `file` that one plain value is short for."""
    written = []
    for key in keys:
        if isinstance(key, int) and not isinstance(data, list | tuple):
            continue
        if key in ("name", "file") and not isinstance(data, Mapping):
            break
        written.append(key)
        data = data.get(key) if isinstance(data, Mapping) else data[key] if isinstance(key, int) else None
    return written
