"""What one seat gains by playing otherwise than the rest: with another network, a lent card or a restriction."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from balance.kit.tabletop.lending import Lending
from balance.loading.restriction import AT_RANDOM, BY_LOT, COUNTS, NEVER_USED
from balance.play.scenario import (
    Scenario,
)
from balance.play.simulator import Simulator
from balance.play.tallies import (
    BLOCKS,
    Arrays,
    focal_results,
    in_blocks,
)

Flags = NDArray[np.bool]


def contest(scenario: Scenario, first: int, count: int) -> Arrays:
    rows = Simulator.of(scenario).play(first, count)
    results = focal_results(rows, scenario, first)
    return {"sum.games": in_blocks(rows["ending"] > 0, first), "sum.result": in_blocks(results, first)}


def lend_each_card(scenario: Scenario, first: int, count: int) -> Arrays:
    """For each block and each card: in how many games it was lent, and what that gained the focal seat."""
    simulator = Simulator.of(scenario)
    usual = simulator.play(first, count)
    cards = scenario.game.cards(scenario.settings) if scenario.game.cards else []
    lent, gained = np.zeros((2, BLOCKS, len(cards)), np.int64)
    without = focal_results(usual, scenario, first)
    for number in (number for number, card in enumerate(cards) if card.copies):
        simulator.states[0].kit_card_to_lend = number + 1
        was_lent, results = _lend(simulator, first, count)
        lent[:, number] = in_blocks(was_lent, first)
        gained[:, number] = in_blocks(was_lent * (results - without), first)
    return {"sum.games": in_blocks(usual["ending"] > 0, first), "cards.lent": lent, "cards.gained": gained}


def _lend(simulator: Simulator, first: int, count: int) -> tuple[Flags, NDArray[np.int64]]:
    """In each game, whether he got the card, and his result. Where he could not draw it, it is offered face up."""

    def play(way: Lending) -> tuple[Flags, NDArray[np.int64]]:
        if has_piles:
            simulator.states[0].kit_lending = int(way)
        results = focal_results(simulator.play(first, count), simulator.scenario, first)
        return simulator.lent > 0, results

    has_piles = bool(simulator.scenario.game.declared)
    drawn, if_drawn = play(Lending.DRAWN)
    if drawn.all() or not has_piles:
        return drawn, if_drawn
    taken, if_taken = play(Lending.OFFERED)
    if (taken & ~drawn).any():
        taken &= ~play(Lending.WATCHED)[0]
    return drawn | taken, np.where(drawn, if_drawn, if_taken)


def restrict_each_way(scenario: Scenario, first: int, count: int) -> Arrays:
    """For each block: how often the choice arose in free play, and what each restriction gained the seat."""
    free = Simulator.of(scenario)
    usual = free.play(first, count)
    tally = {f"restricted.{name}": each for name, each in _counts(free).items() if name != BY_LOT}
    won, without = usual["winners"] != 0, focal_results(usual, scenario, first)
    for name, way in (("never", NEVER_USED), ("at_random", AT_RANDOM)):
        restriction = scenario.restriction and scenario.restriction._replace(way=way)
        bound = Simulator(replace(scenario, restriction=restriction), free.compiled)
        rows = bound.play(first, count)
        tally[f"restricted.{name}.{BY_LOT}"] = _counts(bound)[BY_LOT]
        tally[f"restricted.{name}"] = in_blocks(focal_results(rows, scenario, first) - without, first)
        won |= rows["winners"] != 0
    return tally | {"sum.games": in_blocks(usual["ending"] > 0, first), "restricted.won": in_blocks(won, first)}


def _counts(simulator: Simulator) -> Arrays:
    return dict(zip(COUNTS, np.array(simulator.states[0].kit_target_counts).reshape(-1, BLOCKS), strict=True))
