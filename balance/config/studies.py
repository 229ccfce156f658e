"""The shape of each study's part of a config."""

from typing import Annotated, Any

from pydantic import Field

from balance.config.sections import Games, Line, Name, OneOrMore, PolicySpec, ReadAs, Section
from balance.kit.values import Number, Switch, Whole
from balance.simulation.tallies import MAX_MINUTES


class Bound(Number):
    """A number, or a share written as 90%."""

    def read(self, value: object) -> float:
        if isinstance(value, str) and value.endswith(("%", "％")):
            return super().read(value[:-1]) / 100
        return super().read(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [super().schema(), {"type": "string", "pattern": "^[0-9.]+%$"}]}


Limit = Annotated[float | None, ReadAs(Bound(-(10**9), 10**9))]
Vary = Annotated[dict[str, Any], Field(min_length=1, description="Each option with a list of the values to try.")]


class GoalSpec(Section):
    min: Limit = None
    max: Limit = None


class StudySpec(Section):
    games: Games = Field(0, description="Games for each scenario of this study. By default, the config's.")


class AttributionSpec(StudySpec):
    start: Name = Field(alias="from")
    to: Name
    metric: Name = ""
    groups: dict[Name, OneOrMore[Name]] = Field({}, description="Options that change together, under one name.")


class SweepSpec(StudySpec):
    variant: Name = ""
    vary: Vary
    metric: Name = ""


class SensitivitySpec(StudySpec):
    games: Games = Field(2000, description="Games for each scenario in each world.")
    worlds: Annotated[int, ReadAs(Whole(1, 100_000))] = 200
    metric: Name = Field("", description="The metric whose differences from the baseline are put in doubt.")


class TuneSpec(StudySpec):
    start: Name = Field("", alias="from")
    vary: Vary
    most_changes: Annotated[int, ReadAs(Whole(1, 100))] = Field(100, description="The most options to change at once.")


class ClassroomSpec(StudySpec):
    tables: Annotated[int, ReadAs(Whole(1, 1000))]
    minutes: Annotated[int, ReadAs(Whole(1, MAX_MINUTES))]
    set_up: Annotated[int, ReadAs(Whole(0, MAX_MINUTES))] = 0


class PlaytestsSpec(Section):
    file: Line
    apply: Annotated[bool, ReadAs(Switch())] = Field(
        True, description="Where the playtests refute the model's pace, use the pace that fits them."
    )


class SkillSpec(StudySpec):
    policies: OneOrMore[PolicySpec] = Field([], description="The ladder, weakest first.")
