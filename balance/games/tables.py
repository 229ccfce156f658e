"""Lays out a scenario's state and binds the loops to its game, compiled or plain."""

import math
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from balance.games.declare.game import Game, copy_settings
from balance.games.registry import reference_to
from balance.games.scenario import Scenario
from balance.games.toolkit.jit import entry_point, is_cached
from balance.games.toolkit.loops import batch_loop, dispatcher, scripted_decider
from balance.games.toolkit.records import blank, dtype_of
from balance.games.toolkit.search import DEFAULT_BUDGET, search_decider
from balance.games.toolkit.state import NEVER
from balance.games.toolkit.watching import watch_loop

_binding = threading.Lock()


def new_records(layout: type, count: int, compiled: bool) -> Any:
    """Made here, since a record made inside compiled code dangles."""
    return np.zeros(count, (np.record, dtype_of(layout))) if compiled else [blank(layout) for _ in range(count)]


def new_states(scenario: Scenario, compiled: bool, watched: bool = False) -> Any:
    """A state that is ready for `set_up`, and a spare one for a policy to think with."""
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


def loop_for(scenario: Scenario, watched: bool, compiled: bool) -> Callable[..., Any]:
    """With the first two policies, all the scripted ones, or search too, so that nobody waits for what he does not use."""
    game = scenario.game
    needed = 1 + max(list(game.all_policies).index(seat.policy) for seat in scenario.seats)
    policies = min(
        size for size in (min(2, len(game.scripted)), len(game.scripted), len(game.all_policies)) if size >= needed
    )
    with _binding:
        return _bind(game, policies, watched, compiled)


def needs_compiling(scenario: Scenario, watched: bool) -> bool:
    if not scenario.game.compiled:
        return False
    loop: Any = loop_for(scenario, watched, True)
    return not loop.signatures and not is_cached(loop.__name__)


@cache
def _bind(game: Game, policies: int, watched: bool, compiled: bool) -> Callable[..., Any]:
    dispatch = dispatcher([policy.choose for policy in game.scripted.values()][:policies])
    if policies > len(game.scripted):
        decide = search_decider(game.steps, dispatch, len(game.scripted))
    else:
        decide = scripted_decider(game.steps, dispatch)
    loop = (watch_loop if watched else batch_loop)(game.steps, decide)
    name = f"{game.name}_{'watch' if watched else 'play'}_{policies}"
    return entry_point(loop, name, cached=reference_to(game) == game.name) if compiled else loop
