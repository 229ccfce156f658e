"""Finds a game by its name, or loads a user's own from its source."""

import hashlib
import linecache
import sys
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from balance.errors import InputError
from balance.games.declare.game import Game
from balance.i18n import _

BUILT_IN = ("china", "marrakech")

_sources: dict[Game, dict[str, str]] = {}


def find_game(name: str) -> Game:
    game: Game = import_module(f"balance.games.{name}").GAME
    return game


@cache
def load_game(file: str, source: str) -> Game:
    """This runs the source."""
    module = ModuleType("balance_game_" + hashlib.sha256(source.encode()).hexdigest()[:16])
    sys.modules[module.__name__] = module
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), module.__dict__)
    game = getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise InputError(_("The file must end with GAME = Game(...)."), file=file)
    _sources[game] = {"file": file, "source": source}
    return game


def reference_to(game: Game) -> Any:
    """A user's game travels as its source, so that workers need no shared disk and an edit is a new game."""
    return _sources.get(game, game.name)


def game_from(reference: Any) -> Game:
    return find_game(reference) if isinstance(reference, str) else load_game(reference["file"], reference["source"])
