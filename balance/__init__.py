"""Plays millions of board games to show what a house rule changes."""

import os
import sys

# `python -m` looks in the working folder first, where a game may be called `numbers.py`. Even the imports below would.
if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)] in ("balance", "-mbalance") and not sys.flags.safe_path:
    del sys.path[: sys.path[0] != os.path.dirname(__path__[0])]  # noqa: PTH120

from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from typing import TYPE_CHECKING

from balance.errors import BalanceError, InputError, name_is_taken
from balance.version import VERSION as __version__

if TYPE_CHECKING:
    from balance.commands.redrawing import redraw
    from balance.commands.replaying import replay
    from balance.commands.running import run
    from balance.results import Results
    from balance.results.stored import load_results

__all__ = ["BalanceError", "InputError", "Results", "__version__", "load_results", "redraw", "replay", "run"]

_HOMES = {
    "run": "commands.running",
    "replay": "commands.replaying",
    "load_results": "results.stored",
    "redraw": "commands.redrawing",
    "Results": "results",
}


def __getattr__(name: str) -> object:
    """The rest is imported when first used, so that `balance --help` is quick."""
    if name not in _HOMES:
        raise AttributeError(f"module 'balance' has no attribute {name!r}")
    try:
        return getattr(import_module(f"balance.{_HOMES[name]}"), name)
    except Exception as error:  # a script's own folder is searched first, so a game there may be run as a library
        others = [folder for folder in sys.path if Path(folder).resolve() != Path(sys.path[0]).resolve()]
        for file in sorted(Path(sys.path[0]).glob("*.py")) if str(Path(os.__file__).parent) in others else ():
            if file.stem in sys.stdlib_module_names or PathFinder.find_spec(file.stem, others):
                raise name_is_taken(file.name) from error
        raise
