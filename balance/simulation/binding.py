"""Binds the loop to a game and its policies, compiled or plain."""

import threading
from functools import cache
from pathlib import Path

from balance.i18n import N_
from balance.kit.game import Game
from balance.simulation.code_cache import cache_directory
from balance.simulation.deciding import Decider, dispatcher, scripted_decider
from balance.simulation.functions import functions_of
from balance.simulation.loops import Loop, game_loop
from balance.simulation.registry import fingerprint_of, is_compiled
from balance.simulation.scenario import Scenario
from balance.simulation.search import search_decider

COMPILING = N_("Compiling the game to machine code. The first time, this takes up to half a minute.")

_binding = threading.Lock()


def _policies_needed(scenario: Scenario) -> int:
    """The first two, all the scripted ones, or search too, so that nobody waits to compile what he does not use."""
    game = scenario.game
    needed = 1 + max(list(game.all_policies).index(seat.policy) for seat in scenario.seats)
    fewest = len(game.scripted) if game.declared else min(2, len(game.scripted))  # it compiles whole, or not at all
    return min(size for size in (fewest, len(game.scripted), len(game.all_policies)) if size >= needed)


def loop_for(scenario: Scenario, compiled: bool) -> Loop:
    with _binding:
        return _bind(scenario.played, _policies_needed(scenario), compiled)


def decider_for(scenario: Scenario) -> Decider:
    return _decider(scenario.played, _policies_needed(scenario))


def needs_compiling(scenario: Scenario) -> bool:
    if not is_compiled(scenario.game):
        return False
    loop, directory = loop_for(scenario, True), _cache()
    return not getattr(loop, "signatures", ()) and not (directory and any(directory.rglob(f"*.{loop.__name__}-*.nbc")))


def _cache() -> Path | None:
    from balance.simulation import native  # which imports Numba

    return cache_directory(native.settings())


@cache
def _decider(game: Game, policies: int) -> Decider:
    functions = functions_of(game)
    dispatch = dispatcher(functions.policies[:policies])
    if policies > len(game.scripted):
        return search_decider(functions, dispatch, len(game.scripted))
    return scripted_decider(functions, dispatch)


@cache
def _bind(game: Game, policies: int, compiled: bool) -> Loop:
    loop = game_loop(functions_of(game), _decider(game, policies))
    if not compiled:
        return loop
    from balance.simulation import native

    return native.entry_point(loop, f"game_{fingerprint_of(game)}_{policies}", _cache(), bool(game.declared))
