"""Other worlds: the same variants, with other plausible values for what was guessed."""

from random import Random

from balance.about.run import guesses
from balance.config.experiment import Experiment
from balance.config.variants import Variant
from balance.kit.options import PACE_SCALE, Between, ByPlayers
from balance.kit.values import Whole
from balance.results.info import OptionValues
from balance.stats.pace import Pace

World = OptionValues  # a value for some of the assumptions


class Worlds:
    def __init__(self, experiment: Experiment) -> None:
        self.seed, self.options = experiment.config.seed, experiment.game.all_options
        paces = experiment.paces.values()
        # A pace that the user states for all is no guess, unless his playtests refute it.
        pace = [] if PACE_SCALE.name in experiment.every_variant.given and not paces else [PACE_SCALE.name]
        self.guessed = {name: {*guesses(experiment, variant), *pace} for name, variant in experiment.variants.items()}
        self.ranges = {
            name: option.plausible
            for name, option in experiment.game.all_options.items()
            if option.plausible and any(name in names for names in self.guessed.values())
        }
        if paces and not any(pace.is_bound or pace == Pace() for pace in paces):  # the pace is no longer a guess
            self.ranges[PACE_SCALE.name] = Between(
                round(min(pace.low / pace.value for pace in paces), 3),
                round(max(pace.high / pace.value for pace in paces), 3),
            )
        elif paces and all(pace.is_bound and pace.value > 1 for pace in paces):
            self.ranges[PACE_SCALE.name] = Between(1, 2)

    def _random(self, purpose: str) -> Random:
        return Random(f"{self.seed} {purpose}")

    def one_at_a_time(self) -> list[World]:
        return [{name: value} for name, span in self.ranges.items() for value in span.extremes(self._random(name))]

    def drawn(self, number: int) -> World:
        drawn = {name: span.draw(self._random(f"{name} {number}")) for name, span in self.ranges.items()}
        return {
            name: round(value) if isinstance(self.options[name].value, Whole) else value
            for name, value in drawn.items()
        }

    def changes(self, variant: Variant, world: World) -> World:
        changes = {name: value for name, value in world.items() if name in self.guessed[variant.name]}
        if PACE_SCALE.name in changes:  # a slow class stays slower than the others
            factor, own = changes[PACE_SCALE.name], variant.options[PACE_SCALE.name]
            changes[PACE_SCALE.name] = (
                ByPlayers({size: factor * each for size, each in own.items()})
                if isinstance(own, ByPlayers)
                else factor * own
            )
        return changes
