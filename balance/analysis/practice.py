"""How `learned` practises: each round plays games, plays moves out, and fits (approximate policy iteration)."""

from collections.abc import Callable
from enum import Enum
from functools import cached_property
from math import isqrt, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.engine.runner import Request, Runner
from balance.i18n import _
from balance.kit.bits import set_of
from balance.kit.game import Game
from balance.loading.registry import is_compiled
from balance.play.batches import files_read
from balance.play.lessons import FIRST_INPUT, IS_CHOSEN, PLACE, UNIT, WORTH
from balance.play.scenario import LESSONS, Scenario
from balance.players.learning.choosing import LUCKY_TRIES
from balance.players.learning.network import (
    ABOUT_MOVE,
    BIASES,
    ITSELF,
    OUTPUTS,
    SIZE,
    TAKING_LESSONS,
    UNITS,
    Learning,
    Player,
)
from balance.stats.network import Floats, centred, fit
from balance.version import digest_of_modules

# Work is counted in moves of a script, never in seconds, so that training is the same on any machine.
WORK, PLAIN_WORK = 100_000_000, 400_000
ROWS = 320_000  # at most, of the lessons of all the rounds
FEWEST_STEPS, LAST_FIT = 300, 5  # of a round's fit; how many times as long the last is
MOST_TRIES, LESSONS_A_GAME, PILOT_GAMES = 3, 20, 12  # each of the tries is a playout for every face of a die
LONG_GAME, PLAYED_OUT = 5, 0.1  # rounds of play; the share of a long game that a playout takes before it is judged
CLOSE_CALL, WAVERING = 0.1, 0.75  # in standard deviations of a move's worth
OPTIMISM = 2  # how many more times a bluffer counts his latest lessons
_WEIGHT_UNIT = 1 << 40

Lessons = NDArray[np.float32]
Asking = Callable[[str, str, int, Learning], Request]  # given a purpose, a mode and a number of games


class Way(Enum):
    """In which moves are played out."""

    BY_SCRIPT = "scripts play to the end"
    BY_ITSELF = "it plays to the end"
    JUDGED = "it plays for a while, and a second network judges the position"
    BLUFFED = "it plays to the end, once, with the hidden cards as they are"


class Schedule(NamedTuple):
    rounds: int
    steps: int  # of each one's fit
    decay: float


# Lessons with little luck in them bear a closer fit.
SCHEDULES = {
    Way.BY_SCRIPT: Schedule(2, 1200, 20.0),
    Way.BY_ITSELF: Schedule(10, 2000, 10.0),
    Way.JUDGED: Schedule(10, 3000, 3.0),
    Way.BLUFFED: Schedule(30, 1200, 20.0),
}


class Played(NamedTuple):
    lessons: Lessons | None
    work: float  # for each game
    moves: float  # of its own
    turns: float


class Fitted(NamedTuple):
    player: Player
    judge: Player  # of positions
    spread: float  # of a move's worth


def usual_work(game: Game) -> int:
    return WORK if is_compiled(game) else PLAIN_WORK


class Practice:
    def __init__(self, scenario: Scenario, runner: Runner, request: Asking, work: int, script: Player) -> None:
        self.scenario, self.runner, self.request, self.work, self.script = scenario, runner, request, work, script
        game, self.is_self_play = scenario.game, scenario.learning.rivals == ITSELF
        # Where rivals who practise too could read a habit, a good player has none.
        self.bluffs = bool(game.payoff or game.simultaneous) and self.is_self_play and len(scenario.seats) > 1
        self._taken: dict[int, Lessons | None] = {}

    def play(self, learning: Learning, games: int = PILOT_GAMES, purpose: str = "pilot") -> Played:
        request = self.request(purpose, LESSONS, games, learning._replace(task=TAKING_LESSONS))
        rows, totals = [], np.zeros(3)
        for _batch, part in self.runner.stream(request):
            rows += [(part["lessons"] / UNIT).astype(np.float32)] if "lessons" in part else []
            totals += part["totals"]
        return Played(np.concatenate(rows) if rows else None, *map(float, np.maximum(1, totals / games)))

    @cached_property
    def way(self) -> Way:
        """Its own playouts teach it plans of several steps, but take a hundred times as long as a script's."""
        usual = self.play(Learning([self.script]))
        is_long = usual.turns > LONG_GAME * len(self.scenario.seats)
        if self.bluffs and not is_long:
            return Way.BLUFFED
        if self.bluffs or not self.script.script:
            return Way.JUDGED if is_long else Way.BY_ITSELF
        half_a_game = self.play(Learning([self.script._replace(weights=[0.0])])).work / 2
        return Way.BY_ITSELF if half_a_game < WORK / ROWS else Way.BY_SCRIPT

    @property
    def rounds(self) -> int:
        return SCHEDULES[self.way].rounds

    def _lesson_plan(self, number: int) -> Learning:
        player, judge, spread = self.after(number - 1)
        usual = self.play(Learning([player]))
        plan = Learning([player], lesson_rate=min(1.0, LESSONS_A_GAME / usual.moves), plays_out_itself=True)
        if self.way == Way.BY_SCRIPT:
            # Against one script alone, it would learn what works on that script and on nobody else.
            field = map(self.scenario.number_of, list(self.scenario.game.scripted)[1:] if self.is_self_play else ())
            return plan._replace(plays_out_itself=False, field=set_of(*field))
        if not judge.weights:
            return plan
        players = len(self.scenario.seats)
        turns = int(np.clip(round(PLAYED_OUT * usual.turns), players, LONG_GAME * players))
        return plan._replace(players=[player, judge], turns_played_out=turns, close_call=CLOSE_CALL * spread)

    def _lessons(self, number: int) -> Lessons | None:
        """A few games tell what one costs, and so how many the work pays for."""
        if number not in self._taken:
            plan = self._lesson_plan(number)
            once, twice = (self.play(plan._replace(playouts=playouts)) for playouts in (1, 2))
            if once.lessons is None or twice.lessons is None:
                return None
            work, each = self.work / self.rounds, max(1, twice.work - once.work)
            games = ROWS * max(1, self.work / WORK) / self.rounds * PILOT_GAMES / len(once.lessons)
            tries = int(np.clip(work / games / each / LUCKY_TRIES, 1, MOST_TRIES))
            has_luck = not np.array_equal(once.lessons, twice.lessons)
            playouts = tries * LUCKY_TRIES if has_luck and self.way != Way.BLUFFED else 1
            games = max(PILOT_GAMES, min(games, work / (once.work + (playouts - 1) * each)))
            self._taken[number] = self.play(plan._replace(playouts=playouts), int(games), f"round {number}").lessons
        return self._taken[number]

    def after(self, number: int) -> Fitted:
        """That round. Its numbers are kept in the store as whole ones."""
        if number < 0:
            return Fitted(self.script, Player(), 0)
        purpose = f"weights {number} {self.work} {self.script.script} {digest_of_modules(__name__)}"
        key, store = self.request(purpose, LESSONS, 1, Learning()).key, self.runner.pieces
        if store.cover(key, 1, divisible=False)[1]:
            self.after(number - 1)
            self.runner.listener.note(
                _("Training learned: round {number} of {rounds}.", number=number + 1, rounds=self.rounds)
            )
            kept = {name: np.rint(each * _WEIGHT_UNIT).astype(np.int64) for name, each in self._fit(number).items()}
            store.keep(key, range(1), kept | files_read(self.scenario.game))
        kept = store.total(key, 1, divisible=False)
        numbers = {
            name: (kept[name] / _WEIGHT_UNIT).tolist() for name in ("moves", "positions", "spread") if name in kept
        }
        moves, positions, (spread,) = numbers.get("moves", ()), numbers.get("positions", ()), numbers["spread"]
        return Fitted(Player(self.script.script, moves, WAVERING * spread * self.bluffs), Player(0, positions), spread)

    def _remembered(self, number: int) -> list[int]:
        """The early rounds are of a worse player. But a bluffer must not forget how he was found out."""
        if self.way == Way.BLUFFED:  # optimistic fictitious play
            return [*range(number + 1), *[number] * OPTIMISM]
        return [*range(0 if self.way == Way.BY_SCRIPT else number // 2, number + 1)]

    def _fit(self, number: int) -> dict[str, Floats]:
        if not (parts := [each for each in map(self._lessons, self._remembered(number)) if each is not None]):
            return {"spread": np.zeros(1)}
        lessons, is_last = np.concatenate(parts), number == self.rounds - 1
        _rounds, steps, decay = SCHEDULES[self.way]
        steps = max(FEWEST_STEPS, round(sqrt(self.work / WORK) * (steps * (LAST_FIT if is_last else 1))))
        differences = centred(lessons[:, WORTH].astype(float), np.flatnonzero(lessons[:, PLACE] == 0))
        fitted = {"spread": np.sqrt(np.square(differences).cumsum()[-1:] / len(differences))}
        lessons = _merged(lessons) if self.way == Way.BY_ITSELF else lessons
        fitted["moves"] = _network(lessons, np.flatnonzero(lessons[:, PLACE] == 0), steps, decay)
        if self.way == Way.JUDGED and not is_last:
            chosen = np.concatenate([part[part[:, IS_CHOSEN] > 0] for part in parts[-2:]])
            chosen[:, FIRST_INPUT : (FIRST_INPUT + ABOUT_MOVE + chosen.shape[1]) // 2] = 0  # all but the position
            fitted["positions"] = _network(chosen, np.arange(len(chosen)), steps, decay)
        return fitted


def _network(lessons: Lessons, starts: NDArray[np.intp], steps: int, decay: float) -> Floats:
    """As it lies in a state."""
    network = fit(lessons[:, FIRST_INPUT:], lessons[:, WORTH].astype(float), starts, UNITS, steps, decay)
    weights = np.zeros(SIZE)
    weights[: network.weights.size] = network.weights.ravel()
    weights[BIASES:OUTPUTS], weights[OUTPUTS:] = network.biases, network.outputs
    return weights


def _merged(lessons: Lessons) -> Lessons:
    """A decision that came up many times gets its mean worths, and counts for less, so that a rare one is learnt too."""
    alike: dict[bytes, list[Lessons]] = {}
    for decision in np.split(lessons, np.flatnonzero(lessons[:, PLACE] == 0)[1:]):
        alike.setdefault(decision[:, FIRST_INPUT:].tobytes(), []).append(decision)
    means = (each if len(each) == 1 else [np.mean(each, axis=0)] * isqrt(len(each)) for each in alike.values())
    return np.concatenate([decision for copies in means for decision in copies])
