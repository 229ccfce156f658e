"""The build of a game in which `learned` can play."""

from dataclasses import replace
from functools import cache

from balance.kit.game import Game, Settings
from balance.loading.registry import fingerprint_of, stand_in
from balance.players.learning.network import ITSELF, NETWORKS, RIVALS, SIZE, TEACHING, LearningState


@cache
def learning(game: Game) -> Game:
    def prepare(state: LearningState, settings: Settings) -> None:
        own = {name: value for name, value in settings.items() if name not in (NETWORKS, TEACHING, RIVALS)}
        game.put_settings(state, own)
        for number, network in enumerate(networks := settings.get(NETWORKS, [[]])):
            state.networks[number * SIZE : number * SIZE + len(network)] = network
            state.has_network[number] = int(bool(network))
        state.is_contest = len(networks) > 1
        state.lesson_rate, state.lesson_determinizations = settings.get(TEACHING, (0.0, 0))
        state.rivals_policy = settings.get(RIVALS, ITSELF)

    state = type(game.state.__name__, (game.state, LearningState), {"__module__": game.state.__module__})
    return stand_in(replace(game, state=state, prepare=prepare), game, f"LEARNING_{fingerprint_of(game)}")
