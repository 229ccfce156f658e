"""Trains `learned` for one rule set and one size of table, by rounds of self-play (approximate policy iteration)."""

from dataclasses import replace
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.engine.runner import Request, Runner
from balance.engine.tally import Tally
from balance.i18n import _
from balance.kit.game import LEARNED
from balance.kit.metrics import PAYOFF_UNIT
from balance.kit.state import WHOLE_WIN
from balance.loading.registry import is_compiled
from balance.play.batches import files_read
from balance.play.lessons import FIRST_INPUT, PLACE, UNIT, WORTH
from balance.play.scenario import CONTEST, LESSONS, Scenario, Seat, reseeded
from balance.players.learning.network import BIASES, IS_USUAL, ITSELF, OUTPUTS, SIZE, UNITS, Learning
from balance.stats.estimate import Estimate, ratio
from balance.stats.network import fit

# Work is counted in moves of a script, never in seconds, so that training is the same on any machine.
# It is for all the rounds of a game with a script, and for each round of one without.
WORK, PLAIN_WORK = 240_000_000, 600_000
ROUNDS_WITH_A_SCRIPT, ROUNDS_FROM_NOTHING, ROUNDS_REMEMBERED = 3, 6, 3
ROWS_OF_A_ROUND = 80_000
MOST_DETERMINIZATIONS, LESSONS_A_GAME, PILOT_GAMES = 12, 10, 12
LONGEST_FIT = 30  # as a multiple of the usual, which merged lessons pay for
SLIPS = 0.05
CAUTION = 0.1  # in standard deviations of a move's worth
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
    seats = (Seat(LEARNED),) * len(scenario.seats)
    return replace(scenario, seats=seats, mode=LESSONS, counted_seat=0, restriction=None)


def trained_to_beat(scenario: Scenario, rival: Seat) -> Scenario:
    """Here `learned` trains against that script, not against itself. `random` is too easy to learn from."""
    scripts = list(scenario.game.scripted)
    number = scenario.number_of(rival.policy if rival.policy in scripts[1:] else scripts[-1])
    return (
        replace(scenario, learning=scenario.learning._replace(rivals=number))
        if scenario.learns and number
        else scenario
    )


class Trainer:
    """Each round plays games, plays moves out to the end, and fits. It starts from the strongest script."""

    def __init__(self, scenario: Scenario, runner: Runner, effort: float) -> None:
        self.scenario = training_ground(scenario)
        self.runner, self.work = runner, round(effort * (WORK if is_compiled(scenario.game) else PLAIN_WORK))
        self.rows = effort * ROWS_OF_A_ROUND
        self.has_script = len(scenario.game.scripted) > 1
        self.rounds = ROUNDS_WITH_A_SCRIPT if self.has_script else ROUNDS_FROM_NOTHING
        self._taken: dict[int, Lessons | None] = {}
        self._has_luck = True  # in the playouts of the round last played

    def _request(self, purpose: str, mode: str, games: int, learning: Learning, slips: float = 0) -> Request:
        seats = (Seat(LEARNED, slips),) * len(self.scenario.seats)
        learning = learning._replace(rivals=self.scenario.learning.rivals)
        scenario = replace(self.scenario, seats=seats, mode=mode, learning=learning)
        scenario = reseeded(scenario, f"training {purpose}")
        return Request(scenario.key, scenario.payload, games, (purpose, mode))

    def _play(self, purpose: str, weights: Weights, games: int, rate: float = 0, determinizations: int = 1) -> _Played:
        request = self._request(purpose, LESSONS, games, Learning([weights], rate, determinizations))
        parts = [_narrowed(part) for _batch, part in self.runner.stream(request)]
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
            games = self.work / (ROUNDS_WITH_A_SCRIPT if self.has_script else 1) / pilot.work
            enough = self.rows * PILOT_GAMES / len(pilot.lessons)
            twice = self._play("pilot", weights, PILOT_GAMES, rate, 2).lessons
            self._has_luck = twice is None or not np.array_equal(pilot.lessons, twice)
            determinizations = int(np.clip(games / enough, 1, MOST_DETERMINIZATIONS if self._has_luck else 1))
            games = max(PILOT_GAMES, min(games, enough))
            self._taken[number] = self._play(f"round {number}", weights, int(games), rate, determinizations).lessons
            self._taken.pop(number - ROUNDS_REMEMBERED, None)
        return self._taken[number]

    def _weights(self, number: int) -> Weights:
        """After this round. They are kept in the store as whole numbers."""
        if number < 0:
            return []
        key, store = self._request(f"weights {number} {self.work}", LESSONS, 1, Learning()).key, self.runner.pieces
        if store.cover(key, 1, divisible=False)[1]:
            self._weights(number - 1)
            self.runner.listener.note(
                _("Training learned: round {number} of {rounds}.", number=number + 1, rounds=self.rounds)
            )
            rounds = range(max(0, number + 1 - ROUNDS_REMEMBERED), number + 1)
            lessons = [each for each in map(self._lessons, rounds) if each is not None]
            weights = _fitted(np.concatenate(lessons), number, self._has_luck) if lessons else np.zeros(0)
            kept = {"weights": np.rint(np.append(weights, 1) * _WEIGHT_UNIT).astype(np.int64)}
            store.keep(key, range(1), kept | files_read(self.scenario.game))
        return [float(each) for each in store.total(key, 1, divisible=False)["weights"][:-1] / _WEIGHT_UNIT]

    def _result(
        self, own: Weights, rivals: Weights, games: int, purpose: str = "strength", slips: float = 0
    ) -> Estimate:
        """Of one player, who takes each seat in turn."""
        self.runner.run([request := self._request(purpose, CONTEST, games, Learning([own, rivals]), slips)])
        tally, unit = self.runner.tally(request), PAYOFF_UNIT if self.scenario.game.payoff else WHOLE_WIN
        return ratio(tally["sum.result"][:games], tally["sum.games"][:games], games, 1 / unit)

    def _best(self, games: int) -> Weights:
        """Without a script, the last round gives way to an earlier one that it cannot beat."""

        def result(own: Weights, rivals: Weights) -> float:
            """With no script and no slips, a game with no luck would always be the same."""
            return self._result(own, rivals, games, "choice", 0 if self.has_script else SLIPS).value

        last = self._weights(self.rounds - 1)
        if not self.has_script:
            for rival in map(self._weights, [*range(self.rounds - 2, 0, -1), -1]):
                last = rival if result(last, rival) < result(rival, last) else last
            return last
        if self.scenario.learning.rivals != ITSELF:
            return last  # against another script than the strongest, losing to that one is no fault
        # The first round is a reply to the script, and the later ones are noisier but harder to take advantage of.
        networks = (last, self._weights(0))
        gaining = [each for each in (*networks, *map(_cautious, networks)) if result(each, []) >= result([], [])]
        return max(gaining, key=lambda each: result(each, []) - result([], each), default=[])

    def train(self) -> Trained:
        pilot = self._play("pilot", self._weights(self.rounds - 1), PILOT_GAMES)
        games = int(np.clip(TESTING_SHARE * self.work / pilot.work, 200, 20_000))
        weights = self._best(games)
        return Trained(
            weights,
            self._result([], [], 2 * games),
            self._result(weights, [], 2 * games),
            self._result([], weights, games),
        )


def _cautious(weights: Weights) -> Weights:
    """It leaves the script's move only for a clearly better one. Where lessons are noisy, that wins more."""
    weights = list(weights)
    if weights and (output := weights[OUTPUTS + UNITS - 1]):
        weights[IS_USUAL * UNITS + UNITS - 1] += CAUTION / output  # of the linear unit
    return weights


def _narrowed(part: Tally) -> Tally:
    return part | ({"lessons": (part["lessons"] / UNIT).astype(np.float32)} if "lessons" in part else {})


def _merged(lessons: Lessons) -> Lessons:
    """A decision that came up many times gets its mean worths, and counts for less, so that a rare one is learnt too."""
    alike: dict[bytes, list[Lessons]] = {}
    for decision in np.split(lessons, np.flatnonzero(lessons[:, PLACE] == 0)[1:]):
        inputs = decision[:, FIRST_INPUT:]
        alike.setdefault(inputs.tobytes(), []).append(decision)
    means = (each if len(each) == 1 else [np.mean(each, axis=0)] * isqrt(len(each)) for each in alike.values())
    return np.concatenate([decision for copies in means for decision in copies])


def _fitted(lessons: Lessons, seed: int, has_luck: bool) -> NDArray[np.float64]:
    given, lessons = len(lessons), lessons if has_luck else _merged(lessons)
    starts = np.flatnonzero(lessons[:, PLACE] == 0)
    network = fit(
        lessons[:, FIRST_INPUT:],
        lessons[:, WORTH],
        starts,
        UNITS,
        seed,
        min(LONGEST_FIT, 1 + 3 * (given / len(lessons) - 1)),
    )
    weights = np.zeros(SIZE)
    weights[: network.weights.size] = network.weights.ravel()
    weights[BIASES:OUTPUTS], weights[OUTPUTS:] = network.biases, network.outputs
    return weights
