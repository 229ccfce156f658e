"""Finds a game by its name, or loads a user's own from its source."""

import base64
import os
import sys
import tempfile
import threading
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any, TypedDict

from balance.errors import GameError, InputError
from balance.house_rules.running.extended import extended
from balance.i18n import _, labelled
from balance.kit.extension import Extension
from balance.kit.game import Game
from balance.kit.jit import checked, subroutine
from balance.kit.soundness import check_declaration
from balance.kit.tabletop.assembly import assembled
from balance.kit.tabletop.components import Tabletop
from balance.loading.blame import blaming
from balance.loading.game_file import GameFile
from balance.loading.lowering import give_twins
from balance.loading.turn_taking import beginning_each_turn, check_one_way
from balance.version import digest_of_modules
from balance.yaml_games.build import BUILD
from balance.yaml_games.outline import game_of

_files: dict[Game, GameFile] = {}
_loaded: dict[tuple[str, str, Path, str], Game] = {}
_fingerprints: dict[Game, str] = {BUILD: BUILD.name}  # of it, and of the games that stand in for others
_loading = threading.RLock()


def find_game(name: str) -> Game:
    game: Game = import_module(f"balance.games.{name}").GAME
    return game


def load_game(name: str, source: str, folder: Path = Path(), extends: str = "", loading: str = "") -> Game:
    """This runs the source, unless it has been run and nothing that it depends on can have changed."""
    with _loading:
        game = _loaded.get(key := (name, source, folder.absolute(), extends))
        if game is None or _files[game].is_stale or (_files[game].is_in_doubt and _files[game].loading != loading):
            game = _loaded[key] = run_game_file(file := GameFile(*key))
            file.loading = loading or file.loading
        return game


def run_game_file(file: GameFile) -> Game:
    with blaming(file):
        file.run()
    game = _extended(file) if file.extends else getattr(file.module, "GAME", None)
    if not isinstance(game, Game):
        raise InputError(_("The file must end with GAME = Game(...)."), file=file.name)
    try:
        check_one_way(declared := game, file)
        game = beginning_each_turn(assembled(game))
        check_declaration(replace(declared, options=game.options))
    except (ValueError, TypeError) as error:
        line = next((n for n, text in enumerate(file.source.splitlines(), 1) if text.startswith("GAME")), None)
        raise GameError(labelled(type(error).__name__, error), None, file.name, line) from None
    if game.compiled:
        _let_compile(declared, file)
    own = replace(game)  # it may be another file's too, or a built-in one
    _files[own] = file
    if f"balance.games.{game.name}" in sys.modules and find_game(game.name) == game:
        _fingerprints[own] = fingerprint_of(game)
    return own


def _extended(file: GameFile) -> Game:
    rules = getattr(file.module, "RULES", None)
    if not (isinstance(rules, list | tuple) and rules and all(isinstance(rule, Extension) for rule in rules)):
        raise InputError(_("The file must end with RULES = [Extension(...)]."), file=file.name)
    with blaming(file):
        return extended(find_game(file.extends), rules)


def _let_compile(game: Game, file: GameFile) -> None:
    """Every function of its files, with indexes checked, since an overrun would silently spoil the state."""
    file.limit_loops()
    defined = (value for module in file.modules for value in vars(module).values())
    candidates = [*defined, *vars(game).values(), *(policy.choose for policy in game.policies)]
    candidates += [gauge.read for gauge in game.gauges]
    hooks = game.hooks
    candidates += [each for part in (hooks, *hooks.facts, *hooks.effects) for each in vars(part).values()]
    candidates += [detail.read for point in (*hooks.values, *hooks.moments) for detail in point.knows]
    for rule in getattr(file.module, "RULES", ()) if file.extends else ():
        candidates += [*vars(rule).values(), *rule.set.values()]
    functions = [
        each for each in candidates if isinstance(each, FunctionType) and each.__code__.co_filename in file.sources
    ]
    for function in functions:
        checked(function) if game.guarded else subroutine(function)
    if issubclass(game.state, Tabletop):
        with blaming(file):
            give_twins(file, functions, game.state, game.moves)


def is_compiled(game: Game) -> bool:
    if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("0", ""):
        return False
    return bool(game.compiled) and not (game in _files and _files[game].stays_plain)


def fingerprint_of(game: Game) -> str:
    """Of all that its machine code depends on, beside the kit."""
    if game in _fingerprints:
        return _fingerprints[game]
    file = source_of(game)
    return file.fingerprint() if file else f"{game.name}_{digest_of_modules(f'balance.games.{game.name}')}"


def stand_in(game: Game, original: Game, fingerprint: str = "") -> Game:
    """One that is made from another is blamed on the same file."""
    if original in _files:
        _files[game] = _files[original]
    if fingerprint:
        _fingerprints[game] = fingerprint
    return game


def source_of(game: Game) -> GameFile | None:
    """Of a user's own game."""
    return _files.get(game)


def file_of(game: Game) -> str | None:
    return _files[game].name if game in _files else None


class FileReference(TypedDict):
    file: str
    source: str
    extends: str


def reference_to(game: Game) -> FileReference | str:
    """A user's game travels as its source, so that workers need no shared disk and an edit is a new game."""
    if file := source_of(game):
        return {"file": file.name, "source": file.source, "extends": file.extends}
    return game.outline or game.name


def surroundings_of(game: Game) -> dict[str, Any]:
    if not (file := source_of(game)):
        return {}
    return {
        "folder": str(file.folder),
        "files": file.carried(),
        "stays_plain": file.stays_plain,
        "loading": file.loading,
    }


def game_from(reference: FileReference | str, surroundings: dict[str, Any]) -> Game:
    if isinstance(reference, str):
        return find_game(reference) if reference.isidentifier() else game_of(reference)
    folder = Path(surroundings["folder"])
    files = {name: base64.b64decode(content) for name, content in surroundings["files"].items()}
    if not all((folder / name).is_file() and (folder / name).read_bytes() == files[name] for name in files):
        folder = Path(_unpacked(tuple(files.items())).name)
    game = load_game(reference["file"], reference["source"], folder, reference["extends"], surroundings["loading"])
    _files[game].stays_plain |= surroundings["stays_plain"]
    return game


@cache
def _unpacked(files: tuple[tuple[str, bytes], ...]) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="balance-")
    for name, content in files:
        (path := Path(folder.name, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return folder
