"""A scenario's first games, with every move noted. They are played as one batch, until their turns are spent."""

import numpy as np

from balance.kit.records import Lifetime, fields
from balance.kit.state import UNFINISHED
from balance.play.modes.timeline_tally import TimelineTally, taken
from balance.play.scenario import (
    Scenario,
)
from balance.play.simulator import Simulator
from balance.play.tallies import (
    BLOCKS,
    Arrays,
    Rows,
    in_blocks,
    tally_of_traced,
)
from balance.play.timeline import GAMES_AT_ONCE
from balance.play.tracing import TENTHS

TRACED_TURNS = 1_000_000
TRACED_TURNS_WITH_SEARCH = 5_000


def turns_to_trace(scenario: Scenario) -> int:
    return TRACED_TURNS_WITH_SEARCH if scenario.searches else TRACED_TURNS // (10 if scenario.learns else 1)


def trace_first_games(scenario: Scenario, _first: int, most: int) -> Arrays:
    """Notes come back for each slice of games, and the slices give their intervals."""
    simulator = Simulator.of(scenario, turns_to_trace(scenario))
    simulator.count_visits()
    timeline = TimelineTally(simulator)
    slices: list[Rows] = []
    notes: Arrays = {}
    played, noted, game = 0, _noted(simulator), scenario.game
    while played < most and simulator.traces[0].turns_left > 0:
        rows = simulator.play(played, min(GAMES_AT_ONCE, most - played))
        games = len(rows["ending"])
        noted = noted if simulator.compiled else _noted(simulator)  # plain Python may have put a new list there
        for key, counts in (noted | ({"traced.games": [games]} if game.cards or game.move_kinds else {})).items():
            if key not in notes:
                notes[key] = np.zeros((BLOCKS, len(counts)), np.int64)
            notes[key][len(slices) % BLOCKS] += taken(counts, len(counts))
        timeline.collect(games)
        slices.append(rows)
        played += games
    joined = {name: np.concatenate([rows[name] for rows in slices]) for name in simulator.names}
    return tally_of_traced(joined, scenario) | notes | timeline.tally(joined) | simulator.visits()


def _noted(simulator: Simulator) -> dict[str, list[int]]:
    """The lists in which the game counts things, by their names in the tally."""
    game, state, trace = simulator.scenario.game, simulator.states[0], simulator.traces[0]
    noted: dict[str, list[int]] = {}
    if (layout := fields(game.state).get("notes")) and layout.lifetime == Lifetime.SCRATCH:
        noted |= {f"notes.{name}": getattr(state.notes, name) for name in fields(layout.kind)}
    if game.cards:
        noted |= {"cards.drawn": state.kit_times_card_drawn, "cards.played": state.kit_times_card_played}
    if game.move_kinds:
        noted |= {f"moves.{name}": getattr(trace, f"kind_{name}") for name in ("made", "offered", "preferred")}
    return noted


def standings_of_first_games(scenario: Scenario, _first: int, most: int) -> Arrays:
    simulator = Simulator.of(scenario, turns_to_trace(scenario))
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
