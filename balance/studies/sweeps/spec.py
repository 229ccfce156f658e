"""The `sweeps` section of a config."""

from balance.config.sections import Name, OneOrMore
from balance.config.studies import ConfigSection, StudySpec, Vary


class SweepSpec(StudySpec):
    variant: Name = ""
    vary: Vary
    metric: Name = ""


SECTION = ConfigSection(
    OneOrMore[SweepSpec],
    "How does a metric move with one option, or two?",
    default=[],
    for_game=lambda game: game.varied | {"items": game.varied},
)
