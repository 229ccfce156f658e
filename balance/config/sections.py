"""The parts that a config's shape is built from."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic_core import core_schema

from balance.chinese import SPELLINGS
from balance.errors import InputError, unknown
from balance.i18n import LANGUAGES, _, listed
from balance.kit.state import MAX_PLAYERS
from balance.kit.values import Choice, Number, Value, Whole, Words

T = TypeVar("T")

GAMES, SEED, JOBS = Whole(1, 10_000_000_000), Whole(0, 10**15), Whole(1, 1024)
MISTAKE_RATE, BUDGET = Number(0, 1), Whole(1, 100_000)
ALL_SEATS = "policy"
SEAT_GROUPS = (ALL_SEATS, *(f"seat_{seat + 1}" for seat in range(MAX_PLAYERS)))  # as in the option seat_2.budget
_LANGUAGE_NAMES = {word: code for code, words in SPELLINGS["languages"].items() for word in words}


class Language(Choice):
    def read(self, value: object) -> str:
        if str(value).lower().replace("_", "-") in ("zh", "zh-hant", "zh-tw", "zh-hk"):
            return "zh-Hant"
        return _LANGUAGE_NAMES.get(str(value)) or super().read(value)

    def schema(self) -> dict[str, Any]:
        return {"enum": [*self.names, *_LANGUAGE_NAMES]}


LANGUAGE = Language(*LANGUAGES)


class ReadAs:
    """Metadata for `Annotated`: the field is read, explained and given to editors by this kind of value."""

    def __init__(self, kind: Value) -> None:
        self.kind = kind

    def _read(self, value: object) -> object:
        try:
            return self.kind.read(value)
        except InputError as error:
            raise ValueError(error) from None

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self._read)

    def __get_pydantic_json_schema__(self, schema: object, handler: object) -> Mapping[str, object]:
        return self.kind.schema()


def _as_list(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"\w+( ?[,，、] ?\w+)+|\d+ ?- ?\d+", value):
        raise ValueError(InputError(_("It must be a list, such as [a, b].")))
    return value if isinstance(value, list | tuple) else [value]


OneOrMore = Annotated[list[T], Field(min_length=1), BeforeValidator(_as_list)]
Name = Annotated[str, ReadAs(Words(60))]
Line = Annotated[str, ReadAs(Words(1000))]
Games = Annotated[int, ReadAs(GAMES)]


class Section(BaseModel):
    model_config = ConfigDict(defer_build=True)  # or each is built twice, alone and within the config

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, data: object) -> object:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if not isinstance(data, Mapping):
            raise ValueError(InputError(_("Here belong keys with their values, such as: {keys}.", keys=listed(keys))))
        for key in data:
            if key not in keys and not (isinstance(key, str) and cls.model_config.get("extra") == "allow"):
                raise ValueError(InputError(unknown(key, keys), str(key)))
        return data


class SeatSpec(Section):
    model_config = ConfigDict(extra="allow")  # the policy's own parameters

    name: Name
    mistake_rate: Annotated[float, ReadAs(MISTAKE_RATE)] = Field(0, description="The chance of a random move.")
    budget: Annotated[int, ReadAs(BUDGET)] = Field(0, description="For search: playouts for each decision.")


def _named(value: object) -> object:
    return value if isinstance(value, Mapping) else {"name": value}


PolicySpec = Annotated[SeatSpec, BeforeValidator(_named)]
