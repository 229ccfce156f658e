"""The `skill` section of a config."""

from typing import Annotated

from pydantic import Field

from balance.config.sections import OneOrMore, PolicySpec
from balance.config.studies import MAY_BE_BARE, ConfigSection, StudySpec


class SkillSpec(StudySpec):
    policies: OneOrMore[PolicySpec] = Field([], description="The ladder, weakest first.")


SECTION = ConfigSection(
    Annotated[SkillSpec | None, MAY_BE_BARE],
    "How much does good play matter?",
    for_game=lambda game: {"properties": {"policies": game.seats}},
)
