"""Trains `learned` for one rule set and one size of table, by rounds of self-play (approximate policy iteration)."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.engine.runner import Request, Runner
from balance.engine.tally import Tally
from balance.i18n import _
from balance.kit.game import LEARNED
from balance.kit.metrics import PAYOFF_UNIT
from balance.kit.state import WHOLE_WIN
from balance.simulation.batches import files_read
from balance.simulation.learning.lessons import FIRST_INPUT, PLACE, UNIT, WORTH
from balance.simulation.learning.network import BIASES, NETWORKS, OUTPUTS, SIZE, TEACHING, UNITS
from balance.simulation.registry import is_compiled
from balance.simulation.restriction import RESTRICTION
from balance.simulation.scenario import CONTEST, LESSONS, Scenario, Seat, reseeded
from balance.simulation.tracing import COUNTED_SEAT
from balance.stats.estimate import Estimate, ratio
from balance.stats.network import fit

# Work is counted in moves of a script, never in seconds, so that training is the same on any machine.
WORK, PLAIN_WORK = 240_000_000, 600_000
ROUNDS_WITH_A_SCRIPT, ROUNDS_FROM_NOTHING = 3, 6
ROUNDS_REMEMBERED, ROWS_FITTED = 3, 720_000  # in one fit; and over all the fits of a training
MOST_WORLDS, LESSONS_A_GAME, PILOT_GAMES = 8, 10, 12
TESTING_SHARE = 0.1  # of the work, for each test of its strength
_WEIGHT_UNIT = 1 << 30

Weights = list[float]  # none, for one that plays as the strongest script
Lessons = NDArray[np.float32]


class _Played(NamedTuple):
    lessons: Lessons | None
    work: float  # for each game
    moves: float


class Trained(NamedTuple):
    """Results are shares of the win, or payoffs, and all are measured on games that training did not use."""

    weights: Weights
    usual: Estimate  # of the strongest script, at a table of its own kind
    among_scripts: Estimate  # of one learned player there
    script_among_learned: Estimate


def training_ground(scenario: Scenario) -> Scenario:
    """What all scenarios have in common that one training serves."""
    settings = {name: value for name, value in scenario.settings.items() if name not in (COUNTED_SEAT, RESTRICTION)}
    return replace(scenario, seats=(Seat(LEARNED),) * len(scenario.seats), settings=settings, mode=LESSONS)


class Trainer:
    """Each round plays itself, plays moves out to the end, and fits. Where the game has a script, that plays them out."""

    def __init__(self, scenario: Scenario, runner: Runner, effort: float) -> None:
        self.scenario = training_ground(scenario)
        self.runner, self.work = runner, round(effort * (WORK if is_compiled(scenario.game) else PLAIN_WORK))
        self.rows = effort * ROWS_FITTED
        self.has_script = len(scenario.game.scripted) > 1
        self.rounds = ROUNDS_WITH_A_SCRIPT if self.has_script else ROUNDS_FROM_NOTHING
        self._taken: dict[int, Lessons | None] = {}

    def _request(self, purpose: str, mode: str, games: int, **settings: object) -> Request:
        scenario = replace(self.scenario, mode=mode, settings={**self.scenario.settings, **settings})
        scenario = reseeded(scenario, f"training {purpose}")
        return Request(scenario.key, scenario.payload, games, (purpose, mode))

    def _play(self, purpose: str, weights: Weights, games: int, rate: float = 0, worlds: int = 1) -> _Played:
        parts: list[Tally] = []
        teaching = {NETWORKS: [weights], TEACHING: [rate, worlds, self.has_script]}
        self.runner.stream(
            self._request(purpose, LESSONS, games, **teaching), lambda _games, part: parts.append(_narrowed(part))
        )
        rows = [part["lessons"] for part in parts if "lessons" in part]
        work, moves = np.sum([part["totals"] for part in parts], axis=0) / games
        return _Played(np.concatenate(rows) if rows else None, max(1, work), max(1, moves))

    def _lessons(self, number: int) -> Lessons | None:
        """A few games tell what one costs, and so how many the work pays for."""
        if number not in self._taken:
            weights = self._weights(number - 1)
            rate = min(1.0, LESSONS_A_GAME / self._play("pilot", weights, PILOT_GAMES).moves)
            pilot = self._play("pilot", weights, PILOT_GAMES, rate)
            if pilot.lessons is None:
                return None
            games = self.work / ROUNDS_WITH_A_SCRIPT / pilot.work
            enough = self.rows / self.rounds / ROUNDS_REMEMBERED * PILOT_GAMES / len(pilot.lessons)
            worlds = int(np.clip(games / enough, 1, MOST_WORLDS))
            games = max(PILOT_GAMES, min(games, enough))
            self._taken[number] = self._play(f"round {number}", weights, int(games), rate, worlds).lessons
            self._taken.pop(number - ROUNDS_REMEMBERED, None)
        return self._taken[number]

    def _weights(self, number: int) -> Weights:
        """After this round. They are kept in the store as whole numbers."""
        if number < 0:
            return []
        key, store = self._request(f"weights {number} {self.work}", LESSONS, 1).key, self.runner.pieces
        if store.cover(key, 1, divisible=False)[1]:
            self._weights(number - 1)
            self.runner.listener.note(
                _("Training learned: round {number} of {rounds}.", number=number + 1, rounds=self.rounds)
            )
            rounds = range(max(0, number + 1 - ROUNDS_REMEMBERED), number + 1)
            lessons = [each for each in map(self._lessons, rounds) if each is not None]
            weights = _fitted(np.concatenate(lessons), number) if lessons else np.zeros(0)
            kept = {"weights": np.rint(np.append(weights, 1) * _WEIGHT_UNIT).astype(np.int64)}
            store.keep(key, range(1), kept | files_read(self.scenario.game))
        return [float(each) for each in store.total(key, 1, divisible=False)["weights"][:-1] / _WEIGHT_UNIT]

    def _result(self, own: Weights, rivals: Weights, games: int, purpose: str = "strength") -> Estimate:
        """Of one player, who takes each seat in turn."""
        self.runner.run([request := self._request(purpose, CONTEST, games, **{NETWORKS: [own, rivals]})])
        tally, unit = self.runner.tally(request), PAYOFF_UNIT if self.scenario.game.payoff else WHOLE_WIN
        return ratio(tally["sum.result"][:games], tally["sum.games"][:games], games, 1 / unit)

    def train(self) -> Trained:
        """The last round gives way to an earlier one that it cannot beat, and in the end to the script."""
        weights = self._weights(self.rounds - 1)
        games = int(np.clip(TESTING_SHARE * self.work / self._play("pilot", weights, PILOT_GAMES).work, 200, 20_000))
        for earlier in [*([] if self.has_script else range(self.rounds - 2, 0, -1)), -1]:
            rival = self._weights(earlier)
            if self._result(weights, rival, games, "choice").value < self._result(rival, rival, games, "choice").value:
                weights = rival
        return Trained(
            weights,
            self._result([], [], 2 * games),
            self._result(weights, [], 2 * games),
            self._result([], weights, games),
        )


def _narrowed(part: Tally) -> Tally:
    return part | ({"lessons": (part["lessons"] / UNIT).astype(np.float32)} if "lessons" in part else {})


def _fitted(lessons: Lessons, seed: int) -> NDArray[np.float64]:
    starts = np.flatnonzero(lessons[:, PLACE] == 0)
    network = fit(lessons[:, FIRST_INPUT:], lessons[:, WORTH], starts, UNITS, seed)
    weights = np.zeros(SIZE)
    weights[: network.weights.size] = network.weights.ravel()
    weights[BIASES:OUTPUTS], weights[OUTPUTS:] = network.biases, network.outputs
    return weights
