"""Each game played again with other luck, to see whether the same seat wins."""

import numpy as np

from balance.play.rematches import EVERY_SOURCE, SOURCES
from balance.play.scenario import (
    Scenario,
)
from balance.play.simulator import Simulator
from balance.play.tallies import (
    Arrays,
    Rows,
    in_blocks,
    tally_of_rematches,
)


def rematch(scenario: Scenario, first: int, count: int) -> Arrays:
    simulator = Simulator.of(scenario)
    usual = simulator.play(first, count)
    simulator.states[0].rematch = True
    return tally_of_rematches(usual, simulator.play(first, count), scenario, first)


def rematch_by_source(scenario: Scenario, first: int, count: int) -> Arrays:
    """Each game is played again with only one source of luck held, and again with only that one changed."""
    simulator = Simulator.of(scenario)

    def play(number: int, held: int) -> Rows:
        for each in simulator.states:
            each.rematch, each.kit_rematch_number, each.kit_luck_held = True, number, held
        return simulator.play(first, count)

    usual = play(1, EVERY_SOURCE)
    tally = {"sum.games": in_blocks(usual["ending"] > 0, first)}
    for at, source in enumerate(SOURCES):
        held, changed = play(2 + at, 1 << at), play(2 + at, EVERY_SOURCE ^ 1 << at)
        tally |= {f"{source}.{name}": sums for name, sums in tally_of_rematches(usual, held, scenario, first).items()}
        tally[f"{source}.other_winners"] = in_blocks(usual["winners"] != changed["winners"], first)
        tally[f"{source}.other_game"] = in_blocks(np.any([usual[name] != changed[name] for name in usual], 0), first)
    return tally
