"""The `classroom` section of a config."""

from typing import Annotated

from balance.config.sections import ReadAs
from balance.config.studies import MAY_BE_BARE, ConfigSection, StudySpec
from balance.kit.values import Whole
from balance.play.tallies import MAX_MINUTES


class ClassroomSpec(StudySpec):
    tables: Annotated[int, ReadAs(Whole(1, 1000))]
    minutes: Annotated[int, ReadAs(Whole(1, MAX_MINUTES))]
    set_up: Annotated[int, ReadAs(Whole(0, MAX_MINUTES))] = 0


SECTION = ConfigSection(Annotated[ClassroomSpec | None, MAY_BE_BARE], "Will every table be over before the bell?")
