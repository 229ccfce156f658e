"""Finds a game by its name, or loads a user's own from its source."""

import hashlib
import linecache
import sys
from functools import cache
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

from balance.errors import InputError
from balance.games.blame import blaming
from balance.games.declare.game import Game
from balance.games.toolkit.jit import checked
from balance.i18n import _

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
    with blaming(file):
        exec(compile(source, file, "exec"), module.__dict__)
    game = getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise InputError(_("The file must end with GAME = Game(...)."), file=file)
    if game.compiled:
        _let_compile(game, module)
    _sources[game] = {"file": file, "source": source}
    return game


def _let_compile(game: Game, module: ModuleType) -> None:
    """Every function of the file, with indexes checked, since an overrun would silently spoil the state."""
    candidates = [*vars(module).values(), *vars(game).values(), *(policy.choose for policy in game.policies)]
    for function in {each for each in candidates if isinstance(each, FunctionType)}:
        if function.__module__ == module.__name__:
            checked(function)


def reference_to(game: Game) -> Any:
    """A user's game travels as its source, so that workers need no shared disk and an edit is a new game."""
    return _sources.get(game, game.name)


def file_of(game: Game) -> str | None:
    """Of a user's own game."""
    return _sources[game]["file"] if game in _sources else None


def game_from(reference: Any) -> Game:
    return find_game(reference) if isinstance(reference, str) else load_game(reference["file"], reference["source"])
