"""Finds a game by its name."""

from importlib import import_module

from balance.games.declare.game import Game

BUILT_IN = ("china", "marrakech")


def find_game(name: str) -> Game:
    game: Game = import_module(f"balance.games.{name}").GAME
    return game
