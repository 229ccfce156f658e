"""The build of a game in which `learned` can play."""

from dataclasses import replace
from functools import cache

from balance.kit.game import Game
from balance.loading.registry import fingerprint_of, stand_in
from balance.players.learning.network import LearningState


@cache
def learning(game: Game) -> Game:
    state = type(game.state.__name__, (game.state, LearningState), {"__module__": game.state.__module__})
    return stand_in(replace(game, state=state), game, f"LEARNING_{fingerprint_of(game)}")
