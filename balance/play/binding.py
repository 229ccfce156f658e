"""Binds the loop to a game and its policies, compiled or plain."""

import threading
from functools import cache
from pathlib import Path

from balance.i18n import N_
from balance.kit.game import Game
from balance.loading.functions import functions_of
from balance.loading.registry import fingerprint_of, is_compiled
from balance.native.cache import cache_directory
from balance.play.departures import departure_noter
from balance.play.lessons import lesson_taker, with_tasks
from balance.play.loops import Loop, game_loop
from balance.play.scenario import Scenario
from balance.players.deciding import Decider, dispatcher, scripted_decider
from balance.players.learning.choosing import learned_decider, learner
from balance.players.learning.network import LearningState
from balance.players.search import search_decider

COMPILING = N_("Compiling the game to machine code. The first time, this takes up to half a minute.")
COMPILING_AGAIN = N_("Compiling it once more, for other rules or other players.")

_binding = threading.Lock()


def policies_needed(scenario: Scenario) -> int:
    """The first two, all the scripted ones, or search too, so that nobody waits to compile what he does not use."""
    game, scripted = scenario.game, list(scenario.played.scripted)
    if scenario.searches:
        return len(scripted) + 1
    is_simple = all(seat.policy in scripted[:2] for seat in scenario.seats)
    return (
        min(2, len(scripted)) if is_simple and not game.declared else len(scripted)
    )  # components compile whole, or not at all


def loop_for(scenario: Scenario, compiled: bool) -> Loop:
    """A build with all the scripted policies serves for a smaller one that has not been compiled."""
    needed, scripted = policies_needed(scenario), len(scenario.played.scripted)
    with _binding:
        loop = _bind(scenario.played, needed, compiled)
        if compiled and needed < scripted and not _is_ready(loop):
            larger = _bind(scenario.played, scripted, compiled)
            return larger if _is_ready(larger) else loop
        return loop


def decider_for(scenario: Scenario) -> Decider:
    return _decider(scenario.played, policies_needed(scenario))


def needs_compiling(scenario: Scenario) -> bool:
    return is_compiled(scenario.game) and not _is_ready(loop_for(scenario, True))


def _is_ready(loop: Loop) -> bool:
    from balance.native import compiler  # which imports Numba

    return compiler.is_ready(loop)


def _cache() -> Path | None:
    from balance.native import compiler

    return cache_directory(compiler.settings())


@cache
def _decider(game: Game, policies: int) -> Decider:
    functions = functions_of(game)
    dispatch = dispatcher(functions.policies[:policies])
    if policies > len(game.scripted):
        return search_decider(functions, dispatch, len(game.scripted))
    return scripted_decider(functions, dispatch)


@cache
def _bind(game: Game, policies: int, compiled: bool) -> Loop:
    functions, decide = functions_of(game), _decider(game, policies)
    if issubclass(game.state, LearningState):
        player = learner(game, functions)
        decide = learned_decider(functions, decide, player.choose, len(game.scripted) + 1)
        tasks = lesson_taker(functions, player), departure_noter(game, functions, player, decide)
        loop = with_tasks(game_loop(functions, decide), *tasks)
    else:
        loop = game_loop(functions, decide)
    if not compiled:
        return loop
    from balance.native import compiler

    return compiler.entry_point(loop, f"game_{fingerprint_of(game)}_{policies}", _cache(), bool(game.declared))
