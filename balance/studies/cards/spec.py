"""The `cards` section of a config."""

from contextlib import suppress
from typing import Annotated

from pydantic import BeforeValidator, Field

from balance.config.sections import Games
from balance.config.studies import ConfigSection, StudySpec
from balance.errors import InputError
from balance.kit.values import Switch


class CardsSpec(StudySpec):
    games: Games = Field(0, description="Games for each card of each variant. By default, as many as cost little.")


def _on_or_off(given: object) -> object:
    if isinstance(given, bool | str):
        with suppress(InputError):  # the section itself says what belongs here
            return {} if Switch().read(given) else None
    return {} if given is None else given


SECTION = ConfigSection(
    Annotated[CardsSpec | None, BeforeValidator(_on_or_off, json_schema_input_type=CardsSpec | bool | None)],
    "What is each card worth? A game of components has this unless it is false.",
)
