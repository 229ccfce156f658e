"""The `attribution` section of a config."""

from typing import Annotated

from pydantic import Field

from balance.config.sections import Name, OneOrMore
from balance.config.studies import MAY_BE_BARE, ConfigSection, StudySpec


class AttributionSpec(StudySpec):
    start: Name = Field(alias="from")
    to: Name
    metric: Name = ""
    groups: dict[Name, OneOrMore[Name]] = Field({}, description="Options that change together, under one name.")


SECTION = ConfigSection(Annotated[AttributionSpec | None, MAY_BE_BARE], "Which rule made the difference?")
