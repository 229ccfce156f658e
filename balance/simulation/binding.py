"""Binds the loop to a game and its policies, compiled or plain."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from balance.i18n import N_
from balance.kit.game import Game
from balance.kit.jit import entry_point, is_cached
from balance.simulation.deciding import Decider, dispatcher, scripted_decider
from balance.simulation.loops import game_loop
from balance.simulation.registry import file_of
from balance.simulation.scenario import Scenario
from balance.simulation.search import search_decider

COMPILING = N_("Compiling the game to machine code. The first time, this takes up to half a minute.")

_binding = threading.Lock()


def _policies_needed(scenario: Scenario) -> int:
    """The first two, all the scripted ones, or search too, so that nobody waits to compile what he does not use."""
    game = scenario.game
    needed = 1 + max(list(game.all_policies).index(seat.policy) for seat in scenario.seats)
    return min(
        size for size in (min(2, len(game.scripted)), len(game.scripted), len(game.all_policies)) if size >= needed
    )


def loop_for(scenario: Scenario, compiled: bool) -> Callable[..., Any]:
    with _binding:
        return _bind(scenario.game, _policies_needed(scenario), compiled)


def decider_for(scenario: Scenario) -> Decider:
    return _decider(scenario.game, _policies_needed(scenario))


def needs_compiling(scenario: Scenario) -> bool:
    if not scenario.game.compiled:
        return False
    loop: Any = loop_for(scenario, True)
    return not loop.signatures and not is_cached(loop.__name__)


@cache
def _decider(game: Game, policies: int) -> Decider:
    dispatch = dispatcher(game.choosers[:policies])
    if policies > len(game.scripted):
        return search_decider(game.steps, dispatch, len(game.scripted))
    return scripted_decider(game.steps, dispatch)


@cache
def _bind(game: Game, policies: int, compiled: bool) -> Callable[..., Any]:
    loop = game_loop(game.steps, _decider(game, policies))
    return entry_point(loop, f"{game.name}_{policies}", cached=not file_of(game)) if compiled else loop
