"""The `restricted` section of a config."""

from typing import Annotated

from pydantic import Field

from balance.config.sections import Games, Name, OneOrMore, ReadAs
from balance.config.studies import MAY_BE_BARE, AtOneTable, ConfigSection
from balance.kit.values import Switch


class RestrictedSpec(AtOneTable):
    games: Games = Field(
        0, description="Deals for each kind of move and each card. By default, as many as cost little."
    )
    variants: OneOrMore[Name] = Field([], description="By default, all.")
    cards: Annotated[bool | None, ReadAs(Switch())] = Field(
        None, description="Whether to restrict each card too. By default, if there are at most 25 kinds."
    )


SECTION = ConfigSection(
    Annotated[RestrictedSpec | None, MAY_BE_BARE], "Which choices matter, and which are dead or compulsory?"
)
