"""Trains `learned` for one rule set and one size of table, and keeps it only if it beats the best script."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from balance.analysis.practice import Fitted, Practice, Way, usual_work
from balance.engine.runner import Request, Runner
from balance.kit.game import LEARNED
from balance.kit.metrics import PAYOFF_UNIT
from balance.kit.state import WHOLE_WIN
from balance.play.scenario import CONTEST, LESSONS, Scenario, Seat, reseeded
from balance.players.learning.network import IS_USUAL, ITSELF, OUTPUTS, UNITS, Learning, Player
from balance.stats.estimate import Estimate, difference, ratio

CAUTIONS = (0, 0.05)  # in standard deviations of a move's worth
EARLIER_ROUNDS = 2
TESTING_SHARE = 0.15  # of the work, for each test of its strength. With less, a gain of a few points is not clear.
FEWEST_TESTED, MOST_TESTED = 400, 20_000  # games


class Trained(NamedTuple):
    """Results are shares of the win, or payoffs, and all are measured on games that training did not use."""

    player: Player
    script: str  # the best, which it starts from
    against: str  # the script that it was trained to beat, or else the best
    usual: Estimate  # of that one, at a table of its own kind
    among_scripts: Estimate  # of one learned player there
    script_among_learned: Estimate
    learned_alone: Estimate


def invasion(among_learned: Estimate, script_alone: Estimate, learned_alone: Estimate) -> Estimate:
    """What one script player gains at a table of learned ones: over both, since partners win together and a draw is no win."""
    return min((difference(among_learned, each) for each in (script_alone, learned_alone)), key=lambda gain: gain.low)


def training_ground(scenario: Scenario) -> Scenario:
    """What all scenarios have in common that one training serves. Alone among the last script, it trains for that table."""
    last, others = list(scenario.game.scripted)[-1], [seat for seat in scenario.seats if seat.policy != LEARNED]
    if len(others) == len(scenario.seats) - 1 and {seat.policy for seat in others} == {last}:
        scenario = trained_to_beat(scenario, others[0])
    seats, learning = (Seat(LEARNED),) * len(scenario.seats), Learning(rivals=scenario.learning.rivals)
    return replace(scenario, seats=seats, mode=LESSONS, counted_seat=0, restriction=None, learning=learning)


def trained_to_beat(scenario: Scenario, rival: Seat) -> Scenario:
    """Here `learned` trains against that script, not against itself. `random` is too easy to learn from."""
    scripts = list(scenario.game.scripted)
    number = scenario.number_of(rival.policy if rival.policy in scripts[1:] else scripts[-1])
    if not (scenario.learns and number) or scenario.learning.rivals != ITSELF:
        return scenario
    return replace(scenario, learning=scenario.learning._replace(rivals=number))


class Trainer:
    def __init__(self, scenario: Scenario, runner: Runner, effort: float) -> None:
        self.scenario, self.runner = training_ground(scenario), runner
        self.work = round(effort * usual_work(scenario.game))
        self.scripts = {self.scenario.number_of(name): name for name in scenario.game.scripted}
        self.rivals = self.scenario.learning.rivals

    def _request(self, purpose: str, mode: str, games: int, learning: Learning) -> Request:
        scenario = replace(self.scenario, mode=mode, learning=learning._replace(rivals=self.rivals))
        scenario = reseeded(scenario, f"training {purpose}")
        return Request(scenario.key, scenario.payload, games, (purpose, mode))

    def _practice(self, script: Player) -> Practice:
        return Practice(self.scenario, self.runner, self._request, self.work, script)

    def _result(self, own: Player, rivals: Player, games: int, purpose: str) -> Estimate:
        """Of one player, who takes each seat in turn. A table of networks is slow, and plays fewer of the games."""
        games //= 2 * len(self.scenario.seats) if rivals.weights else 1
        self.runner.run([request := self._request(purpose, CONTEST, games, Learning([own, rivals]))])
        tally, unit = self.runner.tally(request), PAYOFF_UNIT if self.scenario.game.payoff else WHOLE_WIN
        return ratio(tally["sum.result"][:games], tally["sum.games"][:games], games, 1 / unit)

    def _games_to_test(self, player: Player) -> int:
        """For one such player among scripts."""
        work = self._practice(player).play(Learning([player])).work
        sharing = len(self.scenario.seats) if player.weights and self.rivals == ITSELF else 1
        return int(np.clip(TESTING_SHARE * self.work * sharing / work, FEWEST_TESTED, MOST_TESTED))

    def _best_script(self) -> Player:
        """The last is meant to be, but under these rules another may clearly beat it."""
        *others, best = map(Player, self.scripts)
        games = self._games_to_test(best) // len(self.scripts)
        for other in reversed(others):
            invading, invaded, usual = (
                self._result(*pair, games, "scripts") for pair in ((other, best), (best, other), (best, best))
            )
            best = other if difference(invading, usual).low > 0 and invading.value >= invaded.value else best
        return best

    def _steadiest(self, practised: Practice, games: int) -> Fitted:
        """A round of self-play can go astray, so the last gives way to one just before it that clearly beats it."""
        best = practised.after(practised.rounds - 1)
        for back in range(2, 2 + EARLIER_ROUNDS) if practised.way in (Way.BY_ITSELF, Way.JUDGED) else ():
            earlier = practised.after(practised.rounds - back)
            results = (self._result(one.player, best.player, games, "rounds") for one in (earlier, best))
            best = earlier if difference(*results).low > 0 else best
        return best

    def _best_player(self, fitted: Fitted, script: Player, rivals: Player, games: int) -> Player:
        """The one that gains most, if it clearly beats the script, and one script player gains nothing at a table of its kind."""

        def result(own: Player, rivals: Player) -> Estimate:
            return self._result(own, rivals, games, "choice")

        cautions = CAUTIONS if script.script else CAUTIONS[:1]
        tried = [_cautious(fitted.player, caution * fitted.spread) for caution in cautions]
        for player in sorted(tried, key=lambda each: -result(each, rivals).value):
            gains = difference(result(player, rivals), result(script, rivals)).low > 0
            if gains and self.rivals != ITSELF:
                return player
            if gains and invasion(result(script, player), result(script, script), result(player, player)).low <= 0:
                return player
        return script

    def train(self) -> Trained:
        script = self._best_script()
        rivals, practised = script if self.rivals == ITSELF else Player(self.rivals), self._practice(script)
        games = self._games_to_test(practised.after(practised.rounds - 1).player)
        player = self._best_player(self._steadiest(practised, games), script, rivals, games)
        return Trained(
            player,
            self.scripts[script.script],
            self.scripts[rivals.script],
            self._result(rivals, rivals, games, "strength"),
            self._result(player, rivals, games, "strength"),
            self._result(rivals, player, games, "strength"),
            self._result(player, player, games, "strength"),
        )


def _cautious(player: Player, margin: float) -> Player:
    """It leaves the script's move only for a clearly better one. Where lessons are noisy, that wins more."""
    weights = list(player.weights)
    if weights and (output := weights[OUTPUTS + UNITS - 1]):
        weights[IS_USUAL * UNITS + UNITS - 1] += margin / output  # of the linear unit
    return player._replace(weights=weights)
