"""What one seat gains by playing otherwise than the rest: with another network, a lent card or a restriction."""

import math
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from balance.kit.tabletop.card_tables import CARD_ROWS, COUNT, TABLE
from balance.kit.tabletop.lending import Lending
from balance.loading.restriction import AT_RANDOM, BY_LOT, COUNTS, NEVER_USED
from balance.play.card_choices import card_details
from balance.play.scenario import (
    Scenario,
)
from balance.play.simulator import Simulator
from balance.play.tallies import (
    BLOCKS,
    Arrays,
    Counts,
    focal_results,
    in_blocks,
)

Flags = NDArray[np.bool]
_CARDS_TRIED, _TRIES, _TURNS_TRIED = 6, 12, 300  # to learn how cards are obtained


def contest(scenario: Scenario, first: int, count: int) -> Arrays:
    rows = Simulator.of(scenario).play(first, count)
    results = focal_results(rows, scenario, first)
    return {"sum.games": in_blocks(rows["ending"] > 0, first), "sum.result": in_blocks(results, first)}


def lend_each_card(scenario: Scenario, first: int, count: int) -> Arrays:
    """For each block and each card: in how many games it was lent, and what that gained the focal seat.

    For each card and each other: in how many of those games he otherwise took that one.
    """
    simulator = _lender(scenario)
    usual = simulator.play(first, count)
    cards = scenario.game.cards(scenario.settings) if scenario.game.cards else []
    lent, gained = np.zeros((2, BLOCKS, len(cards)), np.int64)
    instead, without = np.zeros((len(cards), len(cards)), np.int64), focal_results(usual, scenario, first)
    for card in (number for number, each in enumerate(cards) if each.copies):
        was_lent, gains, taken = _lend(simulator, card, first, without)
        instead[card] = np.bincount(was_lent * taken, minlength=1 + len(cards))[1:]
        lent[:, card], gained[:, card] = in_blocks(was_lent, first), in_blocks(was_lent * gains, first)
    games = {"sum.games": in_blocks(usual["ending"] > 0, first), "sum.result": in_blocks(without, first)}
    return games | {"cards.lent": lent, "cards.gained": gained, "cards.instead": instead}


def _lender(scenario: Scenario) -> Simulator:
    simulator = Simulator.of(scenario)
    if scenario.game.declared:
        for kind, detail in card_details(scenario).items():
            simulator.states[0].kit_card_detail[kind] = detail
    return simulator


@lru_cache(maxsize=16)
def _is_draft(scenario: Scenario) -> bool:
    """Whether hands are passed on after most turns."""
    simulator = Simulator.of(scenario, _TURNS_TRIED)
    turns = simulator.play(0, _TRIES)["turns"].sum()
    return bool(2 * simulator.states[0].kit_hands_passed > turns)


def _played(
    simulator: Simulator, card: int, way: Lending, first: int, count: int, in_hand: bool = False
) -> tuple[Flags, Counts]:
    """In each game, whether he got the card, and his result."""
    simulator.states[0].kit_card_to_lend = card + 1
    if simulator.scenario.game.declared:
        simulator.states[0].kit_lending, simulator.states[0].kit_is_draft = int(way), in_hand
    results = focal_results(simulator.play(first, count), simulator.scenario, first)
    return simulator.lent > 0, results


@lru_cache(maxsize=256)
def _is_got(scenario: Scenario, table: int, way: Lending, in_hand: bool = False) -> bool:
    """Whether players get that table's cards in this way. The same games tell, whatever the batch."""
    if way == Lending.CHOSEN and not (card_details(scenario) and (not in_hand or _is_draft(scenario))):
        return False
    simulator, cards = _lender(scenario), scenario.settings[CARD_ROWS]
    own = [number for number, card in enumerate(cards) if card[TABLE] == table and card[COUNT]]
    tried = own[:: math.ceil(len(own) / _CARDS_TRIED)]
    return any(_played(simulator, card, way, 0, _TRIES, in_hand)[0].any() for card in tried)


def _lend(simulator: Simulator, card: int, first: int, without: Counts) -> tuple[Flags, Counts, Counts | int]:
    """In each game: whether he got the card, what he gained by it, and any card, from 1, that he otherwise had to take."""
    scenario, play = simulator.scenario, partial(_played, simulator, card, first=first, count=len(without))
    table = scenario.settings[CARD_ROWS][card][TABLE] if scenario.game.declared else None
    if table is not None and _is_got(scenario, table, Lending.CHOSEN, in_hand=True):
        picked, if_picked = play(Lending.CHOSEN, in_hand=True)
        otherwise = play(Lending.PASSED_OVER, in_hand=True)[1]
        return picked, if_picked - otherwise, simulator.lent
    drawn, if_drawn = play(Lending.DRAWN)
    if drawn.all() or table is None:
        return drawn, if_drawn - without, 0
    ways = (Lending.CHOSEN, Lending.OFFERED, Lending.TURNED_UP)
    way = next((way for way in ways if _is_got(scenario, table, way)), Lending.OFFERED)
    (taken, if_taken), otherwise, instead = play(way), without, np.zeros_like(without)
    if way == Lending.CHOSEN and (taken & ~drawn).any():
        otherwise = play(Lending.PASSED_OVER)[1]
        instead = simulator.lent * ~drawn
    elif way == Lending.OFFERED and (taken & ~drawn).any():
        taken &= ~play(Lending.WATCHED)[0]
    return drawn | taken, np.where(drawn, if_drawn - without, if_taken - otherwise), instead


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
