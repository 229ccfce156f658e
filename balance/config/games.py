"""The game that a user names: a built-in one, or his own file."""

from collections.abc import Callable
from pathlib import Path

from balance.config.text import python_source
from balance.games.built_in import BUILT_IN
from balance.games.declare.game import Game
from balance.games.declare.values import Choice
from balance.games.registry import find_game, load_game
from balance.i18n import _


def built_in_game(name: str | None) -> Game:
    return find_game(Choice(*BUILT_IN).read(name))


def named_game(name: str, path: Path, note: Callable[[str], None]) -> Game:
    if not name.lower().endswith(".py"):
        return built_in_game(name)
    source = python_source(path)
    note(_("Running the Python code in {file}. Use only game files that you trust.", file=str(path)))
    return load_game(path.name, source, path.parent)
