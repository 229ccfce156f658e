"""The `luck` section of a config."""

from typing import Annotated

from balance.config.studies import MAY_BE_BARE, AtOneTable, ConfigSection

SECTION = ConfigSection(
    Annotated[AtOneTable | None, MAY_BE_BARE], "How much of the result does each source of chance decide?"
)
