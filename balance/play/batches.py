"""Play these games, return a tally: all that the engine sees of a game."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from balance.kit.game import Game
from balance.loading.registry import source_of
from balance.play.agreement import as_python_would
from balance.play.modes import one_seat, rematched, traced
from balance.play.scenario import (
    CONTEST,
    LEND,
    LESSONS,
    PLAY,
    REMATCH,
    REMATCH_BY_SOURCE,
    RESTRICT,
    ROWS,
    STANDINGS,
    TRACE,
    Scenario,
)
from balance.play.simulator import Simulator
from balance.play.tallies import (
    Arrays,
    tally_of_games,
)

TRACED_GAMES = 20_000

_READ = "max.read."  # in a tally: the digest of each file that the game had read
_IN_DOUBT = "max.in_doubt"

_unpacked = lru_cache(maxsize=16)(Scenario.from_payload)


def scenario_of(payload: bytes) -> Scenario:
    if (file := source_of(_unpacked(payload).game)) and file.is_stale:
        _unpacked.cache_clear()
    return _unpacked(payload)


def play_noting_reads(payload: bytes, first: int, count: int) -> Arrays:
    return play_batch(payload, first, count) | files_read(scenario_of(payload).game)


def files_read(game: Game) -> Arrays:
    if not (file := source_of(game)):
        return {}
    read = {_READ + name: np.array([digest]) for name, digest in list(file.read.items())}
    return read | ({_IN_DOUBT: np.array([1])} if file.is_in_doubt else {})


def is_current(game: Game, tally: Arrays) -> bool:
    """Whether nothing that these games depend on can have changed since."""
    file = source_of(game)
    read = {name.removeprefix(_READ): digest[0] for name, digest in tally.items() if name.startswith(_READ)}
    return file is None or (_IN_DOUBT not in tally and all(file.digest_now(name) == read[name] for name in read))


def traced_games(scenario: Scenario, turns_a_game: float) -> float:
    """About how many games are traced, at most."""
    return min(TRACED_GAMES, traced.turns_to_trace(scenario) / max(1, turns_a_game))


def _play(scenario: Scenario, first: int, count: int) -> Arrays:
    simulator = Simulator.of(scenario)
    simulator.count_visits()
    return tally_of_games(simulator.play(first, count), scenario, first) | simulator.acts() | simulator.visits()


MODES: dict[str, Callable[[Scenario, int, int], Arrays]] = {
    PLAY: _play,
    ROWS: lambda scenario, first, count: Simulator.of(scenario).play(first, count),
    LESSONS: lambda scenario, first, count: Simulator.of(scenario).lessons(first, count),
    TRACE: traced.trace_first_games,
    STANDINGS: traced.standings_of_first_games,
    REMATCH: rematched.rematch,
    REMATCH_BY_SOURCE: rematched.rematch_by_source,
    CONTEST: one_seat.contest,
    LEND: one_seat.lend_each_card,
    RESTRICT: one_seat.restrict_each_way,
}


def play_batch(payload: bytes, first: int, count: int) -> Arrays:
    scenario = scenario_of(payload)
    return as_python_would(scenario, lambda played: MODES[scenario.mode](played, first, count))
