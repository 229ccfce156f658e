"""The `luck` section of a config."""

from typing import Annotated

from balance.config.studies import MAY_BE_BARE, ConfigSection, StudySpec

SECTION = ConfigSection(
    Annotated[StudySpec | None, MAY_BE_BARE], "How much of the result does each source of chance decide?"
)
