"""The game that a user names: a built-in one, or his own file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from balance.chinese import naming
from balance.config.in_english import meant
from balance.games import BUILT_IN
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.values import Choice
from balance.loading.registry import find_game, load_game
from balance.tables.text import read_text


def built_in_name(word: Any) -> Any:
    """The English for one that is given in Chinese."""
    if not isinstance(word, str) or word.isascii() or word.lower().endswith(".py"):
        return word
    with naming({name: find_game(name).chinese[name] for name in BUILT_IN}):
        return meant(word, BUILT_IN)


def built_in_game(name: str | None) -> Game:
    return find_game(Choice(*BUILT_IN).read(built_in_name(name)))


def named_game(name: str, path: Path, note: Callable[[str], None]) -> Game:
    if not name.lower().endswith(".py"):
        return built_in_game(name)
    return python_game(path, note)


def python_game(path: Path, note: Callable[[str], None], extends: str = "") -> Game:
    source = read_text(path)
    note(_("Running the Python code in {file}. Use only game files that you trust.", file=str(path)))
    return load_game(path.name, source, path.parent, extends)
