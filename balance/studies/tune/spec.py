"""The `tune` section of a config."""

from typing import Annotated

from pydantic import Field

from balance.config.sections import Name, ReadAs
from balance.config.studies import MAY_BE_BARE, ConfigSection, StudySpec, Vary
from balance.kit.values import Whole


class TuneSpec(StudySpec):
    start: Name = Field("", alias="from")
    vary: Vary
    most_changes: Annotated[int, ReadAs(Whole(1, 100))] = Field(100, description="The most options to change at once.")


SECTION = ConfigSection(
    Annotated[TuneSpec | None, MAY_BE_BARE],
    "What is the smallest change that meets the goals?",
    for_game=lambda game: game.varied,
)
