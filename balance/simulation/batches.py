"""Play these games, return a tally: all that the engine sees of a game."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from balance.errors import BalanceError, GameError
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.metrics import COLUMNS, TRACED
from balance.kit.records import Lifetime, fields
from balance.kit.state import STALLED, UNFINISHED
from balance.simulation.binding import loop_for
from balance.simulation.game_file import digest_of
from balance.simulation.layout import new_records, new_states
from balance.simulation.leaks import check_for_leaks
from balance.simulation.learning.lessons import FIRST_INPUT
from balance.simulation.learning.network import MOST_INPUTS
from balance.simulation.loops import MAX_MOVES
from balance.simulation.registry import is_compiled, source_of
from balance.simulation.rematches import EVERY_SOURCE, SOURCES
from balance.simulation.restriction import AT_RANDOM, COUNTS, NEVER_USED, RESTRICTION
from balance.simulation.scenario import (
    CONTEST,
    LEND,
    LESSONS,
    REMATCH,
    REMATCH_BY_SOURCE,
    RESTRICT,
    ROWS,
    STANDINGS,
    TRACE,
    Scenario,
)
from balance.simulation.tallies import (
    BLOCKS,
    Arrays,
    Rows,
    borrowers_results,
    in_blocks,
    tally_of_games,
    tally_of_rematches,
    tally_of_traced,
)
from balance.simulation.tracing import COUNTED_SEAT, TENTHS, TraceStats

TRACED_GAMES = 20_000
TRACED_TURNS = 1_000_000
TRACED_TURNS_WITH_SEARCH = 5_000
_LESSON_ROWS = 4000
_TRACED_AT_ONCE = 50  # notes come back for each such slice, and the slices give their intervals

_READ = "max.read."  # in a tally: the digest of each file that the game had read

_unpacked = lru_cache(maxsize=16)(Scenario.from_payload)


def scenario_of(payload: bytes) -> Scenario:
    if (file := source_of(_unpacked(payload).game)) and file.is_stale:
        _unpacked.cache_clear()
    return _unpacked(payload)


def play_noting_reads(payload: bytes, first: int, count: int) -> Arrays:
    return play_batch(payload, first, count) | files_read(scenario_of(payload).game)


def files_read(game: Game) -> Arrays:
    file = source_of(game)
    return {_READ + name: np.array([digest]) for name, digest in (list(file.read.items()) if file else ())}


def is_current(game: Game, tally: Arrays) -> bool:
    """Whether no file that these games read has changed since."""
    file = source_of(game)
    read = {name.removeprefix(_READ): digest[0] for name, digest in tally.items() if name.startswith(_READ)}
    return file is None or all(digest_of(file.folder / name) == digest for name, digest in read.items())


def play_batch(payload: bytes, first: int, count: int) -> Arrays:
    scenario = scenario_of(payload)
    if scenario.mode == TRACE:
        return trace_first_games(scenario, count)
    if scenario.mode == STANDINGS:
        return _standings_of_first_games(scenario, count)
    simulator = Simulator(scenario, is_compiled(scenario.game))
    if scenario.mode == LESSONS:
        return simulator.lessons(first, count)
    if scenario.mode == REMATCH_BY_SOURCE:
        return _rematch_by_source(simulator, first, count)
    rows = simulator.play(first, count)
    if scenario.mode == CONTEST:
        results = borrowers_results(rows, scenario, first)
        return {"sum.games": in_blocks(rows["ending"] > 0, first), "sum.result": in_blocks(results, first)}
    if scenario.mode == ROWS:
        return rows
    if scenario.mode == RESTRICT:
        return _restrict_each_way(simulator, rows, first)
    if scenario.mode == LEND:
        return _lend_each_card(simulator, rows, first)
    if scenario.mode == REMATCH:
        simulator.states[0].rematch = True
        return tally_of_rematches(rows, simulator.play(first, count), scenario, first)
    return tally_of_games(rows, scenario, first) | simulator.acts()


def _rematch_by_source(simulator: "Simulator", first: int, count: int) -> Arrays:
    """Each game is played again with only one source of luck held, and again with only that one changed."""
    scenario = simulator.scenario

    def play(number: int, held: int) -> Rows:
        for each in simulator.states:
            each.rematch, each.kit_rematch_number, each.kit_luck_held = True, number, held
        return simulator.play(first, count)

    usual = play(1, EVERY_SOURCE)
    tally = {"sum.games": in_blocks(usual["ending"] > 0, first)}
    for at, source in enumerate(SOURCES):
        held, changed = play(2 + at, 1 << at), play(2 + at, EVERY_SOURCE ^ 1 << at)
        tally |= {f"{source}.{name}": sums for name, sums in tally_of_rematches(usual, held, scenario, first).items()}
        tally[f"{source}.other_winners"] = in_blocks(usual["winners"] != changed["winners"], first)
        tally[f"{source}.other_game"] = in_blocks(np.any([usual[name] != changed[name] for name in usual], 0), first)
    return tally


def _standings_of_first_games(scenario: Scenario, most: int) -> Arrays:
    """Game by game, so it is played as one batch."""
    simulator = Simulator(scenario, is_compiled(scenario.game), _turns_to_trace(scenario))
    trace, width = simulator.traces[0], len(scenario.seats) + 1
    trace.keeps_standings = True
    winners: list[int] = []
    noted = []
    while len(winners) < most and trace.turns_left > 0:
        rows = simulator.play(len(winners), 1)
        winners.append(0 if rows["ending"][0] == UNFINISHED else int(rows["winners"][0]))
        noted.append(np.array(trace.at_tenths[: (TENTHS + 1) * width], np.int64).reshape(-1, width))
    games = np.stack(noted)
    return {
        "sum.games": in_blocks(np.ones(len(games), np.int64), 0),
        "each.winners": np.array(winners),
        "each.clock": games[:, :, 0],
        "each.standings": games[:, :, 1:],
    }


def _lend_each_card(simulator: "Simulator", usual: Rows, first: int) -> Arrays:
    """For each block and each card: in how many games it was lent, and what that gained the borrower."""
    scenario, count = simulator.scenario, len(usual["ending"])
    cards = scenario.game.cards(scenario.settings) if scenario.game.cards else []
    lent, gained = np.zeros((2, BLOCKS, len(cards)), np.int64)
    without = borrowers_results(usual, scenario, first)
    for number in (number for number, card in enumerate(cards) if card.copies):
        simulator.states[0].kit_card_to_lend = number + 1
        rows = simulator.play(first, count)
        lent[:, number] = in_blocks(simulator.lent, first)
        gained[:, number] = in_blocks(simulator.lent * (borrowers_results(rows, scenario, first) - without), first)
    return {"sum.games": in_blocks(usual["ending"] > 0, first), "cards.lent": lent, "cards.gained": gained}


def _restrict_each_way(free: "Simulator", usual: Rows, first: int) -> Arrays:
    """For each block: how often the choice arose in free play, and what each restriction gained the seat."""
    scenario, counts = free.scenario, np.array(free.states[0].kit_target_counts).reshape(len(COUNTS), BLOCKS)
    tally = {f"restricted.{name}": each for name, each in zip(COUNTS, counts, strict=True)}
    won, without = usual["winners"] != 0, borrowers_results(usual, scenario, first)
    for name, way in (("never", NEVER_USED), ("at_random", AT_RANDOM)):
        settings = {**scenario.settings, RESTRICTION: [*scenario.settings[RESTRICTION][:2], way]}
        rows = Simulator(replace(scenario, settings=settings), free.compiled).play(first, len(won))
        tally[f"restricted.{name}"] = in_blocks(borrowers_results(rows, scenario, first) - without, first)
        won |= rows["winners"] != 0
    return tally | {"sum.games": in_blocks(usual["ending"] > 0, first), "restricted.won": in_blocks(won, first)}


class Simulator:
    """A scenario's state, laid out and ready to play any of its games."""

    def __init__(self, scenario: Scenario, compiled: bool, turns_to_trace: int = 0) -> None:
        game = scenario.game
        self.compiled = compiled
        self.scenario, self.loop = scenario, loop_for(scenario, compiled)
        self.states, self.traces = (
            new_states(scenario, compiled, turns_to_trace > 0),
            new_records(TraceStats, 1, compiled),
        )
        self.traces[0].turns_left = turns_to_trace
        self.traces[0].counted_seat = scenario.settings.get(COUNTED_SEAT, 0)
        self.names = (*COLUMNS, *TRACED, *game.reviewed) if turns_to_trace else (*COLUMNS, *game.measures)
        self.lent = np.zeros(0, np.int64)  # in each of the last games, whether a card was
        self.moves: list[int] = []  # of the last game, if it was traced

    def play(self, first: int, count: int) -> Rows:
        """An array for each name, with an element for each game. Watching stops early when its turns are spent."""
        game = self.scenario.game
        extras = 2 + len(self.scenario.seats) * bool(game.payoff)
        rows = np.empty((len(self.names) + 1 + extras, count), np.int64)  # a game with no measures still writes one
        try:
            with self.scenario.blaming(self.states[0]):
                games, self.moves = self.loop(self.states, self.traces, self.scenario.seed, first, rows)
        except GameError as error:
            if self.compiled and error.game and error.file and not error.line:  # plain Python knows the line
                again = Simulator(self.scenario, False, int(self.states[0].traced))
                again.states[0].rematch = bool(self.states[0].rematch)
                again.states[0].kit_rematch_number = int(self.states[0].kit_rematch_number)
                again.states[0].kit_luck_held = int(self.states[0].kit_luck_held)
                again.states[0].kit_card_to_lend = int(self.states[0].kit_card_to_lend)
                again.play(error.game - 1, 1)
            raise
        if rows[0, games - 1] == STALLED:
            raise stalled(first + games)
        named = dict(zip(self.names, rows[:, :games], strict=False))
        if not self.states[0].traced:
            self.lent = rows[-2, :games]
            named |= {f"ending.{ending.name}": (rows[-1, :games] == ending).astype(np.int64) for ending in game.endings}
            named |= {f"payoff.{seat + 1}": rows[-3 - seat, :games] for seat in range(extras - 2)}
        if file := source_of(self.scenario.game):
            self._check_yes_or_no(named, first, file.name)
            if not (
                self.compiled or self.states[0].traced or self.states[0].rematch or self.states[0].kit_card_to_lend
            ):
                check_for_leaks(
                    self.scenario, file, first, named, lambda anew, *games: Simulator(anew, False).play(*games)
                )
        return named

    def lessons(self, first: int, count: int) -> Arrays:
        """A row for each move tried, with the work that it all took and the moves of the games themselves."""
        rows, parts, totals = np.zeros((_LESSON_ROWS, FIRST_INPUT + MOST_INPUTS), np.int64), [], np.zeros(2, np.int64)
        while count:
            rows[0, 0] = count
            with self.scenario.blaming(self.states[0]):
                games, (filled, inputs, *done) = self.loop(self.states, self.traces, self.scenario.seed, first, rows)
            parts += [rows[:filled, : FIRST_INPUT + inputs].copy()] if filled else []
            first, count, totals = first + games, count - games, totals + done
        return {"totals": totals} | ({"lessons": np.concatenate(parts)} if parts else {})

    def acts(self) -> Arrays:
        """For each block and each house rule: how often it has acted, and in how many games."""
        if not (rules := len(self.scenario.house_rules)):
            return {}
        acts = self.states[0].house_acts
        return {
            f"acts.{name}": np.array(getattr(acts, name)).reshape(BLOCKS, -1)[:, :rules] for name in ("times", "games")
        }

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


def _turns_to_trace(scenario: Scenario) -> int:
    return TRACED_TURNS_WITH_SEARCH if scenario.searches else TRACED_TURNS // (10 if scenario.learns else 1)


def traced_games(scenario: Scenario, turns_a_game: float) -> float:
    """About how many games are traced, at most."""
    return min(TRACED_GAMES, _turns_to_trace(scenario) / max(1, turns_a_game))


def trace_first_games(scenario: Scenario, most: int) -> Arrays:
    simulator = Simulator(scenario, is_compiled(scenario.game), _turns_to_trace(scenario))
    slices: list[Rows] = []
    notes: Arrays = {}
    played = 0
    while played < most and simulator.traces[0].turns_left > 0:
        rows = simulator.play(played, min(_TRACED_AT_ONCE, most - played))
        _collect_notes(simulator, notes, len(slices) % BLOCKS, len(rows["ending"]))
        slices.append(rows)
        played += len(rows["ending"])
    joined = {name: np.concatenate([rows[name] for rows in slices]) for name in simulator.names}
    return tally_of_traced(joined, scenario) | notes


def _collect_notes(simulator: Simulator, notes: Arrays, block: int, games: int) -> None:
    """Move what has been noted in these games into the tally."""
    game, state, trace = simulator.scenario.game, simulator.states[0], simulator.traces[0]
    noted = {"traced.games": [games]} if game.cards or game.move_kinds else {}
    if (layout := fields(game.state).get("notes")) and layout.lifetime == Lifetime.SCRATCH:
        noted |= {f"notes.{name}": getattr(state.notes, name) for name in fields(layout.kind)}
    if game.cards:
        noted |= {"cards.drawn": state.kit_times_card_drawn, "cards.played": state.kit_times_card_played}
    if game.move_kinds:
        noted |= {f"moves.{name}": getattr(trace, f"kind_{name}") for name in ("made", "offered", "preferred")}
    for key, counts in noted.items():
        if key not in notes:
            notes[key] = np.zeros((BLOCKS, len(counts)), np.int64)
        notes[key][block] += counts
        counts[:] = [0] * len(counts)
