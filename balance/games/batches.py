"""Play these games, return a tally: all that the engine sees of a game."""

from functools import lru_cache
from typing import Any

import numpy as np

from balance.games.declare.game import Game
from balance.games.scenario import REMATCH, WATCH, Scenario
from balance.games.tables import loop_for, new_records, new_states
from balance.games.tallies import BLOCKS, Arrays, Rows, tally_of_games, tally_of_rematches, tally_of_watched
from balance.games.toolkit.loops import COLUMNS
from balance.games.toolkit.records import fields
from balance.games.toolkit.watching import FEEL, Feel

WATCHED_GAMES = 20_000
WATCHED_TURNS = 1_000_000
WATCHED_TURNS_WITH_SEARCH = 5_000
_WATCHED_AT_ONCE = 50  # notes come back for each such slice, and the slices give their intervals

scenario_of = lru_cache(maxsize=16)(Scenario.from_payload)


def play_batch(payload: bytes, first: int, count: int) -> Arrays:
    scenario = scenario_of(payload)
    if scenario.mode == WATCH:
        return watch_first_games(scenario, count)
    rows = play_rows(scenario, first, count)
    if scenario.mode == REMATCH:
        return tally_of_rematches(rows, play_rows(scenario, first, count, rematch=True), scenario, first)
    return tally_of_games(rows, scenario, first)


def _blank_rows(names: tuple[str, ...], count: int) -> Any:
    return np.empty((len(names) + 1, count), np.int64)  # a game with no measures still writes one


def play_rows(scenario: Scenario, first: int, count: int, rematch: bool = False) -> Rows:
    """One array for each of the common columns and the game's measures, with an element for each game."""
    game = scenario.game
    names = (*COLUMNS, *game.measures)
    rows = _blank_rows(names, count)
    loop_for(scenario, False, game.compiled)(new_states(scenario, game.compiled), scenario.seed, first, rows, rematch)
    return dict(zip(names, rows, strict=False))


def watch_first_games(scenario: Scenario, most: int) -> Arrays:
    game = scenario.game
    names = (*COLUMNS, *FEEL, *game.reviewed)
    loop = loop_for(scenario, True, game.compiled)
    states, feels = new_states(scenario, game.compiled, watched=True), new_records(Feel, 1, game.compiled)
    slices: list[Any] = []
    notes: Arrays = {}
    played = 0
    feels[0].turns_left = WATCHED_TURNS_WITH_SEARCH if scenario.searches else WATCHED_TURNS
    while played < most and feels[0].turns_left > 0:
        rows = _blank_rows(names, min(_WATCHED_AT_ONCE, most - played))
        games, _moves = loop(states, scenario.seed, played, rows, feels)
        _collect_notes(game, states[0], notes, len(slices) % BLOCKS)
        slices.append(rows[:, :games])
        played += games
    return tally_of_watched(dict(zip(names, np.hstack(slices), strict=False)), scenario) | notes


def _collect_notes(game: Game, state: Any, notes: Arrays, block: int) -> None:
    """Move what the game has noted into the tally."""
    if layout := fields(game.state).get("notes"):
        for name in fields(layout):
            noted = getattr(state.notes, name)
            notes.setdefault(f"notes.{name}", np.zeros((BLOCKS, len(noted)), np.int64))[block] += noted
            noted[:] = [0] * len(noted)
