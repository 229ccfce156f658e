"""The share of turns that end on each square of the board."""

import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.sample import columns_of
from balance.analysis.sampler import Sampler, tracing
from balance.config.experiment import Experiment
from balance.i18n import retold, speaking, stored
from balance.play.scenario import Scenario
from balance.replays.spot_layout import board_laid_out
from balance.results.info import SquareInfo
from balance.stats.estimate import ratio, within_0_and_1

TABLE = "squares"


def has_board(experiment: Experiment) -> bool:
    return bool(experiment.game.square) and any(each.game.squares(each.settings) for each in main_scenarios(experiment))


def _board(scenario: Scenario) -> list[SquareInfo]:
    squares = scenario.game.squares(scenario.settings)
    return [
        SquareInfo(name=stored(square.name), at=at, links=list(square.links), leads_to=square.leads_to)
        for square, at in zip(squares, board_laid_out(squares), strict=True)
    ]


def visits(sampler: Sampler) -> tuple[dict[str, pd.DataFrame], dict[str, list[SquareInfo]]]:
    """The table, and each variant's board at the usual table. A game's turns depend on each other, so all are in one block."""
    experiment, rows, boards = sampler.experiment, [], {}
    if not has_board(experiment):
        return {}, {}
    scenarios = main_scenarios(experiment)
    samples = sampler.samples(tracing(scenarios) if experiment.game.review.squares else scenarios)
    for (variant, table), sample in zip(experiment.cases(), samples, strict=True):
        if not (squares := sample.scenario.game.squares(sample.scenario.settings)):
            continue
        turns = sample.blocks("squares")
        for square, ended in zip(squares, turns.T, strict=True):
            with speaking("en"):
                where = {"variant": variant.name, **table.columns, "square": square.number}
                where["name"] = str(retold(stored(square.name)))
            rows.append(where | columns_of(within_0_and_1(ratio(ended, turns.sum(axis=1), sample.games))))
        if table == experiment.usual_table(experiment.tables):
            boards[variant.name] = _board(sample.scenario)
    return {TABLE: pd.DataFrame(rows)}, boards
