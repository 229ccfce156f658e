"""Play these games, return a tally: all that the engine sees of a game."""

from functools import lru_cache
from typing import Any

import numpy as np

from balance.errors import BalanceError, GameError
from balance.games.binding import loop_for
from balance.games.declare.game import Game
from balance.games.game_file import digest_of
from balance.games.layout import new_records, new_states
from balance.games.leaks import check_for_leaks
from balance.games.registry import source_of
from balance.games.scenario import REMATCH, ROWS, WATCH, Scenario
from balance.games.tallies import BLOCKS, Arrays, Rows, tally_of_games, tally_of_rematches, tally_of_watched
from balance.games.toolkit.loops import COLUMNS, MAX_MOVES
from balance.games.toolkit.records import Lifetime, fields
from balance.games.toolkit.state import STALLED
from balance.games.toolkit.watching import FEEL, Feel
from balance.i18n import _

WATCHED_GAMES = 20_000
WATCHED_TURNS = 1_000_000
WATCHED_TURNS_WITH_SEARCH = 5_000
_WATCHED_AT_ONCE = 50  # notes come back for each such slice, and the slices give their intervals

_READ = "max.read."  # in a tally: the digest of each file that the game had read

_unpacked = lru_cache(maxsize=16)(Scenario.from_payload)


def scenario_of(payload: bytes) -> Scenario:
    if (file := source_of(_unpacked(payload).game)) and file.is_stale:
        _unpacked.cache_clear()
    return _unpacked(payload)


def play_noting_reads(payload: bytes, first: int, count: int) -> Arrays:
    tally, file = play_batch(payload, first, count), source_of(scenario_of(payload).game)
    return tally | {_READ + name: np.array([digest]) for name, digest in (list(file.read.items()) if file else ())}


def is_current(game: Game, tally: Arrays) -> bool:
    """Whether no file that these games read has changed since."""
    file = source_of(game)
    read = {name.removeprefix(_READ): digest[0] for name, digest in tally.items() if name.startswith(_READ)}
    return file is None or all(digest_of(file.folder / name) == digest for name, digest in read.items())


def play_batch(payload: bytes, first: int, count: int) -> Arrays:
    scenario = scenario_of(payload)
    if scenario.mode == WATCH:
        return watch_first_games(scenario, count)
    sitting = Sitting(scenario, scenario.game.compiled)
    rows = sitting.play(first, count)
    if scenario.mode == ROWS:
        return rows
    if scenario.mode == REMATCH:
        sitting.states[0].rematch = True
        return tally_of_rematches(rows, sitting.play(first, count), scenario, first)
    return tally_of_games(rows, scenario, first)


class Sitting:
    """A scenario's state, laid out and ready to play any of its games."""

    def __init__(self, scenario: Scenario, compiled: bool, turns_to_watch: int = 0) -> None:
        game = scenario.game
        self.compiled = compiled
        self.scenario, self.loop = scenario, loop_for(scenario, compiled)
        self.states, self.feels = new_states(scenario, compiled, turns_to_watch > 0), new_records(Feel, 1, compiled)
        self.feels[0].turns_left = turns_to_watch
        self.names = (*COLUMNS, *FEEL, *game.reviewed) if turns_to_watch else (*COLUMNS, *game.measures)
        self.moves: list[int] = []  # of the last game, if it was watched

    def play(self, first: int, count: int) -> Rows:
        """An array for each name, with an element for each game. Watching stops early when its turns are spent."""
        rows = np.empty((len(self.names) + 1, count), np.int64)  # a game with no measures still writes one
        try:
            with self.scenario.blaming(self.states[0]):
                games, self.moves = self.loop(self.states, self.feels, self.scenario.seed, first, rows)
        except GameError as error:
            if self.compiled and error.game and error.file and not error.line:  # plain Python knows the line
                again = Sitting(self.scenario, False, int(self.states[0].watched))
                again.states[0].rematch = bool(self.states[0].rematch)
                again.play(error.game - 1, 1)
            raise
        if rows[0, games - 1] == STALLED:
            raise stalled(first + games)
        named = dict(zip(self.names, rows[:, :games], strict=False))
        if file := source_of(self.scenario.game):
            self._check_yes_or_no(named, first, file.name)
            if not (self.compiled or self.states[0].watched or self.states[0].rematch):
                check_for_leaks(
                    self.scenario, file, first, named, lambda anew, *games: Sitting(anew, False).play(*games)
                )
        return named

    def _check_yes_or_no(self, rows: Rows, first: int, file: str) -> None:
        for metric in self.scenario.game.metrics:
            for measure in {metric.total} & set(rows) if metric.yes_or_no else ():
                if (wrong := np.flatnonzero(rows[measure] >> 1)).size:
                    problem = _("The metric {name} is yes_or_no, so its measure must be 0 or 1.", name=metric.name)
                    raise GameError(problem, None, file, None, first + int(wrong[0]) + 1, self.scenario.payload)


def stalled(number: int) -> BalanceError:
    problem = _(
        "Game {number} made {moves} moves without ending or reaching the horizon. Each turn must call pass_time and end_turn.",
        number=number,
        moves=f"{MAX_MOVES:,}",
    )
    return BalanceError(problem)


def _turns_to_watch(scenario: Scenario) -> int:
    return WATCHED_TURNS_WITH_SEARCH if scenario.searches else WATCHED_TURNS


def watched_games(scenario: Scenario, turns_a_game: float) -> float:
    """About how many games are watched, at most."""
    return min(WATCHED_GAMES, _turns_to_watch(scenario) / max(1, turns_a_game))


def watch_first_games(scenario: Scenario, most: int) -> Arrays:
    sitting = Sitting(scenario, scenario.game.compiled, _turns_to_watch(scenario))
    slices: list[Rows] = []
    notes: Arrays = {}
    played = 0
    while played < most and sitting.feels[0].turns_left > 0:
        rows = sitting.play(played, min(_WATCHED_AT_ONCE, most - played))
        _collect_notes(scenario.game, sitting.states[0], notes, len(slices) % BLOCKS)
        slices.append(rows)
        played += len(rows["ending"])
    joined = {name: np.concatenate([rows[name] for rows in slices]) for name in sitting.names}
    return tally_of_watched(joined, scenario) | notes


def _collect_notes(game: Game, state: Any, notes: Arrays, block: int) -> None:
    """Move what the game has noted into the tally."""
    if (layout := fields(game.state).get("notes")) and layout.lifetime == Lifetime.SCRATCH:
        for name in fields(layout.kind):
            noted = getattr(state.notes, name)
            if (key := f"notes.{name}") not in notes:
                notes[key] = np.zeros((BLOCKS, len(noted)), np.int64)
            notes[key][block] += noted
            noted[:] = [0] * len(noted)
