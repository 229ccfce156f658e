"""The `chances` section of a config."""

from typing import Annotated

from balance.config.studies import MAY_BE_BARE, ConfigSection, StudySpec

SECTION = ConfigSection(
    Annotated[StudySpec | None, MAY_BE_BARE], "When is the game decided, and how long must a beaten player play on?"
)
