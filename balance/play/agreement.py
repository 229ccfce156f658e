"""A user's game is played compiled only under rules with which plain Python gives the same games."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeVar

import numpy as np

from balance.errors import BeyondCompiled, GameError
from balance.i18n import _
from balance.kit.game import Game
from balance.loading.registry import file_of, is_compiled, source_of, stand_in
from balance.play.scenario import PLAY, Scenario
from balance.play.simulator import Simulator
from balance.players.learning.network import Learning

T = TypeVar("T")

MOST_GAMES = 30
MOST_TURNS, MOST_TURNS_IF_CLOSE = 100, 3000  # a study may have thousands of rule sets

_agrees: dict[tuple[Game, str], bool] = {}


def scripted(scenario: Scenario) -> Scenario:
    """`search` and `learned` are ours, and only make the game's own moves."""
    strongest = list(scenario.game.scripted)[-1]
    seats = (
        seat if seat.policy in scenario.game.scripted else seat._replace(policy=strongest, budget=0)
        for seat in scenario.seats
    )
    return replace(scenario, learning=Learning(), seats=tuple(seats), mode=PLAY)


def check_compiled_alike(scenario: Scenario, closely: bool) -> None:
    compiled = Simulator(scenario, compiled=True).play(0, MOST_GAMES)
    turns = MOST_TURNS_IF_CLOSE if closely else MOST_TURNS
    games = 1 + int((compiled["turns"].cumsum()[:-1] < turns).sum())
    plain = Simulator(scenario, compiled=False).play(0, games)
    if (differing := np.flatnonzero(np.any([plain[name] != compiled[name][:games] for name in plain], axis=0))).size:
        problem = _(
            "Compiled, the game goes differently. Check that each field of the state has the type of what it holds."
        )
        raise GameError(problem, None, file_of(scenario.game), None, int(differing[0]) + 1, scenario.payload)
    _agrees.setdefault((scenario.game, scenario.key), True)


def as_python_would(scenario: Scenario, play: Callable[[Scenario], T]) -> T:
    """Play it compiled, unless that differs in its first games or meets a number that it cannot hold."""
    if not (source_of(scenario.game) and is_compiled(scenario.game)):
        return play(scenario)
    tried = scripted(scenario)
    if (rules := (tried.game, tried.key)) not in _agrees:
        try:
            check_compiled_alike(tried, closely=False)
        except GameError:  # if the fault is the game's own, plain Python raises it too
            _agrees[rules] = False
    if _agrees[rules]:
        try:
            return play(scenario)
        except GameError as error:
            if not isinstance(error.__cause__, BeyondCompiled):
                raise
    return play(replace(scenario, game=_plain(scenario.game)))


@cache
def _plain(game: Game) -> Game:
    return stand_in(replace(game, compiled=False), game)
