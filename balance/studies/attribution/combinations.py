"""What is kept of every combination, for the report's switches."""

from collections.abc import Sequence

from balance.config.experiment import Seating
from balance.kit.metrics import family_of
from balance.results.played import Played, packed
from balance.results.rows import Estimated
from balance.sampling.distributions import ended_by_step
from balance.sampling.goals import goals_of
from balance.sampling.sampler import Sampler
from balance.simulation.scenario import Scenario
from balance.studies.attribution.info import Combinations


def combinations(
    sampler: Sampler, table: Seating, scenarios: Sequence[Scenario], games: int, traced: bool
) -> Combinations:
    """No game is played for this: a goal that needs traced games is left out, unless they were `traced` anyway."""
    game = sampler.experiment.game
    goals = [goal.metric for goal in goals_of(sampler.experiment) if goal.applies_to(table)]
    metrics = [
        name
        for name in dict.fromkeys(["minutes_median", *(goals or ["minutes_p90", *game.headline])])
        if traced or not game.all_metrics[family_of(name)[0]].watched
    ]
    distinct = {scenario.key: scenario for scenario in scenarios}
    in_order = list(distinct.values())
    played = [
        Played(
            ended_by_step(sample).tolist(),
            sample.total("time_limit"),
            sample.total("unfinished"),
            sample.scenario.feels_the_pace,
            {name: Estimated(each.value, each.low, each.high) for name, each in found.items()},
        )
        for found, sample in zip(
            sampler.estimates(in_order, metrics, games), sampler.samples(in_order, games), strict=True
        )
    ]
    places = {key: at for at, key in enumerate(distinct)}
    return Combinations(played=packed(played), places=[places[scenario.key] for scenario in scenarios])
