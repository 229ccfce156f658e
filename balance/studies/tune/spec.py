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
    maximise: Name = Field("", description="A metric to make as high as the goals allow, at its worst table.")
    minimise: Name = Field("", description="A metric to make as low as the goals allow, at its worst table.")
    maximize: Name = Field("", description="The same as maximise.")
    minimize: Name = Field("", description="The same as minimise.")


SECTION = ConfigSection(
    Annotated[TuneSpec | None, MAY_BE_BARE],
    "What is the smallest change that meets the goals, or the best within them?",
    for_game=lambda game: game.varied,
)
