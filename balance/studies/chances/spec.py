"""The `chances` section of a config."""

from typing import Annotated

from balance.config.studies import MAY_BE_BARE, AtOneTable, ConfigSection

SECTION = ConfigSection(
    Annotated[AtOneTable | None, MAY_BE_BARE], "When is the game decided, and how long must a beaten player play on?"
)
