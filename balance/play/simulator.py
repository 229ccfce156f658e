"""Plays a scenario's games, and gives a row of numbers for each."""

import numpy as np

from balance.errors import BalanceError, GameError
from balance.i18n import _
from balance.kit.metrics import COLUMNS, TRACED
from balance.kit.state import STALLED
from balance.loading.registry import is_compiled, source_of
from balance.play.binding import loop_for
from balance.play.layout import new_records, new_states
from balance.play.leaks import check_for_leaks
from balance.play.lessons import FIRST_INPUT
from balance.play.loops import MAX_MOVES
from balance.play.scenario import (
    Scenario,
)
from balance.play.tallies import (
    BLOCKS,
    Arrays,
    Rows,
)
from balance.play.tracing import TraceStats
from balance.players.learning.network import MOST_INPUTS

_LESSON_ROWS = 4000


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
        self.traces[0].counted_seat = scenario.counted_seat
        self.names = (*COLUMNS, *TRACED, *game.review.measures) if turns_to_trace else (*COLUMNS, *game.measures)
        self.lent = np.zeros(0, np.int64)  # in each of the last games, `State.kit_card_was_lent`
        self.moves: list[int] = []  # of the last game, if it was traced

    @classmethod
    def of(cls, scenario: Scenario, turns_to_trace: int = 0) -> "Simulator":
        """Compiled, if the game can be."""
        return cls(scenario, is_compiled(scenario.game), turns_to_trace)

    def play(self, first: int, count: int) -> Rows:
        """An array for each name, with an element for each game. Watching stops early when its turns are spent."""
        game = self.scenario.game
        extras = 2 + len(self.scenario.seats) * bool(game.payoff)
        spare = 1 + len(self.scenario.played.measures) - len(game.measures)  # a game with none still writes one
        rows = np.empty((len(self.names) + spare + extras, count), np.int64)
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
                if game.declared:
                    again.states[0].kit_lending = int(self.states[0].kit_lending)
                    again.states[0].kit_is_draft = bool(self.states[0].kit_is_draft)
                    again.states[0].kit_card_detail = [*map(int, self.states[0].kit_card_detail)]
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
        """The rows of `learned`'s task, with the work that it all took and the moves of the games themselves."""
        rows, parts, totals = np.zeros((_LESSON_ROWS, FIRST_INPUT + MOST_INPUTS), np.int64), [], np.zeros(3, np.int64)
        while count:
            rows[0, 0] = count
            with self.scenario.blaming(self.states[0]):
                games, (filled, columns, *done) = self.loop(self.states, self.traces, self.scenario.seed, first, rows)
            parts += [rows[:filled, :columns].copy()] if filled else []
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

    def count_visits(self) -> None:
        game = self.scenario.game
        if game.square and game.review.squares == bool(self.states[0].traced):
            self.traces[0].squares = len(game.squares(self.scenario.settings))

    def visits(self) -> Arrays:
        """For each block and each square: how many turns have ended there."""
        squares = int(self.traces[0].squares)
        return {"squares": np.array(self.traces[0].visits[: BLOCKS * squares]).reshape(BLOCKS, -1)} if squares else {}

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
