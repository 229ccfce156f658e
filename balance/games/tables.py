"""Lays out a scenario's state and binds the loop to its game, compiled or plain."""

import math
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from balance.games.declare.game import Game, copy_settings
from balance.games.registry import file_of
from balance.games.scenario import Scenario
from balance.games.toolkit.deciding import Decider, dispatcher, scripted_decider
from balance.games.toolkit.jit import entry_point, is_cached
from balance.games.toolkit.loops import game_loop
from balance.games.toolkit.records import blank, dtype_of
from balance.games.toolkit.search import DEFAULT_BUDGET, search_decider
from balance.games.toolkit.state import NEVER
from balance.i18n import N_

COMPILING = N_("Compiling the game to machine code. The first time, this takes up to half a minute.")

_binding = threading.Lock()


def new_records(layout: type, count: int, compiled: bool) -> Any:
    """Made here, since a record made inside compiled code dangles."""
    return np.zeros(count, (np.record, dtype_of(layout))) if compiled else [blank(layout) for _ in range(count)]


def new_states(scenario: Scenario, compiled: bool, watched: bool = False) -> Any:
    """A state that is ready for `set_up`, and a spare one for a policy to think with."""
    with scenario.blaming():
        return _new_states(scenario, compiled, watched)


def _new_states(scenario: Scenario, compiled: bool, watched: bool) -> Any:
    game = scenario.game
    states = new_records(game.state, 2, compiled)
    state = states[0]
    state.players, state.watched = len(scenario.seats), watched
    state.horizon = _clock_at(scenario.horizon, scenario)
    state.time_limit = _clock_at(scenario.time_limit, scenario) if scenario.time_limit else NEVER
    state.stop_clock = min(state.horizon, state.time_limit)
    for number, seat in enumerate(scenario.seats):
        state.policy[number] = list(game.all_policies).index(seat.policy)
        state.budget[number] = seat.budget or DEFAULT_BUDGET
        state.mistake_rate[number] = seat.mistake_rate
    if game.prepare:
        game.prepare(state, scenario.settings)
    else:
        own = {name: value for name, value in scenario.settings.items() if name != "time_limit"}
        copy_settings(state, own, game.state)
    return states


def _clock_at(minutes: float, scenario: Scenario) -> int:
    return math.ceil(round(minutes * 60_000 / scenario.pace_scale, 3))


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
    dispatch = dispatcher([policy.choose for policy in game.scripted.values()][:policies])
    if policies > len(game.scripted):
        return search_decider(game.steps, dispatch, len(game.scripted))
    return scripted_decider(game.steps, dispatch)


@cache
def _bind(game: Game, policies: int, compiled: bool) -> Callable[..., Any]:
    loop = game_loop(game.steps, _decider(game, policies))
    return entry_point(loop, f"{game.name}_{policies}", cached=not file_of(game)) if compiled else loop
