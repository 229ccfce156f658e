"""The moves of `search` and `learned`, which are too slow in plain Python."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from balance.kit.game import Game
from balance.kit.jit import kernel
from balance.kit.records import reset
from balance.kit.streams import mix
from balance.loading.functions import functions_of
from balance.loading.registry import fingerprint_of, is_compiled
from balance.native.cache import cache_directory
from balance.play.agreement import as_python_would
from balance.play.binding import decider_for
from balance.play.layout import new_records, new_states
from balance.play.loops import begin
from balance.play.scenario import Scenario
from balance.play.tracing import TraceStats
from balance.players.deciding import Decider
from balance.players.learning.choosing import learned_decider, learner
from balance.players.learning.network import LearningState
from balance.version import digest_of_modules


@cache
def _entry(game: Game, others: Decider, searches: bool, compiled: bool) -> Any:
    functions, decide = functions_of(game), others
    if issubclass(game.state, LearningState):
        decide = learned_decider(functions, others, learner(game, functions).choose, len(game.scripted) + 1)
    tabulate, set_up, apply = functions.tabulate, functions.set_up, functions.apply

    @kernel
    def next_move(states: Any, traces: Any, seed: int, index: int, made: Any) -> int:
        state, spare = states[0], states[1]
        tabulate(spare)
        reset(state, states[2])
        begin(state, seed, index)
        set_up(state)
        for at in range(len(made)):
            apply(state, int(made[at]))
        state.choice_stream = mix(state.choice_stream, len(made))
        return decide(state, spare, states)

    if not compiled:
        return next_move
    from balance.native import compiler  # which imports Numba

    name = f"hand_{fingerprint_of(game)}_{int(searches)}_{digest_of_modules(__name__)}"
    return compiler.entry_point(next_move, name, cache_directory(compiler.settings()), bool(game.declared))


def _entry_for(scenario: Scenario) -> Any:
    return _entry(scenario.played, decider_for(scenario), scenario.searches, is_compiled(scenario.game))


def is_quick(scenario: Scenario) -> bool:
    """Whether a rival's move needs neither compiling nor a search in plain Python."""
    if not (scenario.searches or scenario.learns):
        return True
    if not is_compiled(scenario.game):
        return not scenario.searches
    from balance.native import compiler

    return compiler.is_ready(_entry_for(scenario))


def thought_out(scenario: Scenario, number: int, made: Sequence[int]) -> int:
    """The next move of game `number`, after these."""

    def think(played: Scenario) -> int:
        compiled = is_compiled(played.game)
        states, traces = new_states(played, compiled), new_records(TraceStats, 1, compiled)
        with played.blaming(states[0]):
            moves = np.array(made, np.int64) if compiled else made
            return int(_entry_for(played)(states, traces, played.seed, number - 1, moves))

    return as_python_would(scenario, think)
