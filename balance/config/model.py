"""The shape of a config. What depends on the game is checked afterwards, against the game's declarations."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator
from pydantic_core import core_schema

from balance.config.document import Document
from balance.errors import InputError, unknown
from balance.games.declare.values import Choice, Number, Value, Whole, Words
from balance.games.tallies import MAX_MINUTES
from balance.games.toolkit.state import MAX_PLAYERS
from balance.i18n import LANGUAGES, _, listed

T = TypeVar("T")

GAMES, SEED, JOBS = Whole(1, 10_000_000_000), Whole(0, 10**15), Whole(1, 1024)
LANGUAGE = Choice(*LANGUAGES)


class ReadAs:
    """Metadata for `Annotated`: the field is read, explained and given to editors by this kind of value."""

    def __init__(self, kind: Value) -> None:
        self.kind = kind

    def _read(self, value: object) -> Any:
        try:
            return self.kind.read(value)
        except InputError as error:
            raise ValueError(error) from None

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return core_schema.no_info_plain_validator_function(self._read)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return self.kind.schema()


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


OneOrMore = Annotated[list[T], Field(min_length=1), BeforeValidator(_as_list)]
Name = Annotated[str, ReadAs(Words(60))]
Line = Annotated[str, ReadAs(Words(1000))]
Games = Annotated[int, ReadAs(GAMES)]


class Section(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, data: Any) -> Any:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if not isinstance(data, Mapping):
            raise ValueError(InputError(_("Here belong keys with their values, such as: {keys}.", keys=listed(keys))))
        for key in data:
            if key not in keys:
                raise ValueError(InputError(unknown(key, keys), str(key)))
        return data


class SeatSpec(Section):
    name: Name


def _named(value: object) -> object:
    return value if isinstance(value, Mapping) else {"name": value}


PolicySpec = Annotated[SeatSpec, BeforeValidator(_named)]


class Config(Section):
    title: Annotated[str, ReadAs(Words(200))] = Field("", description="The question that the report answers.")
    game: Line = Field(description="A built-in game's name.")
    games: Games = Field(100_000, description="How many games to play of each scenario.")
    seed: Annotated[int, ReadAs(SEED)] = Field(1, description="The same seed gives the same games.")
    players: OneOrMore[Annotated[int, ReadAs(Whole(1, MAX_PLAYERS))]] = Field(
        [], description="The size of the table, or a list of sizes. The default is 4."
    )
    policy: OneOrMore[PolicySpec] = Field([], description="How the whole table plays; a list tries each.")
    seats: OneOrMore[PolicySpec] = Field([], description="A policy for each seat, in place of players and policy.")
    horizon: Annotated[float, ReadAs(Number(1, MAX_MINUTES))] = Field(
        180, description="Minutes, after which a game is cut off as unfinished."
    )
    variants: Annotated[dict[str, Any], Field(min_length=1)] = Field(
        {}, description="The rule sets to compare, by name. By default, every preset."
    )
    baseline: Name = Field("", description="The variant that the others are compared with. By default, the first.")


def validated(document: Document) -> Config:
    try:
        return Config.model_validate(document.data)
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
    """Without the list or the `name` that one plain value is short for."""
    written = []
    for key in keys:
        if isinstance(key, int) and not isinstance(data, list | tuple):
            continue
        if key == "name" and not isinstance(data, Mapping):
            break
        written.append(key)
        data = data.get(key) if isinstance(data, Mapping) else data[key] if isinstance(key, int) else None
    return written
