"""The `sensitivity` section of a config."""

from typing import Annotated

from pydantic import Field

from balance.config.sections import Games, Name, ReadAs
from balance.config.studies import MAY_BE_BARE, ConfigSection, StudySpec
from balance.kit.values import Whole


class SensitivitySpec(StudySpec):
    games: Games = Field(2000, description="Games for each scenario in each world.")
    worlds: Annotated[int, ReadAs(Whole(1, 100_000))] = 200
    metric: Name = Field("", description="The metric whose differences from the baseline are put in doubt.")


SECTION = ConfigSection(Annotated[SensitivitySpec | None, MAY_BE_BARE], "What if the guesses are wrong?")
